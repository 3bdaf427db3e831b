"""The chance that one option precedes another when all completions are equally likely."""

from collections import defaultdict

import numpy as np

from regretless.completions.closed_forms import is_layered
from regretless.completions.sampling import sampled_depths
from regretless.no_opinion import aside_in, levelled, unheard
from regretless.orders import Relation, bit_sets, incomparable, strictly_above, transposed
from regretless.profile import Floats, batches

_MOST_STATES = 1024  # Enough for any order of 10 options.
_SWEEPS = 32


def precedence_chances(at_least: Relation) -> Floats:
    """`[i, a, b]`: the chance that order i puts a before b. A tie counts half each way."""
    if (aside := aside_in(at_least)).any():
        is_neutral = levelled(np.zeros_like(at_least), aside)
        return np.where(is_neutral, 0.5, precedence_chances(unheard(at_least)))
    above = strictly_above(at_least)
    chances: Floats = (1.0 + above - transposed(above)) / 2
    uneven = np.flatnonzero(~is_layered(at_least))
    chains = _is_chain_of_ties(at_least[uneven])
    chances[uneven[chains]] = _chain_chances(at_least[uneven[chains]])
    wide = []
    for order in uneven[~chains]:
        counted = _counted_chances(at_least[order])
        if counted is None:
            wide.append(order)
        else:
            chances[order] = counted
    for part in batches(len(wide), at_least.shape[-1] ** 2):
        chances[wide[part]] = _sampled_chances(at_least[wide[part]])
    return chances


def _is_chain_of_ties(at_least: Relation) -> Relation:
    """Some options all compared with each other, and nothing said of the others."""
    unknown = incomparable(at_least)
    ranked = unknown.sum(axis=2) < at_least.shape[-1] - 1
    fits: Relation = ~(unknown & ranked[:, :, None] & ranked[:, None, :]).any(axis=(1, 2))
    return fits


def _chain_chances(at_least: Relation) -> Floats:
    """An option left out falls into each gap of the chain equally often."""
    above = strictly_above(at_least)
    group_share = 1 / (at_least & transposed(at_least)).sum(axis=2)
    up = np.einsum("iab,ia->ib", above, group_share)
    down = np.einsum("iab,ib->ia", above, group_share)
    # An option left out has a lead of 0, so the sum below is the ranked option's lead alone.
    lead = (down + 1) / (up + down + 2) - 0.5
    open_chances = 0.5 + lead[:, :, None] - lead[:, None, :]
    return np.where(incomparable(at_least), open_chances, (1.0 + above - transposed(above)) / 2)


def _counted_chances(at_least: Relation) -> Floats | None:
    """Count the completions through each set of options that can fill the top places."""
    size = len(at_least)
    ties, their_betters = bit_sets(at_least & at_least.T), bit_sets(strictly_above(at_least).T)
    groups = dict(zip(ties, their_betters, strict=True))
    into: defaultdict[int, float] = defaultdict(float, {0: 1.0})
    states, moves = [0], []
    for placed in states:  # Grows as it is walked, one more group placed at a time.
        for group, betters in groups.items():
            if not group & placed and not betters & ~placed:
                if placed | group not in into:
                    states.append(placed | group)
                into[placed | group] += into[placed]
                moves.append((placed, group))
        if len(states) > _MOST_STATES:
            return None
    onward: defaultdict[int, float] = defaultdict(float, {states[-1]: 1.0})
    for placed, group in reversed(moves):
        onward[placed] += onward[placed | group]
    shares = np.array([into[placed] * onward[placed | group] for placed, group in moves])
    members = np.array(moves, dtype=np.uint64)[:, :, None] >> np.arange(size, dtype=np.uint64) & 1
    before = (members[:, 0].T * shares) @ members[:, 1] / onward[0]
    chances: Floats = before + (at_least & at_least.T) / 2
    return chances


def _sampled_chances(at_least: Relation) -> Floats:
    before = np.zeros(at_least.shape)
    for depths in sampled_depths(at_least, _SWEEPS):
        before += (depths[..., :, None] < depths[..., None, :]).mean(axis=1) / _SWEEPS
    return (1 + before - before.swapaxes(1, 2)) / 2
