"""Which series /again or /repeat is about."""

from dataclasses import replace

from regretless_bot.conversation import intents, repeating, series_records
from regretless_bot.conversation.commands import repeats
from regretless_bot.conversation.commands.command import Command, Meaning, Question
from regretless_bot.conversation.request import Request
from regretless_bot.votes.model import VoteState
from regretless_bot.wording import group
from regretless_bot.wording.text import clip_apart

_SERIES = " series"
"""The key under which a command keeps the series that was chosen for it."""


async def again(request: Request, command: Command, vote: VoteState) -> Meaning:
    store, now = request.store, request.store.clock()
    series = await series_records.read(store, vote.series) if vote.series else None
    options, terms = await repeating.another_round(store, vote, series, now)
    return await store.compute(
        repeats.again, command, replace(vote, options=options, terms=terms), now
    )


async def repeat(request: Request, command: Command, vote: VoteState) -> Meaning:
    if not command.text:
        return intents.Repeat(vote.id)
    if vote.series and await series_records.read(request.store, vote.series):
        return await _change(request, vote.series, command.text)
    return await request.store.compute(repeats.start, command.text, vote, request.store.clock())


async def without_a_vote(request: Request, command: Command) -> Meaning:
    """None unless the /repeat is about the room's series, and not about one of its votes."""
    every = await series_records.in_room(request.store, request.chat.id)
    if command.vote_id or not every:
        return None
    if not command.text:
        return intents.ShowSeries()
    named = [(each, command.text) for each in every if each.id == command.resolved.get(_SERIES)]
    named = named or await request.store.compute(repeats.series_named, every, command)
    if len(named) < 2:
        return await _change(request, named[0][0].id, named[0][1]) if named else None
    await request.require_organiser()
    titles = clip_apart([series.title for series, _ in named], 32)
    commands = [Command("repeat", text, resolved={_SERIES: each.id}) for each, text in named]
    return Question(group.WHICH_VOTE, list(zip(titles, commands, strict=True)))


async def _change(request: Request, series_id: str, text: str) -> Meaning:
    store, series = request.store, await repeating.held(request, series_id)
    if not text:
        return intents.ShowSeries(series_id)
    last, now = await store.outlines([series.last_round]), store.clock()
    return await store.compute(
        repeats.change, text, series, last[0].opened_at if last else now, now
    )
