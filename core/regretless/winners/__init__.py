"""Options that win in every completion, or in some. A shared first place counts as winning."""

from collections.abc import Iterable, Sequence
from itertools import compress
from typing import Self

import numpy as np

from regretless.counting.partial_count import PartialCount
from regretless.profile import Profile
from regretless.regret.bounds import SOLVER_SECONDS, Regrets
from regretless.rule import ScoredRule
from regretless.solver import Budget
from regretless.winners.possible import lifted, quick_verdict
from regretless.winners.programs import can_win


class Winners(tuple[str, ...]):
    """The `names` in listed order. Unless `exact`, time ran out and they are only a bound."""

    exact: bool

    def __new__(cls, names: Iterable[str] = (), exact: bool = True) -> Self:
        winners = super().__new__(cls, names)
        winners.exact = exact
        return winners


def necessary_winners(profile: Profile, regrets: Regrets) -> Winners:
    """Every option named is proved to win. If not `exact`, one may be missing."""
    budget = Budget(SOLVER_SECONDS)
    rows = np.eye(profile.size, dtype=np.bool_)[:, :, None].repeat(profile.size, axis=2)
    proved = np.array([regrets.proves(claims, 0, budget) for claims in rows])
    refuted = (regrets.lower > 0).any(axis=1)
    return Winners(compress(profile.options, proved), bool((proved | refuted).all()))


def possible_winners(profile: Profile, rule: ScoredRule, regrets: Regrets) -> Winners:
    """Every option left out is proved to lose. If not `exact`, some named may be unable to win."""
    if not profile.voters:
        return necessary_winners(profile, regrets)
    low, high = rule.score_ranges(profile)
    verdicts: dict[int, bool | None] = {}
    budget = Budget(2 * SOLVER_SECONDS)
    for option in np.argsort(-high, kind="stable").tolist():
        if (regrets.upper[:, option] < 0).any():
            verdicts[option] = False
        elif (regrets.upper[option] <= 0).all():
            verdicts[option] = True
        elif budget.spent:
            verdicts[option] = None
        else:
            verdicts[option] = quick_verdict(
                lifted(profile, option), rule, option, low + high, budget
            )
    for option, verdict in verdicts.items():
        if verdict is None and not budget.spent:
            verdicts[option] = can_win(lifted(profile, option), rule, option, budget)
    names = (name for option, name in enumerate(profile.options) if verdicts[option] is not False)
    return Winners(names, None not in verdicts.values())


def counted_winners(options: Sequence[str], count: PartialCount) -> tuple[Winners, Winners]:
    """The necessary and the possible ones. They are exact only if they agree."""
    sure, hopeful = count.winner_bounds()
    exact = bool((sure == hopeful).all())
    return Winners(compress(options, sure), exact), Winners(compress(options, hopeful), exact)
