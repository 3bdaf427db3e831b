"""The kinds of decision. Each answers for itself, and no other file asks which kind a vote is."""

from regretless_bot.votes.kinds.approval import Approval
from regretless_bot.votes.kinds.base import Kind, Tally
from regretless_bot.votes.kinds.building import COMPARING_BEFORE, Combinations
from regretless_bot.votes.kinds.ranked import Ranked
from regretless_bot.votes.kinds.seats import Seats
from regretless_bot.votes.kinds.subjects import Subject, Times
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.series import Series
from regretless_bot.votes.spec import Spec, Terms

__all__ = ["Kind", "Tally", "can_build", "kind_for", "kind_of"]

KINDS: tuple[type[Kind], ...] = (Approval, Seats)
"""Each is chosen by its rules. Any other rule ranks."""
_BY_RULE: dict[object, type[Kind]] = {rule: kind for kind in KINDS for rule in kind.rules}


def kind_of(vote: VoteState | Spec | Series) -> Kind:
    """Ask again after a change: a vote on a catalogue compares at first, and then ranks."""
    if vote.catalogue is None:
        return kind_for(vote.terms)
    kind = _BY_RULE.get(vote.terms.rule, Ranked)
    return (kind if vote.options else COMPARING_BEFORE[kind])(Combinations(vote.catalogue))


def kind_for(terms: Terms) -> Kind:
    """Of a vote with a list of its own."""
    return _BY_RULE.get(terms.rule, Ranked)(Times() if terms.is_for_times else Subject())


def can_build(terms: Terms) -> bool:
    """Whether the options may be drawn up from a catalogue."""
    return type(kind_for(terms)) in COMPARING_BEFORE
