"""A fixed list of ballots, built without the per-voter bookkeeping of a vote."""

from collections.abc import Iterable, Sequence, Set
from itertools import chain
from typing import Protocol

import numpy as np

from regretless import names
from regretless.errors import RegretlessError
from regretless.orders import Relation, Tiers
from regretless.profile import Integers, Profile

Ballot = Sequence[str | Set[str]]


class HasProfile(Protocol):
    """`Rankings` or a `Vote`."""

    def profile(self) -> Profile: ...


class Rankings:
    """Ballots in the form that `Vote.tell` takes: best first, with a set for a tie.

    The options that a ballot leaves out are "below" all of it, or "unknown".
    """

    def __init__(
        self, options: Iterable[str], ballots: Iterable[Ballot], rest: str = "below"
    ) -> None:
        self.options = names.checked_names(options, "option", names.MAX_OPTIONS)
        if len(self.options) < 2:
            raise RegretlessError("Rankings need at least 2 options.")
        listed = list(ballots)
        if not set(map(type, listed)) <= {list, tuple}:
            listed = [_as_list(ballot) for ballot in listed]
        index: dict[object, int] = {name: number for number, name in enumerate(self.options)}
        try:
            # Names alone are the usual case, and need no Python code per ballot.
            flat = np.fromiter(map(index.__getitem__, chain.from_iterable(listed)), np.intp)
        except (KeyError, TypeError):
            numbered = [[_tier(place, index) for place in ballot] for ballot in listed]
            at_least = stacked(self.options, numbered, rest)
        else:
            at_least = _stacked(self.options, flat, _lengths(listed), np.ones_like(flat), rest)
        self._profile = Profile(self.options, at_least, np.ones(len(listed), dtype=np.intp))

    def __len__(self) -> int:
        return len(self._profile.counts)

    def profile(self) -> Profile:
        return self._profile


def ballots_of(source: HasProfile) -> Profile:
    if not hasattr(source, "profile"):
        raise RegretlessError("Give the ballots as Rankings(options, ballots), or as a Vote.")
    profile = source.profile()
    if not profile.voters:
        raise RegretlessError("There are no ballots.")
    return profile


def stacked(options: Sequence[str], rankings: Sequence[Tiers], rest: str) -> Relation:
    """One relation per ranking of option numbers."""
    tiers = list(chain.from_iterable(rankings))
    flat = np.fromiter(chain.from_iterable(tiers), np.intp)
    return _stacked(options, flat, _lengths(rankings), _lengths(tiers), rest)


def _stacked(
    options: Sequence[str], flat: Integers, tiers_each: Integers, tier_sizes: Integers, rest: str
) -> Relation:
    if rest not in ("below", "unknown"):
        raise RegretlessError(f"rest must be 'below' or 'unknown'. Got {rest!r}.")
    count, size = len(tiers_each), len(options)
    tier_depths = np.arange(len(tier_sizes)) - np.repeat(
        tiers_each.cumsum() - tiers_each, tiers_each
    )
    cells = np.repeat(np.repeat(np.arange(count), tiers_each), tier_sizes) * size + flat
    mentions = np.bincount(cells, minlength=1)
    if mentions.max() > 1:
        ballot, option = divmod(int(mentions.argmax()), size)
        raise RegretlessError(f"Ballot {ballot + 1} ranks {options[option]!r} twice.")
    depths = np.full((count, size), size, dtype=np.int8)
    depths.ravel()[cells] = np.repeat(tier_depths, tier_sizes)
    ranked = depths < size
    at_least: Relation = (depths[:, :, None] <= depths[:, None, :]) & ranked[:, :, None]
    if rest == "unknown":
        at_least &= ranked[:, None, :]
    at_least |= np.eye(size, dtype=np.bool_)
    return at_least


def _lengths(lists: Sequence[Sequence[object]]) -> Integers:
    return np.fromiter(map(len, lists), np.intp, len(lists))


def _as_list(ballot: Ballot) -> Ballot:
    if isinstance(ballot, str | Set) or not isinstance(ballot, Iterable):
        raise RegretlessError(f"A ballot is a list of names, best first. Got {ballot!r}.")
    return list(ballot)


def _tier(place: str | Set[str], index: dict[object, int]) -> list[int]:
    tied = place if isinstance(place, Set) and place else [place]
    for name in tied:
        if not isinstance(name, str) or name not in index:
            raise names.unknown_name(name, "option")
    return [index[name] for name in tied]
