"""What ballots of marks and ballots of ticks share."""

from collections.abc import Mapping, Sequence

from regretless_bot.votes.member_events import DOUBLE_TAP
from regretless_bot.votes.members import LogEntry, Mark
from regretless_bot.votes.transition import Transition


def marks_entry(said: Mapping[int, Mark], shown: Sequence[int] = ()) -> LogEntry:
    tiers = tuple(tuple(option for option in said if said[option] == mark) for mark in Mark)
    return LogEntry("marks", tiers, shown=tuple(shown))


def is_double_tap(transition: Transition, person: int, option: int) -> bool:
    member, mark = transition.vote.members[person], transition.ballot(person).marks.get(option)
    is_repeat = mark is not None and member.log[-1] == marks_entry({option: mark})
    return is_repeat and transition.now < member.active_at + DOUBLE_TAP
