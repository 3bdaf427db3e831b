"""Whether a new name may be one that is on the list already, in other words."""

import re
from collections.abc import Sequence

from rapidfuzz.distance import OSA

from regretless_bot.reading.names import letters

_FILLERS = {"the", "a", "an", "by", "of", "and", "el", "la", "le", "der", "die", "das", "o"}
_LETTERS_PER_SLIP = 5


def lookalike(name: str, names: Sequence[str]) -> str | None:
    """The same but for accents, signs, articles, word order, a slip, or some more words."""
    words = _words(name)
    return next((other for other in names if _are_alike(words, _words(other))), None)


def _words(name: str) -> list[str]:
    words = [word for word in map(letters, re.split(r"[\s/–—-]+", name)) if word]
    return [word for word in words if word not in _FILLERS] or words or [name]


def _are_alike(one: list[str], other: list[str]) -> bool:
    numbers = [re.findall("[0-9]+", " ".join(words)) for words in (one, other)]
    if all(numbers) and numbers[0] != numbers[1]:  # Room 101 and Room 102.
        return False
    short, long = sorted((one, other), key=len)
    has_all = all(any(_is_slip(word, each) for each in long) for word in short)
    return has_all or _is_slip("".join(one), "".join(other))


def _is_slip(one: str, other: str) -> bool:
    return OSA.distance(one, other) <= min(max(len(one), len(other)) // _LETTERS_PER_SLIP, 2)
