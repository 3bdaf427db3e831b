import copy
import pickle
import random

import numpy as np
import pytest

from regretless import (
    MAX_OPTIONS,
    MAX_VOTERS,
    Contradiction,
    Question,
    RegretlessError,
    StaleQuestion,
    Vote,
)
from regretless.result import result_of
from tests.core.brute_force import all_scores, orders_of, tell_something

FOOD = ["Thai", "Pizza", "Sushi"]


def known(vote):
    """The only voter's strict comparisons, such as {"AB"} for A over B."""
    (above,) = vote.profile().above
    return {vote.options[a] + vote.options[b] for a, b in np.argwhere(above)}


@pytest.mark.parametrize(
    ("rest", "pairs"),
    [("unknown", "AB"), ("below", "AB AC AD BC BD"), ("above", "AB CA CB DA DB")],
)
def test_what_a_ranking_says_of_the_rest(rest, pairs):
    vote = Vote(list("ABCD"), ["x"])
    vote.tell("x", ["A", "B"], rest)
    assert known(vote) == set(pairs.split())


def test_a_first_statement_means_the_same_as_a_later_one():
    chance = random.Random(0)
    for _ in range(100):
        first, later = Vote(list("ABCDE"), ["x"]), Vote(list("ABCDE"), ["x"])
        ranking, rest = tell_something(first, "x", chance, ties=True)
        if len(ranking) > 1:
            later.tell("x", [min(ranking[0]), min(ranking[1])])
        later.tell("x", ranking, rest)
        np.testing.assert_array_equal(orders_of(first), orders_of(later))


def test_a_contradiction_names_what_it_contradicts():
    vote = Vote(list("ABCD"), ["x"])
    vote.tell("x", ["A", "B"])
    vote.tell("x", [{"B", "D"}, "C"])
    with pytest.raises(Contradiction, match="'x', which put 'A' above 'C'"):
        vote.tell("x", ["C", "A"])
    with pytest.raises(Contradiction, match="'D' level with 'B'") as caught:
        vote.tell("x", ["B", "D"])
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_tied_favourites_stand_above_the_rest_of_the_question():
    vote = Vote(list("ABCD"), ["x"])
    vote.answer(Question("x", ("A", "B", "C")), {"A", "B"})
    assert known(vote) == {"AC", "BC"}
    assert vote.pairwise_regret("A", "B") == vote.pairwise_regret("B", "A") == 0


def test_removing_an_option_keeps_what_it_implied_until_that_is_retracted():
    vote = Vote(list("ABCD"), ["x"])
    for pair in ("AB", "BC", "CD"):
        vote.tell("x", list(pair))
    vote.remove_option("B")
    vote.add_option("B")
    assert known(vote) == {"AC", "AD", "CD"}
    vote.retract("x")
    assert known(vote) == {"AC"}
    vote.retract("x", 0)
    assert known(vote) == set()


def test_an_added_option_is_not_among_the_rest():
    vote = Vote(list("AB"), ["x"], rule=[5, 2])
    vote.tell("x", ["A"], rest="below")
    vote.add_option("C")
    vote.tell("x", ["C", "B"])
    vote.retract("x")
    assert known(vote) == {"AB"}
    assert vote.result().score_ranges["C"] == (0, 5)


@pytest.mark.parametrize("rule", ["borda", "2-approval", "maximin", "copeland"])
def test_any_history_of_changes_gives_the_result_of_a_fresh_count(rule):
    chance = random.Random(1)
    vote = Vote(list("ABCD"), ["x", "y", "z"], rule)
    for step in range(60):
        voter = chance.choice(vote.voters)
        match chance.randrange(8):
            case 0:
                vote.add_voter(f"v{step}")
            case 1 if len(vote.voters) > 1:
                vote.remove_voter(voter)
            case 2 if len(vote.options) < 6:
                vote.add_option(f"o{step}")
            case 3 if len(vote.options) > 2:
                vote.remove_option(chance.choice(vote.options))
            case choice:
                if tell_something(vote, voter, chance, ties=True) and choice == 4:
                    vote.max_regret()
                    vote.retract(voter)
        assert vote.profile().voters == len(vote.voters)
        if step % 3 == 0:
            assert vote.result() == result_of(vote.profile(), vote.rule, vote.goal)


@pytest.mark.parametrize("rule", ["borda", "copeland"])
def test_the_result_ignores_seed_names_and_the_order_of_statements(rule):
    chance, options = random.Random(2), [f"o{x}" for x in range(24)]
    first, second = Vote(options, list("abc"), rule), Vote(options, list("CBA"), rule, seed=9)
    said = [(voter, tell_something(first, voter, chance, True)) for voter in "abc" * 10]
    for voter, statement in reversed(said):
        if statement:
            second.tell(voter.upper(), *statement)
    assert first.result() == second.result()


@pytest.mark.parametrize("rule", ["borda", "veto", "maximin", "copeland"])
def test_options_that_nothing_separates_are_tied_in_listed_order(rule):
    vote = Vote(list("FEDCBA"), ["x", "y", "z"], rule)
    vote.tell("x", ["A", "B"], rest="below")
    vote.tell("y", ["B", "A"], rest="below")
    result = vote.result()
    assert result.winners == ("B", "A")
    assert result.ties == (("B", "A"), ("F", "E", "D", "C"))
    assert result.reason is None


def test_a_vote_without_voters_decides_nothing():
    vote = Vote(FOOD, confidence=0.9)
    result = vote.result()
    assert (result.reason, result.certain, result.chance) == (None, (False,) * 3, None)
    assert vote.next_question() is None
    assert vote.possible_winners() == tuple(FOOD)


@pytest.mark.parametrize("rule", ["borda", "plurality", [5, 2], "maximin", "copeland"])
@pytest.mark.parametrize(("goal", "top"), [("winner", 1), ("top2", 2), ("ranking", 5)])
def test_questions_lead_to_the_true_outcome(rule, goal, top):
    chance = random.Random(3)
    tastes = {voter: chance.sample("ABCDE", 5) for voter in "wxyz"}
    vote, told = (Vote(list("ABCDE"), tastes, rule, goal) for _ in range(2))
    while question := vote.next_question():
        vote.answer(question, min(question.options, key=tastes[question.voter].index))
    for voter, taste in tastes.items():
        told.tell(voter, taste)
    (scores,) = all_scores(orders_of(told), [5, 2, 0, 0, 0] if rule == [5, 2] else rule)
    found = [scores["ABCDE".index(name)] for name in vote.result().ranking[:top]]
    assert (found if top == 5 else sorted(found)[::-1]) == sorted(scores)[::-1][:top]
    assert vote.stop_reason() == "certain"


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"options": ["Thai"]}, "at least 2"),
        ({"options": "Thai, Pizza"}, "list of names"),
        ({"options": {"Thai", "Pizza"}}, "list of names"),
        ({"options": ["Thai", "Thai"]}, "'Thai' is repeated"),
        ({"options": ["Thai", " "]}, "needs a name"),
        ({"options": map(str, range(10**12))}, f"at most {MAX_OPTIONS} options"),
        ({"voters": map(str, range(10**12))}, f"at most {MAX_VOTERS:,} voters"),
        ({"voters": ["ann", "ann"]}, "'ann' is repeated"),
        ({"voters": [7]}, "needs a name"),
        ({"rule": "bord"}, "Unknown rule 'bord'"),
        ({"rule": None}, "name or a list"),
        ({"rule": [2, 3, 0]}, "3 follows 2"),
        ({"rule": [3, 2, 1, 0]}, "4 points for only 3"),
        ({"rule": [1, float("nan"), 0]}, "must be a number"),
        ({"rule": "3-approval"}, "same points"),
        ({"goal": "best"}, "Unknown goal 'best'"),
        ({"goal": "top0"}, "from 1 to 2"),
        ({"goal": "top3"}, "from 1 to 2"),
        ({"threshold": -1}, "negative"),
        ({"threshold": "10%"}, "must be a number"),
        ({"confidence": 95}, "such as 0.95"),
        ({"max_choices": 1}, "2 or more"),
        ({"seed": "x"}, "whole number"),
        ({"head_start": {"Tacos": 1}}, "Unknown option 'Tacos'"),
        ({"head_start": [1, 2, 3]}, "by option name"),
        ({"weight": {"Pizza": 0}}, "'Pizza' must be above 0"),
        ({"weight": {"Pizza": 2}, "rule": "maximin"}, "rule with points"),
    ],
)
def test_bad_settings_name_their_cause(settings, cause):
    with pytest.raises(RegretlessError, match=cause):
        Vote(**{"options": FOOD} | settings)


@pytest.mark.parametrize(
    ("method", "arguments", "cause"),
    [
        ("tell", ("cy", FOOD), "Unknown voter 'cy'"),
        ("tell", ("bo", ["Thai", "Tacos"]), "Unknown option 'Tacos'"),
        ("tell", ("bo", ["Thai", {"Thai", "Pizza"}]), "'Thai' is repeated"),
        ("tell", ("bo", "Thai"), "list of names"),
        ("tell", ("bo", {"Thai", "Pizza"}), "list of names"),
        ("tell", ("bo", ["Thai", set()]), "set of tied names"),
        ("tell", ("bo", FOOD, "under"), "'below' or 'above'"),
        ("tell", ("ann", ["Sushi", "Pizza", "Thai"]), "contradicts"),
        ("answer", (Question("ann", tuple(FOOD)), "Pizza"), "contradicts"),
        ("answer", (Question("bo", ("Thai", "Pizza")), "Sushi"), "not one of the options"),
        ("answer", (Question("ann", ("Thai", "Pizza")), "Thai"), "stale"),
        ("answer", (Question("bo", ("Thai", "Tacos")), "Thai"), "stale: 'Tacos'"),
        ("answer", (Question("cy", ("Thai", "Pizza")), "Thai"), "stale: 'cy'"),
        ("answer", (None, "Thai"), "Expected a question"),
        ("retract", ("bo",), "has given 0"),
        ("retract", ("ann", 1), "has given 1"),
        ("add_option", ("Thai",), "'Thai' is repeated"),
        ("remove_option", ("Tacos",), "Unknown option"),
        ("add_voter", ("bo",), "already in"),
        ("remove_voter", ("cy",), "Unknown voter"),
        ("pairwise_regret", ("Thai", "Tacos"), "Unknown option"),
    ],
)
def test_a_bad_call_names_its_cause_and_changes_nothing(method, arguments, cause):
    vote = Vote(FOOD, ["ann", "bo"])
    vote.tell("ann", ["Thai", "Pizza"])
    before = vote.result()
    with pytest.raises(RegretlessError, match=cause):
        getattr(vote, method)(*arguments)
    assert vote.result() == before
    vote.retract("ann")
    assert vote.result() == Vote(FOOD, ["ann", "bo"]).result()


def test_a_question_outlives_other_answers_but_not_its_own():
    vote = Vote(FOOD, ["ann", "bo"])
    first, second = (vote.next_question(voter=voter) for voter in vote.voters)
    vote.answer(second, second.options[0])
    vote.answer(first, first.options[0])
    with pytest.raises(StaleQuestion):
        vote.answer(first, first.options[1])


def test_the_limits_hold_for_additions_and_removals():
    vote = Vote(map(str, range(MAX_OPTIONS)), map(str, range(MAX_VOTERS)))
    for add in (vote.add_option, vote.add_voter):
        with pytest.raises(RegretlessError, match="at most"):
            add("one more")
    with pytest.raises(RegretlessError, match="at least 2"):
        Vote(["A", "B"]).remove_option("A")


@pytest.mark.parametrize("rule", ["2-approval", "copeland"])
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda vote: pickle.loads(pickle.dumps(vote))])
def test_a_copy_goes_its_own_way(rule, clone):
    vote = Vote(FOOD, ["ann", "bo"], rule)
    before = vote.result()
    other = clone(vote)
    other.tell("ann", FOOD)
    assert other.result() != before == vote.result()
