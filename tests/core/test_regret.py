from itertools import permutations

import numpy as np
import pytest

from regretless import Vote
from regretless.expectation import sampled_scores
from regretless.goals import Goal
from regretless.orders import Order
from regretless.profile import Profile
from regretless.result import result_of
from regretless.rules import parse_rule
from regretless.solver import Budget
from tests.core.brute_force import RULES, answer_regret, random_cases, torn_case


@pytest.mark.parametrize("rule", RULES)
def test_pairwise_regret_equals_brute_force(rule):
    for case in random_cases(rule):
        cheap = case.vote.rule.regrets(case.vote.profile())
        assert (cheap.lower <= case.pmr + 1e-8).all()
        assert (cheap.upper >= case.pmr - 1e-8).all()
        names = case.vote.options
        found = [[case.vote.pairwise_regret(a, w) for w in names] for a in names]
        np.testing.assert_allclose(found, case.pmr, atol=1e-8)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize(("goal", "top"), [("winner", 1), ("top2", 2), ("ranking", None)])
def test_result_equals_brute_force(rule, goal, top):
    for case in random_cases(rule, goal, count=12):
        vote, pmr = case.vote, case.pmr
        least = min(answer_regret(pmr, order, top) for order in permutations(range(len(pmr))))
        assert vote.stop_reason() == ("certain" if least == 0 else None)
        assert vote.max_regret() == pytest.approx(least)

        result = vote.result()
        order = [vote.options.index(name) for name in result.ranking]
        assert result.exact
        assert result.max_regret == pytest.approx(least)
        assert answer_regret(pmr, order, top) == pytest.approx(least)
        assert result.certain == tuple(
            (pmr[order[:place], x] <= 0).all() and (pmr[x, order[place:]] <= 0).all()
            for place, x in enumerate(order)
        )
        for name, scores in zip(vote.options, case.scores.T, strict=True):
            assert result.scores[name] == pytest.approx(scores.mean(), abs=1e-8)
            assert result.score_ranges[name] == pytest.approx((scores.min(), scores.max()))
        level = set(case.named(pmr[order[0]] == 0)) - set(result.winners)
        assert set(result.may_tie) == level
        if least == 0:
            assert result.rival is None
        else:
            assert np.isclose(pmr[:, vote.options.index(result.rival)], least).any()
        if least == 0 and top == 1:
            assert result.winners == case.named(case.wins.all(axis=0))


@pytest.mark.parametrize("rule", ["borda", "maximin", "copeland"])
def test_threshold_stops_exactly_at_the_regret(rule):
    for case in random_cases(rule):
        if (least := case.pmr.max(axis=1).min()) > 0:
            case.vote.threshold = least - 0.01
            assert case.vote.stop_reason() is None
            case.vote.threshold = least
            assert case.vote.stop_reason() == "threshold"
            assert case.vote.next_question() is None


@pytest.mark.parametrize(
    ("rule", "gap"), [("borda", 9), ("veto", 3), ([5, 2], 15), ("maximin", 3), ("copeland", 3)]
)
def test_widest_gap_is_the_regret_with_nothing_known(rule, gap):
    vote = Vote(list("ABCD"), ["x", "y", "z"], rule)
    assert vote.max_regret() == gap
    vote.tell("x", ["A"], rest="below")
    assert vote.widest_gap == gap


def test_fractional_points_draw_level():
    vote = Vote(list("ABCD"), ["x", "y"], rule=[0.3, 0.2, 0.1, 0])
    vote.tell("x", list("ABCD"))
    vote.tell("y", list("DCBA"))
    result = vote.result()
    assert (result.winners, result.reason) == (tuple("ABCD"), "certain")


@pytest.mark.parametrize("rule", ["maximin", "copeland", [9, 5, 5, 2, 0]])
def test_loose_bounds_are_tightened_to_the_truth(rule):
    loose = 0
    for seed in range(30, 42):
        case = torn_case(seed, rule)
        assert case.vote.max_regret() == pytest.approx(case.pmr.max(axis=1).min())
        regrets = case.vote.rule.regrets(case.vote.profile())
        loose += (regrets.upper > case.pmr + 1e-8).any()
        found = [[regrets.pair(a, w) for w in range(5)] for a in range(5)]
        np.testing.assert_allclose(found, case.pmr, atol=1e-8)
        np.testing.assert_allclose(regrets.lower, case.pmr, atol=1e-8)
    assert loose


def test_without_solver_time_the_regret_is_a_labelled_bound(monkeypatch):
    monkeypatch.setattr(Budget, "spent", True)
    bounds = 0
    for seed in range(85, 100):
        case = torn_case(seed, "copeland")
        result = case.vote.result()
        true_regret = case.pmr[case.vote.options.index(result.winner)].max()
        assert result.max_regret >= true_regret
        assert result.reason is None or true_regret == 0
        assert not result.exact or result.max_regret == case.pmr.max(axis=1).min()
        bounds += not result.exact
    assert bounds


@pytest.mark.parametrize("rule", ["maximin", "copeland"])
def test_sampled_scores_are_close_to_the_true_mean(rule):
    for case in random_cases(rule, count=8):
        samples = sampled_scores(case.vote.profile(), case.vote.rule)
        assert (
            abs(samples.mean(axis=0) - case.scores.mean(axis=0))
            <= case.scores.std(axis=0) / 4 + 1e-9
        ).all()
        assert set(map(tuple, samples)) <= set(map(tuple, case.scores.round(9)))


def test_a_threshold_worked_out_from_a_percentage_is_met():
    vote = Vote(["A", "B"], ["x"], rule=[29, 0], threshold=0.29 * 100)
    assert vote.threshold < vote.max_regret()
    assert vote.stop_reason() == "threshold"


@pytest.mark.parametrize(("rule", "score"), [("maximin", 20_000_001), ("copeland", 2)])
def test_millions_of_equal_ballots_are_counted_exactly(rule, score):
    orders = [Order.empty(3).with_ranking([[x]], over=[1 - x, 2]) for x in (0, 1)]
    profile = Profile.of("ABC", orders, [20_000_001, 3])
    result = result_of(profile, parse_rule(rule, "ABC"), Goal(1))
    assert (result.winner, result.reason) == ("A", "certain")
    assert result.scores["A"] == score
