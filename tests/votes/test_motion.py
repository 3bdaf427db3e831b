"""A motion's verdict, against whole-number arithmetic on every small count."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from regretless_bot.reading.terms import with_setting
from regretless_bot.votes import outcomes
from regretless_bot.votes.analysis import Analysis
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.members import LogEntry, Member
from regretless_bot.votes.model import Guests, Place, Reason, VoteState
from regretless_bot.votes.roll import Weights
from regretless_bot.votes.spec import MOTION, MOTION_OPTIONS, Terms

RULES = {
    "simple": lambda yes, no, everyone: yes > no,
    "2/3": lambda yes, no, everyone: yes > 0 and yes >= 2 * no,
    "more than 2/3": lambda yes, no, everyone: yes > 2 * no,
    "60%": lambda yes, no, everyone: yes > 0 and 2 * yes >= 3 * no,
    "exactly 67%": lambda yes, no, everyone: yes > 0 and 33 * yes >= 67 * no,
    "unanimous": lambda yes, no, everyone: yes > 0 and no == 0,
    "absolute": lambda yes, no, everyone: 2 * yes > everyone,
    "2/3 of all members": lambda yes, no, everyone: 3 * yes >= 2 * everyone,
}
ABSENT = 3
LOGS = [(LogEntry("marks", ((n,), (), tuple({0, 1, 2} - {n}))),) for n in range(3)]


def motion(majority, quorum="off"):
    terms = with_setting(with_setting(Terms(rule=MOTION), "majority", majority), "turnout", quorum)
    return VoteState("id", Place(1, "Club", size=0), "Fee", MOTION_OPTIONS, terms, 0, 900)


def closed(vote, choices, weights=None):
    """Each choice is 0 for, 1 against, 2 abstaining or `ABSENT`."""
    weights = weights or [1] * len(choices)
    members = {
        person: Member(log=LOGS[choice], votes=weight)
        for person, (choice, weight) in enumerate(zip(choices, weights, strict=True))
        if choice != ABSENT
    }
    guests = Guests(len(choices), weights=Weights.of(weights))
    vote = replace(vote, members=members, guests=guests)
    vote.outcome = outcomes.work_out(vote, Analysis(), Reason.DEADLINE)
    return vote


def headline(vote):
    return str(kind_of(vote).report(vote).first_line)


@pytest.mark.parametrize("majority", RULES)
def test_every_count_of_up_to_nine_members(majority):
    passes, vote = RULES[majority], motion(majority, "1/3")
    for yes, no, abstaining, absent in product(range(10), repeat=4):
        if not 0 < (size := yes + no + abstaining + absent) <= 9:
            continue
        result = closed(vote, [0] * yes + [1] * no + [2] * abstaining + [ABSENT] * absent)
        turnout, verdict = size - absent, "Passed" if passes(yes, no, size) else "Failed"
        if turnout * 3 < size:
            assert "quorum was not met" in headline(result) and not result.chosen
            continue
        counts = f": {yes} for, {no} against, {abstaining} abstained" if turnout >= 3 else ""
        assert headline(result) == verdict + counts
        later = product(range(absent + 1), repeat=2)
        ends = {passes(yes + a, no + b, size) for a, b in later if a + b <= absent}
        assert result.outcome.absent_mattered == (len(ends) > 1)


@pytest.mark.parametrize("majority", RULES)
def test_weights_in_tenths_are_exact(majority):
    random, vote = Random(majority), motion(majority)
    for _ in range(150):
        tenths = [random.choice([1, 2, 3, 4, 6, 7]) for _ in range(random.randint(2, 5))]
        choices = [0, *(random.randrange(4) for _ in tenths[1:])]
        yes, no = (sum(t for t, c in zip(tenths, choices, strict=True) if c == n) for n in (0, 1))
        result = closed(vote, choices, [each / 10 for each in tenths])
        assert headline(result).startswith("Passed") == RULES[majority](yes, no, sum(tenths))


@pytest.mark.parametrize(
    ("choices", "verdict"), [([0, 0, 1], "Passed (not certain):"), ([0, 0, 1, ABSENT], "Failed:")]
)
def test_all_members_of_a_vote_that_anyone_may_join(choices, verdict):
    vote = closed(motion("absolute"), choices)
    vote.guests, vote.outcome = replace(vote.guests, is_shared=True), None
    vote.outcome = outcomes.work_out(vote, Analysis(), Reason.DEADLINE)
    assert headline(vote).startswith(verdict)
