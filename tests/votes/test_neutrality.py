"""The order in which the options were typed decides nothing, and a lot is fair."""

from collections import Counter
from random import Random

import pytest

from regretless_bot.votes import events, lifecycle, member_events
from regretless_bot.votes.analysis import Analysis
from regretless_bot.votes.model import Place, VoteState
from regretless_bot.votes.spec import Option, Terms

NAMES = list("ABCDE")
TERMS = [
    Terms(),
    Terms(goal="top2"),
    Terms(goal="ranking"),
    Terms(rule="plurality"),
    Terms(rule="maximin"),
    Terms(rule="schulze", goal="top2"),
    Terms(rule="instant-runoff"),
    Terms(rule="stv", goal="top2"),
    Terms(rule="proportional", goal="top3"),
    Terms(rule="approval"),
]


def closed(typed, terms, ballots, opened_at=0):
    options, analysis = tuple(map(Option, typed)), Analysis()
    vote = VoteState("id", Place(1, "Group", size=9), "Title", options, terms, opened_at, 9000)
    steps = [events.Opened()]
    for person, (names, is_above_rest) in enumerate(ballots):
        tiers = tuple((name,) for name in names)
        steps += [member_events.Join(person), member_events.Rank(person, tiers, is_above_rest)]
    for event in [*steps, events.Close()]:
        vote, _ = lifecycle.handle(vote, event, opened_at, analysis)
    return vote


def broken(vote, seed):
    return lifecycle.handle(vote, events.DrawLots(seed), 100, Analysis())[0]


@pytest.mark.parametrize("terms", TERMS, ids=lambda terms: f"{terms.rule} {terms.goal}")
def test_the_typed_order_changes_no_part_of_a_result(terms):
    ties = 0
    for seed in range(8):
        random = Random(seed)
        ballots = [
            (random.sample(NAMES, random.choice([2, 3, 5, 5])), random.random() < 0.7)
            for _ in range(random.choice([2, 3, 4, 4]))
        ]
        if seed % 4 == 0:  # With every rotation of one ballot, no option has an edge.
            ballots = [
                ([NAMES[NAMES.index(name) - step] for name in names], is_above_rest)
                for names, is_above_rest in ballots[:1]
                for step in range(5)
            ]
        first, second = (closed(random.sample(NAMES, 5), terms, ballots) for _ in range(2))
        assert first.outcome == second.outcome and first.chosen == second.chosen
        if first.is_tied:
            ties += 1
            first, second = broken(first, seed), broken(second, seed)
            assert first.outcome == second.outcome and len(first.chosen) == terms.places
    assert ties


@pytest.mark.parametrize("rule", ["borda", "instant-runoff", "schulze"])
def test_a_cycle_is_a_tie_whatever_order_is_drawn_and_each_can_win_the_lot(rule):
    cycle = [(order, True) for order in ("ABC", "BCA", "CAB")]
    votes = [closed("ABC", Terms(rule=rule), cycle, opened_at) for opened_at in range(6)]
    assert len({vote.outcome.lot for vote in votes}) > 1
    assert all(vote.chosen == ("A", "B", "C") for vote in votes)
    wins = Counter(broken(votes[0], seed).chosen for seed in range(45))
    assert len(wins) == 3 and min(wins.values()) >= 8
