"""/add and /remove."""

import re
from dataclasses import replace

from regretless_bot.conversation import nominating, series_records
from regretless_bot.conversation.presenter import GUIDE
from regretless_bot.conversation.request import Command, Request, about
from regretless_bot.conversation.views.values import View
from regretless_bot.limits import Refusal
from regretless_bot.reading.catalogues.combinations import shortlist_option
from regretless_bot.reading.languages import role
from regretless_bot.reading.opening.meetings import read_more_times
from regretless_bot.reading.opening.proposals import option_readings, read_options
from regretless_bot.reading.rankings import Ambiguous, match_option
from regretless_bot.votes import events
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.spec import Option, Terms
from regretless_bot.votes.spelling import fold
from regretless_bot.wording import ballot_refusals, group, nominations, refusals
from regretless_bot.wording.text import Text, clip_apart, lines

_CARD_LINE = re.compile(r"(?:([0-9]{1,2})[.)]\s+)?(.+?)(?:\s+[–|]\s.*)?", re.S)
_NUMBER = re.compile(r"#?([0-9]{1,2})[.)]?")
_AND = f"(?:and|{role('and')})"
_BETWEEN_NAMES = re.compile(rf"\s*[,;\n]\s*(?:{_AND}\s)?|\s+(?:{_AND}|&)\s+", re.I)
"""Without "or": unlike a change to a draft, a removal is not shown first."""
_MOST_BUTTONS = 12


async def may_add(request: Request, command: Command, vote: VoteState) -> None:
    if not (vote.terms.proposals or vote.is_nominating) or request.sender is None:
        if vote.terms.nominations and vote.is_open and not await request.is_organiser(vote):
            raise Refusal(nominations.NOW_VOTING)
        await request.require_organiser(vote)


async def may_remove(request: Request, command: Command, vote: VoteState) -> None:
    if not vote.is_nominating:  # Then members may take their own back.
        await request.require_organiser(vote)


async def add(request: Request, command: Command, vote: VoteState) -> None:
    if not vote.is_open:
        raise Refusal(refusals.ENDED_REOPEN)
    if vote.is_building:
        raise Refusal(ballot_refusals.NOTHING_TO_RANK_YET)
    if not command.text:
        request.say(View(about(vote, group.ADD_WHAT)), f"{GUIDE}:add", vote.id)
        return
    if vote.is_nominating:
        command = replace(command, text=nominating.without_lead_in(command.text))
        if nominating.asks_if_meant(request, command, vote):
            return
    is_listed = not (vote.catalogue or vote.terms.is_for_times)
    if is_listed and (readings := option_readings(command.text)):
        choices = [(label, replace(command, text=text)) for label, text in readings]
        request.ask_which(about(vote, group.ADD_HOW), choices)
        return
    additions, assumed = await request.store.compute(
        _additions, command.text, vote.terms, vote.catalogue, request.store.clock()
    )
    is_open_to_all = vote.is_nominating or (vote.terms.proposals and not vote.catalogue)
    if is_open_to_all and nominating.asks_about_lookalike(request, command, vote, additions):
        return
    if vote.is_nominating:
        await nominating.nominate(request, vote, additions, assumed)
        return
    removed = {fold(option.name) for option in vote.options if option.removed}
    if vote.terms.proposals and any(fold(option.name) in removed for option in additions):
        await request.require_organiser(vote)
    await request.apply(vote.id, events.AddOptions(additions))
    await series_records.note_options(request.transaction, vote, added=additions)
    if assumed:
        request.tell(lines(*assumed))


async def remove(request: Request, command: Command, vote: VoteState) -> None:
    def offer(names: list[str]) -> list[tuple[str, Command]]:
        exact = [replace(command, text=name, was_open=vote.is_open) for name in names]
        return list(zip(clip_apart(names, 30), exact, strict=True))

    if not command.text:
        if len(vote.names) <= _MOST_BUTTONS:
            request.ask_which(about(vote, group.REMOVE_WHICH), offer(vote.names), "remove")
        else:
            request.say(View(about(vote, group.REMOVE_WHAT)), f"{GUIDE}:remove", vote.id)
        return
    try:
        names = _removals(command.text, vote)
    except Ambiguous as doubt:
        live = [name for name in doubt.candidates if name in vote.names]
        if not live:
            raise Refusal(refusals.ALREADY_REMOVED.format(name=doubt.candidates[0])) from None
        request.ask_which(about(vote, doubt.cause), offer(live))
    else:
        if vote.is_nominating:
            await nominating.withdraw(request, vote, names)
        else:
            await request.apply(vote.id, events.RemoveOptions(names))
            await series_records.note_options(request.transaction, vote, removed=names)


def can_remove(command: Command, vote: VoteState, now: float) -> bool:
    try:
        return not command.text or bool(_removals(command.text, vote))
    except Refusal as refusal:
        return isinstance(refusal, Ambiguous)


def _additions(
    text: str, terms: Terms, catalogue: str | None, now: float
) -> tuple[tuple[Option, ...], list[Text]]:
    """And what had to be assumed."""
    if catalogue:
        typed = filter(None, text.splitlines())
        return tuple(shortlist_option(catalogue, line, terms.language) for line in typed), []
    if terms.is_for_times:
        options, assumed = read_more_times(text, terms, now)
        return tuple(options), assumed
    return read_options(text), []


def _removals(text: str, vote: VoteState) -> tuple[str, ...]:
    try:
        return (_removal(text, vote),)
    except Refusal as refusal:
        parts = list(filter(None, _BETWEEN_NAMES.split(text)))
        if isinstance(refusal, Ambiguous) or len(parts) < 2:
            raise
    try:
        return tuple(dict.fromkeys(_removal(part, vote) for part in parts))
    except Ambiguous as doubt:  # Its buttons would lose the other names.
        raise Refusal(refusals.NAME_IN_FULL.format(typed=doubt.typed)) from None


def _removal(typed: str, vote: VoteState) -> str:
    """Removed options are matched too, so that a repeat does not take the next best name."""
    ever = {fold(option.name): option.name for option in vote.options}
    if fold(typed) in ever:
        return ever[fold(typed)]
    if (number := _NUMBER.fullmatch(typed)) and 1 <= int(number[1]) <= len(vote.live):
        name = match_option(typed, vote.names)
        if len(vote.live) < len(vote.options):  # The card has been renumbered.
            raise Ambiguous(typed, [name])
        return name
    line = _CARD_LINE.fullmatch(typed)
    if line is None or number or "\n" in typed:
        raise Refusal(ballot_refusals.UNKNOWN_OPTION.format(typed=typed))
    return match_option(line[2], list(ever.values()))
