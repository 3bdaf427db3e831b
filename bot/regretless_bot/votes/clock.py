"""The clock on a group's wall."""

from datetime import date, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from regretless_bot.wording import group
from regretless_bot.wording.text import Styled, Text


def zone(name: str) -> tzinfo:
    """By its own name, or as an offset such as UTC+05:30."""
    if name.startswith(("UTC+", "UTC-")):
        return timezone(datetime.strptime(name, "UTC%z").utcoffset() or timedelta())
    return ZoneInfo(name)


def spell_out(moment: float, time_zone: str) -> Text:
    words = group.moment(datetime.fromtimestamp(moment, zone(time_zone)), time_zone)
    return Styled("time", words, moment=moment)


def moment_of(day: date, minutes: int, zone: tzinfo) -> float:
    """By the clock on the wall, whatever it does that night."""
    return (datetime.combine(day, time(), zone) + timedelta(minutes=minutes)).timestamp()
