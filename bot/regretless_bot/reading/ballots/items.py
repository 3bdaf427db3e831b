"""Cuts a typed ranking into items: a name, with the sign before it, its place and its mark."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from regretless_bot.limits import Refusal
from regretless_bot.reading.lexicons import role
from regretless_bot.reading.names import candidates
from regretless_bot.votes.spelling import fold, plain
from regretless_bot.wording import ballot_refusals


class Joint(StrEnum):
    """What stands before an item. Where several meet, the first listed counts."""

    AT_LEAST = "at_least"
    WORSE = "worse"
    BETTER = "better"
    TIE = "tie"
    LINE = "line"
    AND = "and"
    COMMA = "comma"


class Mark(StrEnum):
    ASIDE = "aside"
    CANT = "cant"
    DISLIKE = "dislike"
    LIKE = "like"


@dataclass(frozen=True)
class Item:
    text: str
    joint: Joint
    sign: str = ""
    """The joint as typed."""
    place: int | None = None
    mark: Mark | None = None
    lead: str = ""
    """The mark as typed, if it stood before the name."""


# After "t" or "p", an "e" is one more initial, and not "and".
_AFTER_A_NAME = r"(?:(?<=\w{3} )|(?<=\d ))"
_JOINTS = {
    Joint.AT_LEAST: ">=|[≥≧⩾≽⪰]",
    Joint.WORSE: "<[-=]*|[←⇐⬅≪≺‹〈《]",
    Joint.BETTER: r"[-=]{0,3}>+|[→⇒⟶➡➔➜▶►›»≫≻〉》]|\b(?:then|over|before|above|better than)\b"
    rf"|\b(?!{role('worse')}\b){role('then')}(?= )",
    Joint.TIE: r"(?<!!)=|[~≈∼〜&]|(?<!\d)/|/(?!\d)|(?<= )\+(?= )|\bor\b"
    rf"|{_AFTER_A_NAME}{role('or')}(?= \w)",
    Joint.LINE: r"\n",
    Joint.AND: rf"\band\b|{_AFTER_A_NAME}{role('and')}(?= \w)",
    Joint.COMMA: "[,;|、。،؛·]",
}
EMOJI = {
    Mark.ASIDE: "🤷",
    Mark.CANT: "🚫⛔❌❎✖✗✘🙅🛑",
    Mark.DISLIKE: "👎🤮🤢💩😡😖",
    Mark.LIKE: "👍❤♥😍⭐✅✔",
}
MARK_WORDS = {
    Mark.ASIDE: "(?:(?:have )?no (?:opinion|idea|view)|(?:do not|don'?t) know|abstain(?:ing)?"
    "|stand(?:ing)? aside|recus(?:ed?|ing)(?: myself)?|(?:leave|keep) me out|sit(?:ting)? out"
    "|(?:have )?(?:a )?conflicts? of interests?|conflicted|biased|undecided)"
    "(?: yet)?(?: on| about| from| of| with| for| over| regarding)?|never heard of"
    "|(?:never|(?:have )?not|haven'?t) (?:seen|read|tried|met)"
    "|(?:can'?t|won'?t|(?:must|should)n'?t|(?:can|must|should|may|will|rather) ?not)"
    " (?:judge|assess|rate|rank|vote on)",
    Mark.CANT: "(?:can'?t|can ?not)(?: do| make| eat| go to)?|not possible|impossible|never|veto",
    Mark.DISLIKE: "(?:do not|don'?t) (?:like|want)|(?:anything|everything|all) (?:but|except)"
    "|except|no way|nope|not|no|hate|dislike|least(?: favou?rite)?|last|worst",
    Mark.LIKE: "love|like|prefer|want|favou?rite|best|first",
}
_JOINT = re.compile("|".join(f"(?P<{joint}>{signs})" for joint, signs in _JOINTS.items()), re.I)
_ARTICLE = rf" {role('article')}(?= \w)"
_BEFORE_A_NAME = re.compile(rf"\b{role(*Mark)}{_ARTICLE}", re.I)
"""In "não quero o sushi", the "o" is no "or"."""
_MARK = re.compile(
    "|".join(
        rf"(?P<{mark}>(?:[{EMOJI[mark]}][🏻-🏿\u200d♀♂]* ?)+:?"
        rf"|\b(?:(?:but|{role('but')}) )?(?:i |is )?"
        rf"(?:{role(mark)}(?:{_ARTICLE})?|{MARK_WORDS[mark]})\b:?)"
        for mark in Mark
    ),
    re.I,
)
_MEDALS = "🥇🥈🥉"
_PLACE = re.compile(
    rf"(?<!\S)(?:#?(\d\d?)(?:(?:st|nd|rd|th)\b[.:]?|[.):\u20e3]| ?-|(?= ))|([{_MEDALS}]))"
    r" ?(?=[^\d\s#.):])"
)
_PLACE_OF_A_NUMBER = re.compile(r"(\d\d?)[.):] (?=#?\d)")
_BULLET = re.compile(r"^(?:[-*•] |•)", re.M)
_HEART = re.compile(r"(?<=[^\W\d] )<3(?=,|$)", re.M)
_PICTURES = range(0x1F300, 0x1F400)
"""Food, places and pastimes, which decorate a name and do not judge it."""


@dataclass(frozen=True)
class _Span:
    """Typed text, and a copy with whole names blanked out, in which signs are looked for."""

    text: str
    masked: str

    def part(self, start: int, end: int | None = None) -> "_Span":
        text, masked = self.text[start:end], self.masked[start:end]
        return _Span(text.strip(), masked.strip())

    def between(self, cuts: Sequence[re.Match[str]]) -> list["_Span"]:
        ends = [*(cut.start() for cut in cuts), None]
        return list(map(self.part, [0, *(cut.end() for cut in cuts)], ends))


def items_of(text: str, names: Sequence[str]) -> Iterator[Item]:
    rows = [" ".join(row.split()) for row in plain(text).splitlines() if row.strip()]
    whole = _masked(_HEART.sub("❤", _without_bullets(rows, names)), names)
    cuts = list(_JOINT.finditer(_BEFORE_A_NAME.sub(lambda f: "x" * len(f[0]), whole.masked)))
    signs = {Joint.LINE: ""}
    for piece, cut in zip(whole.between(cuts), [*cuts, None], strict=True):
        if piece.text:
            joint = min(signs, key=list(Joint).index)
            first = Item("", joint, signs[joint])
            for span, item in _placed(piece, first, names, is_list=len(rows) > 1):
                yield from _marked(span, item, names)
            signs = {}
        if cut:
            signs[Joint(str(cut.lastgroup))] = cut[0]


def is_mark(typed: str) -> bool:
    return bool(_MARK.fullmatch(typed))


def is_joint(typed: str) -> bool:
    return bool(_JOINT.match(f"{typed} "))


def has_unknown_mark(typed: str, name: str) -> bool:
    """A sign beside the name that could be a verdict on it."""
    name = plain(name)
    if re.match(r"[-!]|.*:-?\(", typed) and not re.match(r"[-!]|.*:-?\(", name):
        return True
    return any(
        unicodedata.category(sign) in ("So", "Sm") and ord(sign) not in _PICTURES
        for sign in set(typed) - set(name)
    )


def _without_bullets(rows: list[str], names: Sequence[str]) -> str:
    if len(rows) < 2 or any(fold(row) in map(fold, names) for row in rows):
        return "\n".join(rows)
    if all(re.match(r"-\D", row) for row in rows):
        rows = [row[1:] for row in rows]
    return _BULLET.sub("", "\n".join(rows))


def _masked(text: str, names: Sequence[str]) -> _Span:
    """A name may itself hold a sign, a number or a word such as "no"."""
    spellings = sorted((plain(n) for n in names if not fold(n).isdecimal()), key=len, reverse=True)
    patterns = (
        " ?".join("(?:&|and)" if w.lower() in ("&", "and") else re.escape(w) for w in n.split())
        for n in spellings
    )
    name = re.compile(rf"(?<!\w)(?:{'|'.join(patterns)})(?!\w)", re.I)
    return _Span(text, name.sub(lambda found: "x" * len(found[0]), text))


def _placed(
    span: _Span, item: Item, names: Sequence[str], *, is_list: bool
) -> Iterator[tuple[_Span, Item]]:
    if is_list and (found := _PLACE_OF_A_NUMBER.match(span.masked)):
        yield span.part(found.end()), replace(item, place=int(found[1]))
        return
    cuts = list(_PLACE.finditer(span.masked))
    if cuts and _MARK.fullmatch(span.masked, cuts[-1].end()):
        cuts.pop()  # In "2 👎" the number is the option.
    if cuts and cuts[0][0].strip(" -").isdecimal() and candidates(span.text, names):
        cuts = []  # "2 night" is short for "2 nights".
    places = [int(cut[1]) if cut[1] else _MEDALS.index(cut[2]) + 1 for cut in cuts]
    for part, place in zip(span.between(cuts), [None, *places], strict=True):
        if part.text:
            yield part, replace(item, place=place)
            item = Item("", Joint.LINE)


def _marked(span: _Span, item: Item, names: Sequence[str]) -> Iterator[Item]:
    """Marks stand before their names, unless the text ends with one and starts without."""
    cuts = _marks_in(span, names)
    first, *others = (part.text for part in span.between(cuts))
    if not cuts or not (first or any(others)):
        yield replace(item, text=span.text)
        return
    are_after = bool(first) and not re.search(r"\w|[^\x00-\x7f]", others[-1])
    marked = [first, *others[:-1]] if are_after else others
    if not all(marked) or (first and not are_after and not cuts[0][0].isascii()):
        raise Refusal(ballot_refusals.UNCLEAR_MARK.format(typed=span.text))
    if first and not are_after:
        yield replace(item, text=first)
        item = Item("", Joint.LINE)
    for name, cut in zip(marked, cuts, strict=True):
        lead = "" if are_after else cut[0]
        yield replace(item, text=name, mark=Mark(str(cut.lastgroup)), lead=lead)
        item = Item("", Joint.LINE)


def _marks_in(span: _Span, names: Sequence[str]) -> list[re.Match[str]]:
    """Not the "no" of "no country", which is short for "No Country for Old Men"."""
    cuts = list(_MARK.finditer(span.masked))
    fitting = [set(fold(name).split()) for name in candidates(span.text, names)] if cuts else []
    return [cut for cut in cuts if not any(set(fold(cut[0]).split()) <= each for each in fitting)]
