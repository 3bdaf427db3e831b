"""Whether a group is really divided, or only as scattered as one shared taste would leave it.

Any group can be cut in two. It counts as divided only if it shows more structure than nearly all
simulated like-minded groups. In those, everyone has the same scores for the options plus
independent noise (Thurstone's model), fitted to the group's mean ballot, and each ballot is cut
short in the same way as a real one.
"""

import numpy as np

from regretless.orders import Relation
from regretless.profile import Floats, Integers

_SIMULATED_GROUPS = 299
_FALSE_ALARMS = 0.01
_FIRST_LOOK = 40
_SOFTEN = 0.3
"""Keeps the odds finite where a figure explains all the scatter."""
_MOST_VOTERS = 300
_MOST_CELLS = 5_000
_CELLS_AT_ONCE = 100_000
_FITTING_BALLOTS = 1500
_FITTING_STEPS = 25
_SHARPENING_STEPS = 6


def is_divided(
    positions: Floats,
    unmentioned: Relation,
    counts: Integers,
    margin: float,
    rng: np.random.Generator,
) -> bool:
    """`counts[i]` voters give mean places `positions[i]` and say nothing of `unmentioned[i]`.

    The structure must also be `margin` times the simulated mean, or in a large group any quirk
    of the model would count.
    """
    voters, most = int(counts.sum()), min(_MOST_VOTERS, _MOST_CELLS // positions.shape[1])
    sample = np.searchsorted(counts.cumsum(), rng.choice(voters, min(voters, most), False), "right")
    positions = positions[sample]
    if np.ptp(positions, axis=0).max() < 1e-9:
        return False
    groups = np.empty((1 + _SIMULATED_GROUPS, *positions.shape))
    groups[0] = positions
    _LikeMinded(positions, unmentioned[sample]).fill(groups[1:], rng)
    # Short and long ballots differ even where tastes do not. That part is taken out.
    groups -= groups[1:].mean(axis=0)
    # Most groups are outdone so often by the first few simulations that the rest cannot matter.
    first = _structure(groups[:_FIRST_LOOK])
    if ((first[1:] >= first[0]).sum(axis=0) > _FALSE_ALARMS * _SIMULATED_GROUPS).all():
        return False
    figures = np.concatenate([first, *map(_structure, _parts(groups[_FIRST_LOOK:]))])
    # Several figures are tried, so each group is judged by its most unusual one.
    unusual = (figures - figures[1:].mean(axis=0)) / (figures[1:].std(axis=0) + 1e-6)
    bar = np.quantile(unusual[1:].max(axis=1), 1 - _FALSE_ALARMS, method="higher")
    clear = figures[0] > margin * figures[1:].mean(axis=0)
    return bool((clear & (unusual[0] > bar + 1e-6)).any())


def _parts(groups: Floats) -> list[Floats]:
    """Views, small enough that the copies made in working on one take little memory."""
    return np.array_split(groups, 1 + groups.size // _CELLS_AT_ONCE)


class _LikeMinded:
    def __init__(self, positions: Floats, unmentioned: Relation) -> None:
        self._target = positions.mean(axis=0)
        self._set_aside = np.where(unmentioned, np.inf, 0)
        order = (positions + self._set_aside).argsort(axis=1)
        self._shapes = np.take_along_axis(positions, order, axis=1)

    def fill(self, groups: Floats, rng: np.random.Generator) -> None:
        """`[group, voter, x]`, with mean places."""
        taste = self._fitted_taste(rng)
        for part in _parts(groups):
            ballots = self._ballots(self._noise(len(part), rng) + taste[:, None, None])
            part[:] = ballots.transpose(1, 2, 0)

    def _noise(self, groups: int, rng: np.random.Generator) -> Floats:
        """`[x, group, voter]`: options come first, so that each step works on long rows."""
        noise = rng.standard_normal((groups, *self._shapes.shape)) + self._set_aside
        return np.ascontiguousarray(noise.transpose(2, 0, 1))

    def _ballots(self, depths: Floats) -> Floats:
        """Deal each real ballot's places out along a simulated ranking of the same options."""
        ranks = np.zeros(depths.shape, np.uint8)
        for rival in depths:  # Faster than sorting so many short rows.
            ranks += rival < depths
        voters, size = self._shapes.shape
        ballots: Floats = self._shapes.take(ranks + size * np.arange(voters))
        return ballots

    def _fitted_taste(self, rng: np.random.Generator) -> Floats:
        voters, size = self._shapes.shape
        noise = self._noise(_FITTING_BALLOTS // voters, rng)
        taste, momentum = np.zeros(size), np.zeros(size)
        step = 1 / self._shapes.std()
        for _ in range(_FITTING_STEPS):
            miss = self._target - self._ballots(noise + taste[:, None, None]).mean(axis=(1, 2))
            momentum = 0.6 * momentum + step * miss
            taste += momentum
        return taste


def _structure(groups: Floats) -> Floats:
    """For each group, the odds of its scatter lying between two halves, and within one plane.

    Two camps show in the first figure. Three, which no single cut separates, show in the second.
    """
    centred = groups - groups.mean(axis=1, keepdims=True)
    strengths, axes = np.linalg.eigh(centred.swapaxes(1, 2) @ centred)
    explained = np.stack([_between_halves(centred, axes[:, :, -1]), strengths[:, -2:].sum(axis=1)])
    shares = explained / (strengths.sum(axis=1) + 1e-9)
    odds: Floats = shares / (1 + _SOFTEN - shares)
    return odds.T


def _between_halves(centred: Floats, axis: Floats) -> Floats:
    """The scatter that 2-means explains, starting from a cut across `axis`."""
    voters, boundary = centred.shape[1], np.zeros((len(centred), 1))
    for _ in range(_SHARPENING_STEPS):
        side = ((centred @ axis[:, :, None])[:, :, 0] > boundary).astype(np.float64)
        members = side.sum(axis=1, keepdims=True).clip(1, voters - 1)
        total = (side[:, None, :] @ centred)[:, 0]
        near, far = total / members, -total / (voters - members)
        axis, boundary = near - far, (near**2 - far**2).sum(axis=1, keepdims=True) / 2
    between: Floats = (axis * total).sum(axis=1)
    return between
