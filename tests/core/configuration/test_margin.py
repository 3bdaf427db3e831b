from itertools import combinations, product

import numpy as np
import pytest

from regretless.configuration import margin
from regretless.configuration.answers import Comparison, differences
from regretless.configuration.margin import Tuning, max_margin, setwise_max_margin
from regretless.configuration.sharing import asking_order, borrowed_utility, spread_and_similarity
from regretless.solver import Program
from tests.bench.shoppers import grid
from tests.core.configuration.small import random_catalogue


def objective_showing(space, answers, shown, tuning):
    """With the configurations fixed, the paper's program is an LP without any products."""
    program, x = Program(), space.one_hot(shown)
    mu = program.variables(1, upper=len(space.sizes))[0]
    objective = [(mu, 1)]
    for i in range(len(shown)):
        w = program.variables(space.width, upper=1)
        objective += zip(w, tuning.quality * x[i] - tuning.sparsity, strict=True)
        for other in np.delete(x, i, axis=0):
            program.require([*zip(w, x[i] - other, strict=True), (mu, -1)], at_least=0)
        for row, tied in zip(*differences(space, answers), strict=True):
            slack = program.variables(1)[0]
            objective.append((slack, -tuning.slack))
            for sign in (1, -1) if tied else (1,):
                terms = [*zip(w, sign * row, strict=True), (slack, 1), (mu, 0 if tied else -1)]
                program.require(terms, at_least=0)
    return program.maximise(objective, seconds=9).objective


@pytest.mark.parametrize(("count", "seed"), list(product((1, 2, 3, 4), range(3))))
def test_the_milp_equals_enumeration(count, seed):
    catalogue, feasible = random_catalogue(seed, sizes=(3, 2, 2), between=(5, 7))
    space, points = catalogue._space, [catalogue._point(x) for x in feasible]
    rng = np.random.default_rng(seed)
    pairs = [rng.choice(len(points), 2, replace=False) for _ in range(2 * seed)]
    answers = [Comparison(points[a], points[b], rng.random() < 0.2) for a, b in pairs]
    tuning = [Tuning(), Tuning(5, 0.01, 1), Tuning(0.5, 0.1, 0.3)][seed]
    worth = {
        frozenset(shown): objective_showing(space, answers, shown, tuning)
        for shown in combinations(points, count)
    }
    seen = set()
    for _ in range(2):
        fit = setwise_max_margin(space, answers, count, tuning, seconds=30, seen=seen)
        assert fit.objective == pytest.approx(max(worth.values()), abs=1e-5)
        assert worth.pop(frozenset(fit.points)) == pytest.approx(fit.objective, abs=1e-5)
        seen.add(frozenset(fit.points))


def test_the_lp_separates_answers_and_absorbs_a_contradiction():
    space = grid(2)._space
    better, level = Comparison((0, 2), (1, 2), False), Comparison((0, 2), (0, 3), True)
    fit = max_margin(space, [better, level], Tuning(), seconds=9)
    assert fit.weights[0] == pytest.approx([1, 0, 0, 0])
    assert fit.objective == pytest.approx(0.9)
    slip = Comparison((1, 2), (0, 2), False)
    fit = max_margin(space, [better] * 3 + [slip], Tuning(slack=0.3), seconds=9)
    assert fit.weights[0, 0] > fit.weights[0, 1]


def test_cross_validation_drops_a_tuning_that_learns_nothing(monkeypatch):
    monkeypatch.setattr(margin, "_GRID", [Tuning(sparsity=50), Tuning()])
    answers = [Comparison((0, 2), (1, 2), False)] * 3
    assert margin.cross_validated(grid(2)._space, answers, seconds=9) == Tuning()


def test_spread_and_similarity_follow_their_definitions():
    members = np.random.default_rng(0).random((3, 4, 6))
    unit = members / np.linalg.norm(members, axis=2, keepdims=True)
    distances = ((unit[:, None, :, None] - unit[None, :, None, :]) ** 2).sum(axis=4)
    spread, similarity = spread_and_similarity(list(members))
    assert spread == pytest.approx([distances[u, u].sum() / 12 / 2 for u in range(3)])
    assert similarity[0, 1:] == pytest.approx(np.exp(-2 * distances[0, 1:].mean(axis=(1, 2))))


def test_the_unknown_member_is_asked_and_borrows_from_the_like_minded():
    unsure, alike, unlike = np.eye(3)[[0, 1]], np.eye(3)[[0, 0]], np.eye(3)[[2, 2]]
    assert asking_order([alike, unsure, unlike], [1, 1, 1])[0] == 1
    own, borrowed = borrowed_utility([unsure, alike, unlike], 0)
    assert own < 1
    assert borrowed[0] > 5 * borrowed[2]
    assert borrowed_utility([unsure, alike, unlike], 1)[0] == 1
