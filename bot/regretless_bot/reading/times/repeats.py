"""When a vote comes round again: "fridays 10:00", "first Monday of the month"."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, tzinfo

from regretless_bot.limits import MAX_DAYS, Refusal
from regretless_bot.reading.lexicons.time_words import DAY, EVERY_DAY, MONTH, WEEK
from regretless_bot.reading.times import is_never
from regretless_bot.reading.times.phrases import Date, Dates, Hours, Phrase, Weekdays, phrases_of
from regretless_bot.reading.times.slot_hours import part_of_day, spans_of
from regretless_bot.reading.times.tokens import GLUE, Token, glosses_of, tidied, tokens_of
from regretless_bot.votes.repeats import LAST, Repeat, Unit, rules_of
from regretless_bot.wording import repeats as wording
from regretless_bot.wording.text import clip

_UNITS: dict[int, Unit] = {DAY: "day", WEEK: "week", MONTH: "month"}


def read_repeat(text: str, now: float, zone: tzinfo) -> Repeat | None:
    """None turns repeating off."""
    text = " ".join(tidied(text).split())
    if is_never(text):
        return None
    said = _said_in_one_language(text)
    local = datetime.fromtimestamp(now, zone)
    minute = said.minutes.pop() if said.minutes else local.hour * 60 + local.minute
    unit, interval = said.rhythm()
    weekdays = said.weekdays or ({local.weekday()} if unit == "week" else set())
    places = said.places or ({local.day} if unit == "month" else set())
    each_time = Repeat(unit, 1, minute, str(local.date()), _stored(weekdays), _stored(places))
    first = min(rule[0] for rule in rules_of(each_time))
    return replace(each_time, interval=interval, since=str(first.date()))


def _said_in_one_language(text: str) -> "_Said":
    """Only a language that knows all the words can read it, and English comes first."""
    readings = [(gloss, tokens_of(gloss)) for gloss in glosses_of(text)]
    readings = [(g, tokens) for g, tokens in readings if g.is_sure or not _unknown(tokens)]
    # The Spanish phrase "entre semana" outranks the same two words in Portuguese.
    misfits = [(_unknown(tokens), g.is_foreign * len(tokens)) for g, tokens in readings]
    found, refusals = [], []
    for (_gloss, tokens), misfit in zip(readings, misfits, strict=True):
        if misfit == min(misfits):
            said = _Said(clip(text, 80))
            try:
                said.read(phrases_of(tokens, text), text)
            except Refusal as refusal:
                refusals.append(refusal)
                continue
            found.append(said)
    if not found:
        raise refusals[0]
    if any(said != found[0] for said in found):
        raise Refusal(wording.UNCLEAR.format(text=found[0].text))
    return found[0]


def _unknown(tokens: Sequence[Token]) -> int:
    return sum(token.kind == "?" for token in tokens)


def _stored(numbers: set[int]) -> str:
    return ",".join(map(str, sorted(numbers, key=lambda number: (number == LAST, number))))


@dataclass
class _Said:
    text: str
    weekdays: set[int] = field(default_factory=set)
    places: set[int] = field(default_factory=set)
    minutes: set[int] = field(default_factory=set)
    units: set[int] = field(default_factory=set)
    intervals: set[int] = field(default_factory=set)
    left_out: set[int] = field(default_factory=set, compare=False)

    def read(self, phrases: Sequence[Phrase], text: str) -> None:
        kinds = f" {''.join(phrase.kind for phrase in phrases)} "
        unread = []
        for at, phrase in enumerate(phrases):
            before, after = kinds[: at + 1], kinds[at + 2 :]
            if not (self._takes_when(phrase, before, after) or self._takes_pace(phrase, after[0])):
                unread.append(phrase)
        if unread:
            words = clip(text[unread[0].start : unread[-1].end], 80)
            raise Refusal(wording.UNREADABLE.format(text=words))
        if len(self.minutes) > 1:
            raise Refusal(wording.ONE_TIME.format(text=self.text))
        if self.left_out:
            self.weekdays = (self.weekdays or set(EVERY_DAY)) - self.left_out
            if not self.weekdays or self.places or self.units - {DAY}:
                raise Refusal(wording.UNCLEAR.format(text=self.text))

    def _takes_when(self, phrase: Phrase, before: str, after: str) -> bool:
        """`before` and `after` are the kinds of the phrases around it."""
        is_interval = before[-1] + after[0] == "eu" and "u" not in after[1:]  # every second week
        match phrase.meaning:
            case Weekdays(days, _, None):
                (self.left_out if "!" in before else self.weekdays).update(days)
            case Dates(Date(count, None, None, None), None) if is_interval and count > 1:
                self.intervals.add(count)
            case Dates(Date(day, None, None, None), None, False) if "!" not in before:
                self.places.add(day)
            case Hours(_, None) as hours if "!" not in before[-2:]:
                self.minutes.add(spans_of([hours], False, [])[0].start)
            case Token("p") if "!" not in before[-2:]:
                self.minutes.add(part_of_day(phrase, []).start)
            case _:
                return False
        return True

    def _takes_pace(self, phrase: Phrase, next_kind: str) -> bool:
        match phrase.meaning:
            case Token("s"):
                raise Refusal(wording.TOO_OFTEN)
            case Token("i", (count, unit)):
                self.units.add(unit)
                self.intervals.add(count)
            case Token("u", unit) if not (unit == DAY and self.places):  # last day of the month
                self.units.add(unit)
            case Token("n", count) if next_kind == "u":
                self.intervals.add(count)
            case Token("2"):
                self.intervals.add(2)
            case _:
                return phrase.kind in GLUE + "u" or phrase.kind + next_kind == "!D"
        return True

    def rhythm(self) -> tuple[Unit, int]:
        if not (self.units or self.weekdays or self.places):
            raise Refusal(wording.HOW_OFTEN)
        unit = max(self.units, default=MONTH if self.places else WEEK)
        interval = max(self.intervals, default=1)
        if not 0 < unit * interval <= MAX_DAYS * DAY:
            raise Refusal(wording.TOO_SELDOM if interval else wording.TOO_OFTEN)
        if self.weekdays and self.places == {2} and not self.units:
            raise Refusal(wording.SECOND_OR_OTHER.format(text=self.text))
        if (unit, interval) in ((DAY, 1), (WEEK, 1)) and len(self.weekdays) == len(EVERY_DAY):
            unit, self.weekdays = DAY, set()
        if not self._fits(unit) or len(self.units) > 1 or len(self.intervals) > 1:
            raise Refusal(wording.UNCLEAR.format(text=self.text))
        return _UNITS[unit], interval

    def _fits(self, unit: int) -> bool:
        if unit != MONTH:
            return not self.places and not (unit == DAY and self.weekdays)
        most = 4 if self.weekdays else 31
        are_in_a_month = all(place == LAST or 1 <= place <= most for place in self.places)
        return are_in_a_month and len(self.weekdays) <= bool(self.places)
