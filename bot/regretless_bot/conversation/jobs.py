"""Hands work to the workers."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import ParamSpec, TypeVar

from regretless_bot.conversation import replicas
from regretless_bot.conversation.replicas import Loaded
from regretless_bot.conversation.workers import Workers
from regretless_bot.votes.model import VoteState

T = TypeVar("T")
P = ParamSpec("P")

_ALIKE_AT_ONCE, _LONGEST_TURN = 2, 1.0
"""Calls of one function take turns, or a rush of charts would fill every worker."""


class Jobs:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._turns: dict[object, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(_ALIKE_AT_ONCE)
        )

    async def compute(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Call a module's function in a worker process. Pass it values, and no more than it needs.

        Raises `Overrun`, a refusal, at the worker's limit of time or memory.
        """
        loop, turns = asyncio.get_running_loop(), self._turns[function]
        await turns.acquire()
        overdue = loop.call_later(_LONGEST_TURN, turns.release)
        try:
            return await self._workers.run(partial(function, *args, **kwargs))
        finally:
            if loop.time() < overdue.when():
                overdue.cancel()
                turns.release()

    async def on_replica(
        self, loaded: Loaded, job: Callable[[VoteState, int | None], T], is_slow: bool = False
    ) -> T:
        vote = loaded.state
        if loaded.version is not None:
            with suppress(replicas.NotHeld):
                short = partial(job, replace(vote, members={}), loaded.version)
                return await self._workers.run(short, vote.id, is_slow)
        return await self._workers.run(partial(job, vote, None), vote.id, is_slow)
