"""Voting rules: how complete rankings turn into scores."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Literal

import numpy as np

from regretless.errors import RegretlessError
from regretless.names import checked_number, unknown_name
from regretless.profile import Floats, Integers

RuleSpec = str | Sequence[float]

_SIGNIFICANT_DIGITS = 13


@dataclass(frozen=True, eq=False)
class ScoringRule:
    """An option's score is `head_start + weight * (its points, summed over the voters)`."""

    name: str
    points: Floats
    """By position, best first."""
    head_start: Floats
    weight: Floats

    @cached_property
    def is_linear(self) -> bool:
        """Borda, up to scale and shift."""
        steps = np.diff(self.points)
        return bool((steps == steps[0]).all())

    @cached_property
    def is_weighted(self) -> bool:
        return bool((self.weight != self.weight[0]).any())

    @cached_property
    def _tier_points(self) -> Floats:
        size = len(self.points)
        table = np.zeros((size + 1, size + 1))
        for start in range(size):
            table[start, 1 : size - start + 1] = self.points[start:].cumsum()
        table[:, 1:] /= np.arange(1, size + 1)
        return table

    def points_at(self, start: Integers, tied: Integers) -> Floats:
        """What each of `tied` level options gets when `start` others stand above them."""
        return self._tier_points[start, tied]

    def scores(self, summed_points: Floats) -> Floats:
        return self.head_start + self.weight * summed_points

    def rounded(self, scores: Floats, voters: int) -> Floats:
        """Drop floating-point noise, so that 0.1 + 0.2 draws level with 0.3."""
        scale = voters * abs(self.points).max() * self.weight.max() + abs(self.head_start).max()
        return scores.round(_SIGNIFICANT_DIGITS - math.ceil(math.log10(scale or 1))) + 0.0


@dataclass(frozen=True)
class PairwiseRule:
    """A rule that depends only on the head-to-head counts."""

    name: Literal["maximin", "copeland"]

    def scores(self, support: Floats, voters: int) -> Floats:
        """`support[..., a, b]` voters put a over b. No score falls when its row rises."""
        rivals = ~np.eye(support.shape[-1], dtype=np.bool_)
        if self.name == "maximin":
            return np.asarray(support.min(axis=-1, where=rivals, initial=voters))
        return np.asarray(duel_points(support, voters).sum(axis=-1, where=rivals))

    def rounded(self, scores: Floats, voters: int) -> Floats:
        return np.round(scores, 9)


Rule = ScoringRule | PairwiseRule


def duel_points(support: Floats, voters: int) -> Floats:
    """Copeland's 1, ½ or 0 for one head-to-head count."""
    points: Floats = (np.sign(2 * support - voters) + 1) / 2
    return points


def parse_rule(
    spec: RuleSpec,
    options: Sequence[str],
    head_start: Mapping[str, float] | None = None,
    weight: Mapping[str, float] | None = None,
) -> Rule:
    """The rule for a new vote. A points vector that is too short gives the other places 0."""
    rule = fitted_rule(spec, options, head_start or {}, weight or {})
    for name in (*(head_start or ()), *(weight or ())):
        if name not in options:
            raise unknown_name(name, "option")
    if not isinstance(spec, str) and len(spec) > len(options):
        raise RegretlessError(f"There are {len(spec)} points for only {len(options)} options.")
    if isinstance(rule, ScoringRule) and rule.points[0] == rule.points[-1]:
        raise RegretlessError(
            f"With {len(options)} options, the rule {spec!r} gives every place the same points."
        )
    return rule


def fitted_rule(
    spec: RuleSpec,
    options: Sequence[str],
    head_start: Mapping[str, float],
    weight: Mapping[str, float],
) -> Rule:
    """The rule stretched or cut to `options`, which may have changed since the vote began."""
    name = spec.strip().lower() if isinstance(spec, str) else "points"
    if name in ("maximin", "copeland"):
        if head_start or weight:
            raise RegretlessError(f"A head start or weight needs a rule with points, not {name}.")
        return PairwiseRule("maximin" if name == "maximin" else "copeland")
    size = len(options)
    if isinstance(spec, str) and head_start == weight == {}:
        return _plain_rule(name, size)
    points = _named_points(name, size) if isinstance(spec, str) else _listed_points(spec, size)
    weights = _per_option(weight, options, 1, "weight")
    if (weights <= 0).any():
        raise RegretlessError(f"The weight of {options[int(weights.argmin())]!r} must be above 0.")
    return ScoringRule(name, points, _per_option(head_start, options, 0, "head start"), weights)


@lru_cache(maxsize=256)
def _plain_rule(name: str, size: int) -> ScoringRule:
    """Votes share it, and with it the tables that it works out."""
    arrays = _named_points(name, size), np.zeros(size), np.ones(size)
    for array in arrays:
        array.flags.writeable = False
    return ScoringRule(name, *arrays)


def _named_points(name: str, size: int) -> Floats:
    positions = np.arange(size, dtype=np.float64)
    if name == "borda":
        return size - 1 - positions
    approved = {"plurality": 1, "veto": size - 1}.get(name)
    if match := re.fullmatch(r"([0-9]{1,6})[- ]?approval", name):
        approved = int(match[1])
    if approved is None:
        raise RegretlessError(
            f"Unknown rule {name!r}. Choose borda, plurality, veto, 2-approval (or another "
            "number), maximin, copeland, or a list of points such as [5, 2, 0]."
        )
    return (positions < approved).astype(np.float64)


def _listed_points(spec: Iterable[float], size: int) -> Floats:
    if not isinstance(spec, Sequence | np.ndarray) or not len(spec):
        raise RegretlessError(f"A rule is a name or a list of points. Got {spec!r}.")
    points = [checked_number(value, "Each place's points") for value in spec]
    for better, worse in pairwise(points):
        if worse > better:
            raise RegretlessError(
                f"Points must not rise down the list, but {worse:g} follows {better:g}."
            )
    return np.array(points[:size] + [min(0.0, points[-1])] * (size - len(points)))


def _per_option(
    values: Mapping[str, float], options: Sequence[str], default: float, what: str
) -> Floats:
    if not isinstance(values, Mapping):
        raise RegretlessError(f"Give each {what} by option name, such as {{{options[0]!r}: 2}}.")
    return np.array(
        [checked_number(values.get(name, default), f"The {what} of {name!r}") for name in options]
    )
