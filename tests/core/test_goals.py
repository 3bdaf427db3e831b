from itertools import combinations

import numpy as np
import pytest

from regretless import goals
from regretless.goals import Goal


@pytest.mark.parametrize("top", [2, 3, 5])
def test_the_shortlist_is_the_earliest_of_least_regret(top):
    random = np.random.default_rng(top)
    for _ in range(40):
        pmr = random.integers(0, 12, (8, 8)) * (random.random((8, 8)) < 0.4) * (1 - np.eye(8))
        regrets = {
            chosen: np.delete(pmr[list(chosen)], chosen, axis=1).max()
            for chosen in combinations(range(8), top)
        }
        best = min(regrets, key=regrets.get)
        answer = Goal(top).answer(pmr)
        assert (tuple(sorted(answer.ranking[:top])), answer.regret) == (best, regrets[best])
        assert answer.minimal


def test_a_search_cut_short_keeps_a_true_regret_and_says_so(monkeypatch):
    monkeypatch.setattr(goals, "_SEARCH_STEPS", 1)
    pmr = np.random.default_rng(0).random((8, 8)) * (1 - np.eye(8))
    answer = Goal(3).answer(pmr)
    assert not answer.minimal
    assert answer.regret == pmr[answer.ranking[:3]][:, answer.ranking[3:]].max()
