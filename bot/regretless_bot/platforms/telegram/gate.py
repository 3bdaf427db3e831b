"""Keeps the bot out of the groups that the operator has not listed."""

import asyncio
import logging
from collections.abc import Collection
from contextlib import suppress

from cachetools import TTLCache
from telegram import Bot
from telegram.error import BadRequest, ChatMigrated, Forbidden, TelegramError

from regretless_bot.conversation.incoming import (
    AccessChanged,
    Asked,
    Incoming,
    Pressed,
    RoomMoved,
    Said,
)
from regretless_bot.platforms.telegram.membership import is_member
from regretless_bot.storage.contacts import Address
from regretless_bot.wording.languages import translation
from regretless_bot.wording.telegram import CHAT_NOT_ALLOWED
from regretless_bot.wording.text import worded

_log = logging.getLogger(__name__)
_LOWEST_BASIC_GROUP = -999_999_999_999
_QUIET_SECONDS = 3600
_TRUST_SECONDS = 60


class Gate:
    """It never leaves a chat: a slip in the list must not cost a group its bot."""

    def __init__(self, bot: Bot, listed: Collection[int] | None) -> None:
        self._bot, self._is_open, self._allowed = bot, listed is None, set(listed or ())
        self._told: TTLCache[int, bool] = TTLCache(1000, ttl=_QUIET_SECONDS)
        self._people: TTLCache[int, bool] = TTLCache(10_000, ttl=_TRUST_SECONDS)
        self._to_tell: asyncio.Queue[int] = asyncio.Queue()

    async def follow_upgrades(self) -> None:
        """A listed group has had a new number since it became a supergroup."""
        for chat_id in [each for each in self._allowed if each >= _LOWEST_BASIC_GROUP]:
            try:
                await self._bot.get_chat_member(chat_id, self._bot.id)
            except ChatMigrated as moved:
                self._allowed.add(moved.new_chat_id)
            except (BadRequest, Forbidden):
                continue

    def admits(self, incoming: Incoming) -> bool:
        if self._is_open or (isinstance(incoming, Pressed) and incoming.origin.is_copy):
            return True  # A copy names no chat, so the conversation asks `serves` about the person.
        if isinstance(incoming, RoomMoved):
            if int(incoming.old.key) in self._allowed:
                self._allowed.add(int(incoming.new.key))
            return int(incoming.new.key) in self._allowed
        chat = (
            incoming.origin.chat if isinstance(incoming, Said | Pressed | Asked) else incoming.chat
        )
        if not chat.is_room or (chat_id := int(chat.key)) in self._allowed:
            return True
        if _expects_a_reply(incoming) and chat_id not in self._told:
            _log.warning("Chat %d is not in REGRETLESS_ALLOWED_CHATS, and is ignored", chat_id)
            self._told[chat_id] = True
            self._to_tell.put_nowait(chat_id)
        return False

    async def serves(self, chat: Address) -> bool:
        """A person is served if Telegram confirms that they are in a listed chat."""
        if self._is_open or (chat_id := int(chat.key)) in self._allowed:
            return True
        if chat.is_room:
            return False
        if (is_served := self._people.get(chat_id)) is None:
            found = [await is_member(self._bot, listed, chat_id) for listed in list(self._allowed)]
            is_served = self._people[chat_id] = any(found)
        return is_served

    async def tell_strangers(self) -> None:
        """Tried once, and outside the outbox, so that they cannot fill it."""
        while True:
            chat_id = await self._to_tell.get()
            text = worded(CHAT_NOT_ALLOWED.format(number=str(chat_id)), translation(None))
            with suppress(TelegramError):
                await self._bot.send_message(chat_id, text)


def _expects_a_reply(incoming: Incoming) -> bool:
    if isinstance(incoming, Said):
        return incoming.names_the_bot or incoming.text.startswith(("/vote", "/build"))
    is_arrival = isinstance(incoming, AccessChanged) and incoming.wants_greeting
    return is_arrival or isinstance(incoming, Pressed)
