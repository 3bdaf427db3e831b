"""The ways to one ballot: on the card, in the room for its voter alone, and in private."""

from regretless_bot.conversation import intents, memories, rolls, room_changes
from regretless_bot.conversation.request import Request, about
from regretless_bot.conversation.sheets import PICTURES
from regretless_bot.conversation.views import guides
from regretless_bot.conversation.views.values import Button, DeepLink, View
from regretless_bot.limits import Refusal
from regretless_bot.storage import chats, contacts, outbox
from regretless_bot.votes import events
from regretless_bot.votes.card_taps import key_of
from regretless_bot.votes.member_events import Action, MemberEvent, Seated, Signature, Tap
from regretless_bot.votes.member_states import Seat
from regretless_bot.votes.model import VoteState
from regretless_bot.wording import members, refusals
from regretless_bot.wording import rolls as roll_words


async def note_start(request: Request, vote_id: str = "") -> None:
    if not await contacts.may_message(request.store.database, request.chat.id):
        await room_changes.note_reach(request.transaction, request.chat.id, True, but=vote_id)


async def start(request: Request, intent: intents.Start) -> None:
    if not request.is_private:
        request.say(guides.greeting())
        return
    person = request.chat.id
    await note_start(request, intent.vote_id)
    if not intent.vote_id:
        request.say(View(members.WELCOME, [[Button(members.ADD_TO_GROUP, DeepLink("invite"))]]))
        return
    if (vote := await request.store.vote(intent.vote_id)) is None:
        raise Refusal(refusals.UNKNOWN_LINK)
    room = await request.store.room_of(vote)
    is_welcome = vote.guests.is_shared and await request.platform.serves(request.chat.address)
    belongs = is_welcome or (room.address.is_room and await request.is_member(room))
    if belongs is False:
        raise Refusal(refusals.OUTSIDER)
    if (
        belongs
        or vote.has_member(person)
        or await chats.is_present(request.store.database, person, room.id)
    ):
        request.subject = vote
        await rolls.admit(request, vote)
        try:
            await request.apply(vote.id, await memories.joining(request.store, vote, person))
        except Refusal as refusal:
            raise Refusal(about(vote, refusal.cause)) from None
    elif vote.is_open:
        await request.apply(vote.id, events.MembershipUnknown())
        request.tell(refusals.UNCONFIRMED)
    else:
        raise Refusal(refusals.VOTE_ENDED)


async def require_voter(request: Request, vote: VoteState, *, looks_up: bool) -> int:
    """Who pressed the card. A press shows that they are in the chat, which a link cannot."""
    request.require_person()
    if not vote.is_open:
        raise Refusal(refusals.VOTE_ENDED)
    return await _require_belonging(request, vote, looks_up=looks_up)


async def _require_belonging(request: Request, vote: VoteState, *, looks_up: bool) -> int:
    person = request.require_person()
    if request.origin.is_copy or request.is_private:
        await rolls.admit(request, vote)
        return person  # The vote is shared, and this is no sign that they are in its group.
    # Someone who was removed from a chat may still have its old messages, with their buttons.
    if await chats.is_present(request.store.database, person, vote.place.room) is False:
        raise Refusal(refusals.REMOVED)
    if looks_up and await request.is_member(request.chat) is False:
        raise Refusal(refusals.OUTSIDER)
    request.transaction.write(chats.record_sighting(person, vote.place.room))
    await rolls.admit(request, vote)
    return person


async def to_private_chat(request: Request, _: intents.OnVote, vote: VoteState) -> None:
    await require_voter(request, vote, looks_up=False)
    request.deep_link = DeepLink("ballot", vote.id)


async def from_the_card(request: Request, intent: intents.OnVote, vote: VoteState) -> None:
    member = vote.members.get(request.require_person())
    if vote.is_nominating or not request.shows_asides or (member and member.may_see_nothing):
        await to_private_chat(request, intent, vote)
    else:
        await in_room(request, intent, vote)


async def on_the_card(request: Request, intent: intents.Tap, vote: VoteState) -> None:
    is_new = not vote.has_member(request.require_person())
    person = await require_voter(request, vote, looks_up=is_new)
    request.wants_reply, request.is_alert = False, intent.action == Action.BALLOT
    if is_new and intent.action == Action.BALLOT:
        request.tell(members.NOT_COUNTED)
        return
    join = await memories.joining(request.store, vote, person) if is_new else None
    tap = Tap(person, intent.action, intent.argument, join)
    await request.apply(vote.id, await _seated(request, tap))


async def take_place(request: Request, intent: intents.TakePlace, vote: VoteState) -> None:
    person = await _require_belonging(request, vote, looks_up=True)
    if not vote.roll.admits(person):
        raise Refusal(roll_words.NOT_ON_THE_ROLL)
    names = {key_of(option): option.name for option in vote.options}
    signature = Signature(request.origin.name, request.origin.handle)
    request.wants_reply, request.is_alert = False, True
    await request.apply(vote.id, events.TakePlace(person, signature, names.get(intent.key, "")))


async def in_room(request: Request, _: intents.OnVote, vote: VoteState) -> None:
    person = await require_voter(request, vote, looks_up=True)
    await act_in_room(request, vote.id, await memories.joining(request.store, vote, person))


async def act_in_room(request: Request, vote_id: str, event: MemberEvent) -> None:
    """Their screen is shown to them alone. If it cannot be, the press opens the private chat."""
    vote = await request.transaction.current(vote_id)
    if vote.place.room != request.chat.id:
        raise Refusal(refusals.OLD_BUTTON)
    request.wants_reply, request.is_aside = False, True
    request.deep_link = DeepLink("ballot", vote_id)
    await request.apply(vote_id, await _seated(request, event))
    if request.aside and any(option.picture for option in vote.options):
        # A photo for each member would halve how many the flood limit lets vote.
        database, room = request.store.database, request.chat.address
        sheet = await outbox.newest_in_role(database, room, vote_id, PICTURES)
        request.aside.body["reply_to"] = sheet


async def _seated(request: Request, event: MemberEvent) -> Seated:
    may_message = await contacts.may_message(request.store.database, event.person)
    return Seated(event, Seat.ROOM if may_message else Seat.ROOM_ONLY)
