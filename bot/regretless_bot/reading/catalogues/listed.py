"""A table of finished options: a row for each, and a column for each attribute."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import product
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

Column = dict[Row, str | float]
"""Empty cells are left out."""


class OptionTable(NamedTuple):
    options: dict[str, dict[str, str | float]]
    """Each option's attributes, by its name."""
    notes: tuple[Sentence, ...]
    """What was not read, or was read in a way worth confirming. Empty if the reading is plain."""


def read_option_table(data: bytes, name: str) -> OptionTable:
    """A column of numbers in one unit gives floats, and the unit joins its heading."""
    grid = option_grid(data, name)
    headings, *rows = grid.table()
    if len(rows) > MAX_OPTIONS:
        raise RegretlessError(_TOO_LARGE.format(name=name))
    naming, indices = _names_and_attributes(grid, headings, rows)
    _check_names(grid, rows, naming)
    if grid.stands_apart(rows[-1].number):
        grid.note(rows[-1].number, wording.READ_AS_OPTION.format(text=quoted(rows[-1].filled())))
    options: dict[str, dict[str, str | float]] = {str(row.cells[naming]): {} for row in rows}
    seen: set[str] = set()
    for index in indices:
        typed = headings.cells[index]
        if role_of(typed) in ("budget", "needs", "never", "rules"):
            grid.notes.append(wording.COLUMN_NOT_APPLIED.format(heading=typed))
        heading, column = _column(grid, typed, rows, index)
        if seen & (keys := {fold(typed), fold(heading)}):  # A unit may make it like another.
            raise grid.refusal(headings.number, wording.HEADING_TWICE.format(heading=heading))
        seen |= keys
        for row, value in column.items():
            options[row.cells[naming]][heading] = value
    return OptionTable(options, brief(grid.notes))


def option_grid(data: bytes, name: str) -> Grid:
    grid = read_grid(data, name, 2 * MAX_OPTIONS, _MAX_COLUMNS, _TOO_LARGE)
    _leave_out_limits(grid)
    return grid


def _names_and_attributes(grid: Grid, headings: Row, rows: Sequence[Row]) -> tuple[int, list[int]]:
    keys = [fold(heading) for heading in headings.cells]
    indices = list(range(len(keys)))
    if keys[1:] and keys[0] in _COUNTER_HEADINGS and all(r.cells[0].isdigit() for r in rows):
        del indices[0]
        grid.notes.append(wording.NUMBERING_NOT_READ)
    naming = next((keys.index(key) for key in _NAME_HEADINGS if key in keys), indices[0])
    indices.remove(naming)
    for row, index in product(rows, indices):
        if row.cells[index] and not keys[index]:
            raise grid.refusal(row.number, wording.NO_HEADING.format(cell=row.cells[index]))
    return naming, indices


def _check_names(grid: Grid, rows: Sequence[Row], naming: int) -> None:
    seen: dict[str, int] = {}
    for row in rows:
        with grid.in_row(row.number):
            if not (option := row.cells[naming]):
                raise RegretlessError(wording.ROW_WITHOUT_NAME)
            if (first := seen.setdefault(fold(option), row.number)) != row.number:
                raise RegretlessError(wording.OPTION_TWICE.format(option=option, row=first))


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
    found = ((row, _MEASURE.fullmatch(cell)) for row, cell in cells.items())
    measures = {row: each for row, each in found if each and not _DOTTED.fullmatch(each[0])}
    is_money = role_of(heading) in ("price", "budget")
    is_money |= any(Amount.of(each).currency for each in measures.values())
    odd = [row for row in cells if row not in measures]
    if 0 < len(odd) < len(measures):
        where = {"cell": cells[odd[0]][:80], "heading": heading[:80]}
        if is_money:
            raise grid.refusal(odd[0].number, wording.NOT_A_NUMBER.format(**where))
        grid.note(odd[0].number, wording.READ_AS_WORDS.format(**where))
    numbers = None if odd else _in_one_unit(grid, heading, measures, is_money)
    return numbers or (str(heading), _in_usual_spellings(cells))


def _in_one_unit(
    grid: Grid, heading: str, measures: dict[Row, re.Match[str]], is_money: bool
) -> tuple[str, Column] | None:
    units = {fold(m["unit"]): m["unit"] for m in reversed(measures.values()) if m["unit"]}
    # 512 GB is not more than 1 TB, and "4K" is a kind of screen.
    if len(units) > 1 or (not is_money and any(m["thousands"] for m in measures.values())):
        return None
    amounts = {row: Amount.of(found) for row, found in measures.items()}
    notation, column = Notation(amounts.values(), money=is_money), Column()
    for row, amount in amounts.items():
        with grid.in_row(row.number):
            column[row] = notation.value(amount)
    unit = one_currency(amounts.values()) or next(iter(units.values()), "")
    return f"{heading} ({unit})" if unit and f"({unit})" not in heading else str(heading), column


def _in_usual_spellings(cells: dict[Row, str]) -> Column:
    usual = {fold(cell): str(cell) for cell, _ in reversed(Counter(cells.values()).most_common())}
    return {row: usual[fold(cell)] for row, cell in cells.items()}
