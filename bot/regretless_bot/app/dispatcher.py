"""Stores updates, and hands each to the conversation until it is marked done."""

import asyncio
import json
import logging
from collections import deque
from contextlib import suppress
from itertools import count
from typing import Any

from telegram import Bot, Update
from telegram.error import InvalidToken, TelegramError

from regretless_bot.app.retries import delay_after, is_transient
from regretless_bot.chat.conversation import Conversation, PressAnswer, lane
from regretless_bot.service.desk import Desk
from regretless_bot.storage import inbox

_log = logging.getLogger(__name__)
_ATTEMPTS = 2
"""For a handler that fails for no passing reason."""


class Dispatcher:
    def __init__(
        self, bot: Bot, desk: Desk, conversation: Conversation, tasks: asyncio.TaskGroup
    ) -> None:
        self._bot, self._desk, self._conversation, self._tasks = bot, desk, conversation, tasks
        self._lanes: dict[int, deque[tuple[int, Update | None]]] = {}
        self._last_arrival = 0
        self._reading = asyncio.Lock()
        self._answering = 0

    @property
    def is_idle(self) -> bool:
        return not (self._lanes or self._answering or self._reading.locked())

    async def accept(self, updates: list[Any]) -> None:
        """Once this returns, the updates are safe and may be confirmed."""
        now = self._desk.clock()
        await self._desk.database.commit(
            [inbox.store(update["update_id"], json.dumps(update), now) for update in updates]
        )
        await self.resume()

    async def resume(self) -> None:
        """Start on every stored update that has not been taken up yet."""
        async with self._reading:
            for arrival, update_id, body in await inbox.unhandled(
                self._desk.database, self._last_arrival
            ):
                self._last_arrival = arrival
                update = self._parse(update_id, body)
                key = lane(update) if update else 0
                if key not in self._lanes:
                    self._lanes[key] = deque()
                    self._tasks.create_task(self._drain(key))
                self._lanes[key].append((update_id, update))

    def _parse(self, update_id: int, body: str) -> Update | None:
        try:
            return Update.de_json(json.loads(body), self._bot)
        except Exception as error:
            _log.warning("Update %d cannot be read (%s)", update_id, type(error).__name__)
            return None

    async def _drain(self, key: int) -> None:
        waiting = self._lanes[key]
        while waiting:
            if answer := await self._handle(*waiting.popleft()):
                self._answering += 1
                self._tasks.create_task(self._answer(answer))
        del self._lanes[key]

    async def _handle(self, update_id: int, update: Update | None) -> PressAnswer | None:
        done, faults = inbox.mark_done(update_id), 0
        for failures in count(1):
            try:
                if update and faults < _ATTEMPTS:
                    return await self._conversation.handle(update, done)
                if update and faults == _ATTEMPTS:
                    return await self._conversation.refuse(update, done)
                await self._desk.database.commit([done])
                break
            except InvalidToken:
                raise
            except Exception as error:
                if is_transient(error):
                    _log.warning("Update %d has to wait: %s", update_id, error)
                    await asyncio.sleep(delay_after(error, failures))
                else:
                    _log.exception("Update %d failed", update_id)
                    faults += 1
        return None

    async def _answer(self, answer: PressAnswer) -> None:
        # Never retried: it only stops the button's spinner, and expires within seconds.
        with suppress(TelegramError):
            await self._bot.answer_callback_query(
                answer.query_id, answer.text or None, answer.is_alert, answer.url
            )
        self._answering -= 1
