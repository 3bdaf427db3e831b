import random

import pytest

from regretless import Vote
from regretless.explanation import HeadToHead, RuleVerdict, explain

OPTIONS = ["Thai", "Pizza", "Sushi", "Tacos"]


def held(ballots, options=OPTIONS, **settings):
    vote = Vote(options, map(str, range(len(ballots))), **settings)
    for voter, ballot in zip(vote.voters, ballots, strict=True):
        vote.tell(voter, ballot)
    return vote


def test_head_to_head_counts_every_voter_once():
    ballots = [["Thai", "Pizza"]] * 3 + [["Pizza", "Thai"], [{"Thai", "Pizza"}], [], []]
    assert explain(held(ballots, OPTIONS[:2])).head_to_head == (HeadToHead("Pizza", 3, 1, 1, 2),)


def test_a_borda_winner_that_a_majority_would_replace():
    ballots = [["Thai", "Pizza", "Sushi"]] * 3 + [["Pizza", "Sushi", "Thai"]] * 2
    found = explain(held(ballots, OPTIONS[:3]))
    assert (found.winner, found.beaten_by) == ("Pizza", ("Thai",))
    assert RuleVerdict("copeland", ("Thai",), True) in found.other_rules
    assert "borda" not in [verdict.rule for verdict in found.other_rules]
    assert explain(held([*ballots, []], OPTIONS[:3])).beaten_by == ()


def test_a_head_start_is_compared_with_the_plain_rule():
    found = explain(held([OPTIONS], head_start={"Tacos": 9}))
    assert found.winner == "Tacos"
    assert found.other_rules[0] == RuleVerdict("borda", ("Thai",), True)


@pytest.mark.parametrize("seed", range(6))
def test_verdicts_are_what_a_vote_under_that_rule_says(seed):
    chance = random.Random(seed)
    ballots = [chance.sample(OPTIONS, chance.randint(3, 4)) for _ in range(5)]
    for verdict in explain(held(ballots)).other_rules:
        result = held(ballots, rule=verdict.rule).result()
        assert (verdict.winners, verdict.certain) == (result.winners, result.max_regret == 0)
