"""Where a sentence names options: by a whole name, or by whole words of one or of several."""

import calendar
import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from regretless_bot.reading import lexicons
from regretless_bot.reading.lexicons.glosses import forms_of, in_english
from regretless_bot.reading.names import candidates, letters

WORD = re.compile(r"\d+(?::\d\d)?(?: ?[ap]m\b)|\d+:\d\d|\w+(?:'\w+)?|&", re.I)
_LONGEST, _LONGEST_DAY = 12, 100
_SMALL_WORDS = {"the", "on", "at", "of", "all"}
_SHORT = {
    letters(spelling): name[:3]
    for name in (name.lower() for name in (*calendar.day_name, *calendar.month_name[1:]))
    for spelling in (name, f"{name}s", *lexicons.spelled("times", name, f"{name}s"))
    if len(spelling) > 3 or not spelling.isascii()
} | {"tues": "tue", "weds": "wed", "thur": "thu", "thurs": "thu", "sept": "sep"}


class Mention(NamedTuple):
    start: int
    end: int
    names: tuple[str, ...]


def mentions(
    text: str, names: Sequence[str], is_common: Callable[[str], bool]
) -> Iterator[Mention]:
    """A common word, such as "no" or "the", is not enough to point at a longer name."""
    words, first = list(WORD.finditer(text)), 0
    spelled = {name: list(map(_keys, forms_of(name))) for name in names}
    while first < len(words):
        word, size = words[first], 1
        if runs := list(_runs(words[first : first + _LONGEST], spelled, is_common)):
            size, fitting = runs[-1]
            yield Mention(word.start(), words[first + size - 1].end(), tuple(fitting))
        elif len(word[0]) > 3 and word[0].isalpha():
            alike = [] if is_common(word[0]) else candidates(word[0], names)
            if len(alike) == 1:
                yield Mention(*word.span(), tuple(alike))
        first += size


def _runs(
    words: list[re.Match[str]],
    spelled: dict[str, list[list[str]]],
    is_common: Callable[[str], bool],
) -> Iterator[tuple[int, list[str]]]:
    """How many of the first words point at names, and at which."""
    fitting, run, is_telling = list(spelled), list[str](), False
    for word in words:
        run.append(_key(word[0]))
        fitting = [name for name in fitting if any(_holds(form, run) for form in spelled[name])]
        if not fitting:
            return
        is_telling |= not (word[0].isdecimal() or is_common(word[0]))
        if whole := [name for name in fitting if run in spelled[name]]:
            yield len(run), whole
        elif is_telling and not re.search("[,;\n]", word.string[words[0].start() : word.end()]):
            yield len(run), fitting


def slots_on(typed: str, names: Sequence[str]) -> list[str]:
    """So "Sunday" is every slot on that day, and "sun 2pm" those at that time."""
    for english in in_english(typed, "times") if len(typed) <= _LONGEST_DAY else ():
        said = set(_keys(english)) - _SMALL_WORDS
        fitting = [n for n in names if any(said <= set(_keys(form)) for form in forms_of(n))]
        if said and fitting:
            return fitting
    return []


def _holds(name: list[str], run: list[str]) -> bool:
    """All of the run, in its order."""
    rest = iter(name)
    return all(key in rest for key in run)


def _keys(text: str) -> list[str]:
    return list(map(_key, WORD.findall(text)))


@lru_cache(maxsize=4096)
def _key(word: str) -> str:
    """Equal for "Tuesday" and "Tue", "5th" and "5", and "2pm" and "14:00"."""
    word = re.sub(r"(?i)(?<=\d)(?:st|nd|rd|th)$", "", word)
    if clock := re.fullmatch(r"(\d\d?)(?=\D)(:\d\d)? ?(?:([ap])m)?", word.lower()):
        hour = int(clock[1]) % 12 + 12 * (clock[3] == "p") if clock[3] else int(clock[1])
        return f"{hour}{clock[2] or ':00'}"
    return _SHORT.get(letters(word), letters(word))
