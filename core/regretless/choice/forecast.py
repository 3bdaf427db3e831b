"""Plausible final results: the rule applied to rankings drawn from the beliefs."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from regretless.choice.beliefs import Beliefs, Reals
from regretless.orders import Relation, transposed
from regretless.profile import Floats
from regretless.rules import Rule, ScoringRule


@dataclass(frozen=True, eq=False)
class Forecast:
    scores: Floats
    """`[draw, x]`."""
    support: Floats | None
    """`[draw, a, b]`: the voters who put a over b. Only for maximin and Copeland."""

    @classmethod
    def of(cls, beliefs: Beliefs, rule: Rule, count: int, random: np.random.Generator) -> Self:
        voters, size = beliefs.mean.shape
        if isinstance(rule, ScoringRule):
            points = np.zeros((size, count))
            for at_least, likings in beliefs.group_draws(count, random):
                points += _drawn_points(at_least, likings, rule.points).sum(axis=0)
            return cls(rule.rounded(rule.scores(points.T), voters), None)
        wins = np.zeros((size, size, count))
        for _, likings in beliefs.group_draws(count, random):
            for option in range(size):
                wins[option] += (likings[:, option, None] > likings).sum(axis=0, dtype=np.int16)
        support = (voters + wins.transpose(2, 0, 1) - wins.T) / 2
        return cls(rule.scores(support, voters), support)

    def win_chances(self) -> Floats:
        """They add up to 1: a shared first place is split evenly."""
        first = self.scores == self.scores.max(axis=1, keepdims=True)
        chances: Floats = (first / first.sum(axis=1, keepdims=True)).mean(axis=0)
        return chances

    def upholds(self, claims: Relation) -> Relation:
        """By draw: whether a ends at least level with w wherever `claims[a, w]`."""
        a, w = np.nonzero(claims)
        return np.asarray((self.scores[:, a] >= self.scores[:, w]).all(axis=1))


def _drawn_points(at_least: Relation, likings: Reals, points: Floats) -> Floats:
    """`[i, x, draw]`. Tied options share their places' points."""
    earned = np.empty(likings.shape)
    np.put_along_axis(earned, likings.argsort(axis=1), points[::-1, None], axis=1)
    tied = at_least & transposed(at_least)
    shared: Floats = tied / tied.sum(axis=2, keepdims=True) @ earned
    return shared
