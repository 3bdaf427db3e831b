"""What each preference that a voter might state is worth to the proof of the result.

A result is proved by claims "w cannot finish ahead of a". Claims get weights first; a preference
is then worth the weighted points by which it would lower their pairwise regrets.
"""

from functools import lru_cache

import numpy as np

from regretless.choice.beliefs import Reals
from regretless.choice.forecast import Forecast
from regretless.choice.reach import duel_ranges, open_duels
from regretless.orders import Relation, incomparable, spans, strictly_above
from regretless.profile import Floats
from regretless.rules import ScoringRule
from regretless.state import State

T = dict(noise=2.0, kap=3.5, gam=0.5, cN=0.75, c1=1.1, c2=0.4, ua=0.3, uN=0.27, pw=1.0)


def claim_weights(state: State, forecast: Forecast) -> Floats:
    """`[a, w]`, adding up to 1 or 0: how much the work that is left depends on each claim.

    Every draw names the claims that would need proof if it came true. The harder ones count
    most: those where nearly all the doubt has to go, because the true margin is slim.
    """
    centre = forecast.scores.mean(axis=0)
    scores = centre + T["noise"] * (forecast.scores - centre)
    # Of options that end level, the one whose proof has come furthest will be announced.
    regrets = np.broadcast_to(state.pmr.max(axis=1), scores.shape)
    places = np.lexsort((regrets, -forecast.scores if T.get("raw") else -scores)).argsort(axis=1)
    if (top := state.goal.top) is None:
        needed = places[:, :, None] < places[:, None, :]
    else:
        needed = (places[:, :, None] < top) & (places[:, None, :] >= top)
    excess = state.pmr - state.threshold
    draw, a, w = np.nonzero(needed & (excess > 0))
    hardness = (excess[a, w] / (state.pmr[a, w] + scores[draw, a] - scores[draw, w])) ** T["kap"]
    hardness /= np.bincount(draw, hardness)[draw]
    weights = np.bincount(a * len(excess) + w, hardness, excess.size).reshape(excess.shape)
    weights = weights * weights.sum(axis=1, keepdims=True) ** (T["gam"] * (top == 1))
    return weights / (weights.sum() or 1)


def scoring_worth(at_least: Relation, rule: ScoringRule, weights: Floats) -> Reals:
    """`[i, x, y]`: the worth of learning that order i puts x over y, leaving aside what follows.

    It raises the fewest points that x can get and lowers the most that y can get.
    """
    rise, fall = _slopes(at_least, rule)
    lift = rise * weights.sum(axis=1).astype(np.float32)
    drop = fall * weights.sum(axis=0).astype(np.float32)
    worth = lift[:, :, None] + drop[:, None, :] + T["ua"] * lift[:, None, :]

    # Once a is over w, a third option that is unknown to both cannot pass between them.
    joint = weights.astype(np.float32) * np.minimum(rise[:, :, None], fall[:, None, :])
    unknown = incomparable(at_least).astype(np.float32)
    worth += (T["cN"] * joint + T["uN"] * joint.swapaxes(1, 2)) * (unknown @ unknown)
    # So placing it against just one of the two gains nothing yet.
    settled = joint * strictly_above(at_least)
    worth -= T["c1"] * settled @ unknown + T["c2"] * unknown @ settled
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
    """`[x, y]`: the worth of one more voter known to put x over y, under maximin or Copeland."""
    assert forecast.support is not None
    least, most = duel_ranges(state)
    support, voters = forecast.support, len(state.voters)
    if state.rule.name == "maximin":
        # A likely winner must do well against everyone; a rival need only lose badly to one.
        target = forecast.scores[:, :, None]
        rise = (least < target).mean(axis=0) * np.exp(
            T["pw"] * (least.min(axis=1, keepdims=True) - least) / voters**0.5
        )
        fall = ((support == target) & (most > target)).mean(axis=0)
    else:
        # A duel counts only once it is decided, so the votes that are missing share its point.
        rise = (support >= voters / 2).mean(axis=0) / np.maximum(voters / 2 + 1 - least, 1) ** T[
            "pw"
        ]
        fall = rise.T
    undecided = open_duels(state)
    worth = weights.sum(axis=1)[:, None] * rise * undecided
    worth += (weights.sum(axis=0)[:, None] * fall * undecided).T
    result: Reals = worth.astype(np.float32)
    return result
