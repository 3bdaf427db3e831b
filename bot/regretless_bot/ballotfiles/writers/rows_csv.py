"""Ballots that are no rankings, as a table to take away, without names."""

from collections.abc import Mapping

from regretless_bot.ballotfiles.formats.vote_csv import (
    VOTER_WEIGHT,
    Beside,
    csv_file,
    guarded,
    set_apart,
    tie_break_rows,
)
from regretless_bot.ballotfiles.writers.export import file_stem
from regretless_bot.votes.reports import Document


def export_rows(
    ballots: list[list[str]],
    title: str,
    tie_break: str = "",
    chosen: tuple[str, ...] = (),
    beside: Beside | None = None,
    weights: Mapping[str, float] | None = None,
) -> tuple[str, bytes]:
    """Rows are sorted by their content, which hides the order of voting.

    `weights` and each column `beside` them have the voters in the order of the ballots.
    """
    headings, rows = ["Ballot", *map(guarded, ballots[0])], ballots[1:]
    further = {name: [*map(guarded, cells.values())] for name, cells in (beside or {}).items()}
    if weights and set(weights.values()) != {1}:
        # Four decimals or none, so that no reader takes 1.125 for a thousand.
        further[VOTER_WEIGHT] = [f"{each:.4f}".removesuffix(".0000") for each in weights.values()]
    if further:
        rows = [[*row, "", *cells] for row, *cells in zip(rows, *further.values(), strict=True)]
    table, rows = [[*headings, *set_apart(further)]], sorted(rows)
    table += ([str(number), *row] for number, row in enumerate(rows, 1))
    return f"{file_stem(title)}.csv", csv_file(table + tie_break_rows(tie_break, chosen))


def export_document(document: Document, title: str) -> tuple[str, bytes]:
    name, content = f"{file_stem(title)}.{document.suffix}", document.content
    if isinstance(content, str):
        return name, content.encode()
    return name, csv_file([*map(guarded, row)] for row in content)
