"""Turns a vote's effects into outgoing messages."""

import hashlib
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from regretless_bot.conversation import comparing, notifying, series_records, sheets
from regretless_bot.conversation.calendar_file import calendar_file
from regretless_bot.conversation.store import VoteStore
from regretless_bot.conversation.transactions import Transaction
from regretless_bot.conversation.views.announcement import announcement, revision, withdrawal
from regretless_bot.conversation.views.cards import call, card
from regretless_bot.conversation.views.copies import copy
from regretless_bot.conversation.views.screens import screen
from regretless_bot.conversation.views.values import File, Space, View, own_time
from regretless_bot.storage import contacts, outbox
from regretless_bot.storage.contacts import Address
from regretless_bot.storage.outbox import Priority
from regretless_bot.votes import clock
from regretless_bot.votes.events import (
    Acknowledge,
    Announce,
    Call,
    Effect,
    Event,
    RedrawResult,
    ReviseResult,
    RunoffChanged,
    ShowCard,
    ShowScreen,
    TellGuests,
    WithdrawResult,
)
from regretless_bot.votes.member_states import Seat
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.roll import Circle
from regretless_bot.wording import marks
from regretless_bot.wording.text import Text, spaced

# Slots. They are stored with sent messages.
CARD, CALL, SCREEN, RESULT = "card", "call", "screen", "result"
DETAILS, GUIDE, CHOICE, TIE = "details", "guide", "choice", "tie"
COPY = "copy"


async def apply(transaction: Transaction, vote_id: str, event: Event) -> None:
    """For an event that nobody is waiting to hear about."""
    await present(transaction, *await transaction.apply(vote_id, event))


async def present(transaction: Transaction, vote: VoteState, effects: list[Effect]) -> list[Text]:
    """Queue what the effects show. Returns the words for whoever caused them."""
    if any(isinstance(effect, Announce) and effect.has_new_ballots for effect in effects):
        vote = await comparing.safe_to_show(transaction, vote)
    words = []
    for effect in effects:
        match effect:
            case Acknowledge(text):
                words.append(text)
            case ShowCard(urgent):
                await sheets.show_options(transaction, vote)
                priority = Priority.PROMPT if urgent else Priority.BACKGROUND
                await post(transaction, vote, card, CARD, priority, is_edit=True)
            case ShowScreen():
                await _show_screen(transaction, vote, effect)
            case Announce():
                await _announce(transaction, vote)
                await _mail_result(transaction, vote)
                await series_records.note_result(transaction, vote)
            case WithdrawResult(before):
                await _withdraw(transaction, before)
            case ReviseResult():
                await _revise(transaction, vote)
            case RedrawResult():
                await post(transaction, vote, announcement, _result_slot(vote), is_edit=True)
            case Call(occasion):
                await _call(transaction, vote, effect)
                words += await notifying.call(transaction, vote, occasion)
            case TellGuests(had_result):
                await notifying.tell_of_stage(transaction, vote, had_result)
    if (
        vote.past.runoff_of
        and ShowCard() in effects
        and (vote.course.reopened_at or not vote.is_open)
    ):
        await _report_runoff(transaction, vote, vote.past.runoff_of)
    if vote.guests.is_shared and any(
        isinstance(effect, ShowCard | ReviseResult | RedrawResult) for effect in effects
    ):
        places = await outbox.places_of(transaction.store.database, vote.id, COPY)
        await redraw_copies(transaction, vote, places)
    return words


async def redraw_copies(
    transaction: Transaction, vote: VoteState, places: Iterable[Address]
) -> None:
    room = await transaction.store.room_of(vote)
    view = copy(vote, transaction.store.platform(room).space)
    priority = Priority.BACKGROUND if vote.is_open else Priority.PROMPT
    for address in places:
        to = room._replace(address=address, language=vote.terms.language_in(room.language))
        transaction.send(to, view, is_edit=True, priority=priority, vote_id=vote.id, slot=COPY)


def tie_slot(vote: VoteState) -> str:
    """The message that offers the options of a tie, and then says how it ended."""
    return f"{TIE}:{vote.ended_at}"


async def post(
    transaction: Transaction,
    vote: VoteState,
    view: View | Callable[[VoteState, Space], View],
    slot: str | None = None,
    priority: Priority = Priority.PROMPT,
    *,
    is_edit: bool = False,
) -> None:
    """Send to the room and topic where the vote is held."""
    room = await transaction.store.room_of(vote)
    space = transaction.store.platform(room).space
    space = space if room.address.is_room else replace(space, aside=0)
    transaction.send(
        room._replace(language=vote.terms.language_in(room.language)),
        view if isinstance(view, View) else view(vote, space),
        is_edit=is_edit,
        priority=priority,
        vote_id=vote.id,
        slot=slot,
        topic=vote.place.topic,
    )


async def calendar_file_of(store: VoteStore, vote: VoteState) -> View | None:
    if not ((winner := vote.chosen_slot) and winner.slot):
        return None
    slot, zone = replace(winner.slot, note=winner.note), clock.zone(vote.terms.time_zone)
    # Its id lasts, so a recount moves the event. The vote's own id is a link to the ballot.
    uid = hashlib.sha256(vote.id.encode()).hexdigest()[:32]
    content = await store.compute(
        calendar_file, vote.title, slot, zone, uid, store.clock(), vote.announced.recounts
    )
    caption = spaced(marks.CALENDAR, own_time(winner, winner.name))
    return View(caption, file=File("event.ics", content))


async def _call(transaction: Transaction, vote: VoteState, effect: Call) -> None:
    """Those whom it concerns are told in private, where that can be done for all of them."""
    store, view, is_for_room = (
        transaction.store,
        partial(call, effect.occasion),
        effect.people is None,
    )
    for person in effect.people or ():
        member, contact = vote.members.get(person), await store.directory.with_id(person)
        if member and (member.stopped or member.left):
            continue
        if contact and await contacts.may_message(store.database, person):
            space = replace(store.platform(contact).space, aside=0)
            own = view(replace(vote, needs_sighting=False), space)
            transaction.send(contact, own, vote_id=vote.id)
        else:
            is_for_room = True
    if is_for_room:
        # A series with regulars has promised the rest of the chat its peace.
        is_quiet = effect.people is not None and vote.roll.circle == Circle.REGULARS
        await post(
            transaction,
            vote,
            view,
            f"{CALL}:{vote.deadline}" if is_quiet else CALL,
            is_edit=is_quiet,
        )


async def _announce(transaction: Transaction, vote: VoteState) -> None:
    store = transaction.store
    if not store.platform(await store.room_of(vote)).takes_messages:
        return
    await post(transaction, vote, announcement, _result_slot(vote))
    await sheets.show_chosen(transaction, vote)
    if event := await calendar_file_of(store, vote):
        await post(transaction, vote, event)


async def _mail_result(transaction: Transaction, vote: VoteState) -> None:
    if boxes := await notifying.readers(transaction, vote):
        event = await calendar_file_of(transaction.store, vote)
        await notifying.announce(transaction, vote, boxes, event.file if event else None)


def _result_slot(vote: VoteState) -> str:
    return f"{RESULT}:{vote.announced.recounts}" if vote.announced.recounts else RESULT


async def _withdraw(transaction: Transaction, before: VoteState) -> None:
    store = transaction.store
    if store.platform(await store.room_of(before)).takes_messages:
        await post(transaction, before, withdrawal, _result_slot(before), is_edit=True)


async def _revise(transaction: Transaction, vote: VoteState) -> None:
    assert vote.outcome and vote.outcome.tie
    tie = vote.outcome.tie
    await post(transaction, vote, announcement, _result_slot(vote), is_edit=True)
    if not tie.left:
        await series_records.note_result(transaction, vote)
    if not (tie.left or tie.runoff):  # A runoff has announced it already.
        await post(transaction, vote, revision(vote), tie_slot(vote), is_edit=True)
        await _mail_result(transaction, vote)
        await sheets.show_chosen(transaction, vote)
        if event := await calendar_file_of(transaction.store, vote):
            await post(transaction, vote, event)


async def _report_runoff(transaction: Transaction, runoff: VoteState, tied_id: str) -> None:
    winners = None if runoff.is_open or runoff.is_tied else runoff.chosen
    news = RunoffChanged(runoff.id, tuple(option.name for option in runoff.options), winners)
    if await transaction.store.outlines([tied_id]):  # It may have been erased.
        await apply(transaction, tied_id, news)


async def _show_screen(transaction: Transaction, vote: VoteState, effect: ShowScreen) -> None:
    store, member = transaction.store, vote.members.get(effect.person)
    if member and (
        member.seat == Seat.ROOM_ONLY or (member.seat == Seat.ROOM and not effect.fresh)
    ):
        return  # What they see in the room is redrawn by their next tap.
    if member and member.by_mail and effect.ping:
        await notifying.call_back(transaction, vote, effect)
    if not (member and member.is_guest) and (
        person := await store.directory.with_id(effect.person)
    ):
        priority = Priority.PROMPT if effect.urgent else Priority.BACKGROUND
        await sheets.show_options(transaction, vote, person, priority)
        transaction.send(
            person,
            screen(vote, person.id, store.platform(person).space, effect.notice),
            is_edit=not effect.fresh,
            priority=priority,
            vote_id=vote.id,
            slot=SCREEN,
        )
