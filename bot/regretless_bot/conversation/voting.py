"""What members do: answer, rank, look at their ballot, stop, leave, be forgotten."""

from collections.abc import Callable
from dataclasses import replace

from regretless_bot.conversation import (
    faults,
    intents,
    joining,
    memories,
    room_changes,
    series_records,
)
from regretless_bot.conversation.commands.command import Question
from regretless_bot.conversation.presenter import SCREEN
from regretless_bot.conversation.request import Request
from regretless_bot.conversation.views.values import View
from regretless_bot.limits import Refusal
from regretless_bot.storage import outbox, rolls, votes
from regretless_bot.votes import member_events
from regretless_bot.votes.model import VoteState
from regretless_bot.wording import members, refusals, series
from regretless_bot.wording.text import (
    Clipped,
    Text,
    clip,
    clip_apart,
    dotted,
    isolated,
    lines,
    paragraphs,
)

PLAIN_EVENTS: dict[type[intents.OnVote], Callable[[int], member_events.MemberEvent]] = {
    intents.ShowBallot: member_events.ShowBallot,
    intents.Leave: member_events.Leave,
    intents.Stop: member_events.Stop,
}


async def apply_plainly(request: Request, intent: intents.OnVote, vote: VoteState) -> None:
    await request.apply(vote.id, PLAIN_EVENTS[type(intent)](request.chat.id))


async def answer(request: Request, intent: intents.Answer) -> None:
    person, vote_id = request.require_person(), intent.vote_id
    press = member_events.Press(person, intent.serial, intent.action, intent.argument)
    if intent.action == member_events.Action.CLEAR_MEMORY:
        await _clear_memory(request, vote_id, person)
    elif not request.is_private:
        await joining.act_in_room(request, vote_id, press)
    elif request.wants_reply or not request.is_press:  # They typed it, below their screen.
        vote, effects = await request.transaction.apply(vote_id, request.signed(press))
        own = request.own_screens(effects)
        await request.show(vote, [replace(e, fresh=True) for e in own])
        await request.show(vote, [effect for effect in effects if effect not in own])
    else:
        await request.apply(vote_id, press)
        if request.platform.takes_messages:  # Whichever copy they pressed is the one to edit.
            origin = request.origin
            request.transaction.write(outbox.bind(origin.chat, origin.message_id, vote_id, SCREEN))


async def rank(request: Request, intent: intents.Rank, vote: VoteState) -> None:
    event = replace(intent.ranking, person=request.require_person())
    if intent.seen is not None:
        member = (await request.transaction.current(vote.id)).members.get(event.person)
        if not member or str(len(member.log)) != intent.seen:
            raise Refusal(members.MOVED_ON)
    if request.is_private:
        await request.apply(vote.id, event)
    else:
        await joining.in_room(request, intent, vote)
        await joining.act_in_room(request, vote.id, event)


async def stop_everywhere(request: Request, _: intents.StopEverywhere) -> None:
    open_votes, stopped = await request.own_votes(), []
    if not open_votes:
        raise Refusal(refusals.NOT_IN_A_VOTE)
    are_several = len(open_votes) > 1
    for vote in sorted(open_votes, key=lambda vote: vote.id):
        with faults.alone():
            event = member_events.Stop(request.chat.id, is_quiet=are_several)
            stopped.append(await request.apply(vote.id, event))
    if are_several:
        request.say(View(paragraphs(members.STOPPED_IN, _titles(stopped))))


async def ask_to_forget(request: Request, _: intents.AskToForget) -> Question:
    costs: Text = members.FORGET_COSTS
    if open_votes := await request.own_votes():
        costs = paragraphs(costs, [members.OPEN_VOTES, _titles(open_votes)])
    only_memory = series.ONLY_MEMORY, intents.Forget(only_memory=True)
    return Question(costs, [(members.ERASE, intents.Forget()), only_memory])


async def forget(request: Request, intent: intents.Forget) -> None:
    if intent.only_memory:
        await memories.clear(request, request.chat.id, None)
        request.tell(series.MEMORY_CLEARED)
        return
    database, person = request.store.database, request.chat.id
    known_in = await votes.of_member(database, person) + await votes.opened_by(database, person)
    on_roll = await rolls.votes_naming(database, person)
    await faults.forget(request.transaction, request.chat, known_in, on_roll)
    await room_changes.abandon(request.transaction, request.chat)
    naming = await rolls.series_naming(database, person)
    await series_records.amend_terms(request.transaction, naming, lambda t: t.without(person))
    request.store.directory.remember(request.chat._replace(is_language_chosen=False))
    request.tell(members.FORGOTTEN)


async def _clear_memory(request: Request, vote_id: str, person: int) -> None:
    vote = await request.store.vote(vote_id)
    if vote is None or not vote.has_member(person):
        raise Refusal(refusals.OLD_BUTTON)
    request.is_aside = not request.is_private
    await memories.clear(request, person, vote.place.room, vote_id)
    request.tell(series.MEMORY_CLEARED)


def _titles(listed: list[VoteState]) -> Text:
    titles = clip_apart([vote.title for vote in listed], 60)
    rooms = [clip(vote.place.title, 30) for vote in listed]
    rows = (dotted(*map(isolated, row)) for row in zip(titles, rooms, strict=True))
    return Clipped(lines(*rows), 2500)
