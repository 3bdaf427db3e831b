"""Wakes votes whose time has come. The times are rows, so a restart loses none."""

import asyncio
import logging
import time
from collections.abc import Collection

from regretless_bot.conversation.conversation import Conversation
from regretless_bot.conversation.store import VoteStore
from regretless_bot.platforms.intake import Intake
from regretless_bot.platforms.retries import Fatal, is_transient, persistently
from regretless_bot.runtime.dispatcher import Dispatcher
from regretless_bot.runtime.pool import LONG_SECONDS
from regretless_bot.storage import votes

_log = logging.getLogger(__name__)
_INTERVAL = 0.05
_PER_ROUND = 100
_AT_ONCE = 4
"""Few, so that people who are waiting for a question come first. A long tick does not count."""
_LONGEST_COURTESY, _COURTESY_STEP = 0.2, 0.01
_SECONDS_AFTER_TROUBLE, _SECONDS_AFTER_FAULT = 1, 30


class Ticker:
    def __init__(
        self,
        store: VoteStore,
        conversation: Conversation,
        dispatcher: Dispatcher,
        tasks: asyncio.TaskGroup,
    ) -> None:
        self._store, self._conversation = store, conversation
        self._dispatcher, self._tasks = dispatcher, tasks
        self._busy: set[str] = set()
        self._resting: dict[str, float] = {}
        self._room = asyncio.Semaphore(_AT_ONCE)

    @property
    def is_idle(self) -> bool:
        return not self._busy

    async def run(self, intakes: Collection[Intake]) -> None:
        backlogs_handled = 0
        while True:
            # Answers given before a deadline count, even if an outage kept them from us.
            is_caught_up = all(intake.is_caught_up for intake in intakes)
            backlogs = sum(intake.catch_ups for intake in intakes)
            if is_caught_up and backlogs_handled < backlogs:
                backlogs_handled = backlogs
                await self._dispatcher.catch_up()
                continue
            if is_caught_up:
                await persistently(self.wake_due, "look for deadlines")
            await asyncio.sleep(_INTERVAL)

    async def wake_due(self) -> None:
        now = time.monotonic()
        self._resting = {vote: until for vote, until in self._resting.items() if until > now}
        limit = _PER_ROUND + len(self._resting)
        database = self._store.database
        chats = {
            vote_id: await votes.chats_of(database, vote_id)
            for vote_id in await votes.due(database, self._store.clock(), limit)
            if vote_id not in self._busy and vote_id not in self._resting
        }
        for vote_id in sorted(chats, key=lambda vote_id: len(chats[vote_id])):  # Small ones first.
            self._busy.add(vote_id)
            self._tasks.create_task(self._wake(vote_id, chats[vote_id]))

    async def _wake(self, vote_id: str, chats: list[int]) -> None:
        await self._dispatcher.catch_up(chats)
        async with self._room:
            await self._let_updates_pass()
            await asyncio.wait([self._tasks.create_task(self._tick(vote_id))], timeout=LONG_SECONDS)

    async def _tick(self, vote_id: str) -> None:
        try:
            await self._conversation.tick(vote_id)
        except Fatal:
            raise
        except Exception as error:
            if is_transient(error):
                _log.warning("Cannot move a vote on, and will keep trying: %s", str(error))
            else:
                _log.exception("A vote could not be moved on")
            rest = _SECONDS_AFTER_TROUBLE if is_transient(error) else _SECONDS_AFTER_FAULT
            self._resting[vote_id] = time.monotonic() + rest
        finally:
            self._busy.remove(vote_id)

    async def _let_updates_pass(self) -> None:
        """Or with many votes due at once, a tap would wait for a tick at each of its steps."""
        for _ in range(round(_LONGEST_COURTESY / _COURTESY_STEP)):
            if self._dispatcher.is_idle:
                return
            await asyncio.sleep(_COURTESY_STEP)
