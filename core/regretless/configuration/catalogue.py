"""What can be built: attributes, the rules between their values, prices and a budget."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Self

import numpy as np

from regretless.configuration.space import ConfigurationSpace, Point
from regretless.errors import RegretlessError
from regretless.names import check_distinct, checked_number
from regretless.sentences import _

MAX_ATTRIBUTES = 30
MAX_VALUES = 500
MAX_RULES = 300
_CHECK_SECONDS = 5.0

Configuration = dict[str, str]
Condition = Mapping[str, str | Collection[str]]
"""Holds when every attribute named has the given value, or one of the given values."""
Checked = dict[str, tuple[str, ...]]
Rule = tuple[Checked, Checked | None]


class ImpossibleRules(RegretlessError):
    """No configuration meets all of `clash`. `cheapest` is set if the budget is among them.

    `rules` has each rule of `clash` as a condition and what it needs, or None if it never holds.
    """

    def __init__(
        self, clash: Sequence[str], cheapest: float | None, rules: Sequence[Rule] = ()
    ) -> None:
        message = f"Nothing satisfies these rules together: {'; '.join(clash)}."
        if cheapest is not None:
            message += f" The cheapest configuration costs {cheapest:.15g}."
        super().__init__(message)
        self.clash, self.cheapest, self.rules = tuple(clash), cheapest, tuple(rules)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.clash, self.cheapest, self.rules)


class Catalogue:
    """What can be built: a configuration picks one value for each attribute.

    `attributes`: the values of each attribute, by name.
    `never`: conditions that must not hold. A condition maps attributes to a value or a list of
        them, and holds when every attribute named has such a value.
    `needs`: pairs of conditions. Where the first holds, so must the second.
    `prices`: by attribute and value. They add up to at most `budget`.
    `currency`: a label for display.

    Raises `RegretlessError`, with the rules that clash, if they leave no configuration.
    """

    def __init__(
        self,
        attributes: Mapping[str, Sequence[str]],
        *,
        never: Iterable[Condition] = (),
        needs: Iterable[tuple[Condition, Condition]] = (),
        prices: Mapping[str, Mapping[str, float]] | None = None,
        budget: float | None = None,
        currency: str = "",
    ) -> None:
        self._attributes = _checked_attributes(attributes)
        self._values = [(a, value) for a, values in self.attributes.items() for value in values]
        self._numbers = {pair: number for number, pair in enumerate(self._values)}
        self.never = tuple(self._checked(condition) for condition in never)
        self.needs = tuple(self._checked_pair(pair) for pair in needs)
        if len(self.never) + len(self.needs) > MAX_RULES:
            raise RegretlessError(f"A catalogue can have at most {MAX_RULES} rules.")
        if not all(isinstance(priced, Mapping) for priced in (prices or {}).values()):
            raise RegretlessError("Give prices by attribute and value: {'stay': {'hotel': 900}}.")
        self.prices = {
            attribute: {v: checked_number(p, f"The price of {v}") for v, p in priced.items()}
            for attribute, priced in (prices or {}).items()
            if priced
        }
        self._price_list = np.zeros(len(self._values))
        for attribute, priced in self.prices.items():
            for value, price in priced.items():
                self._price_list[self._number(attribute, value)] = price
        self.budget = None if budget is None else checked_number(budget, "The budget")
        if self.budget is not None and not self.prices:
            raise RegretlessError("There is a budget, but nothing has a price.")
        self.currency = currency
        rules = self._rules()
        self._space = self._space_of(rules.values(), self.budget)
        self._example = self._some_point(self._space) or self._refuse(rules)

    @property
    def attributes(self) -> Mapping[str, tuple[str, ...]]:
        """Each attribute's values, in the order given."""
        return MappingProxyType(self._attributes)

    def price(self, configuration: Mapping[str, str]) -> float | None:
        """Returns the summed prices of `configuration`; None in a catalogue without prices."""
        values = list(self._point(configuration))
        return round(math.fsum(self._price_list[values]), 9) if self.prices else None

    def allows(self, configuration: Mapping[str, str]) -> bool:
        """Returns whether `configuration` keeps to the rules and the budget."""
        return self._space.allows(self._point(configuration))

    def only_configuration(self) -> Configuration | None:
        """Returns the one feasible configuration if the rules leave no choice, or else None."""
        if len(self._space.good(-self._space.costs[None], each=2)) > 1:
            return None
        nothing = np.zeros(self._space.width)
        other = self._space.solve(nothing, seconds=_CHECK_SECONDS, excluding=[self._example])[1]
        return self._configuration(self._example) if other.status == "infeasible" else None

    def _saved(self) -> dict[str, Any]:
        return {
            "attributes": [{"name": a, "values": values} for a, values in self.attributes.items()],
            "never": self.never,
            "needs": self.needs,
            "prices": self.prices,
            "budget": self.budget,
            "currency": self.currency,
        }

    @classmethod
    def _restored(cls, saved: dict[str, Any]) -> Self:
        listed = saved.pop("attributes")
        check_distinct((attribute["name"] for attribute in listed), "attribute")
        return cls({attribute["name"]: attribute["values"] for attribute in listed}, **saved)

    def _point(self, configuration: Mapping[str, str]) -> Point:
        if not isinstance(configuration, Mapping) or configuration.keys() != self.attributes.keys():
            names = ", ".join(self.attributes)
            raise RegretlessError(f"A configuration needs one value for each of: {names}.")
        return tuple(self._number(name, configuration[name]) for name in self.attributes)

    def _configuration(self, point: Point) -> Configuration:
        return dict(self._values[number] for number in point)

    def _number(self, attribute: str, value: str) -> int:
        if attribute not in self.attributes:
            raise RegretlessError(f"There is no attribute {attribute!r}.")
        if not isinstance(value, str) or (attribute, value) not in self._numbers:
            raise RegretlessError(f"{attribute} has no value {value!r}.")
        return self._numbers[attribute, value]

    def _checked(self, condition: Condition) -> Checked:
        if not isinstance(condition, Mapping) or not condition:
            raise RegretlessError(f"A rule maps attributes to values, unlike {condition!r}.")
        checked = {}
        for attribute, given in condition.items():
            several = isinstance(given, Collection) and not isinstance(given, str)
            numbers = {self._number(attribute, v) for v in (given if several else [str(given)])}
            if not numbers:
                raise RegretlessError(f"A rule names {attribute} but none of its values.")
            checked[attribute] = tuple(self._values[number][1] for number in sorted(numbers))
        return checked

    def _checked_pair(self, rule: tuple[Condition, Condition]) -> tuple[Checked, Checked]:
        if not isinstance(rule, tuple | list) or len(rule) != 2:
            raise RegretlessError(f"Each of `needs` is a pair of conditions, unlike {rule!r}.")
        return self._checked(rule[0]), self._checked(rule[1])

    def _rules(self) -> dict[str, Rule]:
        """By their words."""
        nevers: dict[str, Rule] = {f"never: {self._words(c)}": (c, None) for c in self.never}
        return nevers | {f"{self._words(a)} needs {self._words(b)}": (a, b) for a, b in self.needs}

    def _forbidden(self, this: Checked, that: Checked | None) -> list[Checked]:
        if that is None:
            return [this]
        return [
            this | {a: tuple(v for v in this.get(a, self.attributes[a]) if v not in allowed)}
            for a, allowed in sorted(that.items())  # A JSON store may reorder the keys.
        ]

    def _words(self, condition: Checked) -> str:
        def name(attribute: str, value: str) -> str:
            shared = sum((other, value) in self._numbers for other in self.attributes) > 1
            return f"{attribute} {value}" if shared else value

        return ", ".join(" or ".join(name(a, v) for v in vs) for a, vs in condition.items())

    def _space_of(self, rules: Iterable[Rule], budget: float | None) -> ConfigurationSpace:
        forbidden = [combination for rule in rules for combination in self._forbidden(*rule)]
        rows = np.zeros((len(forbidden), len(self._values)))
        for row, combination in zip(rows, forbidden, strict=True):
            row[[self._numbers[a, v] for a, values in combination.items() for v in values]] = 1
        limits = np.array([len(combination) - 1.0 for combination in forbidden])
        sizes = tuple(map(len, self.attributes.values()))
        cheapest = np.minimum.reduceat(self._price_list, np.cumsum([0, *sizes[:-1]]))
        costs = self._price_list - np.repeat(cheapest, sizes)
        rounding = 1e-14 * np.abs(self._price_list).sum()  # 0.1 + 0.2 fits a budget of 0.3.
        allowance = math.inf if budget is None else budget - cheapest.sum() + rounding
        return ConfigurationSpace(sizes, rows, limits, costs, allowance)

    @staticmethod
    def _some_point(space: ConfigurationSpace) -> Point | None:
        if found := space.good(-space.costs[None]):
            return found[0]
        point, solution = space.solve(np.zeros(space.width), seconds=_CHECK_SECONDS)
        if point is None and solution.status == "time limit":
            raise RegretlessError(_("The rules are too tangled to check. Leave some out."))
        return point

    def _refuse(self, rules: dict[str, Rule]) -> Point:
        """Raise with a set of rules that clash, none of which can be spared."""
        unlimited = self._space_of(rules.values(), None)
        budget = self.budget if self._some_point(unlimited) else None
        for words in list(rules):
            others = {other: rule for other, rule in rules.items() if other != words}
            if not self._some_point(self._space_of(others.values(), budget)):
                rules = others
        if budget is None:
            raise ImpossibleRules(list(rules), None, list(rules.values()))
        point, solution = unlimited.solve(-unlimited.costs, seconds=_CHECK_SECONDS)
        proven = point and solution.status == "optimal"
        cheapest = self.price(self._configuration(point)) if point and proven else None
        raise ImpossibleRules([*rules, f"budget: {budget:.15g}"], cheapest, list(rules.values()))


def _checked_attributes(attributes: Mapping[str, Sequence[str]]) -> Checked:
    if not isinstance(attributes, Mapping) or not 1 <= len(attributes) <= MAX_ATTRIBUTES:
        raise RegretlessError(f"A catalogue needs 1 to {MAX_ATTRIBUTES} attributes with values.")
    for attribute, values in attributes.items():
        if isinstance(values, str) or not isinstance(values, Collection) or not len(values):
            raise RegretlessError(f"{attribute} needs a list of values.")
    if sum(map(len, attributes.values())) > MAX_VALUES:
        raise RegretlessError(f"A catalogue can have at most {MAX_VALUES} values in all.")
    checked = {attribute: tuple(values) for attribute, values in attributes.items()}
    for attribute, values in checked.items():
        for name in (attribute, *values):
            if not isinstance(name, str) or not name.strip():
                raise RegretlessError(f"Attributes and values are named by text, not {name!r}.")
            if values.count(name) > 1:
                raise RegretlessError(f"{attribute} lists {name} twice.")
    return checked
