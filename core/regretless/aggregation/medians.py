"""The two medians that sorting cannot find. A ranking is an array of options, best first.

Each exact search returns its ranking and a cost that no ranking can beat.
"""

from itertools import combinations

import numpy as np

from regretless.orders import Relation
from regretless.profile import Floats, Integers
from regretless.solver import Budget, Program

_NOISE = 1e-9


def footrule_median(cost: Floats, start: Integers, seconds: float) -> tuple[Integers, float]:
    """An assignment problem: `cost[x, p]` is the price of putting option x at position p."""
    ranking = improved_by_swaps(cost, start)
    program = Program()
    placed = program.binaries(*cost.shape)
    for line in (*placed, *placed.T):
        program.require(((cell, 1) for cell in line), at_least=1, at_most=1)
    solution = program.maximise(
        zip(placed.ravel().tolist(), -cost.ravel(), strict=True), seconds=seconds
    )
    if solution.values is not None and -solution.objective < np.trace(cost[ranking]) - _NOISE:
        ranking = solution.values[placed].argmax(axis=0)
    return ranking, max(-solution.bound, float(cost.min(axis=1).sum()))


def improved_by_swaps(cost: Floats, ranking: Integers) -> Integers:
    ranking = ranking.copy()
    while True:
        change = cost[ranking] - cost[ranking].diagonal()[:, None]
        change = change + change.T
        first, second = divmod(int(change.argmin()), len(ranking))
        if change[first, second] > -_NOISE * (1 + cost.max()):
            return ranking
        ranking[[first, second]] = ranking[[second, first]]


def kemeny_median(cost: Floats, start: Integers, seconds: float) -> tuple[Integers, float]:
    """`cost[a, b]` is the price of putting a before b.

    Each pair takes a side. Only the three-option cycles that turn up are forbidden, round by round.
    """
    ranking = improved_by_moves(cost, start)
    pairs = list(combinations(range(len(cost)), 2))
    program, budget = Program(), Budget(seconds)
    in_order = dict(zip(pairs, program.binaries(len(pairs)), strict=True))
    savings = [(in_order[a, b], cost[b, a] - cost[a, b]) for a, b in pairs]
    all_reversed = float(np.tril(cost, -1).sum())
    bound = float(np.triu(np.minimum(cost, cost.T), 1).sum())
    before = np.triu(cost <= cost.T, 1)
    while _pair_cost(cost, ranking) > bound + _NOISE * (1 + bound) and not budget.spent:
        for a, b, c in _cycles(before):
            path = [(in_order[a, b], 1), (in_order[b, c], 1), (in_order[a, c], -1)]
            program.require(path, at_least=0, at_most=1)
        solution = budget.maximise(program, savings)
        bound = max(bound, all_reversed - solution.bound)
        if solution.values is None:
            break
        before[np.triu_indices(len(cost), 1)] = solution.values > 0.5
        wins = before.sum(axis=1) + np.triu(~before, 1).sum(axis=0)
        rival = improved_by_moves(cost, np.argsort(-wins, kind="stable"))
        if _pair_cost(cost, rival) < _pair_cost(cost, ranking) - _NOISE * (1 + bound):
            ranking = rival
        if not len(_cycles(before)):
            break
    return ranking, bound


def improved_by_moves(cost: Floats, ranking: Integers) -> Integers:
    """Move one option at a time to its best place, until none gains."""
    order = ranking.tolist()
    while True:
        passing = (cost.T - cost)[order][:, order]
        later = np.triu(passing, 1).cumsum(axis=1)
        earlier = np.tril(-passing, -1)[:, ::-1].cumsum(axis=1)[:, ::-1]
        change = later + earlier
        source, target = divmod(int(change.argmin()), len(order))
        if change[source, target] > -_NOISE * (1 + cost.max()):
            return np.array(order)
        order.insert(target, order.pop(source))


def _pair_cost(cost: Floats, ranking: Integers) -> float:
    return float(np.triu(cost[ranking][:, ranking], 1).sum())


def _cycles(before: Relation) -> Integers:
    """The triples a < b < c that run in a circle. Only `before[a, b]` with a < b is read."""
    a, b, c = np.ogrid[: len(before), : len(before), : len(before)]
    circle = (before[a, b] == before[b, c]) & (before[a, b] != before[a, c])
    return np.argwhere(circle & (a < b) & (b < c))
