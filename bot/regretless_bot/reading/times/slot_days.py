"""The days of the calendar that phrases name."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from regretless_bot.limits import MAX_DAYS
from regretless_bot.reading.lexicons.time_words import DAY, MONTH, WEEK
from regretless_bot.reading.times.phrases import (
    Date,
    Dates,
    FromToday,
    Period,
    Phrase,
    Weekdays,
    Weeks,
)
from regretless_bot.votes.slots import FAR_OFF, JUST_PAST, day_name, days_name
from regretless_bot.wording import slots as wording
from regretless_bot.wording.text import Text

SOON = timedelta(weeks=6)
"""How far ahead a day without its month is looked for."""
_LONGEST = 4 * MAX_DAYS


def _run(first: date, last: date) -> list[date]:
    return [first + timedelta(step) for step in range(min((last - first).days + 1, _LONGEST))]


def _coming(weekday: int, earliest: date) -> date:
    return earliest + timedelta((weekday - earliest.weekday()) % 7)


def never(day: date) -> bool:
    return False


@dataclass
class Calendar:
    """Reads phrases in the order typed: in "Mon, Wed" and "5 March, 6th", one leans on another."""

    today: date
    doubts: list[Text]
    month_first: bool = False
    previous: date | None = field(default=None, init=False)
    week_is_stated: bool = field(default=False, init=False)
    """A doubt has said which week the previous weekday is in."""

    def settle_order(self, phrases: Sequence[Phrase]) -> None:
        """One order holds for all dates in figures: the one that can be, or keeps them closest."""
        typed = [
            (phrase, each)
            for phrase in phrases
            if isinstance(phrase.meaning, Dates)
            for each in (phrase.meaning.first, phrase.meaning.last)
            if each and each.may_be_swapped
        ]
        day_first, month_first = (
            self._misfit([each for _, each in typed], swap) for swap in (False, True)
        )
        self.month_first = month_first < day_first
        for phrase, each in typed if day_first[0] == month_first[0] else ():
            if each.day != each.month and (day := self._date(each)):
                self.assume(phrase, day, day)
                break

    def _misfit(self, dates: Sequence[Date], month_first: bool) -> tuple[int, timedelta]:
        """How many cannot be in this order, and how far apart the others are."""
        days = [(Calendar(self.today, [], month_first)._date(each), each.weekday) for each in dates]
        faults = sum(not day or weekday not in (None, day.weekday()) for day, weekday in days)
        valid = [day for day, _ in days if day] or [self.today]
        return faults, max(valid) - min(valid)

    def days(self, phrase: Phrase, has_begun: Callable[[date], bool] = never) -> list[date]:
        """Empty if there is no such day."""
        match phrase.meaning:
            case Weekdays() as weekdays:
                return self._weekdays(phrase, weekdays, has_begun)
            case Dates() as dates:
                days = self._dates(phrase, dates)
            case FromToday(ahead):
                days = [self.today + timedelta(ahead)]
            case Period() as period:
                days = self._period(period)
            case Weeks() as weeks:
                days = self._weeks(phrase, weeks)
            case _:
                days = []
        self.previous, self.week_is_stated = days[0] if days else None, False
        return days

    def assume(self, phrase: Phrase, first: date, last: date) -> None:
        reading = days_name(first, last, self.today)
        self.doubts.append(wording.TAKEN_AS.format(text=phrase.typed, reading=reading))

    def _weekdays(
        self, phrase: Phrase, weekdays: Weekdays, has_begun: Callable[[date], bool]
    ) -> list[date]:
        first, today = weekdays.days[0], self.today
        soonest = _coming(first, today + timedelta(has_begun(today)))
        start, previous = self._first_of(weekdays, soonest), self.previous
        days = [_coming(weekday, start) for weekday in weekdays.days]
        is_implied = self.week_is_stated and previous and start == _coming(first, previous)
        is_unsure = start != soonest or first == today.weekday()
        if weekdays.weeks_ahead:
            is_unsure = self.other_next(first) is not None
        is_unsure = is_unsure or (weekdays.recur and weekdays.weeks_ahead is None)
        if is_unsure and (weekdays.recur or not is_implied):
            self.assume(phrase, days[0], days[-1])
        self.previous, self.week_is_stated = start, bool(is_unsure or is_implied)
        return days

    def _first_of(self, weekdays: Weekdays, soonest: date) -> date:
        first, ahead = weekdays.days[0], weekdays.weeks_ahead
        if ahead or (ahead == 0 and len(weekdays.days) > 1):
            return self.today + timedelta(7 * ahead + first - self.today.weekday())
        if ahead is None and self.previous and self.previous.weekday() <= first:
            return max(soonest, _coming(first, self.previous))
        return soonest

    def other_next(self, weekday: int) -> date | None:
        """The day that some would mean by "next Friday", which is read as next week's."""
        coming = _coming(weekday, self.today + timedelta(1))
        if coming.weekday() > self.today.weekday():
            return coming
        return coming + timedelta(7) if coming == self.today + timedelta(1) else None

    def _weeks(self, phrase: Phrase, weeks: Weeks) -> list[date]:
        year, this_week, _ = self.today.isocalendar()
        try:
            mondays = [date.fromisocalendar(year + (n < this_week), n, 1) for n in weeks.numbers]
        except ValueError:  # Few years have a week 53.
            return []
        days = [day for monday in mondays for day in _run(monday, monday + timedelta(6))]
        if not weeks.are_iso or days[0] > self.today + FAR_OFF:
            self.assume(phrase, days[0], days[-1])
        return days

    def _period(self, period: Period) -> list[date]:
        today = self.today
        if period.month:
            first = date(period.year or today.year + (period.month < today.month), period.month, 1)
        elif period.count is not None:
            length = {MONTH: relativedelta(months=1)}.get(period.unit)
            length = length or relativedelta(days=period.unit // DAY)
            return _run(today + timedelta(1), today + length * period.count)
        elif period.unit == WEEK:
            monday = today + timedelta(7 * period.ahead - today.weekday())
            return _run(monday, monday + timedelta(6))
        elif period.unit == DAY:
            return []  # "The next day" after what?
        else:
            first = today + relativedelta(months=period.ahead, day=1)
        return _run(first, first + relativedelta(day=31))

    def _dates(self, phrase: Phrase, dates: Dates) -> list[date]:
        first, last = self._range(dates.first, dates.last or dates.first)
        if not (first and last and first <= last):
            return []
        for typed, day in ((dates.first, first), (dates.last or dates.first, last)):
            if typed.weekday not in (None, day.weekday()):
                reading = day_name(day, self.today)
                self.doubts.append(wording.WRONG_WEEKDAY.format(text=phrase.typed, reading=reading))
        if not (dates.last or dates.first).year and self._is_guessed(dates.first, first):
            self.assume(phrase, first, last)
        if dates.whole_week:
            first -= timedelta(first.weekday())
            last = first + timedelta(6)
        return _run(first, last)

    def _is_guessed(self, typed: Date, day: date) -> bool:
        """Whether its year, or its month, may be another than was meant."""
        if typed.month:
            return day > self.today + FAR_OFF
        is_anchored = typed.weekday is not None or self.previous
        return not is_anchored or day > (self.previous or self.today) + SOON

    def _range(self, start: Date, end: Date) -> tuple[date | None, date | None]:
        first, last = self._date(start), self._date(end)
        is_one_month = start.month and (start.month, start.year) == (end.month, end.year)
        if last and is_one_month and start.day > end.day and not start.may_be_swapped:
            month = last - relativedelta(months=1)  # 30-2 April
            return self._date(Date(start.day, month.month, month.year)), last
        if last and end.year and not start.year:  # 30 Dec-2 Jan 2028
            return self._date(start, earliest=last - relativedelta(years=1, days=-1)), last
        return first, first and self._date(end, earliest=first)

    def _date(self, typed: Date, earliest: date | None = None) -> date | None:
        if typed.may_be_swapped and self.month_first and typed.month is not None:
            typed = replace(typed, day=typed.month, month=typed.day)
        is_bare = typed.month is None
        just_past = min(self.today.replace(day=1), self.today - JUST_PAST)
        earliest = earliest or ((self.previous or self.today) if is_bare else just_past)
        days = _days_like(typed, earliest)
        fitting = [day for day in days if is_bare and day.weekday() == typed.weekday]
        return next(iter(fitting or days), None)


def _days_like(typed: Date, earliest: date) -> list[date]:
    """In the next three months or two years, unless it says which."""
    if typed.month is None:
        months = [earliest + relativedelta(months=ahead) for ahead in range(3)]
        places = [(month.year, month.month) for month in months]
    else:
        years = [typed.year] if typed.year else [earliest.year, earliest.year + 1]
        places = [(year, typed.month) for year in years]
    days = []
    for year, month in places:
        with suppress(ValueError):
            days.append(date(year, month, typed.day))
    return [day for day in days if (typed.year or day >= earliest) and 2000 <= day.year < 2100]
