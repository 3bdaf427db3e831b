"""Weights, against counts in which a voter of weight n is n voters."""

from contextlib import suppress
from dataclasses import replace
from itertools import permutations, product
from random import Random

import pytest

from regretless import Vote
from regretless_bot.limits import Refusal
from regretless_bot.votes import electorate, events, lifecycle, regulars, secrecy
from regretless_bot.votes.analysis import Analysis
from regretless_bot.votes.member_events import Join, Rank
from regretless_bot.votes.model import Past, Place, VoteState
from regretless_bot.votes.roll import Entry, Roll
from regretless_bot.votes.spec import MOTION, MOTION_OPTIONS, PROPORTIONAL, SCOTTISH, Option, Terms

NAMES = "ABC"
ORDERS = list(permutations(NAMES))


def closed(weights, ballots, turns=None, vote_id="id", **terms):
    """Person n has `weights[n - 1]`. Also returns whether it would have closed by itself."""
    turns = turns or {}
    roll = Roll(tuple(Entry(f"P{n}", weight=w, person=n) for n, w in enumerate(weights, 1)), True)
    options = MOTION_OPTIONS if terms.get("rule") == MOTION else tuple(map(Option, NAMES))
    past = Past(surplus_weight=sum(turns.values()) - len(turns))
    vote = VoteState(vote_id, Place(1, "G", size=30), "T", options, Terms(**terms), 0, 9000)
    vote, analysis = replace(vote, roll=roll, past=past), Analysis()
    steps = [events.Opened()]
    for person, order in ballots.items():
        said = order if isinstance(order, Rank) else Rank(person, tuple(zip(order)))
        steps += [Join(person, weight=turns.get(person, 1)), said]
    for event in steps:
        vote, _ = lifecycle.handle(vote, event, 1, analysis)
    vote, _ = lifecycle.handle(vote, events.Tick(), 1000, analysis)
    is_early = vote.course.settles_at is not None or not vote.is_open
    with suppress(Refusal):
        vote, _ = lifecycle.handle(vote, events.Close(), 1001, analysis)
    return vote, is_early


def winners(rule, copies, ballots, options):
    count = Vote(options, rule=rule)
    for person, order in ballots.items():
        for copy in range(copies[person - 1]):
            count.add_voter(f"{person} {copy}")
            count.tell(f"{person} {copy}", list(order))
    return set(count.result().winners)


@pytest.mark.parametrize(
    "rule", ["borda", "plurality", "veto", "maximin", "copeland", "instant-runoff", "schulze"]
)
def test_results_and_certainty_allow_for_the_weight_of_the_absent(rule):
    settled = open_to_change = 0
    for seed in range(24):
        random = Random(seed)
        halves = [random.choice([1, 2, 2, 3, 6]) for _ in range(5)]
        turns = {random.randint(1, 5): 2} if seed % 3 == 0 else {}
        copies = [each * turns.get(person, 1) for person, each in enumerate(halves, 1)]
        ballots = {n: random.choice(ORDERS[:3]) for n in range(1, 4 + (seed % 4 > 0))}
        vote, is_early = closed([each / 2 for each in halves], ballots, turns, rule=rule)
        outcome, absent = vote.outcome, range(len(ballots) + 1, 6)
        assert 2 * electorate.absent_weight(vote, ballots) == sum(halves[len(ballots) :])
        expected = winners(rule, copies, ballots, outcome.lot)
        assert set(outcome.winners) & expected and (vote.is_tied or {*outcome.winners} == expected)
        if outcome.absent_mattered and not is_early:
            open_to_change += 1
            continue
        settled += 1
        for rest in product(ORDERS, repeat=len(absent)):
            whole = ballots | dict(zip(absent, rest, strict=True))
            assert winners(rule, copies, whole, outcome.lot) == set(outcome.winners), seed
    assert settled and open_to_change


def test_the_weight_of_those_who_voted_counts_against_the_absent():
    vote, is_early = closed([5, 1, 1], {1: "ABC"})
    assert is_early and not vote.outcome.absent_mattered


@pytest.mark.parametrize(
    ("weights", "is_shown"),
    [
        ([2, 1, 1, 1, 1, 1], False),
        ([2, 2, 1, 1, 1, 1], False),
        ([2, 2, 2, 2, 1, 1], False),
        ([2, 2, 2, 1, 1, 1], True),
        ([2, 2, 2, 2, 2, 2], True),
    ],
)
def test_figures_need_a_crowd_of_each_weight_unless_ballots_are_open(weights, is_shown):
    ballots = dict(enumerate(ORDERS, 1))
    assert closed(weights, ballots)[0].outcome.has_figures == is_shown
    assert closed(weights, ballots, names=True)[0].outcome.has_figures


def test_weights_that_move_between_rounds_single_nobody_out():
    ballots = dict(enumerate(ORDERS, 1))
    first, _ = closed([2, 2, 2, 1, 1, 1], ballots)
    same, _ = closed([2, 2, 2, 1, 1, 1], ballots, vote_id="same")
    moved, _ = closed([2, 2, 1, 2, 1, 1], ballots, vote_id="moved")
    assert secrecy.is_safe_beside(same, [first]) and not secrecy.is_safe_beside(moved, [first])


def test_a_weight_that_moves_after_a_result_costs_the_next_its_figures():
    vote, _ = closed([2, 2, 2, 1, 1, 1, 1], dict(enumerate([*ORDERS, ORDERS[0]], 1)))
    vote.terms, analysis = replace(vote.terms, voters=vote.roll.entries), Analysis()
    assert vote.outcome.has_figures
    change = events.RollChanged((Entry("Chair", weight=2, person=4),), (Entry("P4"),))
    for event in (events.Reopen(9000), change, events.Close()):
        vote, _ = lifecycle.handle(vote, event, 2000, analysis)
    assert vote.outcome.votes_cast == 11 and vote.outcome.withheld


def test_a_voter_who_outweighs_the_rest_is_guarded_like_a_lone_one():
    ballots = dict(enumerate(ORDERS[:4], 1))
    vote, _ = closed([9, 1, 1, 1], ballots, goal="ranking")
    assert vote.outcome.is_small
    vote, _ = lifecycle.handle(vote, events.RemoveOptions(("A",)), 2000, Analysis())
    with pytest.raises(Refusal):
        lifecycle.handle(vote, events.Reopen(9000), 2001, Analysis())


def test_regulars_outlast_as_many_misses_as_they_have_votes_and_quick_rounds_are_no_miss():
    start = [([1, 2, 3], True), ([1, 2], True), ([1, 2, 4], True)]
    assert regulars.among(start) == [1, 2, 4]
    assert regulars.among([*start, *[([1], True)] * 2]) == [1, 2]
    assert regulars.among([*start, *[([1], True)] * 3]) == [1]
    assert regulars.among([*start, *[([1], False)] * 5]) == [1, 2, 4]


def best_by_marks(weights, marks):
    """Each has a mark for each option: 0 fine, 1 if need be, 2 no."""
    costs = {
        name: [
            sum(w for w, said in zip(weights, marks, strict=True) if said[n] == m) for m in (2, 1)
        ]
        for n, name in enumerate(NAMES)
    }
    return {name for name in NAMES if costs[name] == min(costs.values())}


def test_weighted_approval_against_every_ballot_of_the_absent():
    every, settled = list(product(range(3), repeat=3)), 0
    for seed in range(60):
        random = Random(seed)
        halves, marks = random.choices([1, 2, 3, 6], k=5), random.choices(every, k=4)
        ballots = {}
        for person, said in enumerate(marks, 1):
            yes, maybe, no = (
                tuple(n for n in NAMES if said[NAMES.index(n)] == m) for m in range(3)
            )
            ballots[person] = Rank(person, (yes,), if_need_be=maybe, cannot=no)
        vote, is_early = closed([each / 2 for each in halves], ballots, rule="approval")
        expected = best_by_marks(halves[:4], marks)
        assert set(vote.outcome.tie.left if vote.is_tied else vote.chosen) == expected, seed
        if is_early or not vote.outcome.absent_mattered:
            settled += 1
            assert all(best_by_marks(halves, [*marks, last]) == expected for last in every), seed
    assert 0 < settled < 60


@pytest.mark.parametrize("rule", [PROPORTIONAL, SCOTTISH])
def test_weighted_seats_against_copies_and_every_ballot_of_the_absent(rule):
    def seated(weights, ballots, lot):
        count = Vote(lot, rule=rule, goal="top2")
        for person, order in ballots.items():
            for copy in range(weights[person - 1]):
                count.add_voter(f"{person} {copy}")
                count.tell(f"{person} {copy}", list(order))
        return set(count.result().ranking[:2])

    compared = settled = 0
    for seed in range(30):
        random = Random(seed)
        weights = random.choices([1, 2, 3, 7], k=5)
        ballots = {person: random.choice(ORDERS) for person in range(1, 5)}
        vote, is_early = closed(weights, ballots, rule=rule, goal="top2")
        if vote.is_tied:
            continue
        compared += 1
        assert set(vote.chosen) == seated(weights, ballots, vote.outcome.lot), seed
        if is_early or not vote.outcome.absent_mattered:
            settled += 1
            for last in ORDERS:
                assert set(vote.chosen) == seated(weights, ballots | {5: last}, vote.outcome.lot)
    assert 0 < settled < compared


def carries(weights, sides):
    cast = list(zip(weights, sides, strict=True))
    return sum(w * {"For": 1, "Against": -1, "Abstain": 0}[side] for w, side in cast) > 0


def test_weighted_motions_against_every_ballot_of_the_absent():
    every, changeable = ("For", "Against", "Abstain"), 0
    for seed in range(60):
        random = Random(seed)
        halves, sides = random.choices([1, 2, 3, 6], k=6), random.choices(every, k=4)
        ballots = {person: [side] for person, side in enumerate(sides, 1)}
        vote, _ = closed([each / 2 for each in halves], ballots, rule=MOTION)
        assert (vote.chosen == ("For",)) == carries(halves[:4], sides)
        possible = {carries(halves, [*sides, *rest]) for rest in product(every, repeat=2)}
        assert vote.outcome.absent_mattered == (len(possible) > 1), seed
        changeable += len(possible) > 1
    assert 0 < changeable < 60


def test_a_count_by_heads_beside_the_winner_would_give_the_chair_away():
    """Which is why a rare weight withholds the unweighted figures too."""
    weights = [2, 1, 1, 1, 1, 1]
    passing = [each for each in product(("For", "Against"), repeat=6) if carries(weights, each)]
    assert {each[0] for each in passing} == {"For", "Against"}
    level = [each for each in passing if each.count("For") == 3]
    assert {each[0] for each in level} == {"For"}
    vote, _ = closed(weights, {n: [side] for n, side in enumerate(level[0], 1)}, rule=MOTION)
    assert vote.outcome.hides_ballots
