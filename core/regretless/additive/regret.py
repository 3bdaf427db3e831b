"""Regret over the voters' cones of tastes.

Completing the inferred orders in any way at all gives an upper bound, and example tastes give a
lower one. Under Borda the gap is closed voter by voter where a decision depends on it.
"""

from collections.abc import Mapping
from functools import partial

import numpy as np

from regretless.additive.cones import clash
from regretless.additive.tastes import Tastes, directions
from regretless.goals import Goal
from regretless.profile import Floats, Profile
from regretless.regret.bounds import Regrets
from regretless.regret.points import Points
from regretless.rule import ScoredRule
from regretless.solver import Budget, Program
from regretless.state import State

_QUICK_COMPARISONS = 16
"""With more open comparisons a share stays a bound, unless it is asked for by name."""
_SECONDS_A_CLASH = 1e-3


class AdditiveState(State):
    def __init__(
        self,
        options: tuple[str, ...],
        rule: ScoredRule,
        goal: Goal,
        tastes: Mapping[str, Tastes | None],
    ) -> None:
        super().__init__(options, rule, goal)
        self._tastes = tastes
        self._step = 0.0
        """The points between two places, if the rule is Borda up to scale and head starts."""
        if isinstance(rule, Points) and rule.is_linear and not rule.is_weighted:
            self._step = float((rule.points[0] - rule.points[1]) * rule.weight[0])

    def thorough_bound(self, a: int, w: int, budget: Budget) -> float:
        if not self._step:
            return np.inf
        return self._borda_pair(super()._new_regrets(0), np.inf, a, w, budget)[1]

    def _new_regrets(self, absent: int) -> Regrets:
        """The absent need not have additive tastes."""
        loose = super()._new_regrets(absent)
        return self._borda(loose, absent) if self._step else self._any_rule(loose, absent)

    def _additive(self) -> list[tuple[Tastes, Floats, float]]:
        """Each additive voter's tastes, share of the loose regret in Borda points, and weight."""
        assert self.shares is not None
        return [
            (tastes, np.round(self.shares[row] / self._step / weight, 6), weight)
            for (voter, row), weight in zip(self.rows.items(), self.weights, strict=True)
            if (tastes := self._tastes[voter])
        ]

    def _borda(self, loose: Regrets, absent: int) -> Regrets:
        doubt = np.zeros(loose.upper.shape)
        for tastes, share, weight in self._additive():
            doubt += weight * (share - tastes.reached)
        return Regrets(
            self._less(loose.upper, doubt, absent),
            loose.upper.copy(),
            partial(self._borda_pair, loose, _QUICK_COMPARISONS, absent=absent),
        )

    def _borda_pair(
        self, loose: Regrets, most: float, a: int, w: int, budget: Budget, absent: int = 0
    ) -> tuple[float, float]:
        excess = np.zeros(2)
        for tastes, share, weight in self._additive():
            bounds = np.array(share_of(tastes, a, w, share[a, w], budget, most))
            excess += weight * (share[a, w] - bounds)
        low, high = self._less(loose.upper[a, w], excess, absent)
        return low, high

    def _less(self, regret: Floats, points: Floats, absent: int) -> Floats:
        return self.rule.rounded(regret - self._step * points, self.mass + absent)

    def _any_rule(self, loose: Regrets, absent: int) -> Regrets:
        orders = [
            tastes.examples[0][:, None] >= tastes.examples[0]
            if (tastes := self._tastes[voter])
            else self.at_least[row]
            for voter, row in self.rows.items()
        ]
        profile = Profile.of(self.options, np.array(orders, np.bool_), None, self.weights)
        example = self.rule.regrets(profile.with_absent(absent))
        return Regrets(
            example.lower,
            loose.upper.copy(),
            lambda a, w, budget: (-np.inf, loose.pair(a, w, budget)),
        )


def share_of(
    tastes: Tastes, a: int, w: int, bound: float, budget: Budget, most: float
) -> tuple[float, float]:
    """Bounds on the most Borda points that one of the tastes gives w over a, at most `bound`.

    Each open comparison "w over x" or "x over a" is worth a point. A MILP with a binary for each
    picks the best set; an LP accepts it or returns some that clash, which the MILP must then avoid.
    Unlike a single MILP over the weights, this needs no least gap between utilities, so it
    overlooks no taste, and its value is a sound bound at every round.
    """
    low, order = float(tastes.reached[a, w]), tastes.order
    unknown = order.unknown
    rises, falls = np.flatnonzero(unknown[w]), np.flatnonzero(unknown[a])
    if low >= bound or len(rises) + len(falls) > most:
        return low, bound
    if (a, w) in tastes.solved:
        return tastes.solved[a, w], tastes.solved[a, w]
    pairs = np.array([(w, x) for x in rises] + [(x, a) for x in falls], dtype=np.intp)
    rows = directions(tastes.places, pairs)
    sure = order.above.sum(axis=1) + order.tied.sum(axis=1) / 2
    least = float(sure[w] - sure[a] - len(falls))

    program = Program()
    holds = program.binaries(len(pairs))
    if order.above[a, w]:
        for x in np.intersect1d(rises, falls):
            program.require(((h, 1) for h in holds[(pairs == x).any(axis=1)]), at_most=1)
    chosen = np.arange(len(pairs)) if not order.above[a, w] else None
    while low < bound and not budget.spent:
        if chosen is None:
            solution = budget.maximise(program, ((h, 1) for h in holds))
            if solution.status != "optimal" or solution.values is None:
                break
            chosen = np.flatnonzero(solution.values > 0.5)
        bound = min(bound, least + len(chosen))
        while low < bound and len(chosen):
            budget.seconds -= _SECONDS_A_CLASH
            if (found := clash(tastes.walls, rows[chosen])) is None:
                break
            program.require(((h, 1) for h in holds[chosen[found]]), at_most=len(found) - 1)
            chosen = np.delete(chosen, found)
        low, chosen = max(low, least + len(chosen)), None
    if low >= bound:
        tastes.solved[a, w] = bound
    return min(low, bound), bound
