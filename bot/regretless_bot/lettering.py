"""Users' text on a picture: only what the fonts can draw, and only as much as fits."""

import unicodedata
from functools import cache
from itertools import groupby

from matplotlib import font_manager, ft2font
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import TextToPath

DPI = 72
"""One point is one pixel."""

_BUNDLED = "DejaVu Sans"
_USED_IF_INSTALLED = (
    "Noto Sans CJK JP",
    "WenQuanYi Micro Hei",
    "Noto Sans Devanagari",
    "Noto Sans Thai",
    "Arial Unicode MS",
)
_MOST_CHARACTERS = 200
_MOST_STACKED_MARKS = 3
_JOINERS = "\u200c\u200d"  # Persian and Indic spelling depends on them.


def font(size: float) -> FontProperties:
    return FontProperties(family=list(_fonts()), size=size)


def drawable(text: str) -> str:
    """`text` without its emoji, or "" if a letter is missing: half a name would mislead."""
    kept = []
    text = " ".join(unicodedata.normalize("NFC", text[:_MOST_CHARACTERS]).split())
    for is_mark, run in groupby(text, key=lambda c: unicodedata.category(c)[0] == "M"):
        for character in list(run)[: _MOST_STACKED_MARKS if is_mark else None]:
            kind = unicodedata.category(character)
            if _is_emoji(character) or (kind[0] == "C" and character not in _JOINERS):
                continue
            if any(ord(character) in glyphs for glyphs in _fonts().values()):
                kept.append(character)
            elif kind[0] in "LM":
                return ""
    words = (word.strip(_JOINERS) for word in "".join(kept).split())
    shown = " ".join(filter(None, words))
    return shown if shown == text or any(map(str.isalnum, shown)) else ""


def width(text: str, size: float) -> float:
    measure = TextToPath().get_text_width_height_descent
    return float(measure(text, font(size), ismath=False)[0])


def fitted(text: str, size: float, room: float) -> str:
    """Cut in the middle, since long names tend to differ at one end or the other."""
    kept, shown = len(text), text
    while kept > 1 and (taken := width(shown, size)) > room:
        kept = max(1, min(kept - 1, int(kept * room / taken)))
        tail = kept // 3
        shown = f"{text[: kept - tail].rstrip()}…{text[len(text) - tail :].lstrip()}"
    return shown


def wrapped(text: str, size: float, room: float) -> list[str]:
    """At most two lines."""
    words = text.split()
    first = 1
    while first < len(words) and width(" ".join(words[: first + 1]), size) <= room:
        first += 1
    lines = (" ".join(words[:first]), " ".join(words[first:]))
    return [fitted(line, size, room) for line in lines if line]


def _is_emoji(character: str) -> bool:
    return "\U0001f000" <= character <= "\U0001faff" or character in "\ufe0e\ufe0f\u20e3"


@cache
def _fonts() -> dict[str, frozenset[int]]:
    """The families in order of preference, each with the characters it has."""
    installed = set(font_manager.get_font_names())
    families = [_BUNDLED, *(family for family in _USED_IF_INSTALLED if family in installed)]
    paths = (font_manager.findfont(FontProperties(family=[family])) for family in families)
    return {
        family: frozenset(ft2font.FT2Font(path).get_charmap())
        for family, path in zip(families, paths, strict=True)
    }
