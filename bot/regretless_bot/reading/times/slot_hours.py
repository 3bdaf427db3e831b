"""The times of day that a run of phrases names."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from regretless_bot.reading.lexicons.glosses import is_in_figures
from regretless_bot.reading.lexicons.time_words import PARTS_OF_DAY
from regretless_bot.reading.times.clocks import (
    HALF_DAY,
    Clock,
    first_after,
    last_before,
    on_the_clock,
)
from regretless_bot.reading.times.phrases import Hours, Phrase
from regretless_bot.reading.times.tokens import Token
from regretless_bot.wording import slots as wording
from regretless_bot.wording.text import Text

_SMALL_HOURS, _EARLIEST, _SURELY_MORNING = 5 * 60, 8 * 60, 10 * 60


@dataclass(frozen=True)
class Span:
    """In minutes after midnight. The end may be on the next day."""

    start: int
    end: int | None = None


def on_one_dial(tokens: Sequence[Token]) -> list[Token]:
    """Whoever writes 14:00 means the morning by 9:30."""
    clocks: list[Clock] = [token.value for token in tokens if token.kind == "c"]
    if {clock.dial for clock in clocks if clock.minutes > HALF_DAY + 59} != {24}:
        return list(tokens)
    return [
        replace(token, value=replace(token.value, dial=token.value.dial or 24))
        if token.kind == "c" and token.value.minutes >= _EARLIEST and is_in_figures(token.typed)
        else token
        for token in tokens
    ]


def spans_of(listed: Sequence[Hours], is_evening: bool, doubts: list[Text]) -> list[Span]:
    """A clock that does not say its half of the day takes it from what stands near it."""
    spans: list[Span] = []
    following: int | None = None
    parts = [hours.part_of_day for hours in listed if hours.part_of_day]
    evening_from = 0 if is_evening else _first_in_the_evening(listed)
    for at, hours in reversed(list(enumerate(listed))):
        clock, end = hours.start, hours.end
        if end and end.dial:
            following = end.minutes if end.dial == 12 else None
        if clock.dial:
            start = clock.minutes
            following = start if clock.dial == 12 else None
        elif following is not None and (end or last_before(clock, following) < following):
            start = following = last_before(clock, following)
        elif parts:
            start = in_part_of_day(clock, hours.part_of_day or parts[0])
        else:
            start = _assumed(hours, at >= evening_from, doubts)
        spans.append(Span(start, first_after(end, start) if end else None))
    return spans[::-1]


def in_part_of_day(clock: Clock, part: tuple[int, int]) -> int:
    """12 and 2 at night are after the evening, and 12 in the morning is noon."""
    minutes = clock.minutes % HALF_DAY
    if part == PARTS_OF_DAY["night"] and minutes < _SMALL_HOURS:
        return minutes if clock.minutes < HALF_DAY else minutes + 2 * HALF_DAY
    return minutes + HALF_DAY if part[0] >= 12 else clock.minutes


def _first_in_the_evening(listed: Sequence[Hours]) -> int:
    """Where 7 is 19:00, the 8 of "7 or 8" is 20:00."""
    for at, (before, hours) in enumerate(pairwise(each.start for each in listed), 1):
        is_late = before.minutes >= HALF_DAY if before.dial else before.minutes < _EARLIEST
        if is_late and before.dial != 24 and 0 < hours.minutes - before.minutes % HALF_DAY <= 180:
            return at
    return len(listed)


def part_of_day(phrase: Phrase, doubts: list[Text]) -> Span:
    start, end = (hour * 60 for hour in phrase.value)
    reading = f"{on_the_clock(start)}–{on_the_clock(end)}"
    doubts.append(wording.TAKEN_AS.format(text=phrase.typed, reading=reading))
    return Span(start, end)


def _assumed(hours: Hours, is_evening: bool, doubts: list[Text]) -> int:
    typed, end = hours.start.minutes, hours.end
    if typed >= HALF_DAY:
        return typed
    if end and (end.dial or (end.minutes >= HALF_DAY and typed >= _EARLIEST)):  # 7-15, 9-12
        return typed
    start = typed + HALF_DAY * (typed < _EARLIEST or is_evening)
    if start != typed or typed < _SURELY_MORNING:
        doubts.append(wording.TAKEN_AS.format(text=hours.start.typed, reading=on_the_clock(start)))
    return start
