"""A vote's state to and from its stored form."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter, ValidationError

from regretless_bot.limits import Refusal
from regretless_bot.storage import chats, pictures, votes
from regretless_bot.storage.contacts import Contact
from regretless_bot.storage.database import Database, Statement
from regretless_bot.votes.members import LogEntry, Member
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.spec import Terms
from regretless_bot.wording import faults

_VOTE, _MEMBER = TypeAdapter(VoteState), TypeAdapter(Member)
_ENTRY, _TERMS = TypeAdapter(LogEntry), TypeAdapter(Terms)
_MEMBERS = TypeAdapter(list[tuple[int, Member]])
_ANSWERS = TypeAdapter(list[tuple[int, int, LogEntry]])


class Damaged(Refusal):
    """A vote's rows cannot be read."""


def decode(stored: votes.StoredVote) -> VoteState:
    try:
        state, members = _VOTE.validate_json(stored.state), _MEMBERS.validate_json(stored.members)
        answers = _ANSWERS.validate_json(stored.answers)
    except ValidationError:
        raise Damaged(faults.DAMAGED) from None
    if (state.id, state.place.room) != (stored.id, stored.room_id):
        raise Damaged(faults.DAMAGED)
    logs = defaultdict(list)
    for person, _, entry in sorted(answers):
        logs[person].append(entry)
    for person, member in sorted(members):
        state.members[person] = replace(member, log=tuple(logs[person]))
    return state


def decode_log(entries: Sequence[str]) -> list[LogEntry]:
    """Empty if it is damaged."""
    try:
        return [_ENTRY.validate_json(entry) for entry in entries]
    except ValidationError:
        return []


def is_whole(stored: votes.StoredVote) -> bool:
    try:
        decode(stored)
    except Damaged:
        return False
    return True


def changes(before: VoteState | None, after: VoteState) -> Iterator[Statement]:
    state = _VOTE.dump_json(after, exclude={"members"}).decode()
    if before and _indexed(before) == _indexed(after):
        yield votes.save_state(after.id, state, after.wake_at)
    else:
        yield votes.save_vote(after.id, state, **_indexed(after), wake_at=after.wake_at)
    if not before or before.options != after.options:
        yield from pictures.hold("vote", after.id, (option.picture for option in after.options))
    earlier = before.members if before else {}
    for person in earlier.keys() - after.members.keys():
        yield votes.erase_member(after.id, person)
    for person, member in after.members.items():
        if member is earlier.get(person):
            continue
        state = _MEMBER.dump_json(member, exclude={"log"}).decode()
        yield votes.save_member(after.id, person, state, member.pinged_at)
        stored = len(earlier[person].log) if person in earlier else 0
        for position, entry in enumerate(member.log[stored:], start=stored):
            text = _ENTRY.dump_json(entry, exclude_defaults=True).decode()
            yield votes.append_answer(after.id, person, position, text)


def _indexed(vote: VoteState) -> dict[str, Any]:
    times = {"opened_at": vote.opened_at, "ended_at": vote.ended_at}
    return {"room_id": vote.place.room, "opener": vote.opener, **times}


async def group_defaults(database: Database, room: Contact) -> Terms:
    stored = _TERMS.validate_json(await chats.settings(database, room.id))
    return replace(stored, language=room.language or "", has_own_language=False)


def save_group_defaults(room_id: int, terms: Terms) -> Statement:
    return chats.save_settings(room_id, _TERMS.dump_json(terms, exclude_defaults=True).decode())
