"""A vote's links as a table, for a mail merge."""

from collections.abc import Iterable, Sequence

from regretless_bot.ballotfiles.formats.vote_csv import csv_file, guarded
from regretless_bot.ballotfiles.writers.export import file_stem


def links_file(title: str, rows: Iterable[Sequence[str]]) -> tuple[str, bytes]:
    return f"{file_stem(title)}-links.csv", csv_file([*map(guarded, row)] for row in rows)
