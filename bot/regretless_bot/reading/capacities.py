"""How many people can have an option, as it is written beside the name: `Dishes ×2`."""

import re
from typing import NamedTuple

from regretless_bot.reading.lexicons import role

PEOPLE = (
    r"(?:people|persons?|ppl|pax|pers\.?|places?|spots?|slots?|spaces?|seats?|beds?|members?"
    rf"|volunteers?|helpers?|students?|needed|{role('people')})"
)
_AT_MOST = rf"(?:(?:for|needs?|max\.?|up to|at most|{role('at most')}):? ?)"
_COUNT = r"(?P<count>-?[0-9]+(?:[.,][0-9]+)?)"
_SMALL = r"(?P<count>[1-9][0-9]{0,2})"
_RANGE = r"(?:[0-9]+ ?[-–] ?)?"
_TIMES = "[x×✕✖*х]\ufe0f?"
_NAME = r"(?P<name>.*?\S)"
_JOINT = r"(?: ?[,:=]| [-–—])"
_IN_WORDS = rf"(?i:{_AT_MOST}*{_RANGE}{_COUNT} ?{PEOPLE}(?: max\.?| needed)?)"

_PLAIN = (
    rf"{_NAME} ?[(\[] ?(?i:{_TIMES}|{_AT_MOST}) ?{_COUNT} ?[)\]]",
    rf"{_NAME} ?[(\[] ?{_COUNT} ?(?i:{_TIMES}) ?[)\]]",
    rf"{_NAME} ?[(\[] ?{_IN_WORDS} ?[)\]]",
    rf"{_NAME}{_JOINT} {_IN_WORDS}",
    rf"{_NAME}{_JOINT}? {_TIMES}{_COUNT}",
    rf"{_NAME}(?<![0-9]){_JOINT}?(?: {_TIMES} | ?[×✕✖*] ?){_COUNT}",
    rf"{_NAME}{_JOINT}? {_COUNT}{_TIMES}",
    rf"{_COUNT}(?:(?i:{_TIMES})| {_TIMES}) (?P<name>\D.*)",
    rf"{_COUNT}×(?P<name>\D.*)",
)
_DOUBTFUL = (
    rf"{_NAME} {_IN_WORDS}",  # Talk 3 slots
    rf"{_IN_WORDS}(?::| [-–—]| (?i:{_AT_MOST}))? (?P<name>.+)",
    rf"{_NAME} ?[(\[]{_SMALL}[)\]]",
    rf"{_NAME}(?:{_JOINT} |(?<![0-9])[,:=]){_SMALL}",
    rf"{_NAME}(?: X ?| {_TIMES} |(?<=[^\W\d]{{3}})x){_SMALL}",  # BMW X3, Room 3 x 2
)
_BARE = rf"{_NAME} {_SMALL}"
_LONGEST = 200


class Capacity(NamedTuple):
    name: str
    number: str
    """As it was typed."""
    doubtful_form: int | None
    """Items in the same form are meant the same way. None if it is plain."""


def capacity_in(text: str, *, may_be_bare: bool = False) -> Capacity | None:
    """`Room 2` and `4x4 trip` have none."""
    if len(text) > _LONGEST or not re.search("[0-9]", text):
        return None
    forms = [*_PLAIN, *_DOUBTFUL, *([_BARE] if may_be_bare else [])]
    for form, pattern in enumerate(forms):
        if found := re.fullmatch(pattern, text):
            return Capacity(found["name"], found["count"], None if form < len(_PLAIN) else form)
    return None


def without_capacity(text: str) -> str:
    found = capacity_in(text)
    return found.name if found and found.doubtful_form is None else text
