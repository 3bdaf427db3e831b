"""A table of finished options: a row for each, and a column for each attribute."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from regretless import RegretlessError
from regretless.sentences import Sentence
from regretless_bot.limits import MAX_OPTIONS
from regretless_bot.reading.catalogues.amounts import (
    AMOUNT,
    BUDGET_LABEL,
    Amount,
    Notation,
    one_currency,
)
from regretless_bot.reading.catalogues.doubts import brief
from regretless_bot.reading.catalogues.grid import Grid, quoted, read_grid
from regretless_bot.reading.catalogues.headings import role_of
from regretless_bot.reading.catalogues.rules import is_worded_as_rule
from regretless_bot.reading.catalogues.statements import budget_in
from regretless_bot.reading.catalogues.vocabulary import phrase, phrases_within
from regretless_bot.reading.names import is_blank
from regretless_bot.reading.tables import Row
from regretless_bot.votes.spelling import fold
from regretless_bot.wording import catalogues as wording

_MAX_COLUMNS = 40
_TOO_LARGE = wording.OPTION_TABLE_TOO_LARGE.format(options=MAX_OPTIONS, columns=_MAX_COLUMNS)
_NAME_HEADINGS = ("name", "option", "title", "model")
_COUNTER_HEADINGS = ("", "#", "id", "no", "no.", "nr", "index")
_MEASURE = re.compile(rf"{AMOUNT.pattern} ?(?P<unit>[^\W\d]{{1,6}}|[%\"”″])?")
# A date, a version or a list, such as 14.05.2027 or 1,2,3. Not 1.200.000, 1,20,000 or 1.200,50.
_DOTTED = re.compile(r"\d+([.,])(?:\d+\1)+(?:\d{1,2}|\d{4,})\.?")

Column = dict[int, str | float]
"""By row number. Empty cells are left out."""


class OptionTable(NamedTuple):
    options: dict[str, dict[str, str | float]]
    """Each option's attributes, by its name."""
    notes: tuple[Sentence, ...]
    """What was not read, or was read in a way worth confirming. Empty if the reading is plain."""


def read_option_table(data: bytes, name: str) -> OptionTable:
    """A column of numbers in one unit gives floats, and the unit joins its heading."""
    grid = read_grid(data, name, 2 * MAX_OPTIONS, _MAX_COLUMNS, _TOO_LARGE)
    _leave_out_limits(grid)
    headings, *rows = grid.table()
    if len(rows) > MAX_OPTIONS:
        raise RegretlessError(_TOO_LARGE.format(name=name))
    keys = [fold(heading) for heading in headings.cells]
    indices = list(range(len(keys)))
    if keys[1:] and keys[0] in _COUNTER_HEADINGS and all(r.cells[0].isdigit() for r in rows):
        del indices[0]
        grid.notes.append(wording.NUMBERING_NOT_READ)
    naming = next((keys.index(key) for key in _NAME_HEADINGS if key in keys), indices[0])
    indices.remove(naming)

    seen: dict[str, int] = {}
    for row in rows:
        with grid.in_row(row.number):
            if not (option := row.cells[naming]):
                raise RegretlessError(wording.ROW_WITHOUT_NAME)
            if (first := seen.setdefault(fold(option), row.number)) != row.number:
                raise RegretlessError(wording.OPTION_TWICE.format(option=option, row=first))
            if stray := [row.cells[i] for i in indices if row.cells[i] and not keys[i]]:
                raise RegretlessError(wording.NO_HEADING.format(cell=stray[0]))
    with grid.in_row(headings.number):
        if twice := [headings.cells[i] for i in indices if keys.count(keys[i]) > 1]:
            raise RegretlessError(wording.HEADING_TWICE.format(heading=twice[0]))

    for heading in (headings.cells[i] for i in indices):
        if role_of(heading) in ("budget", "needs", "never", "rules"):
            grid.notes.append(wording.COLUMN_NOT_APPLIED.format(heading=heading))
    if grid.stands_apart(rows[-1].number):
        grid.note(rows[-1].number, wording.READ_AS_OPTION.format(text=quoted(rows[-1].filled())))

    columns: dict[str, Column] = {}
    for heading, column in (_column(grid, headings.cells[i], rows, i) for i in indices):
        if columns.setdefault(heading, column) is not column:  # Its unit made it like another.
            raise RegretlessError(wording.HEADING_TWICE.format(heading=heading))
    options = {
        str(row.cells[naming]): {
            h: cells[row.number] for h, cells in columns.items() if row.number in cells
        }
        for row in rows
    }
    return OptionTable(options, brief(grid.notes))


def _leave_out_limits(grid: Grid) -> None:
    """A budget or a rule is neither an option nor a row of headings."""
    names = {phrase(cell) for cells in grid.rows.values() for cell in cells.values()}
    for position, (number, cells) in enumerate(list(grid.rows.items())):
        first, *others = cells.values()
        is_budget = len(others) < 2 and budget_in(" ".join(cells.values()))
        # "Budget | 40" between other rows is a car hire firm.
        if is_budget and fold(first) == "budget" and position:
            if number == max(grid.rows):
                grid.note(number, wording.READ_AS_OPTION.format(text=quoted(cells)))
        elif (
            is_budget
            or (not others and is_worded_as_rule(first) and phrases_within(first, names))
            or (position and BUDGET_LABEL.fullmatch(first.rstrip(": ")) and fold(first) != "budget")
        ):
            grid.leave_out(number)


def _column(grid: Grid, heading: str, rows: Sequence[Row], index: int) -> tuple[str, Column]:
    cells = {row: row.cells[index] for row in rows if not is_blank(row.cells[index])}
    figures = {row: cell for row, cell in cells.items() if not _DOTTED.fullmatch(cell)}
    measures = {row: found for row, cell in figures.items() if (found := _MEASURE.fullmatch(cell))}
    amounts = {row: Amount.of(found) for row, found in measures.items()}
    units = {fold(m["unit"]): m["unit"] for m in reversed(measures.values()) if m["unit"]}
    # "4K" is a kind of screen, and 512 GB is not more than 1 TB.
    money = role_of(heading) in ("price", "budget") or any(a.currency for a in amounts.values())
    odd = [row for row in cells if row not in measures]
    if odd and len(odd) < len(measures):
        where = {"cell": cells[odd[0]][:80], "heading": heading[:80]}
        if money:
            with grid.in_row(odd[0].number):
                raise RegretlessError(wording.NOT_A_NUMBER.format(**where))
        grid.note(odd[0].number, wording.READ_AS_WORDS.format(**where))
    if odd or len(units) > 1 or (not money and any(m["thousands"] for m in measures.values())):
        usual = {
            fold(cell): str(cell) for cell, _ in reversed(Counter(cells.values()).most_common())
        }
        return str(heading), {row.number: usual[fold(cell)] for row, cell in cells.items()}

    notation, column = Notation(amounts.values(), money=money), Column()
    for row, amount in amounts.items():
        with grid.in_row(row.number):
            column[row.number] = notation.value(amount)
    unit = one_currency(amounts.values()) or next(iter(units.values()), "")
    return f"{heading} ({unit})" if unit and f"({unit})" not in heading else str(heading), column
