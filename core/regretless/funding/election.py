"""Prices, a budget and ballots, with projects as numbers."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import chain
from math import lcm
from numbers import Rational
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Amount = float | Decimal | Fraction
BigIntegers = NDArray[Any]
"""Python's own, which cannot overflow."""
Tier = tuple[Fraction, NDArray[np.intp]]
"""What a project is worth, and the ballots to which it is worth that."""


def exact(amount: Amount) -> Fraction:
    """A float stands for the decimal that it prints as, so 0.1 and 0.2 fit a budget of 0.3."""
    if isinstance(amount, Rational):
        return Fraction(int(amount.numerator), int(amount.denominator))
    return Fraction(str(amount))


@dataclass(frozen=True)
class Election:
    prices: Sequence[Fraction]
    total: Fraction
    weights: BigIntegers
    """Of all who cast each distinct ballot, in parts."""
    parts: int
    """How many make one voter."""
    supporters: Sequence[NDArray[np.intp]]
    """By project, the ballots that approve it."""
    support: Sequence[int]
    """By project, the parts that approve it, times any points that they give it."""
    tiers: Sequence[Sequence[Tier]]
    """By project. An approval is worth the price."""

    @classmethod
    def of(
        cls,
        prices: Sequence[Fraction],
        total: Fraction,
        ballots: Iterable[tuple[Collection[int], Amount]],
    ) -> Self:
        """Each ballot is its projects and its weight."""
        cast = Counter((frozenset(projects), weight) for projects, weight in ballots)
        exactly = {weight: exact(weight) for weight in {weight for _, weight in cast}}
        parts = lcm(*(weight.denominator for weight in exactly.values()))
        in_parts = {weight: int(value * parts) for weight, value in exactly.items()}
        weights = np.array([n * in_parts[weight] for (_, weight), n in cast.items()], dtype=object)
        rows: list[list[int]] = [[] for _ in prices]
        for row, (projects, _) in enumerate(cast):
            for project in projects:
                rows[project].append(row)
        supporters = [np.array(each, dtype=np.intp) for each in rows]
        support = [weights[each].sum() for each in supporters]
        tiers = [[tier] for tier in zip(prices, supporters, strict=True)]
        return cls(prices, total, weights, parts, supporters, support, tiers)

    @classmethod
    def of_points(
        cls,
        prices: Sequence[Fraction],
        total: Fraction,
        ballots: Sequence[tuple[Mapping[int, Fraction], Amount]],
    ) -> Self:
        """Each ballot is its points by project, and its weight. A project is worth its points."""
        rows: list[dict[Fraction, list[int]]] = [{} for _ in prices]
        for row, (given, _) in enumerate(ballots):
            for project, points in given.items():
                if points > 0:
                    rows[project].setdefault(points, []).append(row)
        tiers = [[(points, np.array(x)) for points, x in each.items()] for each in rows]
        exactly = [exact(weight) for _, weight in ballots]
        parts = lcm(*(weight.denominator for weight in exactly))
        parts *= lcm(*(points.denominator for each in rows for points in each))
        weights = np.array([int(weight * parts) for weight in exactly], dtype=object)
        supporters = [np.fromiter(chain(*each.values()), np.intp) for each in rows]
        support = [int(sum(points * weights[x].sum() for points, x in each)) for each in tiers]
        return cls(prices, total, weights, parts, supporters, support, tiers)

    @cached_property
    def worth(self) -> list[Fraction]:
        """By project, to all parts together."""
        return [
            sum((worth * self.weights[rows].sum() for worth, rows in tiers), Fraction())
            for tiers in self.tiers
        ]

    @cached_property
    def voters(self) -> Fraction:
        return Fraction(self.weights.sum(), self.parts)

    def cost(self, projects: Iterable[int]) -> Fraction:
        return sum((self.prices[project] for project in projects), Fraction())

    def priority(self, project: int) -> tuple[int, Fraction]:
        """The most approved first, and then the cheaper."""
        return -self.support[project], self.prices[project]

    def filled(self, order: Iterable[int], funded: Collection[int] = ()) -> list[int]:
        """The `funded`, and then each in `order` that still fits."""
        chosen, left = list(funded), self.total - self.cost(funded)
        for project in order:
            if project not in funded and self.prices[project] <= left:
                chosen.append(project)
                left -= self.prices[project]
        return chosen
