"""Whether an option can win, as an integer program over the open parts of the ballots."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from regretless.orders import Relation, incomparable, spans, strictly_above
from regretless.profile import Floats, Integers, Profile, distinct
from regretless.regret.scoring import point_ranges
from regretless.rules import PairwiseRule, Rule, ScoringRule
from regretless.solver import Budget, Program, Solution

_MAX_TERMS = 300_000


@dataclass(frozen=True)
class _Block:
    """`count` voters have the `options`, ordered by `at_least`, in the positions from `start`."""

    options: Integers
    at_least: Relation
    start: int
    count: int

    @property
    def leaders(self) -> Integers:
        """For each option, the first of its tied group."""
        leaders: Integers = (self.at_least & self.at_least.T).argmax(axis=1)
        return leaders


@dataclass
class _Sum:
    constant: float
    terms: list[tuple[int, float]]

    def value(self, values: Floats) -> float:
        return self.constant + sum(float(values[variable]) * x for variable, x in self.terms)

    def times(self, factor: float) -> list[tuple[int, float]]:
        return [(variable, x * factor) for variable, x in self.terms]


def can_win(profile: Profile, rule: Rule, option: int, budget: Budget) -> bool | None:
    """None if the time or size limit leaves it open.

    Voters with the same block first share variables. That allows every completion and perhaps
    more, so it can prove a no. A yes needs separate voters, unless sharing loses nothing.
    """
    shared = list(_blocks(profile))
    budget.seconds -= profile.at_least.size * 2e-8 + len(shared) * 2e-5
    copies = [1 if _shares_exactly(block, rule) else block.count for block in shared]
    if any(count > 1 for count in copies):
        verdict = _solve(profile, rule, option, shared, budget)
        if not verdict:
            return verdict
    if sum(n * _terms(block, rule) for n, block in zip(copies, shared, strict=True)) > _MAX_TERMS:
        return None
    separate = [
        copy
        for count, block in zip(copies, shared, strict=True)
        for copy in [replace(block, count=block.count // count)] * count
    ]
    return _solve(profile, rule, option, separate, budget)


def _blocks(profile: Profile) -> Iterator[_Block]:
    """Cut each order wherever all that is above beats all that is below; keep the open parts."""
    size = profile.size
    up, level, down = spans(profile.at_least)
    is_open = up + level + down < size
    starts = np.zeros_like(up)
    for position in range(1, size):
        is_cut = (size - down <= position).sum(axis=1, keepdims=True) == position
        starts[is_cut & (up >= position)] = position
    for start in np.unique(starts[is_open]).tolist():
        inside = is_open & (starts == start)
        orders = np.flatnonzero(inside.any(axis=1))
        parts = profile.at_least[orders] & inside[orders, :, None] & inside[orders, None, :]
        first, copies = distinct(parts)
        for part, count in zip(
            parts[first], np.bincount(copies, profile.counts[orders]), strict=True
        ):
            options = np.flatnonzero(part.diagonal())
            yield _Block(options, part[options][:, options], start, int(count))


def _shares_exactly(block: _Block, rule: Rule) -> bool:
    """Whole-number counts of options by position can always be dealt out to voters (Birkhoff)."""
    size = len(block.options)
    if isinstance(rule, ScoringRule):
        return int(block.at_least.sum()) == size
    return len(set(block.leaders.tolist())) <= 3


def _terms(block: _Block, rule: Rule) -> int:
    size = len(block.options)
    return 5 * size**2 if isinstance(rule, ScoringRule) else size**3 // 2 + 2 * size**2


def _solve(
    profile: Profile, rule: Rule, option: int, blocks: list[_Block], budget: Budget
) -> bool | None:
    if budget.spent or sum(_terms(block, rule) for block in blocks) > _MAX_TERMS:
        return None
    program = Program()
    if isinstance(rule, ScoringRule):
        points = _points(program, profile, rule, blocks)
        _require_most_points(program, rule, points, option)
        solution = budget.maximise(program, (), share=0.5)
        if solution.values is None:
            return _refusal(solution)
        scores = rule.scores(np.array([total.value(solution.values) for total in points]))
    else:
        support = _support(program, profile, blocks)
        _require_best_duels(program, rule, support, option, profile.voters)
        solution = budget.maximise(program, (), share=0.5)
        if solution.values is None:
            return _refusal(solution)
        counts = np.array([[duel.value(solution.values) for duel in row] for row in support])
        scores = rule.scores(counts, profile.voters)
    scores = rule.rounded(scores, profile.voters)
    return True if scores[option] == scores.max() else None


def _refusal(solution: Solution) -> bool | None:
    return False if solution.status == "infeasible" else None


def _points(
    program: Program, profile: Profile, rule: ScoringRule, blocks: list[_Block]
) -> list[_Sum]:
    """Each option's points, with a variable for each position that a tied group can start at."""
    settled = point_ranges(profile.at_least, rule)[0] * ~profile.unknown.any(axis=2)
    points = [_Sum(total, []) for total in profile.total(settled).tolist()]
    for block in blocks:
        size, count, leaders = len(block.options), block.count, block.leaders
        up, level, down = spans(block.at_least)
        occupants: list[list[tuple[int, float]]] = [[] for _ in range(size)]
        position = {}
        for x in np.unique(leaders).tolist():
            starts = np.arange(up[x], size - down[x] - level[x] + 1)
            variables = program.variables(len(starts), upper=count, integer=True).tolist()
            program.require(
                ((variable, 1) for variable in variables), at_least=count, at_most=count
            )
            position[x] = _Sum(0, list(zip(variables, starts.tolist(), strict=True)))
            for variable, start in zip(variables, starts.tolist(), strict=True):
                for place in occupants[start : start + level[x]]:
                    place.append((variable, 1))
            earned = rule.points_at(block.start + starts, level[x]).tolist()
            for member in block.options[leaders == x]:
                points[member].terms += zip(variables, earned, strict=True)
        for place in occupants:
            program.require(place, at_least=count, at_most=count)
        above = strictly_above(block.at_least)
        for x, y in np.argwhere(above & ~(above @ above)).tolist():
            if x in position and y in position:
                gap = position[y].terms + position[x].times(-1)
                program.require(gap, at_least=count * level[x])
    return points


def _require_most_points(
    program: Program, rule: ScoringRule, points: list[_Sum], option: int
) -> None:
    unit = abs(rule.points).max() * rule.weight.max() or 1
    settled = rule.scores(np.array([total.constant for total in points])) / unit
    own = points[option].times(rule.weight[option] / unit)
    for rival, total in enumerate(points):
        lead = own + total.times(-rule.weight[rival] / unit)
        program.require(lead, at_least=settled[rival] - settled[option])


def _support(program: Program, profile: Profile, blocks: list[_Block]) -> list[list[_Sum]]:
    """The head-to-head counts, with a variable for each open pair and no cycle of three."""
    support = [[_Sum(known, []) for known in row] for row in profile.support().tolist()]
    for block in blocks:
        count, leaders, options = block.count, block.leaders.tolist(), block.options.tolist()
        unknown = incomparable(block.at_least)
        groups = sorted(set(leaders))
        over = {}
        for x, y in combinations(groups, 2):
            lower, upper = count * int(block.at_least[x, y]), count * int(not block.at_least[y, x])
            over[x, y] = int(program.variables(1, lower=lower, upper=upper, integer=True)[0])
        for x, y, z in combinations(groups, 3):
            cycle = [(over[x, y], 1), (over[y, z], 1), (over[x, z], -1)]
            program.require(cycle, at_least=0, at_most=count)
        for x, y in np.argwhere(unknown).tolist():
            duel = support[options[x]][options[y]]
            if leaders[x] < leaders[y]:
                duel.terms.append((over[leaders[x], leaders[y]], 1))
            else:
                duel.terms.append((over[leaders[y], leaders[x]], -1))
                duel.constant += count
    return support


def _require_best_duels(
    program: Program, rule: PairwiseRule, support: list[list[_Sum]], option: int, voters: int
) -> None:
    size = len(support)
    rivals = [x for x in range(size) if x != option]
    if rule.name == "maximin":
        # The option gets at least `score` from every duel, and each rival at most that from one.
        (score,) = program.variables(1, upper=voters)
        for x in rivals:
            duel = support[option][x]
            program.require([*duel.terms, (score, -1)], at_least=-duel.constant)
            duels = support[x][:x] + support[x][x + 1 :]
            is_worst = program.binaries(size - 1)
            program.require(((variable, 1) for variable in is_worst), at_least=1)
            for duel, chosen in zip(duels, is_worst, strict=True):
                terms = [*duel.terms, (score, -1), (chosen, voters)]
                program.require(terms, at_most=voters - duel.constant)
        return
    balance: list[list[tuple[int, float]]] = [[] for _ in range(size)]
    for x, y in combinations(range(size), 2):
        # The margin is positive for a win, negative for a loss, and otherwise 0.
        wins, loses = program.binaries(2)
        margin, offset = support[x][y].times(2), voters - 2 * support[x][y].constant
        program.require([(wins, 1), (loses, 1)], at_most=1)
        program.require([*margin, (wins, -1), (loses, voters)], at_least=offset)
        program.require([*margin, (wins, -voters), (loses, 1)], at_most=offset)
        balance[x] += [(wins, 1), (loses, -1)]
        balance[y] += [(wins, -1), (loses, 1)]
    for x in rivals:
        program.require(balance[option] + _Sum(0, balance[x]).times(-1), at_least=0)
