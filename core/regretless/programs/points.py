"""Completions under a rule with points."""

import numpy as np

from regretless.no_opinion import aside_in, places_moved, sunk
from regretless.orders import spans, strictly_above
from regretless.profile import Profile
from regretless.programs.blocks import Block, Sum
from regretless.regret.points import Points
from regretless.regret.scoring import point_ranges
from regretless.solver import Program


def points_in(program: Program, profile: Profile, rule: Points, blocks: list[Block]) -> list[Sum]:
    """Each option's points, with a variable for each position that a tied group can start at."""
    settled = point_ranges(sunk(profile.at_least), rule)[0] * ~profile.unknown.any(axis=2)
    settled += (rule.points[1] - rule.points[0]) * places_moved(aside_in(profile.at_least))
    points = [Sum(total, []) for total in profile.total(settled).tolist()]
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
            position[x] = Sum(0, list(zip(variables, starts.tolist(), strict=True)))
            for variable, start in zip(variables, starts.tolist(), strict=True):
                for place in occupants[start : start + level[x]]:
                    place.append((variable, 1))
            earned = (block.weight * rule.points_at(block.start + starts, level[x])).tolist()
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


def require_most_points(program: Program, rule: Points, points: list[Sum], option: int) -> None:
    unit = abs(rule.points).max() * rule.weight.max() or 1
    settled = rule.scores(np.array([total.constant for total in points])) / unit
    own = points[option].times(rule.weight[option] / unit)
    for rival, total in enumerate(points):
        lead = own + total.times(-rule.weight[rival] / unit)
        program.require(lead, at_least=settled[rival] - settled[option])
