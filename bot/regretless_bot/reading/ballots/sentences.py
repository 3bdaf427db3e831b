"""Rankings in a member's own words. Every reading from here is offered, and none is assumed.

A text is cut into clauses, and a clause into options and the verdicts on them.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby
from typing import NamedTuple

from regretless_bot.limits import Refusal
from regretless_bot.reading.ballots.items import EMOJI, MARK_WORDS, Mark, is_joint, is_mark
from regretless_bot.reading.lexicons import any_of, bare, spelled
from regretless_bot.reading.names import candidates
from regretless_bot.reading.names.mentions import Mention, mentions
from regretless_bot.votes.spelling import plain
from regretless_bot.wording import ballot_refusals

_LONGEST_TEXT = 1000
_MOST_SINGLED_OUT = 6
_FILLERS = (
    "don'?t mind|can'?t wait|not bad|why not|(?:go|eat) out"
    "|i(?:'?[dm]|'ll|'ve)?|we(?:'d)?|me|my|it(?:'?s)?|them"
    "|that|this|the|an?|is|are|am|be|would|will|can|could|do|have|go|going|get|eat|make|let'?s|for"
    "|to|with|on|at|of|too|also|more|again|just|really|actually|now|please|pls|sorry|thanks|maybe|probably"
    "|definitely|honestly|think|say|vote|pick|choose|choice|rather|either|both|all|one|ok|okay|yes"
)
# Where two kinds fit, the first listed counts.
_KINDS = {
    Mark.ASIDE: rf"[{EMOJI[Mark.ASIDE]}]|\b(?:{MARK_WORDS[Mark.ASIDE]})\b",
    "filler": rf"\b(?:{_FILLERS})\b(?!'|(?<=\ball) (?:but|except)\b)",
    Mark.CANT: rf"[{EMOJI[Mark.CANT]}]|\b(?:{MARK_WORDS[Mark.CANT]}|allergic|busy|away|unavailable"
    r"|(?:doesn'?t|don'?t|won'?t|does not) work|unable|out)\b",
    "negation": r"\b(?:not|\w+n't|dont|doesnt|wont|isnt)\b",
    Mark.DISLIKE: rf"[{EMOJI[Mark.DISLIKE]}]|\b(?:{MARK_WORDS[Mark.DISLIKE]}|avoid|without|against"
    r"|other than|neither|nor|bad|awful|terrible|gross|yuck|sucks?|sick|tired)\b",
    "first": r"\b(?:first|1st|best|favou?rite|fave?|top)\b",
    "second": r"\b(?:second|2nd)\b",
    "third": r"\b(?:third|3rd)\b",
    Mark.LIKE: rf"[{EMOJI[Mark.LIKE]}]|\b(?:{MARK_WORDS[Mark.LIKE]}|good|great|fine|works?)\b",
    "reversal": r"<|\b(?:worse|less|after|below|behind|unless|if)\b",
    "tie": r"[=&/]|\b(?:and|or)\b",
    "comma": ",",
    "stop": r"[.!?;\n>→]|\s-\s|\b(?:then|over|before|above|(?:better )?than|instead|but|because|so"
    r"|otherwise|followed by)\b",
    "option": "\0+",
    "unknown": r"\w+(?:'\w+)?|[^\x00-\x7f\ufe0f]|:-?\(|(?<!\S)-",
}
_ROLES = {
    Mark.ASIDE: ("aside",),
    Mark.CANT: ("cant", "busy"),
    "negation": ("not",),
    Mark.DISLIKE: ("dislike", "bad"),
    "first": ("first",),
    "second": ("second",),
    "third": ("third",),
    Mark.LIKE: ("like", "good"),
    "reversal": ("worse",),
    "tie": ("and", "or"),
    "stop": ("then", "but"),
    "filler": ("filler", "rest"),
}
"""The words of other languages. The longest phrase counts, and then the first kind listed."""
_FOREIGN = {
    bare(phrase): kind
    for kind, roles in reversed(_ROLES.items())
    for phrase in spelled("roles", *roles)
}
_ENGLISH = "|".join(f"(?P<{kind}>{signs})" for kind, signs in _KINDS.items() if kind != "unknown")
_FOREIGN_PHRASES = spelled("roles", *(each for roles in _ROLES.values() for each in roles))
_TOKEN = re.compile(
    rf"(?P<phrase>\b{any_of(each for each in _FOREIGN_PHRASES if ' ' in each)}\b)|{_ENGLISH}"
    rf"|(?P<word>\b{any_of(_FOREIGN_PHRASES)}\b(?!'))|(?P<unknown>{_KINDS['unknown']})",
    re.I,
)
_PLACES = {"first": 1, "second": 2, "third": 3}
_AGAINST = (Mark.ASIDE, Mark.CANT, Mark.DISLIKE)
_VERDICTS = (*Mark, "negation", *_PLACES)


class Opinion(NamedTuple):
    tiers: tuple[tuple[str, ...], ...]
    above_rest: bool
    disliked: tuple[str, ...]
    cannot: tuple[str, ...]
    aside: tuple[str, ...]


class _Token(NamedTuple):
    kind: str
    start: int
    end: int
    names: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Remark:
    """What is said about options that stand together."""

    names: tuple[str, ...]
    against: Mark | None = None
    place: int | None = None
    suspected: Mark | None = None
    """What the words around may hold against them."""
    is_obscure: bool = False
    """Some of those words are unknown, and may as well be a reason to stand aside."""


def _unclear() -> Refusal:
    return Refusal(ballot_refusals.UNCLEAR_SENTENCE)


def is_common(word: str) -> bool:
    token = _TOKEN.fullmatch(word)
    return token is not None and token.lastgroup != "unknown"


def options_in(text: str, names: Sequence[str]) -> list[Mention]:
    return list(mentions(plain(text)[:_LONGEST_TEXT], names, is_common))


def read_sentences(text: str, names: Sequence[str]) -> tuple[list[Opinion], list[str]]:
    """The readings, likeliest first, and the words left out. None for a bare list."""
    text = plain(text).strip()
    named = options_in(text, names)
    if not named or len(text) > _LONGEST_TEXT:
        return [], []
    tokens = _tokens(text, named)
    if not _is_sentence(text, tokens, names):
        return [], []
    clauses = _clauses(tokens)
    remarks = list(_remarks(text, clauses))
    listed = [name for remark in remarks for name in remark.names]
    if len(set(listed)) < len(listed):
        raise _unclear()
    opinions = dict.fromkeys(map(_opinion, _ways(remarks, named)))
    return list(opinions), list(_left_out(text, clauses))


def _ways(remarks: list[_Remark], named: list[Mention]) -> list[list[_Remark]]:
    """With and without what is suspected, and with a shared word meaning just one name."""
    suspicious = [replace(each, against=each.against or each.suspected) for each in remarks]
    is_grave = any(each.suspected in (Mark.CANT, Mark.ASIDE) for each in remarks)
    ways = [suspicious, remarks] if is_grave else [remarks, suspicious]
    ways.append([replace(r, against=Mark.ASIDE) if r.is_obscure else r for r in ways[0]])
    groups = [mention.names for mention in named if len(mention.names) > 1]
    if len(groups) == 1 and len(groups[0]) <= _MOST_SINGLED_OUT:
        ways += [_without(ways[0], set(groups[0]) - {name}) for name in groups[0]]
    return ways


def _is_sentence(text: str, tokens: list[_Token], names: Sequence[str]) -> bool:
    """In a bare list, a stray word is more likely a wrong name, and is refused as one."""
    kinds = {token.kind for token in tokens}
    fitting = [len(candidates(text[t.start : t.end], names)) for t in tokens if t.names]
    verdicts = [text[t.start : t.end] for t in tokens if t.kind in _VERDICTS]
    is_reversed = any(t.kind == "reversal" and text[t.start].isalpha() for t in tokens)
    if "filler" in kinds or is_reversed or not all(map(is_mark, verdicts)):
        return True
    links = (text[t.start : t.end] for t in tokens if t.kind == "stop")
    if "unknown" not in kinds and any(each[0].isalpha() and not is_joint(each) for each in links):
        return True  # A list has no "otherwise".
    if not verdicts:
        return 0 in fitting and "unknown" not in kinds
    return "unknown" in kinds or set(fitting) != {1} or bool(re.search(r"\D[.!?] ", text))


def _tokens(text: str, named: list[Mention]) -> list[_Token]:
    for start, end, _ in named:
        text = text[:start] + "\0" * (end - start) + text[end:]
    names = {mention.start: mention.names for mention in named}
    tokens = (
        _Token(_kind(found), *found.span(), names.get(found.start(), ()))
        for found in _TOKEN.finditer(text)
    )
    return [token for token in tokens if token.kind != "option" or token.names]


def _kind(found: re.Match[str]) -> str:
    if found.lastgroup in ("phrase", "word"):
        return _FOREIGN.get(re.sub("[_-]", " ", bare(found[0])), "unknown")
    return str(found.lastgroup)


def _clauses(tokens: list[_Token]) -> list[list[_Token]]:
    """Each but the last ends with its comma or stop."""
    clauses: list[list[_Token]] = [[]]
    for token in tokens:
        if token.kind == "stop" and not clauses[-1] and clauses[1:]:
            clauses[-2][-1] = token  # No list goes on past ", otherwise".
            continue
        clauses[-1].append(token)
        if token.kind in ("comma", "stop"):
            clauses.append([])
    return [c for c in clauses if any(t.kind not in ("comma", "stop", "filler") for t in c)]


def _remarks(text: str, clauses: list[list[_Token]]) -> Iterator[_Remark]:
    carried = None  # In "I can't do tacos, pizza or sushi" the verdict may go on.
    for index, clause in enumerate(clauses):
        if not _has_options(clause):
            carried = None
            continue
        if any(_is_comparing(text, token) for token in clause):
            raise _unclear()
        suspected, kinds = _suspicion(clauses, index), [token.kind for token in clause]
        leads = next(kind for kind in kinds if kind in (*_VERDICTS, "option")) != "option"
        for options, verdicts in _judged(clause):
            against = _against(verdicts)
            place = next(filter(None, map(_PLACES.get, verdicts)), None)
            doubt = suspected or (None if verdicts else carried)
            is_obscure = "unknown" in kinds and verdicts in ([], ["negation"])
            for names in [sum(options, ())] if "tie" in kinds else options:
                yield _Remark(names, against, place, doubt, is_obscure)
            if verdicts:
                carried = against if leads else None
        carried = carried if kinds[-1] == "comma" else None


def _is_comparing(text: str, token: _Token) -> bool:
    """Words such as "worse", and scores, may turn the order round."""
    is_score = not token.names and text[token.start : token.end].isdecimal()
    return is_score or token.kind == "reversal"


def _suspicion(clauses: list[list[_Token]], index: int) -> Mark | None:
    """What unknown words in a clause, and the clauses beside it, may hold against its options."""
    clause, following = clauses[index], [t.kind for c in clauses[index + 1 : index + 2] for t in c]
    nearby = [c for c in clauses[max(index - 1, 0) : index + 2] if not _has_options(c)]
    stray = {token.kind for each in nearby for token in each}
    stray |= {token.kind for token in clause} & {"unknown"}
    if clause[-1].kind == "comma" and "tie" in following:  # "tacos, pizza and sushi are out"
        stray.update(following)
    if grave := next((mark for mark in (Mark.CANT, Mark.ASIDE) if mark in stray), None):
        return grave
    return Mark.DISLIKE if stray & {Mark.DISLIKE, "negation", "unknown"} else None


def _judged(clause: list[_Token]) -> list[tuple[list[tuple[str, ...]], list[str]]]:
    """Verdicts all lead their options or all follow them, or else surround a single one."""
    telling = [token for token in clause if token.kind in (*_VERDICTS, "option")]
    runs = [list(run) for _, run in groupby(telling, key=lambda token: bool(token.names))]
    options = [[token.names for token in run] for run in runs if run[0].names]
    verdicts = [[token.kind for token in run] for run in runs if not run[0].names]
    is_between = (len(options), len(verdicts)) == (2, 1)  # "sushi for me and no pizza"
    if is_between and clause[clause.index(runs[1][0]) - 1].kind == "tie":
        verdicts.insert(0, [])
    if len(options) == len(verdicts):
        return list(zip(options, verdicts, strict=True))
    if len(options) == 1 and (not verdicts or len(options[0]) == 1):
        return [(options[0], list(chain(*verdicts)))]
    raise _unclear()


def _against(verdicts: list[str]) -> Mark | None:
    if "negation" in verdicts:
        if {*_AGAINST, "negation"}.intersection(verdicts[verdicts.index("negation") + 1 :]):
            raise _unclear()  # "I don't hate it" is neither for nor against.
        verdicts = [*verdicts, Mark.DISLIKE]
    return next((mark for mark in _AGAINST if mark in verdicts), None)


def _has_options(clause: list[_Token]) -> bool:
    return any(token.names for token in clause)


def _without(remarks: list[_Remark], names: set[str]) -> list[_Remark]:
    return [replace(r, names=tuple(n for n in r.names if n not in names)) for r in remarks]


def _opinion(remarks: list[_Remark]) -> Opinion:
    liked = [remark for remark in remarks if not remark.against]
    ordered = sorted(
        enumerate(liked, 1), key=lambda at: at[1].place - 0.5 if at[1].place else at[0]
    )
    disliked, cannot, aside = (
        tuple(name for remark in remarks if remark.against == mark for name in remark.names)
        for mark in (Mark.DISLIKE, Mark.CANT, Mark.ASIDE)
    )
    is_favourite = [remark.place for remark in liked] == [1]
    return Opinion(
        tuple(remark.names for _, remark in ordered), is_favourite, disliked, cannot, aside
    )


def _left_out(text: str, clauses: list[list[_Token]]) -> Iterator[str]:
    for clause in clauses:
        words = [token for token in clause if token.kind not in ("comma", "stop")]
        if not _has_options(clause):
            yield text[words[0].start : words[-1].end]
            continue
        for kind, run in groupby(words, key=lambda token: token.kind):
            if kind == "unknown":
                found = list(run)
                yield text[found[0].start : found[-1].end]
