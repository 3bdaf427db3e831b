"""Rough guesses at the memory that a vote takes, and at the time that an event will."""

from regretless_bot.service import events
from regretless_bot.service.model import VoteState

_LARGEST_QUICK_VOTE = 15_000
"""About 40 members and 15 options."""


def size(vote: VoteState) -> int:
    """3,000 for 10 members and 10 options."""
    return (len(vote.members) + 5) * (len(vote.options) ** 2 + 100)


def may_take_long(vote: VoteState, event: events.Event, now: float) -> bool:
    """Whether the event may need more than a few hundredths of a second."""
    terms = vote.terms
    if size(vote) > _LARGEST_QUICK_VOTE or vote.is_building or terms.additive:
        return True
    if terms.standings and terms.rule in ("maximin", "copeland"):  # Their scores are sampled.
        return True
    if isinstance(event, events.Tick):
        return vote.settles_at is not None or now >= vote.deadline
    return isinstance(event, events.Go | events.Close | events.RemoveOption)
