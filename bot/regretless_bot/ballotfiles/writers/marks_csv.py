"""An approval vote's marks as a table to take away, without names."""

from regretless import Availability
from regretless_bot.ballotfiles.formats.vote_csv import csv_file, guarded, tie_break_rows
from regretless_bot.ballotfiles.writers.export import file_stem

_CELLS = {"yes": "yes", "maybe": "if need be", "no": "no", None: ""}


def export_marks(
    poll: Availability, title: str, tie_break: str = "", chosen: tuple[str, ...] = ()
) -> tuple[str, bytes]:
    """Rows are sorted by their content, which hides the order of voting."""
    ballots = map(poll.marks, poll.voters)
    rows = sorted([_CELLS[marks.get(option)] for option in poll.options] for marks in ballots)
    table = [["Ballot", *map(guarded, poll.options)]]
    table += ([str(number), *row] for number, row in enumerate(rows, 1))
    return f"{file_stem(title)}.csv", csv_file(table + tie_break_rows(tie_break, chosen))
