"""What the guest's page and the organiser's both show of a vote."""

from collections.abc import Sequence

import htpy as h
from aiohttp import web
from cachetools import TTLCache, cached

from regretless_bot.conversation.views import cards
from regretless_bot.platforms.web import layout, pictures
from regretless_bot.platforms.web.markup import HtmlWriter, drawn
from regretless_bot.platforms.web.platform import SPACE
from regretless_bot.platforms.web.visit import Visit
from regretless_bot.votes.kinds import kind_of
from regretless_bot.wording import ballot_pages, creating, marks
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


def card(visit: Visit, *, has_pictures: bool = True, has_list: bool = True) -> h.Node:
    vote = visit.vote
    html = visit.html
    facts = {
        ballot_pages.CHOICES: lines(*cards.listing(vote, SPACE.message)) if has_list else "",
        ballot_pages.STANDING: lines(*cards.standing(vote)),
        ballot_pages.RULES: cards.terms_of(vote),
    }
    return h.div(".card")[
        html.text(vote.description),
        has_pictures and pictures.gallery(visit, vote.names),
        h.dl(".facts")[
            [
                (
                    h.dt[html.say(label)],
                    h.dd(class_={"listing": label == ballot_pages.CHOICES})[_for_all(html, text)],
                )
                for label, text in facts.items()
                if text
            ]
        ],
    ]


@cached(TTLCache(500, ttl=60), key=lambda html, text: (html.reader.language, html.zone, text))
def _for_all(html: HtmlWriter, text: Text) -> h.Node:
    """Every answer redraws these, and they are the same for every guest."""
    return drawn(html.text(text))


def about(visit: Visit, is_asking: bool = False, *, has_list: bool = True) -> h.Node:
    content = card(visit, has_pictures=not is_asking, has_list=has_list)
    return visit.html.fold("about", words.ABOUT_VOTE, content)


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
    return h.fieldset(".field")[
        h.legend[html.say(label)],
        h.div(".hint")[html.text(marks.in_zone(visit.vote.terms.time_zone))],
        h.input(type="date", name="option", required=True, aria_label=html.say(creating.WEEKDAY)),
        h.input(type="time", name="at", aria_label=html.say(creating.HOUR)),
    ]
