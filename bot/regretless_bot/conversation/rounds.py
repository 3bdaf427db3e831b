"""Brings a vote into being: one that was asked for, or the next round of a series."""

import secrets
from dataclasses import replace

from regretless.errors import RegretlessError
from regretless_bot import limits
from regretless_bot.conversation import links, mailing, memories, rolls, series_records
from regretless_bot.conversation.presenter import present
from regretless_bot.conversation.transactions import Transaction
from regretless_bot.conversation.views.values import View
from regretless_bot.limits import Refusal
from regretless_bot.reading import next_rounds
from regretless_bot.storage import links as stored_links
from regretless_bot.storage import rounds, votes
from regretless_bot.storage import series as stored
from regretless_bot.storage.links import Link
from regretless_bot.votes.clock import spell_out
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.model import Past, Place, VoteState
from regretless_bot.votes.roll import Roll
from regretless_bot.votes.series import Series
from regretless_bot.votes.spec import Spec
from regretless_bot.wording import openings
from regretless_bot.wording import series as wording
from regretless_bot.wording.text import Clipped, clip, lines


def new_id() -> str:
    return secrets.token_urlsafe(12)  # 96 random bits: it is also the vote's link.


def new_series_id() -> str:
    return stored.PREFIX + new_id()


async def check_room(transaction: Transaction, room: int) -> list[str]:
    """The room's open votes, if it may have one more."""
    await transaction.hold(room)
    open_votes = await votes.in_room(transaction.store.database, room, is_open=True)
    if len(open_votes) >= limits.MAX_OPEN_VOTES:
        raise Refusal(openings.TOO_MANY_VOTES.format(limit=limits.MAX_OPEN_VOTES))
    return open_votes


async def open_vote(
    transaction: Transaction,
    vote_id: str,
    proposal: Spec,
    place: Place,
    opener: int | None,
    series: Series | None = None,
    follows: str | None = None,
    *,
    has_draft: bool = False,
    is_shared: bool = False,
    roll: Roll | None = None,
) -> tuple[VoteState, list[Link]]:
    """It takes over the links of the vote that it `follows`. Returns its links too."""
    store = transaction.store
    room = await store.directory.with_id(place.room)
    assert room is not None
    kept = await stored_links.to_ballot(store.database, follows) if follows else []
    transaction.write(*[stored_links.carry_over(follows, vote_id)] if follows else ())
    terms = proposal.terms
    _, new = links.among(kept, terms.guests)
    in_force = links.make(transaction, room, vote_id, new, terms.open_link, kept)
    starts_series = proposal.terms.repeat and not series
    earlier = await store.outlines([follows] if follows else [])
    if roll is None:
        roll = await rolls.drawn_up(
            store,
            room,
            terms,
            [each.name for each in in_force],
            series.id if series else None,
            *(each.roll for each in earlier),
        )
    vote = VoteState(
        id=vote_id,
        place=replace(place, size=await store.platform(room).count_people(room.address)),
        title=proposal.title,
        description=proposal.description,
        options=proposal.options,
        terms=terms.without_guests,
        guests=replace(
            links.counted(in_force, roll, with_names=kind_of(proposal).names_people),
            is_shared=is_shared or not room.address.is_room,
            gone=sum(len(each.guests.erased) for each in earlier),
        ),
        roll=roll,
        receipt_key=secrets.token_hex(16),
        opened_at=store.clock(),
        deadline=proposal.deadline,
        opener=opener,
        has_draft=has_draft,
        catalogue=proposal.catalogue,
        series=series.id if series else new_series_id() if starts_series else None,
        past=Past(resting=series.resting() if series else ()),
    )
    vote, credits = await memories.with_its_past(store, vote)
    vote, effects = await transaction.open(vote)
    transaction.write(*rounds.save_credits(vote.id, credits) if credits else ())
    if starts_series:
        await series_records.start(transaction, vote)
    await present(transaction, vote, effects)
    await mailing.invite(transaction, vote, in_force[len(kept) :], follows)
    return vote, in_force


async def open_if_due(transaction: Transaction, series_id: str) -> None:
    """The round and the next date commit together, so no restart can repeat or lose one."""
    store = transaction.store
    if (row := await stored.load(store.database, series_id)) is None:
        return
    await transaction.hold(row.room_id)
    series, now = await series_records.load(transaction, series_id), store.clock()
    room = await store.directory.with_id(row.room_id)
    if series is None or room is None:
        transaction.write(stored.save(series_id, row.state, None))
        return
    if series.next_at is None or now < series.next_at:
        return
    later = series.after_due_round(now)
    try:
        if await store.compute(next_rounds.is_too_late, series, now):
            raise Refusal(wording.WAS_OFFLINE)
        running = await store.outlines(await check_room(transaction, room.id))
        if any(series.is_overlapped_by(vote, now) for vote in running):
            raise Refusal(wording.STILL_OPEN)
        place, vote_id = Place(room.id, series.room_title, series.topic), new_id()
        proposal = await store.compute(next_rounds.round_at, later, now, series.last_due(now))
        with transaction.all_or_none():
            follows = series.last_round
            await open_vote(transaction, vote_id, proposal, place, row.opener, later, follows)
        later = replace(later, last_round=vote_id, terms=later.terms.without_guests)
    except RegretlessError as error:
        time = spell_out(series.following(now), series.terms.time_zone)
        missed = wording.MISSED.format(title=clip(series.title, 200), time=time)
        transaction.send(room, View(lines(Clipped(error.cause, 500), missed)), topic=series.topic)
    series_records.save(transaction, later)
