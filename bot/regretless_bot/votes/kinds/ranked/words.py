"""A ranking, or one step of it, in words for the member whose it is."""

import itertools
from collections.abc import Iterable, Iterator

import numpy as np

from regretless.orders import Order
from regretless_bot.votes.ballots import Ballot
from regretless_bot.votes.member_events import Rank
from regretless_bot.votes.members import LogEntry
from regretless_bot.votes.model import Outcome, VoteState
from regretless_bot.votes.slots import labels
from regretless_bot.wording import group, members, no_opinion, results, series
from regretless_bot.wording.text import (
    Clipped,
    Text,
    bold,
    clip_apart,
    dotted,
    joined,
    lines,
    listed,
)

_LONGEST_OFFER, _MOST_RUNS_OFFERED = 500, 4
_POINTS_SHOWN = 10
Tiers = list[list[Text]]
Parts = tuple[Tiers, list[Text], Tiers, list[tuple[Tiers, list[Text]]], list[Text]]


def describe(vote: VoteState, ballot: Ballot) -> Text:
    if not ballot.size:
        return _comparisons(ballot) or members.NOTHING_RANKED
    left_out = ballot.left_out if len(ballot.left_out) < len(ballot.judged) else []
    aside = no_opinion.line(labels(vote, [o for o in ballot.live if o in ballot.aside]))
    ranking = members.ballot(*_parts(vote, ballot))
    if compared := "" if ballot.ranking_taps else _comparisons(ballot):
        ranking = lines(compared, "" if ranking == members.NOTHING_RANKED else ranking)
    return lines(ranking, members.unplaced(labels(vote, left_out)), aside)


def _comparisons(ballot: Ballot) -> Text:
    """Of combinations. They stand for the ballot until the shortlist is ranked."""
    said = []
    for entry in ballot.comparisons:
        names = [dotted(*each.values()) for each in entry.configurations]
        if entry.favourite is not None:
            said.append(members.chain([[bold(names.pop(entry.favourite))], names]))
        elif entry.kind == "compare":
            said.append(members.chain([names]))
    return lines(members.COMPARED, *(Clipped(each, 200) for each in said[-10:])) if said else ""


def in_brief(vote: VoteState, ballot: Ballot) -> Text:
    """On one line, for others to read."""
    top, between, bottom, runs, impossible = _parts(vote, ballot)
    rest: Tiers = [[members.REST]] if between else []
    ends = [*top, *rest, *bottom] if top or bottom else []
    aside = no_opinion.line(labels(vote, [o for o in ballot.live if o in ballot.aside]))
    known = [members.chain(ends), *itertools.starmap(members.run, runs)]
    return joined("; ", [*known, members.cannot(impossible), aside])


def offered(vote: VoteState, ballot: Ballot, offer: LogEntry) -> Text:
    """All that confirming it would say, and the open options of which it says nothing."""
    alone = _alone(vote, offer)
    placed = [vote.live[row] for tier in ballot.order.top() for row in tier]
    placed += ballot.aside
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
    rows = [
        row for row, option in enumerate(ballot.live) if option not in ballot.cannot | ballot.aside
    ]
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


def undone(vote: VoteState, entry: LogEntry) -> Text:
    tiers = [labels(vote, tier) for tier in entry.tiers]
    match entry.kind:
        case "same":
            return series.UNDONE
        case "answer" if entry.over:
            return members.UNDID_PICK.format(name=tiers[0][0])
        case "answer":
            return members.UNDID_SAME
        case "skip":
            return members.UNDID_SKIP
        case "can":
            return members.UNDID_CAN.format(name=tiers[0][0])
        case "judge":
            return no_opinion.UNDID_JUDGE.format(names=listed(tiers[0], 200))
    said = []
    for statement in (entry, *entry.also):
        tiers = [labels(vote, tier) for tier in statement.tiers]
        if statement.kind == "cant":
            said.append(members.cannot(tiers[0]))
        elif statement.kind == "aside":
            said.append(no_opinion.line(tiers[0]))
        elif statement.kind != "judge":
            above: Tiers = [[members.REST]] if statement.under else []
            below: Tiers = [[members.REST]] if statement.over else []
            said.append(members.chain([*above, *tiers, *below]))
    return members.undid(said)


def how_to_type(vote: VoteState) -> Text:
    example = members.chain([[name] for name in clip_apart(vote.names[:2], 40)])
    return members.HOW_TO_TYPE.format(example=example)


def reading(typed: Rank) -> Text:
    tiers = [*typed.tiers, (members.REST,)] if typed.above_rest else typed.tiers
    aside = no_opinion.line(typed.aside)
    return joined("; ", [members.reading(tiers, typed.disliked, typed.cannot), aside])


def rule_used(vote: VoteState, outcome: Outcome) -> Text:
    if outcome.points and len(outcome.standings) < len(vote.options):
        points = [f"{each:g}" for each in outcome.points]
        if len(points) > _POINTS_SHOWN:
            points[_POINTS_SHOWN - 2 : -1] = "…"
        return results.POINTS_USED.format(points=", ".join(points))
    return results.RULE_USED.format(rule=Clipped(group.rule_name(vote.terms.rule), 40))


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
