"""Where work that can be long or hungry is done, so that the event loop only routes."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from regretless_bot.limits import Refusal

T = TypeVar("T")


class Overrun(Refusal):
    """A job was stopped at its limit of time or memory."""


class JobFailed(Exception):
    """A job raised something other than a `RegretlessError`. Its traceback has been logged."""


class Workers(Protocol):
    async def run(self, job: Callable[[], T], key: str | None = None, is_slow: bool = False) -> T:
        """Call `job` in another process, where possible the one that last had this `key`.

        The job and its result are pickled, so a lambda will not do. It may be run more than once.
        One that is likely to be slow waits its turn among others that are.
        """
