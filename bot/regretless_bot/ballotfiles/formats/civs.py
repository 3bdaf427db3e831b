"""A CIVS download whose names hold commas, which CIVS does not quote. Others are plain tables."""

import re
from collections.abc import Iterator
from itertools import islice

from regretless_bot.ballotfiles.faults import Unreadable, check_option_count
from regretless_bot.ballotfiles.option_names import distinct_names
from regretless_bot.ballotfiles.parsed import CastRanking, ParsedFile, filled_lines, tiers_by_place
from regretless_bot.votes.spelling import tidy

# CIVS puts no space after its own commas.
_BETWEEN_NAMES = re.compile(r",(?! )")
_BALLOT = re.compile(r"(?:\d{1,3}|No opinion)(?:,(?:\d{1,3}|No opinion))+")


def _lines(text: str) -> Iterator[tuple[str, str]]:
    """A spreadsheet pads each row to the number of pieces in the first."""
    lines = ((where, tidy(line).rstrip(", ")) for where, line in filled_lines(text))
    return ((where, line) for where, line in lines if line)


def recognises(text: str) -> bool:
    header, *ballots = [line for _, line in islice(_lines(text), 21)] or [""]
    size = len(_BETWEEN_NAMES.split(header))
    return (
        ", " in header
        and bool(ballots)
        and not re.search(r'(?:^|,)"[^"]*, ', header)
        and all(_BALLOT.fullmatch(line) and line.count(",") + 1 == size for line in ballots)
    )


def read(text: str) -> ParsedFile:
    lines = _lines(text)
    where, header = next(lines, ("line 1", ""))
    names = _BETWEEN_NAMES.split(header)
    check_option_count(len(names), where)
    parsed = ParsedFile("a CIVS download", distinct_names(enumerate(names, 1)))
    for where, line in lines:
        if not _BALLOT.fullmatch(line) or len(cells := line.split(",")) != len(names):
            raise Unreadable(where, f"each of {len(names)} options needs a place or 'No opinion'.")
        places = [(int(cell), option) for option, cell in enumerate(cells) if cell.isdecimal()]
        aside = [option for option, cell in enumerate(cells) if not cell.isdecimal()]
        parsed.add(CastRanking(where, tiers_by_place(places), aside=aside))
    return parsed
