"""What a vote takes from earlier ones in its room: answers, turnout and habits."""

import math
from collections.abc import Sequence
from datetime import datetime
from statistics import fmean

from regretless.memory import lined_up
from regretless_bot.votes import clock
from regretless_bot.votes.ballots import Ballot
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.members import LogEntry, Remembered
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.spelling import fold

VOTES_FOR_TURNOUT = 5


def are_alike(vote: VoteState, earlier: VoteState) -> bool:
    """Rounds of one series, or votes with one kind of ballot and mostly the same options."""
    if kind_of(vote).ballot != kind_of(earlier).ballot:
        return False
    ours, theirs = set(keys(vote, vote.live)), set(keys(earlier, earlier.live))
    is_same_series = vote.series is not None and vote.series == earlier.series
    return is_same_series or 2 * len(ours & theirs) > max(len(ours), len(theirs))


def may_feed(earlier: VoteState, vote: VoteState) -> bool:
    """Secret ballots that were repeated by name would give away those that were not."""
    return earlier.terms.names or not vote.terms.names


def remembered(vote: VoteState, earlier: VoteState, log: Sequence[LogEntry]) -> Remembered | None:
    ballot = Ballot(tuple(log), len(earlier.options), tuple(earlier.live))
    if not ballot.counts:
        return None
    ours, theirs = keys(vote, range(len(vote.options))), keys(earlier, earlier.live)
    old = {n: earlier.live[theirs.index(key)] for n, key in enumerate(ours) if key in theirs}
    return Remembered(
        lined_up(ours, theirs, ballot.order).rows,
        tuple(option for option in old if old[option] in ballot.cannot),
        {option: ballot.marks[old[option]] for option in old if old[option] in ballot.marks},
    )


def keys(vote: VoteState, options: Sequence[int]) -> list[str]:
    """A slot is the same as last week's if its weekday and time are. "For" is for one text."""
    zone = clock.zone(vote.terms.time_zone)
    return [
        f"{datetime.fromtimestamp(option.slot.start, zone):%a %H:%M} {option.slot.is_all_day}"
        if option.slot
        else fold(f"{vote.title} {vote.description}" * option.is_stock + option.name)
        for option in (vote.options[index] for index in options)
    ]


def usual_turnout(earlier: Sequence[VoteState]) -> int | None:
    """From a room's ended votes, the newest first."""
    turnouts = [vote.outcome.turnout for vote in earlier if vote.outcome and vote.outcome.winners]
    return math.ceil(fmean(turnouts[:VOTES_FOR_TURNOUT])) if turnouts else None


def comeback(pings: int, answered: int) -> float:
    """The chance that they answer the next one. Nobody is counted on until they have."""
    return min(answered, pings) / (pings + 1)
