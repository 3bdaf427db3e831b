"""The values that no allowed combination has."""

import math
from collections.abc import Mapping, Sequence

from regretless import Catalogue
from regretless_bot.votes.catalogues import spelled

_EFFORT = 600_000  # Rules and values looked at, which bounds the time on tangled rules.

_Values = Mapping[str, Sequence[str]]


def unusable_values(catalogue: Catalogue, budget: float = math.inf) -> list[str]:
    """Every value named is proven unusable. Where the search gives up, some may be missed."""
    attributes = catalogue.attributes
    forbidden: list[_Values] = list(catalogue.never)
    for this, that in catalogue.needs:
        for attribute, needed in that.items():
            others = [v for v in this.get(attribute, attributes[attribute]) if v not in needed]
            forbidden.append({**this, attribute: others})
    search = _Search(catalogue.prices)
    budget += 1e-9 * max(1, abs(budget))  # 0.1 + 0.2 fits a budget of 0.3.
    return [
        spelled(attributes, attribute, value)
        for attribute, values in attributes.items()
        for value in values
        if (attribute, value) not in search.used
        and not search.may_complete({**attributes, attribute: [value]}, forbidden, budget)
    ]


def implied_removals(catalogue: Catalogue, removed: Sequence[str]) -> list[str]:
    """Without those that a rule such as "never: Berlin" names alone."""
    listed = [[(a, v) for a, values in rule.items() for v in values] for rule in catalogue.never]
    said = {spelled(catalogue.attributes, *rule[0]) for rule in listed if len(rule) == 1}
    return [value for value in removed if value not in said]


class _Search:
    def __init__(self, prices: Mapping[str, Mapping[str, float]]) -> None:
        self._prices = {(a, v): price for a in prices for v, price in prices[a].items()}
        self._effort = 0
        self.used: set[tuple[str, str]] = set()

    def may_complete(self, left: _Values, forbidden: Sequence[_Values], budget: float) -> bool:
        self._effort += len(forbidden) + sum(map(len, left.values()))
        if self._effort > _EFFORT:
            return True
        left = dict(left)
        for rule in forbidden:
            if len(rule) == 1:
                [(attribute, values)] = rule.items()
                left[attribute] = [value for value in left[attribute] if value not in values]
        if not all(left.values()):
            return False
        if budget < sum(min(self._prices.get((a, v), 0) for v in left[a]) for a in left):
            return False
        if not left:
            return True
        attribute = min(left, key=lambda attribute: len(left[attribute]))
        # Untried values first, so that each combination found vouches for many.
        for value in sorted(left.pop(attribute), key=lambda value: (attribute, value) in self.used):
            still = [
                {a: vs for a, vs in rule.items() if a != attribute} if attribute in rule else rule
                for rule in forbidden
                if attribute not in rule or value in rule[attribute]
            ]
            if self.may_complete(left, still, budget - self._prices.get((attribute, value), 0)):
                self.used.add((attribute, value))
                return True
        return False
