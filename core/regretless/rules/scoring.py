"""Rules that give points by place: Borda, plurality, veto, k-approval and any list of points."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Literal

import numpy as np

from regretless.completions import expected_points
from regretless.errors import RegretlessError
from regretless.names import checked_number
from regretless.orders import Relation, spans
from regretless.outlook import Outlook
from regretless.profile import Floats, Profile
from regretless.programs.blocks import Block
from regretless.programs.points import points_in, require_most_points
from regretless.regret.bounds import Regrets
from regretless.regret.points import Points
from regretless.regret.scoring import ShareLedger, point_ranges, scoring_regrets
from regretless.rule import RuleSpec, RuleTerms, ScoredRule
from regretless.sentences import _
from regretless.solver import Program


@dataclass(frozen=True, eq=False)
class ScoringRule(Points, ScoredRule):
    name: str
    SPELLINGS = "borda, plurality, veto, 2-approval (or another number), points such as [5, 2, 0]"

    @classmethod
    def fitted(cls, terms: RuleTerms) -> "ScoringRule | None":
        """However few the options, a first place is worth more than a last."""
        spec, options = terms.spec, terms.options
        if (asked := _points(spec, len(options))) is None:
            return None
        points, lowest = asked
        if points[0] == points[-1]:
            points[-1] = lowest
        if isinstance(spec, str) and terms.head_start == terms.weight == {}:
            return _plain_rule(spec, tuple(points))
        weights = _per_option(terms.weight, options, 1, "weight")
        if (weights <= 0).any():
            name = options[int(weights.argmin())]
            raise RegretlessError(_("The weight of {name!r} must be above 0.").format(name=name))
        head_start = _per_option(terms.head_start, options, 0, "head start")
        return cls(
            np.array(points), head_start, weights, spec if isinstance(spec, str) else "points"
        )

    def check_new(self, terms: RuleTerms) -> None:
        spec, size = terms.spec, len(terms.options)
        if not isinstance(spec, str) and len(spec) > size:
            raise RegretlessError(
                _("There are {points} points for only {size} options.").format(
                    points=len(spec), size=size
                )
            )
        if (asked := _points(spec, size)) and len(set(asked[0])) == 1:
            raise RegretlessError(
                _(
                    "With {size} options, the rule {rule!r} gives every place the same points."
                ).format(size=size, rule=spec)
            )

    @property
    def is_plain(self) -> bool:
        return not (self.is_weighted or np.ptp(self.head_start) > 0)

    @property
    def no_opinion(self) -> Literal["neutral"] | None:
        """Only Borda's points are a sum over pairs, however many options there come to be."""
        return "neutral" if self.name == "borda" else None

    def rooms(self, outlook: Outlook) -> Floats:
        return outlook.by_points(self)

    def totals(self, above: Relation, masses: Floats) -> Floats:
        up, down = (above.sum(axis=axis, dtype=np.uint8).astype(np.intp) for axis in (0, 1))
        points: Floats = self.points_at(up, len(above) - up - down) @ masses
        return points

    def expected_scores(self, profile: Profile) -> Floats:
        totals = profile.total(expected_points(profile.at_least, self.points))
        return self.rounded(self.scores(totals), profile.mass)

    def score_ranges(self, profile: Profile) -> tuple[Floats, Floats]:
        low, high = (self.scores(profile.total(x)) for x in point_ranges(profile.at_least, self))
        return self.rounded(low, profile.mass), self.rounded(high, profile.mass)

    def regrets(self, profile: Profile) -> Regrets:
        return scoring_regrets(profile, self)

    def ledger(self, profile: Profile) -> ShareLedger:
        return ShareLedger(self)

    def is_crowded_out(self, profile: Profile, option: int, strength: Floats) -> bool:
        """Whether the strongest few rivals must share so many points that one gets ahead."""
        up, level, down = spans(profile.at_least)
        best = self.scores(profile.total(self.points_at(up, level)))[option]
        room = (best - self.head_start) / self.weight
        rivals = [x for x in np.argsort(-strength).tolist() if x != option]
        margin = 1e-9 * (abs(room).sum() + profile.mass * abs(self.points).sum())
        for count in range(2, min(len(rivals), int((strength >= best).sum()) + 2) + 1):
            # From the bottom up, each takes the lowest position that is allowed and still free.
            floors, taken = np.sort(down[:, rivals[:count]], axis=1), np.arange(count)
            heights = np.maximum.accumulate(floors - taken, axis=1) + taken
            fewest = profile.total(self.points[profile.size - 1 - heights]).sum()
            if fewest > room[rivals[:count]].sum() + margin:
                return True
        return False

    def block_cost(self, block: Block) -> tuple[bool, int]:
        """Whole counts of options by position can always be dealt out to voters (Birkhoff)."""
        size = len(block.options)
        return int(block.at_least.sum()) == size, 5 * size**2

    def require_win(
        self, program: Program, profile: Profile, blocks: list[Block], option: int
    ) -> Callable[[Floats], Floats]:
        points = points_in(program, profile, self, blocks)
        require_most_points(program, self, points, option)
        return lambda values: np.array([total.value(values) for total in points])


def checked_points(spec: object) -> tuple[float, ...]:
    """The points by place, which must not rise. Further places get 0, or the last if that is less.

    So 1, 1 rewards the first two places, and 0, 0 is refused since it decides nothing.
    """
    if not isinstance(spec, Sequence | np.ndarray) or not len(spec):
        raise RegretlessError(f"A rule is a name or a list of points. Got {spec!r}.")
    points = tuple(checked_number(value, "Each place's points") for value in spec)
    for better, worse in pairwise(points):
        if worse > better:
            raise RegretlessError(
                _("Points must not rise down the list, but {worse:g} follows {better:g}.").format(
                    worse=worse, better=better
                )
            )
    if points[0] == points[-1] <= 0:
        raise RegretlessError(_("That list gives every place the same points."))
    return points


@lru_cache(maxsize=256)
def _plain_rule(name: str, points: tuple[float, ...]) -> ScoringRule:
    """Votes share it, and with it the tables that it works out."""
    arrays = np.array(points), np.zeros(len(points)), np.ones(len(points))
    for array in arrays:
        array.flags.writeable = False
    return ScoringRule(*arrays, name)


def _points(spec: RuleSpec, size: int) -> tuple[list[float], float] | None:
    """The points of `size` places as asked for, and those of the last place among many."""
    if not isinstance(spec, str):
        listed = checked_points(spec)
        further = min(0.0, listed[-1])
        lowest = listed[-1] if listed[-1] < listed[0] else further
        return [*listed, *[further] * size][:size], lowest
    if spec == "borda":
        return [float(points) for points in reversed(range(size))], 0
    approved = {"plurality": 1, "veto": size - 1}.get(spec, _approvals(spec))
    return None if approved is None else ([float(place < approved) for place in range(size)], 0)


def _approvals(name: str) -> int | None:
    match = re.fullmatch(r"([0-9]{1,6})[- ]?approval", name)
    return int(match[1]) if match else None


def _per_option(
    values: Mapping[str, float], options: Sequence[str], default: float, what: str
) -> Floats:
    if not isinstance(values, Mapping):
        raise RegretlessError(f"Give each {what} by option name, such as {{{options[0]!r}: 2}}.")
    return np.array(
        [checked_number(values.get(name, default), f"The {what} of {name!r}") for name in options]
    )
