"""What a vote and its members bring along from earlier votes in the same room."""

from collections.abc import Sequence
from dataclasses import replace

from regretless_bot.conversation import faults, presenter, records
from regretless_bot.conversation.request import Request
from regretless_bot.conversation.store import VoteStore
from regretless_bot.storage import chats, mailboxes, rounds, votes
from regretless_bot.votes import credits, events, memory
from regretless_bot.votes.member_events import Join
from regretless_bot.votes.members import LogEntry, Remembered
from regretless_bot.votes.model import VoteState

ROUNDS_REMEMBERED = 12
_VOTES_CONSIDERED = 60


async def with_its_past(store: VoteStore, vote: VoteState) -> tuple[VoteState, dict[int, float]]:
    """For a vote that is about to open. Also returns its members' credits, if it takes turns."""
    ids = await votes.in_room(
        store.database, vote.place.room, is_open=False, limit=_VOTES_CONSIDERED
    )
    ended = await store.outlines(ids)
    alike = [each for each in ended if memory.are_alike(vote, each)]
    alike.sort(key=lambda each: each.opened_at)
    found: dict[int, float] = {}
    last = [e.id for e in alike if e.terms.take_turns and memory.may_feed(e, vote)][-1:]
    for previous in await store.votes(last if vote.terms.take_turns else []):
        before = await rounds.credits(store.database, previous.id)
        found = await store.compute(credits.after, previous, before)
    past = replace(
        vote.past,
        earlier=tuple(each.id for each in alike[-ROUNDS_REMEMBERED:]),
        usual_turnout=memory.usual_turnout(ended),
        surplus_weight=credits.surplus(map(credits.weight_for, found.values())),
    )
    return replace(vote, past=past), found


async def joining(store: VoteStore, vote: VoteState, person: int, weight: float = 1) -> Join:
    logs = {each: await rounds.answers(store.database, each, person) for each in vote.past.earlier}
    attended = await store.outlines([each for each in logs if logs[each] and vote.options])
    past = [
        (each, records.decode_log(logs[each.id]))
        for each in attended
        if memory.may_feed(each, vote)
    ]
    earlier = await store.compute(_remembered, replace(vote, members={}), past) if past else ()
    credit = await rounds.credit(store.database, vote.id, person) if vote.terms.take_turns else None
    comeback = memory.comeback(*await rounds.pings(store.database, vote.place.room, person))
    is_outsider = vote.guests.is_shared and not await _is_in_its_group(store, vote, person)
    earlier = () if vote.is_nominating else earlier
    by_mail = vote.guests.are_invited and await _takes_mail(store, person)
    turns = credits.weight_for(credit)
    return Join(person, earlier, turns, comeback, is_outsider, weight, by_mail)


async def _takes_mail(store: VoteStore, person: int) -> bool:
    contact = store.mailer and await store.directory.with_id(person)
    box = contact and await mailboxes.of_guest(store.database, contact.address.key)
    return bool(box and box.takes_mail)


async def _is_in_its_group(store: VoteStore, vote: VoteState, person: int) -> bool:
    if vote.has_member(person):
        return not vote.members[person].is_outsider
    room, contact = await store.room_of(vote), await store.directory.with_id(person)
    if not (contact and room.address.is_room):
        return False
    belongs = await store.platform(contact).is_member(room.address, contact.address)
    if belongs is None:
        belongs = await chats.is_present(store.database, person, room.id)
    return bool(belongs)


async def clear(request: Request, person: int, room: int | None, seen: str = "") -> None:
    """In one room, or in all. `seen` is the vote that they are looking at."""
    store = request.store
    request.transaction.write(rounds.clear_memory(person, room, store.clock()))
    for vote in await store.votes(
        sorted(await votes.of_member(store.database, person, is_open=True))
    ):
        if room in (None, vote.place.room):
            with faults.alone():
                if vote.id == seen:
                    await request.apply(vote.id, events.ClearMemory(person))
                else:
                    await presenter.apply(request.transaction, vote.id, events.ClearMemory(person))


def _remembered(
    vote: VoteState, past: Sequence[tuple[VoteState, Sequence[LogEntry]]]
) -> tuple[Remembered, ...]:
    """Of those that say the same, only the newest."""
    found = list(filter(None, (memory.remembered(vote, *each) for each in past)))
    return tuple(each for index, each in enumerate(found) if each not in found[index + 1 :])
