"""Asking during a voter's one visit for what the final proof will need."""

from itertools import permutations
from random import Random

import pytest

from regretless import RegretlessError, Vote
from regretless.simulation import ONE_VISIT, trial, visit_once

OPTIONS = list("ABCDEFGH")


def visit(vote, voter, ranking, **keywords):
    taps = 0
    while question := vote.next_question(voter=voter, last_visit=True, **keywords):
        vote.answer(question, min(question.options, key=ranking.index))
        taps += 1
    return taps


def group(random, voters, options=OPTIONS):
    appeal = {name: random.gauss(0, 0.7) for name in options}
    return [{name: random.gauss(appeal[name], 1) for name in options} for _ in range(voters)]


def after(rankings, **terms):
    vote = Vote(OPTIONS, ["ann", *map(str, range(len(rankings)))], **terms)
    for voter, ranking in enumerate(rankings):
        vote.tell(str(voter), list(ranking))
    return vote


@pytest.mark.parametrize(
    "terms",
    [
        {},
        {"goal": "top3"},
        {"goal": "ranking"},
        {"rule": "veto"},
        {"rule": "maximin"},
        {"rule": "copeland"},
        {"rule": "schulze"},
        {"rule": "instant-runoff"},
        {"rule": "stv", "goal": "top2"},
    ],
    ids=str,
)
def test_one_visit_each_mostly_proves_the_result_and_never_a_wrong_one(terms):
    names = OPTIONS[:6]
    held = [trial(ONE_VISIT, names, group(Random(s), 7, names), s, **terms) for s in range(8)]
    assert sum(each.certain for each in held) >= 7
    assert all(each.right for each in held if each.certain)
    assert sum(each.effort.taps for each in held) < 8 * 5


def test_a_clear_race_lets_a_voter_go_sooner_than_a_close_one():
    clear, close = after([OPTIONS] * 30), after([OPTIONS, OPTIONS[::-1]] * 3)
    assert visit(clear, "ann", OPTIONS[::-1], expected=1) == 1
    assert visit(close, "ann", OPTIONS[::-1], expected=1) > 2
    assert after([OPTIONS] * 30).opening_places(expected=1) == 1
    assert after([OPTIONS, OPTIONS[::-1]] * 3).opening_places(expected=1) > 2


def test_a_vote_that_is_settled_so_far_still_asks_for_what_latecomers_make_necessary():
    taste = list("BCDEFGAH")
    assert visit(after([OPTIONS] * 2), "ann", taste, expected=20) > 2
    assert visit(after([OPTIONS] * 9), "ann", taste) == 0


def test_someone_who_answers_calls_may_go_sooner():
    taps = [visit(after([]), "ann", OPTIONS, expected=9, comeback=odds) for odds in (0, 1)]
    assert taps[0] > taps[1]


def test_plurality_needs_only_a_favourite():
    assert visit(after([], rule="plurality"), "ann", OPTIONS, expected=9) == 1


def test_earlier_voters_who_said_too_little_do_not_cut_later_ballots_short():
    vote = after([])
    for number, name in enumerate("ABCDEF"):
        vote.add_voter(str(number))
        vote.tell(str(number), [name], rest="below")
    assert visit(vote, "ann", OPTIONS, expected=3) > 2


def test_a_new_option_is_placed_by_halving():
    vote = Vote(OPTIONS, ["ann"], goal="ranking")
    vote.tell("ann", OPTIONS)
    vote.add_option("New")
    assert visit(vote, "ann", [*OPTIONS[:7], "New", "H"], expected=5) <= 4
    assert vote.result().ranking[7] == "New"


def test_a_visit_keeps_to_the_width_and_to_what_was_skipped():
    vote, skipped = after([], max_choices=3), {"ann": [frozenset("AB")]}
    while question := vote.next_question(voter="ann", last_visit=True, expected=4, skipped=skipped):
        assert len(question.options) <= 3 and not {"A", "B"} <= set(question.options)
        vote.answer(question, question.options[0])
    assert vote.max_regret() < vote.widest_gap


def test_in_a_replay_a_voter_s_questions_follow_no_fewer_than_three_others():
    def asked_of_the_fifth(fourth):
        tastes = dict(zip("abcdefg", group(Random(1), 7), strict=True)) | {"d": fourth}
        asked = visit_once(Vote(OPTIONS, tastes), tastes)
        return [question.options for question in asked if question.voter == "e"]

    first, *others = map(asked_of_the_fifth, group(Random(2), 6))
    assert first and all(other == first for other in others)


@pytest.mark.parametrize("rule", ["borda", "maximin", "copeland", "2-approval"])
def test_questions_about_ties_end_knowing_exactly_who_shares_first_place(rule):
    random, rankings, told_apart = Random(rule), list(permutations("ABCD")), 0
    for _ in range(25):
        tastes = {str(voter): random.choice(rankings) for voter in range(4)}
        vote, full = (Vote(["A", "B", "C", "D"], tastes, rule) for _ in range(2))
        for voter, ranking in tastes.items():
            full.tell(voter, list(ranking))
        while question := vote.next_question(ties=True):
            told_apart += vote.stop_reason() == "certain"
            vote.answer(question, min(question.options, key=tastes[question.voter].index))
        assert vote.necessary_winners() == vote.possible_winners() == full.necessary_winners()
    assert told_apart


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"last_visit": True}, "needs the voter"),
        ({"voter": "ann", "expected": 2}, "last_visit=True"),
        ({"voter": "ann", "last_visit": True, "expected": -1}, "expected must be a whole"),
        ({"voter": "ann", "last_visit": True, "expected": 1.5}, "expected must be a whole"),
        ({"voter": "ann", "last_visit": True, "comeback": 2}, "from 0 to 1"),
    ],
)
def test_a_visit_that_makes_no_sense_is_refused(keywords, cause):
    with pytest.raises(RegretlessError, match=cause):
        after([]).next_question(**keywords)
