"""Whom to ask for their next favourite.

A call goes to someone who would get an option that they have not placed. A last visit goes on
while, in groups drawn from the answers so far, that is still likely.
"""

import numpy as np

from regretless import fitted
from regretless.assignment.places import Places, picked
from regretless.orders import Relation
from regretless.profile import Floats

_DRAWS, _FEWEST_DRAWS, _CELLS_TO_DRAW = 128, 16, 160_000
_MOST_VOTERS_TO_DRAW = 200
_PRICE_ROUNDS = 80
_PRICE_BLUR = 0.05
"""Of the length of a ballot."""
_OVERSHOOT = 1.7
"""Plain steps would take several times as many rounds."""
_FAR = 100


def needs(places: Places, allowed: Relation, reachable: Relation) -> Floats:
    """`[i]`: how much the proof wants of each `allowed` voter. Nothing, once it is complete."""
    if places.is_certain:
        return np.zeros(len(allowed))
    likely, doubt = places.likely, places.worst - places.best
    can_tell = reachable & places.is_open
    wanted: Floats = picked(doubt, likely) * places.weights
    if (wanted * allowed).any():
        return wanted * allowed
    # If the best share-out on the kindest reading uses only known places, it is best on any.
    kindest = np.where(reachable[:, None], places.best + (doubt > 0) / 4 / len(doubt), places.mean)
    wanted += picked(doubt, places.cheapest(kindest).columns) * places.weights
    if (wanted * can_tell).any():
        return wanted * allowed
    # The rest of the regret lies with those who are away, unless others' answers can outweigh it.
    gaps = places.gaps(likely)
    least = np.minimum(picked(places.best, likely)[:, None] - places.worst, gaps)
    least[np.arange(len(likely)), likely] = 0
    hopeful = np.where(can_tell[:, None], least, gaps)
    if places.total(hopeful, places.cheapest(-hopeful).columns) > 0:
        return np.zeros(len(allowed))
    _, rival = places.regret(likely)
    wanted = allowed * (rival != likely) * (picked(doubt, rival) + picked(doubt, likely))
    return np.asarray(wanted * places.weights)


def is_worth_keeping(places: Places, voter: int, coming: int, comeback: float, seed: int) -> bool:
    """Whether the end may well give this voter an option whose place they have not said."""
    is_known = (places.best == places.worst)[voter]
    if not (is_known[:-1] & places.can[voter]).any():
        return True
    costs, room = _drawn_groups(places, voter, coming, np.random.default_rng(seed))
    size = len(places.capacity)
    # At these prices everyone takes what is cheapest for them, and the options just go round.
    cost = costs[:, 0] + _prices(costs, room, _PRICE_BLUR * size)
    lead = cost[:, ~is_known].min(axis=1) - cost[:, is_known].min(axis=1)
    risk = 1 - np.tanh(
        lead / places.weights[voter] * places.weights.mean() / (fitted.PRICE_DOUBT * size)
    )
    risk *= 1 - fitted.CALLBACK_DISCOUNT * comeback
    return bool(risk.mean() / 2 > fitted.RISK_OF_A_SHARE / (places.has_said.sum() + coming))


def _drawn_groups(
    places: Places, voter: int, coming: int, random: np.random.Generator
) -> tuple[Floats, Floats]:
    """`[draw, i, column]`: the costs of the voter and then of all others; and each column's room.

    A sample stands for a large group.
    """
    size, spoke = len(places.capacity), places.has_said
    others = np.setdiff1d(np.flatnonzero(spoke), [voter])
    everyone = len(others) + 1 + coming
    share = min(_MOST_VOTERS_TO_DRAW / everyone, 1)
    rows = np.append(voter, random.permutation(others)[: round(len(others) * share)])
    newcomers = max(round(coming * share), 1)
    count = len(rows) + newcomers
    draws = int(np.clip(_CELLS_TO_DRAW // (count * size), _FEWEST_DRAWS, _DRAWS))

    # Thurstone's model, as for a vote, with the group's dislikes read from the mean places.
    dislikes = (places.mean[spoke, :-1] / size - 0.5) * 12**0.5
    precision = len(dislikes) + fitted.GROUP_SPREAD**-2
    doubt = (1 / precision + fitted.NEWCOMER_DOUBT**2) ** 0.5
    group = dislikes.sum(axis=0) / precision + doubt * random.standard_normal((draws, 1, size))
    drawn = group * fitted.CROWDING + random.standard_normal((draws, newcomers, size))

    costs = np.full((draws, count, size + 1), size + 1.0)
    np.put_along_axis(costs[:, len(rows) :], drawn.argsort(), np.arange(1.0, size + 1), axis=2)
    weighted = places.best * (places.weights / places.weights.mean())[:, None]
    costs[:, : len(rows)] = np.where(places.allowed, weighted, np.inf)[rows]
    left_out = max(everyone - places.capacity.sum(), places.room[-1])
    return costs, np.append(places.capacity, left_out) * count / everyone


def _prices(costs: Floats, room: Floats, blur: float) -> Floats:
    """`[draw, column]`: roughly the duals of each draw's assignment problem (Sinkhorn's method)."""
    liking = np.exp(-((costs - costs.min(axis=2, keepdims=True)) / blur).clip(max=_FAR))
    cheapness = np.ones((len(costs), costs.shape[2], 1))
    for _ in range(_PRICE_ROUNDS):
        demand = liking.swapaxes(1, 2) @ (1 / (liking @ cheapness))
        wanted = (room[:, None] / demand / cheapness).clip(np.exp(-_FAR), np.exp(_FAR))
        cheapness = (cheapness * wanted**_OVERSHOOT).clip(np.exp(-2 * _FAR), 1)
    return np.asarray(-blur * np.log(cheapness[:, :, 0]))
