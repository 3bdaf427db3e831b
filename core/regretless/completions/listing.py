"""Every completion of a small profile, for rules whose mean does not split by voter."""

import numpy as np

from regretless.no_opinion import sunk
from regretless.orders import Relation, strictly_above
from regretless.profile import Floats, Profile


def all_supports(profile: Profile, limit: int) -> Floats | None:
    """`[completion, a, b]`: the head-to-head counts. None if there are more than `limit`."""
    supports = profile.support()[None]
    unknown = profile.unknown
    for order in np.flatnonzero(unknown.any(axis=(1, 2))):
        above = _completions(sunk(profile.at_least[order]), limit // len(supports))
        if above is None:
            return None
        for _ in range(profile.counts[order]):
            if len(supports) * len(above) > limit:
                return None
            grown = supports[:, None] + (above & unknown[order]) * profile.weights[order]
            supports = grown.reshape(-1, profile.size, profile.size)
    return supports


def _completions(at_least: Relation, limit: int) -> Relation | None:
    size = len(at_least)
    tied, above = at_least & at_least.T, strictly_above(at_least)
    leads = tied.argmax(axis=1) == np.arange(size)
    depths = np.full((1, size), size, dtype=np.uint8)
    for depth in range(np.count_nonzero(leads)):
        waiting = depths == size
        source, option = np.nonzero(waiting & leads & ~(waiting @ above))
        if len(source) > limit:
            return None
        depths = depths[source]
        depths[tied[option]] = depth
    return depths[:, :, None] < depths[:, None, :]
