"""How often a vote repeats."""

from collections.abc import Sequence

from regretless.sentences import _, ngettext
from regretless_bot.wording.formats import Listed
from regretless_bot.wording.text import Text

UNREADABLE = _(
    "I can't use “{text}” in a repeat. "
    "Try fridays 10:00, weekdays, every two weeks or first Monday of the month."
)
UNCLEAR = _(
    "I can't tell which days “{text}” means. "
    "Try Mon and Thu, every other Tuesday, monthly on the 15th or last Friday of the month."
)
HOW_OFTEN = _("Say how often, as in fridays 10:00, weekdays, every two weeks or monthly.")
SECOND_OR_OTHER = _(
    "“{text}” could mean two things. "
    "Write it like “every other Tuesday” or “second Tuesday of the month”."
)
ONE_TIME = _("A vote repeats at one time of day, and “{text}” names several.")
TOO_OFTEN = _("A vote can repeat once a day at most.")
TOO_SELDOM = _("A vote must repeat at least once a year.")

WEEKDAYS = (
    _("Monday"),
    _("Tuesday"),
    _("Wednesday"),
    _("Thursday"),
    _("Friday"),
    _("Saturday"),
    _("Sunday"),
)
_EACH_WEEKDAY = (
    _("Mondays"),
    _("Tuesdays"),
    _("Wednesdays"),
    _("Thursdays"),
    _("Fridays"),
    _("Saturdays"),
    _("Sundays"),
)
_PLACES = {1: _("first"), 2: _("second"), 3: _("third"), 4: _("fourth"), -1: _("last")}


def by_days(interval: int, clock: str) -> Text:
    if interval == 1:
        return _("Every day at {clock}").format(clock=clock)
    every = ngettext("Every {count} day at {clock}", "Every {count} days at {clock}", interval)
    return every.format(clock=clock)


def by_weeks(interval: int, weekdays: Sequence[int], clock: str) -> Text:
    days = Listed([_EACH_WEEKDAY[weekday] for weekday in weekdays])
    if interval > 1:
        return ngettext(
            "Every {count} week on {days} at {clock}",
            "Every {count} weeks on {days} at {clock}",
            interval,
        ).format(days=days, clock=clock)
    if list(weekdays) == [0, 1, 2, 3, 4]:
        return _("Weekdays at {clock}").format(clock=clock)
    return _("{days} at {clock}").format(days=days, clock=clock)


def by_months(interval: int, places: Sequence[int], weekdays: Sequence[int], clock: str) -> Text:
    if weekdays:
        which = Listed([_PLACES[place] for place in places])
        days: Text = _("the {which} {weekday}").format(which=which, weekday=WEEKDAYS[weekdays[0]])
    else:
        days = Listed([_day_of_month(place) for place in places])
    if interval == 1:
        return _("Every month on {days} at {clock}").format(days=days, clock=clock)
    return ngettext(
        "Every {count} month on {days} at {clock}",
        "Every {count} months on {days} at {clock}",
        interval,
    ).format(days=days, clock=clock)


def _day_of_month(day: int) -> Text:
    if day in (-1, 31):
        return _("the last day")
    return (_("day {day} (or the last)") if day > 28 else _("day {day}")).format(day=day)
