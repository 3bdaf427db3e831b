"""Typed ticks: `bench, pond`, `also the swing`, `all but 3`. Their order means nothing."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from regretless_bot.limits import Refusal
from regretless_bot.reading.ballots.marks import read_marks
from regretless_bot.reading.ballots.rankings import Ranking
from regretless_bot.reading.doubts import Doubts
from regretless_bot.reading.lexicons import role
from regretless_bot.reading.names import Ambiguous
from regretless_bot.reading.prices import items_in, read_priced
from regretless_bot.votes.spelling import fold
from regretless_bot.wording.members import REST

_ALL = rf"all(?: of them)?|everything|{role('everything')}"
_ALL_BUT = re.compile(rf"(?i)(?:{_ALL}),? (?:but|except(?: for)?|{role('except')}) (.+)")
_ARTICLE = re.compile(r"(?i)\bthe (?!rest|others)")
_ALSO = rf"also|too|as well|{role('also')}"
_BESIDE = re.compile(rf"(?i)(?:(?:and )?(?:{_ALSO})|and|plus|\+) (.+)|(.+) (?:{_ALSO})[.!]?")


def read_ticks(text: str, names: Sequence[str], resolved: Mapping[str, str]) -> Ranking:
    """`tiers` are the whole ballot, and those `if_need_be` are ticked beside what it has."""
    text = _without_prices(text.strip(), names)
    if not any(_ARTICLE.search(name) for name in names):
        text = _ARTICLE.sub("", text)
    is_a_name = fold(text) in map(fold, names)
    if not is_a_name and re.fullmatch(f"(?i){_ALL}", text):
        return Ranking(((REST,),), is_plain=False)
    for pattern in () if is_a_name else (_ALL_BUT, _BESIDE):
        if found := pattern.fullmatch(text):
            with suppress(_NoList):
                named = _listed(found[found.lastindex or 1], names, resolved)
                is_all = pattern is _ALL_BUT
                return (
                    Ranking(((REST,),), cannot=named) if is_all else Ranking((), if_need_be=named)
                )
    read = _unordered(read_marks(text, names, resolved), names)
    if f"{text}\n" in resolved:  # A sentence, such as "I like the pond", is no whole ballot.
        return replace(read, tiers=(), if_need_be=(*sum(read.tiers, ()), *read.if_need_be))
    others = dict.fromkeys(_unordered(each, names) for each in read.alternatives)
    return replace(read, alternatives=tuple(each for each in others if each != read))


class _NoList(Exception): ...


def _listed(text: str, names: Sequence[str], resolved: Mapping[str, str]) -> tuple[str, ...]:
    try:
        read = read_ticks(text, names, resolved)
    except Ambiguous:
        raise
    except Refusal:
        raise _NoList from None
    if read.alternatives or read.cannot or read.disliked:
        raise _NoList
    return (*sum(read.tiers, ()), *read.if_need_be)


def _unordered(read: Ranking, names: Sequence[str]) -> Ranking:
    """In `bench > the rest`, the rest is not ticked."""
    named = {name for tier in read.tiers for name in tier}
    wanted = (REST,) if REST in sum(read.tiers[:1], ()) else tuple(x for x in names if x in named)
    return replace(read, tiers=(wanted,) if wanted else (), above_rest=False)


def _without_prices(text: str, names: Sequence[str]) -> str:
    """People copy them from the card."""
    lines = text.replace(" · ", " ").splitlines()[: len(names)]
    items = [item for line in lines for item in items_in(line, Doubts(), is_the_list=True)]
    bare = [read_priced(item, Doubts()).name for item in items]
    known = set(map(fold, names))
    is_copied = (
        bare != items and known >= set(map(fold, bare)) and known.isdisjoint(map(fold, items))
    )
    return "\n".join(bare) if is_copied and len(lines) == len(text.splitlines()) else text
