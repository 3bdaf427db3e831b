"""Setting lines that are aimed at a vote: in reply to its card, or after /edit or /settings."""

from dataclasses import replace
from typing import NamedTuple

from regretless_bot.conversation import draft_edits, intents, permissions
from regretless_bot.conversation.commands import ballots
from regretless_bot.conversation.commands.command import Command, Meaning, Question
from regretless_bot.conversation.request import Request, about
from regretless_bot.limits import Refusal
from regretless_bot.reading.ballots.sentences import options_in
from regretless_bot.reading.doubts import Doubts
from regretless_bot.reading.opening.setting_lines import SettingLines
from regretless_bot.reading.terms import PER_OPTION, split_setting
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.setting_types import Scope
from regretless_bot.votes.settings import SETTINGS
from regretless_bot.wording import drafts
from regretless_bot.wording.text import Text, lines


class _Typed(NamedTuple):
    settings: dict[str, str]
    """Empty unless every line is one."""
    fault: Text = ""


async def card_reply(request: Request, command: Command, vote: VoteState) -> Meaning:
    typed = await request.store.compute(_typed, command, vote, request.store.clock())
    # A member's "Rule: no phones" is talk.
    if typed.settings and (not typed.fault or await request.is_organiser(vote)):
        return _change(vote, typed)
    return await ballots.interpret(request, command, vote)


def edit(command: Command, vote: VoteState, now: float) -> Meaning:
    if not (typed := _typed(command, vote, now)).settings:
        raise Refusal(drafts.EDIT_HOW)
    return _change(vote, typed)


async def this_vote_or_all(request: Request, command: Command, vote_id: str) -> Meaning:
    """For /settings in reply to a vote's message."""
    vote, store = await permissions.vote_here(request, vote_id), request.store
    typed = await store.compute(_typed, command, replace(vote, members={}), store.clock())
    for_all = Command(command.name, command.text)
    scopes = [SETTINGS[key].scope for key in typed.settings]
    if typed.fault or not scopes or Scope.GROUP in scopes:
        return for_all
    if not all(Scope.GROUP in scope for scope in scopes):
        return _change(vote, typed)
    await request.require_organiser(vote)
    try:
        await draft_edits.changeable(request, vote)
    except Refusal as refusal:
        text = about(vote, lines(refusal.cause, drafts.FOR_ALL_INSTEAD))
        return Question(text, [(drafts.FOR_NEW_VOTES, for_all)])
    choices = [(drafts.FOR_THIS_VOTE, _change(vote, typed)), (drafts.FOR_NEW_VOTES, for_all)]
    return Question(about(vote, drafts.THIS_OR_ALL), choices)


def _change(vote: VoteState, typed: _Typed) -> intents.ChangeTerms:
    if typed.fault:
        raise Refusal(typed.fault)
    return intents.ChangeTerms(vote.id, typed.settings)


def _typed(command: Command, vote: VoteState, now: float) -> _Typed:
    rows = [row for row in command.text.splitlines() if row.strip()]
    found = [split_setting(row, colon_optional=not command.is_implied) for row in rows]
    settings = [each for each in found if each and each[0] not in PER_OPTION]
    if len(settings) < len(rows) or command.text in vote.names:
        return _Typed({})
    faults = (SettingLines(Doubts(), now).fault(*each) for each in settings)
    fault = next(filter(None, faults), "")
    is_ballot = fault and command.is_implied and options_in(command.text, vote.names)
    return _Typed({} if is_ballot else dict(settings), fault)
