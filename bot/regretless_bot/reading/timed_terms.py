"""The settings that name a time. They are read last, once the time zone is known."""

import re
from collections.abc import Callable
from dataclasses import replace

from regretless_bot.limits import Refusal
from regretless_bot.reading import times
from regretless_bot.reading.lexicons import any_of, meanings, role, spelled
from regretless_bot.reading.lexicons.glosses import in_english
from regretless_bot.reading.numbers import read_count
from regretless_bot.reading.terms import is_off
from regretless_bot.reading.times.repeats import read_repeat
from regretless_bot.votes import clock
from regretless_bot.votes.spec import Terms
from regretless_bot.wording import openings

_COUNT = rf"([0-9]{{1,3}}|one|{any_of(spelled('numbers', *meanings('numbers').values()))})\b"
_AT_MOST = rf"(?:max\.?|maximum|up to|at most|cap|limit|{role('at most')}\.?)"
_PER_HEAD = rf"(?:each|per \w+|a person|{role('each')})\b"
_EACH = re.compile(
    rf"(?:{_AT_MOST} )?\b(?:{role('apiece')} {_COUNT}(?! [^\W\d]|[.:][0-9])|"
    rf"(?:{role('apiece')} )?{_COUNT} (?:[^\W\d]+ )??{_PER_HEAD})"
)
_IN_ALL = re.compile(rf"\b{_AT_MOST}:? ([0-9]{{1,3}})(?: [^\W\d]+)*")


def with_nominations(terms: Terms, typed: str, now: float) -> Terms:
    """Such as `3 days`, `until friday, max 10` or `2 days, 1 each`."""
    rest, caps = " ".join(typed.lower().split()), []
    for pattern in (_EACH, _IN_ALL):
        found = pattern.search(rest)
        caps.append((found and read_count(found[found.lastindex or 0])) or 0)
        rest = pattern.sub("", rest, count=1)
    loose_ends = rf"^(?:open )?(?:for )?|(?:[\s,;.()]|\b(?:and|{role('and')})\b)+$"
    rest = re.sub(loose_ends, "", rest.strip(" ,;"))
    rest = "on" if "on" in in_english(rest, "values") else rest
    rest = {"all week": "7 days", "this week": "sunday", "on": "1 day", "": "1 day"}.get(rest, rest)
    length = 0 if is_off(rest) else times.read_deadline(rest, now, terms.time_zone) - now
    return replace(terms, nominations=length, nominations_each=caps[0], most_nominations=caps[1])


def with_repeat(terms: Terms, typed: str, now: float) -> Terms:
    return replace(terms, repeat=read_repeat(typed, now, clock.zone(terms.time_zone)))


def with_deadline(terms: Terms, typed: str, now: float) -> Terms:
    """A length too short to cover the nominations can only be that of the voting."""
    length = times.read_deadline(typed, now, terms.time_zone) - now
    closes_at = None if times.read_duration(typed) else typed
    if length > terms.nominations:
        length -= terms.nominations
    elif closes_at:
        raise Refusal(openings.CLOSES_TOO_SOON)
    return replace(terms, duration=length, closes_at=closes_at)


TIMED: dict[str, Callable[[Terms, str, float], Terms]] = {
    "nominations": with_nominations,
    "repeat": with_repeat,
    "closes": with_deadline,
}
"""In the order in which they are read."""
