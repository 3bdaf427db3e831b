"""The questions worth considering for each voter, and what each would add to the proof.

Arrays are `[i, x, y]` for voter i and two options, or `[i, k, x]` for the options of candidate k.
"""

import numpy as np

from regretless import fitted
from regretless.choice.beliefs import Reals
from regretless.no_opinion import unheard
from regretless.orders import Relation, strictly_above, transposed

_PIVOTS = 3


class Candidates:
    """Two options are shown together only if they are `askable`."""

    def __init__(
        self,
        at_least: Relation,
        askable: Relation,
        worth: Reals,
        additivity: Reals,
        leanings: Reals,
    ) -> None:
        at_least = unheard(at_least)
        self._at_least, self._askable, self._leanings = at_least, askable, leanings
        # Preferring x to y also puts all that is above x over all that is below y.
        self._betters = transposed(at_least).astype(np.float32)
        self._worth, self._additivity = worth, additivity
        surprise = np.exp(fitted.LIKELY_DISCOUNT * (0.5 - leanings))
        gains = self._betters @ (worth * surprise) @ self._betters
        expected = leanings * gains
        self._pair_values: Reals = (expected + expected.swapaxes(1, 2)) * askable

    def best(self, longest: int) -> tuple[Relation, Reals]:
        """Each voter's best question `[i, x]`, with the expected worth of its answer."""
        voters, size, _ = self._pair_values.shape
        rows = np.arange(voters)
        x, y = np.divmod(np.triu(self._pair_values).reshape(voters, -1).argmax(axis=1), size)
        pair = np.zeros((voters, size), bool)
        pair[rows, x] = pair[rows, y] = True
        pair_value = self._pair_values[rows, x, y]
        if longest == 2:
            return pair, pair_value
        lists = self._around_pivots(longest)
        shown = np.concatenate([lists, pair[:, None]], axis=1)
        values = np.column_stack([self._expected_worth(lists), pair_value * fitted.PAIR_DISCOUNT])
        return shown[rows, values.argmax(axis=1)], values.max(axis=1)

    def _around_pivots(self, longest: int) -> Relation:
        """An option that matters, with the highest of those not yet compared with it.

        Mostly that is "which is your next favourite?". If they do not all fit, or some may not
        be shown together, those whose comparison with the pivot is worth most come first.
        """
        voters, size, _ = self._askable.shape
        pivots = (-self._pair_values.sum(axis=2)).argsort(kind="stable")[:, :_PIVOTS]
        rows, slots = np.ogrid[:voters, : pivots.shape[1]]
        shown: Relation = np.arange(size) == pivots[:, :, None]
        free = self._askable[rows, pivots]
        free &= free.astype(np.float32) @ strictly_above(self._at_least) == 0
        priority = self._pair_values[rows, pivots] + 1e-20
        for _ in range(longest - 1):
            if not free.any():
                break
            option = (priority * free).argmax(axis=2)
            shown[rows, slots, option] |= free[rows, slots, option]
            free &= self._askable[rows, option]
        return shown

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
        gains *= self._additivity[:, None]
        is_question = members.sum(axis=2) > 1
        values: Reals = is_question * (chances * gains).sum(axis=2) / chances.sum(axis=2)
        return values
