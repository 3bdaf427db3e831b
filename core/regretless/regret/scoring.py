"""Regret under scoring rules, where it is a sum of one share per voter.

Unless a voter has put a at or above w, w goes as high and a as low as they can, independently.
If a is above w, the two move as one block with everything known to lie between them, and the
options unrelated to both decide where that block starts.
"""

from functools import partial

import numpy as np

from regretless.no_opinion import aside_in, unheard
from regretless.orders import Order, Relation, bit_sets, incomparable, spans, strictly_above
from regretless.profile import Floats, Integers, Profile, batches
from regretless.regret.bounds import Regrets
from regretless.regret.ledger import Ledger
from regretless.regret.points import Points
from regretless.solver import Budget

_MAX_SPLITS = 5_000
_SECONDS_PER_ORDER = 5e-5


class ShareLedger(Ledger):
    shares: Floats

    def __init__(self, rule: Points) -> None:
        self._rule = rule
        self.shares = np.zeros((0, len(rule.points), len(rule.points)))

    def update(self, profile: Profile, rows: Integers, before: Profile) -> None:
        if joining := len(profile.counts) - len(self.shares):
            self.shares = np.concatenate([self.shares, np.zeros((joining, *self.shares.shape[1:]))])
        for part in batches(len(rows), profile.size**2):
            changed = profile.part(rows[part])
            weights = changed.weights[:, None, None]
            self.shares[rows[part]] = shares(changed.at_least, self._rule) * weights

    def remove(self, profile: Profile, row: int, before: Profile) -> None:
        self.shares = np.delete(self.shares, row, axis=0)

    def regrets(self, profile: Profile, absent: int) -> Regrets:
        summed = self.shares.sum(axis=0)
        if absent:
            # Where any ballot helps a heavier option, the worst case is that they stay away.
            silent = shares(Order.empty(profile.size).at_least[None], self._rule)[0]
            summed += absent * np.maximum(silent, 0)
        return scoring_regrets(profile.with_absent(absent), self._rule, summed)


def scoring_regrets(profile: Profile, rule: Points, summed: Floats | None = None) -> Regrets:
    """`summed` is the total of all voters' `shares`, if the caller already has it."""
    if summed is None:
        summed = np.zeros((profile.size, profile.size))
        for part in profile.batches():
            summed += part.total(shares(part.at_least, rule))
    gaps = summed + rule.head_start - rule.head_start[:, None]
    upper = rule.rounded(gaps, profile.mass)
    if rule.is_linear:  # Evenly spaced points need only the ends of a block's range.
        return Regrets.exact(upper)
    # Only a tied group that can still move makes a share inexact.
    loose = _with_loose_ties(profile)
    slack = np.zeros_like(gaps)
    for part in loose.batches():
        slack += part.total(_shares(part.at_least, rule) - _shares(part.at_least, rule, scan=False))

    lower = rule.rounded(gaps - slack, profile.mass)
    return Regrets(lower, upper, partial(_tightened, loose, rule, gaps, profile.mass))


def shares(at_least: Relation, rule: Points) -> Floats:
    """`[i, a, w]`: the most that order i can give w over a. Head starts are not included.

    Exact, except that ties can make it an upper bound when the points are not evenly spaced.
    """
    result = np.empty(at_least.shape)
    for part in batches(len(at_least), len(rule.points) ** 2):
        result[part] = _shares(at_least[part], rule)
    return result


def point_ranges(at_least: Relation, rule: Points) -> tuple[Floats, Floats]:
    """The fewest and the most points that each order can give each option."""
    up, level, down = spans(at_least)
    return rule.points_at(len(rule.points) - down - level, level), rule.points_at(up, level)


def _shares(at_least: Relation, rule: Points, *, scan: bool = True) -> Floats:
    """Without `scan`, a block starts only at the very top or bottom, as it always can."""
    size, weight = len(rule.points), rule.weight
    up, level, down = spans(at_least)
    last = size - down - level
    fewest, most = rule.points_at(last, level), rule.points_at(up, level)
    result: Floats = (weight * most)[:, None, :] - (weight * fewest)[:, :, None]

    above = strictly_above(at_least)
    steps = above.astype(np.float32)
    between = steps @ steps
    joined = at_least
    if (aside := aside_in(at_least)).any():
        # An option without an opinion is level with all, yet moves with none and lies between none.
        joined = unheard(at_least)
        between -= aside.sum(axis=1)[:, None, None]
    if rule.is_linear and not rule.is_weighted:
        distance = between + (level[:, :, None] + level[:, None, :]) / 2
        step = (rule.points[1] - rule.points[0]) * weight[0]
        return np.where(above, step * distance, np.where(joined, 0.0, result))

    i, a, w = np.nonzero(joined)
    offset = np.where(above[i, a, w], between[i, a, w].astype(np.intp) + level[i, a], 0)
    start, end = up[i, w] - offset, last[i, a]
    level_a, level_w, weight_a, weight_w = level[i, a], level[i, w], weight[a], weight[w]

    def gap(pairs: Integers | slice, at: Integers) -> Floats:
        gain = weight_w[pairs] * rule.points_at(at + offset[pairs], level_w[pairs])
        return gain - weight_a[pairs] * rule.points_at(at, level_a[pairs])

    best = np.maximum(gap(slice(None), start), gap(slice(None), end))
    if scan and not rule.is_linear:
        pairs = np.arange(len(best))
        for shift in range(1, size):
            pairs = pairs[start[pairs] + shift < end[pairs]]
            if not len(pairs):
                break
            best[pairs] = np.maximum(best[pairs], gap(pairs, start[pairs] + shift))
    result[i, a, w] = best
    return result


def _with_loose_ties(profile: Profile) -> Profile:
    """The voters whose ties make a block skip starts."""
    orders = np.flatnonzero(np.count_nonzero(profile.tied, axis=(1, 2)) > profile.size)
    up, level, down = spans(profile.at_least[orders])
    orders = orders[((level > 1) & (up + level + down < profile.size)).any(axis=1)]
    return profile.part(orders)


def _tightened(
    loose: Profile, rule: Points, gaps: Floats, mass: float, a: int, w: int, budget: Budget
) -> tuple[float, float]:
    low = high = gaps[a, w]
    masses = loose.masses
    for order in np.flatnonzero(loose.at_least[:, a, w] & ~loose.at_least[:, w, a]):
        if budget.spent:
            low = -np.inf
            break
        budget.seconds -= _SECONDS_PER_ORDER
        least, most = _excess(loose.at_least[order], rule, a, w, budget)
        low, high = low - most * masses[order], high - least * masses[order]
    low, high = rule.rounded(np.array([low, high]), mass)
    return low, high


def _excess(
    at_least: Relation, rule: Points, a: int, w: int, budget: Budget
) -> tuple[float, float]:
    """Bounds on how far one order's share overstates the truth, for a above w."""
    up, level, _ = spans(at_least)
    unknown = incomparable(at_least)
    free = np.flatnonzero(unknown[a] & unknown[w])
    if (level[free] == 1).all():
        return 0.0, 0.0
    offset = np.count_nonzero(at_least[a] & at_least[:, w]) - level[w]
    starts = up[w] - offset + np.arange(len(free) + 1)
    gaps = rule.weight[w] * rule.points_at(starts + offset, level[w])
    gaps -= rule.weight[a] * rule.points_at(starts, level[a])
    excess = gaps.max() - gaps
    if excess[0] == 0 or excess[-1] == 0:
        return 0.0, 0.0
    sizes, complete = _split_sizes(at_least[free][:, free], budget)
    most = float(excess[sizes].min())
    return (most if complete else 0.0), most


def _split_sizes(at_least: Relation, budget: Budget) -> tuple[list[int], bool]:
    """How many options can stand above a cut through the order, and whether that list is whole."""
    size = len(at_least)
    with_betters = set(bit_sets(at_least.T))
    tops = {0}
    for group in sorted(with_betters):
        if len(tops) > _MAX_SPLITS or budget.spent:
            return [size, *(top.bit_count() for top in tops)], False
        tops |= {top | group for top in tops}
        budget.seconds -= len(tops) * 2e-7
    return [top.bit_count() for top in tops], True
