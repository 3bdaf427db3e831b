"""The outcome of a vote, from whatever is known so far."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from regretless.expectation import expected_scores, score_ranges
from regretless.goals import Answer, Goal
from regretless.profile import Floats, Profile
from regretless.regret import Regrets, regrets_of
from regretless.regret.bounds import SOLVER_SECONDS
from regretless.rules import Rule
from regretless.solver import Budget

Reason = Literal["certain", "threshold", "confidence"]


@dataclass(frozen=True)
class Result:
    winner: str
    ranking: tuple[str, ...]
    max_regret: float
    exact: bool
    """If False, `max_regret` is a sound upper bound."""
    reason: Reason | None
    winners: tuple[str, ...]
    """The winner and the options tied with it."""
    ties: tuple[tuple[str, ...], ...]
    """Neighbours in the ranking that only the listed order separates."""
    may_tie: tuple[str, ...]
    """Others that cannot beat the winner, but are not ruled out from drawing level."""
    certain: tuple[bool, ...]
    """By place: nothing ranked lower can beat that option, and it can beat nothing higher."""
    scores: dict[str, float]
    """Expected scores, all completions being equally likely."""
    score_ranges: dict[str, tuple[float, float]]
    rival: str | None
    """The option that could finish `max_regret` ahead of one that is preferred to it."""
    chance: float | None = None
    """The estimated chance that the goal's answer is right, if the vote has a confidence level."""


def regret_reason(regrets: Regrets, goal: Goal, threshold: float, voters: int) -> Reason | None:
    """Why the regret allows a stop. A vote that nobody has joined has decided nothing."""
    # The margin covers rounding: 0.29 * 100 falls just short of 29.
    if not voters or not regrets.within(goal, threshold * (1 + 1e-9)):
        return None
    return "certain" if regrets.within(goal, 0) else "threshold"


def result_of(
    profile: Profile, rule: Rule, goal: Goal, threshold: float = 0, regrets: Regrets | None = None
) -> Result:
    regrets = regrets or regrets_of(profile, rule)
    scores = expected_scores(profile, rule)
    answer, exact = regrets.minimax(goal, scores)
    certain = _certain_places(regrets, answer)
    groups = _tied_groups(regrets, goal, answer, scores)
    low, high = score_ranges(profile, rule)
    winner = groups[0][0]
    budget = Budget(SOLVER_SECONDS)
    level = [
        x
        for x in answer.ranking[len(groups[0]) :]
        if regrets.lower[winner, x] <= 0 <= regrets.upper[winner, x]
        and regrets.pair(winner, x, budget) == 0
    ]
    threats = np.where(answer.claims, regrets.lower if exact else regrets.upper, -np.inf).max(
        axis=0
    )
    rival = answer.ranking[threats[answer.ranking].argmax()]

    def named(options: Iterable[int]) -> tuple[str, ...]:
        return tuple(profile.options[option] for option in options)

    return Result(
        winner=profile.options[winner],
        ranking=named(answer.ranking),
        max_regret=answer.regret,
        exact=exact,
        reason=regret_reason(regrets, goal, threshold, profile.voters),
        winners=named(groups[0]),
        ties=tuple(named(group) for group in groups if len(group) > 1),
        may_tie=named(level),
        certain=certain if profile.voters else (False,) * profile.size,
        scores={profile.options[x]: float(scores[x]) for x in answer.ranking},
        score_ranges={profile.options[x]: (float(low[x]), float(high[x])) for x in answer.ranking},
        rival=profile.options[rival] if answer.regret > 0 else None,
    )


def _certain_places(regrets: Regrets, answer: Answer) -> tuple[bool, ...]:
    in_order = Goal(None).claims(answer.ranking)
    options = np.arange(len(in_order))
    budget = Budget(SOLVER_SECONDS)
    return tuple(
        regrets.proves(in_order & ((options == x) | (options == x)[:, None]), 0, budget)
        for x in answer.ranking
    )


def _tied_groups(regrets: Regrets, goal: Goal, answer: Answer, scores: Floats) -> list[list[int]]:
    """Neighbours are tied if their scores are equal and the goal is as well served by a swap."""
    ranking = answer.ranking.tolist()
    groups = [ranking[:1]]
    budget = Budget(SOLVER_SECONDS)
    for place, option in enumerate(ranking[1:], 1):
        head = groups[-1][0]
        tied = scores[head] == scores[option]
        if tied:
            swapped = answer.ranking.copy()
            swapped[[ranking.index(head), place]] = option, head
            tied = regrets.proves(goal.claims(swapped), answer.regret, budget)
        if tied and regrets.upper[head, option] <= 0:  # Estimates can miss a rare lead.
            tied = regrets.pair(option, head, budget) <= 0
        if tied and len(groups) == 1:
            tied = regrets.max_regret(option, budget) <= regrets.max_regret(head, budget)
        if tied:
            groups[-1].append(option)
        else:
            groups.append([option])
    return groups
