"""Any text can be read as names, and a count, a score or a remark as part of a name."""

import re
from collections.abc import Sequence
from itertools import chain

from regretless_bot.ballotfiles.faults import quoted
from regretless_bot.ballotfiles.option_names import identity, is_numbered
from regretless_bot.ballotfiles.parsed import ParsedFile


def crowded_name(parsed: ParsedFile) -> tuple[str, str] | None:
    """Where a name seems to hold an option that no ballot ranks beside it, and what is wrong."""
    ballots = {frozenset(chain(*cast.tiers)): cast.where for cast in reversed(parsed.cast)}
    names = list(map(identity, parsed.options))
    stems = {" ".join(_words(name, figures=False)) for name in names}
    is_scored = all(re.search(r"\b\d+\b", name) for name in names) and len(stems) > 1
    is_scored = is_scored and any(len(ranked) > 1 for ranked in ballots)
    for option, name in enumerate(names):
        causes = {
            x: _crowding(name, other, names)
            or (not parsed.has_signs and _unsigned(name, other, is_scored))
            for x, other in enumerate(names)
            if x != option
        }
        held = [x for x, cause in causes.items() if cause]
        uses = [ranked for ranked in ballots if option in ranked] if held else []
        if uses and all(ranked.isdisjoint(held) for ranked in uses):
            cause = str(causes[held[0]]).format(other=quoted(parsed.options[held[0]]))
            return ballots[uses[-1]], f"{quoted(parsed.options[option])} looks like {cause}."
    return None


def _crowding(name: str, other: str, names: Sequence[str]) -> str:
    if is_numbered(other, name):
        return "an option and a count. Put counts first, as in '3: Soup > Pie'"
    parts = {identity(part) for part in re.split(r"[,;~|/]", name)}
    is_several = other in parts and len(parts & {*names}) > 1
    return "several options. Put > or = between them" if is_several else ""


def _unsigned(name: str, other: str, is_scored: bool) -> str:
    """Without > between them, a name may also hold a score, a remark or a whole ranking."""
    if is_scored and _words(name, figures=False) == _words(other, figures=False):
        return "an option and a number. List only the names, best first"
    if _words(name) != _words(other) and sorted(_words(name)) == sorted(_words(other)):
        return "several options. Put > between them"
    if other in re.split(r" and | [-/] |: | ?\(", name):
        return "{other} and something else. Write just the name"
    return ""


def _words(name: str, *, figures: bool = True) -> list[str]:
    return [word for word in re.findall(r"\w+", name) if figures or not word.isdecimal()]
