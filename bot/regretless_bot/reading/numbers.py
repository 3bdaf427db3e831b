"""Numbers as people and spreadsheets write them: `1 200,50`, `1.2E+03`, `60%`, `2/3`, `drei`."""

import re

from regretless_bot.limits import Refusal
from regretless_bot.reading.lexicons import time_words
from regretless_bot.reading.lexicons.glosses import in_english
from regretless_bot.votes.spelling import fold
from regretless_bot.wording import catalogues as wording

_LONGEST = 60
# As a spreadsheet writes it. Without a point or a sign, 3E4 is a seat.
_EXPONENT = r"\d(?:[.,]\d{1,20}[eE][-+]?|[eE][-+])\d\d?(?!\d)"
NUMBER = (
    rf"(?:{_EXPONENT}|\d{{1,3}}(?:[ '’]\d{{3}}){{1,9}}(?!\d)(?:[.,]\d{{1,30}})?"
    r"|\d{1,30}(?:[.,]\d{1,30}){0,9}|\.\d{1,30})"
)
"""Finds one in a text. It may yet be no number, as 1.2.3 is not."""
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")


class AmbiguousNumber(Refusal):
    """1,500 is fifteen hundred to some people, and one and a half to others."""


def read_number(text: str, *, has_decimals: bool | None = None) -> float | None:
    """None if it is no number. `has_decimals` settles 1,500 and 1.500, which else are refused."""
    found = re.fullmatch(rf"([-+]?) ?({NUMBER})", fold(text)) if len(text) <= _LONGEST else None
    if not found:
        return None
    sign, number = found[1], re.sub("[ ']", "", found[2])
    if "e" in number:
        return float(sign + number.replace(",", "."))
    mark = decimal_mark(number)
    if unclear := _THOUSANDS_OR_DECIMALS.fullmatch(number):
        if has_decimals is None:
            raise _ambiguous(number)
        mark = unclear[1] if has_decimals else ""
    whole, _, decimals = number.rpartition(mark) if mark else (number, "", "")
    if not re.fullmatch(r"\d*|\d{1,3}(?:[.,]\d{2,3})*[.,]\d{3}", whole):
        return None
    return float(f"{sign}0{re.sub('[.,]', '', whole)}.{decimals}0")


def read_count(text: str) -> int | None:
    """A whole number that is not negative, in figures or in a word of any language."""
    if len(text) > _LONGEST:
        return None
    typed = fold(text)
    # 1.000 is a German's thousand, and a spreadsheet's one.
    number = read_number(typed, has_decimals=None if typed.endswith(".000") else False)
    if number is not None:
        return int(number) if number >= 0 and number.is_integer() else None
    words = in_english(typed, "numbers")
    return time_words.NUMBERS.get(typed) or next(map(int, filter(str.isdecimal, words)), None)


def read_share(text: str) -> float | None:
    """A percentage or a fraction, with 1 for the whole."""
    typed = fold(text)
    if typed.endswith(("%", "percent")):
        percent = read_number(typed.removesuffix("percent").rstrip("% "), has_decimals=True)
        return None if percent is None else percent / 100
    fraction = re.fullmatch(r"([\d.,]{1,18}) ?[/⁄] ?([1-9]\d{0,17})", typed)
    if fraction and (part := read_number(fraction[1])) is not None:
        return part / int(fraction[2])
    return None


def decimal_mark(number: str) -> str:
    """The mark that can only be a decimal one, if there is any."""
    marks = re.findall("[.,]", number)
    if not marks or marks.count(marks[-1]) > 1 or _THOUSANDS_OR_DECIMALS.fullmatch(number):
        return ""
    return str(marks[-1])


def _ambiguous(number: str) -> AmbiguousNumber:
    fraction = number.rstrip("0").rstrip(".,") if number.endswith("0") else f"{number}0"
    whole = re.sub("[.,]", "", number)
    return AmbiguousNumber(
        wording.AMBIGUOUS_NUMBER.format(text=number, whole=whole, fraction=fraction)
    )
