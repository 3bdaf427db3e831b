"""An attached sheet, small enough to work on, and the notes on what is left out of it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from unicodedata import normalize

from regretless import RegretlessError
from regretless.sentences import Sentence
from regretless_bot.reading.catalogues.headings import role_of
from regretless_bot.reading.cells import Number
from regretless_bot.reading.tables import Row, open_sheet
from regretless_bot.votes.spelling import fold, tidy
from regretless_bot.wording import catalogues as wording
from regretless_bot.wording.text import Text

_MAX_UNPACKED = 20_000_000
_MAX_CELLS = 20_000
_MAX_CELL = 10_000
_MOST_TITLES = 20
_ERROR = re.compile(r"#(?:REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!|ERROR!)")
_FULL_WIDTH_NUMBER = re.compile("[０-９．，＋－％＄￥]+")
_SUMMARY = re.compile(r"(?:(?:grand |sub)?totals?|sum|average):?")

Cells = dict[int, str]


@dataclass
class Grid:
    name: str
    rows: dict[int, Cells]
    """The filled cells, by row number and column."""
    notes: list[Sentence] = field(default_factory=list)
    thinned: set[int] = field(default_factory=set)
    """The rows that a rule or budget was taken from. Their gaps say nothing of the shape."""

    def place(self, number: int) -> Sentence:
        return wording.IN_ROW.format(name=self.name, row=number)

    def note(self, number: int, problem: Sentence) -> None:
        self.notes.append(self.place(number).format(problem=problem))

    def refusal(self, number: int, problem: Text) -> RegretlessError:
        return RegretlessError(self.place(number).format(problem=problem))

    @contextmanager
    def in_row(self, number: int) -> Iterator[None]:
        try:
            yield
        except RegretlessError as error:
            raise self.refusal(number, error.cause) from None

    def leave_out(self, number: int) -> None:
        self.note(number, wording.NOT_READ.format(text=quoted(self.rows.pop(number))))

    def stands_apart(self, number: int) -> bool:
        """A last, lone cell under an empty row is more often a remark than an entry."""
        is_last, alone = number == next(reversed(self.rows)), len(self.rows[number]) == 1
        return is_last and alone and number - 1 not in self.rows

    def table(self) -> list[Row]:
        """From the headings on, without titles, totals, repeated headings or empty columns."""
        self.rows = {number: cells for number, cells in self.rows.items() if cells}
        numbers = list(self.rows)
        for number in numbers[: self._titles(numbers)]:
            self.leave_out(number)
        for number, cells in list(self.rows.items())[1:]:
            label, *others = cells.values()
            is_sum = others and not re.search("[a-z]", "".join(others))
            if _SUMMARY.fullmatch(fold(label)) and (is_sum or number == numbers[-1]):
                self.leave_out(number)
        used = sorted({column for cells in self.rows.values() for column in cells})
        rows = [Row(n, tuple(cells.get(c, "") for c in used)) for n, cells in self.rows.items()]
        rows[1:] = [row for row in rows[1:] if row.cells != rows[0].cells]
        if len(rows) < 2:
            raise RegretlessError(wording.EMPTY_TABLE.format(name=self.name))
        return rows

    def _titles(self, numbers: Sequence[int]) -> int:
        """A title has one cell, or two if the headings below it are unmistakable."""
        rows = [self.rows[number] for number in numbers[:_MOST_TITLES]]
        for index, cells in enumerate(rows):
            roles = {role_of(cell) for cell in cells.values()}
            is_wider = len(cells) > 2 and not re.search(r"\d", "".join(cells.values()))
            if {"attribute", "value"} <= roles or (is_wider and roles & {"name", "price"}):
                return index
            if len(cells) > 2 or (len(cells) == 2 and roles & {"name", "price"}):
                break
        return next((i for i, number in enumerate(numbers) if len(self.rows[number]) > 1), 0)


def read_grid(data: bytes, name: str, rows: int, columns: int, too_large: Sentence) -> Grid:
    """Stops with `too_large` at the first row that passes a limit."""
    sheet, grid = open_sheet(data, name, _MAX_UNPACKED), Grid(name, {})
    used, size = set[int](), 0
    for number, cells in sheet.rows:
        used.update(cells)
        size += len(cells)
        if len(grid.rows) == rows or len(used) > columns or size > _MAX_CELLS:
            raise RegretlessError(too_large.format(name=name))
        if len(longest := max(cells.values(), key=len)) > _MAX_CELL:
            problem = wording.TOO_LONG_CELL.format(start=longest[:30], limit=_MAX_CELL)
            raise grid.refusal(number, problem)
        tidied = {c: cell if isinstance(cell, Number) else _tidy(cell) for c, cell in cells.items()}
        tidied = {column: cell for column, cell in tidied.items() if fold(cell)}
        for error in filter(_ERROR.fullmatch, tidied.values()):
            grid.note(number, wording.ERROR_CELL.format(error=error))
        if tidied:
            grid.rows[number] = tidied
    grid.notes += sheet.notes
    texts = [cell for cells in grid.rows.values() for cell in cells.values()]
    if sheet.has_others and len(texts) < 3 and not any(", " in text for text in texts):
        raise RegretlessError(sheet.notes[-1])  # Too little for a choice: the table is elsewhere.
    merged: dict[int, tuple[str, int]] = {}  # A merged cell holds for every row that it covers.
    for number, cells in grid.rows.items():
        covered = {column: cell for column, (cell, last) in merged.items() if number <= last}
        grid.rows[number] = dict(sorted((covered | cells).items()))
        for column, cell in cells.items():
            merged[column] = cell, sheet.merged_down.get((number, column), number)
    return grid


def _tidy(cell: str) -> str:
    return tidy(normalize("NFKC", cell) if _FULL_WIDTH_NUMBER.fullmatch(cell) else cell)


def quoted(cells: Cells) -> str:
    text = " | ".join(cells.values())
    return text if len(text) <= 80 else f"{text[:79]}…"
