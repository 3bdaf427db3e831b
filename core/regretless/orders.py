"""One voter's knowledge: a transitively closed partial order, with ties, over options 0..m-1."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray

Relation = NDArray[np.bool_]
Tiers = Sequence[Sequence[int]]
"""Best first. Options in one tier are tied."""


class OrderConflict(Exception):
    """The order already puts `first` above `second`, or level with it if `tied`."""

    def __init__(self, first: int, second: int, *, tied: bool) -> None:
        super().__init__(first, second, tied)
        self.first, self.second, self.tied = first, second, tied


@dataclass(frozen=True, eq=False)
class Order:
    """`at_least[a, b]` says that a is known to be as good as b. Both ways round is a tie."""

    at_least: Relation

    @classmethod
    def empty(cls, size: int) -> Self:
        return cls(np.eye(size, dtype=np.bool_))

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

        Nothing is said about the order within `over` or within `under`.
        """
        if tiers and np.count_nonzero(self.at_least) == len(self.at_least):
            named = [option for tier in (*tiers, over, under) for option in tier]
            if len(set(named)) == len(named):
                return type(self)(_chain(len(self.at_least), tiers, over, under))
        at_least = self.at_least.copy()
        for tier in tiers:
            for a, b in pairwise(tier):
                _add_tie(at_least, a, b)
        for upper, lower in pairwise(tiers):
            _add_pair(at_least, upper[0], lower[0])
        if tiers and len(over):
            _add_above(at_least, [tiers[-1][0]], list(over))
        if tiers and len(under):
            _add_above(at_least, list(under), [tiers[0][0]])
        return type(self)(at_least)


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


def _chain(size: int, tiers: Tiers, over: Sequence[int], under: Sequence[int]) -> Relation:
    """A voter's first statement, which needs no closure."""
    depths = [np.nan] * size  # Compares as false with everything.
    for depth, tier in enumerate((under, *tiers, over)):
        for option in tier:
            depths[option] = depth
    column = np.array(depths)[:, None]
    in_tier = (column > 0) & (column <= len(tiers))
    at_least: Relation = (column < column.T) | ((column == column.T) & in_tier)
    np.fill_diagonal(at_least, True)
    return at_least


def _add_pair(at_least: Relation, upper: int, lower: int) -> None:
    if at_least[lower, upper]:
        raise OrderConflict(lower, upper, tied=bool(at_least[upper, lower]))
    if not at_least[upper, lower]:
        at_least[at_least[:, upper].nonzero()] |= at_least[lower]


def _add_above(at_least: Relation, uppers: list[int], lowers: list[int]) -> None:
    clashes = at_least[lowers][:, uppers]
    if clashes.any():
        row, column = np.argwhere(clashes)[0]
        lower, upper = lowers[row], uppers[column]
        raise OrderConflict(lower, upper, tied=bool(at_least[upper, lower]))
    at_least |= at_least[:, uppers].any(axis=1, keepdims=True) & at_least[lowers].any(axis=0)


def _add_tie(at_least: Relation, a: int, b: int) -> None:
    if at_least[a, b] != at_least[b, a]:
        raise OrderConflict(*((a, b) if at_least[a, b] else (b, a)), tied=False)
    at_least |= (at_least[:, a] | at_least[:, b])[:, None] & (at_least[a] | at_least[b])
