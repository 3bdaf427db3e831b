"""Options that are times: their names, and the same times in a later week."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta, timezone, tzinfo
from gettext import NullTranslations
from typing import TypeVar

from regretless.sentences import Wordable
from regretless_bot.votes import clock
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.spec import Option, Slot, Spec, Terms
from regretless_bot.wording import motions
from regretless_bot.wording.formats import day_of_month, weekday_and_date
from regretless_bot.wording.languages import translation
from regretless_bot.wording.text import Text, joined, spaced, worded

AnySpec = TypeVar("AnySpec", bound=Spec)
JUST_PAST, FAR_OFF = timedelta(days=14), timedelta(days=270)
_NOTICE = 3600
"""How long before the first slot a vote closes, unless told otherwise."""
_WEEK = timedelta(weeks=1)


@dataclass(frozen=True)
class SlotLabel(Wordable):
    """In a chat it is the option's name, which is also what people type."""

    name: str
    slot: Slot
    time_zone: str

    def worded(self, language: NullTranslations) -> str:
        return self.name

    def by_clock(self, time_zone: str | None, now: float) -> Text:
        """A whole day is the same day everywhere."""
        own = None if self.slot.is_all_day else time_zone
        return slot_name(self.slot, clock.zone(own or self.time_zone), now)


def label(vote: Spec | VoteState, name: str, shortened: str = "") -> Text:
    """An option's name, to be shown. If it is a time, a platform can tell which."""
    if vote.options and vote.options[0].is_stock:
        return motions.CHOICES[name]
    slot = next((option.slot for option in vote.options if option.name == name), None)
    return SlotLabel(shortened or name, slot, vote.terms.time_zone) if slot else shortened or name


def labels(vote: VoteState, options: Iterable[int]) -> list[Text]:
    return [label(vote, vote.options[option].name) for option in options]


def has_times(vote: VoteState) -> bool:
    return any(option.slot and not option.slot.is_all_day for option in vote.options)


def days_of(slot: Slot, zone: tzinfo) -> tuple[date, date]:
    """The first and the last."""
    last = slot.end - 1 if slot.end else slot.start
    return datetime.fromtimestamp(slot.start, zone).date(), datetime.fromtimestamp(
        last, zone
    ).date()


def slot_name(slot: Slot, zone: tzinfo, now: float) -> Text:
    """No other slot has this name, and `read_slots` reads it back."""
    today = datetime.fromtimestamp(now, zone).date()
    if slot.is_all_day:
        return days_name(*days_of(slot, zone), today)
    start, end = (datetime.fromtimestamp(at, zone) for at in (slot.start, slot.end or slot.start))
    offset = ""
    if start.fold or end.fold:  # The clocks went back, and this is the second time round.
        fixed = timezone(start.utcoffset() or timedelta())
        start, end, offset = start.astimezone(fixed), end.astimezone(fixed), str(fixed)
    name = spaced(day_name(start.date(), today), f"{start:%H:%M}")
    if slot.end:
        is_long = end.date() > start.date() and end - start >= timedelta(hours=12)
        last_day = day_name(end.date(), today) if is_long else ""
        name = joined("–", [name, spaced(last_day, f"{end:%H:%M}")])
    return spaced(name, offset)


def needs_year(day: date, today: date) -> bool:
    return not today - JUST_PAST <= day <= today + FAR_OFF


def day_name(day: date, today: date) -> Text:
    return spaced(weekday_and_date(day), str(day.year) if needs_year(day, today) else "")


def days_name(first: date, last: date, today: date) -> Text:
    if first == last:
        return day_name(first, today)
    has_year = needs_year(first, today) or needs_year(last, today)
    start = day_of_month(first, with_month=first.replace(day=1) != last.replace(day=1))
    start = spaced(start, str(first.year) if has_year and first.year != last.year else "")
    return joined("–", [start, spaced(day_of_month(last), str(last.year) if has_year else "")])


def options_for(slots: Iterable[Slot], terms: Terms, now: float) -> list[Option]:
    zone, language = clock.zone(terms.time_zone), translation(terms.language)
    named = {worded(slot_name(slot, zone, now), language): slot for slot in slots}
    return [Option(name, slot.note, slot=replace(slot, note="")) for name, slot in named.items()]


def weeks_later(options: Sequence[Option], terms: Terms, now: float) -> tuple[Option, ...]:
    """The same weekdays and times, moved on until none is in the past."""
    zone = clock.zone(terms.time_zone)
    slots = [replace(option.slot, note=option.note) for option in options if option.slot]
    if not slots:
        return tuple(options)

    def moved(moment: float, weeks: int) -> float:
        return (datetime.fromtimestamp(moment, zone) + weeks * _WEEK).timestamp()

    first, weeks = min(slot.start for slot in slots), 0
    while moved(first, weeks) <= now:
        weeks += 1
    slots = [
        replace(s, start=moved(s.start, weeks), end=s.end and moved(s.end, weeks)) for s in slots
    ]
    return tuple(options_for(slots, terms, now))


def closing_in_time(spec: AnySpec, now: float) -> AnySpec:
    opens = now + spec.terms.nominations
    starts = [o.slot.start for o in spec.options if o.slot and o.slot.start > opens]
    latest = max(min(starts) - _NOTICE, (opens + min(starts)) / 2) if starts else spec.deadline
    if latest >= spec.deadline:
        return spec
    return replace(spec, deadline=latest, terms=replace(spec.terms, duration=latest - opens))
