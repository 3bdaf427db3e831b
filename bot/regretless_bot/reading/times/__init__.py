"""Durations, deadlines, time zones and quiet hours, as people type them."""

import re
from datetime import datetime

from regretless_bot.limits import MAX_DAYS, Refusal
from regretless_bot.reading.lexicons.glosses import in_english
from regretless_bot.reading.lexicons.time_words import DAY, NEVER
from regretless_bot.reading.times.clocks import WHOLE_DAY, read_clock
from regretless_bot.reading.times.lengths import length_of
from regretless_bot.reading.times.moments import NotATime, Unclear, read_moment, unclear
from regretless_bot.reading.times.zones import zones_for
from regretless_bot.votes.clock import zone
from regretless_bot.votes.spelling import tidy
from regretless_bot.wording import openings
from regretless_bot.wording.text import clip

__all__ = [
    "NotATime",
    "Unclear",
    "as_length",
    "is_never",
    "read_deadline",
    "read_duration",
    "read_quiet_hours",
    "read_time_zone",
]

_LONGEST_QUIET = 18 * 60
_LONGEST_TEXT = 200


def read_duration(text: str) -> float | None:
    """Seconds, or None if this is not a length of time."""
    english = as_length(text)
    return _within_limits(length_of(english) or 0, text) if english else None


def as_length(text: str) -> str:
    """In English, if it is one."""
    glosses = in_english(_tidy(text), "times") if len(text) <= _LONGEST_TEXT else []
    return next((english for english in glosses if length_of(english) is not None), "")


def read_deadline(text: str, now: float, time_zone: str, *, counted_from: float = 0) -> float:
    """`counted_from` is a deadline to extend: a length adds to it, and a clock is on its day."""
    typed = _tidy(text)
    if len(typed) > _LONGEST_TEXT:
        raise NotATime(openings.TIME_UNREADABLE.format(text=clip(text, 80)))
    if clock := re.fullmatch(r"(1[3-9]|2[0-3])h([0-5][0-9])(?:min)?", typed):
        readings = f"{clock[1]}:{clock[2]}", f"+{typed}"
        raise unclear(openings.TIME_AMBIGUOUS, text, *readings)
    if (seconds := read_duration(text)) is not None:
        is_from_now = re.search("^(?:with)?in |from now$", as_length(text))
        deadline = (now if is_from_now else max(now, counted_from)) + seconds
    else:
        local = datetime.fromtimestamp(now, zone(time_zone))
        deadline = _in_its_zone(text, local, local).timestamp()
        if deadline <= counted_from:
            last_day = datetime.fromtimestamp(counted_from, local.tzinfo).replace(hour=0, minute=0)
            deadline = _in_its_zone(text, local, max(local, last_day)).timestamp()
    _within_limits(deadline - now, text)
    return deadline


def _within_limits(seconds: float, text: str) -> float:
    if seconds < 1:
        raise Refusal(openings.TIME_PASSED.format(text=text))
    if seconds > MAX_DAYS * DAY:
        raise Refusal(openings.TIME_TOO_FAR.format(days=MAX_DAYS))
    return seconds


def _in_its_zone(typed: str, now: datetime, since: datetime) -> datetime:
    text, names = _without_zone(_tidy(typed))
    if not names:
        return read_moment(text, now, since, typed)
    try:
        moments = {
            read_moment(text, now.astimezone(there), since.astimezone(there), typed).timestamp()
            for there in map(zone, names)
        }
    except Unclear as error:
        place = _tidy(typed).replace(text, "").strip() if text in _tidy(typed) else names[0]
        error.readings = [f"{reading} {place}" for reading in error.readings]
        raise
    if len(moments) > 1:
        raise unclear(openings.ZONE_AMBIGUOUS, typed, *(f"{text} {_city(n)}" for n in names))
    return datetime.fromtimestamp(moments.pop(), now.tzinfo)


def _without_zone(text: str) -> tuple[str, list[str]]:
    """In "18:00 Berlin", the clock is Berlin's. Returns the rest, and the zones it may mean."""
    text = re.sub(r"(?<=:[0-9]{2})z$", " utc", text)
    words = re.sub(r"[()]| (?:standard |daylight |summer )?time\b", "", text).split()
    for length in (3, 2, 1):
        for start in range(1, min(len(words) - length + 1, 8)):
            place = " ".join(words[start : start + length]).strip(",.")
            # Both are islands too. In the British summer, many say GMT for London's clock.
            names = [] if place in ("christmas", "easter") else zones_for(place)
            if names:
                rest = " ".join(words[:start] + words[start + length :])
                return rest, ["Europe/London", "UTC"] if place == "gmt" else names
    return text, []


def read_time_zone(text: str) -> str:
    """A zone's own name, from its name, its city, its abbreviation or an offset such as UTC+2."""
    match zones_for(_tidy(text).removesuffix(" time")):
        case [name]:
            return name
        case []:
            raise Refusal(openings.ZONE_UNKNOWN.format(text=clip(text, 80)))
        case names:
            raise unclear(openings.ZONE_AMBIGUOUS, text, *map(_city, names))


def _city(name: str) -> str:
    return name.rpartition("/")[2].replace("_", " ")


def read_quiet_hours(text: str) -> tuple[int, int] | None:
    if is_never(text):
        return None
    for english in in_english(_tidy(text), "times") if len(text) <= _LONGEST_TEXT else ():
        english = re.sub(r"^(?:from|of|between) |\b(?:at|the|of|on) ", "", english)
        english = re.sub(r" (?:evening|night)\b", "pm", english.replace(" morning", "am"))
        ends = re.split(r" ?(?:[-–—]|to|until|and) ?", english)
        match [clock and clock.minutes % WHOLE_DAY for clock in map(read_clock, ends)]:
            case [int(start), int(end)] if (end - start) % WHOLE_DAY > _LONGEST_QUIET:
                raise Refusal(openings.QUIET_TOO_LONG.format(text=text))
            case [int(start), int(end)] if start != end:
                return start, end
    raise Refusal(openings.QUIET_UNREADABLE.format(text=clip(text, 80)))


def is_never(text: str) -> bool:
    return any(word in NEVER for word in in_english(_tidy(text).rstrip(".!"), "values"))


def _tidy(text: str) -> str:
    return tidy(text.lower())
