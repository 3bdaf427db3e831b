"""The rule and goal of a tally: those asked for, or else the file's own."""

from collections.abc import Mapping
from dataclasses import replace

from regretless.errors import RegretlessError
from regretless.goals import Goal, parse_goal
from regretless.rule import Rule, RuleSpec
from regretless.rules import parse_rule
from regretless.rules.instant_runoff import InstantRunoff
from regretless.rules.stv import STV, STV_NAMES
from regretless_bot.ballotfiles.ballots import BallotFile
from regretless_bot.ballotfiles.formats.vote_csv import ExportedTerms


def unless_overruled(ballots: BallotFile, *asked: object) -> BallotFile:
    """Only an export names a rule. Mere seats give way to a goal, head starts or weights."""
    is_overruled = ballots.cast and ballots.seats and any(asked)
    return replace(ballots, terms=ExportedTerms()) if is_overruled else ballots


def chosen_rule(
    ballots: BallotFile,
    spec: RuleSpec | None,
    head_start: Mapping[str, float] | None = None,
    weight: Mapping[str, float] | None = None,
) -> Rule:
    """An exported vote's head starts and weights belong to its rule, and go with it."""
    if spec is not None:
        return parse_rule(spec, ballots.options, head_start, weight)
    terms = ballots.terms
    return replace(
        terms,
        head_start={**terms.head_start, **(head_start or {})},
        weight={**terms.weight, **(weight or {})},
    ).parsed_rule(ballots.options)


def chosen_goal(ballots: BallotFile, rule: Rule, spec: str | None) -> Goal:
    goal = own_goal(ballots, rule) if spec is None else parse_goal(spec, len(ballots.options))
    rule.check_goal(goal)
    return goal


def own_goal(ballots: BallotFile, rule: Rule) -> Goal:
    """A file's seats are for STV. Withdrawals may have left no more options than seats."""
    goal = ballots.terms.parsed_goal()
    if isinstance(rule, InstantRunoff):
        return Goal(1)
    if not isinstance(rule, STV):
        return goal
    if seats := ballots.seats or (goal.top != 1 and goal.top):
        return Goal(seats)
    raise RegretlessError(
        "These ballots do not say how many seats STV is to fill. Give --seats, or in Python a "
        "goal such as 'top3'."
    )


def unfilled_seats(ballots: BallotFile, rule: str, goal: str | None) -> list[str]:
    """A note, if the file is for several seats and nobody has said what to do about them."""
    seats = (ballots.seats or 1) if ballots.terms.rule in STV_NAMES else 1
    if goal is not None or rule in STV_NAMES or seats == 1:
        return []
    return [
        f"The file is for {seats} seats, but this is {rule}'s single winner. To fill the seats, "
        "leave out the rule."
    ]


def goal_of_seats(ballots: BallotFile, rule: Rule, seats: int) -> str:
    if seats != 1 and not isinstance(rule, STV):
        raise RegretlessError(
            f"--seats shares seats in proportion, which takes --rule proportional or stv. "
            f"For the best liked under {rule.name}, use --goal top{seats}."
        )
    size = len(ballots.options)
    if not 1 <= seats < size:
        raise RegretlessError(f"With {size} options, --seats is from 1 to {size - 1}, not {seats}.")
    return Goal(seats).name
