"""Shows a view to one member of a group, by an ephemeral message.

None of this has met the live service, so every failure ends in `False`, and the press then opens
the private chat. A server that does not know these messages posts them for all to see. So a secret
is never sent: it is edited into a placeholder that has been seen to be ephemeral.
"""

import asyncio
import logging
import time
from contextlib import suppress
from typing import Any
from weakref import WeakValueDictionary

from cachetools import TLRUCache
from telegram.error import BadRequest, TelegramError

from regretless_bot.conversation.platform import Aside
from regretless_bot.platforms.telegram.client import Client
from regretless_bot.platforms.telegram.sending import says, with_text

_log = logging.getLogger(__name__)
AFTER_A_LIMIT, AFTER_A_REFUSAL, AFTER_A_LEAK = 300, 3600, 24 * 3600
"""For how many seconds they are not tried again: in that chat, or after a leak in any."""
_PATIENCE = 3
"""Seconds for each call, which leaves time to answer the press another way."""
_PLACEHOLDER = {"text": "…", "keyboard": []}
_ANY_CHAT = 0
_MESSAGE_GONE = ("not found", "message_id_invalid")
_THIS_PRESS_ONLY = ("too old", "query_id_invalid", "too long", "too_long")


class _Public(Exception):
    def __init__(self, message_id: int) -> None:
        self.message_id = message_id


class Asides:
    def __init__(self, bot: Client) -> None:
        self._bot = bot
        self._resting: TLRUCache[int, float] = TLRUCache(
            10_000, lambda chat, seconds, now: now + seconds, time.monotonic
        )
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def work_in(self, chat: int) -> bool:
        return chat not in self._resting and _ANY_CHAT not in self._resting

    async def show(self, update: Any, aside: Aside) -> bool:
        """In answer to a press, or to a message that was itself ephemeral."""
        said = update.get("message")
        press = update.get("callback_query") or {"message": said, "from": said["from"]}
        chat = press["message"]["chat"]["id"]
        # Or of two quick taps, the first one's screen could arrive last.
        async with self._turns.setdefault(press["from"]["id"], asyncio.Lock()):
            try:
                return self.work_in(chat) and await self._show(press, aside)
            except _Public as public:
                _log.warning("The server makes ephemeral messages public, so they are not used")
                self._resting[_ANY_CHAT] = AFTER_A_LEAK
                with suppress(TelegramError):
                    await self._bot.delete_message(chat, public.message_id, read_timeout=_PATIENCE)
            except TelegramError as error:
                _log.info("An ephemeral message failed (%s)", type(error).__name__)
                if not says(error, *_THIS_PRESS_ONLY):
                    is_refusal = isinstance(error, BadRequest)
                    self._resting[chat] = AFTER_A_REFUSAL if is_refusal else AFTER_A_LIMIT
        return False

    async def _show(self, press: Any, aside: Aside) -> bool:
        if "id" in press and (shown := press["message"].get("ephemeral_message_id")):
            try:
                return await self._edit(press, shown, aside.body)
            except BadRequest as error:
                if not says(error, *_MESSAGE_GONE):
                    raise
        sent = await self._send(press, _PLACEHOLDER if aside.is_secret else aside.body)
        return not aside.is_secret or await self._edit(press, sent, aside.body)

    async def _send(self, press: Any, body: dict[str, Any]) -> int:
        pressed = press["message"]
        whom = {"receiver_user_id": press["from"]["id"]}
        fields = {
            "chat_id": pressed["chat"]["id"],
            "message_thread_id": pressed.get("is_topic_message") and pressed["message_thread_id"],
            "disable_notification": True,
            "ephemeral_message_parameters": whom,
        }
        if "id" in press:
            whom["callback_query_id"] = press["id"]
        else:
            fields["reply_parameters"] = {"ephemeral_message_id": pressed["ephemeral_message_id"]}
        sent = await with_text(
            body, lambda **text: self._bot.send_raw_message(fields | text, _PATIENCE)
        )
        if (sent_id := sent.get("ephemeral_message_id")) is None:
            raise _Public(sent["message_id"])
        return int(sent_id)

    async def _edit(self, press: Any, message: int, body: dict[str, Any]) -> bool:
        where = {
            "chat_id": press["message"]["chat"]["id"],
            "receiver_user_id": press["from"]["id"],
            "ephemeral_message_id": message,
        }
        try:
            await with_text(
                body,
                lambda **text: self._bot.do_api_request(
                    "editEphemeralMessageText", where | text, read_timeout=_PATIENCE
                ),
            )
        except BadRequest as error:
            if not says(error, "not modified"):
                raise
        return True
