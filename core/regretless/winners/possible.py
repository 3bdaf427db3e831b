"""Whether one option can still win. That is hard in general, so the cheap tests come first."""

import numpy as np

from regretless.orders import spans
from regretless.profile import Floats, Profile
from regretless.rules import Rule, ScoringRule
from regretless.solver import Budget
from regretless.winners.search import Search

_QUICK_ROUNDS = 2
_MORE_ROUNDS = 12


def lifted(profile: Profile, option: int) -> Profile:
    """Put the option over all that it can pass without pulling another up. That never hurts it."""
    at_least = profile.at_least.copy()
    row, column = at_least[:, option], at_least[:, :, option]
    untied = (row & column).sum(axis=1, keepdims=True) == 1
    betters = (column & ~row).astype(np.float32)
    also_above = (betters[:, None, :] @ at_least.astype(np.float32))[:, 0]
    row |= untied & ~column & (also_above == betters.sum(axis=1, keepdims=True))
    return Profile(profile.options, at_least, profile.counts)


def quick_verdict(
    profile: Profile, rule: Rule, option: int, strength: Floats, budget: Budget
) -> bool | None:
    """True with a completion in which it wins, False with a count that rules that out, or None."""
    budget.seconds -= profile.at_least.size * 5e-9
    search = Search(profile, rule, option, strength)
    search.improve(_QUICK_ROUNDS)
    if search.won:
        return True
    budget.seconds -= profile.at_least.size * 2e-8
    if isinstance(rule, ScoringRule) and _crowded_out(profile, rule, option, search.scores):
        return False
    search.improve(_MORE_ROUNDS)
    return search.won or None


def _crowded_out(profile: Profile, rule: ScoringRule, option: int, strength: Floats) -> bool:
    """Whether the strongest few rivals must share so many points that one gets ahead."""
    up, level, down = spans(profile.at_least)
    best = rule.scores(profile.total(rule.points_at(up, level)))[option]
    room = (best - rule.head_start) / rule.weight
    rivals = [x for x in np.argsort(-strength).tolist() if x != option]
    margin = 1e-9 * (abs(room).sum() + profile.voters * abs(rule.points).sum())
    for count in range(2, min(len(rivals), int((strength >= best).sum()) + 2) + 1):
        # From the bottom up, each takes the lowest position that is allowed and still free.
        floors, taken = np.sort(down[:, rivals[:count]], axis=1), np.arange(count)
        heights = np.maximum.accumulate(floors - taken, axis=1) + taken
        fewest = profile.total(rule.points[profile.size - 1 - heights]).sum()
        if fewest > room[rivals[:count]].sum() + margin:
            return True
    return False
