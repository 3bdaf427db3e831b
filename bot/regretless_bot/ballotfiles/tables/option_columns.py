"""Which of a table's columns are options with their places."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from regretless_bot.ballotfiles.faults import check_option_count, listed, quoted
from regretless_bot.ballotfiles.fit import is_strict, strict_share
from regretless_bot.ballotfiles.tables import places
from regretless_bot.ballotfiles.tables.by_option import ByOption
from regretless_bot.ballotfiles.tables.question import Question
from regretless_bot.ballotfiles.tables.table import ASIDE, WEIGHT, Column, Table, grids
from regretless_bot.votes.spelling import fold, tidy

# Places after the first, over all ballots. With fewer, honest ties look like a stray column.
_ENOUGH_EVIDENCE = 6
_BOX = re.compile(r"other \(please specify\)|comments?")  # Where a voter may write anything.

_Rows = Sequence[dict[str, float]]


def find_grids(table: Table, columns: list[Column]) -> Iterator[Question]:
    for grid in grids(columns):
        options = [c for c in grid if _has_numbers(c) or not _BOX.fullmatch(fold(c.label()))]
        if len(options) > 1 and any(map(_has_numbers, grid)):
            labels = [column.heading.label for column in options]
            yield ByOption(table, options, grid[0].heading.question or "", True, labels)


def find_plain(table: Table, columns: list[Column]) -> Iterator[Question]:
    """Headings that are just the options' names. Only the numbers tell which columns they are."""
    if len(named := [c for c in table.columns if table.hints.asks_for(c.heading.text)]) > 1:
        yield _plain(table, named)
        return
    if len(found := _numbered(table, columns)) < 2:
        return
    whole = _plain(table, found)
    rows = [{name: place for place, name in ballot} for ballot in whole.reading.ballots]
    strict = strict_share(whole.reading.places)
    is_whole = table.hints.best or len(rows) < 3 or strict >= 0.5 or whole.reading.is_transposed()
    runs = [] if is_whole else _runs(rows, whole.options)
    if sum(row.get(x, 0) > 1 for row in rows for run in runs for x in run) < _ENOUGH_EVIDENCE:
        yield whole
        return
    by_name = dict(zip(whole.options, found, strict=True))
    strays = [quoted(x) for x in by_name if by_name[x].values and not any(x in run for run in runs)]
    for run in runs:
        question = _plain(table, [by_name[name] for name in run])
        if strays:
            question.note = (
                f"Not counted as options, since they would break the rankings: {listed(strays)}. "
                "To count them, name every option after --option."
            )
        if strays and len(runs) == 1 and strict > 0.1:
            question.doubt = (
                f"{listed(strays)} would break most rankings, and may not be an option. Name it "
                "after --ignore, or name every option after --option."
            )
        yield question


def _plain(table: Table, columns: list[Column]) -> ByOption:
    return ByOption(table, columns, options=[tidy(column.heading.text) for column in columns])


def _has_numbers(column: Column) -> bool:
    return any(places.read_number(cell) not in (None, -99) for cell in column.values)


def _numbered(table: Table, columns: list[Column]) -> list[Column]:
    width = len(table.body[0].cells)
    ranked = [column for column in columns if _holds_places(column, table, width)]
    if not ranked:
        return []
    first, last = ranked[0].index, ranked[-1].index
    plain = {column.index: column for column in columns if not column.is_headed(ASIDE)}
    empty = {i for i, column in plain.items() if {*map(fold, column.values)} <= {"no opinion"}}
    # Between two options, a column of numbers is an option too, however wrong the numbers are.
    others = {c for i, c in plain.items() if first < i < last and (i in empty or _has_numbers(c))}
    # An option that nobody ranked stands beside the others.
    for indexes in (range(first - 1, -1, -1), range(last + 1, width)):
        others.update(plain[index] for index in takewhile(empty.__contains__, indexes))
    found = sorted(others.union(ranked), key=lambda column: column.index)
    check_option_count(len(found) // 4, table.where)  # Room for a few questions.
    rest = [column for column in found if not column.is_headed(WEIGHT)]
    return found if rest == found or _weight_is_an_option(table, found, rest) else rest


def _holds_places(column: Column, table: Table, width: int) -> bool:
    numbering = (row.cells[0] == str(number) for number, row in enumerate(table.body, 1))
    if not column.index and len(table.body) >= width and all(numbering):
        return False
    given = [
        cell
        for cell in column.values
        if places.place_up_to(cell, width)
        or places.says_points(cell)
        or (table.hints.best and places.read_number(cell) is not None)
    ]
    if not all(places.is_loose_word(cell) or places.says_points(cell) for cell in given):
        return True
    is_mostly = 2 * sum(column.values[cell] for cell in given) > column.values.total()
    return is_mostly and not column.is_headed(ASIDE)


def _weight_is_an_option(table: Table, found: list[Column], rest: list[Column]) -> bool:
    """As it is when people rank a laptop's price, weight and battery."""
    cells = (cell for column in found if column not in rest for cell in column.values)
    if any(cell[0].isdecimal() and places.read_place(cell) is None for cell in cells):  # "60%"
        return False
    rows = _plain(table, found).reading.places
    without = strict_share(_plain(table, rest).reading.places) if rest else 0
    return all(1 <= x <= len(found) for row in rows for x in row) and strict_share(rows) >= without


def _runs(rows: _Rows, names: Sequence[str]) -> list[Sequence[str]]:
    """The groups of columns that are each a ranking. None if there is no one way to choose them."""
    but_one = ([name for name in names if name != gone] for gone in names)
    if fitting := [kept for kept in but_one if _is_ranking(rows, kept)]:
        return [*fitting] if len(fitting) == 1 else []
    runs, start = [], 0
    while start < len(names):
        ends = range(len(names), start + 1, -1)
        end = next((end for end in ends if _is_ranking(rows, names[start:end])), start + 1)
        if end > start + 1:
            runs.append(names[start:end])
        start = end
    return runs


def _is_ranking(rows: _Rows, names: Sequence[str]) -> bool:
    """One ballot in ten may be spoiled, and most must compare two options."""
    spoiled = compared = 0
    for row in rows:
        given = [row[name] for name in names if name in row]
        spoiled += not is_strict(given)
        compared += 2 in given
        if 10 * spoiled > len(rows):
            return False
    return 2 * compared > len(rows)
