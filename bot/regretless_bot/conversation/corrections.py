"""Brings an open vote, its roll, its guests and its series into line with its corrected draft."""

from dataclasses import replace

from regretless_bot.conversation import (
    guests,
    links,
    rolls,
    rounds,
    series_records,
)
from regretless_bot.conversation.request import Request
from regretless_bot.limits import Refusal
from regretless_bot.storage import links as stored_links
from regretless_bot.storage import series as stored_series
from regretless_bot.votes import events
from regretless_bot.votes.spec import Spec
from regretless_bot.wording import series


async def correct(request: Request, vote_id: str, new: Spec) -> None:
    vote, terms, deadline = await request.transaction.current(vote_id), new.terms, new.deadline
    said = [(t.closes_at or t.duration, t.time_zone, t.nominations) for t in (terms, vote.terms)]
    if said[0] == said[1]:  # Mending a typo neither restarts the clock nor undoes an extension.
        terms, deadline = replace(terms, duration=vote.terms.duration), vote.deadline
    roll, store = None, request.store
    if (terms.voters, terms.circle, terms.votes) != (
        vote.terms.voters,
        vote.terms.circle,
        vote.terms.votes,
    ):
        invited = {each.name for each in await stored_links.to_ballot(store.database, vote_id)}
        invited |= {each.name for each in terms.guests}
        roll = await rolls.drawn_up(
            store, request.chat, terms, sorted(invited), vote.series, vote.roll
        )
    correction = events.Corrected(replace(new, terms=terms.without_guests, deadline=deadline), roll)
    turns = {(each.take_turns, each.take_turns and each.names) for each in (terms, vote.terms)}
    if len(turns) > 1 and vote.past.earlier:
        raise Refusal(series.TURNS_ARE_FIXED)
    if terms.repeat and not vote.series:
        await request.transaction.amend(
            vote_id, lambda v: replace(v, series=rounds.new_series_id())
        )
    vote = await request.apply(vote_id, correction)
    if roll and vote.guests.named:
        await links.recount(
            request.transaction, vote_id, await stored_links.to_ballot(store.database, vote_id)
        )
    await guests.follow_edit(request, vote, terms)
    if terms.repeat:
        await series_records.start(request.transaction, vote)
    elif vote.series:
        request.transaction.write(stored_series.drop(vote.series))
