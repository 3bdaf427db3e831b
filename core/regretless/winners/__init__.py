"""Options that win in every completion, or in some. A shared first place counts as winning."""

from collections.abc import Iterable
from typing import Self

import numpy as np

from regretless.profile import Profile
from regretless.regret import Regrets, regrets_of
from regretless.regret.bounds import SOLVER_SECONDS
from regretless.rules import Rule
from regretless.solver import Budget


class Winners(tuple[str, ...]):
    """Names in listed order. Unless `exact`, the solver ran out of time and they are a bound."""

    exact: bool

    def __new__(cls, names: Iterable[str] = (), exact: bool = True) -> Self:
        winners = super().__new__(cls, names)
        winners.exact = exact
        return winners


def necessary_winners(profile: Profile, rule: Rule, regrets: Regrets | None = None) -> Winners:
    """Every option named is proved to win. If not `exact`, one may be missing."""
    regrets = regrets or regrets_of(profile, rule)
    budget = Budget(SOLVER_SECONDS)
    rows = np.eye(profile.size, dtype=np.bool_)[:, :, None].repeat(profile.size, axis=2)
    proved = np.array([regrets.proves(claims, 0, budget) for claims in rows])
    refuted = (regrets.lower > 0).any(axis=1)
    names = (name for name, wins in zip(profile.options, proved, strict=True) if wins)
    return Winners(names, bool((proved | refuted).all()))


def possible_winners(profile: Profile, rule: Rule, regrets: Regrets | None = None) -> Winners:
    """Every option left out is proved to lose. If not `exact`, some named may be unable to win."""
    regrets = regrets or regrets_of(profile, rule)
    hopeful = (regrets.upper >= 0).all(axis=0)
    names = [name for name, hope in zip(profile.options, hopeful, strict=True) if hope]
    return Winners(names, len(names) == 1)
