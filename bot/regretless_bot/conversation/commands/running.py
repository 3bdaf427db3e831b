"""What follows /extend, /reopen, /export, /guests and /voters."""

import re
from collections.abc import Sequence

from regretless_bot.conversation import intents
from regretless_bot.conversation.commands.command import Command, Meaning, Question
from regretless_bot.limits import Refusal
from regretless_bot.reading import times
from regretless_bot.reading.guests import read_guests
from regretless_bot.reading.lexicons import role
from regretless_bot.reading.voters import read_change
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.roll import Entry
from regretless_bot.votes.setting_types import Type
from regretless_bot.votes.spelling import fold
from regretless_bot.wording import refusals, web


def extend(command: Command, vote: VoteState, now: float) -> Meaning:
    if not command.text:
        return intents.Extend(vote.id)
    zone, end = vote.terms.time_zone, vote.next_deadline
    return intents.Extend(vote.id, times.read_deadline(command.text, now, zone, counted_from=end))


def reopen(command: Command, vote: VoteState, now: float) -> Meaning:
    if not command.text:
        return intents.Reopen(vote.id)
    return intents.Reopen(vote.id, times.read_deadline(command.text, now, vote.terms.time_zone))


def export(command: Command, vote: VoteState, now: float) -> Meaning:
    file_format = fold(command.text).removeprefix("as ").lstrip(".")
    if re.fullmatch(rf"(?i)(?:the |for the )?minutes|{role('minutes')}", file_format):
        return intents.Export(vote.id, "minutes")
    if file_format not in ("", "csv", "preflib", "blt"):
        raise Refusal(refusals.UNKNOWN_TITLE.format(typed=command.text))
    return intents.Export(vote.id, file_format)


def guests(command: Command, vote: VoteState, now: float) -> Meaning:
    if not command.text:
        return intents.ShowLinks(vote.id)
    if not ((found := read_guests(command.text)) and (found[0].entries or found[1])):
        raise Refusal(Type.GUESTS.hint)
    invite = intents.Invite(vote.id, found[0].entries, found[1])
    return Question(account, [(web.INVITE, invite)]) if (account := found[0].account) else invite


def voters(
    command: Command, vote: VoteState, now: float, mentions: Sequence[Entry] = ()
) -> Meaning:
    added, removed = read_change(command.text, mentions)
    return intents.ChangeRoll(vote.id, added, removed)
