"""A roll as people have it: a list of names, a mail's To line, or a sheet, pasted or as a file."""

from dataclasses import dataclass
from itertools import chain, islice

from regretless.errors import RegretlessError
from regretless_bot import limits
from regretless_bot.reading import tables
from regretless_bot.reading.cells import FilledRow
from regretless_bot.reading.rolls import columns, lines
from regretless_bot.reading.rolls.people import BadRoll, People
from regretless_bot.votes.roll import Entry
from regretless_bot.votes.spec import check_guests
from regretless_bot.wording import guests, openings
from regretless_bot.wording import roll_reading as wording
from regretless_bot.wording.text import Text, paragraphs

__all__ = ["BadRoll", "Reading", "read_roll"]

_MOST_ROWS = 2 * limits.MAX_GUESTS
_SHOWN = 5


@dataclass(frozen=True)
class Reading:
    entries: tuple[Entry, ...]
    notes: tuple[Text, ...] = ()
    """What was chosen or ignored. There are none if it was plainly one thing."""
    account: Text = ""
    """To be agreed to before any link is made. Empty for a plain reading."""


def _reading(entries: tuple[Entry, ...], notes: tuple[Text, ...] = ()) -> Reading:
    first = [wording.entry(e.name, e.address, e.weight) for e in entries[:_SHOWN]]
    rest = [wording.and_more(more)] if (more := len(entries) - _SHOWN) > 0 else []
    count = wording.read(len(entries), sum(bool(each.address) for each in entries))
    return Reading(entries, notes, paragraphs([count, *first, *rest], notes) if notes else "")


def read_roll(
    text: str, file: tuple[str, bytes] | None = None, *, in_chat: bool = False
) -> Reading:
    """In a chat, commas part people. On a form, `Smith, John` is one."""
    people = People()
    try:
        if max(len(text), len(file[1]) if file else 0) > limits.MAX_FILE_BYTES:
            raise BadRoll(openings.FILE_TOO_BIG.format(limit=limits.MAX_FILE_BYTES // 10**6))
        _read_text(text.lstrip("\ufeff"), "…", people, in_chat)
        if file:
            _read_file(*file, people)
        entries = people.entries()
        check_guests(entries)
    except RegretlessError as error:
        raise BadRoll(error.cause) from None
    if people.ignored:
        people.notes.append(wording.IGNORED.format(texts=wording.some(people.ignored, 400)))
    if not entries and any(map(str.isalnum, text)):
        raise BadRoll(paragraphs(wording.NOBODY, people.notes))
    return _reading(entries, tuple(people.notes))


def _read_file(name: str, data: bytes, people: People) -> None:
    before = len(people.found)
    if tables.is_workbook(data):
        sheet = tables.open_sheet(data, name, 20 * limits.MAX_FILE_BYTES, drop_struck=True)
        rows = list(islice(sheet.rows, _MOST_ROWS + 1))
        _check_length(len(rows))
        if not _read_table(rows, people):
            for _, cells in rows:
                lines.read_row(list(cells.values()), people)
        notes = sheet.notes
    else:
        text, notes = tables.read_text(data, name)
        _read_text(text, name, people, in_chat=False)
    if len(people.found) == before:
        raise BadRoll(wording.NOBODY_IN.format(name=name))
    people.notes += notes


def _read_text(text: str, name: str, people: People, in_chat: bool) -> None:
    written = [line for line in text.splitlines() if line.strip(" \t,;\u00a0")]
    _check_length(len(written))
    first = lines.first_cells(written)
    header = columns.header_among(first)
    # With one column, a comma is part of a name.
    has_columns = header is not None and (len(first[header]) > 1 or "\t" in text)
    if not (has_columns and _read_table(list(tables.delimited_rows(text, name)), people)):
        start = 0 if header is None else header + 1
        people.ignore(*written[:start])
        lines.read_lines(written[start:], people, in_chat)


def _read_table(rows: list[FilledRow], people: People) -> bool:
    """Whether it has a header."""
    header = columns.header_among([list(cells.values()) for _, cells in rows])
    if header is not None:
        people.ignore(*chain.from_iterable(cells.values() for _, cells in rows[:header]))
        columns.read_below(rows[header][1], rows[header + 1 :], people)
    return header is not None


def _check_length(rows: int) -> None:
    if rows > _MOST_ROWS:
        raise BadRoll(guests.TOO_MANY.format(limit=limits.MAX_GUESTS))
