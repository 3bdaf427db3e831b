"""A column for each option at each place, with 1 for a mark, as Dominion and Clear Ballot write."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from regretless.orders import Tiers
from regretless_bot.ballotfiles.faults import quoted
from regretless_bot.ballotfiles.tables.marks import Mark, ballot_of
from regretless_bot.ballotfiles.tables.places import read_place
from regretless_bot.ballotfiles.tables.question import Answers, Question
from regretless_bot.ballotfiles.tables.table import Column, Table, grids

# "Thai(2)", or "Thai - 2" in SurveyMonkey's expanded layout, where the mark is the place.
_LABEL = re.compile(r"(.*\S) ?(?:\((\d{1,2})\)|- (\d{1,2}))")
_MARK = re.compile(r'=?"?([01]|[xX])(?:\.0+)?(?:[eE]\+00)?"?(?: \(\d+%\))?')
_NO_MARK = "something other than marks, such as a redaction, and cannot be read"


@dataclass(eq=False)
class ByMark(Question):
    ovals: Sequence[Mark] = ()
    """What a mark in each column means."""

    def layout(self) -> str:
        return f"a column per option and place ({len(self.columns)}, for {quoted(self.name())})"

    def read_cell(self, position: int, cell: str) -> list[Mark]:
        oval = self.ovals[position]
        if mark := _MARK.fullmatch(cell):
            return [] if mark[1] == "0" else [oval]
        return [oval if read_place(cell) == oval.place else Mark(0, note=_NO_MARK)]

    def ballot(self, answers: Answers, where: str) -> tuple[Tiers, list[str]]:
        marks = set(self.marks(answers))
        places = [mark.place for mark in marks]
        if 0 in places:
            return [], [_NO_MARK]
        marked = (mark._replace(is_overvote=places.count(mark.place) > 1) for mark in marks)
        return ballot_of(marked, self.names, self.table.hints, where, has_gaps=True)


def find_by_mark(table: Table, columns: list[Column]) -> Iterator[Question]:
    plain = [c for c in columns if c.heading.question is None and _LABEL.fullmatch(c.heading.text)]
    for grid in filter(None, (*grids(columns), plain)):
        labels = (_LABEL.fullmatch(column.label()) for column in grid)
        ovals = [Mark(int(label[2] or label[3]), label[1]) for label in labels if label]
        names, places = list(dict.fromkeys(o.name for o in ovals)), {o.place for o in ovals}
        if 1 < len(names) < len(ovals) == len(grid) and min(places) == 1 and 2 in places:
            found = ByMark(table, grid, grid[0].heading.question or "", True, names, ovals=ovals)
            cells = [(n, *item) for n, column in enumerate(grid) for item in column.values.items()]
            odd = sum(k for n, cell, k in cells if any(m.note for m in found.read_cell(n, cell)))
            if 3 * odd < sum(times for *_, times in cells):
                yield found
