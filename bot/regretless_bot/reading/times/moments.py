"""One moment, such as `friday 5pm` or `завтра в 18:00`. Every word is used, or none."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from dateutil.relativedelta import relativedelta

from regretless.sentences import Sentence
from regretless_bot.limits import Refusal
from regretless_bot.reading.lexicons.glosses import Gloss, is_in_figures
from regretless_bot.reading.lexicons.time_words import PARTS_OF_DAY
from regretless_bot.reading.times.clocks import HALF_DAY, WHOLE_DAY, Clock, on_the_clock
from regretless_bot.reading.times.numerals import with_numerals_read
from regretless_bot.reading.times.phrases import (
    Dates,
    FromToday,
    Hours,
    Period,
    Phrase,
    Weekdays,
    Weeks,
    phrases_of,
)
from regretless_bot.reading.times.slot_days import Calendar
from regretless_bot.reading.times.slot_hours import in_part_of_day
from regretless_bot.reading.times.tokens import glosses_of, tokens_of
from regretless_bot.wording import openings

_LAST_MINUTE = WHOLE_DAY - 1
_SURELY_MORNING = 8 * 60
_FOR_A_DEADLINE = {
    r"\b(?:it|please)\b": "",
    r"\b(?:by|up to|before)\b": "to",
    r"\b(?:eod|end of (?:the )?day)\b": "midnight",
    r"(?<=[0-9])-(?=[a-z]{3})|(?<=[a-z]{3})-(?=[0-9])": " ",  # 5-Apr-2027
    r"(?<=[0-9]:[0-9]{2}):[0-9]{2}\b": "",  # Seconds.
    r"^([0-9]{1,2})-([0-9]{1,2})(?= [0-9]|$)": r"\1/\2",
    r"(?<=day )to (?:at )?(?=[0-9])|(?<=row )to (?:at )?(?=[0-9])": "at ",
}
_CUT_SHORT = re.compile(r"\b(?:to|till?|until|at|on|in|the|of|from)\W*$")
_END_OF = re.compile(r"(?:(?:to|until|at|on|the) )*end of (?:(?:the|this|on) )*(week|month)s?\W*")


class NotATime(Refusal): ...


class Unclear(Refusal):
    readings: Sequence[str] = ()
    """Texts that each say one of the things that may have been meant."""


def unclear(why: Sentence, typed: str, *readings: str) -> Unclear:
    error = Unclear(why.format(text=typed, readings=", ".join(readings)))
    error.readings = readings
    return error


def read_moment(text: str, now: datetime, since: datetime, typed: str) -> datetime:
    """A clock without a day is the first such after `since`. A refusal quotes `typed`."""
    moments: set[datetime] = set()
    for gloss in glosses_of(text):
        for pattern, english in _FOR_A_DEADLINE.items():
            gloss = gloss.sub(pattern, english)
        with suppress(NotATime):
            moments.add(_Reader(gloss, now, since, typed).moment())
        if moments and not gloss.is_foreign:
            break
    if not moments:
        raise NotATime(openings.TIME_UNREADABLE.format(text=typed))
    if len(moments) > 1:
        readings = (f"{moment:%Y-%m-%d %H:%M}" for moment in sorted(moments))
        raise unclear(openings.TIME_AMBIGUOUS, typed, *readings)
    return moments.pop()


@dataclass
class _Reader:
    gloss: Gloss
    now: datetime
    since: datetime
    typed: str

    def moment(self) -> datetime:
        if end := _END_OF.fullmatch(self.gloss.text):
            return self._end_of(end[1])
        text = self.gloss.typed
        self.tokens = with_numerals_read(tokens_of(self.gloss), text, self.now.date(), [])
        said: defaultdict[str, list[Phrase]] = defaultdict(list)
        for phrase in phrases_of(self.tokens, text):
            if phrase.kind not in "-,@":
                said[phrase.kind].append(phrase)
        if not said or said.keys() - set("DTp") or _CUT_SHORT.search(self.gloss.text):
            raise self._unreadable()
        self.days = said["D"]
        match said["T"], [part.value for part in said["p"]]:
            case [], []:
                return self._at(_LAST_MINUTE)
            case [clock], ([] | [_]) as parts:
                return self._at(self._minutes(clock, next(iter(parts), None)))
            case [], [part]:
                self._at(_LAST_MINUTE)  # Its day has to be readable too.
                ends = (f"{text} {on_the_clock(60 * hour)}" for hour in part)
                raise unclear(openings.TIME_AMBIGUOUS, self.typed, *ends)
        raise self._unreadable()

    def _end_of(self, unit: str) -> datetime:
        last = self.now.replace(hour=23, minute=59, second=0, microsecond=0)
        if unit == "month":
            return last + relativedelta(day=31)
        friday, sunday = (last + relativedelta(weekday=day) for day in (4, 6))
        if sunday < friday:
            return sunday
        raise unclear(openings.TIME_AMBIGUOUS, self.typed, f"{sunday:%d.%m.}", f"{friday:%d.%m.}")

    def _unreadable(self) -> NotATime:
        return NotATime(openings.TIME_UNREADABLE.format(text=self.typed))

    def _either(self, phrase: Phrase, *ways: str, why: Sentence | None = None) -> Unclear:
        """The readings are the author's own words, but for this phrase."""
        text = self.gloss.typed
        readings = (f"{text[: phrase.start]}{way}{text[phrase.end :]}" for way in ways)
        return unclear(why or openings.TIME_AMBIGUOUS, self.typed, *readings)

    def _minutes(self, phrase: Phrase, part: tuple[int, int] | None) -> int:
        hours = phrase.meaning
        assert isinstance(hours, Hours)
        clock, part = hours.start, hours.part_of_day or part
        part = PARTS_OF_DAY["night"] if "tonight" in self.gloss.text else part
        # Minutes, o'clock or a day of the month?
        if hours.end or (clock.typed.isdigit() and not (part or self._expects_an_hour(phrase))):
            raise self._unreadable()
        dotted = re.fullmatch(r"([1-9]|[012][0-9])\.(05|10)", phrase.typed)
        if dotted and not self.days:
            raise self._either(phrase, f"{int(dotted[1]):02}:{dotted[2]}", f"{dotted[0]}.")
        if clock.dial:
            return min(clock.minutes, _LAST_MINUTE)
        return self._in_part(clock, part) if part else self._in_either_half(phrase, clock)

    def _expects_an_hour(self, phrase: Phrase) -> bool:
        has_at = any(t.kind == "@" and t.start == phrase.start for t in self.tokens)
        return has_at or any(isinstance(day.meaning, FromToday) for day in self.days)

    def _in_either_half(self, phrase: Phrase, clock: Clock) -> int:
        if clock.minutes >= (_SURELY_MORNING if is_in_figures(clock.typed) else HALF_DAY):
            return clock.minutes
        ahead = [m for m in (clock.minutes + HALF_DAY, clock.minutes) if self._at(m) > self.now]
        if len(ahead) < 2:
            return clock.minutes + HALF_DAY
        raise self._either(phrase, *map(on_the_clock, ahead))

    def _in_part(self, clock: Clock, part: tuple[int, int]) -> int:
        """Friday at 2 at night may be on Saturday."""
        minutes = in_part_of_day(clock, part)
        if minutes == WHOLE_DAY:
            return _LAST_MINUTE
        minutes %= WHOLE_DAY
        if part != PARTS_OF_DAY["night"] or minutes >= _SURELY_MORNING or not self.days:
            return minutes
        moments = (self._at(minutes + WHOLE_DAY * later) for later in (1, 0))
        ahead = [f"{moment:%d.%m. %H:%M}" for moment in moments if moment > self.now]
        if len(ahead) < 2:
            return minutes + WHOLE_DAY
        raise unclear(openings.TIME_AMBIGUOUS, self.typed, *ahead)

    def _at(self, minutes: int) -> datetime:
        def on(day: date) -> datetime:
            return datetime.combine(day, time(), self.now.tzinfo) + timedelta(minutes=minutes)

        if not self.days:
            today = self.since.date()
            return on(today + timedelta(on(today) <= self.since))
        return on(self._day(lambda day: on(day) <= self.now))

    def _day(self, has_passed: Callable[[date], bool]) -> date:
        """The same day as among the slots of /when, but what is assumed there is asked here."""
        named, *others = sorted(self.days, key=lambda phrase: isinstance(phrase.meaning, Weekdays))
        today = self.now.date()
        ways = [Calendar(today, [], swap).days(named, has_passed) for swap in (False, True)]
        weekday = self._weekday([named, *others])
        is_next = isinstance(named.meaning, Weekdays) and named.meaning.weeks_ahead
        if is_next and (rival := Calendar(today, []).other_next(ways[0][0].weekday())):
            raise self._either(named, f"{ways[0][0]:%d.%m.}", f"{rival:%d.%m.}")
        days = list(dict.fromkeys(day for way in ways for day in way))
        fitting = [day for day in days if weekday in (None, day.weekday())]
        if days and not fitting:
            raise Refusal(openings.WRONG_WEEKDAY.format(text=self.typed))
        if fitting[1:] and not ways[0][1:]:
            spelt = (f"{day.day} {day:%B %Y}".removesuffix(f" {today.year}") for day in days)
            raise self._either(named, *spelt, why=openings.DATE_AMBIGUOUS)
        if len(fitting) != 1:
            raise self._unreadable()
        return fitting[0]

    def _weekday(self, days: Sequence[Phrase]) -> int | None:
        """The one that the day has to fall on, if any. Refuses what is not a single day."""
        match [phrase.meaning for phrase in days]:
            case [Weekdays([_], False) | FromToday()]:
                return None
            case [Dates(typed, None, False)]:
                return typed.weekday
            case [Dates() | FromToday() | Period() | Weeks(), Weekdays([weekday], False, None)]:
                return weekday
        raise self._unreadable()
