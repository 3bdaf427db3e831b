"""What the voters would probably say, given what everyone has said so far.

The model is Thurstone's: a voter's liking for an option is the group's liking plus a standard
normal of their own, and the group's liking is itself normal and unknown. Beliefs steer the
questions and give chances. No guarantee rests on them.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from regretless import fitted
from regretless.no_opinion import aside_in, unheard
from regretless.orders import Relation, incomparable, strictly_above, transposed
from regretless.profile import Floats, batches

Reals = NDArray[np.float32]

_FITTING_ROUNDS = 3
_TIE_PRECISION = 400.0

_CUTS = np.linspace(-8, 8, 801)
_MEANS = np.array([math.exp(-z * z / 2) / math.erfc(-z / 2**0.5) for z in _CUTS])
_MEANS *= math.sqrt(2 / math.pi)
_VARIANCES = 1 - _MEANS * (_MEANS + _CUTS)
"""Of a standard normal that is known to exceed minus the cut."""


def fit_orders(at_least: Relation) -> tuple[Reals, Reals]:
    """The mean and covariance of independent standard normals that respect each order.

    Expectation propagation: every direct preference is stood in for by a noisy reading of the
    gap between its two options, adjusted until it has the effect of knowing that the gap is > 0.
    """
    size = at_least.shape[1]
    identity = np.eye(size)
    leader = (at_least & transposed(at_least)).argmax(axis=2)
    leads = leader == np.arange(size)
    above = strictly_above(at_least) & leads[:, :, None] & leads[:, None, :]
    steps = above.astype(np.float32)
    i, a, b = np.nonzero(above & (steps @ steps == 0))

    # Starting from evenly spread places saves the rounds that a long chain needs to unfold.
    up, down = steps.sum(axis=1), steps.sum(axis=2)
    height = np.log((down + 1) / (up + 1)) * 0.6
    precision = 0.4 * (up[i, a] + 1 + down[i, b]) ** 0.5
    pull = precision * (height[i, a] - height[i, b] + 1)

    links = (leader[:, :, None] == np.arange(size)) * (1 - identity) * _TIE_PRECISION
    pulls = np.zeros(at_least.shape)
    for rounds_left in reversed(range(_FITTING_ROUNDS + 1)):
        links[i, a, b], pulls[i, a, b] = precision, pull
        both = links + links.swapaxes(1, 2)
        covariance = np.linalg.inv(identity * (1 + both.sum(axis=2, keepdims=True)) - both)
        mean = (covariance @ (pulls.sum(axis=2) - pulls.sum(axis=1))[:, :, None])[:, :, 0]
        if rounds_left:
            variance = covariance[i, a, a] + covariance[i, b, b] - 2 * covariance[i, a, b]
            # The gap as all the other readings see it.
            without = 1 / (1 / variance - precision)
            centre = without * ((mean[i, a] - mean[i, b]) / variance - pull)
            cut = centre / without**0.5
            wanted = without * np.interp(cut, _CUTS, _VARIANCES)
            precision = 1 / wanted - 1 / without
            pull = (centre + without**0.5 * np.interp(cut, _CUTS, _MEANS)) / wanted
            pull -= centre / without
    return mean.astype(np.float32), covariance.astype(np.float32)


@dataclass(frozen=True, eq=False)
class GroupLiking:
    mean: Reals
    root: Reals
    """A square root of its covariance."""

    @classmethod
    def of(cls, voters: int, means: Floats, covariances: Floats) -> Self:
        """From the sums, over all voters, of what `fit_orders` made of each alone."""
        precision = np.eye(len(means)) * (fitted.GROUP_SPREAD**-2 + voters)
        doubt = np.linalg.inv(precision - covariances)
        return cls((doubt @ means).astype(np.float32), np.linalg.cholesky(doubt).astype(np.float32))

    def newcomers(self, voters: int, count: int, random: np.random.Generator) -> Reals:
        """`[i, x, draw]`: the likings of voters who have said nothing yet."""
        size = len(self.mean)
        group = self.mean[:, None] + self.root @ _mirrored_normals((size, count), random)
        group += fitted.NEWCOMER_DOUBT * _mirrored_normals((size, count), random)
        likings: Reals = group + _mirrored_normals((voters, size, count), random)
        return likings


@dataclass(frozen=True, eq=False)
class Beliefs:
    """Voter i's likings are normal, around `mean[i]`, and move with the group's."""

    at_least: Relation
    mean: Reals
    covariance: Reals
    """If the group's liking were known. Also how far the voter's follows a change in it."""
    group: GroupLiking

    @classmethod
    def within(cls, group: GroupLiking, at_least: Relation, mean: Reals, covariance: Reals) -> Self:
        """`mean` and `covariance` are what `fit_orders` made of each voter alone."""
        return cls(at_least, mean + covariance @ group.mean, covariance, group)

    def leanings(self) -> Reals:
        """`[i, x, y]`: roughly the chance that voter i prefers x to y; 0 if known."""
        mean, covariance = self.mean, self.covariance
        own = covariance.diagonal(axis1=1, axis2=2)
        variance = np.maximum(own[:, :, None] + own[:, None, :] - 2 * covariance, 1e-4)
        gap = np.clip((mean[:, :, None] - mean[:, None, :]) / np.sqrt(variance), -2.5, 2.5)
        chance: Reals = 1 / (1 + np.exp(-fitted.DECISIVENESS * gap))
        return chance * incomparable(self.at_least)

    def group_draws(
        self, count: int, random: np.random.Generator, *, wary: bool = False
    ) -> Iterator[tuple[Relation, Reals]]:
        """Everyone's orders in batches, with likings `[i, x, draw]` that respect them.

        The liking for an option without an opinion is not a number, and compares with no other.

        `wary` draws allow for the model being wrong, as a chance that is stated must. Answers show
        the top of a ranking, and cannot tell a favourite from an option that half the group puts
        last. Such an error is the same for all who spoke, so more of them do not even it out.
        """
        voters, size = self.mean.shape
        group = self.group.root @ _mirrored_normals((size, count), random)
        said = unheard(self.at_least)
        spoke = said.sum(axis=(1, 2)) > size
        drift = fitted.SHARED_DOUBT * _mirrored_normals((size, count), random) if wary else None
        jitter = np.eye(size, dtype=np.float32) * 1e-5
        for part in batches(voters, size * count):
            own = _mirrored_normals((len(self.mean[part]), size, count), random)
            covariance, at_least = self.covariance[part], self.at_least[part]
            likings: Reals = np.matmul(np.linalg.cholesky(covariance + jitter), own)
            likings += covariance @ group + self.mean[part, :, None]
            if drift is not None:
                likings += covariance @ drift * spoke[part, None, None]
            likings = _made_consistent(likings, said[part])
            likings[aside_in(at_least)] = np.nan
            yield at_least, likings


def _mirrored_normals(shape: tuple[int, ...], random: np.random.Generator) -> Reals:
    half = random.standard_normal((*shape[:-1], shape[-1] // 2), dtype=np.float32)
    return np.concatenate([half, -half], axis=-1)


def _made_consistent(likings: Reals, at_least: Relation) -> Reals:
    """A normal draw can break a known preference. The two options then meet halfway."""
    barrier = np.where(at_least, np.float32(0), np.float32(np.inf))[..., None]
    floor, ceiling = likings.copy(), likings.copy()
    for option in range(at_least.shape[-1]):
        liking = likings[:, option, None]
        np.maximum(floor, liking - barrier[:, :, option], out=floor)
        np.minimum(ceiling, liking + barrier[:, option], out=ceiling)
    apart = at_least.sum(axis=2, dtype=np.float32)[..., None] * 1e-4
    consistent: Reals = (floor + ceiling) / 2 + apart
    return consistent
