"""PrefLib's .soc, .soi, .toc, .toi and .cat, in today's layout and the one before it."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import chain, islice

from regretless.errors import RegretlessError
from regretless.orders import Tiers
from regretless_bot.ballotfiles.amounts import read_count
from regretless_bot.ballotfiles.faults import Unreadable, check_option_count, listed, quoted
from regretless_bot.ballotfiles.option_names import distinct_names
from regretless_bot.ballotfiles.parsed import CastRanking, ParsedFile, filled_lines
from regretless_bot.votes.spelling import fold, tidy

SUFFIXES = (".soc", ".soi", ".toc", ".toi", ".cat")

_NAME_LINE = re.compile(r"^[ \t]*#\s*ALTERNATIVE\s+NAME\s+\d", re.IGNORECASE | re.MULTILINE)
_NAME_KEY = re.compile(r"alternative name (\d{1,9})")
_OLD_START = re.compile(r"\s*\d+[ \t]*\n\s*[01] *,.*\n\s*[12] *,")
_MOST_COMMAS = 1_000
_BETWEEN_TIERS = re.compile(r",(?![^{]*\})")


def recognises(text: str) -> bool:
    return bool(_NAME_LINE.search(text) or _OLD_START.match(text))


def read(text: str) -> ParsedFile:
    if _OLD_START.match(text):
        return _read_old(filled_lines(text))
    header: dict[str, str] = {}
    names: dict[str, str] = {}
    lines = []
    for where, line in filled_lines(text):
        if not line.startswith("#"):
            lines.append((where, line))
            continue
        key, _, value = line[1:].partition(":")
        header[fold(key)] = tidy(value)
        if named := _NAME_KEY.fullmatch(fold(key)):
            _add_name(names, named[1], value, where)
    if not names:
        raise RegretlessError("PrefLib files name each option, as in '# ALTERNATIVE NAME 1: Thai'.")
    if (kind := header.get("data type", "").lower()) and f".{kind}" not in SUFFIXES:
        raise RegretlessError(f"PrefLib data of type {quoted(kind)} does not hold rankings.")
    parsed = ParsedFile("PrefLib", distinct_names(names.items()), header.get("title", ""))
    parsed.description = header.get("description", "")
    if categories := [quoted(v) for key, v in header.items() if key.startswith("category name")]:
        parsed.read_as += f" categories, each a tie, best first: {listed(categories)}"
    tier_of = _tier_reader(names)
    for where, line in lines:
        ranking = _cast(line, ":", tier_of, where)
        ranked = list(chain.from_iterable(ranking.tiers))
        if len(set(ranked)) < len(ranked):
            raise Unreadable(where, f"{quoted(line)} ranks an option twice.")
        parsed.cast.append(ranking)
    voters = sum(ranking.times for ranking in parsed.cast)
    parsed.ties_are_overvotes = kind != "cat" and not categories and _is_incomplete(parsed)
    _check_total("NUMBER VOTERS", header.get("number voters", ""), voters)
    _check_total("NUMBER ALTERNATIVES", header.get("number alternatives", ""), len(names))
    return parsed


def _read_old(lines: Iterator[tuple[str, str]]) -> ParsedFile:
    """The number of options, `1,Thai` for each, three totals, and then `3,2,{1,4}`."""
    where, line = next(lines)
    check_option_count(size := read_count(line, where), where)
    names: dict[str, str] = {}
    for where, line in islice(lines, size):
        number, _, name = line.partition(",")
        _add_name(names, number.strip(), name, where)
    where, line = next(lines, (where, ""))
    if not (totals := re.fullmatch(r"\d+ *, *(\d+) *, *\d+", line)):
        raise Unreadable(where, f"three totals must follow the {size} options, as in '5,5,2'.")
    parsed = ParsedFile("PrefLib, old layout", distinct_names(names.items()))
    tier_of = _tier_reader(names)
    for where, line in lines:
        parsed.add(_cast(line if "," in line else f"{line},", ",", tier_of, where))
    parsed.ties_are_overvotes = _is_incomplete(parsed)
    _check_total("the sum of the counts", totals[1], sum(cast.times for cast in parsed.cast))
    return parsed


def _is_incomplete(parsed: ParsedFile) -> bool:
    """As a .toi is, the type in which PrefLib keeps cities' elections."""
    return any(sum(map(len, cast.tiers)) < len(parsed.options) for cast in parsed.cast)


def _add_name(names: dict[str, str], number: str, name: str, where: str) -> None:
    if number in names:
        raise Unreadable(where, f"option {quoted(number)} is named twice.")
    check_option_count(len(names) + 1, where)
    names[number] = name


def _cast(
    line: str, separator: str, tier_of: Callable[[str], tuple[int, ...]], where: str
) -> CastRanking:
    count, found, ranking = line.partition(separator)
    if not found:
        raise Unreadable(
            where, f"{quoted(line)} does not start with a count, as in '3: 2,{{1,4}}'."
        )
    ranking = ranking.rstrip(", ")
    if ranking.count(",") > _MOST_COMMAS:
        raise Unreadable(where, "this ranking is longer than the list of options.")
    parts = _BETWEEN_TIERS.split(ranking) if "{" in ranking else ranking.split(",")
    try:
        tiers = tuple(filter(None, map(tier_of, parts))) if ranking else ()
    except KeyError as error:
        raise Unreadable(where, f"the header names no option {quoted(error.args[0])}.") from None
    return CastRanking(where, tiers, read_count(count.strip(), where))


def _tier_reader(names: dict[str, str]) -> Callable[[str], tuple[int, ...]]:
    """Long files repeat the same few tiers."""
    return cache(partial(_tier, {number: option for option, number in enumerate(names)}))


def _tier(numbers: dict[str, int], text: str) -> tuple[int, ...]:
    text = text.strip()
    if text.replace(" ", "") == "{}":
        return ()
    tied = text[1:-1].split(",") if text.startswith("{") and text.endswith("}") else [text]
    return tuple(numbers[option.strip()] for option in tied)


def _check_total(what: str, declared: str, found: int) -> None:
    if declared and declared != str(found):
        raise RegretlessError(
            f"{what} in the header is {quoted(declared)}, but the file holds "
            f"{found}. Is it cut off, or was it edited?"
        )


def write_preflib(
    stem: str,
    title: str,
    options: Sequence[str],
    rankings: Sequence[Tiers],
    description: str,
    is_whole: bool,
) -> tuple[str, bytes]:
    """The file's name, whose suffix is the narrowest type that fits, and its content."""
    strict = all(len(tier) == 1 for tiers in rankings for tier in tiers)
    complete = all(sum(map(len, tiers)) == len(options) for tiers in rankings)
    kind = ("so" if strict else "to") + ("c" if complete else "i")
    counts = Counter(",".join(map(_tier_text, tiers)) for tiers in rankings)
    header = {
        "FILE NAME": f"{stem}.{kind}",
        "TITLE": title,
        "DESCRIPTION": description,
        "DATA TYPE": kind,
        "MODIFICATION TYPE": "original" if is_whole else "induced",
        "RELATES TO": "",
        "RELATED FILES": f"{stem}.csv",
        "PUBLICATION DATE": "",
        "MODIFICATION DATE": "",
        "NUMBER ALTERNATIVES": str(len(options)),
        "NUMBER VOTERS": str(len(rankings)),
        "NUMBER UNIQUE ORDERS": str(len(counts)),
    } | {f"ALTERNATIVE NAME {number}": name for number, name in enumerate(options, 1)}
    lines = [f"# {key}: {tidy(value)}" for key, value in header.items()]
    lines += [f"{count}: {ranking}" for ranking, count in counts.most_common()]
    return f"{stem}.{kind}", "\n".join([*lines, ""]).encode()


def _tier_text(tier: Sequence[int]) -> str:
    text = ",".join(str(option + 1) for option in tier)
    return text if len(tier) == 1 else f"{{{text}}}"
