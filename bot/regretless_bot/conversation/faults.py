"""A vote that is damaged, or too much for a worker, fails alone."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

from regretless.errors import RegretlessError
from regretless_bot.conversation.presenter import apply, post
from regretless_bot.conversation.records import Damaged
from regretless_bot.conversation.transactions import Transaction
from regretless_bot.conversation.views.values import View
from regretless_bot.conversation.workers import JobFailed, Overrun
from regretless_bot.storage import chats, votes
from regretless_bot.storage.contacts import Contact
from regretless_bot.votes import events
from regretless_bot.wording import faults
from regretless_bot.wording.text import clip

_log = logging.getLogger(__name__)
_FAULTS = (RegretlessError, JobFailed)


@contextmanager
def alone() -> Iterator[None]:
    """Around each vote's part in something that concerns several."""
    try:
        yield
    except _FAULTS as error:
        _log.warning("A vote was passed over (%s)", type(error).__name__)


async def forget(
    transaction: Transaction, person: Contact, vote_ids: Iterable[str], on_roll: Sequence[str] = ()
) -> None:
    """Erases them, also from a vote that cannot be run. One that they only opened need not be."""
    joined = {*await votes.of_member(transaction.store.database, person.id), *on_roll}
    for vote_id in sorted({*vote_ids, *on_roll}):
        await transaction.hold(vote_id)
        if vote_id in joined:
            with suppress(*_FAULTS):
                await apply(transaction, vote_id, events.Forget(person.id))
                continue
        transaction.write_unread(vote_id, *votes.erase_unread(vote_id, person.id))
    transaction.write(*chats.erase_person(person))


async def tick(transaction: Transaction, vote_id: str) -> None:
    """A tick that can never work is not repeated, and the room is told."""
    store = transaction.store
    now = store.clock()
    try:
        await _count_and_tick(transaction, vote_id)
    except Overrun:
        vote = await transaction.amend(
            vote_id, lambda v: replace(v, wake_at=v.deadline if now < v.deadline else None)
        )
        await post(transaction, vote, View(faults.VOTE_STALLED.format(title=clip(vote.title, 200))))
    except Damaged:
        transaction.write_unread(vote_id, votes.never_wake(vote_id))
        room_id, *_ = await votes.chats_of(store.database, vote_id)
        if room := await store.directory.with_id(room_id):
            transaction.send(room, View(faults.SOME_DAMAGED))


async def _count_and_tick(transaction: Transaction, vote_id: str) -> None:
    """A vote that may close counts its room first: a platform does not report every arrival."""
    store, vote = transaction.store, await transaction.current(vote_id)
    if vote.is_open and store.clock() >= min(
        vote.deadline, vote.course.settles_at or vote.deadline
    ):
        room = await store.room_of(vote)
        size = await store.platform(room).count_people(room.address)
        if size not in (None, vote.place.size):
            await apply(transaction, vote_id, events.Moved(replace(vote.place, size=size)))
    await apply(transaction, vote_id, events.Tick())
