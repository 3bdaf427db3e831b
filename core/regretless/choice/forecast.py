"""Plausible final results: the rule applied to rankings drawn from the beliefs."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from regretless.choice.beliefs import Reals
from regretless.choice.crowd import Crowd, spread_over
from regretless.choice.reach import duel_ranges
from regretless.no_opinion import aside_in, places_moved, sunk
from regretless.orders import Relation, transposed
from regretless.profile import Floats
from regretless.rules.scoring import ScoringRule
from regretless.state import State

_CELLS_AT_FULL_DRAWS = 20_000


@dataclass(frozen=True, eq=False)
class Forecast:
    scores: Floats
    """`[draw, x]`."""
    support: Floats | None
    """`[draw, a, b]`: the voters who put a over b. Only for maximin and Copeland."""

    @classmethod
    def of(
        cls, state: State, crowd: Crowd, most_voters: int, draws: int, seed: int, *, wary: bool
    ) -> Self:
        """Past `most_voters`, some stand for all in how they fill what is still open."""
        voters, rule = len(state.voters), state.rule
        rows = np.arange(voters)
        if sampled := voters > most_voters:
            rows = spread_over(np.flatnonzero((crowd.most > crowd.fewest).any(axis=1)), most_voters)
        cells = max(len(rows), 1) * len(state.options) ** 2
        count = int(np.clip(draws * _CELLS_AT_FULL_DRAWS // cells, draws // 8, draws)) // 2 * 2
        random = np.random.default_rng(seed)
        drawn = crowd.beliefs(state, rows).group_draws(count, random, wary=wary)
        weights = state.weights[rows]  # Each batch takes its own off the front.
        if isinstance(rule, ScoringRule):
            points = np.zeros((count, len(state.options)))
            for at_least, likings in drawn:
                own, weights = np.split(weights, [len(likings)])
                points += np.einsum("ixd,i->dx", _drawn_points(at_least, likings, rule.points), own)
            if sampled:
                some, everyone = (
                    (crowd.fewest[who].sum(axis=0), crowd.most[who].sum(axis=0))
                    for who in (rows, slice(None))
                )
                points = _scaled_up(points, some, everyone)
            return cls(rule.rounded(rule.scores(points), state.mass), None)
        wins = np.zeros((len(state.options), len(state.options), count))
        for _, likings in drawn:
            own, weights = np.split(weights, [len(likings)])
            for weight in np.unique(own):
                alike = likings[own == weight]
                for option in range(len(wins)):
                    wins[option] += weight * (alike[:, option, None] > alike).sum(0, dtype=np.int16)
        drawn_for = state.profile().part(rows)
        support = (drawn_for.mass + wins.transpose(2, 0, 1) - wins.T) / 2
        if sampled:
            known = drawn_for.support()
            support = _scaled_up(support, (known, drawn_for.mass - known.T), duel_ranges(state))
        return cls(rule.scores(support, state.mass), support)

    def win_chances(self) -> Floats:
        """They add up to 1: a shared first place is split evenly."""
        first = self.scores == self.scores.max(axis=1, keepdims=True)
        chances: Floats = (first / first.sum(axis=1, keepdims=True)).mean(axis=0)
        return chances

    def upholds(self, claims: Relation) -> Relation:
        """By draw: whether a ends at least level with w wherever `claims[a, w]`."""
        a, w = np.nonzero(claims)
        return np.asarray((self.scores[:, a] >= self.scores[:, w]).all(axis=1))


def _scaled_up(
    drawn: Floats, some: tuple[Floats, Floats], everyone: tuple[Floats, Floats]
) -> Floats:
    """Totals for everyone that lie as far along their range as those `drawn` for some of them."""
    room, whole_room = some[1] - some[0], everyone[1] - everyone[0]
    along = np.divide(drawn - some[0], room, out=np.full(drawn.shape, 0.5), where=room > 0)
    centre = along.mean(axis=0)
    # Chance evens out over more voters.
    narrowing = np.divide(room, whole_room, out=np.ones(room.shape), where=whole_room > 0) ** 0.5
    totals: Floats = everyone[0] + whole_room * (centre + narrowing * (along - centre))
    return totals


def _drawn_points(at_least: Relation, likings: Reals, points: Floats) -> Floats:
    """`[i, x, draw]`. Tied options share their places' points."""
    earned, aside = np.empty(likings.shape), aside_in(at_least)
    np.put_along_axis(earned, (-likings).argsort(axis=1), points[:, None], axis=1)
    at_least = sunk(at_least, aside)
    tied = at_least & transposed(at_least)
    shared: Floats = tied / tied.sum(axis=2, keepdims=True) @ earned
    shared += (points[1] - points[0]) * places_moved(aside)[:, :, None]
    return shared
