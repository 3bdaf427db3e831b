"""Whom to ask what, and how likely each outcome is."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np

from regretless.expectation import sampled_scores
from regretless.orders import Relation, incomparable, strictly_above
from regretless.profile import Floats, Profile
from regretless.state import State

DEFAULT_CHOICES = 15


@dataclass(frozen=True)
class Question:
    """Asks `voter` which of `options` they like best."""

    voter: str
    options: tuple[str, ...]
    value: float = 0.0
    """How useful the answer should be. Comparable between voters until the next change."""


@dataclass(frozen=True)
class Request:
    """The caller's limits on the next question. Every name in it is in the vote."""

    voters: Collection[str]
    present: str | None
    skipped: Mapping[str, Collection[frozenset[str]]]
    asked: Mapping[str, int]


class Chooser:
    def __init__(self, max_choices: int | None, seed: int) -> None:
        self._max_choices = max_choices or DEFAULT_CHOICES
        self._seed = seed

    def voter_changed(self, voter: str) -> None:
        """The voter joined, left, said something or took something back."""

    def options_changed(self) -> None:
        """The next call brings a new `State`."""

    def question(self, state: State, request: Request) -> Question | None:
        """Ask for a favourite among the highest options that a voter has not ordered."""
        answer = state.goal.answer(state.pmr)
        excess = np.where(answer.claims, np.maximum(state.pmr - state.threshold, 0), 0)
        stakes = excess.sum(axis=0) + excess.sum(axis=1)
        questions = [
            question
            for voter in request.voters
            if (question := self._for_voter(state, voter, stakes, request)) is not None
        ]
        return max(
            questions,
            key=lambda q: (
                q.value * (1 + (q.voter == request.present)),
                -request.asked.get(q.voter, 0),
            ),
            default=None,
        )

    def win_chances(self, state: State) -> Floats:
        """By option; they add up to 1. Shared first places are split evenly."""
        scores = self._sampled_scores(state)
        first = scores == scores.max(axis=1, keepdims=True)
        chances: Floats = (first / first.sum(axis=1, keepdims=True)).mean(axis=0)
        return chances

    def chance_right(self, state: State, claims: Relation) -> float:
        """The chance that a ends at least level with w wherever `claims[a, w]`."""
        scores = self._sampled_scores(state)
        wrong = (scores[:, :, None] < scores[:, None, :]) & claims
        return float(1 - wrong.any(axis=(1, 2)).mean())

    def _sampled_scores(self, state: State) -> Floats:
        return sampled_scores(Profile.of(state.options, state.at_least), state.rule)

    def _for_voter(
        self, state: State, voter: str, stakes: Floats, request: Request
    ) -> Question | None:
        at_least = state.at_least[state.rows[voter]]
        askable = incomparable(at_least)
        for skipped in request.skipped.get(voter, ()):
            shown = [state.options.index(name) for name in skipped]
            askable[np.ix_(shown, shown)] = False
        chosen: list[int] = []
        for option in np.lexsort((-stakes, strictly_above(at_least).sum(axis=0))).tolist():
            fits = askable[option].any() and askable[option, chosen].all()
            if fits and len(chosen) < self._max_choices:
                chosen.append(option)
        if len(chosen) < 2:
            return None
        options = tuple(state.options[option] for option in sorted(chosen))
        return Question(voter, options, float(stakes[chosen].sum()))
