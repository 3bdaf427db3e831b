"""Other ways to look at a vote's winner: head to head, and under the other standard rules."""

from dataclasses import dataclass

import numpy as np

from regretless.expectation import expected_scores
from regretless.profile import Profile
from regretless.regret import regrets_of
from regretless.result import Result
from regretless.rules import Rule, ScoringRule, parse_rule
from regretless.solver import Budget
from regretless.vote import Vote

_STANDARD_RULES = ("borda", "plurality", "veto", "maximin", "copeland")
_SECONDS_PER_RULE = 0.3


@dataclass(frozen=True)
class HeadToHead:
    """Voters, by what they are known to think of the winner and one rival."""

    rival: str
    for_winner: int
    for_rival: int
    tied: int
    unknown: int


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


def explain(vote: Vote, result: Result | None = None) -> Explanation:
    """Pass `vote.result()` if it is at hand, to save computing it again."""
    result, profile = result or vote.result(), vote.profile()
    duels = _head_to_head(profile, result)
    standard = [parse_rule(name, profile.options) for name in _STANDARD_RULES]
    return Explanation(
        result.winner,
        duels,
        tuple(duel.rival for duel in duels if duel.for_rival > duel.for_winner + duel.unknown),
        tuple(_verdict(profile, rule) for rule in standard if not _same(rule, vote.rule)),
    )


def _head_to_head(profile: Profile, result: Result) -> tuple[HeadToHead, ...]:
    winner = profile.options.index(result.winner)
    duels = []
    for name in result.ranking[1:]:
        rival = profile.options.index(name)
        holds, yields = profile.at_least[:, winner, rival], profile.at_least[:, rival, winner]
        stances = (holds & ~yields, yields & ~holds, holds & yields, ~holds & ~yields)
        duels.append(HeadToHead(name, *(int(profile.counts @ stance) for stance in stances)))
    return tuple(duels)


def _same(standard: Rule, used: Rule) -> bool:
    """A head start or weight makes the plain rule a different one, and worth comparing."""
    biased = isinstance(used, ScoringRule) and (used.is_weighted or np.ptp(used.head_start) > 0)
    return standard.name == used.name and not biased


def _verdict(profile: Profile, rule: Rule) -> RuleVerdict:
    regrets, budget = regrets_of(profile, rule), Budget(_SECONDS_PER_RULE)
    for option in np.argsort(regrets.lower.max(axis=1), kind="stable"):
        if not budget.spent and regrets.lower[option].max() <= regrets.upper.max(axis=1).min():
            regrets.max_regret(option, budget)
    worst = regrets.upper.max(axis=1)
    best = np.flatnonzero(worst == worst.min())
    if len(best) > 1 and worst.min() > 0:
        scores = expected_scores(profile, rule)[best]
        best = best[scores == scores.max()]
    certain = bool(profile.voters and worst.min() == 0)
    return RuleVerdict(rule.name, tuple(profile.options[option] for option in best), certain)
