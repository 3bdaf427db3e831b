"""A length of time: `1h30`, `half an hour`, `10 more minutes`."""

import re

from regretless_bot.reading.lexicons.time_words import DAY, NUMBERS, UNITS
from regretless_bot.reading.numbers import read_number

_NEXT_SMALLER = {60: 1, 3600: 60, DAY: 3600}
_AMOUNT = r"([0-9]{1,9}(?:[.,][0-9]{1,2})?) ?([a-z]*)"
_NUMBER_WORDS = {"a couple of": 2, "an": 1, "a": 1, **NUMBERS}
_ANOTHER = r"\b(?:an? )?(?:another|extra|additional|further) "
_IN_FIGURES = (
    (r"^(?:it )?(?:(?:(?:in|by|for|after|within|plus|add|more) )+|\+ ?)", ""),
    (r" (?:from now|please)$|[.!]$", ""),
    (r"^another for ", "another "),
    (rf"{_ANOTHER}(?=(?:{'|'.join(UNITS)})\b)", "1 "),
    (_ANOTHER, ""),
    (r"^(?:on |of )+(?=[0-9a-z])", ""),
    (r"^(?=(?:minute|hour|day|week|month)s?\b)", "1 "),
    (r" (?:more|longer|later|extra)\b", ""),
    (r"\b(?:a )?half[ -](?:an? )?", "0.5 "),
    (r"\b(?:a )?quarter (?:of an )?", "0.25 "),
    *((rf"\b{word} ", f"{number} ") for word, number in _NUMBER_WORDS.items()),
    (r"([0-9]+) and 0\.5 ", r"\1.5 "),
    (r"([0-9]+) ([a-z]+) and 1 half$", r"\1.5 \2"),
)


def length_of(text: str) -> float | None:
    """In seconds. `text` is English, in small letters."""
    for words, figures in _IN_FIGURES:
        text = re.sub(words, figures, text)
    amounts = re.findall(_AMOUNT, text)
    if not amounts or re.sub(rf"{_AMOUNT}|and|, | ", "", text):
        return None
    seconds, unit = 0.0, None
    for amount, name in amounts:
        unit = UNITS.get(name) if name else _NEXT_SMALLER.get(unit or 0)  # 1h30
        if unit is None:
            return None
        seconds += (read_number(amount) or 0) * unit
    return seconds
