"""Worker processes. One serves while jobs are short; each long job brings another, up to a limit.

Slow jobs leave one worker to the rest. One that turns out slow in the last worker is stopped
for whoever waits, and starts again among the slow ones.

A vote goes back to its last worker, which holds a replica of its members and its engine, so only
changes travel. A worker writes nothing, so the job of one that dies is simply run again.
"""

import asyncio
import logging
import os
import pickle
import signal
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar

from cachetools import LRUCache

from regretless_bot.conversation.workers import Overrun
from regretless_bot.platforms.retries import Trouble
from regretless_bot.runtime.forks import FORK_SERVER
from regretless_bot.settings import Settings
from regretless_bot.wording import faults

T = TypeVar("T")

_log = logging.getLogger(__name__)
LONG_SECONDS = 0.025
"""Nothing queues behind a job that has run for this long, if another worker can be had."""
_USUAL_WORKERS, _VERY_LONG_SECONDS = 2, 0.1
"""Only a very long job brings one more. Or a busy machine, where all are slow, would fill up."""
SLOW_SECONDS = 0.5
IDLE_SECONDS = 300
_LIVES = 3
"""A job that has seen this many workers die is taken to be the cause."""
_LOST = (OSError, EOFError)


class _Worker:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer
        self.pid: int | None = None
        self.turn = asyncio.Lock()
        self.taken_at = time.monotonic()
        self.has_slow_job = self.has_made_way = False

    @property
    def is_alive(self) -> bool:
        return not (self._reader.at_eof() or self._writer.is_closing())

    @property
    def busy_seconds(self) -> float:
        return time.monotonic() - self.taken_at if self.turn.locked() else 0

    @property
    def is_held_up(self) -> bool:
        return self.has_slow_job or self.busy_seconds > SLOW_SECONDS

    @property
    def is_unused(self) -> bool:
        return not self.turn.locked() and time.monotonic() - self.taken_at > IDLE_SECONDS

    async def take(self, patience: float) -> bool:
        try:
            async with asyncio.timeout(patience):
                await self.turn.acquire()
        except TimeoutError:
            return False
        if not self.is_alive:
            self.turn.release()
        self.taken_at = time.monotonic()
        return self.is_alive

    async def ask(self, request: bytes) -> bytes:
        try:
            self._writer.write(request)
            size = int.from_bytes(await self._reader.readexactly(8))
            outcome, records = pickle.loads(await self._reader.readexactly(size))
        except BaseException:
            self.stop()
            raise
        for record in records:
            logging.getLogger(record.name).handle(record)
        return bytes(outcome)

    def stop(self) -> None:
        if self.pid and self.is_alive:
            with suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGKILL)
        self._writer.transport.abort()


class Pool:
    def __init__(self, settings: Settings) -> None:
        self._seconds, self._megabytes = settings.job_seconds, settings.job_megabytes
        self._most = settings.workers
        self._workers: list[_Worker] = []
        self._homes: LRUCache[str | None, tuple[_Worker, float]] = LRUCache(10_000)
        """By key: its last worker, and how long its slowest job there took."""
        self._slow_queue, self._queue = asyncio.Lock(), asyncio.Lock()

    @asynccontextmanager
    async def running(self) -> AsyncIterator["Pool"]:
        FORK_SERVER.start()
        try:
            yield self
        finally:
            for worker in self._workers:
                worker.stop()

    async def run(self, job: Callable[[], T], key: str | None = None, is_slow: bool = False) -> T:
        request, lives = self._request(job), _LIVES
        while lives:
            worker = await (self._take_for_slow(key) if is_slow else self._take(key))
            try:
                async with asyncio.timeout(self._seconds):
                    outcome = await worker.ask(request)
            except TimeoutError:
                _log.warning("A job was stopped after %g s (REGRETLESS_JOB_SECONDS)", self._seconds)
                raise Overrun(faults.TOO_SLOW) from None
            except _LOST:
                if worker.has_made_way:
                    is_slow = True
                else:
                    _log.warning("A worker was killed or out of memory (REGRETLESS_JOB_MEGABYTES)")
                    lives -= 1
                continue
            finally:
                worker.has_slow_job = False
                worker.turn.release()
            if key is not None:
                home, slowest = self._homes.get(key, (None, 0))
                took = time.monotonic() - worker.taken_at
                self._homes[key] = worker, max(took, slowest if home is worker else 0)
            result: T = _unpacked(outcome)
            return result
        raise Overrun(faults.TOO_HUNGRY)

    def _request(self, job: Callable[[], object]) -> bytes:
        return pickle.dumps((self._seconds, self._megabytes, pickle.dumps(job)))

    async def _take_for_slow(self, key: str | None) -> _Worker:
        async with self._slow_queue:
            while not self._has_room_for_slow():  # noqa: ASYNC110 - time alone may change it
                await asyncio.sleep(LONG_SECONDS / 5)
            worker = await self._take(key)
            worker.has_slow_job = True
            return worker

    async def _take(self, key: str | None) -> _Worker:
        # A key's worker is worth waiting for, but no longer than starting afresh might take.
        home, slowest = self._homes.get(key, (None, 0))
        if home and await home.take(slowest):
            return home
        async with self._queue:
            while True:
                self._retire()
                if free := [w for w in self._workers if w.busy_seconds < LONG_SECONDS]:
                    worker = min(free, key=lambda worker: worker.turn.locked())
                    if await worker.take(LONG_SECONDS):
                        return worker
                elif self._may_grow():
                    self._workers.append(await self._fork())
                elif len(self._workers) > 1 and all(w.is_held_up for w in self._workers):
                    self._make_way()
                else:
                    await asyncio.sleep(LONG_SECONDS / 5)

    def _has_room_for_slow(self) -> bool:
        return sum(worker.is_held_up for worker in self._workers) < max(self._most - 1, 1)

    def _may_grow(self) -> bool:
        very_long = sum(
            w.has_slow_job or w.busy_seconds > _VERY_LONG_SECONDS for w in self._workers
        )
        return len(self._workers) < min(_USUAL_WORKERS + very_long, self._most)

    def _make_way(self) -> None:
        """The job that loses least is stopped, but none a second time."""
        worker = min(self._workers, key=lambda worker: (worker.has_slow_job, worker.busy_seconds))
        worker.has_made_way = True
        worker.stop()

    def _retire(self) -> None:
        for worker in self._workers[:]:
            is_spare = worker is not self._workers[0] and worker.is_unused
            if is_spare or not worker.is_alive:
                worker.stop()
                self._workers.remove(worker)

    async def _fork(self) -> _Worker:
        try:
            worker = _Worker(*await asyncio.open_connection(sock=FORK_SERVER.fork()))
            worker.pid = _unpacked(await worker.ask(self._request(os.getpid)))
        except _LOST:
            raise Trouble("no worker process could be started") from None
        return worker


def _unpacked(outcome: bytes) -> Any:
    result, failure = pickle.loads(outcome)
    if failure is None:
        return result
    kind, arguments, attributes = failure
    error = kind.__new__(kind, *arguments)
    vars(error).update(attributes)
    raise error
