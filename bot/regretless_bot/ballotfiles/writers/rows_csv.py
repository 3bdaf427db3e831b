"""Ballots that are no rankings, as a table to take away, without names."""

from regretless_bot.ballotfiles.formats.vote_csv import csv_file, guarded, tie_break_rows
from regretless_bot.ballotfiles.writers.export import file_stem
from regretless_bot.votes.reports import Document


def export_rows(
    ballots: list[list[str]], title: str, tie_break: str = "", chosen: tuple[str, ...] = ()
) -> tuple[str, bytes]:
    """Rows are sorted by their content, which hides the order of voting."""
    headings, rows = ballots[0], sorted(ballots[1:])
    table = [["Ballot", *map(guarded, headings)]]
    table += ([str(number), *row] for number, row in enumerate(rows, 1))
    return f"{file_stem(title)}.csv", csv_file(table + tie_break_rows(tie_break, chosen))


def export_document(document: Document, title: str) -> tuple[str, bytes]:
    name, content = f"{file_stem(title)}.{document.suffix}", document.content
    if isinstance(content, str):
        return name, content.encode()
    return name, csv_file([*map(guarded, row)] for row in content)
