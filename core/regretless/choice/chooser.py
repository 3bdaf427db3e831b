"""Whom to ask what, and how likely each outcome is."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from regretless.choice.beliefs import Beliefs, Reals
from regretless.choice.candidates import Candidates
from regretless.choice.crowd import Crowd, spread_over
from regretless.choice.forecast import Forecast
from regretless.choice.reach import live_claims
from regretless.choice.worth import Worth, claim_weights
from regretless.errors import RegretlessError
from regretless.orders import Relation, incomparable
from regretless.profile import Floats, Integers, batches
from regretless.state import State

DEFAULT_CHOICES = 15

PRESENCE_BONUS = 2.0
_SAME_VALUE = 1e-4
_STEERING_VOTERS = 64
_SHORTLIST = 32
_STEERING_DRAWS = 128
_CAREFUL_DRAWS = 1_024
_WORTH_CARE = 0.75
"""A first estimate below this is far from any usual confidence level, and is not refined."""


@dataclass(frozen=True)
class Question:
    """Asks `voter` which of `options` they like best.

    `value` is how useful the answer should be. It is comparable between voters until the vote
    changes.
    """

    voter: str
    options: tuple[str, ...]
    value: float = 0.0


def check_question(question: object) -> None:
    if not isinstance(question, Question):
        raise RegretlessError(f"Expected a question from next_question(). Got {question!r}.")


@dataclass(frozen=True)
class QuestionLimits:
    """The caller's limits on the next question. Every name in it is in the vote."""

    voters: Collection[str]
    """Those from whom to choose."""
    present: str | None
    skipped: Mapping[str, Collection[frozenset[str]]]
    asked: Mapping[str, int]
    reachable: Collection[str]
    """Those who could be asked, now or later."""


class Chooser:
    """Its answers depend on the state and the seed alone, never on what it was asked before."""

    def __init__(self, max_choices: int | None, seed: int) -> None:
        self.max_choices = max_choices or DEFAULT_CHOICES
        self.seed = seed
        self._crowd: Crowd | None = None
        self._chances: dict[bytes, float] = {}
        self._worth: dict[float, Worth] = {}

    def voter_changed(self, voter: str) -> None:
        """The voter joined, left, said something or took something back."""
        if self._crowd:
            self._crowd.forget(voter)
        self._chances.clear()
        self._worth.clear()

    def question(self, state: State, limits: QuestionLimits) -> Question | None:
        live = live_claims(state, _rows(state, limits.reachable))
        if not live.any():
            return None
        # Kept, since callers often compare several people's questions before the next answer.
        if state.threshold not in self._worth:
            forecast = self._steering_forecast(state)
            self._worth = {state.threshold: Worth(state, forecast, claim_weights(state, forecast))}
        return self._question(state, limits, self._worth[state.threshold], live)

    def tie_question(self, state: State, limits: QuestionLimits, ties: Relation) -> Question | None:
        """`ties[a, w]`: w cannot finish ahead of a, and it is open whether it draws level."""
        worth = Worth(state, self._steering_forecast(state), ties / ties.sum())
        return self._question(state, limits, worth, ties)

    def _question(
        self, state: State, limits: QuestionLimits, worth: Worth, live: Relation
    ) -> Question | None:
        for rows in self._shortlists(state, limits, worth):
            if question := self._best(state, limits, rows, worth, live):
                return question
        return None

    def win_chances(self, state: State) -> Floats:
        """By option; they add up to 1."""
        return self._wary_forecast(state, _CAREFUL_DRAWS).win_chances()

    def beliefs(self, state: State, rows: Integers) -> Beliefs:
        return self._caught_up(state).beliefs(state, rows)

    def drawn_likings(self, state: State, rows: Integers, count: int) -> Reals:
        """`[i, x, draw]`: likely completions of these voters' ballots. `count` is even."""
        draws = self.beliefs(state, rows).group_draws(count, np.random.default_rng(self.seed))
        nobody = np.zeros((0, len(state.options), count), np.float32)
        return np.concatenate([nobody, *(likings for _, likings in draws)])

    def chance_right(self, state: State, claims: Relation) -> float:
        """The chance that a ends at least level with w wherever `claims[a, w]`. Never 1."""
        if (key := claims.tobytes()) not in self._chances:
            upheld = self._wary_forecast(state, _STEERING_DRAWS).upholds(claims)
            if upheld.mean() > _WORTH_CARE:
                upheld = self._wary_forecast(state, _CAREFUL_DRAWS).upholds(claims)
            self._chances[key] = float(upheld.sum() / (len(upheld) + 1))
        return self._chances[key]

    def _shortlists(self, state: State, limits: QuestionLimits, worth: Worth) -> Iterator[Integers]:
        """The voters whose questions are worked out. The first list with a useful one is used."""
        rows = _rows(state, limits.voters)
        if len(rows) > _SHORTLIST:
            crowd = self._caught_up(state)
            room = (crowd.most - crowd.fewest)[rows]
            matters = worth.weights.sum(axis=0) + worth.weights.sum(axis=1)
            promise = np.einsum("ix,x->i", room, matters)
            asked = np.array([limits.asked.get(voter, 0) for voter in limits.voters])
            skipped = np.isin(rows, _rows(state, limits.skipped))
            order = np.lexsort((asked, skipped, -promise))
            # Voters of equal promise have mostly said the same, so the least asked stands for all.
            kinds = rows[order[np.diff(promise[order], prepend=np.inf) != 0]]
            present = rows[rows == state.rows.get(limits.present or "")]
            # Promise is a rough guide, so half the places go to a cross-section of the others.
            half = _SHORTLIST // 2
            yield np.unique(
                np.concatenate([present, kinds[:half], spread_over(kinds[half:], half)])
            )
        for part in batches(len(rows), len(state.options) ** 2):
            yield rows[part]

    def _best(
        self, state: State, limits: QuestionLimits, rows: Integers, worth: Worth, live: Relation
    ) -> Question | None:
        beliefs = self.beliefs(state, rows)
        askable = askable_pairs(state, rows, limits.skipped)
        candidates = Candidates(
            beliefs.at_least, askable, *worth.of(rows, live), beliefs.leanings()
        )
        shown, values = candidates.best(self.max_choices)
        voters = [state.voters[row] for row in rows]
        bonus = np.where([voter == limits.present for voter in voters], PRESENCE_BONUS, 1)
        asked = np.array([limits.asked.get(voter, 0) for voter in voters])

        favoured = values * bonus
        if favoured.max() <= 0:
            return None
        equals = np.flatnonzero(favoured >= favoured.max() * (1 - _SAME_VALUE))
        index = equals[asked[equals].argmin()]
        names = tuple(state.options[option] for option in np.flatnonzero(shown[index]))
        return Question(voters[index], names, float(values[index]))

    def _steering_forecast(self, state: State) -> Forecast:
        crowd = self._caught_up(state)
        return Forecast.of(state, crowd, _STEERING_VOTERS, _STEERING_DRAWS, self.seed, wary=False)

    def _wary_forecast(self, state: State, draws: int) -> Forecast:
        crowd = self._caught_up(state)
        return Forecast.of(state, crowd, len(state.voters), draws, self.seed, wary=True)

    def _caught_up(self, state: State) -> Crowd:
        self._crowd = self._crowd or Crowd(len(state.options))
        self._crowd.catch_up(state)
        return self._crowd


def _rows(state: State, voters: Collection[str]) -> Integers:
    if len(voters) == len(state.voters):
        return np.arange(len(voters))
    return np.array([state.rows[voter] for voter in voters], dtype=np.intp)


def fitting(wanted: Integers, askable: Relation, most: int) -> list[int]:
    """The first options that may be shown together, as many as fit."""
    shown: list[int] = []
    for option in wanted[askable[np.ix_(wanted, wanted)].any(axis=1)].tolist():
        if len(shown) < most and askable[option, shown].all():
            shown.append(option)
    return shown


def askable_pairs(
    state: State, rows: Integers, skipped: Mapping[str, Collection[frozenset[str]]]
) -> Relation:
    askable = incomparable(state.at_least[rows])
    for index, row in enumerate(rows.tolist()):
        for question in skipped.get(state.voters[row], ()):
            shown = [state.options.index(name) for name in question]
            askable[index][np.ix_(shown, shown)] = False
    return askable
