"""A guest's page: the way in, their ballot or the result, and what is always at hand."""

from collections.abc import Sequence

import htpy as h
from aiohttp import web

from regretless_bot.conversation.views.values import View
from regretless_bot.platforms.web import ballot_page, entrance, own_ballot, vote_parts
from regretless_bot.platforms.web.results import Results
from regretless_bot.platforms.web.visit import Visit


async def page(visit: Visit, replies: Sequence[View], results: Results) -> web.Response:
    vote, member, title, uses = visit.vote, visit.member, visit.vote.title, "ballot"
    body: h.Node
    if vote.outcome:
        (title, result), uses = await results.section(visit), "result"
        heading = vote_parts.heading(title, has_focus=not replies)
        body = [heading, visit.html.replies(replies), result]
    elif member and vote.is_open:
        body = ballot_page.ballot(visit, member, replies)
    else:
        body = entrance.way_in(visit, replies)
    return vote_parts.live_page(visit, title, [body, await _at_hand(visit)], uses=(uses,))


async def _at_hand(visit: Visit) -> h.Node:
    """Below every screen, each as a fold."""
    is_known = visit.member or visit.link.holder or (visit.earlier and not visit.link.name)
    return h.div(".folds")[
        own_ballot.own_ballot(visit),
        await vote_parts.earlier_rounds(visit),
        own_ballot.erasing(visit) if is_known and not visit.is_someone_elses else None,
    ]
