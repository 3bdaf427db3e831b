"""The chosen slot as a file that any calendar opens."""

import re
from datetime import UTC, datetime, timedelta, tzinfo

from icalendar import Calendar, Event

from regretless_bot.votes.slots import days_of
from regretless_bot.votes.spec import Slot

_FORBIDDEN = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")


def calendar_file(
    title: str, slot: Slot, zone: tzinfo, uid: str, now: float, sequence: int = 0
) -> bytes:
    """A file with the same `uid` and a higher `sequence` moves the event.

    Times are in UTC, which each calendar shows on its owner's clock. `zone` gives whole days
    their dates.
    """
    event = Event()
    event.add("uid", uid)
    event.add("sequence", sequence)
    event.add("dtstamp", datetime.fromtimestamp(now, UTC))
    event.add("summary", _FORBIDDEN.sub("", title))
    if slot.note:
        event.add("description", _FORBIDDEN.sub("", slot.note))
    if slot.is_all_day:
        first, last = days_of(slot, zone)
        event.add("dtstart", first)
        event.add("dtend", last + timedelta(days=1))
    else:
        event.add("dtstart", datetime.fromtimestamp(slot.start, UTC))
        event.add("dtend", datetime.fromtimestamp(slot.end or slot.start + 3600, UTC))
    calendar = Calendar()
    calendar.add("prodid", "-//Regretless//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    return bytes(calendar.to_ical())
