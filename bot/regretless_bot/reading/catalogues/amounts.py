"""Prices and other numbers, with their signs, currencies and separators."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from regretless import RegretlessError
from regretless_bot.reading.cells import Number
from regretless_bot.reading.lexicons import any_of, bare, meanings, role, spelled
from regretless_bot.wording import catalogues as wording

_CODES = "EUR|USD|GBP|CHF|PLN|CZK|SEK|NOK|DKK|HUF|RON|UAH|RUB|INR|JPY|CNY|BRL|CAD|AUD|MXN"
_CAPITALS = "AED|ARS|BGN|CLP|COP|EGP|HKD|IDR|ILS|ISK|KRW|KZT|MYR|NGN|NZD|SGD|THB|TRY|TWD|VND|ZAR"
_NAMED = meanings("currencies")
_WORDS = f"euros?|dollars?|kr|zł|kč|грн|rs|{any_of(spelled('currencies', *_NAMED.values()))}"
CURRENCY = (
    r"(?:(?:US|[ACR])?[$£¥¢฿\u20a0-\u20bf]|(?<=\d)[円元원]"
    rf"|(?<![^\W\d])(?:{_CAPITALS}|(?i:{_CODES}|{_WORDS}))(?![^\W\d])\.?)"
)
# As a spreadsheet writes it. Without a point or a sign, 3E4 is a seat.
_EXPONENT = r"\d(?:[.,]\d+[eE][-+]?|[eE][-+])\d\d?(?!\d)"
NUMBER = rf"(?:{_EXPONENT}|\d{{1,3}}(?:[ '’]\d{{3}})+(?!\d)(?:[.,]\d+)?|\d+(?:[.,]\d+)*|\.\d+)"
PER_PERSON = rf"(?i: ?(?:each|pp|p\.p\.|{role('each')}|(?:per |/ ?)(?:person|head)))?"
THOUSANDS = r"(?i:[kк]\b| ?(?:тыс|mil|tsd)\b\.?)"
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
_SYMBOLS = {"EUR": "€", "EURO": "€", "USD": "$", "US$": "$", "DOLLAR": "$", "GBP": "£", "INR": "₹"}
_LARGEST = 1e12
_PRICE = re.compile(AMOUNT.pattern + PER_PERSON)
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")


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
            _SYMBOLS.get(currency.upper().rstrip(".").removesuffix("S"), currency),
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
        self._decimal_marks = {_decimal_mark(a.number) for a in amounts if not a.exact} - {""}

    def value(self, amount: Amount) -> float:
        if amount.exact or re.fullmatch(_EXPONENT, amount.number):
            size = float(amount.number.replace(",", "."))
        else:
            size = self._size(amount.number)
        if abs(value := amount.factor * size) > _LARGEST:
            raise RegretlessError(wording.TOO_GREAT.format(text=amount.number[:60], limit=_LARGEST))
        return round(value, 9)

    def _size(self, number: str) -> float:
        mark = _decimal_mark(number)
        if unclear := _THOUSANDS_OR_DECIMALS.fullmatch(number):
            seen_as_decimal = unclear[1] in self._decimal_marks
            if seen_as_decimal and not self._money:
                mark = unclear[1]
            # Prices seldom have three decimals, but weights and lengths do.
            elif seen_as_decimal or not (self._money or self._decimal_marks or unclear[1] == ","):
                whole = number.replace(unclear[1], "")
                raise RegretlessError(
                    wording.AMBIGUOUS_NUMBER.format(text=number, whole=whole, fraction=number)
                )
        whole, _, decimals = number.rpartition(mark) if mark else (number, "", "")
        if not re.fullmatch(r"\d*|\d{1,3}(?:[.,]\d{2,3})*[.,]\d{3}", whole):
            raise RegretlessError(wording.UNREADABLE_PRICE.format(text=number[:60]))
        return float(f"0{re.sub('[.,]', '', whole)}.{decimals}0")


def one_currency(amounts: Iterable[Amount]) -> str:
    used = list({a.currency.casefold(): a.currency for a in amounts if a.currency}.values())
    if len(used) > 1:
        raise RegretlessError(wording.MIXED_CURRENCIES.format(first=used[0], second=used[1]))
    return used[0] if used else ""


def _decimal_mark(number: str) -> str:
    """The mark that can only be a decimal one, if there is any."""
    marks = re.findall("[.,]", number)
    if not marks or marks.count(marks[-1]) > 1 or _THOUSANDS_OR_DECIMALS.fullmatch(number):
        return ""
    return str(marks[-1])
