"""Members put options forward, in the group or unseen, and take their own back."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import replace

from regretless_bot.conversation import intents
from regretless_bot.conversation.request import Command, Request, about
from regretless_bot.conversation.views.values import Button, View
from regretless_bot.limits import Refusal
from regretless_bot.reading.lexicons import role
from regretless_bot.reading.model import Option
from regretless_bot.reading.names import fold
from regretless_bot.reading.names.lookalikes import lookalike
from regretless_bot.votes import events
from regretless_bot.votes.model import VoteState
from regretless_bot.wording import members, nominations, refusals
from regretless_bot.wording.text import Text, clip, lines, listed

_MEANT, _DIFFERENT = " meant", " different"
_LEAD_IN = re.compile(
    r"¿?(?:(?:how|what) about|I(?:'d| would)? (?:nominate|suggest|propose)|maybe"
    rf"|{role('suggest')})[:,]? (.+?)[?!]*",
    re.I,
)
_SMALL_TALK = re.compile(
    rf".*[?？؟]|\W*|[+-]1|me|.* (?:not?|{role('not')})\W*|"
    r"(?:ok(?:ay)?|yes|no|hi|hello|thanks|thank you|cool|nice|great|lol|"
    r"seconded|agreed?|same|me too|good (?:idea|one|call)|love (?:it|that)|haha"
    rf"|¡?{role('small talk', 'please')})\b.{{,12}}",
    re.I | re.S,
)


def without_lead_in(text: str) -> str:
    found = _LEAD_IN.fullmatch(text.strip())
    return found[1] if found else text


def asks_if_meant(request: Request, command: Command, vote: VoteState) -> bool:
    """A reply or a private message may be just talk."""
    is_unasked = command.is_implied and _MEANT not in command.resolved
    if may_be_talk := is_unasked and bool(_SMALL_TALK.fullmatch(command.text.strip())):
        ask_if_meant(request, command, vote)
    return may_be_talk


def ask_if_meant(request: Request, command: Command, vote: VoteState) -> None:
    label = nominations.NOMINATE_IT.format(name=clip(command.text, 24))
    request.ask_which(about(vote, nominations.IS_THAT_ONE), [(label, _with(command, _MEANT))])


def asks_about_lookalike(
    request: Request, command: Command, vote: VoteState, additions: Sequence[Option]
) -> bool:
    if _DIFFERENT in command.resolved or any(option.slot for option in additions):
        return False
    for option in additions:
        other = lookalike(option.name, vote.names)
        if other and fold(other) != fold(option.name):
            doubt = nominations.LOOKS_ALIKE.format(name=option.name, other=other)
            anyway = nominations.ADD_ANYWAY, _with(command, _DIFFERENT)
            request.ask_which(about(vote, doubt), [anyway])
            return True
    return False


async def nominate(
    request: Request, vote: VoteState, additions: tuple[Option, ...], remarks: Sequence[Text]
) -> None:
    is_organiser = await request.is_organiser(vote)
    pruned = [option.name for option in vote.options if option.removed]
    for option in additions * (not is_organiser):
        if fold(option.name) in map(fold, pruned):
            raise Refusal(nominations.WAS_PRUNED.format(name=option.name))
    await request.apply(vote.id, events.AddOptions(additions, request.person, not is_organiser))
    names = [option.name for option in additions]
    undo = Button(members.UNDO, intents.TakeBack(vote.id, _digest(names[0]), len(names)))
    text = lines(nominations.NOMINATED.format(names=listed(names)), *remarks)
    request.say(View(about(vote, text), [[undo]]), vote_id=vote.id)


async def take_back(request: Request, vote_id: str, digest: str, count: int) -> None:
    """The options that were nominated together stand together on the list."""
    vote = await request.transaction.current(vote_id)
    if not (vote.place.room == request.chat.id or vote.has_member(request.chat.id)):
        raise Refusal(refusals.OLD_BUTTON)
    if not vote.is_nominating:
        raise Refusal(nominations.NOW_VOTING)
    digests = [_digest(option.name) for option in vote.options]
    if digest not in digests:
        raise Refusal(refusals.OLD_BUTTON)
    names = tuple(o.name for o in vote.options[digests.index(digest) :][:count] if not o.removed)
    await withdraw(request, vote, names)


async def withdraw(request: Request, vote: VoteState, names: tuple[str, ...]) -> None:
    member = vote.members.get(request.person or 0)
    is_theirs = member is not None and set(names) <= set(member.nominated)
    prunes = not is_theirs and await request.is_organiser(vote)
    if not (is_theirs or prunes):
        raise Refusal(nominations.NOT_YOURS)
    await request.apply(vote.id, events.RemoveOptions(names, None if prunes else request.person))


def _with(command: Command, answer: str) -> Command:
    return replace(command, resolved=command.resolved | {answer: ""})


def _digest(name: str) -> str:
    return f"{zlib.crc32(name.encode()):x}"
