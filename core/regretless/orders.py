"""One voter's knowledge: a transitively closed partial order, with ties, over options 0..m-1."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from itertools import pairwise
from operator import and_
from typing import Self

import numpy as np
from numpy.typing import NDArray
from propcache.api import cached_property

from regretless.no_opinion import levelled

Relation = NDArray[np.bool_]
Words = NDArray[np.uint64]
Tiers = Sequence[Sequence[int]]
"""Best first. Options in one tier are tied."""


class OrderConflict(Exception):
    """The order already puts `first` above `second`, or level with it if `tied`."""

    def __init__(self, first: int, second: int, *, tied: bool) -> None:
        super().__init__(first, second, tied)
        self.first, self.second, self.tied = first, second, tied


@dataclass(frozen=True)
class Order:
    """Bit b of `rows[a]` says that a is known to be as good as b. Both ways round is a tie.

    Bits, because a statement is added many times faster to integers than to a small array.
    """

    rows: tuple[int, ...]
    aside: int = 0
    """A bit for each option on which the voter has no opinion. The rows say nothing of those."""

    @staticmethod
    @cache
    def empty(size: int) -> "Order":
        return Order(tuple(1 << option for option in range(size)))

    @classmethod
    def of(cls, at_least: Relation) -> Self:
        rows, everything = bit_sets(at_least), (1 << len(at_least)) - 1
        lowest = reduce(and_, rows, everything)
        aside = [x for x, row in enumerate(rows) if row == everything != lowest and lowest >> x & 1]
        return cls(tuple(rows)).without(aside)

    @property
    def judged(self) -> list[int]:
        return [option for option in range(len(self.rows)) if not self.aside >> option & 1]

    @property
    def set_aside(self) -> list[int]:
        return [option for option in range(len(self.rows)) if self.aside >> option & 1]

    def without(self, options: Sequence[int]) -> Self:
        """With no opinion on these. What they implied stays: A > B > C keeps A > C."""
        if not options:
            return self
        aside = self.aside | sum(1 << option for option in set(options))
        rows = (1 << a if aside >> a & 1 else row & ~aside for a, row in enumerate(self.rows))
        return type(self)(tuple(rows), aside)

    @cached_property
    def at_least(self) -> Relation:
        """A read-only matrix, in which an option that is set aside is level with all."""
        at_least: Relation = matrices_of([self], len(self.rows))[0]
        at_least.flags.writeable = False
        return at_least

    @property
    def above(self) -> Relation:
        return self.at_least & ~self.at_least.T

    @property
    def tied(self) -> Relation:
        """Includes the diagonal."""
        return self.at_least & self.at_least.T

    @property
    def unknown(self) -> Relation:
        return ~self.at_least & ~self.at_least.T

    def with_ranking(
        self, tiers: Tiers, *, over: Sequence[int] = (), under: Sequence[int] = ()
    ) -> Self:
        """Add a chain of tiers that stands above all of `over` and below all of `under`.

        Nothing is said about the order within `over` or within `under`. Options that are set
        aside are passed over.
        """
        if self.aside:
            judged = set(self.judged)
            over, under, *tiers = ([x for x in xs if x in judged] for xs in (over, under, *tiers))
            tiers = list(filter(None, tiers))
        rows = list(self.rows)
        for tier in tiers:
            for a, b in pairwise(tier):
                _add_tie(rows, a, b)
        for upper, lower in pairwise(tiers):
            _add_above(rows, upper[:1], lower[:1])
        if tiers and over:
            _add_above(rows, tiers[-1][:1], over)
        if tiers and under:
            _add_above(rows, under, tiers[0][:1])
        return type(self)(tuple(rows), self.aside)

    def among(self, options: Sequence[int]) -> Self:
        """The order over these options alone, numbered afresh."""
        if list(options) == list(range(len(self.rows))):
            return self
        aside = [row for row, option in enumerate(options) if self.aside >> option & 1]
        said = (Order(self.rows) if self.aside else self).at_least
        return type(self)(tuple(bit_sets(said[np.ix_(options, options)]))).without(aside)

    def with_new_option(self) -> Self:
        return type(self)((*self.rows, 1 << len(self.rows)), self.aside)

    def top(self) -> list[list[int]]:
        """The first tiers, for as long as each is known to stand above all the rest."""
        left, tiers = (1 << len(self.rows)) - 1 - self.aside, []
        while left in self.rows:
            tiers.append([option for option, row in enumerate(self.rows) if row == left])
            left -= sum(1 << option for option in tiers[-1])
        return tiers

    def layers(self) -> Iterator[list[int]]:
        """The options with nothing above them, then those just below, and so on.

        The first option of a tie stands for it.
        """
        left = [a for a in self.judged if self.rows.index(self.rows[a]) == a]
        while left:
            beaten = 0
            for a in left:
                beaten |= self.rows[a] ^ 1 << a
            yield [a for a in left if not beaten >> a & 1]
            left = [a for a in left if beaten >> a & 1]

    def wins(self, option: int) -> int:
        """How many options are known to be worse."""
        return self.rows[option].bit_count() - self.rows.count(self.rows[option])


def matrices_of(orders: Sequence[Order], size: int) -> Relation:
    """`[i, a, b]`: the `at_least` of order i."""
    width = -(-size // 8)
    packed = b"".join([row.to_bytes(width, "little") for order in orders for row in order.rows])
    matrix = np.frombuffer(packed, np.uint8).reshape(len(orders), size, width)
    at_least = np.unpackbits(matrix, axis=2, count=size, bitorder="little").view(np.bool_)
    return levelled(at_least, aside_of(orders, size)) if any(o.aside for o in orders) else at_least


def aside_of(orders: Sequence[Order], size: int) -> Relation:
    """`[i, x]`: order i has no opinion on x."""
    sets = np.array([order.aside for order in orders], np.uint64)
    return np.asarray(sets[:, None] >> np.arange(size, dtype=np.uint64) & 1, np.bool_)


def bit_sets(rows: Relation) -> list[int]:
    packed = np.packbits(rows, axis=1, bitorder="little")
    return [int.from_bytes(row.tobytes(), "little") for row in packed]


def words(sets: Relation) -> Words:
    """Each set of options, along the last axis, as one machine word."""
    packed = np.packbits(np.ascontiguousarray(sets), axis=-1, bitorder="little")
    padded = np.zeros((*sets.shape[:-1], 8), np.uint8)
    padded[..., : packed.shape[-1]] = packed
    return padded.view("<u8")[..., 0]


def transposed(relations: Relation) -> Relation:
    """Each relation of a stack, read the other way round."""
    return relations.swapaxes(-1, -2)


def strictly_above(at_least: Relation) -> Relation:
    return at_least & ~transposed(at_least)


def incomparable(at_least: Relation) -> Relation:
    known: Relation = at_least | transposed(at_least)
    return ~known


def spans(at_least: Relation) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.intp]]:
    """For each option: how many are known above it, level with it (itself included), and below."""
    as_good = at_least.sum(axis=-2, dtype=np.intp)
    no_better = at_least.sum(axis=-1, dtype=np.intp)
    level = (at_least & transposed(at_least)).sum(axis=-1, dtype=np.intp)
    return as_good - level, level, no_better - level


def _add_above(rows: list[int], uppers: Sequence[int], lowers: Sequence[int]) -> None:
    raised = passed = 0
    for upper in uppers:
        raised |= 1 << upper
    for lower in lowers:
        if rows[lower] & raised:
            upper = next(upper for upper in uppers if rows[lower] >> upper & 1)
            raise OrderConflict(lower, upper, tied=rows[upper] == rows[lower])
        passed |= rows[lower]
    rows[:] = [row | passed if row & raised else row for row in rows]


def _add_tie(rows: list[int], a: int, b: int) -> None:
    if (is_over := rows[a] >> b & 1) != rows[b] >> a & 1:
        raise OrderConflict(*((a, b) if is_over else (b, a)), tied=False)
    pair, passed = 1 << a | 1 << b, rows[a] | rows[b]
    rows[:] = [row | passed if row & pair else row for row in rows]
