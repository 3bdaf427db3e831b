"""Taking turns: the credit with which each member starts a round."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace

from regretless import Turns
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.member_states import Membership
from regretless_bot.votes.model import VoteState


def after(previous: VoteState, credits: Mapping[int, float]) -> dict[int, float]:
    """From those with which the previous round started. Only voting changes a credit."""
    turns = Turns({str(person): credit for person, credit in credits.items()})
    if previous.chosen:
        turns = kind_of(previous).turns_after(previous, turns)
    erased = {p for p, member in previous.members.items() if member.membership == Membership.ERASED}
    return {int(name): credit for name, credit in turns.credits.items() if int(name) not in erased}


def weight_for(credit: float | None) -> float:
    return 1 if credit is None else Turns({"one": credit}).weights(["one"])["one"]


def surplus(weights: Iterable[float]) -> float:
    """How much more than one each they can weigh together."""
    return math.fsum(max(weight - 1, 0) for weight in weights)


def unweighted(vote: VoteState) -> VoteState:
    """Without turns. The weights that members were given stay."""
    members = {
        person: replace(member, weight=member.votes) for person, member in vote.members.items()
    }
    return replace(vote, members=members, past=replace(vote.past, surplus_weight=0))
