"""What is kept of every voter between questions, so that one answer costs one voter's work."""

import numpy as np

from regretless.choice.beliefs import Beliefs, GroupLiking, Reals, fit_orders
from regretless.no_opinion import unheard
from regretless.orders import incomparable
from regretless.profile import Floats, Integers, batches
from regretless.regret.scoring import point_ranges
from regretless.rules.scoring import ScoringRule
from regretless.state import State

_UNIT = 2.0**-30
"""Sums of multiples of this are exact, so they do not depend on the order of the answers."""


class Crowd:
    """Rows are those of the `State` that `catch_up` was last shown."""

    def __init__(self, size: int) -> None:
        self.fewest, self.most = np.zeros((2, 0, size))
        """`[i, x]`: the points that voter i can give x. Without points, its rivals stand in."""
        self._voters: tuple[str, ...] = ()
        self._stale: set[str] = set()
        self._fits: dict[str, tuple[Reals, Reals]] = {}
        self._means, self._covariances = np.zeros(size), np.zeros((size, size))
        self._group: GroupLiking | None = None

    def forget(self, voter: str) -> None:
        self._stale.add(voter)
        self._group = None
        if fit := self._fits.pop(voter, None):
            self._add(fit[0][None], fit[1][None], -1)

    def catch_up(self, state: State) -> None:
        if state.voters is not self._voters:
            self._line_up(state)
        stale = [voter for voter in self._stale if voter in state.rows]
        for part in batches(len(stale), len(state.options) ** 2):
            rows = [state.rows[voter] for voter in stale[part]]
            at_least = state.at_least[rows]
            means, covariances = fit_orders(unheard(at_least))
            self._fits.update(zip(stale[part], zip(means, covariances, strict=True), strict=True))
            self._add(means, covariances, 1)
            if isinstance(state.rule, ScoringRule):
                self.fewest[rows], self.most[rows] = point_ranges(at_least, state.rule)
            else:
                self.most[rows] = incomparable(at_least).sum(axis=2)
            self.fewest[rows] *= state.weights[rows, None]
            self.most[rows] *= state.weights[rows, None]
        self._stale.clear()

    def beliefs(self, state: State, rows: Integers) -> Beliefs:
        """About these voters, given what everyone has said."""
        self._group = self._group or GroupLiking.of(len(self._fits), self._means, self._covariances)
        size, fits = len(state.options), [self._fits[state.voters[row]] for row in rows.tolist()]
        means = np.array([mean for mean, _ in fits], np.float32).reshape(-1, size)
        covariances = np.array([each for _, each in fits], np.float32).reshape(-1, size, size)
        return Beliefs.within(self._group, state.at_least[rows], means, covariances)

    def _line_up(self, state: State) -> None:
        """Someone has joined or left."""
        stayed = [row for row, voter in enumerate(self._voters) if voter in self._fits]
        rows = [state.rows[self._voters[row]] for row in stayed]
        ranges = np.zeros((2, len(state.voters), len(state.options)))
        ranges[:, rows] = self.fewest[stayed], self.most[stayed]
        self.fewest, self.most = ranges
        self._stale |= state.rows.keys() - self._fits.keys()
        self._voters = state.voters

    def _add(self, means: Reals, covariances: Reals, sign: int) -> None:
        self._means += sign * _exact_sum(means)
        self._covariances += sign * _exact_sum(covariances)


def _exact_sum(values: Reals) -> Floats:
    total: Floats = np.rint(values / _UNIT).sum(axis=0, dtype=np.float64) * _UNIT
    return total


def spread_over(rows: Integers, count: int) -> Integers:
    """At most `count` of them, evenly spaced."""
    return rows if len(rows) <= count else rows[np.arange(count) * len(rows) // count]
