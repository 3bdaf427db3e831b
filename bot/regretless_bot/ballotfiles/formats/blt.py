"""BLT, the format of STV counting programs, with the additions of OpaVote and Droop."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from regretless.errors import RegretlessError
from regretless.orders import Tiers
from regretless_bot.ballotfiles.amounts import read_count, read_weight
from regretless_bot.ballotfiles.faults import Unreadable, check_option_count, listed, quoted
from regretless_bot.ballotfiles.option_names import distinct_names
from regretless_bot.ballotfiles.parsed import CastRanking, ParsedFile, filled_lines
from regretless_bot.votes.spelling import tidy

_QUOTED = r'"(?:[^"\n]|"")*"'
_COMMENT = re.compile(rf"({_QUOTED})|(?<!\S)#.*|/\*(?s:.*?)(?:\*/|\Z)")
_TOKEN = re.compile(rf"{_QUOTED}|\([^()]*\)|\[[^\[\]]*\]|\S+")
_REQUOTED = re.compile(r'^"(""(?:[^"\n]|"")*"")"$', re.MULTILINE)
_NAME_LINE = re.compile(r"^# ?ALTERNATIVE NAME \d+:(.*)", re.MULTILINE)
_START = re.compile(r"\s*\d+[ \t]+\d+\s+[-\d(\[]")


class _Line(NamedTuple):
    where: str
    tokens: list[str]


def recognises(text: str) -> bool:
    text = _without_comments(text)
    return bool(_START.match(text) and re.search(r"\d 0\s|\n0\s", text))


def read(text: str) -> ParsedFile:
    lines = [_Line(at, _TOKEN.findall(line)) for at, line in filled_lines(_without_comments(text))]
    where, head = lines[0] if lines else ("line 1", [])
    if not re.fullmatch(r"\d{1,9} \d{1,9}", " ".join(head[:2])):
        raise Unreadable(where, "a BLT file starts with its numbers of candidates and seats.")
    size, seats = int(head.pop(0)), int(head.pop(0))
    check_option_count(size, where)
    parsed = ParsedFile("BLT", seats=seats or None, ties_are_overvotes=True)
    numbers = {str(option + 1): option for option in range(size)}
    withdrawn = _take_settings(lines, numbers, parsed)
    ballots = list(_take_ballots(lines, parsed))
    counted = _identified_ballots_have_counts(ballots, numbers)
    tier_of: dict[str, list[int]] = {}  # Long files repeat the same few tiers and counts.
    amount_of: dict[str, tuple[int, float]] = {}
    for where, tokens in ballots:
        voter = tokens.pop(0)[1:-1].strip() if tokens[0].startswith("(") else None
        amount = tokens.pop(0) if tokens and (voter is None or counted) else "1"
        if amount not in amount_of:
            amount_of[amount] = _count_and_weight(amount, where)
        for token in tokens:
            if token not in tier_of:
                tier_of[token] = _tier(token, numbers, where)
        times, weight = amount_of[amount]
        tiers = [tier_of[token] for token in tokens]
        parsed.add(CastRanking(where, tiers, times, voter or "", weight))
    if not counted:
        parsed.notes.append("A ballot's id is followed by its ranking, with no count between.")
    names = _names([tokens for _, tokens in lines if tokens], size)
    parsed.options = distinct_names(enumerate(names[:size], 1))
    parsed.title = tidy("".join(names[size : size + 1]))
    if rest := names[size + 1 :]:
        parsed.notes.append(f"Not read, after the title: {listed(list(map(quoted, rest)), 3)}.")
    parsed.remove_options(withdrawn, "Withdrawn, and passed over on every ballot")
    return parsed


def _count_and_weight(amount: str, where: str) -> tuple[int, float]:
    weight = read_weight(amount, where)
    return (read_count(f"{weight:.0f}", where), 1) if weight.is_integer() else (1, weight)


def _without_comments(text: str) -> str:
    """And without what spreadsheets and collections add: commas, quotes, PrefLib's name lines."""
    text = re.sub(r"(?<!,),+[ \t]*$", "", text, flags=re.MULTILINE)
    text = _REQUOTED.sub(lambda line: line[1].replace('""', '"'), text)
    text = _NAME_LINE.sub(lambda line: '"{}"'.format(line[1].strip('" ').replace('"', '""')), text)
    return _COMMENT.sub(lambda match: match[1] or " " + "\n" * match[0].count("\n"), text)


def _take_settings(lines: list[_Line], numbers: dict[str, int], parsed: ParsedFile) -> set[int]:
    """Remove what stands before the ballots, and return the withdrawn candidates."""
    withdrawn: set[int] = set()
    for where, tokens in lines:
        for token in list(tokens):
            kind, *values = token.strip("[]").split() or [""]
            if token.startswith("-"):
                withdrawn.update(_tier(token[1:], numbers, where))
            elif not token.startswith("["):
                return withdrawn
            elif kind == "withdrawn":
                withdrawn.update(x for value in values for x in _tier(value, numbers, where))
            elif kind == "nick":
                numbers.update(zip(values, sorted(set(numbers.values())), strict=False))
            else:
                parsed.notes.append(f"{where}: the setting {quoted(token)} is not applied.")
            del tokens[0]
    return withdrawn


def _take_ballots(lines: list[_Line], parsed: ParsedFile) -> Iterator[_Line]:
    """Remove the ballots and the 0 after them. A 0 ends a ballot, or else its line does."""
    closed = any(tokens[-1:] == ["0"] for _, tokens in lines if len(tokens) > 1)
    ballot: list[str] = []
    start = ""
    for where, tokens in lines:
        for index, token in enumerate(tokens):
            if token.startswith('"'):
                raise Unreadable(where, "a 0 must end each ballot, and another the list of them.")
            if token != "0" or (not ballot and index + 1 < len(tokens) and tokens[-1] == "0"):
                start = start if ballot else where
                ballot.append(token)
            elif ballot:
                if start != where and len(set(ballot[1:])) < len(ballot[1:]):
                    raise Unreadable(start, "this ballot does not end in 0, as the others do.")
                if start != where and index:
                    parsed.notes.append(f"{start} has no 0, so its ballot goes on to {where}.")
                yield _Line(start, ballot)
                ballot = []
            else:
                del tokens[: index + 1]
                return
        tokens.clear()
        if ballot and not closed:
            yield _Line(where, ballot)
            ballot = []
    raise RegretlessError("the 0 that ends a BLT file's ballots is missing. Is it cut off?")


def _identified_ballots_have_counts(ballots: Sequence[_Line], numbers: dict[str, int]) -> bool:
    """OpaVote writes `(id) 1 3 2`, with a count, where Droop writes `(id) 3 2`."""
    marks = [tokens[1:] for _, tokens in ballots if tokens[0].startswith("(") and tokens[1:]]
    return all(first == "1" for first, *_ in marks) or any(
        first in later or not (first in numbers or "=" in first) for first, *later in marks
    )


def _tier(token: str, numbers: dict[str, int], where: str) -> list[int]:
    try:
        return [] if token == "-" else [numbers[name.lstrip("0")] for name in token.split("=")]
    except KeyError:
        raise Unreadable(where, f"{quoted(token)} is not the number of a candidate.") from None


def _names(lines: list[list[str]], size: int) -> list[str]:
    """The candidates, then the title. On a line of its own, a name may be bare or have a party."""
    tokens = [token for line in lines for token in line]
    all_quoted = all(token.startswith('"') for token in tokens)
    if (all_quoted and len(tokens) <= size + 1) or (
        len(lines) < size and (all_quoted or not lines[1:])
    ):
        lines = [[token] for token in tokens]
    if len(lines) < size:
        raise RegretlessError(f"it has {size} candidates, but {len(lines)} names. Is it cut off?")
    if len(lines) > size + 3:  # A title, a source and a comment may follow.
        raise RegretlessError(
            f"it has {size} candidates, but {len(lines)} lines of names. Give each one line."
        )
    return [" ".join(map(_unquoted, line)) for line in lines]


def _unquoted(token: str) -> str:
    return token[1:-1].replace('""', '"') if re.fullmatch(_QUOTED, token) else token


def write_blt(title: str, options: Sequence[str], rankings: Sequence[Tiers], seats: int) -> bytes:
    counts = Counter(
        tuple("=".join(str(option + 1) for option in tier) for tier in tiers) for tiers in rankings
    )
    lines = [f"{len(options)} {seats}"]
    lines += [" ".join([str(count), *tiers, "0"]) for tiers, count in counts.most_common()]
    # Counting programs know no way to escape a quotation mark.
    lines += ["0", *('"{}"'.format(tidy(name).replace('"', "”")) for name in (*options, title))]
    return "\n".join([*lines, ""]).encode()
