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
    words = list(WORD.finditer(text))
    keys = [_key(word[0]) for word in words]
    spelled = {name: list(map(_keys, forms_of(name))) for name in names}
    first = 0
    while first < len(words):
        fitting, found = list(names), None
        for last in range(first, min(first + _LONGEST, len(words))):
            run = keys[first : last + 1]
            fitting = [n for n in fitting if any(_holds(form, run) for form in spelled[n])]
            if not fitting:
                break
            start, end = words[first].start(), words[last].end()
            whole = [name for name in fitting if run in spelled[name]]
            if re.search("[,;\n]", text[start:end]) and not whole:
                continue
            is_telling = not all(
                is_common(w[0]) or w[0].isdecimal() for w in words[first : last + 1]
            )
            if whole or is_telling:
                found = last, Mention(start, end, tuple(whole or fitting))
        word = words[first]
        if not found and len(word[0]) > 3 and word[0].isalpha() and not is_common(word[0]):
            alike = candidates(word[0], names)
            found = (first, Mention(*word.span(), tuple(alike))) if len(alike) == 1 else None
        if found:
            first = found[0]
            yield found[1]
        first += 1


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
