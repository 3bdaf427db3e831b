"""Things that happen to a chat: people come and go, the bot is added or blocked, a room moves."""

from dataclasses import replace
from functools import partial

from regretless_bot.conversation.faults import alone
from regretless_bot.conversation.incoming import AccessChanged, MembersChanged
from regretless_bot.conversation.presenter import apply, present
from regretless_bot.conversation.transactions import Transaction
from regretless_bot.conversation.views.guides import greeting
from regretless_bot.storage import chats, contacts, rolls, votes
from regretless_bot.storage.contacts import NOWHERE, Address, Contact
from regretless_bot.votes import events, last_call
from regretless_bot.votes.member_states import Membership
from regretless_bot.votes.model import VoteState


async def on_access_change(transaction: Transaction, change: AccessChanged) -> None:
    store = transaction.store
    chat = await store.directory.at(change.chat)
    if not chat.address.is_room:
        await note_reach(transaction, chat.id, change.may_write)
    elif change.may_write:
        transaction.release_parked(chat.address)
        if change.language and not await contacts.at(store.database, chat.address):
            chat = await store.directory.at(chat.address, change.language)
            transaction.write(contacts.save(chat))
        if change.wants_greeting:
            transaction.send(chat, greeting())


async def note_reach(transaction: Transaction, person: int, is_open: bool, but: str = "") -> None:
    """Whether they may be messaged. `but` is a vote that they are about to join, and so to hold."""
    transaction.write(contacts.allow_messages(person, is_open))
    theirs = await votes.of_member(transaction.store.database, person, is_open=True)
    for vote_id in sorted({*theirs, but} - {""}):
        await transaction.hold(vote_id)
        if vote_id != but:
            with alone():
                await apply(transaction, vote_id, events.Reachability(person, is_open))


async def move(transaction: Transaction, old_address: Address, new_address: Address) -> None:
    """Safe to repeat: a platform may report one move several times."""
    store = transaction.store
    old, new = await store.directory.at(old_address), await store.directory.at(new_address)
    await transaction.hold(old.id)
    if not new.is_language_chosen:  # To the platform, the move may look like adding the bot.
        new = store.directory.remember(old._replace(id=new.id, address=new.address))
    transaction.write(contacts.save(new), *chats.move(old, new))
    transaction.release_parked(new.address)
    for vote in await store.votes(sorted(await votes.in_room(store.database, old.id))):
        with alone():
            await apply(transaction, vote.id, events.Moved(replace(vote.place, room=new.id)))


async def abandon(transaction: Transaction, person: Contact) -> None:
    """Votes held in a forgotten person's chat have others' ballots, so they run on, in no chat."""
    store = transaction.store
    if held := sorted(await votes.in_room(store.database, person.id)):
        nowhere = await store.directory.at(Address(person.address.platform, True, NOWHERE))
        transaction.write(contacts.save(nowhere))
        for vote_id in held:
            await transaction.hold(vote_id)
            transaction.write_unread(vote_id, votes.disown(vote_id, nowhere.id))


async def recount(transaction: Transaction, change: MembersChanged) -> None:
    store = transaction.store
    room = await store.directory.at(change.chat)
    leaver = await store.directory.at(change.leaver) if change.leaver else None
    await transaction.hold(room.id)
    open_votes = await votes.in_room(store.database, room.id, is_open=True)
    size = await store.platform(room).count_people(room.address) if open_votes else None
    theirs: set[str] = set()
    if leaver is not None:
        if await votes.any_in_room(store.database, room.id):
            gone = chats.record_sighting(leaver.id, room.id, is_gone=True)
            transaction.write(contacts.save(leaver), gone)
        theirs = set(await votes.of_member(store.database, leaver.id, room_id=room.id))
    joiners = [await store.directory.at(address) for address in change.joiners]
    transaction.write(*(chats.record_return(each.id, room.id) for each in joiners))
    as_opened = await rolls.as_opened(store.database, room.id)
    if as_opened:  # They must keep their ids, to be known as latecomers.
        transaction.write(*map(contacts.save, joiners))

    resized = partial(_resized, size, store.clock())
    moved = partial(_after_moves, [each.id for each in joiners], [leaver.id] if leaver else [])
    for vote_id in sorted({*open_votes, *theirs, *as_opened}):
        await transaction.hold(vote_id)
        with alone():
            if vote_id in open_votes or vote_id in as_opened:
                await transaction.amend(vote_id, moved)
            if leaver and vote_id in theirs and await votes.ended_at(store.database, vote_id):
                change_of_state = vote_id, leaver.id, Membership.IN, Membership.DEPARTED
                transaction.write_unread(vote_id, votes.change_membership(*change_of_state))
            elif leaver and vote_id in theirs:
                place = resized(await transaction.current(vote_id)).place
                await apply(transaction, vote_id, events.Moved(place, leaver.id))
            elif vote_id in open_votes:
                vote = await transaction.amend(vote_id, resized)
                await present(transaction, vote, [events.ShowCard()])


def _after_moves(came: list[int], went: list[int], vote: VoteState) -> VoteState:
    return replace(vote, roll=vote.roll.after_moves(came, went))


def _resized(size: int | None, now: float, vote: VoteState) -> VoteState:
    if not vote.is_open:
        return vote
    wake_at = vote.wake_at
    if wake_at is not None:
        if size is None or vote.place.size is None or size < vote.place.size:
            wake_at = now  # A tick sees whether all who remain have voted.
        elif vote.waits and not vote.course.had_last_call and not vote.absent(vote.turnout):
            # A newcomer only changes the card, until there is a last call to make for them.
            wake_at = min(wake_at, max(last_call.moment(vote), now))
    return replace(vote, place=replace(vote.place, size=size), wake_at=wake_at)
