"""A reply to a draft that takes options away: `remove 1 and 3`, `actually not Sunday`."""

import re
from collections.abc import Sequence

from regretless_bot.reading.doubts import Doubts
from regretless_bot.reading.lexicons import role
from regretless_bot.reading.lexicons.glosses import forms_of, in_english
from regretless_bot.reading.names import candidates, letters, match_option, on_the_card
from regretless_bot.votes.spec import Option
from regretless_bot.wording import openings

_REMOVAL = re.compile(
    r"(?:(?:actually|oh|oops|sorry|wait|and|please)\W+)*"
    rf"(?:(remove|delete|drop|scrap|{role('remove')})|not|no|without|except"
    rf"|{role('without', 'except', 'not')})\s+(.+?)[.!]*",
    re.I,
)
_AND = f"and|or|{role('and', 'or')}"
BETWEEN_NAMES = re.compile(rf"\s*[,;]\s*(?:(?:{_AND})\s)?|\s+(?:{_AND}|&)\s+", re.I)
_SMALL_WORDS = ("the", "on", "at", "of")
_ARTICLE = re.compile(rf"^(?:the|{role('article')}) ", re.I)


def _as_name(typed: str, names: Sequence[str]) -> str:
    """After "without", a name may have an article."""
    return typed if candidates(typed, names) else _ARTICLE.sub("", typed)


def without_named(
    reply: str, options: Sequence[Option], doubts: Doubts | None = None
) -> list[Option] | None:
    """None if the reply is no removal. With `doubts`, "No pizza" may be an option too."""
    if not (found := _REMOVAL.fullmatch(reply.strip())):
        return None
    names = [option.name for option in options]
    parts = [found[2]] if found[2] in names else BETWEEN_NAMES.split(found[2])
    if doubts and not found[1]:
        readings = (openings.leave_out(found[2]), True), (openings.as_option(reply), False)
        is_known = all(candidates(_as_name(part, names), names) for part in parts)
        if not (is_known and doubts.ask(openings.what_is(reply), *readings)):
            return None
    find = slots_named if any(option.slot for option in options) else option_named
    numbered = {part: on_the_card(_ARTICLE.sub("", part), names) for part in filter(None, parts)}
    gone = {name for p, one in numbered.items() for name in ([one] if one else find(p, names))}
    return [option for option in options if option.name not in gone]


def option_named(typed: str, names: Sequence[str]) -> list[str]:
    return [match_option(_as_name(typed, names), names)]


def slots_named(typed: str, names: Sequence[str]) -> list[str]:
    if typed in names or on_the_card(typed, names):
        return option_named(typed, names)
    # "Sunday" is every slot on that day, and "sun 10:00" those at that time.
    for words in filter(None, map(_date_words, in_english(typed, "times"))):
        if fitting := [n for n in names if any(words <= _date_words(f) for f in forms_of(n))]:
            return fitting
    return option_named(typed, names)


def _date_words(text: str) -> set[str]:
    words = {letters(word) for word in text.split() if word not in _SMALL_WORDS}
    return {word[:3] if word.isalpha() else word.rstrip("stndrh") for word in words}
