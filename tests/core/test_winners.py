import pytest

from regretless import Vote
from regretless.solver import Budget
from regretless.winners.possible import lifted
from regretless.winners.programs import can_win
from tests.core.brute_force import RULES, all_scores, orders_of, random_cases


@pytest.mark.parametrize("rule", RULES)
def test_winners_equal_brute_force(rule):
    for case in random_cases(rule, count=20):
        necessary, possible = case.vote.necessary_winners(), case.vote.possible_winners()
        assert necessary == case.named(case.wins.all(axis=0))
        assert possible == case.named(case.wins.any(axis=0))
        assert necessary.exact
        assert possible.exact


@pytest.mark.parametrize("rule", ["borda", "biased points", "maximin", "copeland"])
def test_the_program_alone_finds_the_possible_winners(rule):
    for case in random_cases(rule, count=12):
        for option, wins in enumerate(case.wins.any(axis=0).tolist()):
            profile = lifted(case.vote.profile(), option)
            assert can_win(profile, case.vote.rule, option, Budget(60)) is wins


def test_without_solver_time_the_winners_are_labelled_bounds(monkeypatch):
    monkeypatch.setattr(Budget, "spent", True)
    bounds = 0
    for case in random_cases("copeland"):
        necessary, possible = case.vote.necessary_winners(), case.vote.possible_winners()
        always, ever = case.named(case.wins.all(axis=0)), case.named(case.wins.any(axis=0))
        assert set(necessary) <= set(always) <= set(ever) <= set(possible)
        assert necessary == always or not necessary.exact
        assert possible == ever or not possible.exact
        bounds += not possible.exact
    assert bounds


def test_under_2_approval_the_option_of_least_regret_may_be_unable_to_win():
    vote = Vote(list("ABCDE"), ["x", "y", "z"], "2-approval")
    vote.tell("x", ["E"], rest="above")
    vote.tell("y", ["E"], rest="above")
    vote.tell("z", ["E"], rest="below")
    result = vote.result()
    assert (result.winners, result.max_regret) == (("E",), 2)
    assert vote.possible_winners() == tuple("ABCD")
    scores = all_scores(orders_of(vote), "2-approval")
    assert (scores[:, 4] < scores.max(axis=1)).all()
