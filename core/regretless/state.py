"""The regret of a vote in progress, kept up to date one voter at a time."""

from collections.abc import Sequence

import numpy as np

from regretless.goals import Goal
from regretless.orders import Relation
from regretless.profile import Floats, Profile
from regretless.regret.bounds import Regrets
from regretless.regret.pairwise import Duels
from regretless.rule import ScoredRule


class State:
    """Everything that question choice may look at. Row i of each array belongs to `voters[i]`."""

    def __init__(self, options: tuple[str, ...], rule: ScoredRule, goal: Goal) -> None:
        self.options, self.rule, self.goal = options, rule, goal
        self.threshold = 0.0
        self.voters: tuple[str, ...] = ()
        self.rows: dict[str, int] = {}
        self.at_least: Relation = np.zeros((0, len(options), len(options)), dtype=np.bool_)
        self.weights: Floats = np.zeros(0)
        self._ledger = rule.ledger(self.profile())
        self._regrets: dict[int, Regrets] = {}
        self._steering: tuple[Regrets, float, Regrets] | None = None

    def __getstate__(self) -> dict[str, object]:
        """Regrets hold functions, which do not pickle. They are worked out again."""
        return vars(self) | {"_regrets": {}, "_steering": None}

    @property
    def mass(self) -> float:
        """The weight of all voters."""
        return float(self.weights.sum())

    @property
    def shares(self) -> Floats | None:
        return self._ledger.shares

    @property
    def duels(self) -> Duels | None:
        return self._ledger.duels

    @property
    def regrets(self) -> Regrets:
        return self.regrets_with(0)

    def regrets_with(self, absent: int) -> Regrets:
        """With up to `absent` more voters, of whom nothing is known."""
        if absent not in self._regrets:
            self._regrets = {0: self._regrets[0]} if 0 in self._regrets else {}
            self._regrets[absent] = self._new_regrets(absent)
        return self._regrets[absent]

    @property
    def steering(self) -> Regrets:
        """Tightened just enough to tell whether the vote can stop.

        Reading a result tightens `regrets` further, and that must not change the next question.
        """
        if self._steering is None or self._steering[:2] != (self.regrets, self.threshold):
            bounds = self.regrets.afresh()
            bounds.within(self.goal, self.threshold)
            self._steering = self.regrets, self.threshold, bounds
        return self._steering[2]

    @property
    def pmr(self) -> Floats:
        """`[a, w]`: a sound bound on how far w can finish ahead of a. Exact under Borda."""
        return self.steering.upper

    def profile(self) -> Profile:
        """With a row for each voter. It holds only until the next change."""
        weights = None if (self.weights == 1).all() else self.weights
        return Profile(self.options, self.at_least, np.ones(len(self.weights), np.intp), weights)

    def update(self, voters: Sequence[str], at_least: Relation, weights: Floats) -> None:
        """Replace the orders of `voters`. Those who are new get rows at the end."""
        known = np.array([self.rows[voter] for voter in voters if voter in self.rows], np.intp)
        before = self.profile().part(known)
        if joining := [voter for voter in voters if voter not in self.rows]:
            self._set_voters((*self.voters, *joining))
            room = np.zeros((len(joining), *self.at_least.shape[1:]), dtype=np.bool_)
            self.at_least = np.concatenate([self.at_least, room])
            self.weights = np.append(self.weights, np.ones(len(joining)))
        rows = np.array([self.rows[voter] for voter in voters])
        self.at_least[rows], self.weights[rows] = at_least, weights
        self._ledger.update(self.profile(), rows, before)
        self._regrets = {}

    def remove(self, voter: str) -> None:
        if (row := self.rows.get(voter)) is None:
            return
        before = self.profile().part(np.array([row]))
        self.at_least = np.delete(self.at_least, row, axis=0)
        self.weights = np.delete(self.weights, row)
        self._set_voters(self.voters[:row] + self.voters[row + 1 :])
        self._ledger.remove(self.profile(), row, before)
        self._regrets = {}

    def _new_regrets(self, absent: int) -> Regrets:
        return self._ledger.regrets(self.profile(), absent)

    def _set_voters(self, voters: tuple[str, ...]) -> None:
        self.voters = voters
        self.rows = {voter: row for row, voter in enumerate(voters)}
