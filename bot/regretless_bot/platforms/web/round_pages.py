"""Earlier rounds. Each keeps its result and its files, and can no longer be changed."""

import htpy as h
from aiohttp import web

from regretless_bot.conversation.views.announcement import verdict
from regretless_bot.platforms.web import layout, own_ballot, vote_parts
from regretless_bot.platforms.web.results import Results
from regretless_bot.platforms.web.visit import Visit
from regretless_bot.votes.clock import spell_out
from regretless_bot.votes.model import VoteState
from regretless_bot.wording import organiser as words
from regretless_bot.wording import web as web_words
from regretless_bot.wording.text import Text, dotted


async def listing(visit: Visit) -> h.Node:
    html = visit.html
    rounds = [
        h.li[
            h.a(href=visit.path_of(vote.id))[
                h.small(".line")[html.say(_when(visit, vote))],
                h.bdi[html.say(verdict(vote) if vote.outcome else words.NO_RESULT)],
            ]
        ]
        for vote in await visit.store.outlines(visit.earlier)
    ]
    return rounds and html.fold("earlier", web_words.EARLIER_ROUNDS, h.ul(".rounds")[rounds])


async def page(visit: Visit, results: Results) -> web.Response:
    html, vote = visit.html, visit.vote
    title, body = vote.title, [vote_parts.heading(vote.title), vote_parts.card(visit)]
    if vote.outcome:
        title, result = await results.section(visit, has_heading=True)
        body = [h.div[result]]
    content: h.Node = [
        h.p(".notice")[
            html.say(dotted(words.EARLIER_ROUND, _when(visit, vote))),
            h.a(".line", href=visit.latest_path)[html.say(words.TO_LATEST)],
        ],
        body,
        None if visit.is_organiser or vote.is_open else own_ballot.own_ballot(visit),
    ]
    uses = "result", "named"
    return layout.page(visit.reader, title, content, uses=uses, has_times=not visit.is_organiser)


def _when(visit: Visit, vote: VoteState) -> Text:
    return spell_out(vote.ended_at or vote.opened_at, visit.zone)
