"""What the guest's page and the organiser's both show of a vote."""

from collections.abc import Sequence

import htpy as h
from aiohttp import web

from regretless_bot.conversation.views import cards
from regretless_bot.platforms.web import layout, pictures
from regretless_bot.platforms.web.platform import SPACE
from regretless_bot.platforms.web.visit import Visit
from regretless_bot.votes.kinds import kind_of
from regretless_bot.wording import creating, marks
from regretless_bot.wording import web as words
from regretless_bot.wording.text import Text, lines


def live_page(visit: Visit, title: str, body: h.Node, uses: Sequence[str] = ()) -> web.Response:
    return layout.page(
        visit.reader,
        title,
        body,
        uses=(*uses, "named") if visit.vote.terms.names else uses,
        live=f"{visit.path}/live",
        state=visit.state,
        has_times=not visit.is_organiser,
        zone=visit.zone,
    )


def heading(title: str, *, has_focus: bool = True) -> h.Element:
    return h.h1(tabindex=-1, data_focus=has_focus)[h.bdi[title]]


def card(visit: Visit, *, has_pictures: bool = True) -> h.Node:
    vote = visit.vote
    html, state = visit.html, lines(*cards.standing(vote))
    return h.div(".card")[
        html.text(vote.description),
        has_pictures and pictures.gallery(visit, vote.names),
        h.div(".listing")[html.text(lines(*cards.listing(vote, SPACE.message)))],
        h.div(".hint")[html.text(lines(state, cards.terms_of(vote)))],
    ]


def about(visit: Visit, is_asking: bool = False) -> h.Node:
    return visit.html.fold("about", words.ABOUT_VOTE, card(visit, has_pictures=not is_asking))


def add_option(visit: Visit) -> h.Element:
    return visit.html.form(option_field(visit), class_="inline")


def option_field(visit: Visit) -> h.Node:
    html = visit.html
    control = h.input("#option", name="option", required=True, maxlength=600, autocomplete="off")
    subject = (kind := kind_of(visit.vote)).subject
    if subject.has_slots:
        field = _time_picker(visit, subject.add_label)
    else:
        field = html.labelled(subject.add_label, control, "option", kind.how_to_add)
    return field, html.submit(words.ADD, "add")


def _time_picker(visit: Visit, label: Text) -> h.Element:
    """Without an hour it is a whole day."""
    html = visit.html
    return h.fieldset(".field.picker")[
        h.legend[html.say(label)],
        h.div(".hint")[html.text(marks.in_zone(visit.vote.terms.time_zone))],
        h.input(type="date", name="option", required=True, aria_label=html.say(creating.WEEKDAY)),
        h.input(type="time", name="at", aria_label=html.say(creating.HOUR)),
    ]
