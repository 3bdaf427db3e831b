"""Multiplies days by times."""

from collections.abc import Callable, Sequence, Sized
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta, tzinfo
from functools import cached_property
from itertools import pairwise, product
from typing import Any

from regretless_bot.limits import MAX_OPTIONS, Refusal
from regretless_bot.reading.lexicons.time_words import DAY, SETS_OF_DAYS, WEEKEND
from regretless_bot.reading.times.clocks import WHOLE_DAY, on_the_clock
from regretless_bot.reading.times.phrases import Dates, Hours, Phrase, Weekdays
from regretless_bot.reading.times.slot_days import Calendar, never
from regretless_bot.reading.times.slot_groups import Group, groups_of
from regretless_bot.reading.times.slot_hours import Span, part_of_day, spans_of
from regretless_bot.reading.times.slot_periods import periods_of_weekdays
from regretless_bot.votes import clock
from regretless_bot.votes.clock import moment_of
from regretless_bot.votes.slots import day_name, days_name, days_of
from regretless_bot.votes.spec import Slot
from regretless_bot.wording import slots as wording
from regretless_bot.wording.text import spaced

_MOST_BEFORE_EXCEPTIONS = 10 * MAX_OPTIONS
_MOST_DAYS_READ = 60 * MAX_OPTIONS


def at_most(limit: int, found: Sized) -> None:
    if len(found) > limit:
        raise Refusal(wording.TOO_MANY_SLOTS.format(limit=MAX_OPTIONS))


@dataclass
class SlotMaker:
    phrases: Sequence[Phrase]
    calendar: Calendar
    now: float
    zone: tzinfo
    is_evening: bool
    is_whole_vote: bool
    used: list[Phrase] = field(default_factory=list, init=False)

    def __post_init__(self) -> None:
        self.today, self.doubts = self.calendar.today, self.calendar.doubts
        self.calendar.settle_order(self.phrases)
        telling = [phrase for phrase in self.phrases if phrase.kind not in ",;"]
        self.used = [a for a, b in pairwise(telling) if self._is_label(a, b)]
        self.groups = groups_of([phrase for phrase in self.phrases if phrase not in self.used])
        self.offered = [p for group in self.groups if not group.is_left_out for p in group.of("D")]
        self.periods = periods_of_weekdays(self.offered)
        self.headings = {period for periods in self.periods.values() for period in periods}
        self.days_read: list[date] = []

    def slots(self) -> list[Slot]:
        slots: list[Slot] = []
        for group in self.groups:
            found = self._slots(group) if group.of("DTp") and not group.is_left_out else []
            match slots[-1:], found:
                case [first], [last] if group.ends_previous and last.start > first.start:
                    slots[-1] = replace(first, end=last.start, note=first.note or last.note)
                case _:
                    slots += found
            at_most(_MOST_BEFORE_EXCEPTIONS, slots)
        for group in self.groups:
            if group.is_left_out:
                slots = self._without(group, slots)
        return slots

    def _is_label(self, first: Phrase, second: Phrase) -> bool:
        """In "weekend 9-11 April" and "Sat/Sun 10./11.", the weekdays only describe the dates."""
        if not (isinstance(first.meaning, Weekdays) and isinstance(second.meaning, Dates)):
            return False
        days, weekdays = self._aside(second), first.meaning.days
        if len(days) == 1:
            describes = second.start - first.end <= 1
        else:
            describes = len(days) == len(weekdays) or (weekdays == WEEKEND and 0 < len(days) <= 4)
        if not (describes and first.meaning.recur):
            return False
        fitting = weekdays if weekdays in SETS_OF_DAYS.values() else weekdays[:1]
        if all(day.weekday() not in fitting for day in days):
            doubt = wording.WRONG_WEEKDAY.format(text=f"{first.typed} {second.typed}")
            self.doubts.append(doubt.format(reading=days_name(days[0], days[-1], self.today)))
        return True

    def _aside(self, phrase: Phrase) -> list[date]:
        """Its days, read without a doubt and without a bearing on the next phrase."""
        return Calendar(self.today, [], self.calendar.month_first).days(phrase)

    def _setting(self, group: Group, kind: str, fits: Callable[[Any], bool] = bool) -> Any:
        """A length, step or zone that is given once holds for all the slots."""
        everywhere = [phrase for phrase in self.phrases if phrase.kind == kind]
        found = group.of(kind) or (everywhere if len(everywhere) == 1 else [])
        if not found or not fits(found[0].value):
            return None
        self.used.append(found[0])
        return found[0].value

    def _zone(self, group: Group) -> tzinfo:
        names = self._setting(group, "z")
        if not names or str(self.zone) in names:
            return self.zone
        self.doubts.append(wording.OTHER_ZONE.format(zone=names[0], own=str(self.zone)))
        return clock.zone(names[0])

    def _spans(self, group: Group) -> list[tuple[Phrase, Span]]:
        hours = [phrase.meaning for phrase in group.phrases if isinstance(phrase.meaning, Hours)]
        spans = zip(group.of("T"), spans_of(hours, self.is_evening, self.doubts), strict=True)
        return [*spans, *((phrase, part_of_day(phrase, self.doubts)) for phrase in group.of("p"))]

    def _slots(self, group: Group) -> list[Slot]:
        spans = self._spans(group)
        zone = self._zone(group) if spans else self.zone

        def has_begun(day: date) -> bool:
            return any(moment_of(day, span.start, zone) <= self.now for _, span in spans)

        days = [(phrase, self._days(phrase, has_begun)) for phrase in group.of("D")]
        if not days:
            day = datetime.fromtimestamp(self.now, zone).date()
            day += timedelta(has_begun(day))
            self.doubts.append(wording.NO_DAY.format(day=day_name(day, self.today)))
            days = [(spans[0][0], [day])]
        slots: list[Slot] = []
        for named, dates in days:
            if dates and (group.of("a") or not spans):
                slots += self._noted(self._whole_days(group, named, dates), group, named)
                at_most(_MOST_BEFORE_EXCEPTIONS, slots)
            for day, (timed, span) in product(dates, spans):
                self.used.append(timed)
                slots += self._noted(self._timed(group, day, span, zone), group, named, timed)
                at_most(_MOST_BEFORE_EXCEPTIONS, slots)
        return slots

    def _days(self, phrase: Phrase, has_begun: Callable[[date], bool]) -> list[date]:
        meaning = phrase.meaning
        if phrase in self.headings:
            return []
        if isinstance(meaning, Weekdays) and phrase in self.periods:
            within = [day for period in self.periods[phrase] for day in self._all_of(period)]
            days = [day for day in within if day.weekday() in meaning.days]
            self.used += [phrase] if days else []
            return [day for day in days if day >= self.today or not meaning.recur]
        if phrase.is_period:
            return self._rest_of(phrase)
        days = self._all_of(phrase, has_begun)
        if isinstance(meaning, Weekdays) and any(each.is_dated for each in self.offered):
            self.calendar.assume(phrase, days[0], days[-1])  # "Fri or Sat 13 March"
        return days

    def _rest_of(self, period: Phrase) -> list[date]:
        days = [day for day in self._all_of(period) if day >= self.today]
        if self._named_days.isdisjoint(days):
            return days
        self.calendar.previous = days[0]  # It is a heading: "March: 5 March, 12 March".
        return []

    @cached_property
    def _named_days(self) -> set[date]:
        named = [phrase for phrase in self.offered if not phrase.is_period]
        return {day for phrase in named for day in self._aside(phrase)[:1]}

    def _all_of(self, phrase: Phrase, has_begun: Callable[[date], bool] = never) -> list[date]:
        days = self.calendar.days(phrase, has_begun)
        self.used += [phrase] if days else []
        self.days_read += days
        at_most(_MOST_DAYS_READ, self.days_read)
        return days

    def _noted(self, slots: list[Slot], group: Group, *owners: Phrase) -> list[Slot]:
        """A note is about the day or time before it."""
        notes, owner = [], None
        for phrase in group.phrases:
            owner = phrase if phrase.kind in "DTp" else owner
            if phrase.kind == "(" and (owner is None or owner in owners):
                notes.append(phrase)
        self.used += notes
        return [replace(slot, note="; ".join(note.value for note in notes)) for slot in slots]

    def _whole_days(self, group: Group, phrase: Phrase, days: list[date]) -> list[Slot]:
        self.used += group.of("a")
        count = int(self._setting(group, "l", lambda seconds: seconds % DAY == 0) or DAY) // DAY
        ranges = [p for p in self.offered if isinstance(p.meaning, Dates) and p.meaning.last]
        if phrase in ranges and count == 1:
            reading = days_name(days[0], days[-1], self.today)
            # A vote needs two slots, so a range that is all it offers is a choice of days.
            if self.is_whole_vote and len(self.offered) == 1:
                self.doubts.append(wording.SEPARATE_DAYS.format(days=reading))
            else:
                # Several ranges are stays, unless they look like working weeks.
                is_stay = ranges[1:] and ranges == self.offered
                if phrase == ranges[0] and not (
                    is_stay and any(d.weekday() in WEEKEND for d in days)
                ):
                    self.doubts.append(wording.ONE_SLOT.format(days=reading))
                days, count = days[:1], len(days)
        minutes = count * WHOLE_DAY
        return [
            Slot(moment_of(day, 0, self.zone), moment_of(day, minutes, self.zone), True)
            for day in days
        ]

    def _timed(self, group: Group, day: date, span: Span, zone: tzinfo) -> list[Slot]:
        start = self._start(day, span.start, zone)
        end = moment_of(day, span.end, zone) if span.end else None
        if end is None or end <= start:
            length = self._setting(group, "l")
            return [Slot(start, length and start + length)]
        length = self._setting(group, "l", lambda seconds: seconds <= end - start)
        step = self._setting(group, "s", lambda seconds: seconds <= end - start) or length
        if not step:
            return [Slot(start, end)]
        length = length or step
        starts = (start + count * step for count in range(int((end - start - length) // step) + 1))
        return [Slot(begins, begins + length) for begins in starts]

    def _start(self, day: date, minutes: int, zone: tzinfo) -> float:
        start = moment_of(day, minutes, zone)
        local = datetime.fromtimestamp(start, zone)
        typed = spaced(day_name(day, self.today), on_the_clock(minutes))
        if f"{local:%H:%M}" != on_the_clock(minutes):
            self.doubts.append(wording.CLOCKS_SKIP.format(text=typed, reading=f"{local:%H:%M}"))
        elif local.replace(fold=1).timestamp() != start:
            self.doubts.append(wording.CLOCKS_REPEAT.format(text=typed))
        return start

    def _without(self, group: Group, slots: list[Slot]) -> list[Slot]:
        weekdays: set[int] = set()
        dates: set[date] = set()
        for phrase in group.of("D"):
            if isinstance(phrase.meaning, Weekdays) and phrase.meaning.weeks_ahead is None:
                weekdays.update(phrase.meaning.days)
            else:
                self.calendar.previous = days_of(slots[0], self.zone)[0] if slots else None
                dates.update(self.calendar.days(phrase))
        spans = [span for _, span in self._spans(group)]
        zone = self._zone(group) if spans else self.zone

        def is_named(slot: Slot) -> bool:
            local = datetime.fromtimestamp(slot.start, zone)
            minutes = local.hour * 60 + local.minute
            is_day = not group.of("D") or local.weekday() in weekdays or local.date() in dates
            is_time = any(s.start <= minutes < (s.end or s.start + 1) for s in spans)
            return is_day and (is_time or not spans)

        kept = [slot for slot in slots if not is_named(slot)]
        self.used += group.of("!DTp") * (kept != slots)
        return kept
