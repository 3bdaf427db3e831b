import pytest

from regretless_bot.limits import Refusal
from regretless_bot.votes.member_events import Join
from regretless_bot.votes.members import Member
from regretless_bot.votes.spec import SHARING
from tests.votes.test_first_visits import Room


def test_a_thousand_people_can_join_and_no_more():
    room = Room(2000, rule=SHARING)
    room.vote.members.update({person: Member(name=f"P{person}") for person in range(1, 1000)})
    room.apply(Join(1000))
    assert room.vote.has_member(1000)
    with pytest.raises(Refusal, match=r"1,?000"):
        room.apply(Join(1001))
