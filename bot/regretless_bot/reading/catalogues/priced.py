"""A sheet of projects: a name and a price in each row, and perhaps a budget above or below."""

import re
from collections.abc import Sequence

from regretless_bot.limits import MAX_NOTE, MAX_OPTIONS
from regretless_bot.reading.catalogues.amounts import is_amount, read_amount
from regretless_bot.reading.catalogues.grid import Cells, read_grid
from regretless_bot.reading.catalogues.headings import role_of
from regretless_bot.reading.doubts import Doubts
from regretless_bot.reading.prices import Priced, budget_in, read_priced
from regretless_bot.reading.tables import Row, is_workbook, read_text
from regretless_bot.votes.spelling import tidy
from regretless_bot.wording import catalogues, funding
from regretless_bot.wording.text import clip, joined

_MAX_COLUMNS = 40
_TOO_LARGE = catalogues.OPTION_TABLE_TOO_LARGE.format(options=MAX_OPTIONS, columns=_MAX_COLUMNS)
_NAMING = re.compile(r"(?i)(?:pro[jy]e[ck]?to?|proposal|item|idea|проект)s?(?: name| title)?")


def read_priced_sheet(data: bytes, name: str, doubts: Doubts) -> tuple[list[Priced], list[str]]:
    """Its projects, and the lines that are to be read as if they had been typed."""
    grid, lines = read_grid(data, name, 2 * MAX_OPTIONS, _MAX_COLUMNS, _TOO_LARGE), []
    starts = [read_priced(next(iter(cells.values())), Doubts()) for cells in grid.rows.values()]
    is_cut = 2 * sum(each.is_plain for each in starts) > len(starts) and not is_workbook(data)
    if is_cut and all(len(cells) == 1 or _is_digits(cells) for cells in grid.rows.values()):
        typed = read_text(data, name)[0].splitlines()  # The commas of `Bench €1,200` part nothing.
        if not any(re.search('[;\t"]', line) for line in typed):
            doubts.notes += (
                [funding.COMMAS_IN_PRICES]
                if any("," in x for x in typed) and not name.endswith(".txt")
                else []
            )
            return [], [tidy(line) for line in typed if line.strip()]
    has_columns = 2 * sum(len(cells) > 1 for cells in grid.rows.values()) > len(grid.rows)
    for number, cells in list(grid.rows.items()):
        if budget_in(line := " ".join(cells.values())) or not has_columns:
            lines.append(line if len(cells) == 1 else ": ".join(cells.values()).replace("::", ":"))
            del grid.rows[number]
    rows = grid.table() if has_columns else []
    doubts.notes += grid.notes
    if not rows:
        return [], lines
    has_headings = not any(map(is_amount, rows[0].cells))
    headings = rows.pop(0).cells if has_headings else [""] * len(rows[0].cells)
    numeric = [at for at in range(len(headings)) if _holds_amounts(rows, at)]
    filled = [at for at in range(len(headings)) if any(row.cells[at] for row in rows)]
    worded = [at for at in filled if at not in numeric]
    if not numeric or not worded:
        raise grid.refusal(rows[0].number, funding.NAME_AND_PRICE)
    # Beside "Project", a column "Name" has who proposed it.
    named = [
        at
        for at, heading in enumerate(headings)
        if _NAMING.fullmatch(heading) and at not in numeric
    ]
    named += [at for at in worded if role_of(headings[at]) == "name"]
    naming, pricing = (named or worded)[0], _price_column(rows, headings, numeric, doubts)
    others = [
        at for at in range(len(headings)) if at not in (naming, pricing) and not _counts(rows, at)
    ]
    projects = []
    for row in rows:
        cell = row.cells[pricing]
        if not row.cells[naming]:
            doubts.notes.append(grid.place(row.number).format(problem=funding.NAME_AND_PRICE))
            continue
        notes = (joined(": ", [headings[at], row.cells[at]]) for at in others if row.cells[at])
        # As in `Bench,1,200`, where a price lacks its quotation marks.
        runs_on = (
            pricing + 1 in others and not headings[pricing + 1] and row.cells[pricing + 1].isdigit()
        )
        amount = read_amount(cell, headings[pricing]) if is_amount(cell) and not runs_on else None
        projects.append(
            Priced(str(row.cells[naming]), ", ".join(map(str, notes))[:MAX_NOTE], amount, True)
        )
    return projects, lines


def _is_digits(cells: Cells) -> bool:
    return all(cell[0].isdigit() for cell in list(cells.values())[1:])


def _holds_amounts(rows: Sequence[Row], at: int) -> bool:
    return 2 * sum(is_amount(row.cells[at]) for row in rows) >= len(rows)


def _counts(rows: Sequence[Row], at: int) -> bool:
    return all(row.cells[at] == str(number) for number, row in enumerate(rows, 1))


def _price_column(
    rows: Sequence[Row], headings: Sequence[str], numeric: list[int], doubts: Doubts
) -> int:
    """Beside a unit price, a total is likelier."""
    totals = [at for at in numeric if re.search(r"(?i)total|sum", headings[at])]
    priced = totals + [at for at in numeric if role_of(headings[at]) in ("price", "budget")]
    columns = priced or [at for at in reversed(numeric) if not _counts(rows, at)] or numeric
    readings = ((clip(f"{headings[at]} ({rows[0].cells[at]}…)".strip(), 30), at) for at in columns)
    return doubts.ask(funding.WHICH_COLUMN, *readings)
