"""A file's ballots under a rule with scores, or their median ranking."""

from dataclasses import dataclass, replace

from regretless.aggregation import Median, median
from regretless.goals import Goal
from regretless.result import Result, result_of
from regretless.rule import ScoredRule
from regretless.rules import parse_rule
from regretless.winners import Winners, necessary_winners, possible_winners
from regretless_bot.ballotfiles.ballots import BallotFile
from regretless_bot.ballotfiles.tallying.whom_to_ask import FollowUp, whom_to_ask

MEDIANS = {"kemeny": "kendall", "footrule": "footrule"}
"""The distance that each rule minimises."""


@dataclass(frozen=True)
class FileScores:
    result: Result
    necessary_winners: Winners
    possible_winners: Winners
    ask_next: FollowUp | None


def score_file(ballots: BallotFile, rule: ScoredRule, goal: Goal) -> FileScores:
    profile = ballots.profile_under(rule)
    regrets = rule.regrets(profile)
    result = result_of(profile, rule, goal, regrets=regrets)
    return FileScores(
        result,
        necessary_winners(profile, regrets),
        possible_winners(profile, rule, regrets),
        whom_to_ask(ballots, goal, result, regrets),
    )


def median_of_file(ballots: BallotFile, rule: str, seconds: float) -> tuple[Median, Result]:
    """The median, and for comparison Borda's scores in its order."""
    found = median(ballots, MEDIANS[rule], seconds=seconds)
    borda = result_of(ballots.profile(), parse_rule("borda", ballots.options), Goal(1))
    scores = {name: borda.scores[name] for name in found.ranking}
    return found, replace(borda, ranking=found.ranking, winners=found.ranking[:1], scores=scores)
