"""How much an answer would tell about the result. It counts when a likely result is enough."""

import numpy as np

from regretless.choice.beliefs import Reals
from regretless.orders import Relation
from regretless.profile import Floats


def information(shown: Relation, likings: Reals, points: Floats, weights: Floats) -> Floats:
    """`[i, k]`: the variance that the answer to `shown[i, k]` would remove from the margins.

    `likings` and `points` are `[i, x, draw]`. The margin of a over w counts `weights[a, w]`.
    """
    count = likings.shape[-1]
    on_offer = np.where(shown[..., None], likings[:, None], -np.inf)
    chosen = (on_offer == on_offer.max(axis=2, keepdims=True)).astype(np.float32)
    times = chosen.sum(axis=3)
    centred = (points - points.mean(axis=2, keepdims=True)).swapaxes(1, 2).astype(np.float32)
    both = (weights + weights.T).astype(np.float32)
    laplacian = np.diag(both.sum(axis=1)) - both

    shifts = chosen @ centred[:, None]
    between = ((shifts @ laplacian * shifts).sum(axis=3) / np.maximum(times, 1)).sum(axis=2)
    total = (centred @ laplacian * centred).sum(axis=(1, 2))[:, None]
    # Any split of the draws explains a little by chance, and more so with more answers.
    splits = np.count_nonzero(times, axis=2) - 1
    by_chance = (total - between) * splits / (count - splits - 1)
    removed: Floats = np.maximum(between - by_chance, 0) / count
    return removed
