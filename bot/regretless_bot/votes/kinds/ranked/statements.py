"""Typed rankings and marks as entries of the log."""

from collections.abc import Set
from dataclasses import replace

from regretless_bot.votes.ballots import Ballot, numbers_of
from regretless_bot.votes.member_events import Rank
from regretless_bot.votes.members import LogEntry
from regretless_bot.votes.model import VoteState
from regretless_bot.wording.members import REST


def cant(vote: VoteState, option: int) -> LogEntry:
    return LogEntry("cant", ((option,),), under=tuple(o for o in vote.live if o != option))


def least(vote: VoteState, option: int, as_low: Set[int]) -> LogEntry:
    """Says nothing about how it stands to `as_low`."""
    under = tuple(other for other in vote.live if other != option and other not in as_low)
    return LogEntry("ranking", ((option,),), under=under)


def finish(ballot: Ballot) -> LogEntry:
    """The paper is to reach none of the rest. Above options without an opinion, it would."""
    tiers = ballot.as_finished()
    unranked = (LogEntry("aside", tiers[-1:]),) if ballot.aside else ()
    return LogEntry("ranking", tiers, also=unranked)


def aside(vote: VoteState, ballot: Ballot, event: Rank) -> tuple[int, ...]:
    """ "The rest" are all that have no place, by this message or from the top."""
    named = numbers_of(vote, [name for name in event.aside if name != REST])
    if REST not in event.aside:
        return named
    said = [name for name in (*event.named, *event.disliked, *event.cannot) if name != REST]
    placed = {ballot.live[row] for tier in ballot.order.top() for row in tier}
    placed |= {*numbers_of(vote, said), *ballot.cannot}
    return tuple(option for option in vote.live if option in named or option not in placed)


def typed(vote: VoteState, ballot: Ballot, event: Rank) -> LogEntry:
    """One entry for the whole message, so that one Undo takes it back."""
    tiers = [numbers_of(vote, [name for name in tier if name != REST]) for tier in event.tiers]
    disliked, cannot = numbers_of(vote, event.disliked), numbers_of(vote, event.cannot)
    low = {*disliked, *cannot, *ballot.cannot}
    waived = aside(vote, ballot, event)
    unnamed = tuple(o for o in ballot.judged if all(o not in tier for tier in (*tiers, waived)))
    rest = tuple(option for option in unnamed if option not in low)
    place = next((index for index, tier in enumerate(event.tiers) if REST in tier), None)
    if place is not None and (tiers[place] or len(rest) < 2):
        tiers[place] += rest
        place = None
    if place is None:
        over = unnamed if event.above_rest else ()
        chain = LogEntry("ranking", tuple(filter(None, tiers)), over)
        chains = [replace(chain, kept=ballot.outlasting(chain))]
    else:
        chains = [
            LogEntry("ranking", tuple(tiers[:place]), over=rest),
            LogEntry("ranking", tuple(tiers[place + 1 :]), under=rest),
        ]
    first, *others = [
        *([LogEntry("aside", (waived,))] if event.aside else []),
        *(chain for chain in chains if chain.tiers),
        *(least(vote, option, low) for option in disliked),
        *(cant(vote, option) for option in cannot),
    ]
    return replace(first, also=tuple(others))
