"""The first page of the site: what it does, this browser's votes, and the way to start one."""

from collections.abc import Sequence
from contextlib import suppress

import htpy as h

from regretless.errors import RegretlessError
from regretless_bot.conversation.kinds_on_offer import KINDS
from regretless_bot.conversation.store import VoteStore
from regretless_bot.conversation.views import cards
from regretless_bot.conversation.views.announcement import verdict
from regretless_bot.platforms.web import figures
from regretless_bot.platforms.web.components import badge, confirm, panel
from regretless_bot.platforms.web.create_page import problem
from regretless_bot.platforms.web.guard import Denied
from regretless_bot.platforms.web.markup import HtmlWriter
from regretless_bot.platforms.web.reader import Reader
from regretless_bot.platforms.web.visit import Visit
from regretless_bot.votes.reports import Row, Section
from regretless_bot.wording import drafts, group, web
from regretless_bot.wording import home as words
from regretless_bot.wording.text import Text, dotted

_VOTES_IN_SIGHT = 3
# Four have Pizza > Curry > Sushi, three Curry > Sushi > Pizza, and two Sushi > Curry > Pizza.
FAVOURITES: dict[Text, int] = {words.PIZZA: 4, words.CURRY: 3, words.SUSHI: 2}
POINTS: dict[Text, int] = {words.CURRY: 12, words.PIZZA: 8, words.SUSHI: 7}


async def own_visits(store: VoteStore, reader: Reader) -> list[Visit]:
    """A link that leads nowhere any more leaves the list."""
    visits = []
    for link in reader.links:
        place, _, token = link.partition("-")
        try:
            with suppress(RegretlessError):
                visits.append(await Visit.by(store, reader, place, token))
        except Denied:
            reader.forget_link(token)
    return sorted(visits, key=lambda visit: not visit.vote.is_open)


def home(html: HtmlWriter, visits: Sequence[Visit], entrance: h.Node) -> h.Node:
    hero = h.div(".hero")[
        h.div[
            h.h1[html.say(words.HEADLINE)],
            h.p(".lead")[html.say(words.TAGLINE)],
            h.a(".button.main", href="#start")[html.say(words.START)],
        ],
        _own_votes(html, visits) if visits else _example(html),
    ]
    promises = [
        h.div[h.h2[html.say(heading)], h.p[html.say(text)]]
        for heading, text in words.PROMISES.items()
    ]
    lost = html.fold("lost", words.LOST, html.text(words.IF_LOST))
    start = h.section("#start")[entrance, h.div(".folds")[lost]]
    return h.div(".wide")[hero, start, h.div(".promises")[promises]]


def kinds(html: HtmlWriter) -> h.Node:
    choices = [
        h.a(".button.option.kind", href=f"/new/{name}", data_kind=name)[
            h.span[h.strong[html.say(kind.label)], " ", h.small[html.say(kind.about)]]
        ]
        for name, kind in KINDS.items()
    ]
    return [h.h2[html.say(drafts.ASK_KIND)], h.div(".cards")[choices]]


def key_form(html: HtmlWriter, trouble: Text) -> h.Node:
    control = h.input(
        "#key", type="password", name="key", required=True, autocomplete="current-password"
    )
    form = html.form(
        problem(html, trouble) if trouble else None,
        html.labelled(web.KEY, control, "key", web.NEEDS_KEY),
        html.submit(web.CONTINUE, "key", "main"),
    )
    return panel(html, words.START, form)


def _example(html: HtmlWriter) -> h.Element:
    def side(title: Text, scores: dict[Text, int], moral: Text, style: str) -> h.Element:
        best = max(scores.values())
        rows = [
            Row(name, str(score), score / best, "chosen" if score == best else "")
            for name, score in scores.items()
        ]
        drawn = figures.rows_of(html, Section(title, rows))
        return h.div(class_=style)[h.h3[html.say(title)], drawn, h.p(".hint")[html.say(moral)]]

    return h.section(".panel.example")[
        h.h2(".eyebrow")[html.say(words.EXAMPLE)],
        side(words.A_POLL, FAVOURITES, words.POLL_PICKS, "poll"),
        side(words.HERE, POINTS, words.WE_PICK, "ours"),
    ]


def _own_votes(html: HtmlWriter, visits: Sequence[Visit]) -> h.Element:
    clear = html.submit(words.CLEAR_NOW, "clear", "danger")
    first, older = visits[:_VOTES_IN_SIGHT], visits[_VOTES_IN_SIGHT:]
    label = words.OLDER.format(count=len(older))
    return panel(
        html,
        words.YOUR_VOTES,
        h.ul(".own-votes")[map(_entry, first)],
        bool(older) and html.fold("older", label, h.ul(".own-votes")[map(_entry, older)]),
        confirm(html, "clear", words.CLEAR, words.CLEAR_COSTS, clear),
    )


def _entry(visit: Visit) -> h.Element:
    vote, html, member = visit.vote, visit.html, visit.member
    state = verdict(vote) if vote.outcome else group.WAS_CANCELLED
    role = None
    if visit.is_organiser:
        role = badge(html, words.ORGANISER)
    elif vote.is_open and (member is None or member.screen.asks):
        role = badge(html, words.NEEDS_YOU, "accent")
    state = dotted(visit.link.name, cards.closes(vote) if vote.is_open else state)
    return h.li[
        h.a(href=visit.path)[
            h.strong[h.bdi[vote.title]],
            " ",
            role,
            h.small(".line")[html.say(state)],
        ]
    ]
