"""Where a partial order puts each option when all its completions are equally likely.

A completion orders the tied groups and adds no tie. The options of a group share its positions.
"""

from functools import lru_cache

import numpy as np

from regretless.completions.closed_forms import chain_chances, is_chain, is_layered, layer_chances
from regretless.completions.counting import counted_chances
from regretless.completions.sampling import sampled_chances
from regretless.no_opinion import aside_in, places_moved, sunk
from regretless.orders import Relation
from regretless.profile import Floats, batches

_MOST_KNOWN = 8192


def position_chances(at_least: Relation) -> Floats:
    """`[i, x, p]`: the chance that order i puts option x at position p, counted from 0.

    Exact by formula or by counting where the order allows, otherwise estimated by sampling.
    Either way the figures depend on that one order alone.
    """
    chances = np.empty(at_least.shape)
    todo = np.arange(len(at_least))
    for applies, formula in ((is_layered, layer_chances), (is_chain, chain_chances)):
        fits = applies(at_least[todo])
        chances[todo[fits]] = formula(at_least[todo[fits]])
        todo = todo[~fits]
    if len(todo):
        chances[todo], counted = counted_chances(at_least[todo])
        todo = todo[~counted]
    if len(todo):
        chances[todo] = sampled_chances(at_least[todo])
    return chances


def expected_points(at_least: Relation, points: Floats) -> Floats:
    """`[i, x]`: the mean points that order i gives option x."""
    if (aside := aside_in(at_least)).any():
        step = points[1] - points[0]
        return np.asarray(expected_points(sunk(at_least), points) + step * places_moved(aside))
    count, size, _ = at_least.shape
    known = _known_points(points.tobytes())
    keys = [order.tobytes() for order in np.packbits(at_least.reshape(count, size**2), axis=1)]
    rows = [known.get(key) for key in keys]
    missing = [index for index, row in enumerate(rows) if row is None]
    for part in batches(len(missing), size**2):
        indices = missing[part]
        for index, row in zip(indices, position_chances(at_least[indices]) @ points, strict=True):
            rows[index] = row
    if len(known) + len(missing) > _MOST_KNOWN:
        known.clear()
    known.update(zip(keys[:_MOST_KNOWN], rows, strict=False))
    return np.array(rows).reshape(count, size)


@lru_cache(maxsize=4)
def _known_points(points: bytes) -> dict[bytes, Floats | None]:
    """By order. A result that is asked for after every answer has few new orders in it."""
    return {}


def expected_positions(at_least: Relation) -> Floats:
    """`[i, x]`: the mean position of option x in order i, counted from 0."""
    return expected_points(at_least, np.arange(at_least.shape[-1], dtype=np.float64))
