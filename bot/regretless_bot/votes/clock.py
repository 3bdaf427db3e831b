"""The clock on a group's wall."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from gettext import NullTranslations
from zoneinfo import ZoneInfo, available_timezones

from regretless.sentences import Wordable
from regretless_bot.wording import group
from regretless_bot.wording.text import Styled, Text, worded


@cache
def known_zones() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime"})


def zone(name: str) -> tzinfo:
    """By its own name, or as an offset such as UTC+05:30."""
    if name.startswith(("UTC+", "UTC-")):
        return timezone(datetime.strptime(name, "UTC%z").utcoffset() or timedelta())
    return ZoneInfo(name)


@dataclass(frozen=True)
class Moment(Wordable):
    at: float
    time_zone: str

    def worded(self, language: NullTranslations) -> str:
        local = datetime.fromtimestamp(self.at, zone(self.time_zone))
        return worded(group.moment(local, self.time_zone), language)


def spell_out(moment: float, time_zone: str) -> Text:
    return Styled("time", Moment(moment, time_zone), moment=moment)


def moment_of(day: date, minutes: int, zone: tzinfo) -> float:
    """By the clock on the wall, whatever it does that night."""
    return (datetime.combine(day, time(), zone) + timedelta(minutes=minutes)).timestamp()
