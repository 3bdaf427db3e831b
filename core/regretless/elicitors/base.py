"""What `Vote` asks of either kind of rule. Its docstrings define the terms."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

from regretless.choice import visits
from regretless.choice.chooser import Chooser, Question, QuestionLimits, askable_pairs
from regretless.orders import Order, Relation
from regretless.profile import Floats
from regretless.result import Reason, Result
from regretless.rule import Rule
from regretless.state import State
from regretless.winners import Winners


class Elicitor(ABC):
    """It holds each voter's order as it stands, and nothing of how that came about."""

    def __init__(self, rule: Rule, state: State, max_choices: int | None, seed: int) -> None:
        self.rule, self.state = rule, state
        self.confidence: float | None = None
        self._chooser, self._seed = Chooser(max_choices, seed), seed

    def update(self, voters: Sequence[str], at_least: Relation, weights: Floats) -> None:
        self.state.update(voters, at_least, weights)
        for voter in voters:
            self._voter_changed(voter)

    def remove(self, voter: str) -> None:
        self.state.remove(voter)
        self._voter_changed(voter)

    def _voter_changed(self, voter: str) -> None:
        self._chooser.voter_changed(voter)

    def coming(self, voter: str | None, expected: int) -> int:
        """Others who are in the vote and have said nothing are expected in any case."""
        silent = visits.silent_rows(self.state)
        if voter is not None:
            silent[self.state.rows[voter]] = False
        return max(expected, int(silent.sum()))

    def visit_question(self, visit: visits.Visit, limits: QuestionLimits) -> Question | None:
        """Everyone is asked for their favourite, and for more while that pays."""
        assert visit.voter is not None
        state, row = self.state, self.state.rows[visit.voter]
        askable = askable_pairs(state, np.array([row]), limits.skipped)[0]
        shown = visits.next_favourite(state.at_least[row], askable, self._chooser.max_choices)
        if not shown:
            return None
        worth = 1.0
        if Order.of(state.at_least[row]).top():
            worth = max(visits.savings(self.rule, state, self._chooser, visit).values())
        names = tuple(state.options[option] for option in sorted(shown))
        return Question(visit.voter, names, worth) if worth > 0 else None

    def opening_places(self, expected: int) -> int:
        visit = visits.Visit(None, self.coming(None, expected), comeback=0)
        savings = visits.savings(self.rule, self.state, self._chooser, visit)
        return max(max(savings, key=savings.__getitem__), 1)

    def tie_question(self, limits: QuestionLimits) -> Question | None:
        """For a vote that is certain. A count that is settled leaves no tie open."""
        return None

    @abstractmethod
    def question(self, limits: QuestionLimits) -> Question | None: ...

    @abstractmethod
    def stop_reason(self, absent: int) -> Reason | None: ...

    @abstractmethod
    def result(self, absent: int) -> Result: ...

    @abstractmethod
    def necessary_winners(self) -> Winners: ...

    @abstractmethod
    def possible_winners(self) -> Winners: ...

    @abstractmethod
    def win_chances(self) -> Floats: ...

    def max_regret(self, absent: int) -> float | None:
        return None

    def pairwise_regret(self, option: int, rival: int) -> float | None:
        return None

    def widest_gap(self) -> float | None:
        return None
