"""A quick local search for a completion in which one option wins. Failing proves nothing."""

from dataclasses import dataclass

import numpy as np

from regretless.no_opinion import aside_in, sunk
from regretless.orders import Relation
from regretless.profile import Floats, Integers, Profile
from regretless.rule import ScoredRule

_GROUPS = 12
_CELLS_TO_SPEND = 30_000_000


@dataclass(frozen=True)
class _Group:
    """Some of the voters, who are completed together. They are the last axis, which is fastest."""

    at_least: Relation
    is_judged: Relation
    masses: Floats

    def tally(self, rule: ScoredRule, priority: Integers, pull: bool) -> Floats:
        """Points or head-to-head counts when options stand as near to `priority` as they can.

        Where the order disagrees, either an option `pull`s its betters up, or they hold it down.
        """
        at_least, size = self.at_least, len(priority)
        rank = priority.astype(np.uint8)
        if pull:
            place = size - (at_least * (size - rank)[None, :, None]).max(axis=1)
        else:
            place = (at_least * rank[:, None, None]).max(axis=0)
        depth = at_least.sum(axis=0, dtype=np.uint8)
        group = ((at_least & at_least.swapaxes(0, 1)) * rank[:, None, None]).max(axis=0)
        key = (place.astype(np.int32) << 16) | (depth.astype(np.int32) << 8) | group
        return rule.totals((key[:, None] < key[None, :]) & self.is_judged, self.masses)


class Search:
    """Moves the favoured option up and its strongest rivals down, a group of voters at a time."""

    def __init__(self, profile: Profile, rule: ScoredRule, favoured: int, strength: Floats) -> None:
        self._rule, self._favoured, self._mass = rule, favoured, profile.mass
        self._random = np.random.default_rng(favoured)
        self._groups = _split(profile)
        priority = self._priority(strength)
        self._tallies = [group.tally(rule, priority, pull=False) for group in self._groups]
        self._total: Floats = np.sum(self._tallies, axis=0)
        self.scores = self._scores(self._total)
        """In the best completion so far."""

    @property
    def won(self) -> bool:
        return bool(self.scores[self._favoured] == self.scores.max())

    def improve(self, rounds: int) -> None:
        cells = sum(group.at_least.size for group in self._groups)
        for done in range(min(rounds, max(1, _CELLS_TO_SPEND // cells))):
            for index, group in enumerate(self._groups):
                if self.won:
                    return
                others = self._total - self._tallies[index]
                strength = self._scores(others) if done % 2 else self.scores
                noise = self._random.normal(size=len(strength)) * strength.std() * (done % 3) / 2
                pull = bool(done and self._random.integers(2))
                tally = group.tally(self._rule, self._priority(strength + noise), pull)
                scores = self._scores(others + tally)
                if self._shortfall(scores) <= self._shortfall(self.scores):
                    self._tallies[index], self._total, self.scores = tally, others + tally, scores

    def _priority(self, strength: Floats) -> Integers:
        is_rival = np.arange(len(strength)) != self._favoured
        return np.argsort(np.lexsort((self._random.random(len(strength)), strength, is_rival)))

    def _shortfall(self, scores: Floats) -> float:
        return float((np.maximum(scores - scores[self._favoured], 0) ** 2).sum())

    def _scores(self, total: Floats) -> Floats:
        return self._rule.rounded(self._rule.scores(total, self._mass), self._mass)


def _split(profile: Profile) -> list[_Group]:
    """Deal the voters out like cards, so that even equal ballots can be completed differently."""
    count = min(_GROUPS, profile.voters)
    dealt_before = profile.counts.cumsum() - profile.counts
    groups = []
    orders, judged = sunk(profile.at_least), ~aside_in(profile.at_least)
    for index in range(count):
        counts = (profile.counts + (dealt_before - index - 1) % count) // count
        at_least = np.ascontiguousarray(orders[counts > 0].transpose(1, 2, 0))
        groups.append(
            _Group(at_least, judged[counts > 0].T, (counts * profile.weights)[counts > 0])
        )
    return groups
