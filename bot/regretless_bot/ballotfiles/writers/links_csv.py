"""A vote's links as a table, for a mail merge."""

from collections.abc import Iterable, Sequence

from regretless_bot.ballotfiles.formats.vote_csv import csv_file, guarded
from regretless_bot.ballotfiles.writers.export import file_stem


def links_file(title: str, rows: Iterable[Sequence[str | float]]) -> tuple[str, bytes]:
    cells = ([guarded(c) if isinstance(c, str) else f"{c:.11g}" for c in row] for row in rows)
    return f"{file_stem(title)}-links.csv", csv_file(cells)
