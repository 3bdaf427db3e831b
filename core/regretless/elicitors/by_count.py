"""A vote under a rule without scores, which is settled or not yet."""

from dataclasses import replace

import numpy as np

from regretless.choice.chooser import Question, QuestionLimits
from regretless.counting.partial_count import PartialCount
from regretless.elicitors.base import Elicitor
from regretless.elicitors.count_questions import CountQuestions
from regretless.profile import Floats
from regretless.result import Reason, Result, counted_result
from regretless.rule import CountedRule
from regretless.state import State
from regretless.winners import Winners, counted_winners

_MOST_DRAWS, _FEWEST_DRAWS, _CELLS_TO_DRAW = 200, 20, 20_000_000


class CountElicitor(Elicitor):
    """Its state counts Borda points, which serve only estimates and the baselines' questions."""

    def __init__(self, rule: CountedRule, state: State, max_choices: int | None, seed: int) -> None:
        super().__init__(rule, state, max_choices, seed)
        self._rule = rule
        self._partial_counts: dict[int, PartialCount] = {}

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_partial_counts": {}}

    def question(self, limits: QuestionLimits) -> Question | None:
        return CountQuestions(self.state, self._chooser, limits).best(self._partial_count())

    def stop_reason(self, absent: int) -> Reason | None:
        return "certain" if self.state.voters and self._partial_count(absent).is_settled else None

    def result(self, absent: int) -> Result:
        return counted_result(
            self.state.options, self._partial_count(absent), len(self.state.voters)
        )

    def necessary_winners(self) -> Winners:
        return counted_winners(self.state.options, self._partial_count())[0]

    def possible_winners(self) -> Winners:
        return counted_winners(self.state.options, self._partial_count())[1]

    def win_chances(self) -> Floats:
        state, shares = self.state, []
        count = min(_MOST_DRAWS, max(_FEWEST_DRAWS, _CELLS_TO_DRAW // (state.at_least.size + 1)))
        draws = self._chooser.drawn_likings(state, np.arange(len(state.voters)), count // 2 * 2)
        for likings in np.moveaxis(draws, 2, 0):
            drawn = replace(state.profile(), at_least=~(likings[:, :, None] < likings[:, None, :]))
            shares.append(self._rule.standing(drawn, state.goal).win_shares())
        chances: Floats = np.mean(shares, axis=0)
        return chances

    def _partial_count(self, absent: int = 0) -> PartialCount:
        if absent not in self._partial_counts:
            profile = self.state.profile().with_absent(absent)
            self._partial_counts = {0: self._partial_counts[0]} if 0 in self._partial_counts else {}
            self._partial_counts[absent] = self._rule.standing(profile, self.state.goal)
        return self._partial_counts[absent]

    def _voter_changed(self, voter: str) -> None:
        super()._voter_changed(voter)
        self._partial_counts = {}
