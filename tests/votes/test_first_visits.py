"""When a member is let go, and what they are asked when they come back."""

from dataclasses import replace
from random import Random

import pytest

from regretless_bot.votes import events, lifecycle
from regretless_bot.votes.analysis import Analysis
from regretless_bot.votes.member_events import Action, Join, Press, Rank, Seated
from regretless_bot.votes.member_states import Change, Seat
from regretless_bot.votes.members import Screen
from regretless_bot.votes.model import Place, VoteState
from regretless_bot.votes.spec import Option, Terms
from tests.support import tastes

NAMES = list("ABCDEFGH")
DAY = 86400


class Room:
    def __init__(self, size, names=NAMES, seat=Seat.PRIVATE, **terms):
        place, options = Place(-1, "Club", size=size), tuple(map(Option, names))
        self.vote = VoteState("id", place, "Which?", options, Terms(**terms), 0, DAY)
        self.analysis, self.now, self.seat, self.effects = Analysis(), 0, seat, []
        self.apply(events.Opened())

    def apply(self, event):
        self.vote, effects = lifecycle.handle(self.vote, event, self.now, self.analysis)
        self.effects += effects

    def visit(self, person, taste, **joining):
        """Returns the questions that they were asked."""
        self.apply(Seated(Join(person, **joining), self.seat))
        asked = []
        while (screen := self.vote.members[person].screen).asks:
            asked.append([self.vote.options[option].name for option in screen.options])
            best = screen.options[asked[-1].index(min(asked[-1], key=taste.index))]
            self.apply(Seated(Press(person, screen.serial, Action.PICK, best), self.seat))
        return asked

    def type(self, person, ranking, above_rest=True):
        self.apply(Seated(Join(person), self.seat))
        self.apply(Seated(Rank(person, tuple((x,) for x in ranking), above_rest), self.seat))

    def let_go_after(self, person, ranking):
        self.type(person, ranking)
        member = self.vote.members[person].after(Change.FINISHED)
        self.vote.members[person] = replace(member, screen=Screen("done"), waiting_until=None)

    def tick(self):
        self.effects, self.now = [], max(self.now, self.vote.wake_at)
        self.apply(events.Tick())

    def wait_for_the_result(self):
        while self.vote.is_open:
            self.tick()
        return self.vote.outcome


def asked_after(ballots, size=7, taste=NAMES[::-1]):
    room = Room(size)
    for person, ballot in enumerate(ballots):
        room.type(person, ballot)
    return room.visit(99, taste)


@pytest.mark.parametrize("rule", ["borda", "instant-runoff", "schulze"])
def test_members_who_come_once_get_a_certain_result(rule):
    certain = taps = 0
    for seed in range(6):
        room = Room(8, rule=rule)
        for person, taste in enumerate(tastes.mallows(NAMES, 8, Random(seed))):
            taps += len(room.visit(person, taste))
        certain += room.wait_for_the_result().is_certain
    assert certain >= 5 and taps < 6 * 8 * 6


@pytest.mark.parametrize(("seen", "unseen"), [(0, 1), (0, 2), (3, 1), (3, 2), (6, 2)])
def test_a_visit_follows_no_ballot_until_three_are_new(seen, unseen):
    def asked(latest):
        room = Room(12)
        for person, ballot in enumerate([*tastes.uniform(NAMES, seen, Random(0)), *latest]):
            room.type(person, ballot)
        return room.visit(99, list("CDEFGHAB"))

    latest = [[NAMES[first:] + NAMES[:first]] * unseen for first in range(len(NAMES))]
    first, *others = map(asked, latest)
    assert all(other == first for other in others)


def test_a_visit_does_follow_three():
    taste = list("ACDEFGHB")
    assert len(asked_after([NAMES] * 3, 5, taste)) < len(asked_after([NAMES[::-1]] * 3, 5, taste))


def test_nor_does_it_follow_one_member_s_change_of_mind():
    def asked(first_ballot, change):
        room = Room(6)
        for person, ballot in enumerate([first_ballot, NAMES, NAMES, NAMES]):
            room.type(person, ballot)
        room.type(0, change)
        return room.visit(4, list("ACDEFGHB"))

    assert asked(NAMES, NAMES[::-1]) == asked(NAMES, NAMES) != asked(NAMES[::-1], NAMES[::-1])


def test_a_pair_are_asked_for_their_next_favourites_whatever_the_other_said():
    for other in tastes.uniform(NAMES, 8, Random(1)):
        asked = asked_after([other], size=2, taste=NAMES)
        assert asked == [NAMES[placed:] for placed in range(len(asked))]


def test_the_last_of_the_usual_turnout_is_asked_less_than_one_of_the_first():
    def taps(usual_turnout):
        room = Room(100)
        room.vote.past = replace(room.vote.past, usual_turnout=usual_turnout)
        for person in range(15):
            room.type(person, NAMES)
        return len(room.visit(15, list("BCDEFGAH")))

    assert taps(16) < taps(None)


def test_someone_who_answers_pings_may_go_sooner():
    assert len(Room(10).visit(1, NAMES, comeback=0.8)) < len(Room(10).visit(1, NAMES))


@pytest.mark.parametrize(
    ("rule", "voters"),
    [("borda", 2), ("borda", 4), ("borda", 25), ("instant-runoff", 9), ("schulze", 9)],
)
def test_a_nudge_always_leads_to_a_question(rule, voters):
    nudges = 0
    for seed in range(4):
        room = Room(voters, NAMES[:5], Seat.ROOM_ONLY, rule=rule)
        group = tastes.uniform(NAMES[:5], voters, Random(seed))
        for person, taste in enumerate(group):
            room.let_go_after(person, taste[:1])
        while room.vote.is_open:
            room.tick()
            if events.Call("nudge") in room.effects:
                nudges += 1
                assert any(room.visit(person, taste) for person, taste in enumerate(group))
    assert nudges


@pytest.mark.parametrize("hours", [0, 10])
def test_an_option_added_later_is_put_to_earlier_voters(hours):
    room = Room(9)
    for person in range(4):
        room.visit(person, NAMES)
    while room.now < hours * 3600:
        room.tick()
    assert not room.visit(0, NAMES)
    room.apply(events.AddOptions((Option("New"),)))
    for person in range(4):
        assert "New" in room.visit(person, ["New", *NAMES])[0]
    assert room.wait_for_the_result().winners == ("New",)


def nearly_tied():
    """A cannot lose, and B draws level only if member 0 puts it second."""
    room = Room(3, list("ABCD"))
    room.let_go_after(0, "A")
    room.let_go_after(1, "BCAD")
    room.let_go_after(2, "ABCD")
    room.tick()
    return room


@pytest.mark.parametrize(("taste", "winners"), [("ACBD", {"A"}), ("ABCD", {"A", "B"})])
def test_the_one_who_can_tell_a_win_from_a_tie_is_asked(taste, winners):
    room = nearly_tied()
    assert room.vote.is_open and room.vote.members[0].pings == 1
    room.visit(0, list(taste))
    outcome = room.wait_for_the_result()
    assert set(outcome.winners) == winners and not outcome.may_tie


def test_a_certain_result_does_not_wait_long_for_them():
    room = nearly_tied()
    assert room.wait_for_the_result().may_tie == ("B",) and room.now < 3600
