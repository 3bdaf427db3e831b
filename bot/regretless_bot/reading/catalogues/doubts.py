"""Names that may have been meant as a price, a rule or a limit."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import filterfalse

from regretless import RegretlessError
from regretless.sentences import Sentence
from regretless_bot.reading.catalogues.amounts import (
    BUDGET_LABEL,
    CURRENCY,
    THOUSANDS,
    Amount,
    is_amount,
)
from regretless_bot.reading.catalogues.rules import EXCLUDES_WORDS, NEEDS_WORDS
from regretless_bot.reading.catalogues.vocabulary import phrase, phrases_within
from regretless_bot.reading.lists import MONTH
from regretless_bot.wording import catalogues as wording

Prices = Mapping[str, Amount | None]

_MOST_NOTES = 10
_RULE_WORD = re.compile(rf"(?i)\b(?:{NEEDS_WORDS}|{EXCLUDES_WORDS}|only|not?|never|except)\b")
_DIGITS = re.compile(r"\d+")
_MONEY = re.compile(rf"{CURRENCY} ?\d|\d(?:[kKкК]|{THOUSANDS})? ?{CURRENCY}")
_MONTH = re.compile(rf"\b{MONTH}")
# "hotel 900", "hotel (900)", "hotel 900 baht" and "900 hotel", but not "16 GB" or "2 nights".
_BARE_NUMBER = re.compile(
    rf"[^\W\d].*?(?:[ (=~]|(?<!\d):|[^\W\d][-–])\d[\d.,']*+{THOUSANDS}?+"
    r"(?![\w:%\"]| [^\W\d]{1,2}\b)"
    r"|^\d{3,} [^\W\d]{3}"
)
_ENDS_IN_NUMBER = re.compile(r"(.*?[^\W\d]\)?)[ :=(–-]+(\d[\d,.]*)\)?")


def brief(notes: Sequence[Sentence]) -> tuple[Sentence, ...]:
    """Few enough for one message."""
    notes = list({str(note): note for note in notes}.values())
    if len(notes) > _MOST_NOTES + 1:
        notes[_MOST_NOTES:] = [wording.more_notes(len(notes) - _MOST_NOTES)]
    return tuple(notes)


def unread_prices(attributes: Mapping[str, Prices], has_budget: bool) -> Iterator[Sentence]:
    """What counts as free slips under any budget, so with one the likely cases are refused."""
    has_prices = any(any(values.values()) for values in attributes.values())
    doubtful: list[str] = []
    for attribute, values in attributes.items():
        prices = [price for price in values.values() if price]
        if len(prices) == len(values) and any(price.factor < 0 for price in prices):
            yield wording.READ_AS_DISCOUNTS.format(attribute=attribute)
        for value in _may_hide_prices(values, has_prices):
            if has_budget and _MONEY.search(value):
                raise RegretlessError(wording.UNREAD_MONEY.format(value=value))
            if has_budget and prices and (n := _ENDS_IN_NUMBER.fullmatch(value)):
                raise RegretlessError(wording.PRICE_OR_NAME.format(name=n[1], number=n[2]))
            doubtful.append(value)
    if doubtful:
        yield wording.NUMBER_IN_NAME.format(values=wording.some_of(doubtful))


def _may_hide_prices(values: Prices, has_prices: bool) -> Iterator[str]:
    # Beside "iPhone 16 +200", the number in "iPhone 15" is plainly part of a name.
    series = {_DIGITS.sub("#", value) for value, price in values.items() if price}
    for value in (value for value, price in values.items() if not price):
        has_number = _BARE_NUMBER.search(value) and not _MONTH.search(value)
        is_odd = has_prices and (has_number or re.search(f" {CURRENCY}", value))  # "hotel €€€"
        if _MONEY.search(value) or (is_odd and _DIGITS.sub("#", value) not in series):
            yield value


def unread_rules(attributes: Mapping[str, Prices], has_budget: bool) -> Iterator[Sentence]:
    owners: dict[str, set[str]] = {}
    for attribute, values in attributes.items():
        for words in filterfalse(str.isdecimal, map(phrase, values)):
            owners.setdefault(words, set()).add(attribute)
    for attribute, values in attributes.items():
        elsewhere = [owners.get(phrase(value), set()) - {attribute} for value in values]
        is_limit = BUDGET_LABEL.fullmatch(attribute) and any(map(is_amount, values))
        # "Forbidden: Berlin, cabin" borrows from two attributes. "Back: May, June" from one.
        borrows = all(elsewhere) and not set.intersection(*elsewhere)
        if len(values) == 1 or is_limit or borrows:
            yield wording.READ_AS_ATTRIBUTE.format(attribute=attribute)
            continue
        amounts = set(_amounts_among(values, has_budget))
        for value in values:
            if value in amounts or _is_like_a_rule(value, attribute, owners):
                yield wording.READ_AS_VALUE.format(value=value, attribute=attribute)


def _is_like_a_rule(value: str, attribute: str, owners: Mapping[str, set[str]]) -> bool:
    named = [owners[words] for words in phrases_within(value, owners)]
    is_worded_so = len(named) > 1 or bool(_RULE_WORD.search(value))
    return is_worded_so and any(owner != {attribute} for owner in named)


def _amounts_among(values: Prices, has_budget: bool) -> Iterator[str]:
    """A budget at the end of a list, or the price that the comma of "hotel, €900" cut off."""
    is_partly_priced = any(values.values()) and not all(values.values())
    among_words = is_partly_priced and not all(map(is_amount, values))
    for value, price in values.items():
        label = None if has_budget else BUDGET_LABEL.match(value)
        is_limit = label and (re.search(r"\d", value) or (price and label[0] == value))
        if is_limit or (among_words and is_amount(value) and (not price or _MONEY.search(value))):
            yield value
