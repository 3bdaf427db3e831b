"""Whether a bare number is a week, a day or an hour: `KW 11`, `dia 10, 17 ou 24`, `Sat 13`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from regretless_bot.reading.lexicons.time_words import WEEK
from regretless_bot.reading.times.slot_days import SOON
from regretless_bot.reading.times.tokens import Token
from regretless_bot.wording import slots as wording
from regretless_bot.wording.text import Text

_WEEKS = re.compile(r"(?<![xne2o])[ku]n(?:[-|][ku]?n){0,9}(?!m(?![no])|-c)|[no]k(?!n)")
_LISTED = r"[,|]{1,2}"
_NOT_AN_HOUR = r"(?![-|]c|-n|p|u)"
_DAYS_OF_A_MONTH = re.compile(
    rf"(?<=W)n(?:{_LISTED}n){{1,30}}(?=m)"  # Fridays 12, 19 March
    rf"|(?<![wWrmcdon@-])(?<![wWrmcdon@-][,|])(?:n{_LISTED}){{1,30}}o(?![um])"  # 13, 14 or 20th
    rf"|(?<!m)(?<!m[,;])o(?:{_LISTED}n){{1,30}}+{_NOT_AN_HOUR}"  # the 10th, 17 or 24
)
_AFTER_A_WEEKDAY = re.compile(
    r"wn(?:(?P<date>(?=m|,?@[nc]|c|n-[nc]|-w?[no]m))|(?!-[^w]|p|(?:[,|]n){0,24}\|c))"
)
_WEEKDAYS_OF_DATES = re.compile(r"w(?:[-|,]w){1,6}(?=,?(?:m?[no][-|,][nod]|d[-|,]d))")


def with_numerals_read(
    tokens: Sequence[Token], text: str, today: date, doubts: list[Text]
) -> list[Token]:
    """Weeks become one token of kind K, and days become ordinals. The rest are left as hours."""
    words = [token for token in tokens if token.kind != "_"]
    _mark_dotted_dates(words, today)
    _join_weeks(words, text)
    _join_weekdays(words, text)
    _mark_listed_days(words, doubts)
    _mark_days_after_weekdays(words, today, doubts)
    return words


def _found(pattern: re.Pattern[str], tokens: list[Token]) -> list[re.Match[str]]:
    """The last first, so that joining tokens does not move those still to come."""
    return list(pattern.finditer("".join(token.kind for token in tokens)))[::-1]


def _joined(run: Sequence[Token], kind: str, value: object, text: str) -> Token:
    return Token(kind, value, run[0].start, run[-1].end, text[run[0].start : run[-1].end])


def _values(run: Sequence[Token], kinds: str) -> list[int]:
    """With what a dash stands for, as in "11-13" and "Fri-Sun"."""
    values: list[int] = []
    for at, token in enumerate(run):
        if token.kind in kinds and values and "-" in (t.kind for t in run[max(at - 2, 0) : at]):
            values += range(values[-1] + 1, token.value + 7 * (token.value < values[-1]))
        if token.kind in kinds:
            values.append(token.value)
    return values


def _mark_dotted_dates(tokens: list[Token], today: date) -> None:
    """10.05 and 3.10 could be times, but not as entries in a list of dates."""
    dates: dict[int, tuple[int, int]] = {}
    for at, token in enumerate(tokens):
        if found := re.fullmatch(r"(0?[1-9]|[12][0-9]|3[01])\.(05|10)", token.glossed):
            day, month = int(found[1]), int(found[2])
            before = tokens[at - 1] if at else token
            weekday = date(today.year + (month < today.month), month, day).weekday()
            if before.value == weekday if before.kind == "w" else before.kind not in "@Wrdom":
                dates[at] = day, month
    is_list = len(dates) + sum(token.kind == "d" for token in tokens) > 1
    for at, (day, month) in dates.items():
        if is_list or day > 24:
            tokens[at] = replace(tokens[at], kind="d", value=(day, month))


def _join_weeks(tokens: list[Token], text: str) -> None:
    for found in _found(_WEEKS, tokens):
        run = tokens[found.start() : found.end()]
        weeks, label = _values(run, "no"), next(token for token in run if token.kind in "ku")
        if label.value == WEEK and all(1 <= week <= 53 for week in weeks):
            is_iso = label.kind == "k"  # A plain "week 11" may count from the start of term.
            tokens[found.start() : found.end()] = [_joined(run, "K", (tuple(weeks), is_iso), text)]


def _join_weekdays(tokens: list[Token], text: str) -> None:
    """In "Sat/Sun 10./11. April" they are the weekdays of those dates, and no further days."""
    for found in _found(_WEEKDAYS_OF_DATES, tokens):
        first = found.end() + found.string.startswith(",", found.end())
        if re.search("[modK]", found.string[first : first + 4]):
            run = tokens[found.start() : first]
            days = tuple(day % 7 for day in _values(run, "w"))
            tokens[found.start() : first] = [_joined(run, "W", days, text)]


def _mark_listed_days(tokens: list[Token], doubts: list[Text]) -> None:
    """Rising numbers in a list with a day of the month are days too."""
    for found in _found(_DAYS_OF_A_MONTH, tokens):
        places = [at for at in range(*found.span()) if tokens[at].kind in "no"]
        days = [tokens[at].value for at in places]
        if days == sorted(set(days)) and days[0] >= 1 and days[-1] <= 31:
            if not found.string.startswith("m", found.end()):
                bare = next(tokens[at] for at in places if tokens[at].kind == "n")
                doubts.append(wording.DATE_NOT_HOUR.format(text=bare.typed))
            for at in places:
                tokens[at] = replace(tokens[at], kind="o")


def _mark_plain_dates(tokens: list[Token]) -> tuple[dict[int, tuple[int, int]], bool]:
    """After a weekday, a number is a date before a month or a time.

    Returns the other such numbers, with their weekdays, and whether there was a date.
    """
    others, has_date = {}, "wo" in "".join(token.kind for token in tokens)
    for found in reversed(_found(_AFTER_A_WEEKDAY, tokens)):
        weekday, number = tokens[found.start() : found.end()]
        if found["date"] is None and number.value <= 24:
            others[found.end() - 1] = weekday.value, number.value
            continue
        has_date = True
        if not found.string.startswith(("-", "m"), found.end()):
            tokens[found.end() - 1] = replace(number, kind="o")
    return others, has_date


def _mark_days_after_weekdays(tokens: list[Token], today: date, doubts: list[Text]) -> None:
    """In "Sat 13, Sun 14" they are dates if there are several and all fit the calendar."""
    soon = {
        (d.weekday(), d.day) for d in (today + timedelta(ahead) for ahead in range(SOON.days + 1))
    }
    open_ones, has_date = _mark_plain_dates(tokens)
    pairs = set(open_ones.values())
    are_dates = pairs <= soon and (has_date or len(pairs) > 1)
    # Few write 19 for seven o'clock, but many write "Fri 19" for the nineteenth.
    unsure = [at for at, pair in open_ones.items() if pairs <= soon or pair[1] > 12 or has_date]
    if unsure and not (are_dates and has_date):
        doubt = wording.DATE_NOT_HOUR if are_dates else wording.HOUR_NOT_DATE
        doubts.append(doubt.format(text=f"{tokens[unsure[0] - 1].typed} {tokens[unsure[0]].typed}"))
    for at in open_ones if are_dates else ():
        tokens[at] = replace(tokens[at], kind="o")
