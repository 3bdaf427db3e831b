"""Text as a value: sentences and users' words, joined and styled, with no markup."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from gettext import NullTranslations
from typing import Literal, TypeVar

from rapidfuzz.distance import Prefix

from regretless.sentences import Sentence, Wordable

Text = str | Wordable
"""A `str` is somebody's own words, or a figure. It is shown as it is."""
AnyText = TypeVar("AnyText", bound=Text)

_RIGHT_TO_LEFT = {"R", "AL", "AN", "RLE", "RLO", "RLI"}
_NO_ISOLATES = dict.fromkeys(range(0x2066, 0x206A))


def worded(text: Text, language: NullTranslations) -> str:
    return text if isinstance(text, str) else text.worded(language)


@dataclass(frozen=True)
class Joined(Wordable):
    separator: str
    parts: tuple[Text, ...]

    def worded(self, language: NullTranslations) -> str:
        return self.separator.join(worded(part, language) for part in self.parts)


class Numbered(Joined):
    """A line of a list: its number, and the rest."""


class Places(Joined):
    """A ranking from the top. Options that share a place are joined with `LEVEL`."""


LEVEL = " = "


@dataclass(frozen=True)
class OnPage(Wordable):
    """A page, which has more room and shows more at once, says something else `instead`."""

    text: Text
    instead: Text

    def worded(self, language: NullTranslations) -> str:
        return worded(self.text, language)

    def format(self, **arguments: object) -> "OnPage":
        both = self.text, self.instead
        return OnPage(*(t.format(**arguments) if isinstance(t, Sentence) else t for t in both))


@dataclass(frozen=True)
class Styled(Wordable):
    style: Literal["bold", "italic", "copyable", "example", "link", "time"]
    """An example is a command to copy, which a platform may address to the bot."""
    text: Text
    url: str = ""
    moment: float = 0
    """Of a time, which a platform may show by its reader's clock in place of the text."""

    def worded(self, language: NullTranslations) -> str:
        return worded(self.text, language)


@dataclass(frozen=True)
class Clipped(Wordable):
    """Cut to length once it is worded. Any styles inside it are lost."""

    text: Text
    length: int

    def worded(self, language: NullTranslations) -> str:
        return clip(worded(self.text, language), self.length)


@dataclass(frozen=True)
class FirstToFit(Wordable):
    """Of several ways to say a thing, the first that is short enough once it is worded."""

    ways: tuple[Text, ...]
    length: int

    def worded(self, language: NullTranslations) -> str:
        ways = [worded(way, language) for way in self.ways]
        return next((way for way in ways if len(way) <= self.length), clip(ways[-1], self.length))


@dataclass(frozen=True)
class Offer(Wordable):
    """What the reader can do next. A chat gives directions, and a page has a control for it."""

    directions: Text
    command: str = ""
    """That does it in one step, so that a button can too."""

    def worded(self, language: NullTranslations) -> str:
        return worded(self.directions, language)


def joined(separator: str, parts: Iterable[Text]) -> Text:
    """Empty parts are left out, and no parts give the empty string."""
    kept = tuple(filter(None, parts))
    return Joined(separator, kept) if len(kept) > 1 else next(iter(kept), "")


def lines(*parts: Text) -> Text:
    return joined("\n", parts)


def spaced(*parts: Text) -> Text:
    return joined(" ", parts)


def dotted(*parts: Text) -> Text:
    return joined(" · ", parts)


def paragraphs(*blocks: Text | Iterable[Text]) -> Text:
    """Each block is one text, or several lines."""
    return joined("\n\n", (b if isinstance(b, Text) else lines(*b) for b in blocks))


def bold(text: Text) -> Text:
    return text and Styled("bold", text)


def italic(text: Text) -> Text:
    return text and Styled("italic", text)


def copyable(text: Text) -> Text:
    return Styled("copyable", text)


def example(command: str, arguments: Text) -> Text:
    return Styled("example", spaced(f"/{command}", arguments))


def link(text: Text, url: str) -> Text:
    return Styled("link", text, url)


def clip(text: str, length: int) -> str:
    """Cut from the middle: long names tend to differ at their ends."""
    if len(text) <= length:
        return text
    tail = (length - 1) // 3
    return f"{text[: length - 1 - tail]}…{text[len(text) - tail :]}"


def clip_apart(names: Sequence[str], length: int) -> list[str]:
    """Each name in at most `length` characters, and no two alike.

    A cut keeps the place where a name parts from its nearest neighbour. Names that still
    look the same end with their place in the list.
    """
    short = [clip(name, length) for name in names]
    for index in _repeated(short):
        name = names[index]
        shared = max((Prefix.similarity(name, n) for n in names if n != name), default=0)
        short[index] = _clip_around(name, shared, length)
    while repeated := _repeated(short):
        for index in repeated:
            mark = f" ({index + 1})"
            short[index] = clip(names[index], max(length - len(mark), 1)) + mark
    return short


def _repeated(texts: Sequence[str]) -> list[int]:
    counts = Counter(texts)
    return [index for index, text in enumerate(texts) if counts[text] > 1]


def _clip_around(text: str, position: int, length: int) -> str:
    head = length // 4
    room = length - head - 2
    start = min(max(text.rfind(" ", 0, position) + 1, position - room // 2), len(text) - room - 1)
    if len(text) <= length or start <= head:
        return clip(text, length)
    rest = text[start:]
    return f"{text[:head]}…{rest if len(rest) <= room + 1 else rest[:room] + '…'}"


def columns(text: str) -> int:
    """Roughly how wide it is drawn: Chinese characters and emoji count double."""
    return len(text) + sum(unicodedata.east_asian_width(sign) in "WF" for sign in text)


def isolated(name: AnyText) -> AnyText | str:
    """Keep a right-to-left name from reordering the numbers and signs beside it.

    The first mark keeps a line that starts with the name from being laid out from the right
    by a client that looks inside isolates.
    """
    if not isinstance(name, str) or name.isascii():
        return name
    if _RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, name)):
        return name
    return f"\u200e\u2068{name.translate(_NO_ISOLATES)}\u2069"


def listed(names: Sequence[Text], room: int = 300) -> Text:
    return Clipped(joined(", ", names), room) if names else ""
