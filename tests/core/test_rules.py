"""What all rules share: voters' weights, absent voters, fitting, and a first visit."""

import random

import numpy as np
import pytest

from regretless import AdditiveVote, RegretlessError, Vote
from regretless.aggregation import scores
from regretless.explanation import explain
from regretless.orders import Order
from regretless.rules.scoring import checked_points
from regretless.simulation import interview
from regretless.solver import Budget
from regretless.winners.programs import can_win
from tests.core.brute_force import Case, all_scores, random_case, torn_case

SCORED = ["borda", "2-approval", "maximin", "copeland"]
WEIGHTS = [
    [1, 2, 3],
    [0.1, 0.2, 0.3, 1],
    [1 / 3, 2 / 3, 1],
    [1, 7, 40_000],
    [0.731, 1.9137, 2**0.5],
]


def weighted(plain, rule, weights):
    """The same ballots, with these weights."""
    vote = Vote(plain.options, rule=rule)
    orders = plain._current().at_least
    for voter, order, weight in zip(plain.voters, orders, weights, strict=True):
        vote.add_voter(voter, weight)
        vote.set_ballot(voter, Order.of(order))
    return Case(vote, all_scores(orders, rule, voter_weights=weights))


@pytest.mark.parametrize("rule", SCORED)
def test_weighted_voters_match_brute_force(rule, seeds=range(5)):
    for seed in seeds:
        plain = (torn_case(seed, rule) if seed % 3 == 0 else random_case(seed, rule, most=500)).vote
        weights = random.Random(seed).choices(WEIGHTS[seed % 5], k=len(plain.voters))
        case = weighted(plain, rule, weights)
        vote, options = case.vote, plain.options
        result = vote.result()
        assert (result.max_regret, result.exact) == (
            pytest.approx(case.pmr.max(axis=1).min()),
            True,
        )
        regrets = [[vote.pairwise_regret(a, w) for w in options] for a in options]
        assert np.array(regrets) == pytest.approx(case.pmr, abs=1e-6)
        assert vote.necessary_winners() == case.named(case.wins.all(axis=0))
        assert vote.possible_winners() == case.named(case.wins.any(axis=0))
        option = seed % len(options)
        assert can_win(vote.profile(), vote.rule, option, Budget(9)) == case.wins[:, option].any()
        ranges = np.array([result.score_ranges[name] for name in options]).T
        assert ranges == pytest.approx(np.array([case.scores.min(0), case.scores.max(0)]), abs=1e-6)
        if len(case.scores) <= 500:
            expected = [result.scores[name] for name in options]
            assert expected == pytest.approx(case.scores.mean(axis=0), abs=1e-6)
        assert Vote.from_json(vote.to_json()).result() == result


@pytest.mark.parametrize("rule", SCORED)
def test_questions_to_weighted_voters_end_at_a_true_winner(rule, seeds=(1, 4)):
    for seed in seeds:
        chance = random.Random(seed)
        weights = dict(zip("uvwxyz", chance.choices(WEIGHTS[seed % 5], k=6), strict=True))
        tastes = {voter: {x: chance.random() for x in "ABCD"} for voter in weights}
        vote = Vote(list("ABCD"), weights, rule, voter_weight=weights)
        first, *_ = interview(vote, tastes)
        assert (weights[first.voter], vote.stop_reason()) == (max(weights.values()), "certain")
        places = np.array([list(taste.values()) for taste in tastes.values()])
        full = places[:, :, None] <= places[:, None, :]
        (true,) = all_scores(full, rule, voter_weights=list(weights.values()))
        assert true["ABCD".index(vote.result().winner)] == pytest.approx(true.max())


def test_a_weight_counts_wherever_voters_are_added_up():
    vote = Vote(["A", "B"], ["chair", "bo"], voter_weight={"chair": 2.5}, confidence=0.99)
    assert vote.widest_gap == 3.5
    vote.tell("chair", ["B", "A"])
    assert (vote.stop_reason(), vote.win_chances()) == ("certain", {"A": 0, "B": 1})
    assert scores(vote) == vote.result().scores == {"B": 3, "A": 0.5}
    assert explain(vote).head_to_head[0].for_winner == 2.5
    vote.remove_voter("chair")
    vote.add_voter("chair")
    assert vote.widest_gap == 2


def test_a_weighted_additive_voter_counts_as_copies_do_under_borda():
    table = {x: {"price": i, "size": i * i % 5} for i, x in enumerate("ABCDE")}
    heavy = AdditiveVote(table, ["x", "y"], voter_weight={"x": 3})
    copies = AdditiveVote(table, ["x", "x2", "x3", "y"])
    for vote in (heavy, copies):
        for voter in vote.voters:
            vote.tell(voter, ["B", "D"] if voter == "y" else ["C", "A"])
    for rival in "BCDE":
        assert heavy.pairwise_regret("A", rival) == copies.pairwise_regret("A", rival)
    assert heavy.max_regret(absent=2) == copies.max_regret(absent=2) == heavy.max_regret() + 8


@pytest.mark.parametrize(
    ("weights", "cause"),
    [
        ({"ann": 0}, "must be from"),
        ({"ann": -1}, "must be from"),
        ({"ann": float("nan")}, "must be a number"),
        ({"ann": "2"}, "must be a number"),
        ({"anne": 2}, "Unknown voter"),
        ([2], "mapping"),
    ],
)
def test_a_bad_weight_is_refused(weights, cause):
    with pytest.raises(RegretlessError, match=cause):
        Vote(["A", "B"], ["ann"], voter_weight=weights)


@pytest.mark.parametrize("rule", SCORED)
@pytest.mark.parametrize("goal", ["winner", "top2", "ranking"])
def test_absent_voters_count_as_silent_ones_do(rule, goal):
    for seed in (1, 2):
        vote = random_case(seed, rule, goal, most=20).vote
        vote.threshold = vote.widest_gap
        told = vote.max_regret(absent=2), vote.stop_reason(absent=2)
        assert vote.result(absent=2).max_regret == told[0]
        vote.add_voter("silent")
        vote.add_voter("also silent")
        assert told == (vote.max_regret(), vote.stop_reason())


@pytest.mark.parametrize(("rule", "regret"), [("borda", 199_999), ("maximin", 99_999)])
def test_the_absent_may_be_more_than_a_vote_can_hold(rule, regret):
    vote = Vote(list("ABC"), ["ann"], rule, confidence=0.5)
    vote.tell("ann", list("ABC"))
    assert (vote.max_regret(absent=100_000), vote.stop_reason(absent=100_000)) == (regret, None)
    assert vote.stop_reason() == "certain"
    with pytest.raises(RegretlessError, match="whole number"):
        vote.stop_reason(absent=-1)


def test_a_confidence_covers_the_absent_or_does_not_stop():
    vote = Vote(list("ABCD"), list("stuvw"), confidence=0.9)
    for voter in vote.voters:
        vote.tell(voter, ["A"], rest="below")
    told = vote.result(absent=3)
    assert (told.reason, vote.stop_reason(absent=3)) == ("confidence", "confidence")
    assert vote.stop_reason(absent=100_000) is vote.result(absent=100_000).chance is None
    for voter in "xyz":
        vote.add_voter(voter)
    assert told == vote.result()


def test_a_stop_does_not_count_on_the_absent_turning_up():
    vote = Vote(["A", "B"], ["ann"], [3, 2], head_start={"B": 9}, weight={"A": 2})
    vote.tell("ann", ["A", "B"])
    assert (vote.result().winner, vote.stop_reason(absent=50)) == ("B", None)


@pytest.mark.parametrize("rule", ["2-approval", [1, 1], [1, 1, 0], [5, 5, 2], [0, 0, -1]])
def test_a_first_place_stays_worth_more_than_a_last(rule):
    shrunk = Vote(list("ABC"), ["x"], rule)
    shrunk.tell("x", list("BAC"))
    shrunk.remove_option("C")
    fitted = Vote(list("AB"), ["x"], rule, fit=True)
    fitted.tell("x", list("BA"))
    assert shrunk.result() == fitted.result() == Vote.from_json(fitted.to_json()).result()
    assert shrunk.result().winners == ("B",)
    with pytest.raises(RegretlessError, match="options"):
        Vote(list("AB"), rule=rule)


@pytest.mark.parametrize("rule", ["borda", "schulze", "stv"])
def test_a_shortlist_that_holds_all_the_options_left_is_settled(rule):
    result = Vote(list("AB"), ["x"], rule, "top3", fit=True).result()
    assert (result.ranking, result.reason) == (("A", "B"), "certain")


def test_a_list_of_points_is_checked_without_the_options():
    assert checked_points([1, 1]) == (1, 1)
    for points, cause in [([1, 2], "must not rise"), ([0, 0], "same points"), ([], "list of")]:
        with pytest.raises(RegretlessError, match=cause):
            checked_points(points)


def test_a_whole_ballot_replaces_what_was_said_and_can_be_added_to():
    vote = Vote(list("ABC"), ["x"])
    vote.tell("x", list("ABC"))
    vote.set_ballot("x", Order.empty(3).with_ranking([[2], [1]]))
    vote.tell("x", ["B", "A"])
    for each in (Vote.from_json(vote.to_json()), vote):
        assert each.result().ranking == ("C", "B", "A")
        each.retract("x")
        assert (each.pairwise_regret("C", "B"), each.max_regret()) == (-1, 1)
    with pytest.raises(RegretlessError, match="options of the vote"):
        vote.set_ballot("y", Order.empty(2))
    assert vote.voters == ("x",)
