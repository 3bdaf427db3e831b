"""Linear and mixed-integer programs. The only file that knows HiGHS."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    import highspy

Terms = Iterable[tuple[int, float]]
"""Pairs of a variable and its coefficient. A repeated variable's coefficients add up."""
Status = Literal["optimal", "time limit", "infeasible", "unbounded"]

_FEASIBILITY_TOLERANCE = 1e-5
_DUAL_TOLERANCE = 1e-7
_SECONDS_TO_BUILD_A_TERM = 2e-6


class SolverError(RuntimeError):
    """HiGHS failed, or returned a point that breaks the program's constraints."""


@dataclass(frozen=True)
class Solution:
    status: Status
    values: NDArray[np.float64] | None
    """The best point found, checked against every constraint outside the solver."""
    objective: float
    """Rescored from `values`; -inf without a point."""
    bound: float
    """No point scores more than this, up to the solver's tolerance."""
    seconds: float = 0.0
    """How long the solver ran."""


@dataclass
class Budget:
    """Solver time that several programs share."""

    seconds: float

    @property
    def spent(self) -> bool:
        return self.seconds <= 0

    def maximise(self, program: "Program", terms: Terms, *, share: float = 1.0) -> Solution:
        """Solve within `share` of the time left. A solver failure uses it up and proves nothing."""
        seconds = self.seconds * share
        try:
            solution = program.maximise(terms, seconds=seconds)
        except SolverError:
            solution = Solution("time limit", None, -math.inf, math.inf, seconds)
        self.seconds -= solution.seconds + program.size * _SECONDS_TO_BUILD_A_TERM
        return solution


class Program:
    """A maximisation problem. Variables are numbered in the order of their creation."""

    def __init__(self) -> None:
        self._lower: list[float] = []
        self._upper: list[float] = []
        self._integer: list[bool] = []
        self._row_lower: list[float] = []
        self._row_upper: list[float] = []
        self._starts = [0]
        self._columns: list[int] = []
        self._coefficients: list[float] = []

    @property
    def size(self) -> int:
        """The number of terms in all constraints."""
        return len(self._columns)

    def variables(
        self, *shape: int, lower: float = 0, upper: float = math.inf, integer: bool = False
    ) -> NDArray[np.intp]:
        first, count = len(self._lower), math.prod(shape)
        self._lower += [lower] * count
        self._upper += [upper] * count
        self._integer += [integer] * count
        return np.arange(first, first + count).reshape(shape)

    def binaries(self, *shape: int) -> NDArray[np.intp]:
        return self.variables(*shape, upper=1, integer=True)

    def require(
        self, terms: Terms, *, at_least: float = -math.inf, at_most: float = math.inf
    ) -> None:
        merged = _merged(terms)
        self._columns += merged.keys()
        self._coefficients += merged.values()
        self._starts.append(len(self._columns))
        self._row_lower.append(at_least)
        self._row_upper.append(at_most)

    def maximise(self, terms: Terms, *, seconds: float) -> Solution:
        if not self._lower:  # HiGHS gives no verdict on a program without variables.
            if max(self._row_lower, default=0) > 0 or min(self._row_upper, default=0) < 0:
                return Solution("infeasible", None, -math.inf, -math.inf)
            return Solution("optimal", np.zeros(0), 0.0, 0.0)

        import highspy  # Slow to load, and most votes never need it.

        cost = np.zeros(len(self._lower))
        for variable, coefficient in _merged(terms).items():
            cost[variable] = coefficient

        highs = highspy.Highs()
        highs.setOptionValue("output_flag", False)
        highs.setOptionValue("time_limit", max(float(seconds), 0.0))
        highs.setOptionValue("mip_rel_gap", 0.0)
        model = highspy.HighsLp()
        model.sense_ = highspy.ObjSense.kMaximize
        model.num_col_, model.num_row_ = len(cost), len(self._row_lower)
        model.col_cost_, model.col_lower_, model.col_upper_ = cost, self._lower, self._upper
        model.row_lower_, model.row_upper_ = self._row_lower, self._row_upper
        model.a_matrix_.format_ = highspy.MatrixFormat.kRowwise
        model.a_matrix_.start_, model.a_matrix_.index_ = self._starts, self._columns
        model.a_matrix_.value_ = self._coefficients
        if mixed_integer := any(self._integer):
            kinds = highspy.HighsVarType
            model.integrality_ = [kinds.kInteger if i else kinds.kContinuous for i in self._integer]
        if highs.passModel(model) == highspy.HighsStatus.kError:
            raise SolverError("HiGHS refused the program")
        outcomes = highspy.HighsModelStatus
        _run(highs)
        outcome, took = highs.getModelStatus(), highs.getRunTime()
        if outcome == outcomes.kInfeasible:
            return Solution("infeasible", None, -math.inf, -math.inf, took)
        if outcome in (outcomes.kUnbounded, outcomes.kUnboundedOrInfeasible):
            return Solution("unbounded", None, -math.inf, math.inf, took)
        if outcome not in (outcomes.kOptimal, outcomes.kTimeLimit):
            raise SolverError(f"HiGHS stopped with: {highs.modelStatusToString(outcome)}")

        info = highs.getInfo()
        values, objective = None, -math.inf
        if info.primal_solution_status == int(highspy.SolutionStatus.kSolutionStatusFeasible):
            values = self._checked(np.array(highs.getSolution().col_value))
            objective = float(cost @ values)
        if outcome == outcomes.kOptimal:
            return Solution("optimal", values, objective, objective, took)
        has_bound = mixed_integer and math.isfinite(info.mip_dual_bound)
        bound = max(info.mip_dual_bound, objective) if has_bound else math.inf
        return Solution("time limit", values, objective, bound, took)

    def _checked(self, values: NDArray[np.float64]) -> NDArray[np.float64]:
        values = np.clip(np.where(self._integer, values.round(), values), self._lower, self._upper)
        count = len(self._row_lower)
        rows = np.repeat(np.arange(count), np.diff(self._starts))
        products = values[self._columns] * self._coefficients
        totals = np.bincount(rows, products, count)
        slack = _FEASIBILITY_TOLERANCE * (1 + np.bincount(rows, np.abs(self._coefficients), count))
        if (totals + slack < self._row_lower).any() or (totals - slack > self._row_upper).any():
            raise SolverError("HiGHS returned a point that breaks a constraint")
        return values


@dataclass(frozen=True)
class Transport:
    columns: NDArray[np.intp]
    """Where each row goes."""
    is_tight: NDArray[np.bool_]
    is_full: NDArray[np.bool_]
    """The optimal solutions are those that use only tight cells and fill these columns."""


def transport(
    costs: NDArray[np.float64], room: NDArray[np.intp], fill: NDArray[np.bool_] | None = None
) -> Transport | None:
    """Send each row to a column with `room`, at the least cost, and `fill` some columns.

    An infinite cost forbids a cell. None if it cannot be done.
    """
    import highspy

    # One more row takes up the spare room. Prices on the columns then change no solution.
    count, width = costs.shape
    costs = np.vstack([costs, np.zeros(width) if fill is None else np.where(fill, np.inf, 0)])
    is_allowed = np.isfinite(costs) & (room > 0)
    if room.sum() < count or not is_allowed[:count].any(axis=1).all():
        return None
    costs = costs + _first_prices(costs[:count], room)
    costs[:count] -= np.where(is_allowed, costs, np.inf)[:count].min(axis=1, keepdims=True)
    rows, columns = np.nonzero(is_allowed)
    cells, totals = len(rows), np.concatenate([np.ones(count), [room.sum() - count], room])
    highs = highspy.Highs()
    highs.setOptionValue("output_flag", False)
    highs.setOptionValue("presolve", "off")
    highs.setOptionValue("solver", "simplex")  # Its corners are whole numbers here.
    highs.setOptionValue("simplex_dual_edge_weight_strategy", 1)  # Devex: three times as fast.
    highs.addRows(len(totals), totals, totals, 0, [], [], [])
    highs.addCols(
        cells,
        costs[is_allowed],
        np.zeros(cells),
        np.full(cells, np.inf),
        2 * cells,
        np.arange(0, 2 * cells, 2),
        np.column_stack([rows, count + 1 + columns]).ravel(),
        np.ones(2 * cells),
    )
    _run(highs)
    if (outcome := highs.getModelStatus()) == highspy.HighsModelStatus.kInfeasible:
        return None
    if outcome != highspy.HighsModelStatus.kOptimal:
        raise SolverError(f"HiGHS stopped with: {highs.modelStatusToString(outcome)}")
    solution = highs.getSolution()
    is_used, is_tight = np.array(solution.col_value) > 0.5, np.zeros_like(is_allowed)
    is_tight[is_allowed] = is_used | (np.array(solution.col_dual) < _DUAL_TOLERANCE)
    return Transport(columns[is_used][:count], is_tight[:count], ~is_tight[count])


def _first_prices(costs: NDArray[np.float64], room: NDArray[np.intp]) -> NDArray[np.float64]:
    """A guess that shortens the search: how much cheaper a column is than the last one needed."""
    is_finite = np.isfinite(costs)
    means = costs.sum(axis=0, where=is_finite) / is_finite.sum(axis=0).clip(1)
    order = means.argsort()
    last = order[room[order].cumsum().searchsorted(len(costs))]
    return np.asarray((means[last] - means).clip(0))


def _run(highs: "highspy.Highs") -> None:
    import highspy

    outcomes = highspy.HighsModelStatus
    highs.setOptionValue("threads", 1)
    # HiGHS keeps the pool of threads from its first solve, and refuses any other count.
    highs.run()
    if foreign_pool := highs.getModelStatus() == outcomes.kNotset:
        highs.setOptionValue("threads", 0)  # Whatever pool there is.
        highs.run()
    if highs.getModelStatus() == outcomes.kUnboundedOrInfeasible:
        highs.setOptionValue("presolve", "off")  # Presolve cannot tell the two apart.
        highs.run()
    if not foreign_pool:
        highspy.Highs.resetGlobalScheduler(True)  # Or ours would stop other code in turn.


def _merged(terms: Terms) -> dict[int, float]:
    merged: dict[int, float] = {}
    for variable, coefficient in terms:
        merged[int(variable)] = merged.get(int(variable), 0.0) + float(coefficient)
    return merged
