"""Whether a group is really divided, or only as scattered as one shared taste would leave it.

Any group can be cut in two. The cut counts only if it is cleaner than in nearly all simulated
like-minded groups: those in which everyone has the same scores for the options plus independent
noise (Thurstone's model), fitted to the group's mean ballot and cut short like its ballots.
"""

import numpy as np

from regretless.profile import Floats, Integers

_SIMULATED_GROUPS = 200
_LARGEST_SIMULATED = 100
"""A larger group must be as cleanly divided as one of this size. Else any quirk would count."""
_FITTING_BALLOTS = 1500
_FITTING_STEPS = 25
_SHARPENING_STEPS = 6


def is_divided(positions: Floats, counts: Integers, rng: np.random.Generator) -> bool:
    """`counts[i]` voters give the options the mean places `positions[i]`."""
    observed = _cleanness(positions[None], counts.astype(np.float64))[0]
    voters = int(counts.sum())
    if observed == 0:
        return False
    shapes = np.sort(positions, axis=1)
    if voters <= _LARGEST_SIMULATED:
        shapes = np.repeat(shapes, counts, axis=0)
    else:
        shapes = shapes[rng.choice(len(counts), _LARGEST_SIMULATED, p=counts / voters)]
    taste = _fitted_taste(shapes, counts @ positions / voters, rng)
    noise = rng.standard_normal((_SIMULATED_GROUPS, *shapes.shape))
    simulated = _cleanness(_ballots(taste + noise, shapes), np.ones(len(shapes)))
    return bool((simulated >= observed - 1e-9).sum() < _SIMULATED_GROUPS // 100)


def _ballots(depths: Floats, shapes: Floats) -> Floats:
    """`[group, voter, x]`: each voter's sorted places, dealt out along their simulated ranking."""
    ballots = np.empty_like(depths)
    np.put_along_axis(ballots, depths.argsort(axis=2), shapes[None], axis=2)
    return ballots


def _fitted_taste(shapes: Floats, target: Floats, rng: np.random.Generator) -> Floats:
    """The depths whose simulated ballots have the mean places `target`."""
    noise = rng.standard_normal((-(-_FITTING_BALLOTS // len(shapes)), *shapes.shape))
    taste, momentum = np.zeros(len(target)), np.zeros(len(target))
    step = 1 / shapes.std()
    for _ in range(_FITTING_STEPS):
        miss = target - _ballots(taste + noise, shapes).mean(axis=(0, 1))
        momentum = 0.6 * momentum + step * miss
        taste += momentum
    return taste


def _cleanness(groups: Floats, weights: Floats) -> Floats:
    """For each group, the share of its scatter that a cut in two explains (2-means)."""
    weights = weights / weights.sum()
    centred = groups - (weights @ groups)[:, None, :]
    lengths = (centred**2).sum(axis=2)
    scatter = lengths @ weights
    rooted = centred * np.sqrt(weights)[:, None]
    axis = np.linalg.eigh(rooted.swapaxes(1, 2) @ rooted)[1][:, :, -1]
    boundary = np.zeros(len(groups))
    for _ in range(_SHARPENING_STEPS):
        side = ((centred @ axis[:, :, None])[:, :, 0] > boundary[:, None]) * weights
        share = side.sum(axis=1).clip(1e-9, 1 - 1e-9)
        total = (side[:, None, :] @ centred)[:, 0]
        near, far = total / share[:, None], -total / (1 - share[:, None])
        axis, boundary = near - far, (near**2 - far**2).sum(axis=1) / 2
    explained = (total**2).sum(axis=1) / (share * (1 - share))
    return np.where(scatter > 1e-9, explained / np.maximum(scatter, 1e-9), 0)
