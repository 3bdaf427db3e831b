"""A rhythm without "every" is asked about, unless the options are rhythms."""

import pytest

from regretless_bot.conversation.kinds_on_offer import KINDS
from regretless_bot.reading.opening.proposals import Answers
from regretless_bot.votes.spec import Terms


def read(kind, text):
    return KINDS[kind].read(text, Terms(), 1.8e9, None, Answers())


@pytest.mark.parametrize("kind", ["vote", "assign"])
@pytest.mark.parametrize(
    ("text", "unit", "weekdays"),
    [
        ("Chores: dishes, bins, floor, weekly", "week", "4"),
        ("Chores: dishes, bins, floor, daily", "day", ""),
        ("Chores: dishes, bins, floor, on mondays", "week", "0"),
        ("Putzplan: Bad, Küche, Flur, wöchentlich", "week", "4"),
        ("Chores on mondays and thursdays: dishes, bins, floor", "week", "0,3"),
        ("Putzplan montags: Bad, Küche, Flur", "week", "0"),
        ("Дежурство по понедельникам: посуда, мусор, пол", "week", "0"),
    ],
)
def test_it_is_offered_as_the_repeat(kind, text, unit, weekdays):
    proposal = read(kind, text)
    assert (len(proposal.options), len(proposal.doubts)) == (3, 1)
    assert (proposal.terms.repeat.unit, proposal.terms.repeat.weekdays) == (unit, weekdays)


@pytest.mark.parametrize("listed", ["daily, weekly, monthly", "Mondays, Tuesdays, Fridays"])
def test_among_its_like_it_is_an_option(listed):
    proposal = read("vote", f"When do we meet? {listed}")
    assert len(proposal.options) == 3 and not proposal.doubts and not proposal.terms.repeat
