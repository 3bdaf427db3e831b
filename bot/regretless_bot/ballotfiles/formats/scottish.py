"""Scottish council elections as the scot-elex collection has them: a BLT file in CSV."""

import re
from collections.abc import Sequence

from regretless_bot.ballotfiles.amounts import read_count
from regretless_bot.ballotfiles.faults import Unreadable, check_option_count, quoted
from regretless_bot.ballotfiles.option_names import distinct_names
from regretless_bot.ballotfiles.parsed import CastRanking, ParsedFile
from regretless_bot.reading.tables import Row


def _is_scottish(rows: Sequence[Row]) -> bool:
    return (
        len(rows) > 3
        and re.fullmatch(r"\d+ \d+", " ".join(filter(None, rows[0].cells))) is not None
        and any(row.cells[0] == "Candidate 1" for row in rows)
    )


def read_scottish(rows: Sequence[Row]) -> ParsedFile | None:
    """None for any other table."""
    if not _is_scottish(rows):
        return None
    where = f"row {rows[0].number}"
    size, seats = (read_count(cell, where) for cell in filter(None, rows[0].cells))
    check_option_count(size, where)
    numbers = {str(option + 1): option for option in range(size)}
    parsed = ParsedFile("a Scottish election in CSV", seats=seats or None)
    names: list[str] = []
    for row in rows[1:]:
        where, (first, *rest) = f"row {row.number}", filter(None, row.cells)
        if first == f"Candidate {len(names) + 1}" and rest:
            names.append(rest[0])
        elif names and row is rows[-1]:
            parsed.title = first
        elif unknown := [cell for cell in rest if cell not in numbers]:
            raise Unreadable(where, f"{quoted(unknown[0])} is not the number of a candidate.")
        else:
            parsed.add(CastRanking(where, [[numbers[x]] for x in rest], read_count(first, where)))
    if len(names) != size:
        raise Unreadable(where, f"the file has {size} candidates, but {len(names)} names.")
    parsed.options = distinct_names(enumerate(names, 1))
    return parsed
