"""Random completions, for orders with too many to count.

Give each tied group a depth between 0 and 1 that respects the order. Uniform depths sort into a
uniform completion, and redrawing one depth at a time between its neighbours (Gibbs sampling)
approaches them. The random numbers are picked by the order itself, never by a seed or a voter.
"""

import zlib
from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from regretless.completions.counting import averaged_over, twins
from regretless.orders import Relation, strictly_above, transposed
from regretless.profile import Floats, Integers

Depths = NDArray[np.float32]

WARM_UP = 12
_CHAINS = 16
_SWEEPS = 32
_TABLE_ROWS = 1 << 16


def sampled_chances(at_least: Relation) -> Floats:
    count, size, _ = at_least.shape
    cells = np.arange(count)[:, None, None] * size**2 + np.arange(size)
    hits = np.zeros(count * size**2)
    for depths in sampled_depths(at_least, _SWEEPS):
        hits += np.bincount((cells + depths.argsort(axis=2) * size).ravel(), minlength=len(hits))
    return averaged_over(twins(at_least), hits.reshape(at_least.shape) / (_CHAINS * _SWEEPS))


def sampled_depths(
    at_least: Relation, sweeps: int, copy: Integers | None = None, chains: int = _CHAINS
) -> Iterator[Depths]:
    """`[i, chain, x]` after each sweep: smaller is better, and tied options are equal.

    Equal orders draw independently if their `copy` numbers differ.
    """
    count, size, _ = at_least.shape
    leader = (at_least & transposed(at_least)).argmax(axis=2)
    leads = leader == np.arange(size)
    above = strictly_above(at_least) & leads[:, :, None] & leads[:, None, :]
    steps = above.astype(np.float32)
    covers = above & (steps @ steps == 0)

    # One row per order and option, then two rows for the ends of the scale.
    up, down = above.sum(axis=1), above.sum(axis=2)
    start = np.append((up + 1) / (up + down + 2), [0, 1]).astype(np.float32)
    depths = np.repeat(start[:, None], chains, axis=1)
    seeds = np.array([zlib.crc32(np.packbits(order).tobytes()) for order in at_least])
    seeds = seeds if copy is None else seeds + copy * 40_503
    groups = [
        (rows, seeds[rows // size] + rows % size * 1_021, *_neighbours(covers, rows))
        for rows in _independent_groups(covers, leads)
    ]
    leader_rows = leader + np.arange(count)[:, None] * size
    for sweep in range(WARM_UP + sweeps):
        for rows, offsets, betters, worses in groups:
            low, high = betters.reduce(np.maximum, depths), worses.reduce(np.minimum, depths)
            draws = _uniform_table()[(offsets + sweep) % _TABLE_ROWS, :chains]
            drawn = low + (high - low) * draws
            # Rounding must not make a tie out of a strict preference.
            depths[rows] = np.where((low < drawn) & (drawn < high), drawn, depths[rows])
        if sweep >= WARM_UP:
            yield depths[leader_rows].swapaxes(1, 2)


class _Neighbours:
    """For each of some rows, a list of other rows, laid out as one gather per list position."""

    def __init__(self, linked: Relation, first_rows: Integers, default: int) -> None:
        owner, option = np.nonzero(linked)
        slot = np.arange(len(owner)) - np.searchsorted(owner, owner)
        rows = first_rows[owner] + option
        self._first = np.full(len(linked), default)
        self._first[owner[slot == 0]] = rows[slot == 0]
        self._later = [
            (owner[slot == n], rows[slot == n]) for n in range(1, slot.max(initial=0) + 1)
        ]

    def reduce(self, pick: np.ufunc, depths: Depths) -> Depths:
        result: Depths = depths[self._first]
        for owners, rows in self._later:
            result[owners] = pick(result[owners], depths[rows])
        return result


def _neighbours(covers: Relation, rows: Integers) -> tuple[_Neighbours, _Neighbours]:
    count, size, _ = covers.shape
    order, option = np.divmod(rows, size)
    return (
        _Neighbours(covers[order, :, option], order * size, count * size),
        _Neighbours(covers[order, option], order * size, count * size + 1),
    )


def _independent_groups(covers: Relation, leads: Relation) -> list[Integers]:
    """Rows that can be redrawn at once, because no two of them are neighbours."""
    linked = covers | transposed(covers)
    colours = np.zeros(leads.shape, dtype=np.uint64)
    for option in range(leads.shape[1]):
        taken = np.bitwise_or.reduce(colours * linked[:, option], axis=1)
        colours[:, option] = ~taken & (taken + np.uint64(1))
    return [np.flatnonzero((colours == colour) & leads) for colour in np.unique(colours)]


@cache
def _uniform_table() -> Depths:
    return np.random.default_rng(0).random((_TABLE_ROWS, _CHAINS), dtype=np.float32)
