"""Whether a new name may be one that is on the list already, in other words."""

import re
from collections.abc import Sequence

from regretless_bot.reading.names import is_slip, words_of

_FILLERS = {"the", "a", "an", "by", "of", "and", "el", "la", "le", "der", "die", "das", "o"}
_SHORTEST_WITH_A_SLIP = 5
"""Tea and Sea are two options."""


def lookalike(name: str, names: Sequence[str]) -> str | None:
    """The same but for accents, signs, articles, word order, a slip, or some more words."""
    words = _telling(name)
    return next((other for other in names if _are_alike(words, _telling(other))), None)


def _telling(name: str) -> Sequence[str]:
    return [word for word in words_of(name) if word not in _FILLERS] or words_of(name) or [name]


def _are_alike(one: Sequence[str], other: Sequence[str]) -> bool:
    numbers = [re.findall("[0-9]+", " ".join(words)) for words in (one, other)]
    if all(numbers) and numbers[0] != numbers[1]:  # Room 101 and Room 102.
        return False
    short, long = sorted((one, other), key=len)
    has_all = all(any(_is_near(word, each) for each in long) for word in short)
    return has_all or _is_near("".join(one), "".join(other))


def _is_near(one: str, other: str) -> bool:
    is_long = max(len(one), len(other)) >= _SHORTEST_WITH_A_SLIP
    return one == other or (is_long and is_slip(one, other))
