"""Commands that run a vote once it is open, or look back at it."""

import secrets
from dataclasses import replace
from functools import partial

from regretless import Availability
from regretless_bot.ballotfiles.writers.export import export_files
from regretless_bot.ballotfiles.writers.marks_csv import export_marks
from regretless_bot.conversation import intents, languages, links, records, rounds, series_records
from regretless_bot.conversation.presenter import DETAILS, GUIDE, post, present
from regretless_bot.conversation.request import Command, Request
from regretless_bot.conversation.result_chart import post_chart
from regretless_bot.conversation.views import cards
from regretless_bot.conversation.views.details import details
from regretless_bot.conversation.views.values import Button, File, View
from regretless_bot.limits import Refusal
from regretless_bot.reading import times
from regretless_bot.reading.names import fold
from regretless_bot.reading.terms import read_group_settings, write_group_settings
from regretless_bot.storage import chats, votes
from regretless_bot.storage import links as stored_links
from regretless_bot.votes import events, outcomes
from regretless_bot.votes.analysis import Analysis
from regretless_bot.votes.model import VoteState
from regretless_bot.wording import group, refusals, results, series
from regretless_bot.wording.text import Clipped, Text, example, paragraphs, spaced

_HISTORY_LENGTH = 10
_EXPORT_FORMATS = ("", "csv", "preflib", "blt")
_PLAIN_EVENTS: dict[str, events.Event] = {
    "go": events.Go(),
    "close": events.Close(),
    "cancel": events.Cancel(),
    "remind": events.Remind(),
}


async def may_organise(request: Request, _: Command, vote: VoteState) -> None:
    await request.require_organiser(vote)


async def apply_plainly(request: Request, command: Command, vote: VoteState) -> None:
    await request.apply(vote.id, _PLAIN_EVENTS[command.name])


def gives_deadline(command: Command, vote: VoteState, now: float) -> bool:
    try:
        return not command.text or bool(
            times.read_deadline(command.text, now, vote.terms.time_zone)
        )
    except Refusal:
        return False


async def extend(request: Request, command: Command, vote: VoteState) -> None:
    vote = await request.transaction.current(vote.id)
    length = vote.terms.nominations if vote.is_nominating else vote.terms.duration
    text = command.text or f"{max(length // 2, 60):.0f}s"
    now, zone = request.store.clock(), vote.terms.time_zone
    deadline = times.read_deadline(text, now, zone, counted_from=vote.next_deadline)
    await request.apply(
        vote.id, events.Extend(deadline, may_be_repeat=request.is_press and not command.text)
    )


async def reopen(request: Request, command: Command, vote: VoteState) -> None:
    await rounds.check_room(request.transaction, request.chat.id)
    now = request.store.clock()
    if command.text:
        deadline = times.read_deadline(command.text, now, vote.terms.time_zone)
    elif vote.ended_in_nominations:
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


async def show_details(request: Request, _: Command, vote: VoteState) -> None:
    content = await request.transaction.inspect(vote.id, details)
    if request.platform.shows_asides(request.chat.address):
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


async def show_chart(request: Request, _: Command, vote: VoteState) -> None:
    is_posted = await post_chart(request.transaction, vote.id)
    request.toast = results.CHART_POSTED if is_posted else results.NO_CHART


def gives_format(command: Command, vote: VoteState, now: float) -> bool:
    return _format(command) in _EXPORT_FORMATS


async def export(request: Request, command: Command, vote: VoteState) -> None:
    caption: Text = results.EXPORT_CAPTION.format(title=vote.title)
    if vote.outcome and vote.outcome.is_weighted:
        caption = spaced(caption, series.EXPORT_UNWEIGHTED)
    for name, data in await request.transaction.inspect(
        vote.id, partial(ballot_files, _format(command))
    ):
        await post(request.transaction, vote, View(caption, file=File(name, data)))
        caption = ""
    await request.transaction.amend(
        vote.id, lambda v: replace(v, outcome=v.outcome and replace(v.outcome, is_exported=True))
    )


def _format(command: Command) -> str:
    return fold(command.text).removeprefix("as ").lstrip(".")


def ballot_files(file_format: str, vote: VoteState, analysis: Analysis) -> list[tuple[str, bytes]]:
    engine = outcomes.counted(vote, analysis)
    if isinstance(engine, Availability):
        return [export_marks(engine, vote.title)]
    # A seed that anyone could work out would give away the order of joining.
    return export_files(
        engine, vote.title, secrets.randbits(63), "blt" if file_format == "blt" else "preflib"
    )


async def status(request: Request, _: Command) -> None:
    store, chat = request.store, request.chat.id
    if request.is_private:
        joined = await request.votes(await votes.of_member(store.database, chat, is_open=True))
        shown = [replace(vote, needs_sighting=False) for vote in joined if vote.has_member(chat)]
    else:
        shown = await request.votes(await votes.in_room(store.database, chat, is_open=True))
        if request.sender:
            request.transaction.write(chats.record_return(request.sender.id, chat))
        for vote in sorted(shown, key=lambda vote: vote.id):  # Brings back a deleted card.
            current = await request.transaction.current(vote.id)
            await present(request.transaction, current, [events.ShowCard()])
    if not shown:
        raise Refusal(refusals.NOT_IN_A_VOTE if request.is_private else refusals.NO_OPEN_VOTE)
    space = request.platform.space
    view = cards.status(shown[:25], replace(space, aside=0) if request.is_private else space)
    request.say(view, vote_id=shown[0].id if len(shown) == 1 else None)


async def history(request: Request, _: Command) -> None:
    database = request.store.database
    ended = await votes.in_room(database, request.chat.id, is_open=False, limit=_HISTORY_LENGTH)
    if not ended:
        raise Refusal(refusals.NO_CLOSED_VOTE)
    request.say(cards.history(await request.votes(ended)))


async def settings(request: Request, command: Command) -> None:
    terms = await records.group_defaults(request.store.database, request.chat)
    footer = [group.SETTINGS_HOW, example("settings", group.SETTINGS_EXAMPLE)]
    if command.text:
        await request.require_admin(request.chat)
        terms = read_group_settings(command.text, terms)
        request.transaction.write(records.save_group_defaults(request.chat.id, terms))
        await series_records.follow_zone(request.transaction, request.chat.id, terms.time_zone)
        if terms.has_own_language:
            await languages.switch(request, terms.language)
        footer = [group.SETTINGS_SAVED]
    shown = Clipped(write_group_settings(terms), 2000)
    request.say(View(paragraphs(group.SETTINGS, shown, footer)), f"{GUIDE}:settings")
