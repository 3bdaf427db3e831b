"""What the cells of a table say, in any layout, and the ballot that a voter's marks make."""

import re
from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from regretless.orders import Tiers
from regretless_bot.ballotfiles.faults import Unreadable, quoted
from regretless_bot.ballotfiles.hints import Hints
from regretless_bot.ballotfiles.option_names import OptionNames
from regretless_bot.votes.spelling import fold

# Qualtrics writes -99 for a question that was seen and not answered.
NO_CHOICE = (
    r"under(?:[ _-]?voted?)?|skipped|blank|xxx|-99|not ranked|"
    r"no (?:selection|vote|choice|preference|opinion|answer|response)"
)
_NO_NAME = re.compile(rf"[(\[<$]?(?:{NO_CHOICE}|(?P<over>over[ _-]?voted?))[)\]>]?")


class Mark(NamedTuple):
    place: float
    name: str = ""
    """Empty if the place was passed over."""
    note: str = ""
    """What is irregular about it, and what is done."""
    fault: str = ""
    """Why its ballot cannot be read."""
    is_overvote: bool = False


def named(place: float, cell: str, hints: Hints) -> Mark:
    """Of a cell that is meant to hold an option's name."""
    if not hints.asks_for(cell) and (word := _NO_NAME.fullmatch(fold(cell))):
        note = "" if word["over"] else f"{quoted(cell)}, which counts as no choice"
        return Mark(place, note=note, is_overvote=bool(word["over"]))
    return Mark(place, cell)


def ballot_of(
    marks: Iterable[Mark], names: OptionNames, hints: Hints, where: str, *, has_gaps: bool = False
) -> tuple[Tiers, list[str]]:
    """The arguments of `ParsedFile.add`. With `has_gaps`, a place without a mark was skipped."""
    tiers: list[list[int]] = []
    treated, expected, place_of = [], 1.0, attrgetter("place")
    for place, level in groupby(sorted(marks, key=place_of), place_of):
        if has_gaps and place > expected:
            tiers.append([])
        expected, tier = place + 1, list(level)
        if any(mark.is_overvote for mark in tier):
            outcome = "ends the ballot" if hints.overvote == "stop" else "is passed over"
            treated.append(f"an overvote, which {outcome}")
            if hints.overvote == "stop":
                break
            continue
        tiers.append([])
        for mark in tier:
            if mark.fault:
                raise Unreadable(where, mark.fault)
            if mark.note:
                treated.append(mark.note)
            if mark.name:
                tiers[-1].append(names.number(mark.name, where))
    return tiers, treated
