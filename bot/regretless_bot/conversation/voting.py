"""What members do: join, type a ranking, look at their ballot, leave, be forgotten."""

from collections.abc import Callable
from dataclasses import replace
from string import ascii_uppercase

from regretless_bot.conversation import faults, joining, memories, nominating, option_commands
from regretless_bot.conversation.request import Command, Request
from regretless_bot.conversation.views.cards import option_lines
from regretless_bot.conversation.views.screens import example_ranking, heading
from regretless_bot.conversation.views.values import View
from regretless_bot.limits import Refusal
from regretless_bot.reading.ballots.marks import read_marks
from regretless_bot.reading.ballots.rankings import Ambiguous, Ranking, read_ranking
from regretless_bot.storage import votes
from regretless_bot.votes import member_events
from regretless_bot.votes.layout import PHONE_COLUMNS
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.spelling import fold
from regretless_bot.wording import ballot_refusals, group, marks, members, refusals, series
from regretless_bot.wording.text import (
    Clipped,
    Text,
    clip,
    clip_apart,
    dotted,
    isolated,
    joined,
    lines,
    paragraphs,
)

# Keys of `Command.resolved`. No typed word starts with a space.
_READING, _CONFIRMED, _ONLY_MEMORY = " reading", " confirmed", " only memory"


async def reply_to_card(request: Request, command: Command, vote: VoteState) -> None:
    if vote.is_nominating:
        await option_commands.may_add(request, command, vote)
        await option_commands.add(request, replace(command, name="add"), vote)
    elif not vote.is_building and (vote.is_open or fold(command.text) in map(fold, vote.names)):
        await rank(request, command, vote)


async def rank(request: Request, command: Command, vote: VoteState) -> None:
    if vote.is_nominating and command.is_implied:
        command = replace(command, name="add")
        is_loose = request.is_private and request.origin.replied_at is None
        if is_loose and len(await _open_votes(request)) > 1:  # It may be meant for another.
            nominating.ask_if_meant(request, command, vote)
        else:
            await option_commands.add(request, command, vote)
        return
    if vote.is_building or vote.is_nominating:
        raise Refusal(ballot_refusals.NOTHING_TO_RANK_YET)
    if not vote.is_open:
        raise Refusal(refusals.VOTE_ENDED)
    try:
        ranking = await request.store.compute(
            _reader(vote), command.text, vote.names, command.resolved
        )
    except Ambiguous as doubt:
        labels = clip_apart(doubt.candidates, PHONE_COLUMNS)
        choices = [
            (label, _resolved(command, vote, doubt.typed, name))
            for label, name in zip(labels, doubt.candidates, strict=True)
        ]
        request.ask_which(paragraphs(heading(vote), Clipped(doubt.cause, 500)), choices)
    except Refusal as refusal:
        if not request.is_private:
            return  # They are just talking under the card.
        options = [members.OPTIONS_ARE, *option_lines(vote, request.platform.space.for_list)]
        hint = members.HOW_TO_TYPE.format(example=example_ranking(vote))
        hint = marks.HOW_TO_TYPE if vote.terms.is_approval else hint
        text = paragraphs(heading(vote), [Clipped(refusal.cause, 300), hint], options)
        request.say(View(text), vote_id=vote.id)
    else:
        await _take_ranking(request, command, vote, ranking)


def _reader(vote: VoteState) -> Callable[..., Ranking]:
    return read_marks if vote.terms.is_approval else read_ranking


async def _take_ranking(
    request: Request, command: Command, vote: VoteState, ranking: Ranking
) -> None:
    # By its words, so that a choice cannot come to mean another reading when options change.
    readings = {repr(_statement(0, each)): each for each in (ranking, *ranking.alternatives)}
    is_plain = ranking.is_plain and request.is_private
    may_be_talk = command.is_implied and not is_plain and not command.resolved
    if chosen := readings.get(command.resolved.get(_READING, "")):
        await _record(request, command, vote, chosen)
    elif not (ranking.alternatives or may_be_talk or _READING in command.resolved):
        await _record(request, command, vote, ranking)
    else:
        words = [_in_words(each, vote) for each in readings.values()]
        written_out: list[Text] = []
        prompt = members.WHICH_READING if ranking.alternatives else members.IS_THAT_A_RANKING
        if any(len(str(each)) > PHONE_COLUMNS for each in words):  # A button would cut it off.
            if ranking.alternatives:
                words = [joined(": ", each) for each in zip(ascii_uppercase, words, strict=False)]
                written_out = words
            else:
                prompt, written_out, words = members.COUNT_AS_VOTE, words, [members.COUNT_IT]
        whole = [Clipped(each, 2000 // len(written_out)) for each in written_out]
        if not request.is_private:
            prompt, words = members.COUNT_AS_VOTE, [joined(": ", [group.VOTE, w]) for w in words]
        choices = [
            (label, _resolved(command, vote, _READING, key))
            for label, key in zip(words, readings, strict=True)
        ]
        request.ask_which(paragraphs(heading(vote), prompt, *whole), choices)


async def _record(request: Request, command: Command, vote: VoteState, ranking: Ranking) -> None:
    assert request.person is not None  # In a room, it takes a press to get here.
    if request.is_private:
        await request.apply(vote.id, _statement(request.person, ranking))
    else:
        await joining.in_room(request, command, vote)
        await joining.act_in_room(request, vote.id, _statement(request.person, ranking))


def _statement(person: int, ranking: Ranking) -> member_events.Rank:
    return member_events.Rank(
        person,
        ranking.tiers,
        ranking.above_rest,
        ranking.disliked,
        ranking.cannot,
        ranking.if_need_be,
    )


def _in_words(ranking: Ranking, vote: VoteState) -> Text:
    if vote.terms.is_approval:
        fine = [name for tier in ranking.tiers for name in tier]
        return marks.reading(fine, ranking.if_need_be, [*ranking.disliked, *ranking.cannot])
    tiers = [*ranking.tiers, *[(members.REST,)] * ranking.above_rest]
    return members.reading(tiers, ranking.disliked, ranking.cannot)


def _resolved(command: Command, vote: VoteState, doubt: str, answer: str) -> Command:
    return replace(command, vote_id=vote.id, resolved=command.resolved | {doubt: answer})


def can_rank(command: Command, vote: VoteState, now: float) -> bool:
    if vote.is_nominating:
        return command.is_implied
    try:
        return not vote.is_building and bool(_reader(vote)(command.text, vote.names))
    except Refusal as refusal:
        return isinstance(refusal, Ambiguous)


async def mine(request: Request, _: Command, vote: VoteState) -> None:
    await request.apply(vote.id, member_events.ShowBallot(request.chat.id))


async def leave(request: Request, _: Command, vote: VoteState) -> None:
    await request.apply(vote.id, member_events.Leave(request.chat.id))


async def clear_memory(request: Request, vote_id: str) -> None:
    vote, person = await request.store.vote(vote_id), request.person
    if vote is None or person is None or not vote.has_member(person):
        raise Refusal(refusals.OLD_BUTTON)
    request.is_aside = not request.is_private
    await memories.clear(request, person, vote.place.room, vote_id)
    request.tell(series.MEMORY_CLEARED)


async def forget(request: Request, command: Command) -> None:
    if _ONLY_MEMORY in command.resolved:
        await memories.clear(request, request.chat.id, None)
        request.tell(series.MEMORY_CLEARED)
        return
    if _CONFIRMED not in command.resolved:
        costs: Text = members.FORGET_COSTS
        if open_votes := await _open_votes(request):
            costs = paragraphs(costs, [members.OPEN_VOTES, _titles(open_votes)])
        confirmed = Command(command.name, resolved={_CONFIRMED: ""})
        memory = Command(command.name, resolved={_ONLY_MEMORY: ""})
        request.ask_which(costs, [(members.ERASE, confirmed), (series.ONLY_MEMORY, memory)])
        return
    database, person = request.store.database, request.chat.id
    known_in = await votes.of_member(database, person) + await votes.opened_by(database, person)
    await faults.forget(request.transaction, request.chat, known_in)
    request.store.directory.remember(request.chat._replace(is_language_chosen=False))
    request.tell(members.FORGOTTEN)


async def stop(request: Request, _: Command, vote: VoteState) -> None:
    await request.apply(vote.id, member_events.Stop(request.chat.id))


async def stop_everywhere(request: Request, _: Command) -> None:
    open_votes, stopped = await _open_votes(request), []
    if not open_votes:
        raise Refusal(refusals.NOT_IN_A_VOTE)
    are_several = len(open_votes) > 1
    for vote in sorted(open_votes, key=lambda vote: vote.id):
        with faults.alone():
            event = member_events.Stop(request.chat.id, is_quiet=are_several)
            stopped.append(await request.apply(vote.id, event))
    if are_several:
        request.say(View(paragraphs(members.STOPPED_IN, _titles(stopped))))


async def _open_votes(request: Request) -> list[VoteState]:
    vote_ids = await votes.of_member(request.store.database, request.chat.id, is_open=True)
    return [v for v in await request.store.votes(vote_ids) if v.has_member(request.chat.id)]


def _titles(listed: list[VoteState]) -> Text:
    titles = clip_apart([vote.title for vote in listed], 60)
    rooms = [clip(vote.place.title, 30) for vote in listed]
    rows = (dotted(*map(isolated, row)) for row in zip(titles, rooms, strict=True))
    return Clipped(lines(*rows), 2500)
