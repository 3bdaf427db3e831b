"""A fixed list of ballots, built without the per-voter bookkeeping of a vote."""

from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import chain
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from regretless import names
from regretless.errors import RegretlessError
from regretless.no_opinion import aside_in
from regretless.orders import Relation, Tiers
from regretless.profile import Floats, Integers, Profile
from regretless.rule import RuleSpec
from regretless.rules import parse_rule
from regretless.rules.scoring import ScoringRule

Ballot = Sequence[str | Set[str]]
Depths = NDArray[np.int8]
"""`[ballot, x]`: the tier of option x from 0, or the number of options if it is left out."""


class HasProfile(Protocol):
    """`Rankings` or a `Vote`."""

    def profile(self) -> Profile: ...


class Rankings:
    """A fixed list of `ballots` over `options`, each best first, with a set for a tie.

    `rest` says whether the options that a ballot leaves out are "below" all of it, or "unknown".
    """

    def __init__(
        self, options: Iterable[str], ballots: Iterable[Ballot], rest: str = "below"
    ) -> None:
        self.options = names.checked_names(options, "option", names.MAX_OPTIONS)
        if len(self.options) < 2:
            raise RegretlessError("Rankings need at least 2 options.")
        if rest not in ("below", "unknown"):
            raise RegretlessError(f"rest must be 'below' or 'unknown'. Got {rest!r}.")
        self._rest = rest
        if isinstance(ballots, Mapping):  # Its keys alone would be read, without their counts.
            raise RegretlessError("Give the ballots as a list with one ranking for each voter.")
        listed = list(ballots)
        if not set(map(type, listed)) <= {list, tuple}:
            listed = [_as_list(ballot) for ballot in listed]
        index: dict[object, int] = {name: number for number, name in enumerate(self.options)}
        try:
            # Names alone are the usual case, and need no Python code per ballot.
            flat = np.fromiter(map(index.__getitem__, chain.from_iterable(listed)), np.intp)
        except (KeyError, TypeError):
            numbered = [[_tier(place, index) for place in ballot] for ballot in listed]
            self._depths = _tier_depths(self.options, numbered)
        else:
            self._depths = _depths(self.options, flat, _lengths(listed), np.ones_like(flat))

    def __len__(self) -> int:
        return len(self._depths)

    def profile(self) -> Profile:
        """Returns the ballots as partial orders, in the order given."""
        at_least = _relations(self._depths, self._rest)
        return Profile(self.options, at_least, np.ones(len(self), dtype=np.intp))

    def _summed_points(self, points: Floats) -> Floats | None:
        """Without building any relation, if every option's span of places is known."""
        count, size = self._depths.shape
        if self._rest == "unknown" and (self._depths == size).any():
            return None
        layers = (self._depths + np.arange(count)[:, None] * (size + 1)).ravel()
        widths = np.bincount(layers, minlength=count * (size + 1))
        ends = widths.cumsum()[layers].reshape(count, size) - np.arange(count)[:, None] * size
        width, running = widths[layers].reshape(count, size), np.append(0, points.cumsum())
        summed: Floats = np.ones(count) @ ((running[ends] - running[ends - width]) / width)
        return summed


def expected_scores_of(
    source: HasProfile,
    spec: RuleSpec,
    head_start: Mapping[str, float] | None,
    weight: Mapping[str, float] | None,
) -> tuple[Sequence[str], Floats]:
    """The options, and their expected scores."""
    if isinstance(source, Rankings) and len(source):
        rule = parse_rule(spec, source.options, head_start, weight)
        if (
            isinstance(rule, ScoringRule)
            and (summed := source._summed_points(rule.points)) is not None
        ):
            return source.options, rule.rounded(rule.scores(summed), len(source))
    profile = ballots_of(source).merged()
    scored = parse_rule(spec, profile.options, head_start, weight).scored()
    if not scored.no_opinion and aside_in(profile.at_least).any():
        raise RegretlessError(
            f"Some ballots say no opinion, which has no meaning under {scored.name}."
        )
    return profile.options, scored.expected_scores(profile)


def ballots_of(source: HasProfile) -> Profile:
    if not hasattr(source, "profile"):
        raise RegretlessError("Give the ballots as Rankings(options, ballots), or as a Vote.")
    profile = source.profile()
    if not profile.voters:
        raise RegretlessError("There are no ballots.")
    return profile


def stacked(options: Sequence[str], rankings: Sequence[Tiers], rest: str) -> Relation:
    """One relation per ranking of option numbers."""
    return _relations(_tier_depths(options, rankings), rest)


def _tier_depths(options: Sequence[str], rankings: Sequence[Tiers]) -> Depths:
    tiers = list(chain.from_iterable(rankings))
    flat = np.fromiter(chain.from_iterable(tiers), np.intp)
    return _depths(options, flat, _lengths(rankings), _lengths(tiers))


def _depths(
    options: Sequence[str], flat: Integers, tiers_each: Integers, tier_sizes: Integers
) -> Depths:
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
    return depths


def _relations(depths: Depths, rest: str) -> Relation:
    size = depths.shape[1]
    ranked = depths < size
    at_least: Relation = (depths[:, :, None] <= depths[:, None, :]) & ranked[:, :, None]
    if rest == "unknown":
        at_least &= ranked[:, None, :]
    at_least |= np.eye(size, dtype=np.bool_)
    return at_least


def _lengths(lists: Sequence[Sequence[object]]) -> Integers:
    return np.fromiter(map(len, lists), np.intp, len(lists))


def _as_list(ballot: Ballot) -> Ballot:
    names.check_ordered(ballot)
    return list(ballot)


def _tier(place: str | Set[str], index: dict[object, int]) -> list[int]:
    tied = place if isinstance(place, Set) and place else [place]
    return [index[names.known_name(name, index, "option")] for name in tied]
