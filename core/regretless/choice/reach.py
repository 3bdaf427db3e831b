"""What the voters who can be asked are still able to change. This part is proved, not guessed."""

import numpy as np

from regretless.orders import Relation, incomparable
from regretless.profile import Floats, Integers
from regretless.regret.scoring import point_ranges
from regretless.rules.pairwise import PairwiseRule
from regretless.rules.scoring import ScoringRule
from regretless.state import State

_ROUNDING = 1e-11


def live_claims(state: State, reachable: Integers) -> Relation:
    """`[a, w]`: answers from these voters might lower a PMR(a, w) on which the result rests."""
    pmr, floor = state.pmr, -state.pmr.T
    away = np.setdiff1d(np.arange(len(state.voters)), reachable, assume_unique=True)
    if state.shares is not None and len(away):
        # The doubt of the voters who are away remains. The smaller side is the one added up.
        shares = state.shares[min(away, reachable, key=len)].sum(axis=0)
        floor = (
            floor + shares + shares.T if len(away) <= len(reachable) else pmr - shares - shares.T
        )
        floor = np.where(state.steering.lower < pmr, -pmr.T, floor)
    noise = _ROUNDING * abs(pmr).max()
    regret = state.goal.answer(pmr).regret + noise
    live: Relation = (pmr > state.threshold) & (pmr > floor + noise) & (floor <= regret)
    if state.goal.top == 1:
        least = floor.max(axis=1, keepdims=True)
        contends = least <= regret
        # Between contenders of equal regret, the expected score decides.
        live &= contends & ((pmr > least + noise) | contends.T)
    return live


def open_pairs(state: State, rows: Integers, claims: Relation) -> Relation:
    """`[i, x, y]`: voter `rows[i]` has not compared x with y, and it bears on one of `claims`."""
    at_least = state.at_least[rows]
    if isinstance(state.rule, ScoringRule):
        assert state.shares is not None
        shares = state.shares[rows] / state.weights[rows, None, None]
        loose = shares + shares.swapaxes(1, 2) > _ROUNDING * abs(state.rule.points).max()
        fewest, most = point_ranges(at_least, state.rule)
        bears = ((loose & (claims | claims.T)).any(axis=2) & (fewest < most))[:, :, None]
    else:
        bears = ((claims | claims.T).any(axis=1, keepdims=True) & open_duels(state))[None]
    result: Relation = incomparable(at_least) & (bears | bears.swapaxes(1, 2))
    return result


def open_duels(state: State) -> Relation:
    """`[x, c]`: the score of x still depends on how it does against c."""
    assert isinstance(state.rule, PairwiseRule)
    return state.rule.open_duels(*duel_ranges(state), state.mass)


def duel_ranges(state: State) -> tuple[Floats, Floats]:
    """`[x, c]`: the fewest and the most voters who can end up putting x over c."""
    assert state.duels is not None
    least, most = state.duels.support.copy(), state.mass - state.duels.support.T
    for bound in (least, most):
        np.fill_diagonal(bound, state.mass)  # An option is never its own worst rival.
    return least, most
