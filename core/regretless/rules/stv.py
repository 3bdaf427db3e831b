"""The single transferable vote, with Scotland's quota or the exact one.

Both follow Scotland (SSI 2007/42, schedule 1, rules 45 to 52), but the exact one cuts no decimals.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations

import numpy as np

from regretless.counting.runoff import Runoff
from regretless.counting.stages import UNIT, Elimination, Tally
from regretless.errors import RegretlessError
from regretless.goals import Goal
from regretless.orders import Relation
from regretless.profile import Floats, Profile
from regretless.rule import CountedRule
from regretless.sentences import _
from regretless.weights import without_noise


@dataclass(frozen=True)
class STV(CountedRule):
    no_opinion = "unranked"

    def check_goal(self, goal: Goal) -> None:
        if goal.top is None:
            raise RegretlessError(
                _("STV fills seats, and gives no ranking. Choose a goal such as top3, for three.")
            )


@dataclass(frozen=True)
class ScottishSTV(STV):
    name = SPELLINGS = "stv"

    def standing(self, profile: Profile, goal: Goal) -> Runoff:
        self.check_goal(goal)
        return Runoff(_ScottishCount, profile, seats=goal.top or 1)


@dataclass(frozen=True)
class ExactSTV(STV):
    """In a small group, a whole-number quota can use up every paper before the seats are full."""

    name = SPELLINGS = "proportional"

    def standing(self, profile: Profile, goal: Goal) -> Runoff:
        self.check_goal(goal)
        return Runoff(_ExactCount, profile, seats=goal.top or 1)


STV_NAMES = ScottishSTV.name, ExactSTV.name


class _ScottishCount(Elimination):
    @cached_property
    def quota(self) -> tuple[float, float]:
        """A ballot that ranks nothing is not valid, so the quota is open while any may be blank."""
        valid = np.array(self.papers.valid(self.masses))
        quotas = without_noise(valid / (self.seats + 1), self.largest / UNIT)
        least, most = ((math.floor(quota) + 1) * UNIT for quota in quotas)
        return least, most

    def share(self, values: Floats, ways: Floats) -> Floats:
        return values // ways

    def surplus(self, papers: Floats, quota: float) -> Floats:
        """In exact fractions: a float can fall a hair short of the fifth decimal."""
        total = Fraction(str(without_noise(papers @ self.masses, self.largest)))
        levels, level_of = np.unique(papers, return_inverse=True)
        passed = 1 - Fraction(quota) / total
        return np.array([math.floor(int(value) * passed) for value in levels], float)[level_of]

    def is_enough(self, votes: Floats, quota: float) -> Relation:
        return votes >= quota

    def elections(self, tally: Tally) -> Iterator[tuple[int, ...]]:
        (least, most), continuing = tally.votes, tally.stage.continuing
        is_sure = continuing & self.is_enough(least, self.quota[1])
        sure = np.flatnonzero(is_sure).tolist()
        doubtful = np.flatnonzero(
            continuing & ~is_sure & self.is_enough(most, self.quota[0])
        ).tolist()
        short = np.maximum(self.quota[0] - least, 0)
        undecided = tally.most_live - least[continuing].sum() + self.noise
        for count in range(self.seats - len(tally.stage.elected) - len(sure) + 1):
            if np.sort(short[doubtful])[:count].sum() > undecided:
                return
            yield from ((*sure, *others) for others in combinations(doubtful, count))


class _ExactCount(_ScottishCount):
    has_exact_quota = True

    @cached_property
    def quota(self) -> tuple[float, float]:
        valid = without_noise(np.array(self.papers.valid(self.masses)) * UNIT, self.largest)
        least, most = (valid / (self.seats + 1)).tolist()
        return least, most

    def share(self, values: Floats, ways: Floats) -> Floats:
        return values / ways

    def surplus(self, papers: Floats, quota: float) -> Floats:
        return papers * (1 - quota / max(float(papers @ self.masses), quota))

    def is_enough(self, votes: Floats, quota: float) -> Relation:
        return votes > without_noise(np.array(quota), self.largest)
