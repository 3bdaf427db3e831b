"""Typed marks in an approval vote: `wed is fine, thursday if need be, not friday`."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto

from regretless_bot.limits import Refusal
from regretless_bot.reading.ballots.items import MARK_WORDS, Mark
from regretless_bot.reading.ballots.rankings import Ranking, read_ranking
from regretless_bot.reading.lexicons import role
from regretless_bot.reading.names.removals import read_removal
from regretless_bot.votes.spelling import fold
from regretless_bot.wording import marks


class _Verdict(Enum):
    UNKNOWN = auto()
    IF_NEED_BE = auto()
    NO = auto()
    ONLY = auto()
    FINE = auto()


_PHRASES = {
    # A clause gets the first that fits.
    _Verdict.UNKNOWN: rf"(?:I )?(?:{MARK_WORDS[Mark.ASIDE]}|{role(Mark.ASIDE)})",
    _Verdict.IF_NEED_BE: r"(?:only )?if (?:need be|needed|necessary|I (?:must|have to))|at a push"
    rf"|maybe|{role('if need be')}",
    _Verdict.NO: rf"{role('cant', 'not')}|(?:I )?can(?:'?t|not)(?: do| make)?|doesn'?t work"
    r"|is out|not|no",
    _Verdict.ONLY: rf"(?:I can )?only(?: do| make)?|{role('only')}",
    _Verdict.FINE: r"(?:is |are )?(?:fine|ok|okay|good)|works?|yes|I can(?: do| make)?"
    rf"|{role('yes', 'good')}",
}
_SAID = {
    verdict: re.compile(rf"(?i)\(?\b(?:{words})\b\)?:?") for verdict, words in _PHRASES.items()
}
_OF_THEM = r"(?: of (?:them|these|those)| one| days?| times?)?"
_ALL = rf"(?:both|all|either|any){_OF_THEM}|{role('all of them')}"
_NONE = rf"(?:neither|none){_OF_THEM}|{role('none of them')}"
_ONE_FOR_ALL = re.compile(
    rf"(?i)(?:{_ALL}|({_NONE}))(?: (?:{_PHRASES[_Verdict.FINE]}))?"
    r"(?: (?:for|with) me)?[.!]*"
)
_BETWEEN_CLAUSES = re.compile(r"[,;\n]|(?<![0-9])[.!](?: |$)| but ")


def read_marks(
    text: str, names: Sequence[str], resolved: Mapping[str, str] | None = None
) -> Ranking:
    """As a ranking if it is a plain one. A reading by clauses is offered, and never assumed."""
    if (said := _ONE_FOR_ALL.fullmatch(text.strip())) and fold(text) not in map(fold, names):
        return _ranking([(_Verdict.NO if said[1] else _Verdict.FINE, names)], names)
    try:
        return read_ranking(text, names, resolved)
    except Refusal:
        with suppress(Refusal):
            return _by_clauses(text.replace("’", "'"), names)
        raise


def _by_clauses(text: str, names: Sequence[str]) -> Ranking:
    clauses = [_clause(each, names) for each in _BETWEEN_CLAUSES.split(text) if each.strip()]
    verdicts = [verdict for verdict, _ in clauses]
    if not any(verdicts):
        raise Refusal(marks.HOW_TO_TYPE)
    # In "1, 2 if need be" and "not 1, 2", the verdict may cover the whole list.
    nearest = [next(filter(None, verdicts[n:] + verdicts[n::-1])) for n in range(len(verdicts))]
    alone, together = (
        _ranking(list(zip(way, (named for _, named in clauses), strict=True)), names)
        for way in ([verdict or _Verdict.FINE for verdict in verdicts], nearest)
    )
    return alone if alone == together else replace(alone, alternatives=(together,))


def _clause(text: str, names: Sequence[str]) -> tuple[_Verdict | None, Sequence[str]]:
    if (text := text.strip()) in names:
        return None, [text]
    verdict = next((each for each, said in _SAID.items() if said.search(text)), None)
    rest = _SAID[verdict].sub("", text, count=1).strip() if verdict else text
    if not rest or any(said.search(rest) for said in _SAID.values()):
        raise Refusal(marks.HOW_TO_TYPE)
    return verdict, read_removal(rest, names, are_times=True, is_negated=True)


def _ranking(clauses: list[tuple[_Verdict, Sequence[str]]], names: Sequence[str]) -> Ranking:
    said = {name: verdict for verdict, named in clauses for name in named}
    if any(said[name] != verdict for verdict, named in clauses for name in named):
        raise Refusal(marks.HOW_TO_TYPE)
    if _Verdict.ONLY in said.values():
        said = dict.fromkeys(names, _Verdict.NO) | said

    def marked(*verdicts: _Verdict) -> tuple[str, ...]:
        return tuple(name for name in names if said.get(name) in verdicts)

    fine = marked(_Verdict.FINE, _Verdict.ONLY)
    return Ranking(
        (fine,) if fine else (),
        cannot=marked(_Verdict.NO),
        is_plain=False,
        if_need_be=marked(_Verdict.IF_NEED_BE),
        aside=marked(_Verdict.UNKNOWN),
    )
