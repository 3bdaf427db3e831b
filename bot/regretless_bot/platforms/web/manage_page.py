"""The organiser's page of a vote that is held on the web alone."""

from collections.abc import Sequence

import htpy as h
from aiohttp import web

from regretless_bot.conversation import links, series_records
from regretless_bot.conversation.views import cards
from regretless_bot.conversation.views.values import View
from regretless_bot.platforms.web import (
    mail_folds,
    manage_actions,
    named_ballots,
    rewording,
    round_pages,
    sharing,
)
from regretless_bot.platforms.web.components import bar, copy_field
from regretless_bot.platforms.web.results import Results
from regretless_bot.platforms.web.visit import Visit
from regretless_bot.platforms.web.vote_parts import about, card, heading, live_page
from regretless_bot.settings import Pages
from regretless_bot.wording import organiser as own_words
from regretless_bot.wording import web as words
from regretless_bot.wording.text import lines


async def page(
    visit: Visit, replies: Sequence[View], results: Results, pages: Pages
) -> web.Response:
    html, vote = visit.html, visit.vote
    title, state = (
        await results.section(visit, has_heading=True)
        if vote.outcome
        else (vote.title, _standing(visit))
    )
    repeats = await series_records.in_room(visit.store, visit.chat.id)
    links_first, other_links = await sharing.sections(visit, is_local=pages.is_local)
    folds = h.div(".folds")[
        None if vote.outcome or vote.is_nominating else about(visit),
        rewording.fold(visit),
        await manage_actions.changing(visit, repeats),
        mail_folds.for_organiser(visit),
        await round_pages.listing(visit),
        manage_actions.ending(visit),
    ]
    running = h.div("#run")[await manage_actions.running(visit, repeats)]
    nominated = card(visit) if vote.is_nominating else None
    # Answers, once there are any, matter more than links.
    news = named_ballots.section(html, vote) if vote.is_open else state
    body = [
        h.p(".eyebrow")[html.say(words.RUNNING)],
        None if vote.outcome else heading(title, has_focus=False),
        state if vote.is_open else None,
        html.replies(replies),
        h.div(class_=["wide columns", {"sharing": vote.is_open}])[
            h.div[h.div(".first")[news, links_first], other_links],
            h.div[_own_link(visit), nominated, running, folds],
        ],
    ]
    return live_page(visit, title, body, uses=("result", "named", "manage", "copy"))


def _standing(visit: Visit) -> h.Node:
    """Short, so that the links are in sight."""
    vote = visit.vote
    if vote.is_nominating:
        return None
    return h.div(".standing-now")[
        bar(vote.turnout / vote.size, tone="accent") if vote.size and vote.is_open else None,
        visit.html.text(lines(*cards.standing(vote))),
        vote.is_open and h.a(".skip", href="#run")[visit.html.say(own_words.RUN_IT), " ↓"],
    ]


def _own_link(visit: Visit) -> h.Element:
    html = visit.html
    return h.section(".panel.own")[
        h.h2("#own-label")[h.span(aria_hidden="true")["🔒 "], html.say(own_words.OWN_LINK)],
        html.text(own_words.KEEP_SECRET),
        copy_field(html, links.url(visit.store, visit.link), "own", own_words.COPY_OWN_LINK),
    ]
