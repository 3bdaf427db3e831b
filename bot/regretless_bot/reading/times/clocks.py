"""A time of day, and which half of the day is meant when it does not say."""

import re
from dataclasses import dataclass
from typing import Literal

from regretless_bot.reading.lexicons.time_words import HALVES_OF_DAY, NAMED_HOURS, ON_A_CLOCK_OF_24

HALF_DAY, WHOLE_DAY = 12 * 60, 24 * 60
_ENDINGS = "|".join(map(re.escape, [*HALVES_OF_DAY, *ON_A_CLOCK_OF_24]))
CLOCK = re.compile(rf"([0-9]{{1,2}})(?:[:.h]?([0-5][0-9])(?::00)?)? ?({_ENDINGS})?")


@dataclass(frozen=True)
class Clock:
    minutes: int
    """After midnight."""
    dial: Literal[12, 24] | None
    """None if it could be in either half of the day."""
    typed: str


def read_clock(typed: str) -> Clock | None:
    text = typed.lower()
    if text in NAMED_HOURS:
        return Clock(NAMED_HOURS[text] * 60, 12, typed)
    if not (found := CLOCK.fullmatch(text)):
        return None
    hour, minute = int(found[1]), int(found[2] or 0)
    half = HALVES_OF_DAY.get(found[3])
    if half is not None and hour <= 12:
        return Clock((hour % 12 + half) * 60 + minute, 12, typed)
    if half == 0 or hour * 60 + minute > WHOLE_DAY:
        return None
    is_plain = hour > 12 or text[0] == "0" or found[3] or "h" in text
    return Clock(hour * 60 + minute, 24 if is_plain else None, typed)


def last_before(clock: Clock, minutes: int) -> int:
    """The 2 of "2-3pm", and the 11 of "11-1pm"."""
    earlier = minutes - 1 - (minutes - 1 - clock.minutes) % HALF_DAY
    return earlier % WHOLE_DAY


def first_after(clock: Clock, minutes: int) -> int:
    """The end of "9-5" or "22:00-02:00". It may be past the end of the day."""
    if clock.minutes > minutes:
        return clock.minutes
    return minutes + 1 + (clock.minutes - minutes - 1) % (WHOLE_DAY if clock.dial else HALF_DAY)


def on_the_clock(minutes: int) -> str:
    return f"{minutes // 60 % 24:02}:{minutes % 60:02}"
