"""Wakes votes whose time has come. The times are rows, so a restart loses none."""

import asyncio
import logging

from regretless_bot.app.dispatcher import Dispatcher
from regretless_bot.chat.conversation import Conversation
from regretless_bot.service.desk import Desk
from regretless_bot.storage import votes

_log = logging.getLogger(__name__)
_INTERVAL = 0.25
_RETRY_SECONDS = 5
_AT_ONCE = 4


class Ticker:
    def __init__(self, desk: Desk, conversation: Conversation, tasks: asyncio.TaskGroup) -> None:
        self._desk, self._conversation, self._tasks = desk, conversation, tasks
        self._busy: set[str] = set()
        self._room = asyncio.Semaphore(
            _AT_ONCE
        )  # Leaves solver threads for people who are waiting.

    @property
    def is_idle(self) -> bool:
        return not self._busy

    async def run(self, caught_up: asyncio.Event, dispatcher: Dispatcher) -> None:
        is_behind = True
        while True:
            # Answers given before a deadline count, even if an outage kept them from us.
            is_behind = not caught_up.is_set() or (is_behind and not dispatcher.is_idle)
            if not is_behind:
                await self.wake_due()
            await asyncio.sleep(_INTERVAL)

    async def wake_due(self) -> None:
        for vote_id in await votes.due(self._desk.database, self._desk.clock()):
            if vote_id not in self._busy:
                self._busy.add(vote_id)
                self._tasks.create_task(self._wake(vote_id))

    async def _wake(self, vote_id: str) -> None:
        try:
            async with self._room:
                await self._conversation.tick(vote_id)
        except Exception:
            _log.exception("A vote could not be moved on")
            await asyncio.sleep(_RETRY_SECONDS)
        self._busy.remove(vote_id)
