"""Whether to keep a voter who may not come back.

The rest of their ranking is drawn from the beliefs, with the rankings of those still expected.
Those who have been and gone count only with what they said. `outlook` gives the proof's room in
each draw, for stopping now and for each further place, up to twelve. The voter stays if some number
of places raises the chance of a proof by more than its taps are worth. Where no answer could make
the proof, a better estimate still counts for something.
"""

from dataclasses import dataclass

import numpy as np

from regretless import fitted
from regretless.choice.beliefs import Reals
from regretless.choice.chooser import Chooser, fitting
from regretless.choice.crowd import spread_over
from regretless.no_opinion import unheard
from regretless.orders import Order, Relation
from regretless.outlook import Outlook
from regretless.profile import Floats, Integers, Profile
from regretless.rule import Rule
from regretless.state import State

_DRAWS, _FEWEST_DRAWS, _CELLS_TO_DRAW = 256, 32, 64_000
_SAMPLES = 12
_CELLS_OF_THE_GONE = 400_000
_FURTHER_PLACES = np.array([0, 1, 2, 3, 4, 5, 6, 8, 12])
_MOST_PLACES = 12
"""A proof that needs more of everyone is not worth their attention."""


@dataclass(frozen=True)
class Visit:
    voter: str | None
    """None for a newcomer."""
    coming: int
    """Those in the vote who have said nothing are among them."""
    comeback: float


def savings(rule: Rule, state: State, chooser: Chooser, visit: Visit) -> dict[int, float]:
    """By how many top places the voter gives: what that is worth, less the taps that it takes."""
    outlook = _outlook(state, chooser, visit)
    depths = outlook.depths
    if (rooms := rule.rooms(outlook)) is None:
        return {len(state.options) - 1: 1}
    # Those to come will leave things unsaid too.
    rooms = rooms - fitted.SLACK_OF_A_BALLOT * visit.coming
    # Where no answer of theirs would make the proof, it still makes the estimate better.
    shortfall = np.maximum(-rooms[-1], 0)
    doubt = fitted.ROOM_DOUBT * max(visit.coming, 1) ** 0.5
    chances = (1 + np.tanh((rooms + shortfall).min(axis=1) / doubt)) / 2
    proved = (chances / (1 + shortfall.max(axis=0))).mean(axis=1)
    voters = outlook.gone.mass + 1 + visit.coming
    stake = rule.stake * fitted.TAPS_FOR_A_PROOF * voters**fitted.STAKE_POWER
    stake *= 1 - fitted.CALLBACK_DISCOUNT * visit.comeback
    worth = stake * (proved - proved[0]) - (depths - depths[0])
    return dict(zip(depths.tolist(), worth.tolist(), strict=True))


def next_favourite(at_least: Relation, askable: Relation, most: int) -> list[int]:
    """The options that compete for the best place that is open, and can be asked about."""
    order = Order.of(at_least)
    for layer in order.layers():
        # Those with the fewest wins come first, which keeps a knock-out short.
        layer.sort(key=order.wins)
        if len(layer) == 2 and not order.wins(layer[0]):
            # One option is placed in a known order by halving it.
            rivals = np.flatnonzero(askable[layer[0]]).tolist()
            if rivals and (chain := order.among(rivals).top()):
                return [layer[0], rivals[chain[len(chain) // 2][0]]]
        if len(shown := fitting(np.array(layer), askable, most)) > 1:
            return shown
    return []


def silent_rows(state: State) -> Relation:
    return np.asarray(unheard(state.at_least).sum(axis=(1, 2)) == len(state.options))


def _outlook(state: State, chooser: Chooser, visit: Visit) -> Outlook:
    size, random = len(state.options), np.random.default_rng(chooser.seed)
    count = int(np.clip(_CELLS_TO_DRAW // size**2, _FEWEST_DRAWS, _DRAWS)) // 2 * 2
    group = chooser.beliefs(state, np.arange(0)).group
    newcomers = group.newcomers(min(visit.coming, _SAMPLES) + 1, count, random)
    said, weight, own = Order.empty(size).at_least, 1.0, newcomers[0]
    is_gone = ~silent_rows(state)
    if visit.voter is not None:
        row = state.rows[visit.voter]
        said, weight, is_gone[row] = state.at_least[row], float(state.weights[row]), False
        own = chooser.drawn_likings(state, np.array([row]), count)[0]
    rows = spread_over(np.flatnonzero(is_gone), _CELLS_OF_THE_GONE // size**2)
    weights = state.weights[rows] * is_gone.sum() / max(len(rows), 1)
    order = Order.of(said)
    placed, last = sum(map(len, order.top())), len(order.judged) - 1
    return Outlook(
        state.goal,
        state.threshold,
        Profile(state.options, state.at_least[rows], np.ones(len(rows), np.intp), weights),
        said,
        weight,
        _places(own),
        np.unique(np.minimum(placed + _FURTHER_PLACES, min(max(placed, _MOST_PLACES), last))),
        visit.coming,
        _places(newcomers[1:]),
    )


def _places(likings: Reals | Floats) -> Integers:
    return (-likings).argsort(axis=-2).argsort(axis=-2)
