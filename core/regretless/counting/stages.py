"""One stage of a count by exclusion, worked on bounds.

Every figure is a pair, the least and the most that it can be. Where the bounds leave the next move
open, a stage has several. With nothing unknown they meet, and this is the ordinary count.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import numpy as np

from regretless.counting.papers import Papers
from regretless.orders import Relation
from regretless.profile import Floats
from regretless.weights import without_noise

UNIT = 100_000
"""Votes are counted in hundred-thousandths, so that five decimals are whole numbers."""

Reading = Literal["bounds", "finished", "any lot", "any tie-break"]
"""Only the first takes unfinished papers. The last lets every tie go either way."""


@dataclass(frozen=True, eq=False)
class CountStage:
    continuing: Relation
    elected: frozenset[int]
    values: Floats
    """`[bound, i]`: what is left of each paper for the continuing options."""
    below: Relation
    """`[x, y]`: if the two are level, earlier stages and the listed order may put x lower."""
    held: dict[int, Floats] = field(default_factory=dict)
    """`[bound, i]`: the papers of each elected option whose surplus has not moved yet."""

    @property
    def key(self) -> object:
        return self.continuing.tobytes(), self.elected, frozenset(self.held)

    @cached_property
    def progress(self) -> int:
        """Rises with every move."""
        return len(self.elected) - len(self.held) - int(self.continuing.sum())

    def merged(self, other: "CountStage") -> "CountStage":
        """Bounds that cover two ways of reaching the same key."""
        held = {x: _hull(papers, other.held[x]) for x, papers in self.held.items()}
        values = _hull(self.values, other.values)
        return replace(self, values=values, below=self.below | other.below, held=held)


@dataclass(frozen=True, eq=False)
class Tally:
    stage: CountStage
    tops: Relation
    """`[i, x]`: the options that each paper counts for, or may."""
    is_read: Relation
    """By paper: its tops share it equally. Otherwise any of them may get anything."""
    shares: Floats
    """`[bound, i]`: what each of its tops gets."""
    votes: Floats
    """`[bound, x]`, for the continuing options and those with a surplus to move."""
    most_live: float
    """The most that the continuing options can hold between them."""
    below: Relation
    """`[x, y]`: x may stand lower than y, by these votes or else as in the stage."""


@dataclass(frozen=True, eq=False)
class Move:
    after: CountStage
    """Nothing continues in it if the count is over."""
    excluded: int | None = None
    surplus_of: int | None = None


class Elimination(ABC):
    """Elects options and excludes the lowest until the seats are filled."""

    has_exact_quota = False

    def __init__(self, papers: Papers, masses: Floats, seats: int, reading: Reading) -> None:
        self.papers, self.masses, self.seats, self.reading = papers, masses, seats, reading
        self.largest = float(masses.sum()) * UNIT
        self.noise = self.largest * 1e-11
        """More than the rounding of sums can add up to."""

    @property
    def quota(self) -> tuple[float, float] | None:
        """What an elected option keeps. None if the first to be elected ends the count."""
        return None

    @abstractmethod
    def share(self, values: Floats, ways: Floats) -> Floats:
        """What each of several equal options gets of a paper."""

    def surplus(self, papers: Floats, quota: float) -> Floats:
        """What each of an elected option's papers passes on."""
        raise NotImplementedError("Only a count with a quota has surpluses.")

    @abstractmethod
    def elections(self, tally: Tally) -> Iterator[tuple[int, ...]]:
        """Each set of continuing options that these votes may elect, perhaps the empty one."""

    def people(self, units: float, noisier: float = 1) -> float:
        return float(without_noise(np.array(units / UNIT), noisier * self.largest / UNIT))

    def first_stage(self) -> CountStage:
        papers, size = self.papers.covered.shape
        values = np.full((2, papers), float(UNIT))
        return CountStage(
            np.ones(size, np.bool_), frozenset(), values, np.tri(size, dtype=np.bool_)
        )

    def tally(self, stage: CountStage) -> Tally:
        tops, is_read = self.papers.tops(stage.continuing)
        is_spent, may_be_spent = self.papers.reach_last_place(tops)
        if self.quota:  # Without one, equal shares for all who continue change no outcome.
            is_read &= is_spent == may_be_spent
        ways = tops.sum(axis=1, dtype=np.uint8)
        is_live = ~(is_read & may_be_spent)
        shares = self.share(stage.values, np.where(is_read, ways, 1).astype(np.float64)) * is_live
        shares[0] *= is_read
        # Not by BLAS, whose threads can make this a hundred times slower on a busy machine.
        votes = np.einsum("bi,ix->bx", shares * self.masses, tops)
        for option, papers in stage.held.items():
            votes[:, option] = papers @ self.masses
        least, most = votes = self._levelled(votes)
        most_live = self.masses @ (shares[1] * np.where(is_read, ways, 1))
        if_level = stage.below | (self.reading == "any tie-break")
        below = (least[:, None] < most) | ((least[:, None] == most) & if_level)
        live = float(without_noise(most_live, self.largest))
        return Tally(stage, tops, is_read, shares, votes, live, below)

    def moves(self, tally: Tally) -> Iterator[Move]:
        for elected in self.elections(tally):
            stage = self._ended(self._after_electing(tally, elected))
            if not stage.continuing.any():
                yield Move(stage)
            elif stage.held:
                holders = sorted(stage.held)
                largest = tally.below[np.ix_(holders, holders)].all(axis=0)
                for option in np.array(holders)[largest].tolist():
                    yield Move(self._after_surplus(tally, stage, option), surplus_of=option)
            else:
                yield from self.exclusions(tally, stage)

    def exclusions(self, tally: Tally, stage: CountStage) -> Iterator[Move]:
        continuing, (least, most) = stage.continuing, tally.votes
        lowest = continuing & tally.below[:, continuing].all(axis=1)
        # To come last, an option needs enough undecided votes to lift all the others level.
        lift = np.maximum(least[:, None] - least[continuing], 0).sum(axis=1)
        undecided = tally.most_live - least[tally.stage.continuing].sum()
        options = np.flatnonzero(lowest & (lift <= undecided + self.noise))
        if self.reading in ("any lot", "any tie-break") and not most[options].any():
            # Options without votes all go, in whichever order, if the others can fill the seats.
            all_go = np.count_nonzero(least[continuing]) >= self._seats_left(stage)
            options = options[:1] if all_go else options
        for option in options.tolist():
            yield Move(self.without(stage, [option]), excluded=option)

    def without(self, stage: CountStage, excluded: list[int]) -> CountStage:
        continuing = stage.continuing.copy()
        continuing[excluded] = False
        return self._ended(replace(stage, continuing=continuing))

    def _levelled(self, votes: Floats) -> Floats:
        """Equal sums come out equal, even where their noise straddles a rounding."""
        marks = np.sort(np.append(votes, self.quota or ()))
        lowest_alike = marks[np.searchsorted(marks, votes - self.largest * 1e-13)]
        return without_noise(lowest_alike, self.largest)

    def _after_electing(self, tally: Tally, elected: tuple[int, ...]) -> CountStage:
        stage = replace(tally.stage, below=tally.below)
        if not elected:
            return stage
        continuing, held = stage.continuing.copy(), dict(stage.held)
        continuing[list(elected)] = False
        for option in elected:
            if self.quota and tally.votes[1, option] > self.quota[0]:
                held[option] = tally.shares * tally.tops[:, option]
        others = (tally.tops & continuing).sum(axis=1)
        left = tally.shares * np.where(tally.is_read, others, others > 0)
        values = np.where(tally.tops[:, elected].any(axis=1), left, stage.values)
        return CountStage(continuing, stage.elected | set(elected), values, tally.below, held)

    def _after_surplus(self, tally: Tally, stage: CountStage, option: int) -> CountStage:
        assert self.quota is not None
        held, values = dict(stage.held), stage.values.copy()
        papers = held.pop(option)
        for bound, quota in enumerate(reversed(self.quota)):
            if tally.votes[bound, option] > quota:
                values[bound] += self.surplus(papers[bound], quota)
        return replace(stage, values=np.minimum(values, UNIT), held=held)

    def _ended(self, stage: CountStage) -> CountStage:
        """The stage itself, unless the seats are filled or those left just fill them."""
        left, seats = np.flatnonzero(stage.continuing).tolist(), self._seats_left(stage)
        if 0 < seats < len(left):
            return stage
        elected = stage.elected | set(left if seats else ())
        return replace(stage, continuing=np.zeros_like(stage.continuing), elected=elected, held={})

    def _seats_left(self, stage: CountStage) -> int:
        return self.seats - len(stage.elected)


def _hull(first: Floats, second: Floats) -> Floats:
    return np.array([np.minimum(first[0], second[0]), np.maximum(first[1], second[1])])
