"""What a member ranked in earlier votes, offered back to them. It counts only once confirmed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from regretless.memory import recalled
from regretless.orders import Order
from regretless_bot.votes.ballots import Ballot
from regretless_bot.votes.kinds.ranked import statements, words
from regretless_bot.votes.members import LogEntry, Remembered
from regretless_bot.votes.model import VoteState

PIVOT_DEPTH = 0.35
"""How far down an offer a new option is compared. It saved the most taps on real ballots."""
MOST_PLACES = 10
"""Of an order that is too long to be shown whole."""


def offer(vote: VoteState, ballot: Ballot, past: Sequence[Remembered]) -> LogEntry | None:
    said = ballot.order
    order = recalled(said, [_among_live(vote, old.rows) for old in past])
    placed = {row for tier in (*said.top(), said.set_aside) for row in tier}
    rows = [row for row in range(len(vote.live)) if row not in placed]
    order, said, options = order.among(rows), said.among(rows), [vote.live[row] for row in rows]
    cannot = [
        option
        for row, option in enumerate(options)
        if option in past[-1].cannot and option not in ballot.cannot and not order.wins(row)
    ]
    for shown in _shortened(order) if rows else ():
        if not (shown.at_least & said.unknown).any():
            break
        entry = replace(
            _entry(shown, options), also=tuple(statements.cant(vote, o) for o in cannot)
        )
        if words.can_be_shown_whole(vote, entry):
            return entry
    return None


def has_served_before(vote: VoteState, ballot: Ballot, earlier: Sequence[Remembered]) -> bool:
    """Whether it repeats an order that they gave when all of these options stood."""
    if not (earlier and any(entry.kind == "same" for entry in ballot.entries)):
        return False
    return bool((~_among_live(vote, earlier[-1].rows).unknown).sum(axis=1).min() > 1)


def newcomer(vote: VoteState, ballot: Ballot, offer: LogEntry | None) -> tuple[int, int] | None:
    """The first new option, and one from the upper half of the offer to compare it with."""
    if offer is None or offer.kind != "same":
        return None
    said, recalled = ballot.order, replace(ballot, log=(replace(offer, also=()),)).order
    rows = range(len(vote.live))
    known = sorted((row for row in rows if recalled.wins(row)), key=recalled.wins, reverse=True)
    for row in rows if known else ():
        pivot = known[int(len(known) * PIVOT_DEPTH)]
        if recalled.unknown[row].sum() == len(rows) - 1 and said.unknown[row, pivot]:
            return vote.live[row], vote.live[pivot]
    return None


def _among_live(vote: VoteState, rows: tuple[int, ...]) -> Order:
    added = (1 << option for option in range(len(rows), len(vote.options)))
    return Order((*rows, *added)).among(vote.live)


def _shortened(order: Order) -> Iterator[Order]:
    """The whole order, and then only its top places, ever fewer."""
    yield order
    known = np.flatnonzero((~order.unknown).sum(axis=1) > 1).tolist()
    top = [[known[row] for row in tier] for tier in order.among(known).top()] if known else []
    for count in range(min(len(top), MOST_PLACES), 0, -1):
        rest = [row for row in known if all(row not in tier for tier in top[:count])]
        yield Order.empty(len(order.rows)).with_ranking(top[:count], over=rest)


def _entry(order: Order, options: Sequence[int]) -> LogEntry:
    ties = {tuple(options[row] for row in np.flatnonzero(tied)) for tied in order.tied}
    direct = np.argwhere(order.above & ~(order.above @ order.above))
    pairs = tuple((options[better], options[worse]) for better, worse in direct)
    return LogEntry("same", tuple(sorted(tie for tie in ties if len(tie) > 1)), kept=pairs)
