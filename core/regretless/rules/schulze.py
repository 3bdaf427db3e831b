"""Schulze's method, by winning votes: an option wins unless a stronger path leads against it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regretless.counting.finishing import finished
from regretless.counting.partial_count import Comparisons, CountOutcome, PartialCount
from regretless.counting.paths import PathBounds
from regretless.counting.records import Count
from regretless.goals import Goal
from regretless.orders import Relation
from regretless.outlook import Outlook
from regretless.profile import Floats, Profile
from regretless.rule import CountedRule
from regretless.weights import without_noise

_LAST_RESORT = 1e-5
"""The worth of a pair that could matter although no draw says so."""


@dataclass(frozen=True)
class Schulze(CountedRule):
    name = SPELLINGS = "schulze"

    def rooms(self, outlook: Outlook) -> Floats:
        return outlook.by_duels()

    def standing(self, profile: Profile, goal: Goal) -> "_Paths":
        return _Paths(profile, goal)


class _Paths(PartialCount):
    def __init__(self, profile: Profile, goal: Goal) -> None:
        self._profile, self._goal, self._places = profile, goal, goal.top or profile.size
        self._bounds = PathBounds.of(profile)
        self._beats, self._may_beat = self._bounds.beats, self._bounds.may_beat
        self._worth: Floats | None = None

    @cached_property
    def _finished(self) -> Profile:
        return finished(self._profile)

    @cached_property
    def _count(self) -> PathBounds:
        """Of the finished ballots, so its bounds meet."""
        return PathBounds.of(self._finished)

    @cached_property
    def _candidate(self) -> list[list[int]]:
        """What to try to prove. Any counts within the bounds would do, and these are at hand."""
        return _tiers(PathBounds(self._bounds.least, self._bounds.least))

    @cached_property
    def _settled_places(self) -> int:
        """How many, from the top, lie in tiers that no completion changes."""
        left = np.ones(self._profile.size, np.bool_)
        for tier in self._candidate:
            if (left & (self._may_beat[left].any(axis=0) != self._beats[left].any(axis=0))).any():
                break
            left[tier] = False
        return int((~left).sum())

    @cached_property
    def is_settled(self) -> bool:
        ranking = [option for tier in self._candidate for option in tier]
        chosen, others = ranking[: self._places], ranking[self._places :]
        stands_apart = self._goal.top is not None and bool(
            self._beats[np.ix_(chosen, others)].all()
        )
        return stands_apart or self._settled_places >= len(chosen)

    def outcome(self) -> CountOutcome:
        options, profile, tiers = self._profile.options, self._finished, _tiers(self._count)
        is_valid = profile.above.any(axis=(1, 2))
        ranking = [option for tier in tiers for option in tier]
        ties = [tier for tier in tiers if len(tier) > 1]

        def table(counts: Floats) -> dict[str, dict[str, float]]:
            return {
                options[a]: {options[b]: float(counts[a, b]) for b in ranking if b != a}
                for a in ranking
            }

        chosen = set(ranking[: self._places])
        count = Count(
            unknown_as="lowest" if (self._bounds.least < self._bounds.most).any() else None,
            tie_decided=any(
                not self._goal.top or 0 < len(chosen & set(tie)) < len(tie) for tie in ties
            ),
            ballots=float(profile.masses @ is_valid),
            blank=float(profile.masses @ ~is_valid),
            head_to_head=table(self._count.least),
            paths=table(self._count.weakest),
        )
        return CountOutcome(ranking, tiers[0], ties, count)

    def win_shares(self) -> Floats:
        winners = _tiers(self._count)[0]
        return np.bincount(winners, minlength=self._profile.size) / len(winners)

    def certain_places(self, outcome: CountOutcome) -> list[bool]:
        return [place < self._settled_places for place in range(len(outcome.ranking))]

    def winner_bounds(self) -> tuple[Relation, Relation]:
        return ~np.any(self._may_beat, axis=0), ~np.any(self._beats, axis=0)

    def needs(self, drawn: Callable[[], Floats]) -> Iterator[Comparisons]:
        if self._worth is None:  # Callers often compare several people's questions.
            bounds = self._bounds
            counts = bounds.least + (bounds.most - bounds.least) * drawn()
            likely = bounds.worth(without_noise(counts, self._profile.mass), self._goal)
            self._worth = likely + _LAST_RESORT * bounds.open_pairs(self._places)
        yield Comparisons(self._worth)


def _tiers(count: PathBounds) -> list[list[int]]:
    """The winners, then the winners among the rest, and so on. The bounds must meet."""
    beats, tiers = count.weakest > count.weakest.T, []
    left = np.ones(len(beats), np.bool_)
    while left.any():
        tiers.append(np.flatnonzero(left & ~beats[left].any(axis=0)).tolist())
        left[tiers[-1]] = False
    return tiers
