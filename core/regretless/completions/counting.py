"""Exact position chances, by counting the ways to fill each order from the top.

A state is the set of options placed so far. Many orders advance together, one position a step.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regretless.orders import Relation, Words, strictly_above, transposed, words
from regretless.profile import Floats, Integers

_ORDERS_AT_ONCE = 32
"""More take more memory, and are no faster."""


@dataclass(frozen=True)
class _Moves:
    """From the states of one step to those of the next, each placing one tied group."""

    source: Integers
    target: Integers
    order: Integers
    option: Integers
    position: Integers
    ways_before: Floats


def state_limit(size: int) -> int:
    """The most states in one step. Up to 12 options, every order stays within it."""
    return max(64, 140_000 // size**2)


def counted_chances(at_least: Relation) -> tuple[Floats, Relation]:
    """Position chances, and which orders were narrow enough to be counted."""
    chances, counted = np.empty(at_least.shape), np.empty(len(at_least), dtype=np.bool_)
    for start in range(0, len(at_least), _ORDERS_AT_ONCE):
        part = slice(start, start + _ORDERS_AT_ONCE)
        chances[part], counted[part] = _count(at_least[part])
    return chances, counted


def twins(at_least: Relation) -> Relation:
    """`[i, x, y]`: x and y could swap places without changing order i. Includes ties."""
    above = strictly_above(at_least)
    level = (at_least & transposed(at_least)).sum(axis=2)
    alike = np.ones(at_least.shape, dtype=np.bool_)
    for key in (words(above), words(transposed(above)), level):
        alike &= key[:, :, None] == key[:, None, :]
    return alike


def averaged_over(alike: Relation, chances: Floats) -> Floats:
    averaged: Floats = (alike / alike.sum(axis=2, keepdims=True)) @ chances
    return averaged


def _count(at_least: Relation) -> tuple[Floats, Relation]:
    size = at_least.shape[-1]
    tied, alike = at_least & transposed(at_least), twins(at_least)
    leader = tied.argmax(axis=2)
    # Twins are counted in one fixed order and averaged afterwards, which saves most states.
    earlier_twin = alike & (leader[:, :, None] > leader[:, None, :])
    needs = words(transposed(strictly_above(at_least)) | earlier_twin)
    steps, counted = _walk(needs, words(tied), leader == np.arange(size))

    chances = np.zeros(at_least.shape)
    ways_after: NDArray[Any] = np.ones(0)
    for moves, finished in reversed(steps):
        ways_after = np.where(
            finished, 1.0, np.pad(ways_after, (0, len(finished) - len(ways_after)))
        )
        through = ways_after[moves.target]
        np.add.at(chances, (moves.order, moves.option, moves.position), moves.ways_before * through)
        ways_after = np.bincount(moves.source, through)
    # So far only the start of each tied group is recorded, under its leader.
    level = tied.sum(axis=2)
    starts = chances.copy()
    for shift in range(1, level.max()):
        chances[:, :, shift:] += starts[:, :, :-shift] * (level > shift)[:, :, None]
    chances = alike @ chances
    totals = chances.sum(axis=2, keepdims=True)
    return chances / np.where(totals > 0, totals, 1), counted


def _walk(
    needs: Words, places: Words, leads: Relation
) -> tuple[list[tuple[_Moves, Relation]], Relation]:
    """Each step's moves, with the states they reach that are complete."""
    count, size = needs.shape
    counted = np.ones(count, dtype=np.bool_)
    order, placed = np.arange(count), np.zeros(count, dtype=np.uint64)
    ways: NDArray[Any] = np.ones(count)
    looks_at = needs | places
    steps: list[tuple[_Moves, Relation]] = []
    while True:
        ready = (looks_at[order] & placed[:, None] == needs[order]) & leads[order]
        source, option = np.nonzero(ready & counted[order][:, None])
        if not len(source):
            return steps, counted
        owner = order[source]
        reached = placed[source] | places[owner, option]
        by_state = np.lexsort((reached, owner))
        source, option, owner, reached = (x[by_state] for x in (source, option, owner, reached))
        new = np.append(True, (owner[1:] != owner[:-1]) | (reached[1:] != reached[:-1]))
        position = np.bitwise_count(placed[source]).astype(np.intp)
        moves = _Moves(source, new.cumsum() - 1, owner, option, position, ways[source])
        order, placed, ways = owner[new], reached[new], np.bincount(moves.target, moves.ways_before)
        counted &= np.bincount(order, minlength=count) <= state_limit(size)
        steps.append((moves, np.bitwise_count(placed) == size))
