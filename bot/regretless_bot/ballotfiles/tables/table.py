"""A table's columns with what they hold, under each row that could be its headings."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from regretless_bot.ballotfiles.hints import Hints
from regretless_bot.ballotfiles.tables.headings import (
    DISPLAY_ORDER,
    Header,
    Heading,
    possible_headers,
)
from regretless_bot.reading.names import is_blank
from regretless_bot.reading.tables import Row
from regretless_bot.votes.spelling import fold

_MOST_VALUES = 200  # Enough to tell what a column is.

WHO = r"(?:voter|respondent|participant|member|student|user|response|submission|ballot)"
VOTER = re.compile(
    rf"(?:(?:your|full|{WHO})[ _]?)?name|{WHO}|who|e-?mail(?: address)?|nom(?:br)?e|имя"
)
COUNT = re.compile(r"count|votes|voters|ballots|frequency|number of (?:votes|voters|ballots)")
WEIGHT = re.compile(rf"(?:(?:{WHO}|vote|voting)[ _]?)?weight|voting power")
AMOUNT = re.compile(
    r"n|num|number|qty|wt|total|tally|times|anzahl|"
    r".*(?:weight|gewicht|poids|peso|shares?\b|votes|stimmen|units|stake|prox|freq|count\b).*"
)
"""A heading that may say how much a row counts."""
IDENTIFIER = re.compile(
    rf"(?:(?:{WHO}|(?:\w+ )?(?:vote|record|cvr|serial))[ _]?)?(?:id|#|number|no\.|nr\.?)|"
    rf"timestamp|row|index|cast vote record|{DISPLAY_ORDER}"
)
REMARKS = re.compile(r"(?:any |other )*(?:comments?|notes?|remarks?|feedback)\W*")
ASIDE = re.compile(r".*\b(?:comments?|notes?|remarks?|feedback|time|date|score|total|age)\b.*|.*\?")


@dataclass(eq=False)
class Column:
    index: int
    heading: Heading
    values: Counter[str]
    """How often it holds each text, for the first few different ones."""

    def is_headed(self, *patterns: re.Pattern[str]) -> bool:
        return any(pattern.fullmatch(fold(self.heading.text)) for pattern in patterns)

    def label(self) -> str:
        return self.heading.label or self.heading.text


class Table(NamedTuple):
    header: Header
    where: str
    """Of the headings."""
    columns: list[Column]
    unheaded: dict[int, Counter[str]]
    """What stands in columns that have no heading."""
    body: Sequence[Row]
    repeats: list[Row]
    """Files that were pasted together repeat their headings."""
    hints: Hints


def possible_tables(rows: Sequence[Row], hints: Hints) -> Iterator[Table]:
    held = {
        index: Counter({cell: times for cell, times in cells.items() if not is_empty(cell, hints)})
        for index, cells in _held(rows).items()
    }
    distinct = {id(row.cells): row.cells for row in rows}
    for header in possible_headers(rows):
        headings, below = [rows[index].cells for index in header.rows], rows[header.rows.stop :]
        copies = {key for key, cells in distinct.items() if cells in headings}
        repeats = [row for row in below if id(row.cells) in copies]
        outside = _held([*rows[: header.rows.stop], *repeats])
        values = {index: cells - outside[index] for index, cells in held.items()}
        columns = [
            Column(index, heading, values.get(index, Counter()))
            for index, heading in sorted(header.headings.items())
            if not hints.ignores(heading.text)
        ]
        unheaded = {i: values[i] for i in sorted(values.keys() - header.headings) if values[i]}
        where = f"row {rows[header.rows.start].number}"
        if body := [row for row in below if id(row.cells) not in copies]:
            yield Table(header, where, columns, unheaded, body, repeats, hints)


def _held(rows: Sequence[Row]) -> defaultdict[int, Counter[str]]:
    """Equal rows share their cells, and are walked once."""
    held = defaultdict[int, Counter[str]](Counter)
    copies = Counter(id(row.cells) for row in rows)
    for key, row in {id(row.cells): row for row in rows}.items():
        for index, cell in row.filled().items():
            if cell in (seen := held[index]) or len(seen) < _MOST_VALUES:
                seen[cell] += copies[key]
    return held


def grids(columns: Iterable[Column]) -> Iterator[list[Column]]:
    """The columns that share a question."""
    groups: defaultdict[tuple[str, str], list[Column]] = defaultdict(list)
    for column in columns:
        if column.heading.question is not None:
            groups[fold(column.heading.question), column.heading.code].append(column)
    return (group for group in groups.values() if len(group) > 1)


def is_empty(cell: str, hints: Hints) -> bool:
    return is_blank(cell) or hints.ignores(cell)
