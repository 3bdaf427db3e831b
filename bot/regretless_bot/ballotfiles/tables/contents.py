"""What a table holds, from one walk over its rows, and the table under each possible header."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import islice

from regretless_bot.ballotfiles.hints import Hints
from regretless_bot.ballotfiles.tables.headings import MOST_TITLE_ROWS, Header
from regretless_bot.ballotfiles.tables.table import Column, Table, is_empty
from regretless_bot.reading.tables import Row

_TOP = MOST_TITLE_ROWS + 3
_MOST_VALUES = 200  # Enough to tell what a column is.
_SUMMARY = re.compile(r"(?:grand )?totals?:?|sum:?|average:?|mean:?", re.IGNORECASE)

_Cells = tuple[tuple[int, str], ...]


class Contents:
    def __init__(self, rows: Sequence[Row]) -> None:
        top = list(islice((row for row in rows if not _is_total(_cells(row))), _TOP))
        self._copies: dict[_Cells, list[int]] = {_cells(row): [] for row in top}
        """Of each row near the top. Files that were pasted together repeat their headings."""
        self._further_down: defaultdict[int, Counter[str]] = defaultdict(Counter)
        alike: defaultdict[int, list[Row]] = defaultdict(list)
        for row in rows:
            alike[id(row.cells)].append(row)
        in_top, totals = Counter(id(row.cells) for row in top), set[int]()
        for key, same in alike.items():
            if _is_total(cells := _cells(same[0])):
                totals.update(row.number for row in same)
                continue
            if cells in self._copies:
                self._copies[cells] += [row.number for row in same]
            for column, cell in cells if (times := len(same) - in_top.get(key, 0)) else ():
                if cell in (seen := self._further_down[column]) or len(seen) < _MOST_VALUES:
                    seen[cell] += times
        self.rows = [row for row in rows if row.number not in totals]
        """All but the totals."""
        self.totals = sorted(totals)

    def under(self, header: Header, hints: Hints) -> Table:
        body = self.rows[header.rows.stop :]
        values = defaultdict(Counter[str], {i: v.copy() for i, v in self._further_down.items()})
        for row in self.rows[header.rows.stop : _TOP]:
            for index, cell in row.filled().items():
                values[index][cell] += 1
        repeats: list[int] = []
        for cells in {_cells(self.rows[index]) for index in header.rows}:
            below = [number for number in self._copies[cells] if body and number >= body[0].number]
            repeats += below
            for index, cell in cells:
                values[index][cell] -= len(below)
        if skipped := set(repeats):
            body = [row for row in body if row.number not in skipped]
        columns = [
            Column(index, heading, _without_blanks(values[index], hints))
            for index, heading in sorted(header.headings.items())
            if not hints.ignores(heading.text)
        ]
        unheaded = sorted(index for index in values.keys() - header.headings if +values[index])
        where = f"row {self.rows[header.rows.start].number}"
        return Table(where, columns, unheaded, body, sorted(repeats), hints)


def _cells(row: Row) -> _Cells:
    return tuple(row.filled().items())


def _is_total(cells: _Cells) -> bool:
    is_labelled = _SUMMARY.fullmatch(cells[0][1]) is not None
    return is_labelled and not any(letter.isalpha() for _, cell in cells[1:] for letter in cell)


def _without_blanks(values: Counter[str], hints: Hints) -> Counter[str]:
    return Counter({cell: n for cell, n in values.items() if n > 0 and not is_empty(cell, hints)})
