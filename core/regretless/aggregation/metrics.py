"""Distances from ballots to a full ranking, in a form that medians and k-means share.

Every expected distance is linear in a few figures per ballot, its features. So a table of all
distances is one matrix product, and a group's median depends only on its summed features.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from regretless.aggregation import medians
from regretless.aggregation.precedence import precedence_chances
from regretless.completions import expected_positions, position_chances
from regretless.completions.sampling import sampled_depths
from regretless.errors import RegretlessError
from regretless.names import checked_number
from regretless.no_opinion import unheard
from regretless.orders import incomparable
from regretless.profile import Floats, Integers, Profile
from regretless.rule import RuleSpec
from regretless.rules import parse_rule
from regretless.rules.scoring import ScoringRule

PARTIAL = ("exact", "ranked-only", "expected-ranks", "sampled")
_SAMPLES = 8


@dataclass(frozen=True)
class Positional:
    """Spearman's distance on `points` instead of places. Its median is the order of the scores.

    The points are a list by place, or a scoring rule's name. With a `head_start` or `weight` by
    option it is item-weighted, and the scores are the biased rule's.
    """

    points: RuleSpec
    head_start: Mapping[str, float] | None = None
    weight: Mapping[str, float] | None = None

    @classmethod
    def steep(cls, size: int, gamma: float) -> Self:
        """Returns the distance for `size` options in which each gap is `gamma` times the next.

        A gamma of 1 is Borda, and more is top-heavy.
        """
        if not 0.01 <= checked_number(gamma, "gamma") <= 100:
            raise RegretlessError(f"gamma must lie between 0.01 and 100. Got {gamma!r}.")
        points = np.append(0, np.cumsum(float(gamma) ** np.arange(size - 1)))[::-1]
        return cls(tuple((points / points[0] * (size - 1)).tolist()))


MetricSpec = str | Positional


class Metric(ABC):
    """One distance, applied to the orders of one profile."""

    features: Floats
    """One row per order."""

    @abstractmethod
    def distances(self, rankings: Integers) -> Floats:
        """`[c, i]`: from `rankings[c]`, which lists options best first, to order i."""

    @abstractmethod
    def centre(self, totals: Floats, start: Integers) -> Integers:
        """Quickly, a ranking at least as close as `start` to orders with these summed features."""

    def median(
        self, totals: Floats, start: Integers, seconds: float
    ) -> tuple[Integers, float | None]:
        """The closest ranking found, and a lower bound on its distance unless sorting found it."""
        return self.centre(totals, start), None


class _Points(Metric):
    """Σ (w(π(x)) − t(x))², where t(x) is the ballot's biased points for x."""

    def __init__(self, profile: Profile, rule: ScoringRule, partial: str) -> None:
        self._points, self._weight = rule.points, rule.weight
        self._bonus = rule.head_start / profile.mass
        mean, mean_square = _point_moments(profile, rule.points, partial)
        self.features = self._weight * mean + self._bonus
        spread = (mean_square - mean**2) @ self._weight**2
        self._constant = (self._points**2).sum() + (self.features**2).sum(axis=1) + spread

    def distances(self, rankings: Integers) -> Floats:
        table: Floats = -2 * self._points[rankings.argsort(axis=1)] @ self.features.T
        table += self._constant
        return table

    def centre(self, totals: Floats, start: Integers) -> Integers:
        scale = np.abs(totals).max() or 1
        return np.argsort(-(totals / scale).round(12), kind="stable")


class _RankedOnly(_Points):
    """Both sides are cut down to the options that the ballot ranks. Centres use expected points."""

    def __init__(self, profile: Profile, rule: ScoringRule) -> None:
        super().__init__(profile, rule, "exact")
        above, unknown = profile.above, incomparable(profile.at_least)
        related = unknown.sum(axis=2) < profile.size - 1
        # The rest of a top-few ballot is related to the few, but lies unordered at the bottom.
        in_rest = ~above.any(axis=2) & (unknown & related[:, None, :]).any(axis=2)
        self._ranked = (related & ~in_rest).astype(np.float64)
        up = np.einsum("ia,iab->ib", self._ranked, above)
        down = np.einsum("ib,iab->ia", self._ranked, above)
        places = (up + self._ranked.sum(axis=1, keepdims=True) - 1 - down) / 2
        own = np.interp(places, np.arange(profile.size), self._points)
        self._own = self._weight * own + self._bonus

    def distances(self, rankings: Integers) -> Floats:
        table = np.empty((len(rankings), len(self._own)))
        for row, places in enumerate(rankings.argsort(axis=1)):
            cut_places = (self._ranked @ (places[:, None] < places)).astype(np.intp)
            gaps = self._points[cut_places] - self._own
            table[row] = np.einsum("ix,ix,ix->i", gaps, gaps, self._ranked)
        return table


class _Footrule(Metric):
    def __init__(self, profile: Profile) -> None:
        self._size = size = profile.size
        steps = np.abs(np.arange(size)[:, None] - np.arange(size))
        self.features = np.concatenate(
            [
                (position_chances(part.at_least) @ steps).reshape(-1, size**2)
                for part in profile.batches()
            ]
        )

    def distances(self, rankings: Integers) -> Floats:
        placed = np.eye(self._size)[rankings.argsort(axis=1)]
        table: Floats = placed.reshape(len(rankings), -1) @ self.features.T
        return table

    def centre(self, totals: Floats, start: Integers) -> Integers:
        return medians.improved_by_swaps(totals.reshape(self._size, -1), start)

    def median(self, totals: Floats, start: Integers, seconds: float) -> tuple[Integers, float]:
        return medians.footrule_median(totals.reshape(self._size, -1), start, seconds)


class _Kendall(Metric):
    def __init__(self, profile: Profile) -> None:
        self._size = size = profile.size
        self.features = np.concatenate(
            [
                1 - precedence_chances(part.at_least).reshape(-1, size**2)
                for part in profile.batches()
            ]
        )

    def distances(self, rankings: Integers) -> Floats:
        places = rankings.argsort(axis=1)
        before = (places[:, :, None] < places[:, None, :]).astype(np.float64)
        return before.reshape(len(rankings), -1) @ self.features.T

    def centre(self, totals: Floats, start: Integers) -> Integers:
        return medians.improved_by_moves(totals.reshape(self._size, -1), start)

    def median(self, totals: Floats, start: Integers, seconds: float) -> tuple[Integers, float]:
        return medians.kemeny_median(totals.reshape(self._size, -1), start, seconds)


def metric_for(profile: Profile, spec: MetricSpec, partial: str = "exact") -> Metric:
    if partial not in PARTIAL:
        raise RegretlessError(f"Unknown way with partial ballots {partial!r}. {_choose(PARTIAL)}")
    if spec != "kendall":  # The other distances need a place for every option.
        profile = replace(profile, at_least=unheard(profile.at_least))
    if spec in ("footrule", "kendall"):
        if partial != "exact":
            raise RegretlessError(f"{partial} stands in for Spearman distances only, not {spec}.")
        return _Footrule(profile) if spec == "footrule" else _Kendall(profile)
    spec = Positional("borda") if spec == "spearman" else spec
    if not isinstance(spec, Positional):
        known = ("spearman", "footrule", "kendall", "Positional(points)")
        raise RegretlessError(f"Unknown distance {spec!r}. {_choose(known)}")
    rule = parse_rule(spec.points, profile.options, spec.head_start, spec.weight)
    if not isinstance(rule, ScoringRule):
        raise RegretlessError(f"A positional distance needs a rule with points, not {rule.name}.")
    return (
        _RankedOnly(profile, rule) if partial == "ranked-only" else _Points(profile, rule, partial)
    )


def _point_moments(profile: Profile, points: Floats, partial: str) -> tuple[Floats, Floats]:
    """`[i, x]`: the mean and the mean square of the points that order i gives option x."""
    if partial == "exact":
        powers = np.stack([points, points**2], axis=1)
        moments = np.concatenate([position_chances(p.at_least) @ powers for p in profile.batches()])
        return moments[..., 0], moments[..., 1]
    if partial == "expected-ranks":
        at_mean = np.interp(expected_positions(profile.at_least), np.arange(profile.size), points)
        return at_mean, at_mean**2
    drawn = np.concatenate([points[places] for places in _sampled_places(profile)])
    return drawn.mean(axis=1), (drawn**2).mean(axis=1)


def _sampled_places(profile: Profile) -> Iterable[Integers]:
    """Batches of `[i, sample, x]`, with ties broken at random."""
    rng = np.random.default_rng(0)
    for part in profile.batches():
        copies = rng.integers(1 << 16, size=len(part.counts))
        depths = next(sampled_depths(part.at_least, 1, copies, chains=_SAMPLES))
        yield np.lexsort((rng.random(depths.shape), depths)).argsort(axis=2)


def _choose(names: Iterable[str]) -> str:
    return f"Choose from {', '.join(names)}."
