"""Other ways to look at a vote's winner: head to head, and under the other standard rules."""

import math
from dataclasses import dataclass

import numpy as np

from regretless.no_opinion import aside_in
from regretless.profile import Profile
from regretless.result import Result
from regretless.rule import ScoredRule
from regretless.rules import parse_rule
from regretless.solver import Budget
from regretless.vote import Vote
from regretless.weights import without_noise

_STANDARD_RULES = ("borda", "plurality", "veto", "maximin", "copeland")
_SECONDS_PER_RULE = 0.3


@dataclass(frozen=True)
class HeadToHead:
    """The weight of the voters, by what they are known to think of the winner and one rival."""

    rival: str
    for_winner: float
    for_rival: float
    tied: float
    unknown: float


@dataclass(frozen=True)
class RuleVerdict:
    rule: str
    winners: tuple[str, ...]
    """The options with the least regret under that rule. Several if nothing separates them."""
    certain: bool
    """Proved: no further answers could put another option ahead of them."""


@dataclass(frozen=True)
class Explanation:
    winner: str
    head_to_head: tuple[HeadToHead, ...]
    """Against every other option, in the order of the result."""
    beaten_by: tuple[str, ...]
    """The rivals that beat the winner head to head, even if all unknown voters side with it."""
    other_rules: tuple[RuleVerdict, ...]


def explain(vote: Vote) -> Explanation:
    result, profile = vote.result(), vote.profile()
    duels = head_to_head(profile, result)
    # A head start or weight makes the plain rule a different one, and worth comparing.
    names = [name for name in _STANDARD_RULES if name != vote.rule.name or not vote.rule.is_plain]
    others = [parse_rule(name, profile.options).scored() for name in names]
    is_all_judged = not aside_in(profile.at_least).any()
    return Explanation(
        result.winner,
        duels,
        tuple(duel.rival for duel in duels if _is_lost(duel)),
        tuple(_verdict(profile, rule) for rule in others if rule.no_opinion or is_all_judged),
    )


def head_to_head(profile: Profile, result: Result) -> tuple[HeadToHead, ...]:
    winner = profile.options.index(result.winner)
    duels = []
    for name in result.ranking[1:]:
        rival = profile.options.index(name)
        holds, yields = profile.at_least[:, winner, rival], profile.at_least[:, rival, winner]
        stances = (holds & ~yields, yields & ~holds, holds & yields, ~holds & ~yields)
        counts = without_noise(np.array(stances) @ profile.masses, profile.mass)
        duels.append(HeadToHead(name, *(int(n) if n % 1 == 0 else n for n in counts.tolist())))
    return tuple(duels)


def _is_lost(duel: HeadToHead) -> bool:
    hope = duel.for_winner + duel.unknown
    return duel.for_rival > hope and not math.isclose(duel.for_rival, hope, rel_tol=1e-12)


def _verdict(profile: Profile, rule: ScoredRule) -> RuleVerdict:
    regrets, budget = rule.regrets(profile), Budget(_SECONDS_PER_RULE)
    for option in np.argsort(regrets.lower.max(axis=1), kind="stable"):
        if not budget.spent and regrets.lower[option].max() <= regrets.upper.max(axis=1).min():
            regrets.max_regret(option, budget)
    worst = regrets.upper.max(axis=1)
    best = np.flatnonzero(worst == worst.min())
    if len(best) > 1 and worst.min() > 0:
        scores = rule.expected_scores(profile)[best]
        best = best[scores == scores.max()]
    certain = bool(profile.voters and worst.min() == 0)
    return RuleVerdict(rule.name, tuple(profile.options[option] for option in best), certain)
