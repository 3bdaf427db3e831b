"""Names as people type them: which name of a list is meant, and which are nearly one name."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from rapidfuzz.distance import OSA

from regretless.sentences import Sentence
from regretless_bot.limits import MAX_OPTION_NAME, Refusal
from regretless_bot.reading.lexicons import stem
from regretless_bot.votes.spelling import fold
from regretless_bot.wording import ballot_refusals
from regretless_bot.wording.text import clip

_BLANK_MARKS = {"", "-", "--", "n/a", "na", "#n/a", "nan", "null"}
_CARD_NUMBER = re.compile(r"#?(\d{1,3})[.)\u20e3]?")
_OPENING_NUMBER = re.compile(r"\W*(\d{1,3})(?!\d)")
_SHORTEST_PART, _LETTERS_FOR_TWO_SLIPS = 3, 8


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
    return sign + "".join(filter(str.isalnum, text))


@lru_cache(maxsize=1024)
def words_of(text: str) -> tuple[str, ...]:
    """The `letters` of each word."""
    return tuple(filter(None, map(letters, re.split(r"[ /]|(?<=\w)-", fold(text)))))


def is_slip(typed: str, name: str) -> bool:
    """The same letters but for one, or two in a long word. A changed digit is another room."""
    one, other = letters(typed), letters(name)
    slips = (len(one) >= _SHORTEST_PART) + (len(one) >= _LETTERS_FOR_TWO_SLIPS)
    return (
        bool(one)
        and OSA.distance(one, other, score_cutoff=slips) <= slips
        and re.findall(r"[-+\d]", one) == re.findall(r"[-+\d]", other)
    )


def closest(typed: str, names: Iterable[str]) -> str | None:
    """Of the names that `typed` may be a slip for, the nearest."""
    slips = (name for name in names if is_slip(typed, name))
    return min(slips, key=lambda name: OSA.distance(letters(typed), letters(name)), default=None)


def match_option(typed: str, names: Sequence[str]) -> str:
    fitting = candidates(typed, names)
    if not fitting:
        raise Refusal(ballot_refusals.UNKNOWN_OPTION.format(typed=clip(typed, MAX_OPTION_NAME)))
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
    if exact := [name for name in names if fold(name) == folded] or _by_number(folded, names):
        return exact
    if not letters(typed):  # An emoji can stand for the name that holds it.
        return [name for name in names if not folded.isascii() and folded in fold(name)]
    for fits in (_is_same, _begins, _begins_a_word, _is_misspelt, _is_inflected):
        if fitting := [name for name in names if fits(typed, name)]:
            return fitting
    return []


def _by_number(typed: str, names: Sequence[str]) -> list[str]:
    """Among "2 nights" and "3 nights", or "-1" and "+1", a bare number has several readings."""
    numbered = on_the_card(typed, names)
    fitting = [numbered] if numbered else []
    if typed.isdecimal() and len(typed) <= 3:
        openings = {name: _OPENING_NUMBER.match(fold(name)) for name in names}
        fitting += [n for n, found in openings.items() if found and int(found[1]) == int(typed)]
    return list(dict.fromkeys(fitting))


def _is_same(typed: str, name: str) -> bool:
    return letters(name) == letters(typed)


def _begins(typed: str, name: str) -> bool:
    return letters(name).startswith(letters(typed))


def _begins_a_word(typed: str, name: str) -> bool:
    key = letters(typed)
    if len(key) < _SHORTEST_PART or key not in letters(name):
        return False
    words = words_of(name)
    return any("".join(words[start:]).startswith(key) for start in range(1, len(words)))


def _is_misspelt(typed: str, name: str) -> bool:
    """The whole name, or some of its words, as "piza" is for "Pizza Hut"."""
    words, theirs = words_of(typed), words_of(name)
    # In "thai p" the short word is another option, and a word in front may be a "no".
    if (words[1:] and len(words[-1]) < _SHORTEST_PART) or "".join(words[1:]) == letters(name):
        return False
    key, size = letters(typed), len(words)
    runs = ("".join(theirs[at : at + size]) for at, word in enumerate(theirs) if word[0] == key[0])
    return is_slip(key, name) or (len(key) > _SHORTEST_PART and any(is_slip(key, r) for r in runs))


def _is_inflected(typed: str, name: str) -> bool:
    """As "тайской" is a form of the first word of "Тайская кухня"."""
    if typed.isascii() or len(typed) > 2 * len(name):
        return False
    stems = stem(fold(typed)).split()
    return stem(fold(name)).split()[: len(stems)] == stems
