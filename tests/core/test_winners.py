import pytest

from regretless.solver import Budget
from regretless.winners.possible import lifted
from regretless.winners.programs import can_win
from tests.core.brute_force import RULES, random_cases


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
