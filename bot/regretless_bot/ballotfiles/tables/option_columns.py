"""Which of a table's columns are options with their places."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import takewhile

from regretless_bot.ballotfiles.parsed import check_option_count, listed, quoted
from regretless_bot.ballotfiles.tables.by_option import ByOption, place_up_to, places_in
from regretless_bot.ballotfiles.tables.places import (
    is_loose_word,
    read_number,
    read_place,
    says_points,
)
from regretless_bot.ballotfiles.tables.strays import ranking_runs, strict_share
from regretless_bot.ballotfiles.tables.table import WEIGHT, Column, Question, Table, grids
from regretless_bot.votes.spelling import fold

_ASIDE = re.compile(
    r".*\b(?:comments?|notes?|remarks?|feedback|time|date|score|total|age)\b.*|.*\?"
)
# Places after the first, over all ballots. With fewer, honest ties look like a stray column.
_ENOUGH_EVIDENCE = 6


def find_grids(table: Table, columns: list[Column]) -> Iterator[Question]:
    for grid in grids(columns):
        cells = [cell for column in grid for cell in column.values]
        if any(read_number(cell) is not None and cell != "-99" for cell in cells):
            options = [column for column in grid if not _is_remark(column)]
            if len(options) > 1:
                yield ByOption(table, options, grid[0].heading.question or "", in_grid=True)


def _is_remark(column: Column) -> bool:
    """The box beside "Other", where a voter may write anything."""
    return bool(
        re.fullmatch(r"other \(please specify\)|comments?", fold(column.heading.label))
    ) and (all(read_number(cell) is None for cell in column.values))


def find_plain(table: Table, columns: list[Column]) -> Iterator[Question]:
    """Headings that are just the options' names. Only the numbers tell which columns they are."""
    if len(named := [c for c in table.columns if table.hints.asks_for(c.heading.text)]) > 1:
        yield ByOption(table, named)
        return
    found = _numbered(table, columns)
    if len(found) < 2:
        return
    places = places_in(table.sample(found))
    by_column = list(zip(*places, strict=True))
    if len(places) > 2 and strict_share(places) < 0.5 and strict_share(by_column) == 1:
        doubt = (
            "each column is a ranking, and the rows are not. If each column is a voter, say "
            "--format transposed, and else --best lowest."
        )
        yield ByOption(table, found, doubt="" if table.hints.best else doubt)
        return
    runs = [] if table.hints.best else ranking_runs(places)
    if sum(row[index] > 1 for row in places for run in runs for index in run) < _ENOUGH_EVIDENCE:
        yield ByOption(table, found)
        return
    strays = [c for index, c in enumerate(found) if not any(index in run for run in runs)]
    for run in runs:
        question = ByOption(table, [found[index] for index in run])
        question.strays = [column for column in strays if column.values]
        if question.strays and len(runs) == 1 and strict_share(places) > 0.1:
            question.doubt = (
                f"{listed([quoted(c.heading.text) for c in question.strays])} would break most "
                "rankings, and may not be an option. Name it after --ignore, or name every "
                "option after --option."
            )
        yield question


def _numbered(table: Table, columns: list[Column]) -> list[Column]:
    width = len(table.body[0].cells)
    ranked = [
        column
        for column in columns
        if _holds_places(column, table, width) and not _counts_rows(table, column, width)
    ]
    if not ranked:
        return []
    first, last = ranked[0].index, ranked[-1].index
    plain = {column.index: column for column in columns if not column.is_headed(_ASIDE)}
    empty = {
        index
        for index, column in plain.items()
        if all(fold(cell) == "no opinion" for cell in column.values)
    }
    # Between two options, a column of numbers is an option too, however wrong the numbers are.
    others = {
        column
        for index, column in plain.items()
        if first < index < last
        and (index in empty or any(read_number(cell) is not None for cell in column.values))
    }
    # An option that nobody ranked stands beside the others.
    for indexes in (range(first - 1, -1, -1), range(last + 1, width)):
        others.update(plain[index] for index in takewhile(empty.__contains__, indexes))
    found = sorted(others.union(ranked), key=lambda column: column.index)
    check_option_count(len(found) // 4, table.where)  # Room for a few questions.
    rest = [column for column in found if not column.is_headed(WEIGHT)]
    if len(rest) < len(found) and not _weight_is_an_option(table, found, rest):
        return rest
    return found


def _holds_places(column: Column, table: Table, width: int) -> bool:
    read = read_number if table.hints.best else partial(place_up_to, last=width)
    places = [cell for cell in column.values if read(cell) is not None or says_points(cell)]
    if not all(is_loose_word(cell) or says_points(cell) for cell in places):
        return True
    mostly = 2 * sum(column.values[cell] for cell in places) > column.values.total()
    return mostly and not column.is_headed(_ASIDE)


def _weight_is_an_option(table: Table, found: list[Column], rest: list[Column]) -> bool:
    """As it is when people rank a laptop's price, weight and battery."""
    cells = (cell for column in found if column not in rest for cell in column.values)
    if any(cell[0].isdecimal() and read_place(cell) is None for cell in cells):  # "60%"
        return False
    places = places_in(table.sample(found))
    in_range = all(0 <= place <= len(found) for row in places for place in row)
    return in_range and strict_share(places) >= strict_share(places_in(table.sample(rest)))


def _counts_rows(table: Table, column: Column, width: int) -> bool:
    """A first column that runs 1, 2, 3... past any possible place."""
    if column.index or len(table.body) < width:
        return False
    return all(row.cells[0] == str(number) for number, row in enumerate(table.body, 1))
