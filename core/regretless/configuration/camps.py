"""What the group's answers suggest about any one member's taste.

Members belong to camps. A member's taste is the camp's centre plus a personal part. How many camps
there are, who is in which and how alike their members are is unknown, so all of it is sampled, in
many short independent chains. Where members have nothing in common, nothing is lent.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from regretless.configuration.answers import Comparison, differences
from regretless.configuration.space import Floats, Space

_CHAINS = 24
_CAMPS = 6
_SWEEPS = 60
_NEW_CAMP = 0.3
"""The Dirichlet prior on each camp's share. Below 1, camps stay empty until they are needed."""
_LONERS = 0.15
_FREEDOMS = np.array([0.25, 0.35, 0.5, 0.65, 0.8, 0.95])
# A logistic curve in place of the normal distribution of the personal part.
_SHARPNESS = 1.7 * np.sqrt(1 - _FREEDOMS**2) / _FREEDOMS


@dataclass(frozen=True, eq=False)
class Camps:
    """Each row is one camp of one chain."""

    centres: Floats
    shares: Floats
    freedom: Floats

    def lend(self, count: int, rng: np.random.Generator) -> tuple[Floats, Floats]:
        """The borrowed appeal and the freedom of `count` particles.

        Some borrow nothing, so a member's own answers can always overrule the group.
        """
        camps = rng.choice(len(self.shares), count, p=self.shares)
        freedom = np.where(rng.random(count) < _LONERS, 1, self.freedom[camps])
        return self.centres[camps].T * np.sqrt(1 - freedom**2), freedom


def fit_camps(
    space: Space, members: Sequence[Sequence[Comparison]], rng: np.random.Generator
) -> Camps | None:
    """None unless two members have preferred something."""
    strict = [own for answers in members if (own := [a for a in answers if not a.tied])]
    if len(strict) < 2:
        return None
    rows, _ = differences(space, [answer for answers in strict for answer in answers])
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    counts = np.array([len(answers) for answers in strict])
    owner, starts = np.repeat(np.arange(len(strict)), counts), counts.cumsum() - counts
    curvature = (rows * rows).T

    centres = rng.standard_normal((_CHAINS, _CAMPS, space.width))
    shares = np.ones((_CHAINS, _CAMPS))
    likeness = rng.integers(len(_FREEDOMS), size=_CHAINS)
    for _ in range(_SWEEPS):
        leads = centres @ rows.T
        sharpness = _SHARPNESS[likeness, None, None]
        fits = np.add.reduceat(_log_sigmoid(sharpness * leads), starts, axis=2)
        camp_of = _draw(fits + np.log(shares)[..., None], rng)
        inside = camp_of[:, None] == np.arange(_CAMPS)[:, None]
        shares = rng.gamma(inside.sum(axis=2) + _NEW_CAMP) + 1e-12

        own_leads = np.take_along_axis(leads, camp_of[:, None, owner], axis=1)
        likeness = _draw(_log_sigmoid(_SHARPNESS[:, None] * own_leads).sum(axis=2), rng)
        sharpness = _SHARPNESS[likeness, None, None]

        # Langevin steps, shorter for a weight that many of the camp's answers pin down.
        counted = inside[..., owner].astype(np.float64)
        step = 0.5 / (1 + 0.25 * sharpness**2 * (counted @ curvature.T))
        for _ in range(2):
            own_leads = np.take_along_axis(centres @ rows.T, camp_of[:, None, owner], axis=1)
            pull = sharpness * (1 - np.tanh(sharpness * own_leads / 2)) / 2
            centres += step * ((counted * pull) @ rows - centres)
            centres += np.sqrt(step * (2 - step)) * rng.standard_normal(centres.shape)

    return Camps(
        centres.reshape(-1, space.width),
        (shares / shares.sum(axis=1, keepdims=True)).ravel() / _CHAINS,
        np.repeat(_FREEDOMS[likeness], _CAMPS),
    )


def _log_sigmoid(x: Floats) -> Floats:
    return np.asarray(np.minimum(x, 0) - np.log1p(np.exp(-np.abs(x))))


def _draw(log_odds: Floats, rng: np.random.Generator) -> NDArray[np.intp]:
    """Sample an index along the second axis."""
    odds = np.exp(log_odds - log_odds.max(axis=1, keepdims=True)).cumsum(axis=1)
    last = odds[:, -1:]
    return np.asarray((odds < last * rng.random(last.shape)).sum(axis=1))
