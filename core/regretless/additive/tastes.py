"""The additive tastes that fit one voter's answers, and what all of them agree on."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from regretless.additive.cones import deepest_point, scattered_points
from regretless.orders import Order, Relation
from regretless.profile import Floats

_ROUNDING = 1e-10


@dataclass(frozen=True, eq=False)
class Tastes:
    """The cone `walls @ w > 0`. A taste w gives the options the utilities `places @ w`."""

    said: Order
    order: Order
    """What was said, and every comparison that holds throughout the cone."""
    places: Floats
    walls: Floats
    examples: NDArray[np.float16]
    """The Borda points of each option under some of these tastes; the most central first."""
    solved: dict[tuple[int, int], float] = field(default_factory=dict)
    """Exact shares of pairwise regret, kept until the voter answers again."""

    @cached_property
    def reached(self) -> Floats:
        """`[a, w]`: the most Borda points that one of the examples gives w over a."""
        points = self.examples.astype(np.float32)
        return np.array([(points - own[:, None]).max(axis=0) for own in points.T], dtype=float)


def tastes_behind(features: Floats, said: Order, earlier: Tastes | None = None) -> Tastes | None:
    """None if no additive taste explains what was said. `earlier` only saves time."""
    places = _places(features, said.tied)
    tied = np.linalg.norm(places[:, None] - places, axis=2) < _ROUNDING * 10
    above = said.above
    if (above & tied).any():
        return None
    walls = directions(places, np.argwhere(above & ~(above @ above)))
    rng = np.random.default_rng(0)
    if (centre := deepest_point(walls, rng)) is None:
        return None

    first_alike = tied.argmax(axis=1)  # Tied options get the very same utility.
    utilities = (scattered_points(walls, centre, rng) @ places.T)[:, first_alike]
    refuted = np.asarray((utilities[:, :, None] < utilities[:, None]).any(axis=0))
    known = said.at_least | tied
    if earlier is not None and not (earlier.said.at_least & ~said.at_least).any():
        known |= earlier.order.at_least
    known = _closed(known)
    # Neighbours first, so that transitivity settles most of the distant pairs.
    doubts = np.argwhere(~refuted & ~tied)
    gaps = utilities[0, doubts[:, 0]] - utilities[0, doubts[:, 1]]
    for a, b in doubts[np.argsort(gaps, kind="stable")]:
        if known[a, b] or refuted[a, b]:
            continue
        reversal = np.vstack([walls, directions(places, np.array([[b, a]]))])
        if (taste := deepest_point(reversal, rng)) is None:
            known |= known[:, a, None] & known[b]
        else:
            utility = (places @ taste)[first_alike]
            utilities = np.vstack([utilities, utility])
            refuted |= utility[:, None] < utility
    return Tastes(said, Order.of(known), places, walls, borda_points(utilities))


def directions(places: Floats, pairs: NDArray[np.intp]) -> Floats:
    """For each pair, the row that says "the first is better than the second"."""
    rows = places[pairs[:, 0]] - places[pairs[:, 1]]
    return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True))


def borda_points(utilities: Floats) -> NDArray[np.float16]:
    beaten = (utilities[:, :, None] > utilities[:, None]).sum(axis=2)
    not_above = (utilities[:, :, None] >= utilities[:, None]).sum(axis=2) - 1
    return np.asarray((beaten + not_above) / 2, dtype=np.float16)


def _places(features: Floats, tied: Relation) -> Floats:
    """The options in the fewest coordinates that a taste with these ties can tell apart."""
    ties = features - features[tied.argmax(axis=1)]
    _, lengths, axes = np.linalg.svd(ties, full_matrices=False)
    flat = axes[lengths > _ROUNDING]
    rest = features - features.mean(axis=0)
    spread, lengths, _ = np.linalg.svd(rest - rest @ flat.T @ flat, full_matrices=False)
    return np.asarray(spread[:, lengths > _ROUNDING])


def _closed(relation: Relation) -> Relation:
    for middle in range(len(relation)):
        relation = relation | relation[:, middle, None] & relation[middle]
    return relation
