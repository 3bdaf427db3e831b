"""A catalogue as an attached file: typed lines, or a table with rules and a budget about it."""

import re

from regretless.configuration.catalogue import MAX_RULES, MAX_VALUES
from regretless_bot.reading.catalogues.draft import MAX_ATTRIBUTES, Draft
from regretless_bot.reading.catalogues.grid import Grid, read_grid
from regretless_bot.reading.catalogues.layouts import Layout
from regretless_bot.reading.catalogues.lines import add_lines
from regretless_bot.reading.catalogues.rules import is_worded_as_rule
from regretless_bot.reading.catalogues.statements import budget_in, take_statements
from regretless_bot.reading.tables import is_workbook, read_text
from regretless_bot.wording import catalogues as wording

_TOO_LARGE = wording.CATALOGUE_TOO_LARGE.format(
    attributes=MAX_ATTRIBUTES, values=MAX_VALUES, rules=MAX_RULES
)
_TYPED_LINE = re.compile(r"[^:]+: \S")


def add_sheet(draft: Draft, data: bytes, name: str) -> None:
    grid = read_grid(data, name, 2 * (MAX_VALUES + MAX_RULES), MAX_VALUES + 1, _TOO_LARGE)
    if _holds_typed_lines(grid):
        lines = [", ".join(cells.values()) for cells in grid.rows.values()]
        add_lines(draft, lines if is_workbook(data) else read_text(data, name)[0].splitlines())
    else:
        take_statements(draft, grid)
        Layout(draft, grid).add()
    draft.notes[:0] = grid.notes


def _holds_typed_lines(grid: Grid) -> bool:
    starts = [next(iter(cells.values())) for cells in grid.rows.values()]
    starts = [s for s in starts if not (s[0] in "-*•" or budget_in(s) or is_worded_as_rule(s))]
    typed = [bool(_TYPED_LINE.match(start)) for start in starts]
    return any(typed[:1]) and 2 * sum(typed) > len(typed)
