"""One typed ranking a line: `Thai > Pizza = Sushi`, perhaps after `Ann:` or a count, `3:`."""

import re
from collections import Counter, defaultdict
from itertools import chain
from typing import NamedTuple

from regretless_bot.ballotfiles.amounts import read_count
from regretless_bot.ballotfiles.faults import Unreadable, quoted
from regretless_bot.ballotfiles.option_names import OptionNames
from regretless_bot.ballotfiles.parsed import CastRanking, ParsedFile, filled_lines
from regretless_bot.votes.spelling import fold, tidy

_ABOVE = re.compile(r"[>≻＞›]")
_TIED = re.compile(r"[=＝]")
_BULLET = re.compile(r"^(?:[-*•]|\d{1,6}[.)])\s+")
# A colon between digits belongs to a name such as 10:30.
_LABEL = re.compile(r"([^:]+):(?!\d)\s*(.+)")
_COUNT = re.compile(r"(\d+|\d{1,3}(?:,\d{3})+)(?: ?[x×]| (?:vote|voter|ballot)s?| people)?")
_MULTIPLIER = re.compile(r"(\d+)(?:\s?[*×]|\s?x\s|\s)\s*(.+)")


class _Line(NamedTuple):
    where: str
    tiers: list[list[str]]
    lone: bool
    """One name and no sign that the line is a ranking."""


def has_ranking_sign(text: str) -> bool:
    return bool(_ABOVE.search(text) or _TIED.search(text))


def recognises(text: str) -> bool:
    """Whether text that could also be a table is typed rankings, judging by its first lines."""
    lines = [line for line in text[:10_000].split("\n") if line.strip() and line[0] != "#"]
    tabular = [line for line in lines if re.search(r"[,;\t|]", line.strip())]
    if lines and len(tabular) == len(lines) and not has_ranking_sign(lines[0]):
        return False
    return any(map(has_ranking_sign, lines)) or (not tabular and bool(lines))


def split_ranking(text: str, where: str) -> list[list[str]]:
    parts = _ABOVE.split(text)
    if len(parts) > 1 and not parts[-1].strip():
        parts.pop()
    tiers = [[name.strip() for name in _TIED.split(part)] for part in parts]
    if not all(fold(name) for tier in tiers for name in tier):
        raise Unreadable(where, f"a name is missing beside a > or = in {quoted(text)}.")
    if any(re.search(r"<(?!\s*[\d$€£])", name) for tier in tiers for name in tier):
        raise Unreadable(where, "write the best option first, with > instead of <.")
    return tiers


def read_typed(text: str) -> ParsedFile:
    lines = _lines(text)
    labels = _take_labels(lines)
    mentions = Counter(fold(name) for line in lines for tier in line.tiers for name in tier)
    anyone_ranks = not all(line.lone for line in lines)
    names, parsed = OptionNames(), ParsedFile("one ranking a line", free_text="typed")
    for line, label in zip(lines, labels, strict=True):
        first = line.tiers[0][0]
        if anyone_ranks and line.lone and not label and mentions[fold(first)] == 1:
            advice = f"If it is a vote for one option, write {quoted(first + ' >')}."
            if parsed.cast:
                raise Unreadable(
                    line.where,
                    f"{quoted(first)} is not an option on any other line. Put > between options, "
                    f"or # before a comment. {advice}",
                )
            parsed.title = parsed.title or tidy(first)
            parsed.notes.append(f"{line.where}: {quoted(first)} is read as a heading. {advice}")
            continue
        tiers = names.ranking(line.tiers, line.where)
        parsed.cast.append(cast_by(label, CastRanking(line.where, tiers)))
    if lines and not anyone_ranks:
        parsed.read_as += ", each of a single option"
        parsed.has_signs = False
    names.hand_to(parsed)
    return parsed


def cast_by(label: str, ranking: CastRanking) -> CastRanking:
    """What stands before a ranking is a count or a name."""
    if count := _COUNT.fullmatch(fold(label)):
        return ranking._replace(times=read_count(count[1], ranking.where))
    return ranking._replace(voter=label) if label else ranking


def _lines(text: str) -> list[_Line]:
    # "#1 fan > ..." is a ballot; "# ..." and any other "#..." are comments.
    lines = [
        (where, line)
        for where, line in filled_lines(text)
        if fold(line).strip("-=_*")
        and not (line.startswith("#") and (line[1:2] in "# \t" or not _ABOVE.search(line)))
    ]
    rankings = [line for _, line in lines if has_ranking_sign(line)]
    if rankings and all(_BULLET.match(line) for line in rankings):
        lines = [(where, _BULLET.sub("", line)) for where, line in lines]
    return [
        _Line(where, split_ranking(line, where), not has_ranking_sign(line))
        for where, line in lines
    ]


def _take_labels(lines: list[_Line]) -> list[str]:
    """Remove and return each line's `Ann:` or `3:`, leaving options like `Note: cash` whole."""
    later = {fold(name) for line in lines for name in [*chain(*line.tiers)][1:]}
    firsts = [line.tiers[0][0] for line in lines]
    matches = [None if fold(first) in later else _LABEL.fullmatch(first) for first in firsts]
    # A number may be part of a name, as in "7 Eleven", unless the rest is a name by itself.
    counts = [None if fold(first) in later else _MULTIPLIER.fullmatch(first) for first in firsts]
    if not any(matches) and any(count and fold(count[2]) in later for count in counts):
        matches = counts
    labels_before: defaultdict[str, set[str]] = defaultdict(set)
    for line, match in zip(lines, matches, strict=True):
        labels_before[fold(match[2] if match else line.tiers[0][0])].add(match[1] if match else "")
    # What follows a real label turns up elsewhere without it.
    labelled = any(
        match
        and (
            _COUNT.fullmatch(fold(match[1]))
            or fold(match[2]) in later
            or len(labels_before[fold(match[2])]) > 1
        )
        for match in matches
    )
    labels = [""] * len(lines)
    for index, match in enumerate(matches):
        if labelled and match:
            labels[index], lines[index].tiers[0][0] = tidy(match[1]), match[2]
    return labels
