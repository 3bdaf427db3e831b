"""Tries, in a test group, what Telegram's documentation leaves open."""

import asyncio
import secrets
import time
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from functools import partial
from typing import Any

from telegram import ChatMember, InlineKeyboardButton, InlineKeyboardMarkup
from telegram.error import BadRequest, ChatMigrated, Conflict, Forbidden, TelegramError

from regretless_bot.platforms.telegram.client import Client
from regretless_bot.platforms.telegram.errors import Flood
from regretless_bot.platforms.telegram.findings import Finding

POLL_SECONDS = 1.0
EDIT_SECONDS = 1.0
"""The pace that Telegram allows in one chat, so that a refusal comes from the group's limit."""
_EDITS = 25
"""A group takes 20 ordinary messages a minute."""
_LONG_TEXT = 1500
_FULL_BATCH = 100
_REFUSALS = (BadRequest, Forbidden, Flood)


class _Backlog(Exception):
    """A press would be behind more updates than can be seen without confirming them."""


class Trials:
    def __init__(self, bot: Client, chat_id: int, patience: float) -> None:
        self._bot, self._chat_id, self._patience = bot, chat_id, patience
        self._tidying = AsyncExitStack()

    async def run(self, *, has_webhook: bool) -> AsyncGenerator[Finding]:
        try:
            async with self._tidying:
                yield await self._members()
                if has_webhook:
                    text = "presses go to the webhook. Use a bot without one for the other trials"
                    yield Finding("fix", "test group", text)
                    return
                async for finding in self._with_a_member():
                    yield finding
        except ChatMigrated as moved:
            yield Finding("fix", "test group", f"its number is now {moved.new_chat_id}")
        except _Backlog:
            yield Finding("fix", "test group", "too many updates wait. Run the bot first")
        except Conflict:
            yield Finding("fix", "test group", "another program uses this token. Stop it first")
        except _REFUSALS as error:
            text = f"{error}. Check its number, and that the bot is in it and may write"
            yield Finding("fix", "test group", text)

    async def _members(self) -> Finding:
        bot, chat_id = self._bot, self._chat_id
        own = await bot.get_chat_member(chat_id, bot.id)
        count = await bot.get_chat_member_count(chat_id)
        admins = await bot.get_chat_administrators(chat_id, return_bots=True)
        text = f"the bot's status: {own.status}; members, with bots: {count}; admins: {len(admins)}"
        if any(admin.status == ChatMember.OWNER for admin in admins):
            return Finding("ok", "test group", text)
        return Finding("note", "test group", f"{text}; the owner is hidden from the bot")

    async def _with_a_member(self) -> AsyncIterator[Finding]:
        data = secrets.token_urlsafe(9)
        asked = await self._bot.send_message(
            self._chat_id, "A trial by regretless check.", reply_markup=_button(data)
        )
        self._tidy(partial(self._bot.delete_message, self._chat_id, asked.message_id))
        yield Finding("note", "waiting", "press the button in the group, best as a non-admin")
        if not (press := await self._press(data)):
            text = f"no press came in {self._patience:g} s. Try again, with the bot stopped"
            yield Finding("fix", "test group", text)
            return
        yield await self._look_up(press["from"]["id"])
        async for finding in self._ephemeral(press):
            yield finding

    async def _look_up(self, user: int) -> Finding:
        try:
            status = (await self._bot.get_chat_member(self._chat_id, user)).status
        except _REFUSALS as error:
            return Finding("note", "member look-up", f"refused: {error}")
        if status == ChatMember.LEFT:
            text = "the presser is said to have left: an anonymous admin, or no member"
            return Finding("note", "member look-up", text)
        return Finding("ok", "member look-up", f"the presser's status: {status}")

    async def _ephemeral(self, press: Any) -> AsyncIterator[Finding]:
        data, receiver = secrets.token_urlsafe(9), {"receiver_user_id": press["from"]["id"]}
        parameters = receiver | {"callback_query_id": press["id"]}
        try:
            sent = await self._bot.send_raw_message(
                {
                    "chat_id": self._chat_id,
                    "text": "Only you should see this.",
                    "reply_markup": _button(data),
                    "ephemeral_message_parameters": parameters,
                }
            )
        except _REFUSALS as error:
            yield Finding("note", "ephemeral send", f"refused: {error}")
            return
        finally:
            await self._answer(press)
        if (sent_id := sent.get("ephemeral_message_id")) is None:
            self._tidy(partial(self._bot.delete_message, self._chat_id, sent["message_id"]))
            yield Finding("note", "ephemeral send", "the server posted it for everyone to see")
            return
        message = receiver | {"ephemeral_message_id": sent_id}
        self._tidy(partial(self._call, "deleteEphemeralMessage", **message))
        yield Finding("ok", "ephemeral send", "accepted")
        yield Finding("note", "waiting", "press the button that only you should see")
        if second := await self._press(data):
            await self._answer(second)
            if second.get("message", {}).get("ephemeral_message_id") == sent_id:
                yield Finding("ok", "ephemeral press", "arrived, and names its message")
            else:
                yield Finding("note", "ephemeral press", "arrived without its message's id")
        else:
            yield Finding("note", "ephemeral press", "none came, so it may not have been shown")
        yield await self._long_edit(message)
        yield await self._rate(message)

    async def _long_edit(self, message: dict[str, Any]) -> Finding:
        try:
            await self._call("editEphemeralMessageText", text="·" * _LONG_TEXT, **message)
        except TelegramError as error:
            return Finding("note", "ephemeral edit", f"{_LONG_TEXT} characters refused: {error}")
        return Finding("ok", "ephemeral edit", f"{_LONG_TEXT} characters accepted")

    async def _rate(self, message: dict[str, Any]) -> Finding:
        started, slowest = time.monotonic(), 0.0
        for done in range(_EDITS):
            await asyncio.sleep(EDIT_SECONDS)
            asked = time.monotonic()
            try:
                await self._call("editEphemeralMessageText", text=f"{done + 1}/{_EDITS}", **message)
            except TelegramError as error:
                text = f"edit {done + 1} failed, after {asked - started:.0f} s: {error}"
                return Finding("note", "ephemeral rate", text)
            slowest = max(slowest, time.monotonic() - asked)
        text = f"{_EDITS} edits in {time.monotonic() - started:.0f} s, the slowest {slowest:.1f} s"
        return Finding("ok", "ephemeral rate", text)

    async def _press(self, data: str) -> Any:
        """No offset is passed, so nothing is confirmed and the bot loses no update."""
        give_up = time.monotonic() + self._patience
        while time.monotonic() < give_up:
            await asyncio.sleep(POLL_SECONDS)
            waiting = await self._bot.get_raw_updates(None, 0)
            for update in waiting:
                if (press := update.get("callback_query", {})).get("data") == data:
                    return press
            if len(waiting) >= _FULL_BATCH:
                raise _Backlog
        return None

    async def _answer(self, press: Any) -> None:
        with suppress(TelegramError):
            await self._bot.answer_callback_query(press["id"])

    async def _call(self, method: str, **fields: Any) -> None:
        await self._bot.do_api_request(method, {"chat_id": self._chat_id} | fields)

    def _tidy(self, delete: Callable[[], Awaitable[object]]) -> None:
        async def attempt() -> None:
            with suppress(TelegramError):
                await delete()

        self._tidying.push_async_callback(attempt)


def _button(data: str) -> InlineKeyboardMarkup:
    return InlineKeyboardMarkup.from_button(InlineKeyboardButton("Press me", callback_data=data))
