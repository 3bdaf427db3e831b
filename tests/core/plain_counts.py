"""Instant-runoff, STV and Schulze on full ballots, written from their definitions in fractions.

A ballot is a weight and each option's place, lowest first. Equal places are a tie.
"""

from fractions import Fraction
from functools import cache
from itertools import pairwise, permutations, product

import numpy as np


def choices(places, continuing):
    best = [x for x in continuing if places[x] == min(places[y] for y in continuing)]
    return best if places[best[0]] < max(places) else []


def standing_in(stages):
    return lambda x: (*(votes[x] for votes in reversed(stages)), -x)


def instant_runoff(ballots, size):
    """The winner as a set, and the votes of each round."""
    continuing, stages = list(range(size)), []
    while len(continuing) > 1:
        stages.append(votes := dict.fromkeys(continuing, Fraction(0)))
        for weight, places in ballots:
            for x in (best := choices(places, continuing)):
                votes[x] += Fraction(weight) / len(best)
        if majority := {x for x in continuing if 2 * votes[x] > sum(votes.values())}:
            return majority, stages
        continuing.remove(min(continuing, key=standing_in(stages)))
    return set(continuing), stages


def stv(ballots, size, seats, rule="stv"):
    def cut(value):
        return Fraction(int(value * 100_000), 100_000) if rule == "stv" else value

    quota = Fraction(sum(weight for weight, places in ballots if len(set(places)) > 1), seats + 1)
    quota = int(quota) + 1 if rule == "stv" else quota
    continuing, elected, held, stages = list(range(size)), set(), {}, []
    values = [Fraction(1)] * len(ballots)
    while len(continuing) > seats - len(elected) > 0:
        best = [choices(places, continuing) for _, places in ballots]
        shares = [cut(value / (len(xs) or 1)) for value, xs in zip(values, best, strict=True)]
        papers = held | {
            x: [share * (x in xs) for share, xs in zip(shares, best, strict=True)]
            for x in continuing
        }
        votes = dict.fromkeys(elected, quota) | {
            x: sum(weight * value for (weight, _), value in zip(ballots, own, strict=True))
            for x, own in papers.items()
        }
        stages.append(votes)
        reached = {x for x in continuing if votes[x] > quota or (rule, votes[x]) == ("stv", quota)}
        elected, continuing = elected | reached, [x for x in continuing if x not in reached]
        held |= {x: papers[x] for x in reached if votes[x] > quota}
        for i, xs in enumerate(best):
            if reached & set(xs):
                values[i] = shares[i] * len(set(xs) - reached)
        if not len(continuing) > seats - len(elected) > 0:
            break
        if held:
            x = max(held, key=standing_in(stages))
            for i, value in enumerate(held.pop(x)):
                values[i] += cut((votes[x] - quota) * value / votes[x])
        else:
            continuing.remove(min(continuing, key=standing_in(stages)))
    return elected | set(continuing if len(elected) < seats else ()), stages


def schulze_beats(ballots, size):
    """`[a][b]`, by trying every path."""
    options = range(size)
    d = [[sum(w for w, p in ballots if p[a] < p[b]) for b in options] for a in options]

    def strongest(a, b):
        others = [x for x in options if x not in (a, b)]
        routes = ((a, *via, b) for n in range(size - 1) for via in permutations(others, n))
        return max(
            min(d[x][y] * (d[x][y] > d[y][x]) for x, y in pairwise(route)) for route in routes
        )

    paths = [[strongest(a, b) if a != b else 0 for b in options] for a in options]
    return [[paths[a][b] > paths[b][a] for b in options] for a in options]


def outcome(rule, top, ballots, size):
    """All that the goal announces: a set of options, or for a ranking a tuple."""
    if rule == "instant-runoff":
        return frozenset(instant_runoff(ballots, size)[0])
    if rule in ("stv", "proportional"):
        return frozenset(stv(ballots, size, top, rule)[0])
    beats, left, ranking = schulze_beats(ballots, size), list(range(size)), []
    while left:
        ranking += [b for b in left if not any(beats[a][b] for a in left)]
        left = [x for x in left if x not in ranking]
        if top == 1:
            return frozenset(ranking)
    return frozenset(ranking[:top]) if top else tuple(ranking)


def finished(at_least):
    """Each option one step over the highest that it beats. The unmentioned are below them all."""
    options = range(len(at_least))

    def height(x):
        if not any(at_least[x, y] or at_least[y, x] for y in options if y != x):
            return 0
        beaten = [y for y in options if at_least[x, y] and not at_least[y, x]]
        return 1 + max(map(height, beaten), default=0)

    heights = sorted({height(x) for x in options}, reverse=True)
    return [heights.index(height(x)) for x in options]


@cache
def _weak_orders(size):
    every = product(range(size), repeat=size)
    return np.array([places for places in every if len(set(places)) == max(places) + 1])


def weak_completions(at_least):
    """Every full ballot that keeps what is known. It may tie options that were not compared."""
    places = _weak_orders(len(at_least))
    holds, known = places[:, :, None] <= places[:, None, :], at_least | at_least.T
    return places[((holds == at_least) | ~known).all(axis=(1, 2))].tolist()
