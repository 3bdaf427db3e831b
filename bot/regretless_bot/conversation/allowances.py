"""The limit on how fast one sender may act."""

from collections.abc import Callable
from dataclasses import dataclass

from cachetools import LRUCache

from regretless_bot import limits


@dataclass
class _Allowance:
    actions: float
    at: float
    excess: int = 0


class Allowances:
    def __init__(self, clock: Callable[[], float], rate: tuple[float, float] | None = None) -> None:
        """A `rate` is so many at once, and then so many a second."""
        self._clock, self._rate = clock, rate
        self._by_sender: LRUCache[int | str, _Allowance] = LRUCache(100_000)

    def spend(self, sender: int | str, actions: int = 1) -> int:
        """How many actions in a row, this one included, were over the limit."""
        now = self._clock()
        at_once, per_second = self._rate or (limits.ACTIONS_AT_ONCE, limits.ACTIONS_PER_SECOND)
        allowance = self._by_sender.setdefault(sender, _Allowance(at_once, now))
        earned = max(now - allowance.at, 0) * per_second
        allowance.actions = min(allowance.actions + earned, at_once)
        allowance.at = now
        if allowance.actions >= actions:
            allowance.actions, allowance.excess = allowance.actions - actions, 0
        else:
            allowance.excess += 1
        return allowance.excess
