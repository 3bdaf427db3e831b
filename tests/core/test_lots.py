"""The outcomes that a lot can give, against a count under every listed order."""

from itertools import permutations
from random import Random

import pytest

from regretless import Vote


def counted(options, rankings, rule, goal):
    vote = Vote(options, map(str, range(len(rankings))), rule, goal)
    for voter, ranking in enumerate(rankings):
        vote.tell(str(voter), ranking, rest="below")
    return vote


@pytest.mark.parametrize(
    ("rule", "goal"), [("instant-runoff", "winner"), ("stv", "top2"), ("proportional", "top3")]
)
def test_the_lots_are_exactly_the_outcomes_of_all_listed_orders(rule, goal):
    ties = 0
    for seed in range(20):
        random = Random(seed)
        names = "ABCDE"[: 5 if seed < 3 else 4]
        rankings = [random.sample(names, random.randint(1, 4)) for _ in range(random.randint(2, 6))]

        def elected(order, rankings=rankings):
            return frozenset(counted(order, rankings, rule, goal).result().winners)

        vote = counted(list(names), rankings, rule, goal)
        lots = vote.rule.standing(vote.profile(), vote.goal).lots()
        found = {frozenset(names[x] for x in each): order for each, order in lots.items()}
        assert found.keys() == set(map(elected, permutations(names)))
        assert all(elected([names[x] for x in order]) == each for each, order in found.items())
        ties += len(found) > 1
    assert ties > 2
