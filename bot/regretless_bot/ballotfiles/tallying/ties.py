"""Repeats the tie-break that a vote's export records."""

from dataclasses import replace

from regretless.goals import Goal
from regretless.result import Result
from regretless.rule import Rule
from regretless_bot.ballotfiles.ballots import BallotFile


def as_broken(
    result: Result, ballots: BallotFile, rule: Rule, goal: Goal
) -> tuple[Result, list[str]]:
    """The result with the recorded choice first, and a note. Only a tie can be broken."""
    terms, chosen = ballots.terms, ballots.terms.chosen
    if not (chosen or terms.tied):
        return result, []
    is_same_count = rule.name == terms.parsed_rule(ballots.options).name
    if terms.tied:
        record = f"The vote's tie between {', '.join(terms.tied)} has not been broken."
        is_same_count &= goal == terms.parsed_goal()
        return _as_open(result, chosen, terms.tied) if is_same_count else result, [record]
    record = f"The vote's tie was broken ({terms.tie_break}), and it chose {', '.join(chosen)}."
    top = result.ranking[: len(chosen)]
    level = next((group for group in result.ties if top[-1] in group), ())
    if not (is_same_count and (goal.top or 1) == len(chosen) and {*top} ^ {*chosen} <= {*level}):
        return result, [f"{record} This count has no such tie, so that is not applied."]
    if {*top} == {*chosen} >= {*level}:  # The order of the columns has decided.
        return result, [record]
    ranking = tuple(sorted(result.ranking, key=lambda name: name not in chosen))
    parts = [
        tuple(name for name in group if (name in chosen) == side)
        for group in result.ties
        for side in (True, False)
    ]
    is_certain = dict(zip(result.ranking, result.certain, strict=True))
    broken = replace(
        result,
        winner=ranking[0],
        ranking=ranking,
        winners=tuple(name for name in result.winners if name in chosen),
        ties=tuple(part for part in parts if len(part) > 1),
        certain=tuple(is_certain[name] for name in ranking),
    )
    return broken, [record]


def _as_open(result: Result, chosen: tuple[str, ...], tied: tuple[str, ...]) -> Result:
    """Rounds go by the listed order, which is only one of the ways that the tie can end."""
    hopeful, count = (*chosen, *tied), result.count
    if not (count and count.rounds and count.tie_decided is not False):
        return result
    is_same_tie = {*result.winners} <= {*hopeful} <= {*result.ranking}
    return replace(result, winners=hopeful, ties=(tied,)) if is_same_tie else result
