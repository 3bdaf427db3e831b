"""Systems of strict inequalities `rows @ w > 0`. Rows have length 1."""

import numpy as np

from regretless.profile import Floats, Integers
from regretless.solver import Program, SolverError

THIN = 1e-7
"""A cone narrower than this, the solver's own tolerance, counts as empty."""
_SECONDS = 10.0  # These programs take milliseconds.
_CHAINS = 64
_STEPS = 24


def deepest_point(rows: Floats, rng: np.random.Generator) -> Floats | None:
    """A solution well inside the cone, shaken so that it ties nothing by accident; or None."""
    program = Program()
    w, depth = program.variables(rows.shape[1], lower=-1, upper=1), program.variables(1, upper=1)[0]
    for row in rows.tolist():
        program.require([*zip(w, row, strict=True), (depth, -1)], at_least=0)
    solution = program.maximise([(depth, 1)], seconds=_SECONDS)
    if solution.status != "optimal" or solution.values is None:
        raise SolverError(f"A small linear program ended with: {solution.status}")
    point = solution.values[w]
    if (room := (rows @ point).min(initial=1)) < THIN:
        return None
    return np.asarray(point + rng.uniform(-0.5, 0.5, len(w)) * room / max(len(w), 1))


def clash(fixed: Floats, rows: Floats) -> Integers | None:
    """Some of `rows` that cannot all hold beside `fixed`, which has a solution; or None.

    By Gordan's theorem there is no solution exactly when a mix of the rows sums to zero.
    """
    stacked = np.vstack([rows, fixed])
    program = Program()
    mix = program.variables(len(stacked))
    for column in stacked.T.tolist():
        program.require(zip(mix, column, strict=True), at_least=0, at_most=0)
    program.require(((share, 1) for share in mix[: len(rows)]), at_least=1, at_most=1)
    solution = program.maximise([], seconds=_SECONDS)
    if solution.values is None:
        return None
    return np.flatnonzero(solution.values[: len(rows)] > 0)


def scattered_points(rows: Floats, start: Floats, rng: np.random.Generator) -> Floats:
    """Solutions close to the cone's walls, from hit-and-run walks that begin at `start`."""
    points, found = np.tile(start, (_CHAINS, 1)), [start[None]]
    for step in range(_STEPS):
        points /= np.linalg.norm(points, axis=1, keepdims=True).clip(THIN)
        # Differences between walkers follow the shape of a long, thin cone.
        direction = rng.standard_normal(points.shape)
        if step % 2:
            direction = points - points[rng.permutation(_CHAINS)] + 1e-3 * direction
        direction /= np.linalg.norm(direction, axis=1, keepdims=True).clip(THIN)
        approach = -(direction @ rows.T) / (points @ rows.T).clip(1e-300)
        stride = direction / approach.max(axis=1, initial=0.3, keepdims=True)
        found.append(points + 0.999 * stride)
        points = points + rng.uniform(0, 0.9, (_CHAINS, 1)) * stride
    return np.vstack(found)
