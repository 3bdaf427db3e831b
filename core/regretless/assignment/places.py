"""What is known of the place that each voter gives each option, and the regret that follows.

Places count from 1, and tied options share the mean of theirs. A last column stands for getting
nothing, which is one place below them all.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regretless.completions import expected_positions
from regretless.orders import Relation, Words, incomparable, spans
from regretless.profile import Floats, Integers
from regretless.solver import Transport, transport
from regretless.weights import without_noise

_NOISE = 1e-8


@dataclass(frozen=True, eq=False)
class Places:
    """A share-out is an array of each voter's column."""

    said: Relation
    """`[i, a, b]`, as `Order.at_least`."""
    can: Relation
    """`[i, x]`"""
    capacity: Integers
    weights: Floats
    lot: Floats
    """`[i, column]`: a number drawn between 0 and 1."""

    @cached_property
    def at_least(self) -> Relation:
        """What a voter cannot do ties for last, whatever else they said of it."""
        return self.said & self.can[:, :, None] | ~self.can[:, None, :]

    @cached_property
    def is_open(self) -> Relation:
        """`[i]`: whether there is anything left to ask."""
        return np.asarray(incomparable(self.at_least).any(axis=(1, 2)))

    @cached_property
    def has_said(self) -> Relation:
        return np.asarray(self.at_least.sum(axis=(1, 2)) > len(self.capacity))

    @cached_property
    def _spans(self) -> tuple[Integers, Integers, Integers]:
        return spans(self.at_least)

    @cached_property
    def best(self) -> Floats:
        """`[i, column]`: the best place that it may have."""
        above, level, _ = self._spans
        return self._with_nothing(above + (level + 1) / 2)

    @cached_property
    def worst(self) -> Floats:
        _, level, below = self._spans
        return self._with_nothing(len(self.capacity) - below - (level - 1) / 2)

    @cached_property
    def mean(self) -> Floats:
        """Over all completions. If any share-out is best in them all, the best by this one is."""
        return self._with_nothing(expected_positions(self.at_least) + 1)

    @cached_property
    def allowed(self) -> Relation:
        """`[i, column]`"""
        return np.column_stack([self.can, np.ones(len(self.can), np.bool_)])

    @cached_property
    def room(self) -> Integers:
        """By column. No more get nothing than must."""
        voters, size = self.can.shape
        if self.can.all():
            return np.append(self.capacity, max(voters - self.capacity.sum(), 0))
        costs = np.where(self.allowed, np.arange(size + 1) == size, np.inf)
        fullest = transport(costs, np.append(self.capacity, voters))
        assert fullest is not None
        return np.append(self.capacity, np.count_nonzero(fullest.columns == size))

    def cheapest(self, places: Floats) -> Transport:
        """The share-out with the least weighted sum of these."""
        found = transport(np.where(self.allowed, places * self.scale[:, None], np.inf), self.room)
        assert found is not None
        return found

    @cached_property
    def scale(self) -> Floats:
        """The weights, brought near 1 for the solver's tolerances."""
        scale: Floats = self.weights / np.sqrt(self.weights.min() * self.weights.max())
        return scale

    def gaps(self, share_out: Integers) -> Floats:
        """`[i, column]`: the most places that voter i may gain by moving there."""
        size, rows = len(self.capacity), np.arange(len(share_out))
        held = np.minimum(share_out, size - 1)
        gaps: Floats = self.worst[rows, share_out, None] - self.best
        # Where the order of the two is known to be the other way, only what it forces lies between.
        level = self._spans[1]
        lower = self.at_least[rows, held] & (share_out < size)[:, None]
        between = (self.at_least & lower[:, :, None]).sum(axis=1)
        forced = between - (level + level[rows, held, None]) / 2
        gaps[:, :size] = np.where(lower, -forced, gaps[:, :size])
        return gaps

    def regret(self, share_out: Integers) -> tuple[float, Integers]:
        """The most that another share-out can save, and that one. Each voter's gap is their own."""
        gaps = self.gaps(share_out)
        rival = self.cheapest(-gaps).columns
        return max(self.total(gaps, rival), 0.0), rival

    @cached_property
    def likely(self) -> Integers:
        return self.cheapest(self.mean).columns

    @cached_property
    def is_certain(self) -> bool:
        """Whether no round of moves can gain anything. That is quicker to tell than how much."""
        gaps = np.where(self.allowed, self.gaps(self.likely) * self.scale[:, None], -np.inf)
        gains = np.full((len(self.room),) * 2, -np.inf)
        # Spare room moves the other way, at no cost.
        gains[np.bincount(self.likely, minlength=len(self.room)) < self.room] = 0
        np.maximum.at(gains, self.likely, gaps)
        for via in range(len(gains)):  # Floyd and Warshall.
            gains = np.maximum(gains, gains[:, via, None] + gains[via])
            if gains.diagonal().max() > _NOISE:
                return False
        return True

    def total(self, places: Floats, share_out: Integers) -> float:
        terms = self.weights * picked(places, share_out)
        return float(without_noise(terms.sum(), abs(terms).sum()))

    def _with_nothing(self, places: Floats) -> Floats:
        return np.column_stack([places, np.full(len(places), len(self.capacity) + 1.0)])


def picked(table: Floats, share_out: Integers) -> Floats:
    return np.asarray(table[np.arange(len(share_out)), share_out])


def drawn_lots(seed: int, voters: Sequence[str], options: Sequence[str]) -> Floats:
    """By name, so that neither the listed order nor the order of joining is favoured."""

    def tickets(kind: str, names: Sequence[str]) -> Words:
        digests = (hashlib.sha256(f"{seed} {kind} {name!a}".encode()).digest() for name in names)
        return np.frombuffer(b"".join(digest[:8] for digest in digests), "<u8")

    mixed = tickets("voter", voters)[:, None] ^ tickets("option", [*options, ""])
    for factor in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB):  # SplitMix64's.
        mixed = (mixed ^ mixed >> np.uint64(30)) * np.uint64(factor)
    return np.asarray(mixed / 2.0**64)
