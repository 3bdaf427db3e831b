"""What an organiser does: opens a vote, runs it, and looks back at it."""

from dataclasses import replace

from regretless_bot.conversation import (
    guests,
    intents,
    links,
    rounds,
)
from regretless_bot.conversation.commands.command import Question
from regretless_bot.conversation.presenter import DETAILS, post
from regretless_bot.conversation.request import Request
from regretless_bot.conversation.result_chart import post_chart
from regretless_bot.conversation.views.details import details
from regretless_bot.conversation.views.values import Button
from regretless_bot.limits import MAX_DAYS, Refusal
from regretless_bot.storage import chats, pictures, votes
from regretless_bot.storage import links as stored_links
from regretless_bot.votes import events, secrecy
from regretless_bot.votes.model import Place, VoteState
from regretless_bot.wording import card, group, openings, results, web
from regretless_bot.wording.text import spaced

_WORTH_AN_AUDIT = 10
"""From so many ballots on, reopening asks first if nobody has a copy of them."""
PLAIN_EVENTS: dict[type[intents.OnVote], events.Event] = {
    intents.Go: events.Go(),
    intents.Close: events.Close(),
    intents.Cancel: events.Cancel(),
    intents.Remind: events.Remind(),
}


async def open_vote(request: Request, intent: intents.Open) -> None:
    transaction, origin = request.transaction, request.origin
    await request.require_organiser()
    if intent.token:
        await transaction.hold(("link", intent.token))
        if await stored_links.find(request.store.database, intent.token):
            return
        manage = stored_links.Link(intent.token, stored_links.Kind.MANAGE)
        transaction.write(*stored_links.create(manage, [intent.vote_id]))
    await rounds.check_room(transaction, request.chat.id)
    transaction.write(*(pictures.add(*each) for each in intent.pictures.items()))
    place = Place(request.chat.id, origin.title, origin.topic)
    has_draft = intent.has_draft and not intent.token
    opened = await rounds.open_vote(
        transaction, intent.vote_id, intent.spec, place, intent.opener, has_draft=has_draft
    )
    await guests.on_opening(request, *opened)


async def delete_room(request: Request, _: intents.DeleteRoom) -> None:
    transaction, room = request.transaction, request.chat
    await request.require_admin(room)
    await transaction.hold(room.id)
    for vote_id in sorted(await votes.in_room(request.store.database, room.id)):
        await transaction.hold(vote_id)
        transaction.write_unread(vote_id, *votes.erase_vote(vote_id))
    transaction.write(*chats.erase_room(room), *stored_links.DROP_UNUSED)


async def apply_plainly(request: Request, intent: intents.OnVote, vote: VoteState) -> None:
    await request.apply(vote.id, PLAIN_EVENTS[type(intent)])


async def unfold(request: Request, _: intents.Unfold, vote: VoteState) -> None:
    await request.apply(vote.id, events.Unfold())
    request.toast = card.UNFOLDED


def extended_deadline(vote: VoteState, now: float) -> float:
    length = vote.terms.nominations if vote.is_nominating else vote.terms.duration
    return max(vote.next_deadline, now) + max(length // 2, 60)


async def extend(request: Request, intent: intents.Extend, vote: VoteState) -> None:
    vote = await request.transaction.current(vote.id)
    if intent.seen not in (None, str(vote.next_deadline)):
        raise Refusal(web.CHANGED)
    now = request.store.clock()
    until = intent.until or extended_deadline(vote, now)
    if until > now + MAX_DAYS * 24 * 3600:
        raise Refusal(openings.TIME_TOO_FAR.format(days=MAX_DAYS))
    may_be_repeat = request.is_press and intent.until is None
    await request.apply(vote.id, events.Extend(until, may_be_repeat=may_be_repeat))


async def reopen(request: Request, intent: intents.Reopen, vote: VoteState) -> Question | None:
    has_audit = vote.turnout >= _WORTH_AN_AUDIT and vote.outcome and not vote.outcome.is_exported
    if has_audit and not intent.is_confirmed and (cost := secrecy.cost_of_reopening(vote)):
        anyway = replace(intent, is_confirmed=True)
        return Question(spaced(cost, results.EXPORT_FIRST), [(group.REOPEN, anyway)])
    await rounds.check_room(request.transaction, request.chat.id)
    now = request.store.clock()
    if intent.until:
        deadline = intent.until
    elif vote.course.ended_in_nominations:
        deadline = now + vote.terms.nominations
    else:
        has_time_left = vote.deadline - now > vote.terms.duration / 2
        deadline = vote.deadline if has_time_left else now + vote.terms.duration
    size = await request.platform.count_people(request.chat.address)
    await request.apply(vote.id, events.Moved(replace(vote.place, size=size)))
    await request.apply(vote.id, events.Reopen(deadline))
    if vote.guests.are_invited:  # Links may have been withdrawn since it ended.
        in_force = await stored_links.to_ballot(request.store.database, vote.id)
        await links.recount(request.transaction, vote.id, in_force)
    return None


async def show_details(request: Request, _: intents.ShowDetails, vote: VoteState) -> None:
    content = await request.transaction.inspect(vote.id, details)
    if request.shows_asides:
        # A picture cannot be shown to one member, and nobody's tap should post one unasked.
        if vote.outcome and vote.outcome.has_figures:
            chart = Button(results.POST_CHART, intents.PostChart(vote.id))
            content = replace(content, buttons=[[chart]])
        request.show_aside(content, is_secret=False, excuse=results.DETAILS_AGAIN)
        return
    # One message per result, however many people press the button.
    await post(request.transaction, vote, content, f"{DETAILS}:{vote.ended_at}", is_edit=True)
    await post_chart(request.transaction, vote.id)
    request.toast = results.DETAILS_POSTED


async def show_chart(request: Request, _: intents.PostChart, vote: VoteState) -> None:
    is_posted = await post_chart(request.transaction, vote.id)
    request.toast = results.CHART_POSTED if is_posted else results.NO_CHART
