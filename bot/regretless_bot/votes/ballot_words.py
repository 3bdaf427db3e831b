"""A ballot, or one step of it, in words for the member whose it is."""

import itertools
from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from regretless.orders import Order
from regretless_bot.votes.ballots import Ballot, marks_of
from regretless_bot.votes.members import LogEntry, Mark
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.slots import labels
from regretless_bot.wording import marks, members, series
from regretless_bot.wording.text import Text, isolated, lines, listed

_LONGEST_OFFER, _MOST_RUNS_OFFERED = 500, 4
Tiers = list[list[Text]]
Parts = tuple[Tiers, list[Text], Tiers, list[tuple[Tiers, list[Text]]], list[Text]]


def describe(vote: VoteState, ballot: Ballot) -> Text:
    if vote.terms.is_approval:
        return marked(vote, ballot.marks) or marks.NOTHING_YET
    return members.ballot(*_parts(vote, ballot))


def offered(vote: VoteState, ballot: Ballot, offer: LogEntry) -> Text:
    """All that confirming it would say, and the open options of which it says nothing."""
    if vote.terms.is_approval:
        found = {option: mark for option, mark in marks_of(offer).items() if option in vote.live}
        return lines(series.LAST_TIME, marked(vote, found))
    alone = _alone(vote, offer)
    placed = [vote.live[row] for tier in ballot.order.top() for row in tier]
    silent = labels(vote, [o for o in vote.live if o not in alone.live and o not in placed])
    gap = series.NOT_COVERED.format(names=listed(silent, 150)) if silent else ""
    return lines(members.ballot(*_parts(vote, alone), heading=series.LAST_TIME), gap)


def can_be_shown_whole(vote: VoteState, offer: LogEntry) -> bool:
    parts = _parts(vote, _alone(vote, offer))
    runs = parts[3]
    is_short = len(runs) <= _MOST_RUNS_OFFERED and len(str(members.ballot(*parts))) < _LONGEST_OFFER
    return is_short and all(len(lower) <= members.MOST_LISTED for _, lower in runs)


def _alone(vote: VoteState, offer: LogEntry) -> Ballot:
    named = set(itertools.chain(*offer.tiers, *offer.kept, *(cant.tiers[0] for cant in offer.also)))
    return Ballot((offer,), len(vote.options), tuple(o for o in vote.live if o in named))


def _parts(vote: VoteState, ballot: Ballot) -> Parts:
    """The places known from the top and from the bottom, and what is known of those between."""
    rows = [row for row, option in enumerate(ballot.live) if option not in ballot.cannot]
    order, names = ballot.order.among(rows), labels(vote, (ballot.live[r] for r in rows))
    top = order.top() if rows else []
    between = [row for row in range(len(rows)) if all(row not in tier for tier in top)]
    bottom = Order.of(order.at_least.T).top()[::-1] if between else []
    between = [row for row in between if all(row not in tier for tier in bottom)]

    def named(tiers: Iterable[list[int]]) -> Tiers:
        return [[names[row] for row in tier] for tier in tiers]

    return (
        named(top),
        [names[row] for row in between],
        named(bottom),
        [(named(chain), [names[row] for row in lower]) for chain, lower in _runs(order, between)],
        labels(vote, [option for option in ballot.live if option in ballot.cannot]),
    )


def marked(vote: VoteState, found: Mapping[int, Mark]) -> Text:
    groups = (labels(vote, sorted(o for o in found if found[o] == mark)) for mark in Mark)
    return lines(
        *(
            heading.format(names=listed(list(map(isolated, names)), 800))
            for heading, names in zip(marks.HEADINGS, groups, strict=True)
            if names
        )
    )


def undone(vote: VoteState, entry: LogEntry) -> Text:
    tiers = [labels(vote, tier) for tier in entry.tiers]
    match entry.kind:
        case "same":
            return series.UNDONE
        case "marks":
            return marks.UNDONE.format(marks=marked(vote, marks_of(entry)))
        case "answer" if entry.over:
            return members.UNDID_PICK.format(name=tiers[0][0])
        case "compare" if entry.favourite is not None:
            return members.UNDID_PICK.format(
                name=members.parts(entry.configurations[entry.favourite])
            )
        case "answer" | "compare":
            return members.UNDID_SAME
        case "skip":
            return members.UNDID_SKIP
        case "clear":
            return members.UNDID_CLEAR
        case "can":
            return members.UNDID_CAN.format(name=tiers[0][0])
    said = []
    for statement in (entry, *entry.also):
        tiers = [labels(vote, tier) for tier in statement.tiers]
        if statement.kind == "cant":
            said.append(members.cannot(tiers[0]))
        else:
            rest: Tiers = [[members.REST]]
            said.append(
                members.chain(rest * bool(statement.under) + tiers + rest * bool(statement.over))
            )
    return members.undid(said)


def _runs(order: Order, rows: list[int]) -> Iterator[tuple[list[list[int]], list[int]]]:
    """The order among these rows in few words: chains of ties, each with what is just below it."""
    above, tied = order.above, order.tied
    direct = above & ~(above @ above)
    ties = {row: np.flatnonzero(tied[row]).tolist() for row in rows}
    heads = [row for row in rows if ties[row][0] == row]
    below = {head: [other for other in heads if direct[head, other]] for head in heads}
    for head in sorted(heads, key=lambda row: int(above[:, row].sum())):
        is_lone_tie = len(ties[head]) > 1 and head in below
        if not below.get(head) and not is_lone_tie:
            continue
        chain, lower = [head], below.pop(head)
        while len(lower) == 1:
            chain.append(lower[0])
            lower = below.pop(lower[0], [])
        yield [ties[row] for row in chain], [option for row in lower for option in ties[row]]
