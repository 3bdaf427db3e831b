"""Puts English in the place of another language's words, so that one grammar reads them all.

A text is glossed in one language at a time. Words that the language lacks stay as they are,
and it is for the grammar to use them or to name them.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from rapidfuzz.distance import Prefix

from regretless_bot.reading.lexicons import LANGUAGES, Language, bare, time_words
from regretless_bot.reading.lexicons.table import spellings, unaccented

_WORD = re.compile(r"[^\W\d_A-Z]+(?:'[^\W\d_]+)?|[0-9]+")
_LONGEST_PHRASE, _LONGEST_SHORT_WORD = 5, 3
_ONLY_ENGLISH = time_words.ENGLISH.difference(time_words.MONTHS)
_DAY_AND_MONTH = re.compile(rf"[0-9]\.? (?:{'|'.join(time_words.MONTHS).upper()})\b")
Span = tuple[int, int]


@dataclass(frozen=True)
class Gloss:
    typed: str
    text: str
    spans: tuple[Span, ...]
    """For each character of `text`, the part of `typed` that it stands for."""
    is_foreign: bool = False
    is_sure: bool = True
    """Unless only short words, such as "do" and "a", speak for its language."""

    @classmethod
    def of(cls, typed: str, text: str) -> "Gloss":
        """`text` has one character for each that was typed."""
        return cls(typed, text, tuple((at, at + 1) for at in range(len(typed))))

    def span(self, start: int, end: int) -> Span:
        covered = self.spans[start:end]
        return min(span[0] for span in covered), max(span[1] for span in covered)

    def sub(self, pattern: str, english: str | Callable[[re.Match[str]], str]) -> "Gloss":
        return self.edited(
            (*found.span(), found.expand(english) if isinstance(english, str) else english(found))
            for found in re.finditer(pattern, self.text)
        )

    def edited(self, edits: Iterable[tuple[int, int, str]]) -> "Gloss":
        text, spans, at = [], list[Span](), 0
        for start, end, new in edits:
            # Words that a pattern only copies keep their own places.
            kept = new.rfind(" ", 0, Prefix.similarity(self.text[start : end - 1], new[:-1])) + 1
            start, new = start + kept, new[kept:]
            text += [self.text[at:start], new]
            spans += [*self.spans[at:start], *[self.span(start, end)] * len(new)]
            at = end
        if not text:
            return self
        return replace(self, text="".join(text) + self.text[at:], spans=(*spans, *self.spans[at:]))


def _before_the_hour(found: re.Match[str]) -> str:
    return f"{int(found[2]) - 1 or 12}:{30 if found[1] == 'half' else 45}"


_HOUR, _HOURS = r"(?<![0-9:.,])([01]?[0-9]|2[0-4])", r" ?(?:hours|hrs|h)\b"
_DAY = r"(?:[a-z]+day|tomorrow)"
_PART = r"(?:morning|afternoon|evening|night)"
DAY_FIRST = r"(?<![0-9:./])([0-9]{1,2})/(0?[1-9]|1[0-2])(?:/([0-9]{4}|[0-9]{2}))?(?![0-9:/]| ?h\b)"
# What the languages have in common, once their words are English.
_WORD_ORDER: Mapping[str, str | Callable[[re.Match[str]], str]] = {
    r"(?<=[a-z]s)\.(?= [0-9])": "",  # 1 Std. 30 Min.
    r"\b(weeks|months|weekend|[a-z]+day) next\b(?! (?:[0-9]+ )?(?:days|weeks|months))": r"next \1",
    r"\b(half|quarter) to ([0-9]{1,2})\b(?![:.][0-9])": _before_the_hour,
    rf"\b(at|to|{_DAY}) {_HOUR} and a half\b(?! hours)": r"\1 \2:30",
    rf"\b(at|to|{_DAY}) {_HOUR} and a quarter\b": r"\1 \2:15",
    rf"(?<![0-9])([0-9]{{1,2}})[:.]([0-5][0-9])(?: o'clock|(?<!\.[0-9]{{2}}){_HOURS})": r"\1:\2",
    rf"{_HOUR} o'clock": r"\1:00",
    rf"\b(at|to) {_HOUR}{_HOURS}": r"\1 \2:00",
    rf"(?<=day |row )(?![1-4]\b){_HOUR} ?hours\b": r"\1:00",
    rf"{_HOUR}{_HOURS}(?= (?:\w+ ){{0,2}}{_PART})": r"\1:00",
    r"(?<=[0-9]h[0-5][0-9]) ?(?:min|minutes|m)\b": "",
    r"\bat (?![0-9]|noon|midnight)": "on ",
    DAY_FIRST: r"\1.\2.\3",
}


def time_glosses(plain: Gloss) -> list[Gloss]:
    """The text as it is, then in each language that it may be in, the likeliest first."""
    found: list[tuple[int, Gloss]] = []
    start = replace(plain, text=bare(plain.text), is_foreign=True)
    for language in LANGUAGES:
        gloss = start
        for pattern, english in language.idioms.items():
            gloss = gloss.sub(unaccented(pattern), english)
        has_idiom = gloss.text.lower() != start.text
        edits = list(_edits(gloss.text, _phrases(language, "times")))
        own = [gloss.text[a:b] for a, b, _ in edits if gloss.text[a:b] not in time_words.ENGLISH]
        gloss = gloss.edited(edits)
        is_sure = has_idiom or any(len(w) > _LONGEST_SHORT_WORD or not w.isascii() for w in own)
        is_sure = is_sure or bool(own and _DAY_AND_MONTH.search(gloss.text))
        after_title = re.split(r"\?|\n", gloss.text, maxsplit=1)[-1]
        is_english = not _ONLY_ENGLISH.isdisjoint(_WORD.findall(after_title))
        if is_sure or (own and not is_english):
            gloss = replace(gloss, text=gloss.text.lower(), is_sure=is_sure)
            found.append((len(edits), _in_english_order(gloss)))
    return [plain, *(gloss for _, gloss in sorted(found, key=lambda each: -each[0]))]


def _in_english_order(gloss: Gloss) -> Gloss:
    for pattern, english in _WORD_ORDER.items():
        gloss = gloss.sub(pattern, english)
    if re.search("afternoon|evening|night|dinner", gloss.text):
        return gloss
    # These languages have a clock of 24 hours, but people do say 6 for 18.
    return gloss.sub(
        r"(?<![0-9:.])[89]:[0-5][0-9](?! ?[ap]\.?m)",
        lambda found: (
            ("0" if is_in_figures(gloss.typed[slice(*gloss.span(*found.span()))]) else "")
            + found[0]
        ),
    )


def is_in_figures(clock: str) -> bool:
    """As "9:30" and "9h" are, unlike "halb 9" and "9 y media"."""
    return bool(re.search(r"[0-9](?:[:.][0-9]| ?[^\W\d]+\.?$)", clock))


def in_english(text: str, table: str) -> list[str]:
    """The text, and then its other glosses by one table."""
    if table == "times":
        return [gloss.text for gloss in time_glosses(Gloss.of(text, text))]
    plain = Gloss.of(text, bare(text))
    glosses = (plain.edited(_edits(plain.text, _phrases(each, table))) for each in LANGUAGES)
    return list(dict.fromkeys([text, *(gloss.text.lower() for gloss in glosses)]))


@lru_cache(maxsize=1024)
def forms_of(name: str) -> tuple[str, ...]:
    """A name, and the English for it if it may be a date such as "vie 5 mar"."""
    return tuple(in_english(name, "times")) if re.search("[0-9]", name) else (name,)


@cache
def _phrases(language: Language, table: str) -> dict[str, str]:
    entries = {**language.numbers, **getattr(language, table)}
    return {bare(each): english for english in entries for each in spellings(entries[english])}


def _edits(text: str, phrases: Mapping[str, str]) -> Iterator[tuple[int, int, str]]:
    words, first = list(_WORD.finditer(text)), 0
    while first < len(words):
        for last in reversed(range(first, min(first + _LONGEST_PHRASE, len(words)))):
            start, end = words[first].start(), words[last].end()
            if english := phrases.get(text[start:end].replace("-", " ")):
                if not _is_small_word(text[start:end], english, text[end : end + 30], phrases):
                    yield start, end, english.upper()
                first = last
                break
        first += 1


def _is_small_word(word: str, english: str, rest: str, phrases: Mapping[str, str]) -> bool:
    """Neither "vamos ter reunião" nor "¿Ir al mar? …" names a Tuesday."""
    is_day = english in time_words.WEEKDAYS or english in time_words.MONTHS
    if not (is_day and word.isascii() and len(word) <= _LONGEST_SHORT_WORD):
        return False
    after = re.match(r" ([^\W\d_A-Z]+)|\?\s+\w", rest)
    return after is not None and all(each.partition(" ")[0] != after[1] for each in phrases)
