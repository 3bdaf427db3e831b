"""Simulated members and catalogues for the build-your-own benchmarks and tests."""

import numpy as np

from regretless import Catalogue


def grid(size):
    """`size` attributes of `size` values, without rules."""
    return Catalogue({f"a{a}": [f"v{v}" for v in range(size)] for a in range(size)})


def computer():
    """A made-up PC catalogue: 710,400 combinations, 16 rules, prices and a budget."""
    sizes = {"cpu": 37, "disk": 10, "maker": 8, "memory": 10, "screen": 8, "type": 3}
    values = {name: [f"{name}{n}" for n in range(size)] for name, size in sizes.items()}

    def among(name, first, last):
        return {name: values[name][first : last + 1]}

    needs = [
        (among("maker", 0, 0), among("cpu", 0, 8)),
        (among("cpu", 0, 8), among("maker", 0, 0)),
        (among("maker", 1, 2), among("cpu", 9, 27)),
        (among("maker", 3, 3), among("cpu", 20, 36)),
        (among("maker", 4, 4), among("type", 0, 0)),
        (among("maker", 5, 5), among("type", 1, 2)),
        (among("maker", 6, 6), among("type", 0, 1)),
        (among("maker", 7, 7), among("screen", 2, 7)),
        (among("type", 0, 0), among("screen", 0, 3)),
        (among("type", 1, 2), among("screen", 3, 7)),
        (among("type", 0, 0), among("memory", 0, 7)),
        (among("type", 0, 0), among("disk", 0, 6)),
        (among("type", 2, 2), among("disk", 3, 9)),
        (among("type", 2, 2), among("memory", 2, 9)),
        (among("cpu", 30, 36), among("memory", 4, 9)),
        (among("cpu", 9, 13), among("memory", 0, 5)),
    ]
    steps = {"cpu": 20, "disk": 30, "maker": 15, "memory": 40, "screen": 50, "type": 60}
    prices = {a: {v: steps[a] * (n + 1) for n, v in enumerate(values[a])} for a in values}
    return Catalogue(values, needs=needs, prices=prices, budget=1600)


def draw_weights(catalogue, kind, rng):
    """`kind` holds "uniform" or "normal", and "sparse" to zero four weights in five."""
    count = sum(map(len, catalogue.attributes.values()))
    weights = rng.normal(25, 25 / 3, count) if "normal" in kind else rng.uniform(1, 100, count)
    if "sparse" in kind:
        weights[rng.permutation(count)[: round(0.8 * count)]] = 0
    return weights


class Shopper:
    """Answers by an additive utility, less `thrift` per unit of price, in units of `noise`."""

    def __init__(self, catalogue, weights, rng, *, noise=1.0, thrift=0.0):
        self.catalogue, self.rng, self.noise = catalogue, rng, noise
        self.weights = weights - thrift * catalogue._price_list
        self.top = self.weights[list(catalogue._space.best(self.weights, seconds=60))].sum()

    def utility(self, configuration):
        return self.weights[list(self.catalogue._point(configuration))].sum()

    def loss(self, configuration):
        return self.top - self.utility(configuration)

    def favourite(self, options):
        """For a pair: the first, the second or None, with odds of σ(d), σ(−d) and exp(−|d|)."""
        utilities = np.array([self.utility(option) for option in options]) / self.noise
        odds = np.exp(utilities - utilities.max())
        odds = np.append(odds / odds.sum(), np.exp(-np.ptp(utilities)))
        return (*options, None)[self.rng.choice(len(odds), p=odds / odds.sum())]
