"""Where voters would put the options that they left out, judging by the other ballots.

Each voter has a hidden depth per option, drawn from one multivariate normal distribution and
ordered as their ballot says. Its mean is the group's order and its covariance says which options
are liked together. Gibbs sampling draws the depths, the mean and the covariance in turn.
"""

import numpy as np

from regretless.aggregation.rankings import HasProfile, ballots_of
from regretless.completions import expected_positions
from regretless.errors import RegretlessError
from regretless.no_opinion import unheard
from regretless.orders import Relation, strictly_above, transposed
from regretless.profile import Floats

_MOST_BALLOTS = 200_000
_CELLS_OF_WORK = 20_000_000
_FEWEST_SWEEPS, _MOST_SWEEPS = 150, 1500
_PRIOR_BALLOTS = 20
"""The belief that options are liked independently weighs as much as this many ballots."""


def predict_places(ballots: HasProfile, *, seed: int = 0) -> list[dict[str, float]]:
    """Estimate where each of `ballots` would put every option. What was said holds.

    Returns, for each ballot, the expected places from 1 by name, best first. `seed` fixes the
    sampling.
    """
    profile = ballots_of(ballots)
    if profile.voters > _MOST_BALLOTS:
        raise RegretlessError(f"Prediction takes at most {_MOST_BALLOTS:,} ballots.")
    at_least = np.repeat(unheard(profile.at_least), profile.counts, axis=0)
    places = 1 + _mean_positions(at_least, np.random.default_rng(seed % 2**64))
    return [
        {profile.options[x]: row[x] for x in sorted(range(profile.size), key=row.__getitem__)}
        for row in places.tolist()
    ]


def _mean_positions(at_least: Relation, rng: np.random.Generator) -> Floats:
    count, size, _ = at_least.shape
    # Ballots run along the last axis, so that every step works on contiguous rows.
    above = np.ascontiguousarray(strictly_above(at_least).transpose(1, 2, 0))
    tied = at_least & transposed(at_least)
    start = expected_positions(at_least).T
    depths = np.ascontiguousarray((start - (size - 1) / 2) * 3.5 / size)
    sweeps = int(np.clip(_CELLS_OF_WORK // depths.size, _FEWEST_SWEEPS, _MOST_SWEEPS))
    warm_up, total = sweeps // 3, np.zeros((count, size))
    for sweep in range(sweeps):
        mean, precision = _drawn_model(depths, rng)
        _redraw_depths(depths, above, mean, precision, rng)
        if sweep >= warm_up:
            total += depths.T.argsort(axis=1).argsort(axis=1)
    shared: Floats = np.einsum("ixy,iy->ix", tied, total) / tied.sum(axis=2)
    return shared / (sweeps - warm_up)


def _drawn_model(depths: Floats, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """A mean and a precision matrix from their normal-Wishart posterior."""
    size, count = depths.shape
    belief = size + _PRIOR_BALLOTS
    mean = depths.sum(axis=1) / (count + 1)
    scatter = belief * np.eye(size) + depths @ depths.T - (count + 1) * np.outer(mean, mean)
    bartlett = np.tril(rng.standard_normal((size, size)), -1)
    bartlett += np.diag(np.sqrt(rng.chisquare(belief + count - np.arange(size))))
    root = np.linalg.cholesky(np.linalg.inv(scatter)) @ bartlett
    mean += np.linalg.solve(root.T, rng.standard_normal(size)) / np.sqrt(count + 1)
    return mean, root @ root.T


def _redraw_depths(
    depths: Floats, above: Relation, mean: Floats, precision: Floats, rng: np.random.Generator
) -> None:
    """One slice-sampling step per option, between the neighbours that each ballot gives it."""
    size, count = depths.shape
    far = 2 * np.abs(depths).max() + 100
    for x in range(size):
        spread = precision[x, x] ** -0.5
        offset = (precision[x] @ depths - precision[x] @ mean) * spread**2
        centre = depths[x] - offset
        reach = np.sqrt(offset**2 + 2 * spread**2 * rng.standard_exponential(count))
        low = np.maximum(centre - reach, (depths - far * ~above[:, x]).max(axis=0))
        high = np.minimum(centre + reach, (depths + far * ~above[x]).min(axis=0))
        depths[x] = low + (high - low) * rng.random(count)
