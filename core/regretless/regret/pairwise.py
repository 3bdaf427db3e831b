"""Regret under maximin and Copeland, which does not split by voter.

To put w far ahead of a, each voter lifts w and sinks a. The two aims clash only for a voter who is
*torn* over a third option c: they hold a at or above w, and have compared c with neither. Then c
goes either above both, which hurts w, or below both, which helps a.
"""

import math
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np

from regretless.orders import Relation
from regretless.profile import Floats, Integers, Profile, distinct
from regretless.regret.bounds import Regrets
from regretless.rules import PairwiseRule, duel_points
from regretless.solver import Budget, Program

_MAX_VARIABLES = 20_000


@dataclass(frozen=True, eq=False)
class Duels:
    """Sums over the voters, so one voter's change is a subtraction and an addition."""

    support: Floats
    """`[a, b]`: the voters known to put a over b."""
    torn: Floats
    """`[a, w, c]`: the voters who are torn over c."""

    @classmethod
    def of(cls, profile: Profile) -> Self:
        torn = np.zeros((profile.size,) * 3)
        # The narrower type is faster, as long as it holds every count exactly.
        whole: type[np.floating] = np.float32 if profile.voters < 2**24 else np.float64
        for part in profile.batches():
            unknown = part.unknown.transpose(2, 1, 0).astype(whole, order="C")
            holds = (part.at_least.transpose(1, 2, 0) * part.counts).astype(whole, order="C")
            for a in range(profile.size):
                torn[a] += np.einsum("wi,ci,wci->wc", holds[a], unknown[a], unknown)
        return cls(profile.support(), torn)

    def __add__(self, other: Self) -> Self:
        return type(self)(self.support + other.support, self.torn + other.torn)

    def __sub__(self, other: Self) -> Self:
        return type(self)(self.support - other.support, self.torn - other.torn)


def pairwise_regrets(profile: Profile, rule: PairwiseRule, duels: Duels) -> Regrets:
    if rule.name == "maximin":
        return Regrets(*_maximin_bounds(duels, profile.voters), partial(_maximin, profile, duels))
    return Regrets(*_copeland_bounds(duels, profile.voters), partial(_copeland, profile, duels))


def _maximin_bounds(duels: Duels, voters: int) -> tuple[Floats, Floats]:
    """Try each c as a's worst opponent, with every torn voter putting c on top.

    That choice costs a one vote, and w at most one, so it is never a mistake.
    """
    itself = np.diag(np.full(len(duels.support), np.inf))
    least, most = duels.support + itself, voters - duels.support.T + itself
    best = most.min(axis=1)[:, None]
    upper = np.minimum(best, most - duels.torn) - least[:, None, :]
    # Against another rival, w loses no more votes than are torn over c, or over that rival.
    floor = np.maximum(best - duels.torn, (most - duels.torn).min(axis=2, keepdims=True))
    return (floor - least[:, None, :]).max(axis=2), upper.max(axis=2)


def _maximin(profile: Profile, duels: Duels, a: int, w: int, _: Budget) -> tuple[float, float]:
    at_least, counts, free = _torn_voters(profile, a, w)
    # An option lifted over a takes along everything known to be as good.
    lost = np.einsum("ic,id,idc->cd", free * counts[:, None], free, at_least)
    most = np.delete(profile.voters - duels.support[:, w] - lost, w, axis=1)
    value = float(np.delete(most.min(axis=1) - duels.support[a], a).max())
    return value, value


def _copeland_bounds(duels: Duels, voters: int) -> tuple[Floats, Floats]:
    """Above: settle each third option on its own. Below: all torn voters go the same way."""
    size = len(duels.support)
    a, w, c = np.ogrid[:size, :size, :size]
    least, most = duels.support[a, c], voters - duels.support[c, w]
    gaps = np.array(
        [
            duel_points(most - duels.torn + below, voters) * (c != w)
            - duel_points(least + below, voters) * (c != a)
            for below in _turning_points(most, duels.torn, voters)
        ]
    )
    return gaps[:2].sum(axis=3).max(axis=0), gaps.max(axis=0).sum(axis=2)


def _turning_points(most: Floats, torn: Floats, voters: int) -> list[Floats]:
    """How many torn voters put c below: none, all, or just enough for w to draw or to win."""
    short = voters / 2 - (most - torn)
    enough = (np.ceil(short), np.floor(short) + 1)
    return [np.zeros_like(torn), torn, *(np.clip(count, 0, torn) for count in enough)]


def _copeland(
    profile: Profile, duels: Duels, a: int, w: int, budget: Budget
) -> tuple[float, float]:
    """Choose which torn voters put each c below, where a c takes along everything under it."""
    if budget.spent:
        return -math.inf, math.inf
    voters, options = profile.voters, np.arange(profile.size)
    torn, least, most = duels.torn[a, w], duels.support[a], voters - duels.support[:, w]

    def gaps(below: Floats) -> Floats:
        gains = duel_points(most - torn + below, voters) * (options != w)
        result: Floats = gains - duel_points(least + below, voters) * (options != a)
        return result

    gain_varies = duel_points(most, voters) > duel_points(most - torn, voters)
    loss_varies = duel_points(least + torn, voters) > duel_points(least, voters)
    contested = np.flatnonzero(gain_varies | loss_varies)
    settled = float(np.delete(gaps(torn), contested).sum())
    if not len(contested):
        return settled, settled

    at_least, counts, free = _torn_voters(profile, a, w)
    free = free[:, contested]
    links = at_least[:, contested][:, :, contested] & free[:, :, None] & free[:, None, :]
    first, copies = distinct(links)
    budget.seconds -= links.size * 1e-8
    if links[first].sum() > _MAX_VARIABLES:
        return -math.inf, math.inf
    program = Program()
    columns = _torn_choices(program, links[first], np.bincount(copies, counts))
    objective: list[tuple[int, float]] = []
    for c, column in zip(contested, columns, strict=True):
        # The gap is a step function of the count: pick one of its flat stretches.
        values = gaps(np.arange(torn[c] + 1)[:, None])[:, c]
        starts = np.flatnonzero(np.diff(values, prepend=np.inf))
        ends = np.append(starts[1:] - 1, torn[c])
        stretch = program.binaries(len(starts))
        count = [(variable, 1.0) for variable in column]
        program.require(((variable, 1) for variable in stretch), at_least=1, at_most=1)
        program.require([*count, *zip(stretch, -starts, strict=True)], at_least=0)
        program.require([*count, *zip(stretch, -ends, strict=True)], at_most=0)
        objective += zip(stretch, 2 * values[starts], strict=True)
    solution = budget.maximise(program, objective, share=0.5)
    if solution.status == "infeasible":  # Only a numerical failure could say so.
        return -math.inf, math.inf
    return settled + solution.objective / 2, settled + float(np.floor(solution.bound + 1e-4)) / 2


def _torn_choices(program: Program, links: Relation, counts: Integers) -> list[list[int]]:
    """For each option, variables that add up to the torn voters who put it below.

    Voters with equal orders share variables: any counts that respect the order can be dealt out.
    """
    columns: list[list[int]] = [[] for _ in range(links.shape[1])]
    for order, count in zip(links, counts, strict=True):
        below = {
            c: int(program.variables(1, upper=count, integer=True)[0])
            for c in np.flatnonzero(order.diagonal()).tolist()
        }
        for c, variable in below.items():
            columns[c].append(variable)
        for better, worse in np.argwhere(order).tolist():
            if better != worse:
                program.require([(below[better], 1), (below[worse], -1)], at_most=0)
    return columns


def _torn_voters(profile: Profile, a: int, w: int) -> tuple[Relation, Integers, Relation]:
    """The orders that hold a at or above w, their counts, and the options each is torn over."""
    holds = profile.at_least[:, a, w]
    at_least = profile.at_least[holds]
    return at_least, profile.counts[holds], ~at_least[:, a] & ~at_least[:, :, w]
