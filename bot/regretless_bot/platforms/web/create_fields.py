"""The form that sets up a vote, and its controls. What it was sent is all the state there is."""

import base64
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

import htpy as h

from regretless_bot.conversation.kinds_on_offer import KindOnOffer
from regretless_bot.platforms.web.components import choice_card
from regretless_bot.platforms.web.markup import HtmlWriter
from regretless_bot.votes.clock import known_zones
from regretless_bot.votes.spec import Terms
from regretless_bot.wording import web
from regretless_bot.wording.text import Text


@dataclass(frozen=True)
class Picture:
    """One that has been uploaded and reduced."""

    id: str
    content: bytes
    thumbnail: bytes
    caption: str
    file_name: str

    @property
    def source(self) -> str:
        return f"data:image/webp;base64,{base64.b64encode(self.thumbnail).decode()}"

    @property
    def packed(self) -> str:
        """A browser does not send a file twice, so a form that is shown again carries it along."""
        return f"{self.id} {base64.b64encode(self.content).decode()} {self.file_name}"


@dataclass
class Form:
    html: HtmlWriter
    kind: KindOnOffer
    now: datetime
    """By the reader's clock."""
    nonce: str
    sends_mail: bool
    table: tuple[str, bytes] | None = None
    pictures: Sequence[Picture] = ()
    """Those that were uploaded together."""
    row_pictures: Mapping[str, Picture] = field(default_factory=dict)
    names: Mapping[str, str] = field(default_factory=dict)
    """Of the options that the pictures show, by their ids."""

    @property
    def is_fresh(self) -> bool:
        return not self.html.reader.form

    @property
    def every_picture(self) -> list[Picture]:
        return [*self.row_pictures.values(), *self.pictures]

    def sent(self, name: str) -> str:
        return self.html.reader.sent(name)

    def numbered(self, prefix: str) -> list[str]:
        """The numbers of the fields like "option-3" that were sent."""
        names = (name.rpartition("-") for name in self.html.reader.form)
        found = [n for stem, _, n in names if stem == prefix and n.isdecimal() and len(n) < 4]
        return sorted(found, key=int)

    def line(
        self, name: str, label: Text, hint: Text = "", usual: str = "", **more: h.Attribute
    ) -> h.Node:
        control = h.input(
            _named(name, hint), more, value=self.sent(name) or usual, autocomplete="off"
        )
        return self.html.labelled(label, control, name, hint)

    def lines(self, name: str, label: Text, hint: Text = "", **more: h.Attribute) -> h.Node:
        control = h.textarea(_named(name, hint), more)[self.sent(name)]
        return self.html.labelled(label, control, name, hint)

    def menu(self, name: str, label: Text, choices: Mapping[str, Text], usual: str = "") -> h.Node:
        chosen = self.sent(name) or usual
        options = [
            h.option(value=value, selected=value == chosen)[self.html.say(text)]
            for value, text in choices.items()
        ]
        return self.html.labelled(label, h.select(_named(name))[options], name)

    def zone_menu(self) -> h.Node:
        zone = self.sent("zone") or self.html.reader.zone or Terms.time_zone
        cities = (each for each in known_zones() if "/" in each and not each.startswith("Etc/"))
        zones = {each: each.replace("_", " ") for each in sorted({zone, Terms.time_zone, *cities})}
        return self.menu("zone", web.TIME_ZONE, zones, zone)

    def box(self, name: str, *, usual: bool = False) -> h.VoidElement:
        is_on = usual if self.is_fresh else bool(self.sent(name))
        return h.input(type="checkbox", name=name, value="on", checked=is_on)

    def switch(self, name: str, label: Text) -> h.Node:
        return h.label(".choice")[self.box(name), h.span[self.html.say(label)]]

    def cards(self, name: str, legend: Text, choices: Mapping[str, tuple[Text, Text]]) -> h.Node:
        """Each value's label and hint. The first is the usual one."""
        chosen = self.sent(name) or next(iter(choices))
        cards = [
            choice_card(
                self.html,
                h.input(type="radio", name=name, value=value, checked=value == chosen),
                *said,
            )
            for value, said in choices.items()
        ]
        return h.fieldset[h.legend[self.html.say(legend)], h.div(".cards")[cards]]

    def chip(self, name: str, value: str, face: h.Node, label: Text = "") -> h.Element:
        """One of many boxes with one name."""
        box = h.input(
            type="checkbox",
            name=name,
            value=value,
            checked=value in self.html.reader.form.get(name, []),
            aria_label=self.html.say(label) or None,
        )
        return h.label(".chip")[box, h.span(aria_hidden="true" if label else None)[face]]


def _named(name: str, hint: Text = "") -> dict[str, h.Attribute]:
    return {"id": name, "name": name, "aria-describedby": f"{name}-hint" if hint else None}
