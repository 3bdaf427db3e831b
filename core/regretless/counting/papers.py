"""Which of the continuing options each ballot paper counts for."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from regretless.orders import Relation, Words, transposed, words
from regretless.profile import Floats


@dataclass(frozen=True, eq=False)
class Papers:
    """Orders as one set of options per machine word, since a count looks at each many times."""

    covered: Words
    """`[i, x]`: the options that x is known to be as good as."""
    better: Words
    """`[i, x]`: the options known to be better than x."""
    worse: Words
    """`[i, x]`: the options known to be worse than x."""

    @classmethod
    def of(cls, at_least: Relation) -> Self:
        covered, covering = words(at_least), words(transposed(at_least))
        sets = covered, covering & ~covered, covered & ~covering
        # By column, a sum over each paper's few options runs along all the papers at once.
        return cls(*map(np.asfortranarray, sets))

    def tops(self, continuing: Relation) -> tuple[Relation, Relation]:
        """`[i, x]`: no continuing option is known to beat x. And `[i]`: these are known to tie."""
        word = words(continuing)
        tops = continuing & (self.better & word == 0)
        return tops, (tops & (self.covered & word == word)).any(axis=1)

    def above_any(self, options: Relation) -> Relation:
        """`[i, x]`: x is known to beat one of `options[i]`."""
        above: Relation = self.worse & words(options)[:, None] != 0
        return above

    def reach_last_place(self, tops: Relation) -> tuple[Relation, Relation]:
        """By paper whose tops tie: they are known to be in its last place, and they may be."""
        may = ~np.any(tops & (self.worse != 0), axis=1)
        return may & (tops & self._is_placed).any(axis=1), may

    @cached_property
    def _is_placed(self) -> Relation:
        """`[i, x]`: x has been compared with every option."""
        everything = words(np.ones(self.covered.shape[1], np.bool_))
        is_placed: Relation = self.covered | self.better == everything
        return is_placed

    def valid(self, masses: Floats) -> tuple[float, float]:
        """The voters who prefer some option to another: those known to, and those who may."""
        tops, known = self.tops(np.ones(self.covered.shape[1], np.bool_))
        blank = tops.all(axis=1)
        return float(masses @ ~blank), float(masses @ ~(blank & known))
