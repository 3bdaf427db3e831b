"""What each preference that a voter might state is worth to the proof of the result.

A result is proved by claims "w cannot finish ahead of a". Claims get weights first; a preference
is then worth the weighted points by which it would lower their pairwise regrets.
"""

from functools import lru_cache

import numpy as np

from regretless import fitted
from regretless.choice.beliefs import Reals
from regretless.choice.forecast import Forecast
from regretless.choice.reach import duel_ranges, open_duels, open_pairs
from regretless.orders import Relation, incomparable, spans, strictly_above
from regretless.profile import Floats, Integers
from regretless.regret.scoring import point_ranges
from regretless.rules.pairwise import PairwiseRule
from regretless.rules.scoring import ScoringRule
from regretless.state import State

_LAST_RESORT = 1e-4
"""The worth of a preference that could matter although no draw says so."""


class Worth:
    def __init__(self, state: State, forecast: Forecast, weights: Floats) -> None:
        self._state, self.weights = state, weights
        self._duels = None if state.duels is None else duel_worth(state, forecast, self.weights)

    def of(self, rows: Integers, live: Relation) -> tuple[Reals, Reals]:
        """`[i, x, y]`: of learning that voter `rows[i]` puts x over y, apart from what follows.

        And `[i, x]`, up to 1: how far these worths add up when x beats many options at once.
        """
        at_least, rule = self._state.at_least[rows], self._state.rule
        additivity = np.ones(at_least.shape[:2], np.float32)
        if isinstance(rule, ScoringRule):
            rise, fall = _slopes(at_least, rule)
            worth = _scoring_worth(at_least, rise, fall, self.weights)
            # Under veto, x gains all it can by beating one option. Under Borda, each one counts.
            if not rule.is_linear:
                fewest, most = point_ranges(at_least, rule)
                room = (most - fewest) / -np.diff(rule.points).min()
                summed = rise * incomparable(at_least).sum(axis=2)
                np.divide(room, summed, out=additivity, where=summed > room)
        else:
            assert self._duels is not None
            worth = self._duels * incomparable(at_least)
        worth = worth * (self._state.weights[rows] / self._state.weights.max())[:, None, None]
        floor = open_pairs(self._state, rows, live) * np.float32(_LAST_RESORT)
        return np.add(worth, floor, dtype=np.float32), additivity


def claim_weights(state: State, forecast: Forecast) -> Floats:
    """`[a, w]`, adding up to 1 or 0: how much the work that is left depends on each claim.

    Every draw names the claims that would need proof if it came true. The harder ones count
    most: those where nearly all the doubt has to go, because the true margin is slim.
    """
    centre = forecast.scores.mean(axis=0)
    scores = centre + fitted.WIDENING * (forecast.scores - centre)
    # Or the weaker of two options that both reach the top score would overshoot the stronger.
    scores = scores.clip(forecast.scores.min(axis=0), forecast.scores.max(axis=0))
    # Of options that end level, the one whose proof has come furthest will be announced.
    keys = np.broadcast_arrays(-centre, state.pmr.max(axis=1), -scores)
    places = np.lexsort(keys).argsort(axis=1)
    if (top := state.goal.top) is None:
        needed = places[:, :, None] < places[:, None, :]
    else:
        needed = (places[:, :, None] < top) & (places[:, None, :] >= top)
    excess = state.pmr - state.threshold
    draw, a, w = np.nonzero(needed & (excess > 0))
    doubt = state.pmr[a, w] + scores[draw, a] - scores[draw, w]
    hardness = (excess[a, w] / doubt) ** fitted.HARDNESS_POWER
    hardness /= np.bincount(draw, hardness)[draw]
    weights = np.bincount(a * len(excess) + w, hardness, excess.size).reshape(excess.shape)
    return weights / (weights.sum() or 1)


def _scoring_worth(at_least: Relation, rise: Reals, fall: Reals, weights: Floats) -> Reals:
    """`[i, x, y]`: the worth of learning that order i puts x over y, leaving aside what follows.

    It raises the fewest points that x can get and lowers the most that y can get.
    """
    lift = rise * weights.sum(axis=1).astype(np.float32)
    drop = fall * weights.sum(axis=0).astype(np.float32)
    worth = lift[:, :, None] + drop[:, None, :]

    # Once a is over w, a third option that is unknown to both cannot pass between them.
    joint = weights.astype(np.float32) * np.minimum(rise[:, :, None], fall[:, None, :])
    unknown = incomparable(at_least).astype(np.float32)
    shield = fitted.SHIELD_IF_AHEAD * joint + fitted.SHIELD_IF_BEHIND * joint.swapaxes(1, 2)
    worth += shield * (unknown @ unknown)
    # So placing it against just one of the two gains nothing yet.
    settled = joint * strictly_above(at_least)
    worth -= (
        fitted.WASTE_UNDER_LEADER * settled @ unknown + fitted.WASTE_OVER_RIVAL * unknown @ settled
    )
    result: Reals = np.maximum(worth, 0) * unknown
    return result


def _slopes(at_least: Relation, rule: ScoringRule) -> tuple[Reals, Reals]:
    """`[i, x]`: the points that x's floor can rise, and its ceiling fall, for each place gained.

    A flat stretch before a step counts too, by the chance that x belongs beyond the step.
    """
    size = len(rule.points)
    falls, rises = _slope_table(tuple(rule.points)), _slope_table(tuple(-rule.points[::-1]))
    highest, _, below = spans(at_least)
    scale = (rule.weight / rule.weight.max()).astype(np.float32)
    return rises[below, size - 1 - highest] * scale, falls[highest, size - 1 - below] * scale


@lru_cache(maxsize=32)
def _slope_table(points: tuple[float, ...]) -> Reals:
    """`[first, last]`: for an option whose place is uniform over that range. The steepest is 1."""
    first, last, place = np.ogrid[: len(points), : len(points), : len(points)]
    lost = np.array(points)[first] - np.array(points)[place]
    beyond = (last - place + 1) / np.maximum(last - first, 1)
    slopes = lost / np.maximum(place - first, 1) * beyond
    table = slopes.max(axis=2, where=(first < place) & (place <= last), initial=0)
    return np.asarray(table / (table.max() or 1), dtype=np.float32)


def duel_worth(state: State, forecast: Forecast, weights: Floats) -> Reals:
    """`[x, y]`: the worth of one more voter known to put x over y, under a head-to-head rule."""
    assert forecast.support is not None and isinstance(state.rule, PairwiseRule)
    rise, fall = state.rule.duel_slopes(*duel_ranges(state), forecast.support, state.mass)
    undecided = open_duels(state)
    worth = weights.sum(axis=1)[:, None] * rise * undecided
    worth += (weights.sum(axis=0)[:, None] * fall * undecided).T
    result: Reals = worth.astype(np.float32)
    return result
