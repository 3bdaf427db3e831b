"""Ballots that are no rankings, as a table to take away, without names."""

from regretless_bot.ballotfiles.formats.vote_csv import csv_file, guarded, tie_break_rows
from regretless_bot.ballotfiles.writers.export import file_stem


def export_rows(
    ballots: list[list[str]], title: str, tie_break: str = "", chosen: tuple[str, ...] = ()
) -> tuple[str, bytes]:
    """Rows are sorted by their content, which hides the order of voting."""
    headings, rows = ballots[0], sorted(ballots[1:])
    table = [["Ballot", *map(guarded, headings)]]
    table += ([str(number), *row] for number, row in enumerate(rows, 1))
    return f"{file_stem(title)}.csv", csv_file(table + tie_break_rows(tie_break, chosen))
