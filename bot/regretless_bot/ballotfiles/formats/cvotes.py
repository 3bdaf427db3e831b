"""The Condorcet Election Format: `#/Candidates: A; B`, then `tags || A > B ^2 * 5`."""

import re

from regretless_bot.ballotfiles.amounts import read_count, read_weight
from regretless_bot.ballotfiles.faults import Unreadable, check_option_count, quoted
from regretless_bot.ballotfiles.formats.typed import split_ranking
from regretless_bot.ballotfiles.option_names import OptionNames
from regretless_bot.ballotfiles.parsed import CastRanking, ParsedFile, filled_lines
from regretless_bot.votes.spelling import fold, tidy

SIGNS = re.compile(
    r"^ *#/ *(?:candidates|number of seat|implicit ranking|weight allowed)"
    r"|^[^#>,\n]+>.*\s\*\s?\d+\s*$",
    re.IGNORECASE | re.MULTILINE,
)
_AMOUNT = re.compile(r"([*^])\s*(\d[\d.]*)$")
_EMPTY = ("/EMPTY/", "/EMPTY_RANKING/")


def read(text: str) -> ParsedFile:
    parsed = ParsedFile("Condorcet Election Format", unranked="tied")
    candidates: list[str] = []
    weighted = False
    ballots = []
    for where, line in filled_lines(text):
        key, _, value = line.partition("#/")[2].partition(":")
        key, value = fold(key), value.partition(" #")[0].strip()
        if not line.startswith("#/"):
            ballots += [(where, ballot)] if (ballot := line.partition("#")[0].strip()) else []
        elif key == "candidates":
            candidates = list(dict.fromkeys(filter(None, map(tidy, value.split(";")))))
            check_option_count(len(candidates), where)
        elif key in ("number of seats", "number of seat"):
            parsed.seats = read_count(value, where) or None
        elif key == "implicit ranking":
            parsed.unranked = "tied" if _is_true(value, where) else "unknown"
        elif key in ("weight allowed", "weights allowed"):
            weighted = _is_true(value, where)
        else:
            parsed.notes.append(f"{where}: the parameter {quoted(line)} is not applied.")
    names, numbers = OptionNames(), {name: number for number, name in enumerate(candidates)}
    for where, line in ballots:
        if ";" in line:
            raise Unreadable(where, "a vote cannot hold a semicolon. Put each on its own line.")
        ranking, amounts = _without_amounts(line.rpartition("||")[2].strip(), where)
        named = [] if ranking in _EMPTY else split_ranking(ranking, where)
        treated = []
        if candidates:
            strangers = [name for tier in named for name in tier if tidy(name) not in numbers]
            treated += [f"{quoted(x)}, which is no candidate and is passed over" for x in strangers]
            tiers = [[numbers[x] for x in map(tidy, tier) if x in numbers] for tier in named]
        else:
            tiers = [[names.number(name, where) for name in tier] for tier in named]
        if "^" in amounts and not weighted:
            treated.append("a weight, which does not count without '#/Weight Allowed: true'")
        weight = read_weight(amounts.get("^", "1"), where) if weighted else 1
        times = read_count(amounts.get("*", "1"), where)
        parsed.add(CastRanking(where, list(filter(None, tiers)), times, "", weight), treated)
    names.hand_to(parsed)
    parsed.options = candidates or parsed.options
    return parsed


def _without_amounts(line: str, where: str) -> tuple[str, dict[str, str]]:
    amounts = {}
    while match := _AMOUNT.search(line):
        if match[1] in amounts:
            raise Unreadable(where, f"{match[1]} stands twice after the ranking.")
        amounts[match[1]], line = match[2], line[: match.start()].rstrip()
    if "*" in line or "^" in line:
        raise Unreadable(where, f"in {quoted(line)}, * and ^ must be followed by a number.")
    return line, amounts


def _is_true(value: str, where: str) -> bool:
    if fold(value) not in ("true", "false"):
        raise Unreadable(where, f"{quoted(value)} is neither true nor false.")
    return fold(value) == "true"
