"""The kinds of decision. Each answers for itself, and no other file asks which kind a vote is."""

from regretless_bot.votes.kinds.approval import Approval
from regretless_bot.votes.kinds.base import Kind, TickList
from regretless_bot.votes.kinds.building import COMPARING_BEFORE, Combinations
from regretless_bot.votes.kinds.fund import Fund
from regretless_bot.votes.kinds.motion import Motion
from regretless_bot.votes.kinds.ranked import Ranked
from regretless_bot.votes.kinds.seats import Seats
from regretless_bot.votes.kinds.sharing import Sharing
from regretless_bot.votes.kinds.subjects import Subject, Times
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.series import Series
from regretless_bot.votes.spec import Spec, Terms

__all__ = ["KINDS", "Kind", "TickList", "can_build", "kind_for", "kind_of"]

KINDS: tuple[type[Kind], ...] = (Approval, Seats, Motion, Fund, Sharing)
"""Each is chosen by its rules. Any other rule ranks."""


def kind_of(vote: VoteState | Spec | Series) -> Kind:
    """Ask again after a change: a vote on a catalogue compares at first, and then ranks."""
    if vote.catalogue is None:
        return kind_for(vote.terms)
    kind = _by_rule(vote.terms)
    return (kind if vote.options else COMPARING_BEFORE[kind])(Combinations(vote.catalogue))


def kind_for(terms: Terms) -> Kind:
    """Of a vote with a list of its own."""
    return _by_rule(terms)(Times() if terms.is_for_times else Subject())


def can_build(terms: Terms) -> bool:
    """Whether the options may be drawn up from a catalogue."""
    return _by_rule(terms) in COMPARING_BEFORE


def _by_rule(terms: Terms) -> type[Kind]:
    return next((kind for kind in KINDS if terms.rule in kind.rules), Ranked)
