"""Cuts a text about days and times into tokens.

Each kind of token is one character, so that a grammar is a regular expression over the kinds:

    w  Monday            W  Mondays, weekdays   r  tomorrow        x  this, next
    m  March             y  2027                d  3/4, 2027-03-04 o  5th, 5., first
    n  10, two           c  10:30, 5pm, noon    p  evening         a  all day
    k  KW                K  KW 11, once `numerals` has joined it
    u  week              i  weekly              e  every           2  other
    l  for 90 min        s  every 30 min        z  PT              (  a note in brackets
    -  to                |  or, and             ,  comma           ;  end of a line
    @  at                !  except              _  on, the         ?  anything else
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from regretless_bot.limits import MAX_DAYS, Refusal
from regretless_bot.reading.lexicons import time_words as words
from regretless_bot.reading.lexicons.glosses import Gloss, time_glosses
from regretless_bot.reading.lists import LINK
from regretless_bot.reading.times.clocks import read_clock
from regretless_bot.reading.times.lengths import length_of
from regretless_bot.reading.times.zones import ZONES_BY_WORD, zones_for
from regretless_bot.wording import slots as wording

_MOST_TOKENS = 1500
_LONGEST_BARE = 8 * words.HOUR
GLUE = "-|,;@_e"
"""Kinds that say nothing by themselves."""


@dataclass(frozen=True)
class Token:
    kind: str
    value: Any = field(hash=False)
    start: int
    end: int
    typed: str
    glossed: str = ""


def _any_of(phrases: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(phrases, key=len, reverse=True)))


_JOINING = {"to": "-", "or": "|", "at": "@", "every": "e", "other": "2", "except": "!"}
_JOINING |= {"between": "_", "all day": "a", "filler": "_"}
_TABLES: Mapping[str, Mapping[str, object]] = {
    "u": {word: unit for word, unit in words.UNITS.items() if unit >= words.DAY and word[1:]},
    "k": dict.fromkeys(words.CALENDAR_WEEK, words.WEEK),
    "w": words.WEEKDAYS,
    "W": words.SETS_OF_DAYS,
    "r": words.DAYS_FROM_NOW,
    "x": words.THIS_OR_NEXT,
    "m": words.MONTHS,
    "o": words.ORDINALS,
    "n": words.NUMBERS,
    "p": words.PARTS_OF_DAY,
    "i": words.INTERVALS,
    "s": words.STEPS,
    "c": {word: read_clock(word) for word in words.NAMED_HOURS},
}
_WORDS: dict[str, tuple[str, object]] = {
    word: (kind, value) for kind, table in _TABLES.items() for word, value in table.items()
} | {word: (_JOINING[role], role) for word, role in words.JOINING.items()}

_END = r"(?![^\W\d_]|['’]\w)"
_FIGURE = "[0-9]{1,2}"
_IN_WORDS = _any_of([*words.NUMBERS, *words.ARTICLES_AND_HALVES])
_AMOUNT = rf"(?:[0-9]{{1,4}}(?:[.,][0-9]{{1,2}})? ?|(?:{_IN_WORDS}) )"
_SHORT_UNITS = [word for word, unit in words.UNITS.items() if unit in (words.MINUTE, words.HOUR)]
_SHORT_UNIT = _any_of(_SHORT_UNITS)
_MORE = rf"(?: ?{_FIGURE} ?(?:{_SHORT_UNIT})|{_FIGURE}| and a half)?{_END}"
_ENDING = _any_of([*words.HALVES_OF_DAY, *words.ON_A_CLOCK_OF_24])
_MINUTES_OR_HOURS = _any_of(set(_SHORT_UNITS).difference(words.ON_A_CLOCK_OF_24))
_MONTH = _any_of(words.MONTHS)
_LINKING = _any_of(["-", *(f"{w} " for w, role in words.JOINING.items() if role in ("to", "or"))])
# In "1. March 5" the 1 numbers the line, and in "1. March" it is the day.
_OF_MONTH = rf"(?:{_MONTH}){_END}(?!\.? {_FIGURE}(?![0-9:.]| ?(?:{_ENDING})))"
_PATTERNS = {
    "link": LINK,
    "ratio": "[0-9]+:[0-9](?![0-9])",
    "note": r"\([^()\n]*\)|\[[^][\n]*\]",
    "step": rf"(?:{_any_of(words.EVERY)}) {_AMOUNT}?(?:{_SHORT_UNIT}){_MORE}",
    "length": rf"(?:{_any_of(words.FOR)}) {_AMOUNT}(?:{_any_of(words.UNITS)}){_MORE}"
    rf"|(?:{_AMOUNT}(?:{_MINUTES_OR_HOURS})|[1-4](?:[.,]5)? ?(?:h|hrs)){_MORE}(?: each| long)?",
    "date": rf"[0-9]{{4}}[-/.]{_FIGURE}[-/.]{_FIGURE}(?:t(?=[0-9]))?"
    rf"|{_FIGURE}[-/.]{_FIGURE}[-/.]20[0-9]{{2}}"
    rf"|{_FIGURE}(?:/{_FIGURE}/|\.{_FIGURE}\.)[2-9][0-9](?![0-9:])"
    rf"|{_FIGURE}/{_FIGURE}(?![0-9:]|/[0-9]| ?(?:{_ENDING}){_END}| {_OF_MONTH})"
    rf"|{_FIGURE}\.(?:05|10)(?= (?:at )?{_FIGURE}:[0-9])"
    rf"|{_FIGURE}\.(?:(?:0?[1-9]|1[0-2])\.|(?:0?[1-46-9]|5|1[12])(?![0-9]| ?(?:{_ENDING}){_END}))",
    "clock": rf"{_FIGURE}(?:[:.h]?[0-9]{{2}})? ?(?:{_ENDING})(?![0-9]){_END}"
    rf"|{_FIGURE}[:.h][0-9]{{2}}(?::00)?(?![0-9])|(?!20[2-9])[012]?[0-9][0-5][05](?![0-9])"
    rf"|20[34][05](?![0-9])",
    "ordinal": rf"{_FIGURE}(?:(?:{_any_of(words.ORDINAL_ENDINGS)}){_END}"
    rf"|\.(?=[,/]| ?(?:{_MONTH}|{_LINKING})))",
    "zone": rf"(?:utc|gmt) ?[+-]{_FIGURE}(?::?[0-9]{{2}})?"
    rf"|(?:utc|gmt|{_any_of(ZONES_BY_WORD)})(?: time)?{_END}"
    rf"|(?:africa|america|asia|australia|europe|pacific)/\w+",
    "word": rf"(?:{_any_of(_WORDS)})(?:(?<=[&+@])|{_END}\.?)",
    "number": "[0-9]+",
    "sign": r"[-,;/|\n.:?!•·*]",
    "other": r"[^\W\d]\w*(?:['’]\w+)?|\S",
}
_TOKEN = re.compile("|".join(f"(?P<{name}>{rule})" for name, rule in _PATTERNS.items()), re.I)
_SIGNS = {"-": "-", "\n": ";", "/": "|"}
_A_MONTH = re.compile(rf"(?:{_MONTH}){_END}", re.I)
_BULLET = re.compile(
    r"^(?:[^\w\n(\[@]|[0-9]\ufe0f?\u20e3)*"
    rf"(?:(?:{_FIGURE}|[a-z])\)|\[ ?\]|({_FIGURE})\. (?!{_LINKING}|{_OF_MONTH}))?",
    re.I | re.M,
)


def tidied(text: str) -> str:
    """With single spaces, and none of the invisible marks that come with pasted text."""
    text = unicodedata.normalize("NFC", text)
    text = re.sub("[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]", "", text)
    return "\n".join(" ".join(line.split()) for line in text.splitlines() if line.strip())


def glosses_of(text: str) -> list[Gloss]:
    """`text` is tidied."""
    return time_glosses(Gloss.of(text, "".join(map(_plain_sign, text))))


def without_bullets(gloss: Gloss) -> Gloss:
    """Before a month a number is the day, unless English lines count "1. March 5", "2. March 9"."""
    numbers = [int(number) for number in _BULLET.findall(gloss.text) if number]
    do_count = not gloss.is_foreign and numbers == list(range(1, len(numbers) + 1))

    def blanked(found: re.Match[str]) -> str:
        is_day = found[1] and not do_count and _A_MONTH.match(gloss.text, found.end())
        end = found.start(1) if is_day else found.end()
        return " " * (end - found.start()) + gloss.text[end : found.end()]

    return replace(gloss, text=_BULLET.sub(blanked, gloss.text))


def tokens_of(gloss: Gloss) -> list[Token]:
    """Their places are in the text as typed."""
    tokens: list[Token] = []
    is_between = False
    for token in _scan(gloss, 0, len(gloss.text)):
        if len(tokens) == _MOST_TOKENS:
            raise Refusal(wording.TOO_MANY_WORDS.format(limit=_MOST_TOKENS))
        if is_between and token.kind == "|":
            token = replace(token, kind="-")
        is_between = token.value == "between" or (is_between and token.kind not in "-;")
        tokens.append(token)
    return _without_places(_with_cities(tokens, gloss.typed))


def _plain_sign(sign: str) -> str:
    """One character for one, so that positions hold for the text as typed."""
    if unicodedata.category(sign) == "Pd" or sign in "−~→":
        return "-"
    if sign.isdecimal():
        return str(int(sign))
    return plain if len(plain := unicodedata.normalize("NFKC", sign)) == 1 else sign


def _scan(gloss: Gloss, start: int, end: int) -> Iterator[Token]:
    text = gloss.typed
    for found in _TOKEN.finditer(gloss.text, start, end):
        start, end = gloss.span(*found.span())
        kind, value = _meaning(found.lastgroup, found[0].lower())
        if kind == "(":
            value = text[start + 1 : end - 1].strip()
            inside = list(_scan(gloss, found.start() + 1, found.end() - 1))
            kinds = {token.kind for token in inside}
            if "?" not in kinds and not kinds <= set("no" + GLUE):  # (90 min), (not Wed)
                yield from inside
                continue
        yield Token(kind, value, start, end, text[start:end], found[0])


def _meaning(pattern: str | None, text: str) -> tuple[str, object]:
    match pattern:
        case "note":
            return "(", None
        case "step" | "length" if seconds := _seconds(text):
            return pattern[0], seconds
        case "date":
            return "d", tuple(map(int, re.findall("[0-9]+", text)))
        case "clock" if clock := read_clock(text):
            return "c", clock
        case "ordinal":
            return "o", int(re.sub("[^0-9]", "", text))
        case "zone" if zones := zones_for(text.removesuffix(" time")):
            return "z", zones
        case "word":
            return _WORDS.get(text.rstrip("."), ("?", None))
        case "number" if len(text) <= 2:
            return "n", int(text)
        case "number" if re.fullmatch("20[0-9]{2}", text):
            return "y", int(text)
        case "sign":
            return _SIGNS.get(text, ","), None
    return "?", None


def _seconds(text: str) -> float:
    """Without "for", 20 hours is more likely a time of day."""
    amount = re.sub(rf"^(?:{_any_of(words.EVERY + words.FOR)}) | (?:each|long)$", "", text)
    seconds = length_of(amount) or words.UNITS.get(amount, 0)
    longest = _LONGEST_BARE if amount == text else MAX_DAYS * words.DAY
    return seconds if seconds <= longest and seconds % words.MINUTE == 0 else 0


def _with_cities(tokens: list[Token], text: str) -> list[Token]:
    """The end of "5pm New York time" names a zone. Without "time", a city may be where to meet."""
    kept: list[Token] = []
    for token in tokens:
        for length in (2, 1) if token.typed.lower() == "time" else ():
            place = " ".join(word.typed.lower() for word in kept[-length:])
            if zones := zones_for(place):
                start = kept[-length:][0].start
                token = Token("z", zones, start, token.end, text[start : token.end])
                del kept[-length:]
                break
        kept.append(token)
    return kept


def _without_places(tokens: list[Token]) -> list[Token]:
    """Neither "at Central" nor "West entrance" names a zone."""
    kinds = f";{''.join(token.kind for token in tokens)};"
    return [
        replace(token, kind="?")
        if token.kind == "z"
        and token.typed.isalpha()
        and re.search(r"[@_]z|z\?", kinds[at : at + 3])
        and not token.typed.isupper()
        else token
        for at, token in enumerate(tokens)
    ]
