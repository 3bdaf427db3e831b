"""A column for each option at each place, with 1 for a mark, as Dominion and Clear Ballot write."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from regretless.orders import Tiers
from regretless_bot.ballotfiles.parsed import ParsedFile, check_option_count, quoted
from regretless_bot.ballotfiles.tables.places import read_place
from regretless_bot.ballotfiles.tables.table import (
    Answers,
    Column,
    Question,
    Table,
    grids,
    is_empty,
    overvoted,
)

# "Thai(2)", or "Thai - 2" in SurveyMonkey's expanded layout, where the mark is the place.
_LABEL = re.compile(r"(.*\S) ?(?:\((\d{1,2})\)|- (\d{1,2}))")
_MARK = re.compile(r'=?"?([01]|[xX])(?:\.0+)?(?:[eE]\+00)?"?(?: \(\d+%\))?')


@dataclass(eq=False)
class ByMark(Question):
    ovals: Sequence[tuple[str, int]] = ()
    """Each column's option and place."""

    @cached_property
    def _options(self) -> list[str]:
        return list(dict.fromkeys(name for name, _ in self.ovals))

    def layout(self) -> str:
        return f"a column per option and place ({len(self.columns)}, for {quoted(self.name())})"

    def is_likely(self) -> bool:
        return True

    def prepare(self, parsed: ParsedFile) -> None:
        parsed.options = self._options
        check_option_count(len(parsed.options), self.table.where)

    def ballot(self, answers: Answers, where: str) -> tuple[Tiers, list[str]]:
        hints = self.table.hints
        marked: defaultdict[int, set[int]] = defaultdict(set)
        for position, cell in answers:
            name, place = self.ovals[position]
            if cell == "0" or is_empty(cell, hints):
                continue
            if (is_marked := _is_marked(cell, place)) is None:
                return [], ["something other than marks, such as a redaction, and cannot be read"]
            if is_marked:
                marked[place].add(self._options.index(name))
        tiers, treated = [], []
        for place in range(1, max(marked, default=0) + 1):
            if len(marked[place]) < 2:
                tiers.append(list(marked[place]))
                continue
            treated.append(overvoted(hints))
            if hints.overvote == "stop":
                break
        return tiers, treated


def _is_marked(cell: str, place: int) -> bool | None:
    if mark := _MARK.fullmatch(cell):
        return mark[1] != "0"
    return True if read_place(cell) == place else None


def find_by_mark(table: Table, columns: list[Column]) -> Iterator[Question]:
    plain = [c for c in columns if c.heading.question is None and _LABEL.fullmatch(c.heading.text)]
    for grid in filter(None, (*grids(columns), plain)):
        labels = [_LABEL.fullmatch(column.heading.label or column.heading.text) for column in grid]
        ovals = [(label[1], int(label[2] or label[3])) for label in labels if label]
        if len(ovals) < len(grid) or not all(place for _, place in ovals):
            continue
        names, places = (set(part) for part in zip(*ovals, strict=True))
        is_lattice = 1 < len(names) < len(ovals) and {1, 2} <= places
        cells = [
            (c, place)
            for column, (_, place) in zip(grid, ovals, strict=True)
            for c in column.values.items()
        ]
        marks = sum(count for (cell, count), place in cells if _is_marked(cell, place) is not None)
        if is_lattice and 3 * marks > 2 * sum(count for (_, count), _ in cells):
            yield ByMark(table, grid, grid[0].heading.question or "", ovals=ovals)
