"""Threads for engine work, arranged so that a long solve delays neither taps nor the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

_THREADS = 32
_TURN_SECONDS = 0.02


class Workers:
    """Threads share one interpreter lock, and each that runs takes time from the event loop.

    So jobs start one at a time, and only one that outlasts its turn has the next run beside it.
    """

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(_THREADS, "solver")
        self._turn = asyncio.Lock()

    async def run(self, function: Callable[[], T]) -> T:
        async with self._turn:
            job = asyncio.get_running_loop().run_in_executor(self._threads, function)
            try:
                await asyncio.wait([job], timeout=_TURN_SECONDS)
            except asyncio.CancelledError:
                job.cancel()
                raise
        return await job

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
