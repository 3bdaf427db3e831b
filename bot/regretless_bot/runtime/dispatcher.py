"""Stores updates, and hands each to the conversation until it is marked done."""

import asyncio
import json
import logging
from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from regretless_bot.conversation.conversation import Conversation
from regretless_bot.conversation.incoming import Incoming, lane
from regretless_bot.conversation.platform import PressAnswer
from regretless_bot.conversation.store import VoteStore
from regretless_bot.platforms.connector import Connector
from regretless_bot.platforms.retries import Fatal, persistently
from regretless_bot.runtime.leftovers import MOST_CRASHES, Leftovers
from regretless_bot.runtime.metrics import Metrics
from regretless_bot.storage import inbox

_log = logging.getLogger(__name__)
_ATTEMPTS = 2
"""For a handler that fails for no passing reason."""
PATIENCE_SECONDS = 10
"""How long a deadline waits for updates that make no progress."""


@dataclass(frozen=True)
class _Job:
    arrival: int
    platform: Connector
    update: Any
    incoming: Incoming | None
    is_readable: bool = True
    done: asyncio.Future[None] = field(default_factory=asyncio.Future)


class Dispatcher:
    def __init__(
        self,
        platforms: Mapping[str, Connector],
        store: VoteStore,
        conversation: Conversation,
        metrics: Metrics,
        tasks: asyncio.TaskGroup,
    ) -> None:
        self._platforms, self._store, self._conversation = platforms, store, conversation
        self._metrics, self._tasks = metrics, tasks
        self._lanes: dict[int, deque[_Job]] = {}
        self._leftovers = Leftovers(store.database)
        self._last_arrival = 0
        self._storing = 0
        self.unanswered = 0
        """Handled presses whose spinner is still to be stopped."""

    @property
    def is_idle(self) -> bool:
        return not (self._lanes or self._storing or self.unanswered)

    async def accept(self, platform: str, updates: Mapping[int, Any]) -> None:
        """Once this returns, the updates are safe and may be confirmed."""
        statements = [
            inbox.store(platform, update_id, json.dumps(update), self._store.clock())
            for update_id, update in updates.items()
        ]
        self._storing += 1
        try:
            await self._store.database.commit(statements)
            await self._take_up()
        finally:
            self._storing -= 1

    async def resume(self) -> None:
        await self._leftovers.recall()
        await self._take_up()

    async def _take_up(self) -> None:
        """Start on every stored update that has not been taken up yet."""
        for arrival, platform, body in await inbox.unhandled(
            self._store.database, self._last_arrival
        ):
            self._last_arrival = arrival
            job = _read(arrival, self._platforms[platform], json.loads(body))
            key = (await self._store.directory.at(lane(job.incoming))).id if job.incoming else 0
            if key not in self._lanes:
                self._lanes[key] = deque()
                self._tasks.create_task(self._drain(key))
            self._lanes[key].append(job)

    async def catch_up(self, lanes: Iterable[int] | None = None) -> None:
        """Wait for the updates that are here now, but not for later ones or for a stuck lane."""
        keys = self._lanes if lanes is None else self._lanes.keys() & lanes
        pending = {job.done for key in keys for job in self._lanes[key]}
        while pending:
            done, pending = await asyncio.wait(pending, timeout=PATIENCE_SECONDS)
            if not done and not self._store.database.trouble:
                return

    async def _drain(self, key: int) -> None:
        waiting = self._lanes[key]
        while waiting:
            with self._metrics.update_seconds.time():
                answer = await self._handle(waiting[0])
            (job := waiting.popleft()).done.set_result(None)
            if answer:
                self.unanswered += 1
                self._tasks.create_task(self._answer(job, answer))
        del self._lanes[key]

    async def _handle(self, job: _Job) -> PressAnswer | None:
        done = inbox.mark_done(job.arrival)
        if (crashes := self._leftovers.crashes.get(job.arrival, 0)) >= MOST_CRASHES:
            _log.error("Update %d is given up: the bot keeps ending while at it", job.arrival)
        if job.incoming and crashes <= MOST_CRASHES:
            handle = partial(self._conversation.handle, job.incoming, done)
            refuse = partial(self._conversation.refuse, job.incoming, done, is_late=bool(crashes))
            tries = _ATTEMPTS if crashes < MOST_CRASHES else 0
            for outcome, attempt in [*[("handled", handle)] * tries, ("failed", refuse)]:
                try:
                    answer = await persistently(
                        partial(self._leftovers.watch, job.arrival, attempt), "handle an update"
                    )
                except Fatal:
                    raise
                except Exception:
                    _log.exception("Update %d failed", job.arrival)
                else:
                    _log.debug("Update %d %s", job.arrival, outcome)
                    self._metrics.updates.labels(outcome).inc()
                    return answer
        await persistently(partial(self._store.database.commit, [done]), "set an update aside")
        unhandled = "handled" if job.is_readable else "unreadable"
        self._metrics.updates.labels("failed" if job.incoming else unhandled).inc()
        return None

    async def _answer(self, job: _Job, answer: PressAnswer) -> None:
        # Never retried: it only stops the button's spinner, and expires within seconds.
        try:
            await job.platform.answer(job.update, answer)
        except Exception as error:
            _log.debug("A press went unanswered (%s)", type(error).__name__)
        finally:
            self.unanswered -= 1


def _read(arrival: int, platform: Connector, update: Any) -> _Job:
    try:
        return _Job(arrival, platform, update, platform.read(update))
    except Exception as error:
        _log.warning("Update %d cannot be read (%s)", arrival, type(error).__name__)
        return _Job(arrival, platform, update, None, is_readable=False)
