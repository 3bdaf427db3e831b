import random

import pytest

from regretless import Availability, Vote
from regretless_bot.conversation.views.count_details import count_details


def counted(options, ballots, silent=0, **settings):
    """Each ballot ends where it stops."""
    vote = Vote(list(options), map(str, range(len(ballots) + silent)), **settings)
    for voter, ballot in enumerate(ballots):
        rest = set(options) - set(ballot)
        vote.tell(str(voter), [*ballot, *[rest] * bool(rest)])
    return vote.result()


def told(result, **room):
    return [line for line in str(count_details(result, **room)).splitlines() if line]


def test_a_runoff_shows_transfers_ties_and_exhausted_ballots():
    result = counted("ABCD", ["A"] * 3 + ["B"] * 3 + ["CB", "D"], rule="instant-runoff")
    assert told(result) == [
        "Ballots: 8. More than half of those still in play wins.",
        "Round 1: A 3, B 3, C 1, D 1",
        "D is out with 1.",
        "It was level with C; the tie-break order decided.",
        "→ exhausted +1",
        "Round 2: A 3, B 3, C 1",
        "C is out with 1.",
        "→ B +1",
        "Round 3: B 4, A 3",
        "B has a majority: 4 of 7.",
        "Exhausted by the end: 1. Those votes had no choice left, or were lost in rounding.",
    ]


def test_stv_shows_the_quota_the_surplus_and_the_last_seat():
    result = counted("ABC", ["AB"] * 4 + ["A"] * 4 + ["C"], rule="stv", goal="top2")
    assert told(result)[:8] == [
        "Ballots: 9. The quota, which elects an option, is 4.",
        "Round 1: A 8, C 1, B 0",
        "A reaches the quota with 8.",
        "A passes on a surplus of 4.",
        "→ B +2, exhausted +2",
        "Round 2: A 4, B 2, C 1",
        "C is out with 1.",
        "B is left to take a place.",
    ]


def test_schulze_explains_a_winner_that_loses_a_duel():
    lines = told(counted("ABC", ["ABC"] * 4 + ["BCA"] * 3 + ["CAB"] * 2, rule="schulze"))
    assert lines[1:3] == ["A against B 6–3, C 4–5", "B against C 7–2"]
    assert lines[-1] == "A against C 6–5"


@pytest.mark.parametrize("rule", ["instant-runoff", "stv", "schulze"])
def test_a_doubt_or_a_deciding_tie_comes_first(rule):
    assert told(counted("ABC", ["ABC"], silent=3, rule=rule))[0].startswith("Not certain")
    assert told(counted("AB", ["AB", "BA"], rule=rule))[0] == "A tie-break decided the outcome."


def test_a_poll_lists_every_answer():
    poll = Availability(["Mon", "Tue"], voters=list("abcd"))
    poll.tell("a", yes=["Mon"], no=["Tue"])
    poll.tell("b", maybe=["Mon", "Tue"])
    lines = told(poll.result())
    assert lines[1].startswith("Not certain")
    assert lines[-2:] == ["Mon: ✅1 🤔1 ❔2", "Tue: 🤔1 🚫1 ❔2"]
    assert "worst case, in which “didn't say” is a no" in lines[1]


def test_ballots_that_are_not_counted_are_explained():
    lines = told(counted("ABC", ["ABC"] * 3, silent=2, rule="stv"))
    assert "Not counted, because they are empty or put every option level: 2." in lines


def test_a_fraction_regained_from_rounding_is_no_negative_transfer():
    vote = Vote(list("ABCD"), ["x", "y", "z"], "stv")
    vote.tell("x", [set("ABC"), "D"])
    vote.tell("y", list("ABCD"))
    vote.tell("z", list("BACD"))
    assert "→ A +0.16667, B +0.16667, with 0.00001 back from rounding" in told(vote.result())


@pytest.mark.parametrize(
    ("rule", "goal"), [("stv", "top20"), ("stv", "top45"), ("schulze", "winner")]
)
def test_fifty_options_fit_and_say_that_they_are_shortened(rule, goal):
    options = [f"{number} 🍕 {'long name ' * 8}end" for number in range(50)]
    chance = random.Random(1)
    result = counted(options, [chance.sample(options, 9) for _ in range(45)], rule=rule, goal=goal)
    text = str(count_details(result, 2700))
    assert len(text.encode("utf-16-le")) <= 2 * 2700
    assert "shortened" in text and all(f"#{place} " in text for place in range(1, 51))
