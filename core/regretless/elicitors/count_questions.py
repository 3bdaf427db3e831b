"""Turns what a count needs to know into a question for one of the voters who may be asked."""

from collections.abc import Iterator

import numpy as np

from regretless.choice.candidates import Candidates
from regretless.choice.chooser import (
    PRESENCE_BONUS,
    Chooser,
    Question,
    QuestionLimits,
    askable_pairs,
    fitting,
)
from regretless.choice.crowd import spread_over
from regretless.counting.papers import Papers
from regretless.counting.partial_count import Comparisons, Favourite, PartialCount
from regretless.orders import incomparable, spans, strictly_above
from regretless.profile import Floats, Integers
from regretless.state import State

_DRAWS, _CELLS_TO_DRAW = 64, 2_000_000
_SOME_VOTERS = 32
"""In a larger group, so many stand for all in the draws, and are considered at one time."""


class CountQuestions:
    def __init__(self, state: State, chooser: Chooser, limits: QuestionLimits) -> None:
        self._state, self._chooser = state, chooser
        voters = list(limits.voters)
        self._rows = np.array([state.rows[voter] for voter in voters])
        self._at_least = state.at_least[self._rows]
        self._askable = askable_pairs(state, self._rows, limits.skipped)
        self._bonus = np.where([voter == limits.present for voter in voters], PRESENCE_BONUS, 1)
        self._asked = np.array([limits.asked.get(voter, 0) for voter in voters])
        self._papers = Papers.of(self._at_least)

    def best(self, count: PartialCount) -> Question | None:
        for need in count.needs(self._drawn_shares):
            offers = self._favourites(need) if isinstance(need, Favourite) else self._duels(need)
            for index, shown, value in offers:
                if len(shown) > 1:
                    names = tuple(self._state.options[option] for option in sorted(shown))
                    return Question(self._state.voters[self._rows[index]], names, value)
        return None

    def _favourites(self, need: Favourite) -> Iterator[tuple[int, list[int], float]]:
        if need.among is None:
            unplaced = np.any(incomparable(self._at_least), axis=2)
            tops = unplaced & ~np.any(unplaced[:, :, None] & strictly_above(self._at_least), axis=1)
            known = ~tops.any(axis=1)
        else:
            tops, known = self._papers.tops(need.among)
        for index, value in self._in_order(np.arange(len(known)), np.where(known, 0, need.value)):
            # Those with the fewest wins come first, which keeps a knock-out short.
            by_wins = np.argsort(spans(self._at_least[index])[2], kind="stable")
            wanted = by_wins[tops[index, by_wins]]
            yield index, fitting(wanted, self._askable[index], self._chooser.max_choices), value

    def _duels(self, need: Comparisons) -> Iterator[tuple[int, list[int], float]]:
        wanted = self._askable & ((need.worth > 0) | (need.worth.T > 0))
        promise = np.einsum("ixy,xy->i", wanted, need.worth) * self._state.weights[self._rows]
        order = np.lexsort((self._asked, -promise * self._bonus))[: np.count_nonzero(promise)]
        if not len(indices := np.sort(order[:_SOME_VOTERS])):
            return
        beliefs = self._chooser.beliefs(self._state, self._rows[indices])
        worth = (need.worth * incomparable(beliefs.at_least)).astype(np.float32)
        additivity = np.ones(worth.shape[:2], np.float32)
        shown, values = Candidates(
            beliefs.at_least, self._askable[indices], worth, additivity, beliefs.leanings()
        ).best(self._chooser.max_choices)
        for index, value in self._in_order(indices, values.astype(np.float64)):
            yield index, np.flatnonzero(shown[np.searchsorted(indices, index)]).tolist(), value

    def _in_order(self, indices: Integers, values: Floats) -> Iterator[tuple[int, float]]:
        """The voters with a useful answer, and its value, the best first."""
        values = values * self._state.weights[self._rows[indices]]
        order = np.lexsort((self._asked[indices], -values * self._bonus[indices]))
        return ((int(indices[i]), float(values[i])) for i in order if values[i] > 0)

    def _drawn_shares(self) -> Floats:
        state, size = self._state, len(self._state.options)
        rows = np.flatnonzero(np.any(incomparable(state.at_least), axis=(1, 2)))
        rows = spread_over(rows, _SOME_VOTERS)
        draws = min(_DRAWS, max(8, _CELLS_TO_DRAW // size**3)) // 2 * 2
        likings = self._chooser.drawn_likings(state, rows, draws)
        unknown = incomparable(state.at_least[rows]) * state.weights[rows, None, None]
        over = np.einsum("ixyd,ixy->dxy", likings[:, :, None] > likings[:, None], unknown)
        total = unknown.sum(axis=0)
        shares: Floats = np.divide(over, total, out=np.full(over.shape, 0.5), where=total > 0)
        return shares
