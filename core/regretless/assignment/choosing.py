"""Which share-out to recommend."""

import numpy as np

from regretless.assignment.places import Places, picked
from regretless.profile import Integers
from regretless.solver import Budget, Program, transport

MOST_PAIRS_TO_SEARCH = 400
"""Voters × options. Beyond this the search for the least regret seldom ends in time."""
_SECONDS_TO_SEARCH = 2.0


def recommended(places: Places) -> tuple[Integers, float, bool]:
    """A share-out, its exact regret, and whether it is proved that none has less."""
    if not len(places.can):
        return np.zeros(0, np.intp), 0.0, True
    likely = _likeliest(places)
    regret = 0.0 if places.is_certain else places.regret(likely)[0]
    if not regret or places.can.size > MOST_PAIRS_TO_SEARCH:
        return likely, regret, not regret
    safest, is_proved = _safest(places)
    if safest is not None and (less := places.regret(safest)[0]) < regret:
        return safest, less, is_proved
    return likely, regret, is_proved


def _likeliest(places: Places) -> Integers:
    """The least sum of mean places; among those the best worst place, and then the lot."""
    least = places.cheapest(places.mean)
    # A place that is not known counts at its best, or it would hide the worst of the known ones.
    known = places.best * (np.arange(len(places.room)) < len(places.capacity))
    share_out, allowed = least.columns, least.is_tight
    while found := transport(np.where(allowed, places.lot, np.inf), places.room, least.is_full):
        share_out = found.columns
        if not (worst := picked(known, share_out).max()):
            break
        allowed = allowed & (known < worst)
    return share_out


def _safest(places: Places) -> tuple[Integers | None, bool]:
    """Minimax regret as one program, with the rival's assignment problem replaced by its dual."""
    voters, width = places.allowed.shape
    # The solver settles a tie by the order in which it is given things.
    rows, columns = places.lot.sum(axis=1).argsort(), places.lot.sum(axis=0).argsort()
    allowed, room = (places.allowed & (places.room > 0))[rows][:, columns], places.room[columns]
    gaps = np.array([places.gaps(np.full(voters, column)) for column in columns])
    gaps = (gaps * places.scale[:, None])[:, rows][:, :, columns]

    program = Program()
    gets, prices = program.binaries(voters, width), program.variables(width)
    gains = program.variables(voters, lower=-np.inf)
    for voter in range(voters):
        own = np.flatnonzero(allowed[voter])
        program.require(((gets[voter, x], 1) for x in own), at_least=1, at_most=1)
        for rival in own:
            gap = ((gets[voter, x], -gaps[x, voter, rival]) for x in own)
            program.require([(gains[voter], 1), (prices[rival], 1), *gap], at_least=0)
    for column in range(width):
        program.require(((x, 1) for x in gets[:, column]), at_most=room[column])
    regret = [*((gain, -1) for gain in gains), *zip(prices, -room, strict=True)]
    found = Budget(_SECONDS_TO_SEARCH).maximise(program, regret)
    if found.values is None:
        return None, False
    return columns[(found.values[gets] * allowed).argmax(axis=1)][rows.argsort()], (
        found.status == "optimal"
    )
