"""Prices and other numbers, with their signs, currencies and separators."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from regretless import RegretlessError
from regretless_bot.reading.cells import Number
from regretless_bot.reading.lexicons import any_of, bare, meanings, role, spelled
from regretless_bot.reading.numbers import NUMBER, decimal_mark, read_number
from regretless_bot.wording import catalogues as wording

_CODES = "EUR|USD|GBP|CHF|PLN|CZK|SEK|NOK|DKK|HUF|RON|UAH|RUB|INR|JPY|CNY|BRL|CAD|AUD|MXN"
_CAPITALS = "AED|ARS|BGN|CLP|COP|EGP|HKD|IDR|ILS|ISK|KRW|KZT|MYR|NGN|NZD|SGD|THB|TRY|TWD|VND|ZAR"
_NAMED = meanings("currencies")
_WORDS = (
    "euros?|dollars?|bucks|pounds?|quid|kr|zł|kč|грн|rs|"
    f"{any_of(spelled('currencies', *_NAMED.values()))}"
)
CURRENCY = (
    r"(?:(?:US|[ACR]|(?<![^\W\d])r)?[$£¥¢฿\u20a0-\u20bf]|(?<=\d)[円元원]"
    rf"|(?<![^\W\d])(?:{_CAPITALS}|(?i:{_CODES}|{_WORDS}))(?![^\W\d])\.?)"
)
PER_PERSON = rf"(?i: ?(?:each|pp|p\.p\.|{role('each')}|(?:per |/ ?)(?:person|head)))?"
THOUSANDS = r"(?i:[kк]\b| ?(?:тыс(?:яч[аи]?)?|т(?=\. ?р\b)|mil|tsd|thousand|tausend)\b\.?)"
AMOUNT = re.compile(
    rf"(?P<sign>[-+−–]?) ?(?P<before>{CURRENCY})? ?(?P<late_sign>[-−]?)(?P<number>{NUMBER})"
    rf"(?P<thousands>{THOUSANDS})?(?:[.,]-)? ?(?P<after>{CURRENCY})?"
)
BUDGET_LABEL = re.compile(
    r"(?i:(?:(?:max(?:imum|\.)?|total|our) )?budget(?: (?:limit|cap|max|total))?"
    r"|max(?:imum|\.)? (?:price|cost|spend|total)|(?:price|cost|spending) (?:limit|cap)"
    rf"|{role('budget')})"
    rf"{PER_PERSON}(?: ?[(\[](?:{CURRENCY}|max|total|{PER_PERSON})[)\]]| in {CURRENCY})?"
)
BUDGET = re.compile(
    rf"(?P<label>{BUDGET_LABEL.pattern})(?![^\W\d]) ?(?:[:=]|is |[-–] )? ?"
    rf"(?i:{role('at most', 'until')}\.?|max(?:imum|\.)?|up to|at most|<=|≤)? ?"
    rf"(?P<amount>.*?\d.*?)(?i: ?(?:max|total|in all))?{PER_PERSON}\.?"
)
_ROUGHLY = r"(?:about|around|roughly|approx(?:imately|\.)?|ca\.?|under|below|less than|~)"
_AT_MOST = (
    r"(?:max(?:imum|\.)?|limit|cap|up to|at most|(?:no|not|nothing) (?:more than|over|above))"
)
# Limits in other words, which are worth confirming.
SPOKEN_BUDGET = re.compile(
    rf"(?i:(?:{BUDGET_LABEL.pattern})(?: ?[:=]| is| of)? ?(?:{_ROUGHLY}|no more than)"
    rf"|{_AT_MOST}{PER_PERSON} ?[:=]? ?{_ROUGHLY}?"
    r"|(?P<verb>(?:(?:we|i|it|let['’]?s|can|only|must|should|cannot|\w+n['’]?t|not|do|want to) )*"
    r"(?:spend|pay|afford|keep it|(?:go|stay|cost)(?= (?:over|above|under|below|more))))"
    rf"(?: (?:more than|over|above)| {_AT_MOST}| {_ROUGHLY})?"
    rf"|{_ROUGHLY}) ?(?P<amount>\S*\d.*?){PER_PERSON}(?i: ?(?:max|tops|at most|total|in all))?[.!]?"
)
_OTHER_NAMES = {
    "€": "eur euro euros",
    "$": "usd us$ dollar dollars bucks",
    "£": "gbp pound pounds quid",
    "₹": "inr",
    "₽": "rub",
    "R$": "brl r$",
    "zł": "pln",
    "Kč": "czk",
    "₴": "uah грн",
}
_SYMBOLS = {name: sign for sign, names in _OTHER_NAMES.items() for name in names.split()}
_LARGEST = 1e12
_PRICE = re.compile(AMOUNT.pattern + PER_PERSON)


class Amount(NamedTuple):
    """As written. What its points and commas mean can depend on the amounts around it."""

    number: str
    factor: int
    currency: str
    exact: bool = False
    """A workbook held it as a number, so it has one meaning."""

    @classmethod
    def of(cls, found: re.Match[str]) -> "Amount":
        negative = found["sign"] not in ("", "+") or found["late_sign"]
        currency = found["before"] or found["after"] or ""
        currency = _NAMED.get(bare(currency).rstrip("."), currency)
        return cls(
            re.sub("[ '’]", "", found["number"]),
            (-1 if negative else 1) * (1000 if found["thousands"] else 1),
            _SYMBOLS.get(currency.lower().rstrip("."), currency.rstrip(".")),
            isinstance(found.string, Number),
        )


def is_amount(text: str) -> bool:
    return bool(_PRICE.fullmatch(text))


def read_amount(text: str, label: str = "") -> Amount:
    """In the currency that its `label` names, if it names none itself."""
    if not (found := _PRICE.fullmatch(text)):
        raise RegretlessError(wording.UNREADABLE_PRICE.format(text=text[:60]))
    amount, unit = Amount.of(found), re.search(CURRENCY, label)
    if unit and not amount.currency:
        return amount._replace(currency=read_amount(f"0{unit[0]}").currency)
    return amount


class Notation:
    """How a set of amounts uses points and commas."""

    def __init__(self, amounts: Iterable[Amount], *, money: bool) -> None:
        self._money = money
        # Those who write 1.000 also write 0.2k.
        typed = (a for a in amounts if not a.exact and abs(a.factor) == 1)
        self._decimal_marks = {decimal_mark(a.number) for a in typed} - {""}

    def value(self, amount: Amount) -> float:
        size = read_number(amount.number, has_decimals=amount.exact or self._has_decimals(amount))
        if size is None:
            raise RegretlessError(wording.UNREADABLE_PRICE.format(text=amount.number[:60]))
        if abs(value := amount.factor * size) > _LARGEST:
            raise RegretlessError(wording.TOO_GREAT.format(text=amount.number[:60], limit=_LARGEST))
        return round(value, 9)

    def _has_decimals(self, amount: Amount) -> bool | None:
        """Prices seldom have three decimals, but weights and lengths do."""
        if any(mark in amount.number for mark in self._decimal_marks):
            return None if self._money else True
        return False if self._money or self._decimal_marks else None


def one_currency(amounts: Iterable[Amount]) -> str:
    used = list({a.currency.casefold(): a.currency for a in amounts if a.currency}.values())
    if len(used) > 1:
        raise RegretlessError(wording.MIXED_CURRENCIES.format(first=used[0], second=used[1]))
    return used[0] if used else ""
