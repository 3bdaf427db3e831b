"""A chat's roll: drawn up when a vote opens, asked at each way in, and changed by organisers."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from regretless_bot.conversation import intents, series_records
from regretless_bot.conversation.commands.command import Meaning, Question
from regretless_bot.conversation.presenter import apply, post
from regretless_bot.conversation.request import Request, about
from regretless_bot.conversation.store import VoteStore
from regretless_bot.conversation.views import rolls as views
from regretless_bot.conversation.views.values import View
from regretless_bot.limits import Refusal
from regretless_bot.storage import chats, contacts
from regretless_bot.storage import rolls as stored
from regretless_bot.storage.contacts import Contact
from regretless_bot.votes import admission, events, regulars, roll_names
from regretless_bot.votes.analysis import Analysis
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.roll import Circle, Claim, Entry, Roll
from regretless_bot.votes.spec import Terms
from regretless_bot.wording import refusals
from regretless_bot.wording import rolls as wording
from regretless_bot.wording.text import Text, clip, isolated, lines, listed


class TurnedAway(Exception):
    """Unlike a refusal, it undoes nothing: the vote remembers who has tried."""

    def __init__(self, text: Text) -> None:
        self.text = text


async def mentioned(request: Request) -> list[Entry]:
    """Those whom the sender picked from the chat's members while typing."""
    found = []
    for name, address in request.origin.mentions:
        contact = await request.store.directory.at(address)
        request.transaction.write(contacts.save(contact))
        found.append(Entry(name, person=contact.id))
    return found


async def drawn_up(
    store: VoteStore,
    room: Contact,
    terms: Terms,
    guests: Sequence[str],
    series_id: str | None,
    earlier: Roll | None = None,
) -> Roll:
    if not (terms.voters or terms.votes or terms.circle != Circle.EVERYONE):
        return Roll()
    roll = await store.compute(roll_names.roll_of, terms, guests, (earlier or Roll()).entries)
    if not store.platform(room).takes_messages:
        if terms.voters or terms.circle != Circle.EVERYONE:
            raise Refusal(wording.NEEDS_A_CHAT)
        if roll.entries:
            raise Refusal(wording.NOT_A_VOTER.format(name=roll.entries[0].name))
    if terms.circle == Circle.REGULARS and series_id:
        people = await series_records.regulars_of(store, room.id, series_id)
        roll = roll_names.with_regulars(roll, people) if len(people) >= regulars.FEWEST else roll
    named = filter(None, (entry.person for entry in roll.entries if entry.name))
    gone = [
        each for each in named if await chats.is_present(store.database, each, room.id) is False
    ]
    return roll.after_moves((), gone)


async def admit(request: Request, vote: VoteState) -> None:
    """At each way into a ballot, once they are known to belong in the chat."""
    store, origin, person = request.store, request.origin, request.require_person()
    known_as = origin.name + origin.handle
    request.transaction.write(stored.note_name(person, known_as, store.clock()))
    own = vote.roll.entry_of(person)
    if vote.is_open and vote.roll.entries and not (own and own.name):
        before = (await request.transaction.current(vote.id)).roll.claims
        is_renamed = await stored.is_renamed(store.database, person, known_as, vote.opened_at)
        arrival = events.Arrived(person, origin.name, origin.handle, is_renamed)
        await apply(request.transaction, vote.id, arrival)
        vote = await request.transaction.current(vote.id)
        for claim in vote.roll.claims:
            if claim not in before:
                await post(request.transaction, vote, views.question(vote, claim), _slot(claim))
    if not vote.is_open or vote.roll.admits(person):
        return
    if vote.roll.circle == Circle.PRESENT:
        raise TurnedAway(wording.CAME_LATE)
    if any(claim.person == person and claim.places for claim in vote.roll.claims):
        raise TurnedAway(wording.ASKED_FOR_YOU)
    raise TurnedAway(wording.NOT_ON_THE_LIST.format(name=isolated(clip(origin.name, 40))))


async def settle(request: Request, intent: intents.SettleClaim, vote: VoteState) -> None:
    before = (await request.transaction.current(vote.id)).roll
    if (claim := next((c for c in before.claims if c.ticket == intent.ticket), None)) is None:
        raise Refusal(refusals.OLD_BUTTON)
    is_added = intent.answer == intent.ADD and bool(vote.terms.voters)
    index = intent.answer - intent.FIRST_PLACE if intent.answer >= intent.FIRST_PLACE else None
    vote = await request.apply(vote.id, events.ClaimSettled(claim.person, index, is_added))
    name = isolated(claim.name)
    answer = (wording.NOW_MAY_VOTE if is_added else wording.WAS_NOT_MEANT).format(name=name)
    if index is not None:
        answer = wording.NOW_IS.format(name=name, entry=before.entries[index].name)
    await post(request.transaction, vote, View(answer), _slot(claim), is_edit=True)
    if is_added:
        await _carry_over(request, vote)


async def change(request: Request, intent: intents.ChangeRoll, vote: VoteState) -> Meaning:
    if intent.added or intent.removed:
        await request.require_organiser(vote)
        if vote.is_open and (
            doubt := await request.transaction.inspect(vote.id, partial(_doubt, intent))
        ):
            return doubt
        vote = await request.apply(vote.id, events.RollChanged(intent.added, intent.removed))
        await _carry_over(request, vote)
    hint = wording.HOW_TO_CHANGE if vote.terms.voters else wording.NO_LIST
    text = lines(views.struck(vote), *views.in_terms(vote.terms, 1700), hint)
    request.say(View(text), vote_id=vote.id)
    return None


def _doubt(intent: intents.ChangeRoll, vote: VoteState, _: Analysis) -> Question | None:
    entries, gone = admission.amended(events.RollChanged(intent.added, intent.removed), vote)
    kept = entries[: len(entries) - len(intent.added)]
    if not intent.are_new and (twins := roll_names.twins(intent.added, kept)):
        both = replace(intent, are_new=True)
        instead = replace(
            both,
            added=tuple(replace(e, weight=twins.get(e, e).weight) for e in intent.added),
            removed=(*intent.removed, *(Entry(each.name) for each in twins.values())),
            is_confirmed=not intent.removed,
        )
        asked = (wording.IS_IT_A_TWIN.format(new=a.name, old=b.name) for a, b in twins.items())
        choices = [(wording.REPLACE_IT, instead), (wording.KEEP_BOTH, both)]
        return Question(about(vote, lines(*asked)), choices)
    if gone and vote.turnout and not intent.is_confirmed:  # The same whoever has voted.
        names = listed([isolated(each.name) for each in gone], 600)
        yes = wording.TAKE_OFF, replace(intent, is_confirmed=True)
        return Question(about(vote, wording.MAY_LOSE_BALLOT.format(names=names)), [yes])
    return None


async def _carry_over(request: Request, vote: VoteState) -> None:
    """As with its options, what changes in a series' latest round holds for the next."""
    series = await series_records.load(request.transaction, vote.series)
    if series and series.last_round == vote.id and series.terms.voters:
        terms = replace(series.terms, voters=vote.terms.voters, votes=vote.terms.votes)
        series_records.save(request.transaction, replace(series, terms=terms))


def _slot(claim: Claim) -> str:
    return f"claim:{claim.ticket}"
