"""Where a count by exclusion can still end, and what must be asked to find out.

To decide that exactly is NP-hard (Xia and Conitzer, 2011), so the search follows every move that
the bounds allow. It asks only where the count forks (after Ayadi, Ben Amor, Lang and Peters, 2019).
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice

import numpy as np

from regretless.counting.finishing import finished
from regretless.counting.lots import lots_of
from regretless.counting.papers import Papers
from regretless.counting.partial_count import CountOutcome, Favourite, PartialCount
from regretless.counting.records import Count
from regretless.counting.rounds import Path, path_of, ranking_of, rounds_of
from regretless.counting.stages import CountStage, Elimination
from regretless.orders import Relation
from regretless.profile import Floats, Profile

_WIDEST, _NARROWEST, _CELLS_ABREAST = 48, 4, 400_000
"""The search runs after every answer. With more ways open at once, it says "not settled"."""
_ON_THE_LIKELY_PATH, _LAST_RESORT = 0.5, 1e-4


@dataclass(frozen=True, eq=False)
class _Visit:
    continuing: Relation
    after: list[tuple[frozenset[int], frozenset[int]]]
    """After each move: the options that are elected, and those that still may be."""
    weight: float
    """The chance of getting here if every fork were a fair draw."""
    hangs_on_last_place: bool
    """Some paper ties all that continue, and it is not known whether it has anything below them."""


class _Search:
    """Visits each stage once, after every way of reaching it has been merged into it.

    It goes only as far as it is read, and a second reader repeats none of the work.
    """

    def __init__(self, count: Elimination) -> None:
        self._count = count
        first = count.first_stage()
        self._waiting = {first.key: (first, 1.0)}
        self._visits: list[_Visit] = []
        self._ends: list[CountStage] = []

    def visits(self) -> Iterator[_Visit]:
        done = 0
        while done < len(self._visits) or self._advance():
            yield self._visits[done]
            done += 1

    def ends(self) -> list[CountStage]:
        """Between them they cover every completion."""
        while self._advance():
            pass
        return self._ends

    def gave_up(self) -> bool:
        return any(stage.continuing.any() for stage in self.ends())

    def has_one_end(self) -> bool | None:
        """Whether every way elects the same options. None if the search gave up."""
        elected: frozenset[int] = frozenset()
        hopeful = frozenset(range(size := self._count.papers.covered.shape[1]))
        for visit in self.visits():
            for sure, possible in visit.after:
                elected, hopeful = elected | sure, hopeful & possible
            if not elected <= hopeful or len(hopeful) < min(self._count.seats, size):
                return False
        return None if self.gave_up() else True

    def _advance(self) -> bool:
        """Makes one more visit, if any is left."""
        count, size = self._count, self._count.papers.covered.shape[1]
        width = min(_WIDEST, max(_NARROWEST, _CELLS_ABREAST // max(count.papers.covered.size, 1)))
        if not 0 < len(self._waiting) <= width or len(self._visits) == 2 * size + 3 * width:
            self._stop()
            return False
        key = min(self._waiting, key=lambda key: self._waiting[key][0].progress)
        stage, weight = self._waiting.pop(key)
        tally = count.tally(stage)
        after = [move.after for move in islice(count.moves(tally), _WIDEST + size)]
        hangs = bool((count.papers.tops(stage.continuing)[1] & ~tally.is_read).any())
        outlooks = [(each.elected, _hopefuls(each)) for each in after]
        self._visits.append(_Visit(stage.continuing, outlooks, weight, hangs))
        if len(after) == _WIDEST + size:
            self._ends.append(stage)
            self._stop()
        else:
            for next_stage in after:
                self._add(next_stage, weight / len(after))
        return True

    def _stop(self) -> None:
        self._ends += [stage for stage, _ in self._waiting.values()]
        self._waiting.clear()

    def _add(self, stage: CountStage, weight: float) -> None:
        if not stage.continuing.any():
            self._ends.append(stage)
        elif earlier := self._waiting.get(stage.key):
            self._waiting[stage.key] = earlier[0].merged(stage), earlier[1] + weight
        else:
            self._waiting[stage.key] = stage, weight


class Runoff(PartialCount):
    def __init__(self, kind: type[Elimination], profile: Profile, seats: int) -> None:
        self._profile, self._options = profile, profile.options
        self._said = Papers.of(profile.at_least)
        self._count = partial(kind, masses=profile.masses, seats=seats)

    @cached_property
    def _search(self) -> _Search:
        return _Search(self._count(self._said, reading="bounds"))

    @cached_property
    def _finished(self) -> Elimination:
        return self._count(Papers.of(finished(self._profile).at_least), reading="finished")

    @cached_property
    def _path(self) -> Path:
        return path_of(self._finished)

    @property
    def _elected(self) -> frozenset[int]:
        return self._path[-1][1].after.elected

    @cached_property
    def is_settled(self) -> bool:
        return bool(self._search.has_one_end()) and self._search.ends()[0].elected == self._elected

    def outcome(self) -> CountOutcome:
        count, elected = self._finished, self._elected
        rounds = rounds_of(self._path, count, self._said, self._options)
        same = (
            not any(each.tied for each in rounds)
            or _Search(self._count(count.papers, reading="any tie-break")).has_one_end()
        )
        record = Count(
            unknown_as="lowest" if any(each.unknown for each in rounds) else None,
            tie_decided=None if same is None else not same,
            ballots=count.papers.valid(count.masses)[0],
            blank=float(count.masses @ ~count.papers.worse.any(axis=1)),
            quota=count.quota and count.people(count.quota[0]),
            has_exact_quota=count.has_exact_quota,
            rounds=rounds,
        )
        return CountOutcome(ranking_of(self._path), sorted(elected), [], record)

    def lots(self) -> dict[frozenset[int], list[int]] | None:
        """Each outcome that some listed order gives, with such an order. None if it cannot tell."""
        return lots_of(self._count(self._finished.papers, reading="any lot"))

    def win_shares(self) -> Floats:
        return np.bincount(list(self._elected), minlength=len(self._options)).astype(np.float64)

    def certain_places(self, outcome: CountOutcome) -> list[bool]:
        """The elected have no order among themselves, and the others are only known to be out."""
        sure, _ = self.winner_bounds()
        return [bool(sure[option]) for option in outcome.ranking]

    def winner_bounds(self) -> tuple[Relation, Relation]:
        ends, options = self._search.ends(), range(len(self._options))
        sure = [all(x in stage.elected for stage in ends) for x in options]
        hopeful = frozenset().union(*map(_hopefuls, ends))
        return np.array(sure), np.array([x in hopeful for x in options])

    def needs(self, drawn: Callable[[], Floats]) -> Iterator[Favourite]:
        search = self._search
        visits = search.visits()
        if fork := next((visit for visit in visits if len(visit.after) > 1), None):
            yield Favourite(fork.continuing, 1)
        for tally, _ in self._path:
            yield Favourite(tally.stage.continuing, _ON_THE_LIKELY_PATH)
        for visit in visits:
            yield Favourite(visit.continuing, _ON_THE_LIKELY_PATH * visit.weight)
        if search.gave_up() or any(visit.hangs_on_last_place for visit in search.visits()):
            yield Favourite(None, _LAST_RESORT)


def _hopefuls(stage: CountStage) -> frozenset[int]:
    return stage.elected.union(np.flatnonzero(stage.continuing).tolist())
