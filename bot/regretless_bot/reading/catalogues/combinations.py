"""One combination as a member types it: "Lisbon, June, cabin"."""

import re
from collections.abc import Mapping, Sequence

from regretless import Catalogue
from regretless.errors import RegretlessError
from regretless_bot.reading.catalogues.vocabulary import Pick, Vocabulary, the_one
from regretless_bot.reading.lexicons import role
from regretless_bot.votes.catalogue_words import describe_rule
from regretless_bot.votes.catalogues import catalogue_of, option_of
from regretless_bot.votes.spec import Option
from regretless_bot.votes.spelling import fold, tidy
from regretless_bot.wording import catalogues as wording

_JOINT = rf" ?,? (?:and|with|in|-|{role('and', 'together with')}) | ?[,;+&/|·•、،] ?| |\.?$"
_PRICE = r"(?:price|preis|precio|preço|цена):? \D{0,4}\d[\d ,.]{0,20}\S{0,9}$"
# What comes along when a line of the card is copied.
_COPIED = re.compile(r"(?i)^(?:\d{1,2}[.)]|[-•]) |[ (|·–—-]{1,9}" + _PRICE)


def read_combination(catalogue: Catalogue, text: str) -> dict[str, str]:
    """The configuration that `text` names, in any order, if the rules and the budget allow it.

    Otherwise refuses with the unknown or missing part, the rule that forbids it, or its price.
    """
    line = ", ".join(filter(None, (tidy(part).rstrip(",") for part in text.splitlines())))
    named = (fold(value) for values in catalogue.attributes.values() for value in values)
    if not any(map(_COPIED.search, named)):
        line = _COPIED.sub("", line)
    configuration = _configuration(catalogue, line)
    name = " · ".join(configuration.values())

    def holds(condition: Mapping[str, Sequence[str]]) -> bool:
        return all(configuration[attribute] in values for attribute, values in condition.items())

    for this, that in [*((this, None) for this in catalogue.never), *catalogue.needs]:
        if holds(this) and (that is None or not holds(that)):
            rule = describe_rule(catalogue, this, that)
            raise RegretlessError(wording.FORBIDDEN.format(name=name, rule=rule))
    if not catalogue.allows(configuration):
        amounts = catalogue.price(configuration), catalogue.budget
        price, budget = (wording.money(amount or 0, catalogue.currency) for amount in amounts)
        raise RegretlessError(wording.OVER_BUDGET.format(name=name, price=price, budget=budget))
    return configuration


def _configuration(catalogue: Catalogue, text: str) -> dict[str, str]:
    attributes, line = catalogue.attributes, text[:200]
    mentions = [m.meanings for m in Vocabulary(attributes, _JOINT).mentions(text, line)]
    in_order = [_of(meanings, [a]) for meanings, a in zip(mentions, attributes, strict=False)]
    if len(mentions) == len(attributes) and all(in_order):  # Settles values that two parts share.
        mentions = in_order
    chosen: dict[str, str] = {}
    for meanings in sorted(mentions, key=len):
        free = _of(meanings, [attribute for attribute in attributes if attribute not in chosen])
        attribute, value = the_one(free or meanings[:1], line)
        if (first := chosen.setdefault(attribute, value)) != value:
            message = wording.TWO_OF_A_PART.format(line=line, attribute=attribute)
            raise RegretlessError(message.format(first=first, second=value))
    if missing := [a for a, values in attributes.items() if a not in chosen and len(values) > 1]:
        message = wording.MISSING_PARTS.format(attributes=", ".join(attributes))
        raise RegretlessError(message.format(missing=", ".join(missing)))
    return {attribute: chosen.get(attribute, values[0]) for attribute, values in attributes.items()}


def _of(meanings: Sequence[Pick], attributes: Sequence[str]) -> list[Pick]:
    return [pick for pick in meanings if pick.attribute in attributes]


def shortlist_option(stored: str, text: str) -> Option:
    """The combination typed after /add, named and priced like a drawn one.

    Refuses one that is incomplete, that a rule forbids, or that is over the budget.
    """
    catalogue = catalogue_of(stored)
    return option_of(catalogue, read_combination(catalogue, text))
