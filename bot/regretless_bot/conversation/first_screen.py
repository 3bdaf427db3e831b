"""What someone would be asked on joining. Working it out changes nothing."""

import zlib
from dataclasses import replace
from functools import partial

from regretless_bot.conversation import intents, memories
from regretless_bot.conversation.buttons import Intent
from regretless_bot.conversation.page_request import inspect
from regretless_bot.conversation.store import VoteStore
from regretless_bot.limits import Refusal
from regretless_bot.votes import serving
from regretless_bot.votes.analysis import Analysis
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.member_events import Join
from regretless_bot.votes.member_states import Seat
from regretless_bot.votes.members import Member, Screen
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.transition import Transition, content_of
from regretless_bot.wording.web import CHANGED


async def as_if_joined(store: VoteStore, vote: VoteState, person: int) -> VoteState:
    """Their screen has no serial yet, so a fingerprint stands in for that."""
    join = await memories.joining(store, vote, person)
    member = await inspect(store, vote.id, partial(_newcomer, join, store.clock()))
    screen = replace(member.screen, serial=_fingerprint(member.screen))
    return replace(vote, members=vote.members | {person: replace(member, screen=screen)})


def to_own_screen(intent: Intent, member: Member) -> Intent:
    """An answer to that screen counts if, having joined, they are asked the same."""
    if not isinstance(intent, intents.Answer):
        return intent
    if intent.serial != _fingerprint(member.screen):
        raise Refusal(CHANGED)
    return replace(intent, serial=member.screen.serial)


def _fingerprint(screen: Screen) -> int:
    return zlib.crc32(repr(content_of(screen)).encode())


def _newcomer(join: Join, now: float, vote: VoteState, analysis: Analysis) -> Member:
    transition = Transition(vote.copy(), now, analysis, lambda _: None, kind_of)
    serving.serve(transition, join, Seat.OPEN_LINK, None, lambda _: None)
    return transition.vote.members[join.person]
