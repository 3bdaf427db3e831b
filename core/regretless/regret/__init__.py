"""Pairwise maximum regret (Lu and Boutilier, IJCAI 2011).

PMR(a, w) is the most that w can finish ahead of a, over all ways to complete the voters' orders.
"""

from regretless.profile import Profile
from regretless.regret.bounds import Regrets
from regretless.rule import Rule


def regrets_of(profile: Profile, rule: Rule) -> Regrets:
    return rule.scored().regrets(profile)
