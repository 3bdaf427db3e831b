"""Shows a view to one member of a group, by an ephemeral message.

None of this has met the live service, so after a failure the press opens the private chat, and
they are paced as if they counted towards the group's flood limit.

A server that does not know these messages posts them for all to see. So a secret is never sent:
it is edited into a placeholder that has been seen to be ephemeral.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from typing import Any
from weakref import WeakValueDictionary

from cachetools import TLRUCache, TTLCache
from telegram.error import BadRequest, TelegramError

from regretless_bot.conversation.platform import Aside
from regretless_bot.platforms.pacing import Limits, Pacer
from regretless_bot.platforms.telegram.client import Client
from regretless_bot.platforms.telegram.errors import Flood
from regretless_bot.platforms.telegram.sending import says, with_text
from regretless_bot.platforms.telegram.updates import person_address, room_address
from regretless_bot.storage.contacts import Address

_log = logging.getLogger(__name__)
AFTER_A_FAILURE, AFTER_A_LEAK = 300, 24 * 3600
"""For how many seconds they are not tried again: for that member, or after a leak for anyone."""
NEW: Limits = [(4, 5), (14, 60)]
EDITS: Limits = [(4, 5), (17, 60)]
"""A ballot that is under way goes before a new one, and there is always room for a result."""
SPINNER_SECONDS = 6
"""How long a press waits for its message before it is told that the chat is busy."""
_LONGEST_PAUSE, _LONGEST_WAIT = 15, 120
"""Seconds: that a 429 is waited out, and that an edit waits in all."""
_PATIENCE = 3
"""Seconds for each call, which leaves time to answer the press another way."""
_PLACEHOLDER = {"text": "…", "keyboard": []}
_EVERYWHERE = None
_MESSAGE_GONE = ("not found", "message_id_invalid")
_THIS_PRESS_ONLY = ("too old", "query_id_invalid", "too long", "too_long")


class _Public(Exception):
    def __init__(self, message_id: int) -> None:
        self.message_id = message_id


class _Dropped(Exception):
    """It waited too long, or a later press has taken its place."""


@dataclass(frozen=True)
class _Showing:
    press: Any
    room: Address
    person: Address
    say_busy: Callable[[], Awaitable[None]]
    since: float


class Asides:
    def __init__(self, bot: Client, pacer: Pacer | None) -> None:
        self._bot, self._pacer = bot, pacer
        self._resting: TLRUCache[object, float] = TLRUCache(
            10_000, lambda where, seconds, now: now + seconds, time.monotonic
        )
        self._paused_until: TTLCache[Address, float] = TTLCache(10_000, _LONGEST_PAUSE)
        self._latest: WeakValueDictionary[tuple[Address, Address, int], _Showing] = (
            WeakValueDictionary()
        )
        self._turns: WeakValueDictionary[Address, asyncio.Lock] = WeakValueDictionary()

    def work_for(self, room: Address, person: Address) -> bool:
        return not any(where in self._resting for where in (_EVERYWHERE, room, (room, person)))

    async def show(
        self, update: Any, aside: Aside, say_busy: Callable[[], Awaitable[None]]
    ) -> bool:
        """In answer to a press, or to a message that was itself ephemeral. False if it failed."""
        said = update.get("message")
        press = update.get("callback_query") or {"message": said, "from": said["from"]}
        chat = press["message"]["chat"]["id"]
        room, person = room_address(chat), person_address(press["from"]["id"])
        if not self.work_for(room, person):
            return False
        try:
            with suppress(_Dropped):
                await self._show(_Showing(press, room, person, say_busy, time.monotonic()), aside)
            return True
        except _Public as public:
            _log.warning("The server makes ephemeral messages public, so they are not used")
            self._resting[_EVERYWHERE] = AFTER_A_LEAK
            with suppress(TelegramError):
                await self._bot.delete_message(chat, public.message_id, read_timeout=_PATIENCE)
        except Flood as flood:
            self._resting[room] = flood.seconds
        except TelegramError as error:
            _log.info("An ephemeral message failed (%s)", type(error).__name__)
            if says(error, "http 404"):  # It does not know them, so a new one would be public.
                self._resting[_EVERYWHERE] = AFTER_A_FAILURE
            elif not says(error, *_THIS_PRESS_ONLY):
                self._resting[room, person] = AFTER_A_FAILURE
        return False

    async def _show(self, showing: _Showing, aside: Aside) -> None:
        press = showing.press
        if "id" in press and (shown := press["message"].get("ephemeral_message_id")):
            try:
                await self._edit(showing, shown, aside.body)
                return
            except BadRequest as error:
                if not says(error, *_MESSAGE_GONE):
                    raise
        sent = await self._send(showing, aside.body | (_PLACEHOLDER if aside.is_secret else {}))
        if aside.is_secret:
            await self._edit(showing, sent, aside.body)

    async def _send(self, showing: _Showing, body: dict[str, Any]) -> int:
        press, pressed = showing.press, showing.press["message"]
        whom = {"receiver_user_id": press["from"]["id"]}
        fields = {
            "chat_id": pressed["chat"]["id"],
            "message_thread_id": pressed.get("is_topic_message") and pressed["message_thread_id"],
            "disable_notification": True,
            "ephemeral_message_parameters": whom,
        }
        if "id" in press:
            whom["callback_query_id"] = press["id"]
            if quoted := body.get("reply_to"):
                fields["reply_parameters"] = {
                    "message_id": quoted,
                    "allow_sending_without_reply": True,
                }
        else:
            fields["reply_parameters"] = {"ephemeral_message_id": pressed["ephemeral_message_id"]}
        sent = await self._paced(
            showing, body, lambda **text: self._bot.send_raw_message(fields | text, _PATIENCE)
        )
        if (sent_id := sent.get("ephemeral_message_id")) is None:
            raise _Public(sent["message_id"])
        return int(sent_id)

    async def _edit(self, showing: _Showing, message: int, body: dict[str, Any]) -> None:
        where = {
            "chat_id": int(showing.room.key),
            "receiver_user_id": int(showing.person.key),
            "ephemeral_message_id": message,
        }
        self._latest[key := (showing.room, showing.person, message)] = showing
        try:
            await self._paced(
                showing,
                body,
                lambda **text: self._bot.do_api_request(
                    "editEphemeralMessageText", where | text, read_timeout=_PATIENCE
                ),
                key,
            )
        except BadRequest as error:
            if not says(error, "not modified"):
                raise

    async def _paced(
        self,
        showing: _Showing,
        body: dict[str, Any],
        call: Callable[..., Awaitable[Any]],
        edited: tuple[Address, Address, int] | None = None,
    ) -> Any:
        """An edit can follow after the press is answered. A new message cannot."""
        room = showing.room
        while True:
            # Or of two quick taps, the first one's screen could arrive last.
            async with self._turns.setdefault(showing.person, asyncio.Lock()):
                if edited and self._latest.get(edited) is not showing:
                    raise _Dropped
                if not (delay := self._delay(room, EDITS if edited else NEW)):
                    try:
                        with self._pacer.out_of_turn(room) if self._pacer else nullcontext():
                            return await with_text(body, call)
                    except Flood as flood:
                        if flood.seconds > _LONGEST_PAUSE:
                            raise
                        self._paused_until[room] = time.monotonic() + flood.seconds
            wait = time.monotonic() + delay - showing.since
            if wait > SPINNER_SECONDS:
                with suppress(TelegramError):
                    await showing.say_busy()
                if not edited or wait > _LONGEST_WAIT:
                    raise _Dropped
            await asyncio.sleep(delay)

    def _delay(self, room: Address, limits: Limits) -> float:
        pause = self._paused_until.get(room, 0) - time.monotonic()
        rest = self._resting.get(room, 0)
        return max(pause, rest, self._pacer.delay_out_of_turn(room, limits) if self._pacer else 0)
