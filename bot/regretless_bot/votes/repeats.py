"""When a vote comes round again."""

from dataclasses import dataclass
from datetime import datetime, time, timedelta, tzinfo
from typing import Literal

from dateutil import rrule

from regretless_bot.votes.clock import moment_of
from regretless_bot.wording import repeats as wording
from regretless_bot.wording.text import Text

LAST, _SHORTEST_MONTH = -1, 28
Unit = Literal["day", "week", "month"]


@dataclass(frozen=True)
class Repeat:
    """Stored as JSON, so a new field needs a default. It has no zone: it follows the group's."""

    unit: Unit
    interval: int
    minute: int
    """After midnight."""
    since: str
    """The ISO date from which intervals are counted."""
    weekdays: str = ""
    """Such as "0,3" for Monday and Thursday."""
    places: str = ""
    """In the month: of the weekday if there is one, else of the day. -1 is the last."""


def next_after(repeat: Repeat, now: float, zone: tzinfo) -> float:
    """A time that the clocks skip comes as much later, and one that they repeat comes once."""
    yesterday = datetime.combine(datetime.fromtimestamp(now, zone).date(), time()) - timedelta(1)
    days = (day for rule in rules_of(repeat) for day in rule.xafter(yesterday, count=4, inc=True))
    moments = (moment_of(day.date(), repeat.minute, zone) for day in days)
    return min(moment for moment in moments if moment > now)


def describe(repeat: Repeat) -> Text:
    weekdays, places = _numbers(repeat.weekdays), _numbers(repeat.places)
    clock = f"{repeat.minute // 60:02}:{repeat.minute % 60:02}"
    match repeat.unit:
        case "day":
            return wording.by_days(repeat.interval, clock)
        case "week":
            return wording.by_weeks(repeat.interval, weekdays, clock)
        case "month":
            return wording.by_months(repeat.interval, places, weekdays, clock)


def _numbers(stored: str) -> list[int]:
    return [int(number) for number in stored.split(",") if number]


def rules_of(repeat: Repeat) -> list[rrule.rrule]:
    """They give days. The clock is put on afterwards, in whatever zone the group then has."""
    since, interval = datetime.fromisoformat(repeat.since), repeat.interval
    weekdays, places = _numbers(repeat.weekdays), _numbers(repeat.places)
    if repeat.unit == "day":
        return [rrule.rrule(rrule.DAILY, since, interval)]
    if repeat.unit == "week":
        return [rrule.rrule(rrule.WEEKLY, since, interval, rrule.MO, byweekday=weekdays)]
    if weekdays:
        days = [rrule.weekday(weekday, place) for weekday in weekdays for place in places]
        return [rrule.rrule(rrule.MONTHLY, since, interval, byweekday=days)]
    # A month that lacks the day takes its last.
    choices = [range(min(place, _SHORTEST_MONTH), place + 1) for place in places]
    return [
        rrule.rrule(rrule.MONTHLY, since, interval, bymonthday=days, bysetpos=LAST)
        for days in choices
    ]
