"""Option names as people type them: which spellings are one name, and which name is meant."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz.distance import OSA

from regretless.sentences import Sentence
from regretless_bot.limits import Refusal
from regretless_bot.reading.lexicons import stem
from regretless_bot.votes.spelling import fold
from regretless_bot.wording import ballot_refusals

_BLANK_MARKS = {"", "-", "--", "n/a", "na", "#n/a", "nan", "null"}
_CARD_NUMBER = re.compile(r"#?(\d{1,3})[.)\u20e3]?")
_OPENING_NUMBER = re.compile(r"\W*(\d{1,3})(?!\d)")


class Ambiguous(Refusal):
    def __init__(
        self, typed: str, candidates: Sequence[str], question: Sentence | None = None
    ) -> None:
        super().__init__(question or ballot_refusals.WHICH_OPTION.format(typed=typed))
        self.typed, self.candidates = typed, list(candidates)

    def __reduce__(self) -> tuple[object, ...]:
        return Ambiguous, (self.typed, self.candidates, self.cause)


def is_blank(cell: str) -> bool:
    return fold(cell) in _BLANK_MARKS


@lru_cache(maxsize=4096)
def letters(text: str) -> str:
    """What is left without accents, spaces and punctuation. A number keeps its sign."""
    text = unicodedata.normalize("NFKD", fold(text).replace("&", "and"))
    sign = text[0] if re.match(r"[-+]\d", text) else ""
    return sign + "".join(character for character in text if character.isalnum())


def match_option(typed: str, names: Sequence[str]) -> str:
    fitting = candidates(typed, names)
    if not fitting:
        raise Refusal(ballot_refusals.UNKNOWN_OPTION.format(typed=typed))
    if len(fitting) > 1:
        raise Ambiguous(typed, fitting)
    return fitting[0]


def on_the_card(typed: str, names: Sequence[str]) -> str | None:
    """The name that has this number."""
    number = _CARD_NUMBER.fullmatch(fold(typed))
    return names[int(number[1]) - 1] if number and 1 <= int(number[1]) <= len(names) else None


def candidates(typed: str, names: Sequence[str]) -> list[str]:
    """The names that fit at the strictest level at which any does."""
    folded = fold(typed)
    if exact := [name for name in names if fold(name) == folded]:
        return exact
    if by_number := _by_number(folded, names):
        return by_number
    if not (key := letters(typed)):  # An emoji can stand for the name that holds it.
        return [name for name in names if not folded.isascii() and folded in fold(name)]
    if same := [name for name in names if letters(name) == key]:
        return same
    if prefixed := [name for name in names if letters(name).startswith(key)]:
        return prefixed
    if len(key) < 3:
        return []
    if by_word := [name for name in names if any(end.startswith(key) for end in _endings(name))]:
        return by_word
    words = [word for word in map(letters, typed.split()) if word]
    if len(words) > 1 and len(words[-1]) < 3:
        return []  # In "thai p" or "thai 2", the short word is another option, not a slip.
    slips = [name for name in names if _is_slip(words, name)]
    return slips or [name for name in names if _is_inflected(typed, name)]


def _by_number(typed: str, names: Sequence[str]) -> list[str]:
    """Among "2 nights" and "3 nights", or "-1" and "+1", a bare number has several readings."""
    numbered = on_the_card(typed, names)
    fitting = [numbered] if numbered else []
    if typed.isdecimal() and len(typed) <= 3:
        openings = {name: _OPENING_NUMBER.match(fold(name)) for name in names}
        fitting += [n for n, found in openings.items() if found and int(found[1]) == int(typed)]
    return list(dict.fromkeys(fitting))


@lru_cache(maxsize=1024)
def _endings(name: str) -> list[str]:
    words = name.split()
    return [letters(" ".join(words[start:])) for start in range(1, len(words))]


def _is_slip(words: list[str], name: str) -> bool:
    """A changed digit is another time or room, and an extra word in front may be a "no"."""
    key, target = "".join(words), letters(name)
    return (
        OSA.distance(key, target) <= (1 if len(key) < 8 else 2)
        and re.findall(r"[-+\d]", key) == re.findall(r"[-+\d]", target)
        and "".join(words[1:]) != target
    )


def _is_inflected(typed: str, name: str) -> bool:
    """As "тайской" is a form of the first word of "Тайская кухня"."""
    stems = stem(fold(typed)).split()
    return not typed.isascii() and stem(fold(name)).split()[: len(stems)] == stems
