"""Options on which a voter stands aside.

In a relation, such an option is level with every other, so it counts for neither side of any
pair. That is not transitive: work that needs a true order takes `unheard` or `sunk`.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Relation = NDArray[np.bool_]


def aside_in(at_least: Relation) -> Relation:
    """`[..., x]`. A ballot on which everything is level is a plain tie."""
    is_level: Relation = np.asarray(at_least.all(axis=-1) & at_least.all(axis=-2))
    return is_level & ~is_level.all(axis=-1, keepdims=True)


def levelled(at_least: Relation, aside: Relation) -> Relation:
    return at_least | aside[..., :, None] | aside[..., None, :]


def unheard(at_least: Relation) -> Relation:
    """As if nothing had been said of those options."""
    if not (aside := aside_in(at_least)).any():
        return at_least
    is_judged = ~aside[..., :, None] & ~aside[..., None, :]
    return at_least & is_judged | np.eye(aside.shape[-1], dtype=np.bool_)


def sunk(at_least: Relation, aside: Relation | None = None) -> Relation:
    """With those options tied below all the others."""
    if not (aside := aside_in(at_least) if aside is None else aside).any():
        return at_least
    return at_least & ~aside[..., :, None] | aside[..., None, :]


def places_moved(aside: Relation) -> NDArray[Any]:
    """`[..., x]`: how far down from its `sunk` place an option counts, under even points.

    One without an opinion takes the middle, and the others keep their distances around it.
    """
    moved: NDArray[Any] = (aside.sum(axis=-1, keepdims=True) - aside * aside.shape[-1]) / 2
    return moved
