"""A guest's page: their ballot or the result, and what is always at hand."""

from collections.abc import Sequence
from dataclasses import replace

import htpy as h
from aiohttp import web

from regretless.errors import RegretlessError
from regretless_bot.conversation.first_screen import as_if_joined
from regretless_bot.conversation.links import has_earlier_ballot
from regretless_bot.conversation.views.values import View
from regretless_bot.platforms.web import (
    ballot_page,
    device_pages,
    entrance,
    mail_folds,
    own_ballot,
    round_pages,
    vote_parts,
)
from regretless_bot.platforms.web.results import Results
from regretless_bot.platforms.web.visit import Visit
from regretless_bot.votes.kinds import kind_of
from regretless_bot.wording import web as words


async def page(visit: Visit, replies: Sequence[View], results: Results) -> web.Response:
    vote, title, uses = visit.vote, visit.vote.title, ["ballot"]
    folds = await _at_hand(visit)
    body: h.Node

    def below() -> h.Node:
        return own_ballot.own_ballot(visit), h.div(".folds")[folds]

    if vote.outcome:
        (title, result), uses = await results.section(visit, has_heading=True), ["result", "named"]
        word = kind_of(vote).word_to(vote, visit.chat.id)
        news = [view for view in replies if view.text != word]  # The result opens with that.
        body = [visit.html.replies(news), result, below()]
    elif not vote.is_open:
        body = [entrance.shut_out(visit, replies), below()]
    elif visit.member:
        body = ballot_page.ballot(visit, visit.member, replies, folds)
    else:
        body = await _first_page(visit, replies, folds)
    return vote_parts.live_page(visit, title, body, uses=uses)


async def _first_page(visit: Visit, replies: Sequence[View], folds: h.Node) -> h.Node:
    """It has their first question, though only answering that joins them."""
    if visit.is_someone_elses:
        return entrance.shut_out(visit, [*replies, View(words.TAKEN)]), h.div(".folds")[folds]
    if await has_earlier_ballot(visit.store, visit.vote, visit.link):
        return [
            vote_parts.heading(visit.vote.title),
            visit.html.replies(replies),
            device_pages.earlier_ballot(visit),
            h.div(".folds")[vote_parts.about(visit), folds],
        ]
    try:
        vote = await as_if_joined(visit.store, visit.vote, visit.chat.id)
    except RegretlessError as refusal:
        return entrance.shut_out(visit, [View(refusal.cause)])
    trial = replace(visit, vote=vote)
    trial.html.is_first = True
    return ballot_page.ballot(trial, vote.members[visit.chat.id], replies, folds)


async def _at_hand(visit: Visit) -> h.Node:
    """With every screen, each as a fold."""
    is_known = visit.member or visit.link.holder or (visit.earlier and not visit.link.name)
    return [
        device_pages.carrying(visit),
        await mail_folds.for_guest(visit),
        await round_pages.listing(visit),
        own_ballot.erasing(visit) if is_known and not visit.is_someone_elses else None,
    ]
