"""Telegram as a platform."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from functools import partial
from gettext import NullTranslations
from itertools import product
from typing import Any
from urllib.parse import urlsplit

from telegram import BotCommand, BotCommandScopeAllPrivateChats, BotCommandScopeDefault
from telegram.error import BadRequest, TelegramError

from regretless_bot.conversation.commands import table
from regretless_bot.conversation.incoming import Incoming, Upload
from regretless_bot.conversation.platform import Delivery, PressAnswer
from regretless_bot.conversation.views.values import View
from regretless_bot.platforms.connector import Accept
from regretless_bot.platforms.intake import Intake
from regretless_bot.platforms.pacing import FloodLimits, Pacer
from regretless_bot.platforms.retries import Fatal, persistently
from regretless_bot.platforms.serving import serving
from regretless_bot.platforms.telegram import inline, markup, membership, updates
from regretless_bot.platforms.telegram.asides import Asides
from regretless_bot.platforms.telegram.client import make_client
from regretless_bot.platforms.telegram.errors import translated
from regretless_bot.platforms.telegram.gate import Gate
from regretless_bot.platforms.telegram.polling import poll
from regretless_bot.platforms.telegram.sending import Courier
from regretless_bot.platforms.telegram.webhook import WebhookReceiver
from regretless_bot.settings import Settings
from regretless_bot.storage.contacts import Address
from regretless_bot.storage.outbox import Queued
from regretless_bot.wording.card import POP_UP_LENGTH
from regretless_bot.wording.languages import NAMES, translation
from regretless_bot.wording.text import clip, worded

_log = logging.getLogger(__name__)
_MENU_SECONDS = 1
FLOOD_LIMITS = FloodLimits(
    per_second=30,
    kept_for_prompts=10,
    person=[(5, 5)],
    room=[(5, 5), (20, 60)],
    room_background=[(1, 4), (9, 60)],
)


class Telegram:
    name = updates.NAME
    takes_messages = True

    def __init__(self, settings: Settings, clock: Callable[[], float]) -> None:
        self.pacer = Pacer(FLOOD_LIMITS) if settings.flood_limits else None
        self._settings, self._bot = settings, make_client(settings)
        self._courier, self._gate = Courier(self._bot), Gate(self._bot, settings.allowed_chats)
        self._asides, self._clock = Asides(self._bot, self.pacer), clock
        self.space = replace(markup.SPACE, aside=markup.ASIDE * settings.ballots_in_groups)

    @property
    def username(self) -> str:
        return self._bot.username

    @asynccontextmanager
    async def connected(self) -> AsyncIterator[None]:
        host = urlsplit(self._settings.api_url).netloc.rpartition("@")[2]
        try:
            await _insist(self._bot.initialize, f"reach {host}")
            self.space = replace(
                self.space,
                has_copies=bool(self._bot.supports_inline_queries),
                is_public=self._settings.allowed_chats is None,
            )
            await _insist(self._gate.follow_upgrades, "look up the allowed chats")
            yield
        finally:
            await self._bot.shutdown()

    @asynccontextmanager
    async def listening(self, accept: Accept, intake: Intake) -> AsyncIterator[None]:
        async with asyncio.TaskGroup() as tasks, AsyncExitStack() as stack:
            menu = tasks.create_task(self._register_menu())
            stack.callback(menu.cancel)
            stack.callback(tasks.create_task(self._gate.tell_strangers()).cancel)
            if webhook := self._settings.webhook:
                receiver = WebhookReceiver(self._bot, webhook, accept, intake)
                await stack.enter_async_context(
                    serving(receiver.app, webhook.listen, "REGRETLESS_WEBHOOK_LISTEN")
                )
                await _insist(receiver.register, "set the webhook")
                stack.callback(tasks.create_task(receiver.watch()).cancel)
            else:
                await _insist(self._bot.delete_webhook, "start polling")
                stack.callback(tasks.create_task(poll(self._bot, accept, intake)).cancel)
            await asyncio.wait([menu], timeout=_MENU_SECONDS)
            yield

    def read(self, update: Any) -> Incoming | None:
        incoming = updates.read(update, self._bot)
        return incoming if incoming and self._gate.admits(incoming) else None

    def draw(self, view: View, language: NullTranslations) -> dict[str, Any]:
        return markup.draw(view, language, self.username, self._clock())

    async def deliver(self, queued: Queued) -> Delivery:
        with translated():
            return await self._courier.deliver(queued)

    def shows_asides(self, room: Address, person: Address) -> bool:
        return self._settings.ballots_in_groups and self._asides.work_for(room, person)

    async def answer(self, update: Any, answer: PressAnswer) -> None:
        if search := update.get("inline_query"):
            await inline.answer_search(self._bot, search, answer)
        if search or "chosen_inline_result" in update:
            return
        unanswered = [update["callback_query"]] if "callback_query" in update else []

        async def once(answer: PressAnswer) -> None:
            if unanswered:
                await self._bot.answer_callback_query(
                    unanswered.pop()["id"],
                    clip(answer.text, POP_UP_LENGTH) or None,
                    answer.is_alert,
                    markup.url_of(answer.deep_link, self.username) if answer.deep_link else None,
                )

        if aside := answer.aside:
            say_busy = partial(once, PressAnswer(aside.if_busy, is_alert=True))
            is_on = self._settings.ballots_in_groups
            works = is_on and await self._asides.show(update, aside, say_busy)
            answer = PressAnswer(answer.text) if works else replace(answer, text=aside.excuse)
        await once(answer)

    async def serves(self, chat: Address) -> bool:
        with translated():
            return await self._gate.serves(chat)

    async def is_member(self, room: Address, person: Address) -> bool | None:
        if room.platform != self.name:
            return False
        with translated():
            return await membership.is_member(self._bot, int(room.key), int(person.key))

    async def is_admin(self, room: Address, person: Address) -> bool:
        if room.platform != self.name:
            return False
        with translated():
            return await membership.is_admin(self._bot, int(room.key), int(person.key))

    async def count_people(self, room: Address) -> int | None:
        if not room.is_room:
            return None
        with translated():
            return await membership.count_people(self._bot, int(room.key))

    async def download(self, upload: Upload) -> bytes | None:
        try:
            with translated():
                file = await self._bot.get_file(upload.key)
                return bytes(await file.download_as_bytearray())
        except BadRequest:
            return None

    async def _register_menu(self) -> None:
        async def register() -> None:
            # The default scope serves groups, whose settings may let any member use any command.
            scopes = enumerate([BotCommandScopeDefault(), BotCommandScopeAllPrivateChats()])
            for code, (is_private, scope) in product(NAMES, scopes):
                menu = [
                    BotCommand(name, worded(text, translation(code)))
                    for name, text in table.menu(is_private=bool(is_private)).items()
                ]
                with translated():
                    await self._bot.set_my_commands(menu, scope, None if code == "en" else code)

        try:
            await persistently(register, "set the command menu")
        except TelegramError as error:  # Commands work without their menu.
            _log.warning("Telegram refused the command menu: %s", str(error))


async def _insist(call: Callable[[], Awaitable[object]], doing: str) -> None:
    """For a call that the bot cannot start without."""

    async def attempt() -> None:
        with translated():
            await call()

    try:
        await persistently(attempt, doing)
    except TelegramError as error:
        raise Fatal(f"Telegram refused to serve the bot: {error}") from None
