"""Random catalogues small enough to list, with their rules applied by plain Python."""

from itertools import product

import numpy as np

from regretless.configuration.catalogue import Catalogue


def random_terms(rng, sizes=(3, 3, 2)):
    attributes = {f"a{a}": [f"v{a}{v}" for v in range(size)] for a, size in enumerate(sizes)}

    def condition(count):
        return {
            str(a): rng.choice(attributes[a], rng.integers(1, 3), replace=False).tolist()
            for a in rng.choice(list(attributes), count, replace=False)
        }

    return {
        "attributes": attributes,
        "never": [condition(2) for _ in range(rng.integers(3))],
        "needs": [(condition(1), condition(rng.integers(1, 3))) for _ in range(rng.integers(3))],
        "prices": {a: {v: int(rng.integers(-2, 9)) for v in vs} for a, vs in attributes.items()},
        "budget": int(rng.integers(4, 16)),
    }


def listed(attributes, never=(), needs=(), prices=None, budget=None):
    def holds(condition, x):
        return all(x[attribute] in values for attribute, values in condition.items())

    every = (dict(zip(attributes, row, strict=True)) for row in product(*attributes.values()))
    return [
        x
        for x in every
        if not any(holds(condition, x) for condition in never)
        and all(holds(that, x) for this, that in needs if holds(this, x))
        and (budget is None or sum(prices[a][v] for a, v in x.items()) <= budget)
    ]


def random_catalogue(seed, sizes=(3, 3, 2), between=(4, 99)):
    """A catalogue, and all its feasible configurations."""
    rng = np.random.default_rng(seed)
    while True:
        terms = random_terms(rng, sizes)
        if between[0] <= len(feasible := listed(**terms)) <= between[1]:
            return Catalogue(**terms), feasible
