"""Views as HTML. htpy escapes every string, so users' text stays text."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import htpy as h
from markupsafe import Markup

from regretless_bot.conversation.buttons import Intent
from regretless_bot.conversation.views.values import Button, Rows, View
from regretless_bot.platforms.web.reader import Reader
from regretless_bot.wording.text import Joined, Styled, Text

THIS_VOTE = "*"
"""Stands in a button for the vote's id, which in Telegram is a link of its own."""
_ADDRESS = re.compile(r"(https?://[^\s<>\"…\u2069]*[^\s<>\"…\u2069.,;:!?)”])(?![^\s]*…)")
_NUMBERED = re.compile(r"\d+\.( |$)")
_LINE, _NUMBERED_LINE = h.span(".line"), h.span(".line.numbered")
_TAGS = {"bold": h.strong, "italic": h.small, "copyable": h.code, "example": h.code}

_Run = tuple[str, tuple[Styled, ...]]


@dataclass
class Pen:
    reader: Reader
    vote_id: str = ""
    round: str = ""
    """Tells this vote from the next that the link leads to."""
    renamed: Mapping[str, str] = field(default_factory=dict)
    """The names of times, and what they are by the reader's clock and in their language."""

    def say(self, text: Text) -> str:
        words = self.reader.say(text)
        return self._times.sub(lambda name: self.renamed[name[0]], words) if self.renamed else words

    def text(self, text: Text) -> list[h.Element]:
        return [_paragraph(lines) for lines in self._paragraphs(text)]

    def titled(self, text: Text) -> tuple[str, list[h.Element]]:
        """The first line, and the rest."""
        (first, *others), *rest = self._paragraphs(text)
        return "".join(words for words, _ in first), [_paragraph(p) for p in [others, *rest] if p]

    def form(self, *content: h.Node, **attributes: h.Attribute) -> h.Element:
        return h.form(method="post", **attributes)[
            hidden("form", self.reader.derived("form")),
            hidden("round", self.round) if self.round else None,
            content,
        ]

    def submit(self, label: Text, action: str, style: str = "") -> h.Element:
        return h.button(name="do", value=action, class_=style or None)[self.say(label)]

    def button(
        self, button: Button, style: str = "", content: h.Node = None, **attributes: h.Attribute
    ) -> h.Element:
        assert isinstance(button.action, Intent)
        packed = button.action.pack().split(":")
        parts = (THIS_VOTE if part == self.vote_id else part for part in packed)
        return h.button(name="press", value=":".join(parts), class_=style or None, **attributes)[
            content or h.bdi[self.say(button.label)]
        ]

    def rows(self, rows: Rows, style: str = "") -> list[h.Element]:
        """A deep link leads into a chat, so it is left out."""
        kept = ([each for each in row if isinstance(each.action, Intent)] for row in rows)
        return [h.div(".row")[[self.button(each, style) for each in row]] for row in kept if row]

    def replies(self, views: Sequence[View]) -> list[h.Element]:
        return [
            h.div(".reply", tabindex=-1, data_focus=len(view.buttons) > 1)[
                self.text(view.text), self.form(self.rows(view.buttons)) if view.buttons else None
            ]
            for view in views
        ]

    def fold(self, name: str, label: Text, *content: h.Node) -> h.Element:
        return h.details(id=name)[h.summary[self.say(label)], h.div[content]]

    def labelled(
        self, label: Text, control: h.Element | h.VoidElement, name: str, hint: Text = ""
    ) -> h.Element:
        """`name` is the control's id. Its hint's is that with "-hint"."""
        return h.div(".field")[
            h.label(for_=name)[self.say(label)],
            h.div(".hint", id=f"{name}-hint")[self.text(hint)] if hint else None,
            control,
        ]

    @cached_property
    def _times(self) -> re.Pattern[str]:
        return re.compile("|".join(map(re.escape, sorted(self.renamed, key=len, reverse=True))))

    def _paragraphs(self, text: Text) -> list[list[list[_Run]]]:
        lines: list[list[_Run]] = [[]]
        for words, styles in self._runs(text, ()):
            first, *others = words.split("\n")
            lines[-1] += [(first, styles)] * bool(first)
            lines += [[(other, styles)] * bool(other) for other in others]
        paragraphs: list[list[list[_Run]]] = [[]]
        for line in lines:
            if line:
                paragraphs[-1].append(line)
            else:
                paragraphs.append([])
        return list(filter(None, paragraphs))

    def _runs(self, text: Text, styles: tuple[Styled, ...]) -> Iterator[_Run]:
        if isinstance(text, Joined):
            for index, part in enumerate(text.parts):
                yield text.separator * bool(index), styles
                yield from self._runs(part, styles)
        elif isinstance(text, Styled):
            yield from self._runs(text.text, (text, *styles))
        else:
            yield self.say(text), styles


def drawn(nodes: Iterable[h.Element | h.VoidElement | str]) -> Markup:
    """In place of a list, which htpy is slow to recognise. Strings are escaped all the same."""
    return Markup().join(nodes)


def hidden(name: str, value: object) -> h.VoidElement:
    return h.input(type="hidden", name=name, value=str(value))


def _paragraph(lines: list[list[_Run]]) -> h.Element:
    return h.p[drawn(map(_line, lines))]


def _line(runs: list[_Run]) -> h.Element:
    line = _NUMBERED_LINE if _NUMBERED.match(runs[0][0]) else _LINE
    return line[drawn(_run(*run) for run in runs)]


def _run(words: str, styles: tuple[Styled, ...]) -> h.Element | str:
    node: h.Element | str = words
    if address := next((each.url for each in styles if _ADDRESS.match(each.url)), ""):
        node = _link(address, words)
    elif (pieces := _ADDRESS.split(words))[1:]:
        node = drawn(_link(piece, piece) if n % 2 else piece for n, piece in enumerate(pieces))
    for styled in styles:
        node = _TAGS[styled.style][node] if styled.style in _TAGS else node
    return node


def _link(address: str, words: str) -> h.Element:
    return h.a(href=address, rel="noreferrer nofollow", target="_blank")[words]
