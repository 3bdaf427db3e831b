"""Which options of a result are level, and whether that leaves the choice open."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from regretless import Availability, Result, Vote
from regretless.counting.runoff import Runoff
from regretless.rule import CountedRule
from regretless_bot.votes.model import Outcome, Standing, Tie, VoteState

Lots = dict[frozenset[str], tuple[str, ...]]
"""Each set of winners that a count can have, with an order of the options that gives it."""


def with_tie(vote: VoteState, outcome: Outcome, tally: Vote | Availability) -> Outcome:
    """A tie that a recount finds again keeps what has been done about it."""
    starts = {option.name: option.slot.start for option in vote.options if option.slot}

    def in_order(names: Iterable[str]) -> tuple[str, ...]:
        return tuple(sorted(names, key=lambda name: (starts.get(name, 0), name.casefold(), name)))

    groups = [in_order(group) for group in _groups(outcome.standings)]
    standings = _regrouped(outcome.standings, groups)
    outcome = replace(outcome, standings=standings, may_tie=in_order(outcome.may_tie))
    places = min(vote.terms.places, len(outcome.standings))
    if outcome.tie_decided:
        if not (lots := lots_of(tally)):
            return outcome
        outcome = replace(outcome, tie_decided=len(lots) > 1)
        # The drawn order stands if it proves a result, and another would need more answers.
        if len(lots) == 1 or (outcome.is_certain and not _are_settled(tally, lots)):
            return outcome
        beside = frozenset.intersection(*lots)
        level = in_order(frozenset.union(*lots) - beside)
    else:
        above = [standing.name for standing in outcome.standings[:places]]
        level = next(group for group in groups if above[-1] in group)
        if set(level) <= set(above):
            return outcome
        beside = frozenset(above).difference(level)
    sure = tuple(standing.name for standing in outcome.standings if standing.name in beside)
    tie = Tie(level, places - len(sure), beside=sure, left=level)
    earlier = vote.outcome.tie if vote.outcome else None
    if earlier and earlier.options == level and set(earlier.beside) == beside:
        tie = earlier
    outcome = replace(
        outcome,
        tie_decided=False,
        may_tie=tuple(name for name in outcome.may_tie if name not in level),
        absent_mattered=vote.absent(outcome.turnout) != 0,
    )
    return arranged(outcome, tie)


def arranged(outcome: Outcome, tie: Tie) -> Outcome:
    """Those that are chosen come first, and then those that still may be."""
    groups, hopeful = _groups(outcome.standings), tie.hopeful
    others = [standing.name for standing in outcome.standings if standing.name not in hopeful]

    def among(names: Collection[str]) -> list[list[str]]:
        return [[name for name in group if name in names] for group in groups]

    regrouped = [*among(tie.beside), tie.chosen, tie.left, *among(others)]
    standings = _regrouped(outcome.standings, regrouped)
    return replace(outcome, standings=standings, winners=hopeful, tie=tie)


def without(outcome: Outcome, barred: Collection[str]) -> Outcome:
    """No tie is broken in favour of an option that could not take the place."""
    if not ((tie := outcome.tie) and set(tie.left) & set(barred)):
        return outcome
    left = tuple(name for name in tie.left if name not in barred)
    if len(left) > tie.open_places:
        outcome = arranged(outcome, replace(tie, options=left, left=left))
        return replace(outcome, unseated=tuple(name for name in barred if name in tie.beside))
    empty = [name for name in tie.left if name in barred][: tie.open_places - len(left)]
    outcome = arranged(outcome, replace(tie, chosen=(*left, *empty), left=()))
    return replace(outcome, tie=None, unseated=tuple(n for n in barred if n in outcome.winners))


def in_order_of_the_count(result: Result) -> Result:
    """The elected as they were elected. Neighbours that no round tells apart are level."""
    if not (result.count and (rounds := result.count.rounds)):
        return result
    elected = [name for each in rounds for name in each.elected]
    ranking = [*elected, *result.ranking[len(elected) :]]
    groups = [ranking[:1]]
    for name in ranking[1:]:
        above = groups[-1][-1]
        shared = (each.votes for each in rounds if {name, above} <= each.votes.keys())
        if (name in elected) == (above in elected) and all(v[name] == v[above] for v in shared):
            groups[-1].append(name)
        else:
            groups.append([name])
    is_certain = dict(zip(result.ranking, result.certain, strict=True))
    return replace(
        result,
        ranking=tuple(ranking),
        certain=tuple(is_certain[name] for name in ranking),
        ties=tuple(tuple(group) for group in groups if len(group) > 1),
    )


def lots_of(tally: Vote | Availability | None) -> Lots:
    """Empty unless papers move in the count, and its ties are few enough to follow."""
    if not (isinstance(tally, Vote) and isinstance(tally.rule, CountedRule)):
        return {}
    count, names = tally.rule.standing(tally.profile(), tally.goal), tally.options
    found = count.lots() if isinstance(count, Runoff) else None
    return {
        frozenset(names[x] for x in elected): tuple(names[x] for x in order)
        for elected, order in (found or {}).items()
    }


def _are_settled(tally: Vote | Availability, lots: Lots) -> bool:
    assert isinstance(tally, Vote) and isinstance(tally.rule, CountedRule)
    known = tally.profile()
    for order in lots.values():
        rows = [tally.options.index(name) for name in order]
        listed = replace(known, options=order, at_least=known.at_least[:, rows][..., rows])
        if not tally.rule.standing(listed, tally.goal).is_settled:
            return False
    return True


def _groups(standings: Sequence[Standing]) -> list[list[str]]:
    groups: list[list[str]] = []
    for standing in standings:
        if standing.tied_with_previous:
            groups[-1].append(standing.name)
        else:
            groups.append([standing.name])
    return groups


def _regrouped(
    standings: Sequence[Standing], groups: Iterable[Sequence[str]]
) -> tuple[Standing, ...]:
    by_name = {standing.name: standing for standing in standings}
    return tuple(
        replace(by_name[name], tied_with_previous=place > 0)
        for group in groups
        for place, name in enumerate(group)
    )
