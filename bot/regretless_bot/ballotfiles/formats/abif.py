"""ABIF, the Aggregated Ballot Information Format: `=T:[Thai]`, then `5:T>P` or `5:T/4,P/1`."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from regretless_bot.ballotfiles.amounts import read_count
from regretless_bot.ballotfiles.faults import Unreadable, check_option_count, quoted
from regretless_bot.ballotfiles.option_names import OptionNames, distinct_names
from regretless_bot.ballotfiles.parsed import CastRanking, ParsedFile, filled_lines, tiers_by_place
from regretless_bot.votes.spelling import fold

_WRAPPED = r'\[[^\[\]]*\]|"[^"]*"'
_NAME = rf'{_WRAPPED}|[^\s\[\]">=,/:][^\[\]">=,/]*'
_COMMENT = re.compile(rf"({_WRAPPED})|#.*")
_DECLARATION = re.compile(rf"=\s*({_WRAPPED}|[^:]+):(.*)")
_BALLOT = re.compile(r"(\d+)\s*[:*](.*)")
_MENTION = re.compile(rf"\s*({_NAME})\s*(?:/\s*(-?\d+(?:\.\d+)?)\s*)?([>=,]|$)")
_TITLE = re.compile(r"""[{,]\s*["']?title["']?\s*:\s*"((?:[^"\\]|\\.)*)\"""")
# Without any of these, it is one typed ranking a line.
SIGNS = re.compile(
    r"""^ *(?:=[^:=\n]+: *\[|\{ *"?\w+"? *:.*\} *\n(?=[\s\S]{0,5000}^\d+:)"""
    r"|\d+: *(?:\[[^\]\n]+\](?:/\d+)? *[>=,] *\[|[^\W\d]\w*/\d+ *[>=,] *[^\W\d]\w*/\d))",
    re.MULTILINE,
)


class _Mention(NamedTuple):
    name: str
    rating: float | None
    sign: str
    """What follows it."""


def read(text: str) -> ParsedFile:
    parsed = ParsedFile("ABIF")
    declared: dict[str, str] = {}
    ballots = []
    for where, whole in filled_lines(text):
        line = _COMMENT.sub(r"\1", whole).strip()
        if whole.startswith("{"):
            parsed.title = title[1] if (title := _TITLE.search(whole)) else parsed.title
        elif match := _DECLARATION.fullmatch(line):
            token = _unwrapped(match[1])
            declared[fold(token)] = _unwrapped(match[2]) or token
            check_option_count(len(declared), where)
        elif match := _BALLOT.fullmatch(line):
            ballots.append((where, read_count(match[1], where), match[2].strip()))
        elif line:
            raise Unreadable(
                where, f"{quoted(line)} is neither a ballot (5:T>P) nor an option (=T:[Thai])."
            )
    full_names = dict(zip(declared, distinct_names(declared.items()), strict=True))
    names = OptionNames()
    for name in full_names.values():
        names.number(name, "the list of options")
    for where, count, ranking in ballots:
        mentions = _mentions(ranking, where)
        options = [names.number(full_names.get(fold(m.name), m.name), where) for m in mentions]
        places, treated = _places(mentions, where)
        placed = [(place, x) for place, x in zip(places, options, strict=True) if place is not None]
        parsed.add(CastRanking(where, tiers_by_place(placed), count), treated)
    names.hand_to(parsed, len(declared))
    return parsed


def _mentions(ranking: str, where: str) -> list[_Mention]:
    mentions, start = [], 0
    while start < len(ranking):
        if not (match := _MENTION.match(ranking, start)):
            raise Unreadable(where, f"{quoted(ranking[start:])} does not start with an option.")
        rating = None if match[2] is None else float(match[2])
        mentions.append(_Mention(_unwrapped(match[1]), rating, match[3]))
        start = match.end()
    if not all(fold(mention.name) for mention in mentions):
        raise Unreadable(where, f"a name is missing in {quoted(ranking)}.")
    return mentions


def _places(mentions: list[_Mention], where: str) -> tuple[Sequence[float | None], list[str]]:
    """The signs > and = give the order. A comma gives none, and leaves it to the ratings."""
    signs = [mention.sign for mention in mentions[:-1]]
    ratings = [mention.rating for mention in mentions if mention.rating is not None]
    if "," not in signs:
        places = [0, *accumulate(int(sign == ">") for sign in signs)][: len(mentions)]
        agree = ratings == sorted(ratings, reverse=True)
        return places, [] if agree else ["ratings that contradict the order, which is what counts"]
    if not ratings:
        raise Unreadable(where, "commas give no order. Put > or = between options, or rate them.")
    by_rating = [None if mention.rating is None else -mention.rating for mention in mentions]
    return by_rating, ["ratings, of which only the order counts"]


def _unwrapped(name: str) -> str:
    name = name.strip()
    return name[1:-1].strip() if name[:1] + name[-1:] in ("[]", '""') else name
