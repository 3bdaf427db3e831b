"""The open parts of the ballots, and sums over the variables that complete them."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from regretless.no_opinion import sunk
from regretless.orders import Relation, spans
from regretless.profile import Floats, Integers, Profile, distinct


@dataclass(frozen=True)
class Block:
    """`count` voters have the `options`, ordered by `at_least`, in the positions from `start`."""

    options: Integers
    at_least: Relation
    start: int
    count: int
    weight: float
    """Of each of them."""

    @property
    def leaders(self) -> Integers:
        """For each option, the first of its tied group."""
        leaders: Integers = (self.at_least & self.at_least.T).argmax(axis=1)
        return leaders


@dataclass
class Sum:
    constant: float
    terms: list[tuple[int, float]]

    def value(self, values: Floats) -> float:
        return self.constant + sum(float(values[variable]) * x for variable, x in self.terms)

    def times(self, factor: float) -> list[tuple[int, float]]:
        return [(variable, x * factor) for variable, x in self.terms]


def blocks_of(profile: Profile) -> Iterator[Block]:
    """Cut each order wherever all that is above beats all that is below; keep the open parts."""
    size, at_least = profile.size, sunk(profile.at_least)
    up, level, down = spans(at_least)
    is_open = up + level + down < size
    starts = np.zeros_like(up)
    for position in range(1, size):
        is_cut = (size - down <= position).sum(axis=1, keepdims=True) == position
        starts[is_cut & (up >= position)] = position
    for start in np.unique(starts[is_open]).tolist():
        inside = is_open & (starts == start)
        orders = np.flatnonzero(inside.any(axis=1))
        parts = at_least[orders] & inside[orders, :, None] & inside[orders, None, :]
        weights = profile.weights[orders]
        first, copies = distinct(parts, weights)
        counts = np.bincount(copies, profile.counts[orders])
        for part, count, weight in zip(parts[first], counts, weights[first], strict=True):
            options = np.flatnonzero(part.diagonal())
            yield Block(options, part[options][:, options], start, int(count), float(weight))
