"""Debian's tally sheets: `Option 1--->: Thai`, then `V: 21- voter` with a place for each option."""

import re

from regretless.errors import RegretlessError
from regretless_bot.ballotfiles.faults import Unreadable, check_option_count, quoted
from regretless_bot.ballotfiles.option_names import distinct_names
from regretless_bot.ballotfiles.parsed import CastRanking, ParsedFile, filled_lines, tiers_by_place

_OPTION = re.compile(r"Option +(\w{1,2}) *-*>? *:(.*)", re.IGNORECASE)
_BALLOT = re.compile(r"^ *[Vv]:[ \t]+([-0-9A-Za-z]+)(?:[ \t]+(\S+).*)?$", re.MULTILINE)


def recognises(text: str) -> bool:
    is_bare = len(re.findall(r"^V: +[-\d]+\s", text, re.MULTILINE)) > 1 and ">" not in text
    return is_bare or bool(_OPTION.search(text) and _BALLOT.search(text))


def read(text: str) -> ParsedFile:
    # Debian's constitution puts unranked options below the others, and level with each other.
    parsed = ParsedFile("a Debian tally sheet (no quorum or supermajority)", unranked="tied")
    names: list[tuple[str, str]] = []
    for where, line in filled_lines(text):
        if line[:2].upper() == "V:":
            ballot = _BALLOT.fullmatch(line)
            if ballot and not names:
                check_option_count(size := len(ballot[1]), where)
                names = [(str(number), f"Option {number}") for number in range(1, size + 1)]
                parsed.notes.append("The sheet does not name its options, so they are numbered.")
            if not ballot or len(ballot[1]) != len(names):
                raise Unreadable(
                    where, f"{quoted(line)} needs a place or - for each of {len(names)} options."
                )
            # Places after the ninth are letters.
            places = [(int(mark, 36), x) for x, mark in enumerate(ballot[1]) if mark != "-"]
            parsed.add(CastRanking(where, tiers_by_place(places), voter=ballot[2] or ""))
        elif not parsed.cast and (option := _OPTION.search(line)):
            names.append((option[1], option[2]))
            check_option_count(len(names), where)
        elif parsed.cast and re.search(r"\w", line):
            parsed.notes.append(f"{where}: {quoted(line)} is not a ballot and is not counted.")
    if not names:
        raise RegretlessError("a tally sheet names each option, as in 'Option 1--->: Thai'.")
    parsed.options = distinct_names(names)
    return parsed
