"""A catalogue while it is being read, and the checks once it is whole."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from regretless import Catalogue, RegretlessError
from regretless.configuration.catalogue import MAX_RULES, MAX_VALUES, ImpossibleRules
from regretless.sentences import Sentence
from regretless_bot.reading.catalogues.amounts import Amount, Notation, one_currency
from regretless_bot.reading.catalogues.doubts import unread_prices, unread_rules
from regretless_bot.reading.catalogues.rules import Rule, RuleReader
from regretless_bot.reading.catalogues.values import Value
from regretless_bot.reading.catalogues.vocabulary import Attributes, in_words
from regretless_bot.votes.spelling import fold
from regretless_bot.votes.unusable_values import implied_removals, unusable_values
from regretless_bot.wording import catalogues as wording
from regretless_bot.wording.text import Text, lines, spaced

# Two whole configurations must fit in one chat message.
MAX_ATTRIBUTES = 15
MAX_NAME = 60
_MOST_PROBLEMS = 6


class RuleLine(NamedTuple):
    text: str
    place: Sentence | None = None
    """Where in a file it stands, around a `{problem}`."""
    tentative: bool = False
    """It may be a remark, so failing to read it is worth a note and no refusal."""
    each: bool = False


@dataclass
class Draft:
    attributes: dict[str, dict[str, Amount | None]] = field(default_factory=dict)
    rules: list[RuleLine] = field(default_factory=list)
    budgets: list[Amount] = field(default_factory=list)
    """Each time that it is given. They must agree."""
    notes: list[Sentence] = field(default_factory=list)
    problems: list[Text] = field(default_factory=list)
    """What is wrong with single lines. They are reported together."""
    needs_example: bool = False

    def spelling(self, attribute: str) -> str | None:
        return next((known for known in self.attributes if fold(known) == fold(attribute)), None)

    def lists(self, value: str, attribute: str | None = None) -> bool:
        lists = [self.attributes[attribute]] if attribute else self.attributes.values()
        return any(fold(known) == fold(value) for values in lists for known in values)

    def add_attribute(self, attribute: str) -> str:
        if self.spelling(attribute):
            raise RegretlessError(wording.ATTRIBUTE_TWICE.format(attribute=attribute))
        if len(self.attributes) == MAX_ATTRIBUTES:
            raise RegretlessError(wording.TOO_MANY_ATTRIBUTES.format(limit=MAX_ATTRIBUTES))
        self.attributes[attribute := _short(attribute)] = {}
        return attribute

    def add_value(self, attribute: str, value: Value) -> None:
        if self.lists(name := _short(value.name), attribute):
            raise RegretlessError(wording.VALUE_TWICE.format(attribute=attribute, value=name))
        if sum(map(len, self.attributes.values())) == MAX_VALUES:
            raise RegretlessError(wording.TOO_MANY_VALUES.format(limit=MAX_VALUES))
        self.attributes[attribute][name] = value.price
        if value.doubt:
            self.notes.append(value.doubt)

    def add_rule(self, line: RuleLine) -> None:
        if len(self.rules) == MAX_RULES:
            raise RegretlessError(wording.TOO_MANY_RULES.format(limit=MAX_RULES))
        self.rules.append(line)

    def catalogue(self) -> Catalogue:
        attributes = {attribute: list(values) for attribute, values in self.attributes.items()}
        is_whole = attributes and all(attributes.values())
        rules = list(self._read_rules(RuleReader(attributes))) if is_whole else []
        if self.problems:
            raise RegretlessError(self._all_problems())
        if not self.attributes:
            raise RegretlessError(wording.NO_ATTRIBUTES)
        for attribute, values in self.attributes.items():
            if not values:
                raise RegretlessError(wording.NO_VALUES.format(attribute=attribute))
        if len(rules) > MAX_RULES:
            raise RegretlessError(wording.TOO_MANY_RULES.format(limit=MAX_RULES))
        catalogue = self._assembled(attributes, rules)
        if only := catalogue.only_configuration():
            raise RegretlessError(wording.NOTHING_TO_DECIDE.format(only=", ".join(only.values())))
        self.notes += unread_rules(self.attributes, bool(self.budgets))
        if removed := implied_removals(catalogue, unusable_values(catalogue)):
            self.notes.append(wording.RULES_REMOVE.format(values=wording.some_of(removed)))
        return catalogue

    def _all_problems(self) -> Text:
        message, *others = shown = self.problems[:_MOST_PROBLEMS]
        if more := len(self.problems) - len(shown):
            shown.append(wording.more_lines(more))
        if others:
            listing = lines(*(spaced("•", problem) for problem in shown))
            message = wording.PROBLEMS.format(problems=listing)
        return wording.WITH_EXAMPLE.format(problem=message) if self.needs_example else message

    def _assembled(self, attributes: dict[str, list[str]], rules: list[Rule]) -> Catalogue:
        amounts = [p for values in self.attributes.values() for p in values.values() if p]
        self.notes += unread_prices(self.attributes, bool(self.budgets))
        if self.budgets and not amounts:
            raise RegretlessError(wording.BUDGET_WITHOUT_PRICES)
        amounts += self.budgets
        notation = Notation(amounts, money=True)
        if len(budgets := set(map(notation.value, self.budgets))) > 1:
            raise RegretlessError(wording.BUDGET_TWICE)
        never = [this for this, that in rules if that is None]
        needs = [(this, that) for this, that in rules if that is not None]
        prices = {
            attribute: {value: notation.value(price) for value, price in values.items() if price}
            for attribute, values in self.attributes.items()
        }
        budget, unit = min(budgets, default=None), one_currency(amounts)
        try:
            return Catalogue(
                attributes, never=never, needs=needs, prices=prices, budget=budget, currency=unit
            )
        except ImpossibleRules as error:
            raise RegretlessError(_impossible(error, attributes, budget or 0, unit)) from None

    def _read_rules(self, reader: RuleReader) -> Iterator[Rule]:
        for line in self.rules:
            try:
                yield from reader.read(line.text, each=line.each)
            except RegretlessError as error:
                if line.place and line.tentative:
                    note = wording.RULE_NOT_READ.format(problem=error.cause)
                    self.notes.append(line.place.format(problem=note))
                elif line.place:
                    self.problems.append(line.place.format(problem=error.cause))
                else:
                    self.problems.append(error.cause)


def _impossible(error: ImpossibleRules, parts: Attributes, budget: float, currency: str) -> Text:
    clash = [
        wording.NEVER_LINE.format(values=in_words(parts, this))
        if that is None
        else wording.NEEDS.format(this=in_words(parts, this), that=in_words(parts, that))
        for this, that in error.rules
    ]
    if len(error.clash) > len(clash):
        clash.append(wording.BUDGET_LINE.format(amount=wording.money(budget, currency)))
    message = wording.IMPOSSIBLE.format(clash=lines(*(spaced("•", rule) for rule in clash)))
    if error.cheapest is None:
        return message
    return wording.CHEAPEST.format(problem=message, price=wording.money(error.cheapest, currency))


def _short(name: str) -> str:
    if len(name) > MAX_NAME:
        raise RegretlessError(wording.TOO_LONG.format(start=name[:30], limit=MAX_NAME))
    if not fold(name):
        raise RegretlessError(wording.ROW_WITHOUT_VALUE)
    return str(name)
