"""The questions worth considering for each voter, and what each would add to the proof.

Arrays are `[i, x, y]` for voter i and two options, or `[i, k, x]` for the options of candidate k.
"""

import numpy as np

from regretless.choice.beliefs import Reals
from regretless.orders import Relation, strictly_above, transposed

_PIVOTS = 3
_PAIR_DISCOUNT = 0.7
"""A pair often gains most right now, yet leaves work that a longer list would have done."""


class Candidates:
    """Two options are shown together only if they are `askable`."""

    def __init__(
        self, at_least: Relation, askable: Relation, worth: Reals, leanings: Reals
    ) -> None:
        self._at_least, self._askable, self._leanings = at_least, askable, leanings
        # Preferring x to y also puts all that is above x over all that is below y.
        self._betters = transposed(at_least).astype(np.float32)
        self._worth = worth
        # A likely preference is worth less: it will probably follow from some other answer.
        gains = self._betters @ (worth * np.exp(0.5 - leanings)) @ self._betters
        expected = leanings * gains
        self._pair_values: Reals = (expected + expected.swapaxes(1, 2)) * askable

    def pairs(self, count: int) -> tuple[Relation, Reals]:
        """The `count` best pairs, with the expected worth of their answers."""
        voters, size, _ = self._pair_values.shape
        values = np.triu(self._pair_values).reshape(voters, -1)
        best = values.argmax(axis=1)[:, None] if count == 1 else (-values).argsort()[:, :count]
        x, y = np.divmod(best[:, :, None], size)
        return (np.arange(size) == x) | (np.arange(size) == y), np.take_along_axis(values, best, 1)

    def lists(self, lengths: list[int], pairs: int) -> tuple[Relation, Reals]:
        """Lists of up to each of the rising `lengths`, and the best pairs."""
        shown = self._around_pivots(lengths)
        best_pairs, pair_values = self.pairs(pairs)
        values = [self._expected_worth(shown), pair_values * _PAIR_DISCOUNT]
        return np.concatenate([shown, best_pairs], axis=1), np.concatenate(values, axis=1)

    def _around_pivots(self, lengths: list[int]) -> Relation:
        """An option that matters, with the highest of those not yet compared with it.

        Mostly that is "which is your next favourite?". If they do not all fit, or some may not
        be shown together, those whose comparison with the pivot is worth most come first.
        """
        voters, size, _ = self._askable.shape
        pivots = (-self._pair_values.sum(axis=2)).argsort(kind="stable")[:, :_PIVOTS]
        rows, slots = np.ogrid[:voters, : pivots.shape[1]]
        shown = np.arange(size) == pivots[:, :, None]
        free = self._askable[rows, pivots]
        free &= free.astype(np.float32) @ strictly_above(self._at_least) == 0
        priority = self._pair_values[rows, pivots] + 1e-20
        lists, length = [], 1
        for wanted in lengths:
            while length < wanted and free.any():
                option = (priority * free).argmax(axis=2)
                shown[rows, slots, option] |= free[rows, slots, option]
                free &= self._askable[rows, option]
                length += 1
            lists.append(shown.copy())
        return np.concatenate(lists, axis=1)

    def _expected_worth(self, shown: Relation) -> Reals:
        members = shown.astype(np.float32)
        # Luce's rule turns chances between two options into chances of being the favourite.
        odds_against = self._leanings / np.maximum(self._leanings.swapaxes(1, 2), 1e-6)
        chances = members / (1 + members @ odds_against)
        # The favourite passes all that is at or below another member.
        passed = (members @ self._betters.swapaxes(1, 2) > 0).astype(np.float32)
        inherited = self._betters @ self._worth
        others = inherited * self._at_least
        gains = passed @ (inherited - others).swapaxes(1, 2)
        gains += (members @ self._betters.swapaxes(1, 2) > 1) @ others.swapaxes(1, 2)
        is_question = members.sum(axis=2) > 1
        values: Reals = is_question * (chances * gains).sum(axis=2) / chances.sum(axis=2)
        return values
