"""The English words for days, months and times. Other languages are glossed with them."""

from collections.abc import Mapping
from typing import TypeVar

T = TypeVar("T")

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600
WEEK, MONTH = 7 * DAY, 30 * DAY


def _by_word(meanings: Mapping[T, str]) -> dict[str, T]:
    """An underscore joins the words of one phrase."""
    return {
        word.replace("_", " "): meaning
        for meaning, words in meanings.items()
        for word in words.split()
    }


WEEKDAYS = _by_word(
    {
        0: "mon monday",
        1: "tue tues tuesday",
        2: "wed weds wednesday wensday wendsday",
        3: "thu thur thurs thursday",
        4: "fri friday",
        5: "sat saturday",
        6: "sun sunday",
    }
)
WEEKEND = (5, 6)
EVERY_DAY = tuple(range(7))
SETS_OF_DAYS: dict[str, tuple[int, ...]] = _by_word(
    {
        (0,): "mondays",
        (1,): "tuesdays",
        (2,): "wednesdays",
        (3,): "thursdays",
        (4,): "fridays",
        (5,): "saturdays",
        (6,): "sundays",
        (0, 1, 2, 3, 4): "weekday weekdays workday workdays working_day working_days week_days",
        WEEKEND: "weekend weekends wknd",
        EVERY_DAY: "daily once_a_day everyday every_day each_day any_day",
    }
)
MONTHS = _by_word(
    {
        1: "jan january",
        2: "feb february febuary",
        3: "mar march",
        4: "apr april",
        5: "may",
        6: "jun june",
        7: "jul july",
        8: "aug august",
        9: "sep sept september",
        10: "oct october",
        11: "nov november",
        12: "dec december",
    }
)
DAYS_FROM_NOW = _by_word(
    {
        -1: "yesterday",
        0: "today tonight",
        1: "tomorrow tomorow tommorow tommorrow tmrw tmr tmw tomoz",
        2: "day_after_tomorrow",
    }
)
THIS_OR_NEXT = _by_word({0: "this coming this_coming", 1: "next nxt"})
UNITS = _by_word(
    {
        1: "s sec secs second seconds",
        MINUTE: "m min mins minute minutes",
        HOUR: "h hr hrs hour hours",
        DAY: "d day days",
        WEEK: "w wk week weeks",
        MONTH: "month months",
    }
)
CALENDAR_WEEK = ("kw", "cw", "calendar week", "iso week")
STEPS = _by_word({HOUR: "hourly", 30 * MINUTE: "half-hourly half_hourly"})
INTERVALS = _by_word(
    {
        (1, WEEK): "weekly once_a_week",
        (2, WEEK): "fortnightly fortnight biweekly bi-weekly",
        (1, MONTH): "monthly once_a_month",
        (3, MONTH): "quarterly",
    }
)
_ONE_TO_TWELVE = "one two three four five six seven eight nine ten eleven twelve"
NUMBERS = {
    **{word: number for number, word in enumerate(_ONE_TO_TWELVE.split(), 1)},
    "fifteen": 15,
    "twenty": 20,
    "thirty": 30,
}
ARTICLES_AND_HALVES = ("a", "an", "half", "half an")
ORDINALS = _by_word({1: "first", 2: "second", 3: "third", 4: "fourth", 5: "fifth", -1: "last"})
ORDINAL_ENDINGS = ("st", "nd", "rd", "th")

NAMED_HOURS = _by_word({12: "noon midday 12_noon", 24: "midnight"})
HALVES_OF_DAY = _by_word({0: "am a.m. a.m", 12: "pm p.m. p.m"})
"""The hours that each adds to a clock of twelve."""
ON_A_CLOCK_OF_24 = ("h", "hrs")
PARTS_OF_DAY = _by_word(
    {
        (9, 12): "morning mornings",
        (12, 14): "lunchtime",
        (14, 17): "afternoon afternoons",
        (18, 21): "evening evenings eve",
        (19, 23): "night nights",
    }
)
OF_THE_EVENING = ("tonight", "evening", "night", "dinner", "supper", "drinks", "pub", "party")
"""With one of these in sight, 8 is 20:00."""

JOINING = _by_word(
    {
        "to": "to till til until through thru",
        "or": "or and & + and/or either",
        "at": "at @ around",
        "every": "every each any all",
        "other": "other alternate",
        "except": "except excluding not but_not without except_for",
        "between": "between",
        "all day": "all_day all-day whole_day anytime any_time",
        "filler": "on in the of from inclusive o'clock o’clock oclock",
    }
)
FOR, EVERY = ("for", "lasting"), ("every", "each")
NEVER = ("off", "none", "no", "never")

_TABLES = (WEEKDAYS, SETS_OF_DAYS, MONTHS, DAYS_FROM_NOW, THIS_OR_NEXT, PARTS_OF_DAY, JOINING)
ENGLISH = frozenset(word for table in (*_TABLES, HALVES_OF_DAY) for word in table)
