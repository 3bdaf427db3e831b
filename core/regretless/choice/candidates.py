"""Each voter's best question, given what every preference is worth and how likely it is."""

import numpy as np

from regretless.choice.beliefs import Reals
from regretless.orders import Relation, transposed
from regretless.profile import Integers

T = dict(eta=1.0, pivots=3, pair=0.7)


def best_questions(
    at_least: Relation, askable: Relation, worth: Reals, leanings: Reals, max_choices: int
) -> tuple[Relation, Reals]:
    """For each order, the options to show and the expected worth of the answer (0: ask nothing).

    All arrays are `[i, x, y]`. Two options are shown together only if they are `askable`.
    """
    count, size, _ = at_least.shape
    rows = np.arange(count)
    betters = transposed(at_least).astype(np.float32)
    # Preferring x to y also puts all that is above x over all that is below y.
    inherited = betters @ (worth * np.exp(-T["eta"] * (leanings - 0.5)))
    expected = leanings * (inherited @ betters)
    pairs = (expected + expected.swapaxes(1, 2)) * askable
    x, y = np.divmod(pairs.reshape(count, -1).argmax(axis=1), size)
    pair = (np.arange(size) == x[:, None]) | (np.arange(size) == y[:, None])
    if max_choices == 2:
        return pair, pairs[rows, x, y]

    pivots = (-pairs.sum(axis=2)).argsort(axis=1)[:, : T["pivots"]]
    shown = np.concatenate(
        [_around(pivots, at_least, askable, pairs, max_choices), pair[:, None]], 1
    )
    values = _expected_worth(shown, at_least, inherited, leanings)
    values[:, -1] = pairs[rows, x, y] * T["pair"]
    best = values.argmax(axis=1)
    return shown[rows, best], values[rows, best]


def _around(
    pivots: Integers, at_least: Relation, askable: Relation, pairs: Reals, max_choices: int
) -> Relation:
    """`[i, k, x]`: the k-th pivot, and the highest of the options that it can be compared with."""
    count, size, _ = at_least.shape
    rows = np.arange(count)[:, None]
    slots = np.arange(pivots.shape[1])
    shown = np.arange(size) == pivots[:, :, None]
    free = askable[rows, pivots]
    above = (at_least & ~transposed(at_least)).astype(np.float32)
    free &= free.astype(np.float32) @ above == 0
    priority = pairs[rows, pivots] + 1e-20
    for _ in range(min(max_choices, size) - 1):
        if not free.any():
            break
        option = (priority * free).argmax(axis=2)
        shown[rows, slots, option] |= free[rows, slots, option]
        free &= askable[rows, option]
    return shown


def _expected_worth(
    shown: Relation, at_least: Relation, inherited: Reals, leanings: Reals
) -> Reals:
    """`[i, k]`, for the questions `shown[i, k]`."""
    members = shown.astype(np.float32)
    odds_against = transposed(leanings) / np.maximum(leanings, 1e-6)
    chances = members / (1 + members @ odds_against.swapaxes(1, 2))
    # The favourite passes everything at or below another member. What it already beat is worth 0.
    covered = (members @ at_least.astype(np.float32) > 0).astype(np.float32)
    own = (inherited * (at_least & transposed(at_least))).sum(axis=2)
    gains = covered @ inherited.swapaxes(1, 2) - own[:, None, :]
    values: Reals = (chances * gains).sum(axis=2) / chances.sum(axis=2)
    return values * (members.sum(axis=2) > 1)
