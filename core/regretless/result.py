"""The outcome of a vote, from whatever is known so far."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from regretless.counting.partial_count import PartialCount
from regretless.counting.records import Count
from regretless.display import figure, html_table, plain_fields
from regretless.goals import Goal, Recommendation
from regretless.profile import Floats, Profile
from regretless.regret.bounds import SOLVER_SECONDS, Regrets
from regretless.rule import CountedRule, Rule
from regretless.solver import Budget

Reason = Literal["certain", "threshold", "confidence"]


@dataclass(frozen=True)
class Result:
    """The outcome of a vote, from what was known when `Vote.result` was called.

    `winner`, `ranking`: the recommendation, and all options best first. A shortlist is the start of
        the ranking.
    `max_regret`: the most points by which the goal's answer can still turn out wrong.
    `exact`: if False, that regret is a sound upper bound.
    `reason`: as `Vote.stop_reason`.
    `winners`: the winner and the options tied with it.
    `ties`: neighbours in the ranking that only the listed order separates.
    `may_tie`: others that cannot beat the winner, but are not ruled out from drawing level.
    `certain`: by place, whether nothing ranked lower can beat that option, and it can beat nothing
        ranked higher.
    `scores`: expected scores, all completions being equally likely.
    `score_ranges`: each option's lowest and highest possible score.
    `rival`: the option that could finish that regret ahead of one preferred to it; None at zero.
    `chance`: the estimated chance that the goal's answer is right, if the vote has a confidence.
    `count`: the rounds or the head-to-head table, under a rule without scores.

    Such a rule has None for `max_regret` and `rival`, and empty `scores` and `score_ranges`. Under
    STV, `winners` are the elected, in listed order.
    """

    winner: str
    ranking: tuple[str, ...]
    max_regret: float | None
    exact: bool
    reason: Reason | None
    winners: tuple[str, ...]
    ties: tuple[tuple[str, ...], ...]
    may_tie: tuple[str, ...]
    certain: tuple[bool, ...]
    scores: dict[str, float]
    score_ranges: dict[str, tuple[float, float]]
    rival: str | None
    chance: float | None = None
    count: Count | None = None

    def to_dict(self) -> dict[str, Any]:
        """Returns every field by name, with lists for tuples, ready for `json.dumps`."""
        return plain_fields(self)

    def _repr_html_(self) -> str:
        scored = ("Expected score", "Possible scores") if self.scores else ()
        rows = []
        for name, certain in zip(self.ranking, self.certain, strict=True):
            level = next((group for group in self.ties if name in group), (name,))
            place = f"{self.ranking.index(level[0]) + 1}{'=' if len(level) > 1 else ''}"
            rows.append((place, name, *self._score_cells(name), "yes" if certain else "no"))
        return html_table(self._verdict(), ("Place", "Option", *scored, "Place certain"), rows)

    def _score_cells(self, name: str) -> tuple[str, ...]:
        if not self.scores:
            return ()
        span = " to ".join(map(figure, dict.fromkeys(self.score_ranges[name])))
        return figure(self.scores[name]), span

    def _verdict(self) -> str:
        status = {
            "certain": "The goal is settled.",
            "threshold": "Within the threshold, not certain.",
            "confidence": "Likely, not certain.",
            None: "Not decided yet.",
        }[self.reason]
        if self.max_regret is None:
            unknown = "Options never mentioned count as last, the others as low as answers allow."
            return status if self.reason else f"{status} {unknown}"
        regret = f"Max regret: {'' if self.exact else 'at most '}{self.max_regret:.13g}."
        if self.chance is None or self.reason == "certain":
            return f"{status} {regret}"
        return f"{status} {regret} Estimated chance: {int(min(self.chance, 0.99) * 100)}%."


def regret_reason(regrets: Regrets, goal: Goal, threshold: float, voters: int) -> Reason | None:
    """Why the regret allows a stop. A vote that nobody has joined has decided nothing."""
    # The margin covers rounding: 0.29 * 100 falls just short of 29.
    if not voters or not regrets.within(goal, threshold * (1 + 1e-9)):
        return None
    return "certain" if regrets.within(goal, 0) else "threshold"


def result_of(
    profile: Profile, rule: Rule, goal: Goal, threshold: float = 0, regrets: Regrets | None = None
) -> Result:
    """The result of any rule. Pass the `regrets` if it has them and they are at hand."""
    if isinstance(rule, CountedRule):
        return counted_result(profile.options, rule.standing(profile, goal), profile.voters)
    rule = rule.scored()
    regrets = regrets or rule.regrets(profile)
    scores = rule.expected_scores(profile)
    answer, exact = regrets.minimax(goal, scores)
    certain = _certain_places(regrets, answer)
    groups = _tied_groups(regrets, goal, answer, scores)
    low, high = rule.score_ranges(profile)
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


def counted_result(options: Sequence[str], count: PartialCount, voters: int) -> Result:
    def named(indices: Iterable[int]) -> tuple[str, ...]:
        return tuple(options[index] for index in indices)

    outcome = count.outcome()
    return Result(
        winner=options[outcome.ranking[0]],
        ranking=named(outcome.ranking),
        max_regret=None,
        exact=True,
        reason="certain" if voters and count.is_settled else None,
        winners=named(outcome.winners),
        ties=tuple(map(named, outcome.ties)),
        may_tie=(),
        certain=tuple(bool(voters) and place for place in count.certain_places(outcome)),
        scores={},
        score_ranges={},
        rival=None,
        count=outcome.count,
    )


def _certain_places(regrets: Regrets, answer: Recommendation) -> tuple[bool, ...]:
    in_order = Goal(None).claims(answer.ranking)
    options = np.arange(len(in_order))
    budget = Budget(SOLVER_SECONDS)
    return tuple(
        regrets.proves(in_order & ((options == x) | (options == x)[:, None]), 0, budget)
        for x in answer.ranking
    )


def _tied_groups(
    regrets: Regrets, goal: Goal, answer: Recommendation, scores: Floats
) -> list[list[int]]:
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
