"""Text and buttons as HTML. htpy escapes every string, so users' text stays text."""

import re
import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import htpy as h
from markupsafe import Markup

from regretless_bot.conversation.buttons import Intent
from regretless_bot.conversation.views.values import Button, Rows, View
from regretless_bot.platforms.unabridged import unabridged
from regretless_bot.platforms.web.reader import Reader
from regretless_bot.wording.members import THE_REST
from regretless_bot.wording.text import (
    LEVEL,
    Joined,
    Numbered,
    Offer,
    Places,
    Styled,
    Text,
)

THIS_VOTE = "*"
"""Stands in a button for the vote's id, which in Telegram is a link of its own."""
NO_DEFAULT = h.button(disabled=True, hidden=True)
"""Enter in a field taps a form's first button. This one keeps it from casting a vote."""
_ADDRESS = re.compile(r"(https?://[^\s<>\"…\u2069]*[^\s<>\"…\u2069.,;:!?)”])(?![^\s]*…)")
_LINE, _NUMBERED_LINE = h.span(".line"), h.span(".line.numbered")
_TAGS = {"bold": h.strong, "italic": h.small, "copyable": h.code, "example": h.code}


@dataclass
class HtmlWriter:
    reader: Reader
    now: float
    zone: str | None = None
    """Whose clock times are shown by. Without one, each is shown by its vote's."""
    vote_id: str = ""
    round: str = ""
    """Tells this vote from the next that the link leads to."""
    offers: Mapping[str, Button] = field(default_factory=dict)
    """This reader's buttons for what a reply may offer, by command."""
    is_first: bool = False
    """The reader has yet to join the vote, which sending any of its forms does."""

    def for_page(self, text: Text) -> Text:
        """By the reader's clock, uncut, and without directions for a chat."""
        return unabridged(text, self.zone, self.now)

    def say(self, text: Text) -> str:
        return self.reader.say(self.for_page(text))

    def text(self, text: Text) -> list[h.Element]:
        return [
            h.p[drawn(map(self._line, _parts(paragraph, "\n")))]
            for paragraph in _parts(self.for_page(text), "\n\n")
        ]

    def form(self, *content: h.Node, **attributes: h.Attribute) -> h.Element:
        return h.form(method="post", **attributes)[
            hidden("form", self.reader.derived("form")),
            # Whatever is sent again with the same "once" is a repeat.
            self.round and [hidden("round", self.round), hidden("once", secrets.token_hex(6))],
            self.is_first and hidden("first", 1),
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
            self._reply(view.text, view.buttons or [self._offered(view.text)]) for view in views
        ]

    def fold(self, name: str, label: Text, *content: h.Node, is_used: bool = False) -> h.Element:
        """It is open if it holds something, so that nothing counts unseen."""
        return h.details(id=name, open=is_used)[h.summary[self.say(label)], h.div[content]]

    def labelled(
        self, label: Text, control: h.Element | h.VoidElement, name: str, hint: Text = ""
    ) -> h.Element:
        """`name` is the control's id. Its hint's is that with "-hint"."""
        return h.div(".field")[
            h.label(for_=name)[self.say(label)],
            h.div(".hint", id=f"{name}-hint")[self.text(hint)] if hint else None,
            control,
        ]

    def _reply(self, text: Text, rows: Rows) -> h.Element:
        return h.div(".reply", tabindex=-1, data_focus=len(rows) > 1)[
            self.text(text), self.form(self.rows(rows)) if any(rows) else None
        ]

    def _offered(self, text: Text) -> list[Button]:
        if isinstance(text, Joined):
            return [button for part in text.parts for button in self._offered(part)]
        button = self.offers.get(text.command) if isinstance(text, Offer) else None
        return [button] if button else []

    def _places(self, ranking: Places) -> h.Element:
        """Below "the rest", no place has a number."""
        places, number = [], 1
        for tier in ranking.parts:
            number *= tier != THE_REST
            places.append(h.span(".place", data_place=number or None)[h.span[self._inline(tier)]])
            number += len(_parts(tier, LEVEL)) if number else 0
        return h.span(".places")[drawn([h.span(".unseen")[ranking.separator]]).join(places)]

    def _line(self, text: Text) -> h.Element:
        if isinstance(text, Places):
            return self._places(text)
        return (_NUMBERED_LINE if isinstance(text, Numbered) else _LINE)[self._inline(text)]

    def _inline(self, text: Text) -> h.Element | str:
        match text:
            case str():
                pieces = enumerate(_ADDRESS.split(text))
                return drawn(_link(piece) if n % 2 else piece for n, piece in pieces)
            case Joined(separator, parts):
                return Markup.escape(separator).join(map(self._inline, parts))
            case Styled(style, inner) if style in _TAGS:
                return _TAGS[style][self._inline(inner)]
        return self.reader.say(text)


def drawn(nodes: Iterable[h.Element | h.VoidElement | str]) -> Markup:
    """In place of a list, which htpy is slow to recognise. Strings are escaped all the same."""
    return Markup().join(nodes)


def hidden(name: str, value: object) -> h.VoidElement:
    return h.input(type="hidden", name=name, value=str(value))


def _parts(text: Text, separator: str) -> list[Text]:
    """What was joined with it."""
    if isinstance(text, Joined) and text.separator == separator:
        return [each for part in text.parts for each in _parts(part, separator)]
    return [text] if text else []


def _link(address: str) -> h.Element:
    return h.a(href=address, rel="noreferrer nofollow", target="_blank")[address]
