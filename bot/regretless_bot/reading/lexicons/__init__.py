"""The words that people type in other languages. All are understood in every chat.

A language is one file here and one entry in `LANGUAGES`. The English is with each grammar.
"""

import re
from collections.abc import Iterable
from functools import cache

from regretless_bot.reading.lexicons import de, es, others, pt, ru
from regretless_bot.reading.lexicons.table import Language, bare, spellings

__all__ = ["LANGUAGES", "Language", "any_of", "bare", "meanings", "role", "spelled", "stem"]

LANGUAGES = (ru.RUSSIAN, es.SPANISH, pt.PORTUGUESE, de.GERMAN, *others.FRAGMENTS)
_ACCENTS = "aáàâãä eéêè iíì oóôõö uúü cç nñ её ий '’"
_ALIKE = {letter: f"[{group}]" for group in _ACCENTS.split() for letter in group[1:]}
_ALIKE |= {"'": "['’]", " ": "[ _-]"}
_SHORTEST_STEM = 3


def spelled(table: str, *keys: str) -> list[str]:
    """Every language's spellings of these entries of one table."""
    entries = (getattr(language, table).get(key, "") for language in LANGUAGES for key in keys)
    return [spelling for entry in entries for spelling in spellings(entry)]


@cache
def meanings(table: str) -> dict[str, str]:
    """By `bare` spelling."""
    keys = {key: None for language in LANGUAGES for key in getattr(language, table)}
    return {bare(spelling): key for key in keys for spelling in spelled(table, key)}


def any_of(phrases: Iterable[str]) -> str:
    """A pattern that tries the longest first, and forgives missing or mistaken accents."""
    ordered = sorted(set(phrases), key=lambda phrase: (-len(phrase), phrase))
    patterns = ("".join(_ALIKE.get(sign) or re.escape(sign) for sign in each) for each in ordered)
    return f"(?:{'|'.join(patterns) or '(?!)'})"


@cache
def role(*roles: str) -> str:
    return any_of(spelled("roles", *roles))


_ENDING = re.compile(
    rf"(?<=\w{{{_SHORTEST_STEM}}})"
    rf"{any_of(ending for language in LANGUAGES for ending in spellings(language.endings))}\b"
)
NOT_A_LIST = "|".join(language.not_a_list for language in LANGUAGES if language.not_a_list)


def stem(text: str) -> str:
    """Equal for "тайская кухня" and "тайской кухни"."""
    return _ENDING.sub("", bare(text))
