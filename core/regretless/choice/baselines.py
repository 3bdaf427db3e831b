"""The ways of asking that ours is measured against.

CSS is the current solution strategy of Lu and Boutilier (IJCAI 2011): work on the one claim,
"w cannot finish ahead of a", that sets the present regret. It is defined for scoring rules; under
maximin and Copeland it counts Borda points here.
"""

from collections.abc import Callable

import numpy as np

from regretless.choice.chooser import Question
from regretless.orders import Relation, incomparable, strictly_above, transposed
from regretless.profile import Floats
from regretless.regret.scoring import shares
from regretless.rules import parse_rule
from regretless.rules.scoring import ScoringRule
from regretless.state import State

Baseline = Callable[[State, np.random.Generator], Question]
"""Needs a state in which some voter has a pair left to compare."""


def css_pairs(state: State, random: np.random.Generator) -> Question:
    """Ask a against w, a against y or x against w: whichever could gain a the most places on w."""
    a, w = _worst_claim(state)
    above, unknown = strictly_above(state.at_least), incomparable(state.at_least)
    below_a, above_w = above[:, a], above[:, :, w]
    # With a over w, only options that end up between the two count.
    a_leads = above[:, a, w, None]
    a_gains = state.at_least & (~below_a & (above_w | ~a_leads))[:, None, :]
    w_loses = state.at_least & (~above_w & (below_a | ~a_leads))[:, :, None]
    gains = np.full(unknown.shape, -1.0)
    gains[:, a] = a_gains.sum(axis=2)
    gains[:, :, w] = w_loses.sum(axis=1)
    gains[unknown[:, a, w]] = -1
    gains[:, a, w] = len(state.options) - below_a.sum(axis=1) - above_w.sum(axis=1)
    useful = unknown & (gains >= 0) & (_doubts(state, a, w) > 0)[:, None, None]
    if not useful.any():
        return random_pairs(state, random)
    row, x, y = np.unravel_index(np.where(useful, gains, -1).argmax(), gains.shape)
    return Question(state.voters[row], (state.options[x], state.options[y]))


def css_top(state: State, _: np.random.Generator) -> Question:
    """Ask for the next favourite of the voter who leaves a against w most in doubt."""
    doubts = _doubts(state, *_worst_claim(state))
    return _next_favourite(state, int(np.where(_unfinished(state), doubts, -1).argmax()))


def random_pairs(state: State, random: np.random.Generator) -> Question:
    row = random.choice(np.flatnonzero(_unfinished(state)))
    x, y = random.choice(np.argwhere(incomparable(state.at_least[row])))
    return Question(state.voters[row], (state.options[x], state.options[y]))


def random_top(state: State, random: np.random.Generator) -> Question:
    return _next_favourite(state, int(random.choice(np.flatnonzero(_unfinished(state)))))


def _worst_claim(state: State) -> tuple[int, int]:
    claims = state.goal.answer(state.pmr).claims
    return divmod(int(np.where(claims, state.pmr, -np.inf).argmax()), len(claims))


def _doubts(state: State, a: int, w: int) -> Floats:
    """By voter: the range of what they may give w over a."""
    parts = state.shares
    if parts is None:
        borda = parse_rule("borda", state.options)
        assert isinstance(borda, ScoringRule)
        parts = shares(state.at_least, borda)
    return parts[:, a, w] + parts[:, w, a]


def _unfinished(state: State) -> Relation:
    return np.asarray(incomparable(state.at_least).any(axis=(1, 2)))


def _next_favourite(state: State, row: int) -> Question:
    """All the options that could take the voter's first open place, however many they are."""
    at_least = state.at_least[row]
    unplaced = incomparable(at_least).any(axis=1)
    highest = unplaced & ~strictly_above(at_least)[unplaced].any(axis=0)
    repeated = np.triu(at_least & transposed(at_least), 1).any(axis=0)
    shown = np.flatnonzero(highest & ~repeated)
    return Question(state.voters[row], tuple(state.options[option] for option in shown))
