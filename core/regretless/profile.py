"""What is known of a whole group, without the voters' names."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from regretless.orders import Order, Relation, incomparable, matrices_of, strictly_above, transposed

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]

_CELLS_PER_BATCH = 500_000


@dataclass(frozen=True, eq=False)
class Profile:
    """`counts[i]` voters hold the order `at_least[i]`, a relation as in `Order`."""

    options: tuple[str, ...]
    at_least: Relation
    counts: Integers

    @classmethod
    def of(
        cls,
        options: Sequence[str],
        orders: Iterable[Order] | Relation,
        counts: ArrayLike | None = None,
    ) -> Self:
        """Merge equal orders and sort them, so that the order of the voters leaves no trace."""
        size = len(options)
        if not isinstance(orders, np.ndarray):
            orders = matrices_of(list(orders), size)
        stack = orders.reshape(-1, size, size)
        first, copies = distinct(stack)
        weights = None if counts is None else np.asarray(counts)
        totals = np.bincount(copies, weights, len(first)).astype(np.intp)
        return cls(tuple(options), stack[first[totals > 0]], totals[totals > 0])

    @property
    def size(self) -> int:
        """The number of options."""
        return len(self.options)

    @property
    def voters(self) -> int:
        return int(self.counts.sum())

    @property
    def above(self) -> Relation:
        return strictly_above(self.at_least)

    @property
    def tied(self) -> Relation:
        """Includes the diagonal."""
        return self.at_least & transposed(self.at_least)

    @property
    def unknown(self) -> Relation:
        return incomparable(self.at_least)

    def total(self, per_order: NDArray[Any]) -> Floats:
        """Sum one array per order over all voters."""
        total: Floats = np.einsum("i,i...->...", self.counts.astype(np.float64), per_order)
        return total

    def support(self) -> Floats:
        """`[a, b]`: the voters known to put a over b. A tie counts half each way."""
        return self.total(self.at_least) - self.total(self.tied) / 2

    def batches(self) -> Iterator[Self]:
        """The same voters in parts small enough for the processor's cache."""
        for part in batches(len(self.counts), self.size**2):
            yield type(self)(self.options, self.at_least[part], self.counts[part])


def batches(count: int, cells_each: int) -> Iterator[slice]:
    step = max(1, _CELLS_PER_BATCH // cells_each)
    return (slice(start, start + step) for start in range(0, count, step))


def distinct(stack: Relation) -> tuple[Integers, Integers]:
    """Where each distinct entry first stands, in sorted order, and which of them each entry is."""
    if not len(stack):
        return np.zeros(0, dtype=np.intp), np.zeros(0, dtype=np.intp)
    packed = np.ascontiguousarray(np.packbits(stack.reshape(len(stack), -1), axis=1))
    keys = packed.view(f"V{packed.shape[1]}").ravel()
    _, first, copies = np.unique(keys, return_index=True, return_inverse=True)
    return first, copies
