"""A vote under a rule with scores, which recommends the answer of least regret."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from regretless.choice.chooser import Question, QuestionLimits
from regretless.elicitors.base import Elicitor
from regretless.goals import Goal, Recommendation
from regretless.orders import Order
from regretless.profile import Floats, Profile
from regretless.result import Reason, Result, regret_reason, result_of
from regretless.rule import ScoredRule
from regretless.state import State
from regretless.winners import Winners, necessary_winners, possible_winners

_CELLS_TO_ESTIMATE = 40_000
"""A chance that covers the absent is worked out afresh, so only in a group of modest size."""


class RegretElicitor(Elicitor):
    def question(self, limits: QuestionLimits) -> Question | None:
        return self._chooser.question(self.state, limits)

    def tie_question(self, limits: QuestionLimits) -> Question | None:
        pmr = self.state.pmr
        ties = self.state.goal.answer(pmr).claims & (pmr == 0) & (pmr.T > 0)
        return self._chooser.tie_question(self.state, limits, ties) if ties.any() else None

    def stop_reason(self, absent: int) -> Reason | None:
        state = self.state
        regrets = state.regrets_with(absent)
        reason = regret_reason(regrets, state.goal, state.threshold, len(state.voters))
        if reason or self.confidence is None or not state.voters:
            return reason
        # The cheaper estimate goes first. It is also the one that counts if the absent stay away.
        chances = (self._chance(joining) or 0 for joining in sorted({0, absent}))
        return "confidence" if all(chance >= self.confidence for chance in chances) else None

    def result(self, absent: int) -> Result:
        state = self.state
        profile, regrets = state.profile().merged().with_absent(absent), state.regrets_with(absent)
        result = result_of(profile, state.rule, state.goal, state.threshold, regrets)
        if not state.voters:
            return replace(result, reason=None)
        if self.confidence is None:
            return result
        return replace(result, reason=self.stop_reason(absent), chance=self._chance(absent))

    def necessary_winners(self) -> Winners:
        return necessary_winners(self.state.profile().merged(), self.state.regrets)

    def possible_winners(self) -> Winners:
        return possible_winners(self.state.profile().merged(), self.state.rule, self.state.regrets)

    def win_chances(self) -> Floats:
        return self._chooser.win_chances(self.state)

    def max_regret(self, absent: int) -> float:
        return self.state.regrets_with(absent).minimax(self.state.goal)[0].regret

    def pairwise_regret(self, option: int, rival: int) -> float:
        return self.state.regrets.pair(option, rival)

    def widest_gap(self) -> float:
        state = self.state
        return _widest_gap(state.rule, state.goal, len(state.options), state.mass)

    def _chance(self, absent: int) -> float | None:
        """Of the very answer that `result` would announce. None if there is no cheap estimate."""
        answer = self._answer()
        if not absent:
            return self._chooser.chance_right(self.state, answer.claims) if answer.regret else 1.0
        state = self.state
        if (voters := len(state.voters) + absent) * len(state.options) ** 2 > _CELLS_TO_ESTIMATE:
            return None
        profile = state.profile().with_absent(absent)
        everyone = RegretElicitor(
            self.rule, State(state.options, state.rule, state.goal), None, self._seed
        )
        rows = np.repeat(np.arange(len(profile.counts)), profile.counts)
        everyone.update(
            list(map(str, range(voters))), profile.at_least[rows], profile.weights[rows]
        )
        return everyone._chance(0) if (everyone._answer().claims == answer.claims).all() else None

    def _answer(self) -> Recommendation:
        state, goal = self.state, self.state.goal
        answer, _ = state.regrets.minimax(goal)
        # Expected scores are costly, and matter only if several answers are equally good.
        other, _ = state.regrets.minimax(goal, np.arange(len(state.options), dtype=np.float64))
        if (answer.claims != other.claims).any():
            scores = state.rule.expected_scores(state.profile().merged())
            answer, _ = state.regrets.minimax(goal, scores)
        return answer


@lru_cache(maxsize=256)
def _widest_gap(rule: ScoredRule, goal: Goal, size: int, mass: float) -> float:
    """Votes that share a rule share the answer. At worst, silent voters all rank alike."""
    profile = Profile.of(tuple(map(str, range(size))), [Order.empty(size)], None, [mass])
    return rule.regrets(profile).minimax(goal)[0].regret
