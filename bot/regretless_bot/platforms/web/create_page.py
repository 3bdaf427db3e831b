"""The pages on which a vote is set up. The form is all the state there is."""

import base64
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta

import htpy as h

from regretless_bot import limits
from regretless_bot.conversation.kinds_on_offer import KINDS, Asked, Step
from regretless_bot.platforms.web.markup import HtmlWriter, hidden
from regretless_bot.reading.opening.proposals import Attachment, Proposal
from regretless_bot.votes.settings import BOXES
from regretless_bot.votes.slots import day_name
from regretless_bot.votes.spec import APPROVAL, PROPORTIONAL, RUNOFF, Terms
from regretless_bot.wording import drafts, group, guests, openings, pictures, series
from regretless_bot.wording import web as words
from regretless_bot.wording.text import Text, joined, listed

MINUTES = (20, 60, 3 * 60, 24 * 60, 3 * 24 * 60, 7 * 24 * 60)
SWITCHES = {box.key: box.label for box in BOXES if box.key != "names"}
_WEEKS_SHOWN = 4
_LATER_WEEKS = range(_WEEKS_SHOWN, 16, _WEEKS_SHOWN)


def problem(html: HtmlWriter, text: Text) -> h.Node:
    return bool(text) and h.div(".reply.problem", tabindex=-1, data_focus=True)[html.text(text)]


def review(html: HtmlWriter, proposal: Proposal, summary: Text, seal: str) -> h.Node:
    notes = [*proposal.notes]
    notes += [openings.REPEATED.format(names=listed(proposal.repeats))] if proposal.repeats else []
    doubts = [
        h.fieldset[
            h.legend[html.say(doubt.question)],
            [
                _box(html, "radio", f"pick-{doubt.key}", str(n), label, is_on=n == doubt.taken)
                for n, label in enumerate(doubt.readings)
            ],
        ]
        for doubt in proposal.doubts
    ]
    return h.section(".review")[
        h.h2(tabindex=-1, data_focus=True)[html.say(words.CHECK)],
        h.div(".card")[html.text(summary)],
        [h.div(".reply")[html.text(note)] for note in notes],
        doubts,
        hidden("seal", seal),
        html.submit(words.CREATE, "create", "main"),
        h.div(".hint")[html.text(words.CHECK_HINT)],
    ]


@dataclass(frozen=True)
class Picture:
    """One that has been uploaded and reduced."""

    id: str
    content: bytes
    thumbnail: bytes
    caption: str
    file_name: str


@dataclass
class Form:
    html: HtmlWriter
    kind: str
    today: date
    nonce: str
    table: Attachment | None = None
    pictures: Sequence[Picture] = ()
    names: Mapping[str, str] = field(default_factory=dict)
    """Of the options that the pictures show, by their ids."""

    def drawn(self, problem: h.Node = None, review: h.Node = None) -> h.Node:
        html, kind = self.html, KINDS[self.kind]
        usual = words.USUAL_LENGTH if self.kind == "when" else drafts.length(Terms.duration)
        lengths = {
            str(minutes) if 60 * minutes != Terms.duration else "": drafts.length(60 * minutes)
            for minutes in MINUTES
        }
        return [
            h.h1[html.say(KINDS[self.kind].label)],
            html.form(
                problem,
                self._kept_pictures(),
                review,
                hidden("nonce", self.nonce),
                self._line(
                    "title",
                    kind.title_label,
                    kind.title_hint,
                    required=True,
                    maxlength=limits.MAX_TITLE,
                ),
                self._options() if kind.options_label else None,
                [self._asked(each) for each in kind.asks],
                h.fieldset[
                    h.legend[html.say(words.PEOPLE)],
                    self._lines("names", words.NAMES, words.NAMES_HINT, rows=3),
                    self._switch("open", words.LINK_FOR_ANYONE, guests.MAY_VOTE_TWICE),
                ],
                self._menu("minutes", words.CLOSES_AFTER, lengths | {"": usual}),
                html.fold("more", words.MORE_SETTINGS, self._settings()),
                html.submit(words.CREATE, "create", "main"),
                enctype="multipart/form-data",
            ),
        ]

    def _asked(self, asked: Asked) -> h.Node:
        if not asked.choices:
            return self._line(asked.key, asked.label, asked.hint)
        usual, *others = asked.choices.items()  # Only what differs from the usual is sent.
        return self._menu(asked.key, asked.label, {"": usual[1], **dict(others)})

    def _options(self) -> h.Node:
        kind = KINDS[self.kind]
        if kind.options_step == Step.DAYS:
            return [
                h.fieldset[
                    h.legend[self.html.say(words.DAYS)],
                    self._calendar(0),
                    self.html.fold(
                        "later", words.LATER_DAYS, [self._calendar(week) for week in _LATER_WEEKS]
                    ),
                ],
                self._line("hours", words.HOURS, words.HOURS_HINT),
                self._lines("options", kind.options_label, kind.options_hint, rows=2),
            ]
        typed = self._lines("options", kind.options_label, kind.options_hint, rows=5)
        if not kind.takes_pictures:
            return typed
        kinds = "image/jpeg,image/png,image/webp,image/gif"
        hint = pictures.UPLOAD_HINT.format(
            limit=limits.MAX_PICTURES, total=limits.MAX_UPLOAD_BYTES // 10**6
        )
        upload = h.input(_named("pictures", hint), type="file", multiple=True, accept=kinds)
        options = [
            typed,
            self.html.labelled(pictures.PICTURES, upload, "pictures", hint),
        ]
        if Step.COUNT not in kind.steps:
            return options
        rule = self.html.reader.sent("rule") or Terms.rule
        ways = {Terms.rule: drafts.BEST_LIKED, PROPORTIONAL: drafts.IN_PROPORTION}
        return [
            options,
            self._line("count", words.HOW_MANY, usual="2", type="number", min=2, required=True),
            h.fieldset[
                h.legend[self.html.say(drafts.ASK_SHARING)],
                [
                    _box(self.html, "radio", "rule", str(way), label, is_on=way == rule)
                    for way, label in ways.items()
                ],
            ],
        ]

    def _kept_pictures(self) -> h.Node:
        say = self.html.say

        def tile(number: int, picture: Picture) -> h.Element:
            thumbnail, content = (
                base64.b64encode(b).decode() for b in (picture.thumbnail, picture.content)
            )
            name = self.names.get(picture.id, "")
            return h.div[
                h.img(
                    ".picture",
                    src=f"data:image/webp;base64,{thumbnail}",
                    alt=say(pictures.NAME.format(number=number)),
                ),
                h.input(
                    ".corner",
                    type="checkbox",
                    name="kept-picture",
                    value=f"{picture.id} {content} {picture.file_name}",
                    checked=True,
                    aria_label=say(pictures.KEEP.format(number=number)),
                ),
                h.input(
                    name=f"kept-caption-{picture.id}",
                    value=picture.caption,
                    placeholder=name,
                    maxlength=limits.MAX_NOTE,
                    autocomplete="off",
                    aria_label=say(pictures.CAPTION.format(number=number)),
                ),
            ]

        return (
            bool(self.pictures)
            and h.fieldset[
                h.legend[say(pictures.CAPTION_HINT)],
                h.div(".tiles")[[tile(*each) for each in enumerate(self.pictures, 1)]],
            ]
        )

    def _settings(self) -> h.Node:
        html = self.html
        rules: dict[str, Text] = {"": group.rule_name(Terms.rule), RUNOFF: drafts.RUNOFF}
        rules |= {"schulze": group.rule_name("schulze"), APPROVAL: drafts.APPROVAL}
        nominations = {str(minutes): drafts.length(60 * minutes) for minutes in MINUTES}
        rhythms = {key.replace("off", ""): label for key, label in series.RHYTHMS.items()}
        file = h.input("#table", type="file", name="table", accept=".csv,.tsv,.xlsx")
        kept = self.table is not None and _box(
            html,
            "checkbox",
            "kept",
            f"{base64.b64encode(self.table.data).decode()} {self.table.name}",
            words.TABLE_KEPT.format(name=self.table.name),
            is_on=True,
        )
        return [
            self._lines("description", words.DESCRIPTION, rows=2, maxlength=limits.MAX_DESCRIPTION),
            self._line("moment", words.CLOSES_AT, type="datetime-local"),
            self._line("zone", words.TIME_ZONE, usual=html.reader.zone or Terms.time_zone),
            self.kind == "vote" and self._menu("rule", words.RULE, rules),
            KINDS[self.kind].takes_nominations
            and self._menu(
                "nominations", words.NOMINATIONS, {"": words.NO_NOMINATIONS} | nominations
            ),
            self._menu("repeat", words.REPEAT, rhythms),
            [self._switch(name, label) for name, label in SWITCHES.items()],
            KINDS[self.kind].takes_a_table and [html.labelled(words.TABLE, file, "table"), kept],
            self._lines("settings", words.OTHER_SETTINGS, words.OTHER_SETTINGS_HINT, rows=2),
        ]

    def _calendar(self, first_week: int) -> h.Node:
        first = self.today + timedelta(-self.today.weekday(), weeks=first_week)
        days = [first + timedelta(n) for n in range(7 * _WEEKS_SHOWN)]
        picked = self.html.reader.form.get("day", [])

        def cell(day: date) -> h.Element:
            if day < self.today:
                return h.span
            box = h.input(
                type="checkbox",
                name="day",
                value=day.isoformat(),
                checked=day.isoformat() in picked,
                aria_label=self.html.say(day_name(day, self.today)),
            )
            return h.label[box, h.span(aria_hidden="true")[day.day]]

        weekdays = [h.small(aria_hidden="true")[self.html.say(name)] for name in drafts.WEEKDAYS]
        span = joined(" – ", (day_name(d, self.today) for d in (max(first, self.today), days[-1])))
        return [
            h.p(".hint")[self.html.say(span)],
            h.div(".calendar")[weekdays, [cell(day) for day in days]],
        ]

    def _line(
        self, name: str, label: Text, hint: Text = "", usual: str = "", **more: h.Attribute
    ) -> h.Node:
        value = self.html.reader.sent(name) or usual
        control = h.input(_named(name, hint), more, value=value, autocomplete="off")
        return self.html.labelled(label, control, name, hint)

    def _lines(self, name: str, label: Text, hint: Text = "", **more: h.Attribute) -> h.Node:
        control = h.textarea(_named(name, hint), more)[self.html.reader.sent(name)]
        return self.html.labelled(label, control, name, hint)

    def _menu(self, name: str, label: Text, choices: Mapping[str, Text]) -> h.Node:
        sent = self.html.reader.sent(name)
        options = [
            h.option(value=value, selected=value == sent)[self.html.say(text)]
            for value, text in choices.items()
        ]
        return self.html.labelled(label, h.select(_named(name))[options], name)

    def _switch(self, name: str, label: Text, hint: Text = "") -> h.Node:
        is_on = bool(self.html.reader.sent(name))
        return _box(self.html, "checkbox", name, "on", label, hint, is_on=is_on)


def _named(name: str, hint: Text = "") -> dict[str, h.Attribute]:
    return {"id": name, "name": name, "aria-describedby": f"{name}-hint" if hint else None}


def _box(
    html: HtmlWriter, kind: str, name: str, value: str, label: Text, hint: Text = "", *, is_on: bool
) -> h.Element:
    return h.label(".choice")[
        h.input(type=kind, name=name, value=value, checked=is_on),
        h.span[html.say(label), [" ", h.small(".line")[html.say(hint)]] if hint else None],
    ]
