import json
import pickle
import random
from fractions import Fraction
from itertools import product

import pytest

from regretless import Availability, Question, RegretlessError, StaleQuestion, Vote
from regretless.availability.grid import Attendance

MARKS = ("yes", "maybe", "no")


def calendar(seed, most_options=5, most_voters=6):
    """An empty poll, each voter's weight, and the true mark of each voter and option."""
    chance = random.Random(seed)
    options = list("ABCDEFGH"[: chance.randint(2, most_options)])
    scale = ["1"] if seed % 2 else ["1", "2", "0.1", "0.2", "0.3"]
    weights = {
        f"v{i}": Fraction(chance.choice(scale)) for i in range(chance.randint(1, most_voters))
    }
    marks = {cell: chance.choices(MARKS, [3, 1, 2])[0] for cell in product(weights, options)}
    return Availability(options, weights, voter_weight=weights), weights, marks


def costs(poll, weights, marks):
    return {
        x: tuple(sum(w for v, w in weights.items() if marks[v, x] == m) for m in ("no", "maybe"))
        for x in poll.options
    }


def reply(poll, question, marks):
    marked = ([x for x in question.options if marks[question.voter, x] == m] for m in MARKS[:0:-1])
    poll.answer(question, *marked)


def test_all_that_a_result_claims_matches_brute_force(seeds=range(40)):
    for seed in seeds:
        poll, weights, marks = calendar(seed, 4, 4)
        hidden = random.Random(seed).sample(sorted(marks), min(len(marks), seed % 5))
        for (voter, option), mark in marks.items():
            if (voter, option) not in hidden:
                poll.tell(voter, **{mark: option})
        every = [
            costs(poll, weights, marks | dict(zip(hidden, filled, strict=True)))
            for filled in product(MARKS, repeat=len(hidden))
        ]
        regrets = {x: max(c[x][0] - min(c.values())[0] for c in every) for x in poll.options}
        wins = {x: [c[x] == min(c.values()) for c in every] for x in poll.options}
        result = poll.result()
        assert result.max_regret == poll.max_regret() == float(regrets[result.winner])
        assert regrets[result.winner] == min(regrets.values())
        assert (result.reason == "certain") == all(wins[result.winner]) == (result.rival is None)
        assert bool(poll.stop_reason()) == any(map(all, wins.values()))
        assert result.possible_winners == tuple(x for x in poll.options if any(wins[x]))
        if result.reason:
            assert {*result.winners, *result.may_tie} == set(result.possible_winners)


def test_questions_show_only_open_options_that_can_win_and_end_at_the_best(seeds=range(20)):
    for seed in seeds:
        poll, weights, marks = calendar(seed, 8, 9)
        away = poll.voters[: seed % 3]
        while question := poll.next_question(exclude=away) or poll.next_question():
            assert set(question.options) <= set(poll.result().possible_winners)
            assert not poll.marks(question.voter).keys() & set(question.options)
            if question.voter not in away:
                assert poll.next_question(voter=question.voter, exclude=away) in (question, None)
            reply(poll, question, marks)
        true = costs(poll, weights, marks)
        assert (true[poll.result().winner], poll.stop_reason()) == (min(true.values()), "certain")


def test_the_slot_that_all_can_make_beats_the_favourite():
    poll = Availability(["Tue", "Wed"], ["ann", "bo", "cy"])
    poll.tell("ann", yes=["Tue"], maybe=["Wed"])
    poll.tell("bo", yes=["Tue"], maybe=["Wed"])
    poll.answer(poll.next_question(voter="cy"), no="Tue")
    assert (poll.result().winner, poll.stop_reason()) == ("Wed", "certain")
    assert poll.result().counts["Wed"] == Attendance(yes=1, maybe=2, no=0, unknown=0)
    assert json.loads(json.dumps(poll.result().to_dict()))["counts"]["Tue"]["no"] == 1


def test_the_absent_keep_a_poll_open_and_its_options_in_play():
    poll = Availability(["A", "B"], ["ann", "bo", "cy"])
    for voter in poll.voters:
        poll.tell(voter, yes="A")
    poll.tell("ann", no="B")
    assert [poll.stop_reason(absent=n) for n in (0, 1, 2)] == ["certain", "certain", None]
    assert (poll.max_regret(absent=100_000), poll.next_question()) == (99_999, None)
    assert poll.next_question(absent=3).options == ("B",)
    assert poll.result(absent=3).counts["B"].unknown == 5
    assert Availability(["A", "B"]).stop_reason() is None


def test_marks_follow_undo_latecomers_and_changed_options():
    poll = Availability(["A", "B", "C"], ["ann"])
    poll.tell("ann", no=["A"], yes=["B", "C"])
    poll.tell("ann", maybe=["A", "B"])
    poll.remove_option("C")
    poll.add_option("C")
    poll.add_voter("bo", weight=2)
    for each in (Availability.from_json(poll.to_json()), pickle.loads(pickle.dumps(poll)), poll):
        assert (each.result(), each.next_question()) == (poll.result(), poll.next_question())
        assert each.marks("ann") == {"A": "maybe", "B": "maybe"}
        each.retract("ann")
        assert each.marks("ann") == {"A": "no", "B": "yes"}
        each.remove_voter("bo")
        assert (each.result().winner, each.stop_reason()) == ("B", "certain")


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda p: p.tell("cy", no=["A"]), RegretlessError, "Unknown voter"),
        (lambda p: p.tell("bo", yes=["A"], no=["Z"]), RegretlessError, "Unknown option"),
        (lambda p: p.tell("bo", yes=["A"], no=["A"]), RegretlessError, "two different marks"),
        (lambda p: p.answer(Question("bo", ("A",)), no=["B"]), RegretlessError, "in the question"),
        (lambda p: p.answer(Question("ann", ("A",))), StaleQuestion, "is known"),
        (lambda p: p.answer(Question("bo", ("A", "Z"))), StaleQuestion, "not in the vote"),
        (lambda p: p.answer("bo"), RegretlessError, "Expected a question"),
        (lambda p: p.retract("bo"), RegretlessError, "has given 0"),
        (lambda p: p.add_option("A"), RegretlessError, "repeated"),
        (lambda p: p.remove_option("A"), RegretlessError, "at least 2"),
        (lambda p: p.add_voter("cy", 0), RegretlessError, "must be from"),
        (lambda p: p.next_question(exclude=["cy"]), RegretlessError, "Unknown voter"),
        (lambda p: Vote.from_json(p.to_json()), RegretlessError, "Availability.from_json"),
        (lambda p: p.from_json(p.to_json().replace('"B"', '"A"')), RegretlessError, "damaged"),
    ],
)
def test_a_bad_call_names_its_cause_and_changes_nothing(call, error, cause):
    poll = Availability(["A", "B"], ["ann", "bo"])
    poll.tell("ann", maybe=["A"])
    before = poll.to_json()
    with pytest.raises(error, match=cause):
        call(poll)
    assert poll.to_json() == before
