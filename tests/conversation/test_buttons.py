"""Buttons on messages that a release has sent keep their meaning."""

from datetime import date

import pytest

from regretless_bot.conversation import door, intents
from regretless_bot.conversation import draft_taps as taps
from regretless_bot.conversation.buttons import Intent, unpack
from regretless_bot.conversation.kinds_on_offer import Step
from regretless_bot.limits import Refusal
from regretless_bot.votes.member_events import Action

VOTE = "k3J-_9xQabcd"
DRAFT = {"draft_id": VOTE, "revision": 2}
RELEASED = {
    f"c:{VOTE}:ballot": intents.VoteHere(VOTE),
    f"c:{VOTE}:join": intents.VoteInPrivate(VOTE),
    f"c:{VOTE}:details": intents.ShowDetails(VOTE),
    f"c:{VOTE}:go": intents.Go(VOTE),
    f"c:{VOTE}:close": intents.Close(VOTE),
    f"c:{VOTE}:extend": intents.Extend(VOTE),
    f"c:{VOTE}:reopen": intents.Reopen(VOTE),
    f"c:{VOTE}:again": intents.Again(VOTE),
    f"c:{VOTE}:repeat": intents.Repeat(VOTE),
    f"s:{VOTE}:7:p:3": intents.Answer(VOTE, 7, Action.PICK, 3),
    f"s:{VOTE}:0:o:0": intents.Answer(VOTE, 0, Action.CLEAR_MEMORY),
    f"n:{VOTE}:9a3f01c2:2": intents.TakeBack(VOTE, "9a3f01c2", 2),
    f"g:{VOTE}:0a1b2c3d": intents.AskAboutLink(VOTE, "0a1b2c3d"),
    "r:s.abc:skip:1800000000": intents.StepSeries("s.abc", "skip", 1_800_000_000),
    "r:s.abc:resume:0": intents.StepSeries("s.abc", "resume", 0),
    "w:Zx-_12345678:4": intents.Choose("Zx-_12345678", 4),
    f"d:{VOTE}:2:open": taps.OpenDraft(**DRAFT),
    f"d:{VOTE}:2:cancel": taps.CancelDraft(**DRAFT),
    f"d:{VOTE}:2:kind:several": taps.PickKind("several", **DRAFT),
    f"d:{VOTE}:2:step:deadline": taps.GoTo(Step.DEADLINE, **DRAFT),
    f"d:{VOTE}:2:pick:5e1f:1": taps.PickReading("5e1f", 1, **DRAFT),
    f"d:{VOTE}:2:set:take turns:on": taps.Set("take turns", "on", **DRAFT),
    f"d:{VOTE}:2:day:2027-03-09:1": taps.PickDay(date(2027, 3, 9), True, **DRAFT),
    f"d:{VOTE}:2:hour:9:0": taps.PickHour(9, False, **DRAFT),
    f"d:{VOTE}:2:weeks:3": taps.ShowWeeks(3, **DRAFT),
    f"d:{VOTE}:2:times": taps.TimesPicked(**DRAFT),
}


@pytest.mark.parametrize(("data", "intent"), RELEASED.items(), ids=RELEASED)
def test_a_released_button_packs_and_unpacks_as_it_did(data, intent):
    assert unpack(data) == intent
    assert intent.pack() == data


@pytest.mark.parametrize(
    "data",
    [
        *("", "c", "c::close", "c:v:cancel", "c:v:close:", "s:v:-1:p:0", "s:v:1:?:0", "s:v:٣:p:0"),
        *("w:c:" + "9" * 13, "d:v:1:day:2027-02-30:1", "d:v:1:hour:9:2", "d:v:1:step:x"),
    ],
)
def test_other_data_is_refused(data):
    with pytest.raises(Refusal):
        unpack(data)


def test_a_value_that_would_not_come_back_is_not_packed():
    with pytest.raises(ValueError, match="cannot carry"):
        taps.Set("closes", "18:00", **DRAFT).pack()


def test_every_intent_has_one_handler():
    classes = [each for each in vars(intents).values() if isinstance(each, type)]
    declared = {each for each in classes if issubclass(each, Intent)} - {Intent, intents.OnVote}
    assert declared <= door._ON_A_VOTE.keys() ^ door._HANDLERS.keys()
