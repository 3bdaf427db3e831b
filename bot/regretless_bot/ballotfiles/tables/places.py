"""The ways people write a place in a ranking: 1, #1, 1st, First, Choice 1, 1 (best), 2. Wahl."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from regretless.names import MAX_OPTIONS
from regretless_bot.reading import numbers
from regretless_bot.votes.spelling import fold

_ORDINALS = (
    "first|erst(?:e[rs]?)?|premi[eè]re?|primei?r[oa]?|prim[oa]|eerste|перв(?:ый|ое|ая)|一",
    "second[eoa]?|zweit(?:e[rs]?)?|deuxi[eè]me|segund[oa]|tweede|втор(?:ой|ое|ая)|二",
    "third|dritt(?:e[rs]?)?|troisi[eè]me|tercei?r[oa]?|terz[oa]|derde|трет(?:ий|ье|ья)|三",
    "fourth|viert(?:e[rs]?)?|quatri[eè]me|[cq]uart[oa]|vierde|четв[её]рт(?:ый|ое|ая)|四",
    "fifth|fünfte[rs]?|cinqui[eè]me|quint[oa]|vijfde|пят(?:ый|ое|ая)|五",
    "sixth|sechste[rs]?|sixi[eè]me|se[sx]t[oa]|zesde|шест(?:ой|ое|ая)|六",
    "seventh", "eighth", "ninth", "tenth", "eleventh", "twelfth", "thirteenth", "fourteenth",
    "fifteenth", "sixteenth", "seventeenth", "eighteenth", "nineteenth", "twentieth",
)  # fmt: skip
_WHOLE_CELLS = {
    word: place
    for words in ("one two three four five six seven eight nine ten", "🥇 🥈 🥉")
    for place, word in enumerate(words.split(), 1)
}
_NOUN = (
    "(?:choice|preference|preferred|pref|ranking|ranked|rank|place|pick|priority|favou?rite|best|"
    "important|position|wahl|wunsch|platz|rang|präferenz|priorität|choix|préférence|v(?:œ|oe)u|"
    "opción|lugar|preferencia|puesto|elección|opção|escolha|scelta|posto|keuze|plaats|место|"
    "выбор|приоритет|wybór|miejsce|希望|志望|志愿|选择|位|名|순위|지망)"
)
_ENDING = r"\s?(?:st|nd|rd|th)|\.?[oa°]|[eè]re|er|[eè]me|[rsd]?[aeo]|s?te|-?[йея]"
_NUMBER = rf"(?:(?P<digits>\d{{1,4}})(?P<ending>{_ENDING})?|(?P<word>{'|'.join(_ORDINALS)}))"
_POINTS = r"\s*(?:points?|pts?|stars?|punkte?|puntos?|pontos?|punti|балл\w*)\b"
_ASIDE = rf"\s?\([^\d()]*\)|\s?[-=:,(]?\s?\d+{_POINTS}\.?\)?"

_PLACE = re.compile(
    rf"'?(?:(?:my|your|the) )?(?:{_NOUN}[ _.:-]{{0,2}}(?:no\.? ?)?)?[#第]?\s?{_NUMBER}"
    rf"(?:[.,]0+|[.)])?(?:[ _-]?(?:most )?{_NOUN}){{0,2}}(?:{_ASIDE}|\s?[-=:/]\s?[^\d]+)?"
)
_ANY_NUMBER = re.compile(
    rf"(?:(?<![a-zа-я\d])|(?<=[a-z])(?=\d)){_NUMBER}(?:(?![a-zа-я\d])|(?={_NOUN}))"
)
_NOUN_BEFORE = re.compile(rf"(?<![a-z]){_NOUN}[\s_.:#(-]*(?:no\.?|number)?\s*$")
_NOUN_AFTER = re.compile(rf"[\s_.-]*(?:most )?{_NOUN}(?![a-z])")
_TOP = re.compile(rf"(?:(?:my|your) )?(?:(?:top|most|highest)(?: {_NOUN})?|best|favou?rite)")
_LAST = re.compile(
    rf"(?:(?:my|your) )?(?:(?:last|least|lowest|bottom|worst)(?: {_NOUN})?|last resort)"
)
_ASKS_FOR_LAST = re.compile(
    rf"\b(?:last|least|lowest|bottom|worst)[ _-](?:{_NOUN}|resort|option|liked?|want(?:ed)?)\b|"
    rf"\b(?:like|want|prefer|rank) (?:the )?(?:least|last)\b|"
    rf"\b(?:letzte[rs]?|dernier|[uú]ltim[oa]) {_NOUN}"
)
_FROM_BOTTOM = re.compile(
    r"\b(?:second|third|fourth|fifth|next|\d+(?:nd|rd|th))[ -](?:(?:to|from)[ -])?(?:the )?"
    r"(?:last|least|lowest|bottom|worst)\b|\blast but (?:one|two)\b"
)
_RUNNER_UP = re.compile(r"(?:(?:my|your) )?(?:runner[ -]?up|next best)")
_OF_RANKING = re.compile(
    rf"\b(?:{_NOUN}|back-?up|fall-?back|otherwise|else|next|then|last|least)\b"
)
_BAD = (
    r"(?:worst|least|lowest|last|bad|poor|weakest|dislike|hate|not at all|"
    r"schlecht|wenigst|pire|moins|peor|menos|pior|peggi|худш)"
)
_GOOD = (
    r"(?:best|most|highest|top|favou?rite|first choice|greatest|strongest|excellent|love|"
    r"besten?|liebsten?|meilleure?|mejor|melhor|miglior[ei]?|лучш\w+)\b"
)
_FILLER = r"\s*(?:(?:the|your|am|le|la|el|very)\s)?"
_MEANS = rf"\s*(?:[=(]|is|being|means?|meaning){_FILLER}"
_MAY_MEAN = rf"\s*(?:[-–:]|for|as){_FILLER}"
_ONE, _HIGHER = r"(?<![\d.-])1", r"(?<![\d.])(?<!top )(?:[2-9]|[1-9]\d)"
_ONE_IS_BEST = re.compile(
    rf"{_ONE}(?:st)?(?:{_MEANS}|{_MAY_MEAN}){_GOOD}|lower(?: \w+)? (?:is|=) better"
)
_ONE_IS_WORST = re.compile(
    rf"{_ONE}(?:{_MEANS}|{_MAY_MEAN}){_BAD}|{_HIGHER}{_MEANS}{_GOOD}"
    # "5: best" and "5 - most preferred", but not "Question 2: best pizza".
    rf"|{_HIGHER}{_MAY_MEAN}{_GOOD}(?: {_NOUN})?(?! \w)"
    rf"|\b(?:worst|least|lowest)(?: \w+)? (?:first|to(?: \w+)? {_GOOD})"
    r"|(?:higher|bigger|larger)(?: \w+)?,? (?:is|=|means|the) (?:better|more)"
    r"|(?:highest|biggest|largest) number"
)
# What follows a place in "1st least favourite", unlike "1st choice (at least one)".
_FROM_THE_BOTTOM = re.compile(r"(?:st|nd|rd|th|first|second|third)[ -](?:least|worst)\b")
_ANSWERS = {
    "yes": r"yes|y|ok|available|true|1|ja|s[ií]m?|да|oui|[✓✔✅☑]",
    "maybe": r"\((?:ok|yes|ja|s[ií]m?|да|[x✓✔])\)|if[ -]?need(?:ed|[ -]?be)|maybe|tentative|🤔|"
    r"under reserve|vielleicht|notfalls|wenn nötig|quizás?|tal ?vez|si (?:es necesario|hace falta)|"
    r"se (?:for )?(?:necessário|preciso)|возможно|может быть|если (?:надо|нужно)",
    "no": r"no|n|unavailable|false|0|nein|não|нет|non|[✗✘❌🚫]",
    "cross": r"[x×х]",
    "unknown": r"\?|unknown|unbekannt|desconocido|desconhecido|неизвестно|❔",
}


class HeadingPlace(NamedTuple):
    place: int
    """For points, their negative, so that the best is still the lowest."""
    rest: str
    """The heading's other words."""
    worded: bool
    """Whether it says that its number is a place, as "Choice 1" does and "Option 1" does not."""


@lru_cache(maxsize=4096)
def read_place(cell: str, last: int = MAX_OPTIONS) -> int | None:
    """The place that a cell gives, or None if it holds anything else."""
    if len(cell) > 200:
        return None
    if re.fullmatch(r"\d(?:\.\d+)?[eE]\+0\d", cell):
        cell = f"{float(cell):g}"
    if match := _PLACE.fullmatch(text := fold(cell)):
        return _value(match)
    if text in _WHOLE_CELLS:
        return _WHOLE_CELLS[text]
    if _RUNNER_UP.fullmatch(text) or (text == "middle" and last == 3):
        return 2
    return 1 if _TOP.fullmatch(text) else last if _LAST.fullmatch(text) else None


def place_up_to(cell: str, last: int) -> int:
    """0 for anything else."""
    place = read_place(cell, last) or 0
    return place if place <= last else 0


def read_answer(cell: str) -> str | None:
    """What a cell of a date poll says."""
    return next((x for x, words in _ANSWERS.items() if re.fullmatch(words, fold(cell))), None)


def points_in(places: Iterable[str], question: str) -> list[float]:
    """Those that the words for the places state, or else the question."""
    pattern = rf"(?<![\d.,])(\d{{1,9}}(?:[.,]\d\d?)?){_POINTS}"
    found = re.findall(pattern, fold(" | ".join(places))) or re.findall(pattern, fold(question))
    return [numbers.read_number(figure) or 0 for figure in found]


def is_loose_word(place: str) -> bool:
    """A place such as "Best" or "Two", which could as well answer any other question."""
    return not _PLACE.fullmatch(fold(place)) and not any(map(str.isdecimal, place))


def read_number(cell: str) -> float | None:
    """A place, or else a rating such as -1, 4.5 or 3 points."""
    if (place := read_place(cell)) is not None:
        return place
    figure = re.sub(rf"(?<=\d){_POINTS}$", "", fold(cell))
    return numbers.read_number(figure, has_decimals=True)


def says_one_is_worst(text: str) -> bool:
    text = fold(text)
    return bool(_ONE_IS_WORST.search(text) or _FROM_THE_BOTTOM.search(text))


def says_one_is_best(text: str) -> bool:
    return _ONE_IS_BEST.search(fold(text)) is not None


def says_points(cell: str) -> bool:
    return re.fullmatch(rf"\d+{_POINTS}", fold(cell)) is not None


def says_last(heading: str) -> bool:
    text = fold(heading)
    return bool(_LAST.fullmatch(text) or _ASKS_FOR_LAST.search(text))


def counts_from_bottom(heading: str) -> bool:
    return _FROM_BOTTOM.search(fold(heading)) is not None


def speaks_of_ranking(heading: str) -> bool:
    return _OF_RANKING.search(fold(heading)) is not None


def says_top(heading: str) -> bool:
    return _TOP.search(fold(heading)) is not None


def place_in_heading(heading: str) -> HeadingPlace | None:
    """Of a heading's numbers, the likeliest: 1 in "Ward 2, 1st choice (3 points)"."""
    text = fold(heading)[-300:]
    matches = list(_ANY_NUMBER.finditer(text))
    if not matches:
        return HeadingPlace(2, "", worded=True) if _RUNNER_UP.fullmatch(text) else None
    match = max(reversed(matches), key=_likelihood)
    rest = re.sub(r"\(.*?\)", "", text[: match.start()] + text[match.end() :])
    rest = "".join(filter(str.isalnum, re.sub(rf"\d+{_POINTS}", "", rest)))
    if re.match(_POINTS, text[match.end() :]):
        return HeadingPlace(-_value(match), "points", worded=True)
    alone = not match[0].isdecimal() and read_place(text) is not None
    return HeadingPlace(_value(match), rest, worded=alone or _beside_noun(match))


def without_place(heading: str) -> str:
    """What is left of "Mayor 1st Choice" to name its question by."""
    pattern = rf"(?:{_NOUN}[ _#-]*)?(?<![\d])(?:1(?:st|\.)?|first)(?!\d)(?: of \d+|[ _-]*{_NOUN})?"
    found = [m for m in re.finditer(pattern, heading, re.IGNORECASE) if len(m[0]) > 1]
    if found and not heading.endswith("?"):
        match = max(found, key=lambda match: len(match[0]))
        heading = heading[: match.start()] + heading[match.end() :]
    return " ".join(heading.replace("[]", "").split()).strip(" -:,")


def _likelihood(match: re.Match[str]) -> int:
    before, after = match.string[: match.start()], match.string[match.end() :]
    if re.match(_POINTS, after):
        return -1 if match["digits"] else -3
    if before.endswith((" of ", "up to ")) or _value(match) > MAX_OPTIONS:
        return -2
    return 2 * _beside_noun(match) + (not match[0].isdecimal())


def _beside_noun(match: re.Match[str]) -> bool:
    text = match.string
    return bool(_NOUN_BEFORE.search(text[: match.start()]) or _NOUN_AFTER.match(text, match.end()))


def _value(match: re.Match[str]) -> int:
    if match["digits"]:
        return int(match["digits"])
    return next(n for n, words in enumerate(_ORDINALS, 1) if re.fullmatch(words, match["word"]))
