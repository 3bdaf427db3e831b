"""The two shapes that nearly all written ballots have."""

from functools import cache
from math import comb

import numpy as np

from regretless.orders import Relation, incomparable, spans
from regretless.profile import Floats


def is_layered(at_least: Relation) -> Relation:
    """Layers, one above the other, each either tied or wholly unordered: a top few, say."""
    up, level, down = spans(at_least)
    same_layer = up[:, :, None] == up[:, None, :]
    unknown = incomparable(at_least)
    loose_ties = (level > 1) & (up + level + down < at_least.shape[-1])
    fits: Relation = ~((unknown & ~same_layer).any(axis=2) | loose_ties).any(axis=1)
    return fits


def layer_chances(at_least: Relation) -> Floats:
    size = at_least.shape[-1]
    up, _, down = spans(at_least)
    positions = np.arange(size)
    inside = (positions >= up[..., None]) & (positions < size - down[..., None])
    chances: Floats = inside / (size - up - down)[..., None]
    return chances


def is_chain(at_least: Relation) -> Relation:
    """Some options in a strict order, and nothing said of the others."""
    up, level, down = spans(at_least)
    related = up + down
    length = np.count_nonzero(related, axis=1, keepdims=True)
    fits: Relation = ((level == 1) & ((related == 0) | (related == length - 1))).all(axis=1)
    return fits


def chain_chances(at_least: Relation) -> Floats:
    size = at_least.shape[-1]
    up, _, down = spans(at_least)
    ways = _binomials(size)
    positions, over, under = np.arange(size), up[..., None], down[..., None]
    # An option left out is a chain of one, which the same formula spreads evenly.
    chances: Floats = ways[positions, over] * ways[size - 1 - positions, under]
    chances /= ways[size, over + under + 1]
    return chances


@cache
def _binomials(size: int) -> Floats:
    return np.array([[float(comb(n, k)) for k in range(size + 1)] for n in range(size + 1)])
