from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from icalendar import Calendar

from regretless_bot.conversation.calendar_file import calendar_file
from regretless_bot.reading.times.slots import read_slots
from regretless_bot.votes.spec import Slot

BERLIN = ZoneInfo("Europe/Berlin")
NOW = datetime(2027, 3, 2, 12, tzinfo=BERLIN).timestamp()


@pytest.mark.parametrize(
    ("typed", "start", "end"),
    [
        ("9 March 10:00", ":20270309T090000Z", ":20270309T100000Z"),
        ("9 April 10:00-11:30", ":20270409T080000Z", ":20270409T093000Z"),
        ("28 March", ";VALUE=DATE:20270328", ";VALUE=DATE:20270329"),
        ("29-31 Oct", ";VALUE=DATE:20271029", ";VALUE=DATE:20271101"),
    ],
)
def test_the_event_is_at_the_slot(typed, start, end):
    (slot,) = read_slots(typed, NOW, BERLIN).slots
    lines = calendar_file("Sync", slot, BERLIN, "v1", NOW).decode().split("\r\n")
    required = {"VERSION:2.0", "UID:v1", "DTSTAMP:20270302T110000Z", "SUMMARY:Sync"}
    assert required | {f"DTSTART{start}", f"DTEND{end}"} <= set(lines)


def test_a_title_and_a_note_stay_text():
    title = "Tee, Kuchen; 🎂" * 9 + "\nEND:VEVENT"
    file = calendar_file(title + "\0\r", Slot(NOW, note="Room 2, upstairs"), BERLIN, "v1", NOW)
    (event,) = Calendar.from_ical(file).events
    assert (event["summary"], event["description"]) == (title, "Room 2, upstairs")
    assert max(map(len, file.split(b"\r\n"))) <= 75


async def test_each_recount_moves_the_same_event_by_a_higher_sequence(world):
    await world.say(world.ann, "/when Sync?\n9 March 18:00\n10 March 18:00\n11 March 18:00")
    card = world.group.bot_messages[-1]
    for user in (world.ann, world.bo, world.cy):
        await world.join(user, card)
        await world.whisper(user, "yes: 1; maybe: 2; no: 3")
        await world.press(user, "Yes, count it")
    for command in ("/close", "/reopen", "/close", "/remove 1"):
        await world.say(world.ann, command)
    files = [message.document for message in world.group.bot_messages if message.document]
    events = [Calendar.from_ical(file.content).walk("vevent")[0] for file in files]
    assert [(e["sequence"], e["dtstart"].dt.day) for e in events] == [(0, 9), (1, 9), (2, 10)]
    assert len({event["uid"] for event in events}) == 1
