"""Pairwise maximum regret (Lu and Boutilier, IJCAI 2011).

PMR(a, w) is the most that w can finish ahead of a, over all ways to complete the voters' orders.
"""

from regretless.profile import Profile
from regretless.regret.bounds import Regrets
from regretless.regret.pairwise import Duels, pairwise_regrets
from regretless.regret.scoring import scoring_regrets
from regretless.rules import Rule, ScoringRule

__all__ = ["Regrets", "regrets_of"]


def regrets_of(profile: Profile, rule: Rule) -> Regrets:
    if isinstance(rule, ScoringRule):
        return scoring_regrets(profile, rule)
    return pairwise_regrets(profile, rule, Duels.of(profile))
