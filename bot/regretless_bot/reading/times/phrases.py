"""The grammar of days and times: tokens in, phrases out. Nothing here knows today's date."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from regretless_bot.reading.lexicons.time_words import WEEK
from regretless_bot.reading.times.clocks import Clock, read_clock
from regretless_bot.reading.times.tokens import Token


@dataclass(frozen=True)
class Date:
    day: int
    month: int | None = None
    year: int | None = None
    weekday: int | None = None
    may_be_swapped: bool = False
    """In figures, so the month may have come first."""


@dataclass(frozen=True)
class Dates:
    first: Date
    last: Date | None = None
    whole_week: bool = False


@dataclass(frozen=True)
class Weekdays:
    days: tuple[int, ...]
    recur: bool = False
    weeks_ahead: int | None = None
    """0 for "this", 1 for "next"."""


@dataclass(frozen=True)
class FromToday:
    days: int


@dataclass(frozen=True)
class Period:
    """Next week is one unit ahead, the next 3 weeks have a count, and March has a month."""

    unit: int = 0
    ahead: int = 0
    count: int | None = None
    month: int | None = None
    year: int | None = None


@dataclass(frozen=True)
class Weeks:
    """By their numbers in the year."""

    numbers: tuple[int, ...]
    are_iso: bool


@dataclass(frozen=True)
class Hours:
    start: Clock
    end: Clock | None = None
    part_of_day: tuple[int, int] | None = None
    """As in "8 in the evening"."""


Days = Dates | Weekdays | FromToday | Period | Weeks


@dataclass(frozen=True)
class Phrase:
    meaning: Days | Hours | Token
    """A token stands for itself if it is no part of a day or a time."""
    start: int
    end: int
    typed: str

    @property
    def kind(self) -> str:
        """As for tokens, with D for days and T for a time."""
        if isinstance(self.meaning, Token):
            return self.meaning.kind
        return "T" if isinstance(self.meaning, Hours) else "D"

    @property
    def is_period(self) -> bool:
        return isinstance(self.meaning, Period | Weeks)

    @property
    def is_dated(self) -> bool:
        """It names the same day whenever it is said."""
        return isinstance(self.meaning, Dates) and self.meaning.first.month is not None

    @property
    def value(self) -> Any:
        return self.meaning.value if isinstance(self.meaning, Token) else None


_NUMBERED = "(?:w,?)?[no]"
_NOT_A_TIME = r"(?![-|]c|(?:[,|]n){1,24}\|c|m(?![no])|u)"
_DAY_FIRST = re.compile(rf"(?:{_NUMBERED}(?:-|[,|]{{1,2}})){{0,60}}(?:{_NUMBERED}m(?:,?y)?)")
_ONE_DAY_FIRST = re.compile(rf"{_NUMBERED}(?:-{_NUMBERED})?m(?:,?y)?")
_MONTH_FIRST = re.compile(r"(?:w,?)?m[,;]?[no](?!m(?![no]))")
_MORE_OF_MONTH = re.compile(rf"(?:-|[,|;]{{1,2}})(?:n|(?:w,?)?o){_NOT_A_TIME}")
_IN_FIGURES = re.compile(r"(?:[no]-|o[,|]){0,60}(?:w,?)?d")
_DAY_ALONE = re.compile(r"(?:w?n-(?=o))?(?:w,?)?o")
_ONE_DATE = re.compile(r"(?:w,?)?(?:m[,;]?[no]|[no]m?|d)(?:,?y)?")
_HOURS = re.compile(r"@?[nc](?:-[nc](?!m(?![no])))?(?!u)(?:@?p)?")
_WEEKDAYS = re.compile(r"x?(?:W|w(?:-w(?!,?(?:[no]m|[od]|m[no])))?)")
_PERIOD = re.compile(r"xn?u|x?m(?:,?y)?")


def phrases_of(tokens: Sequence[Token], text: str) -> list[Phrase]:
    return _Parser([token for token in tokens if token.kind != "_"], text).parse()


class _Parser:
    def __init__(self, tokens: Sequence[Token], text: str) -> None:
        self.tokens, self.text = tokens, text
        self.kinds = "".join(token.kind for token in tokens)
        self.at = 0
        self.phrases: list[Phrase] = []

    def parse(self) -> list[Phrase]:
        while self.at < len(self.tokens):
            if not (self._dates() or self._other_days() or self._hours()):
                self._take(self.at + 1, self.tokens[self.at])
        return self.phrases

    def _take(self, end: int, meaning: Days | Hours | Token, replacing: int = 0) -> bool:
        start = self.phrases[-replacing].start if replacing else self.tokens[self.at].start
        del self.phrases[len(self.phrases) - replacing :]
        stop = self.tokens[end - 1].end
        self.phrases.append(Phrase(meaning, start, stop, self.text[start:stop]))
        self.at = end
        return True

    def _before(self, length: int = 4) -> str:
        return "".join(phrase.kind for phrase in self.phrases[-length:])

    def _dates(self) -> bool:
        if not (end := self._end_of_dates()):
            return False
        offset, pieces = self.at, list(_ONE_DATE.finditer(self.kinds[self.at : end]))
        dates = [_date(self.tokens[offset + p.start() : offset + p.end()]) for p in pieces]
        named = next((date for date in dates if date.month is not None), dates[0])
        for piece, date in zip(pieces, dates, strict=True):
            while self.at < offset + piece.start():
                self._take(self.at + 1, self.tokens[self.at])
            month, year = date.month or named.month, date.year or dates[-1].year
            may_be_swapped = date.may_be_swapped and len(dates) == 1
            date = Date(date.day, month, year, date.weekday, may_be_swapped)
            self._add_date(offset + piece.end(), date)
        return True

    def _add_date(self, end: int, date: Date) -> None:
        match [phrase.meaning for phrase in self.phrases[-2:]]:
            case [Dates(first, None, False), Token("-")]:
                self._take(end, Dates(first, date), replacing=2)
            case [*_, Token("u", unit)] if unit == WEEK:
                self._take(end, Dates(date, whole_week=True), replacing=1)
            case _:
                self._take(end, Dates(date))

    def _end_of_dates(self) -> int | None:
        kinds, at = self.kinds, self.at
        # Straight after a day or among times, numbers are hours unless their month is at hand.
        is_among_times = kinds[at] == "n" and re.search(r"(?:D|T[,|]*)$", self._before())
        if found := (_ONE_DAY_FIRST if is_among_times else _DAY_FIRST).match(kinds, at):
            return found.end()
        if found := _MONTH_FIRST.match(kinds, at):
            return self._end_of_month(found.end())
        if found := _IN_FIGURES.match(kinds, at) or _DAY_ALONE.match(kinds, at):
            return found.end()
        return None

    def _end_of_month(self, end: int) -> int:
        """After "March 5", rising numbers are more days of March."""
        first = end
        while more := _MORE_OF_MONTH.match(self.kinds, end):
            is_hours = end == first and self.kinds.startswith(",n-n", end)  # March 5, 10-12
            if is_hours or self.tokens[more.end() - 1].value <= self.tokens[end - 1].value:
                break
            end = more.end()
        year = re.match(",?y", self.kinds[end : end + 2])
        return end + (year.end() if year else 0)

    def _other_days(self) -> bool:
        token = self.tokens[self.at]
        if token.kind == "r":
            return self._take(self.at + 1, FromToday(token.value))
        if token.kind == "K":
            return self._take(self.at + 1, Weeks(*token.value))
        if self.kinds.startswith("xp", self.at) and not token.value:  # this evening
            return self._take(self.at + 1, FromToday(0))
        if not (
            found := _WEEKDAYS.match(self.kinds, self.at) or _PERIOD.match(self.kinds, self.at)
        ):
            return False
        tokens = self.tokens[self.at : found.end()]
        said = {token.kind: token.value for token in tokens}
        if "W" in said:
            return self._take(found.end(), Weekdays(said["W"], True, said.get("x")))
        if "w" in said:
            first = next(token.value for token in tokens if token.kind == "w")
            days = tuple((first + step) % 7 for step in range((said["w"] - first) % 7 + 1))
            return self._take(found.end(), Weekdays(days, self._before(1) == "e", said.get("x")))
        if "m" in said:
            return self._take(found.end(), Period(month=said["m"], year=said.get("y")))
        return self._take(found.end(), Period(said["u"], said["x"], said.get("n")))

    def _hours(self) -> bool:
        if not (found := _HOURS.match(self.kinds, self.at)):
            return False
        is_expected = re.search(r"(?:D|T\|)$", self._before())
        is_among_words = self._before(1) == "?" or self.kinds.startswith("?", found.end())
        if found[0] == "n" and is_among_words and not is_expected:  # room 12, 5 people
            return False
        clocks = [
            _clock(token) for token in self.tokens[self.at : found.end()] if token.kind in "nc"
        ]
        start, end = clocks[0], clocks[-1]
        if not start or not end:
            return False
        follows_part = bool(re.search("(?<![?])p$", self._before()))  # But not "Movie night 8pm".
        part = self.tokens[self.at - 1 if follows_part else found.end() - 1]
        hours = Hours(start, end if clocks[1:] else None, part.value if part.kind == "p" else None)
        return self._take(found.end(), hours, replacing=follows_part)


def _clock(token: Token) -> Clock | None:
    if token.kind == "c":
        read: Clock = token.value
        return replace(read, typed=token.typed)
    clock = read_clock(f"{token.value:0{len(token.typed) if token.typed.isdigit() else 1}}")
    return clock and replace(clock, typed=token.typed)


def _date(tokens: Sequence[Token]) -> Date:
    said = {token.kind: token.value for token in tokens}
    match said.get("d"):
        case [year, month, day] if year > 99:
            return Date(day, month, year, said.get("w"))
        case [day, month, *years]:
            year = years[0] % 100 + 2000 if years else None
            is_dotted = "." in tokens[-1].glossed
            return Date(day, month, year, said.get("w"), may_be_swapped=not is_dotted)
    return Date(said.get("n", said.get("o", 0)), said.get("m"), said.get("y"), said.get("w"))
