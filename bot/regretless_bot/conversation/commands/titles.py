"""Which words of a command are the title of its vote."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple

from regretless_bot.conversation.commands.command import Command, Reader
from regretless_bot.limits import Refusal
from regretless_bot.reading.ballots.sentences import options_in
from regretless_bot.reading.lexicons import role
from regretless_bot.reading.names import letters
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.spelling import fold

_WORD = re.compile(r"\w+|[^\w\s?!.,:;'\"«»¿¡؟()\-]")
_AFTER_TITLE = re.compile(r"(?<!\s)\s*[:\n|]\s*|(?<=[?؟])\s*|(?<!\s)(?:\s+[-–]\s+|(\s+))")
_BEFORE_TITLE = re.compile(rf"(?<!\s)(?:\s+(?:to|from|in|for|on|{role('to')})\s+|(\s+))", re.I)
_AROUND_TITLE = re.compile(
    rf"(?:the|that|our|{role('article')}) (.+?)(?: one| vote| poll)?|(.+) (?:vote|poll)"
)
_ARTICLES = {"the", "a"}
_SMALL_WORDS = {*_ARTICLES, "to", "from", "in", "for", "on", "at", "by", "until", "and", "or", "of"}
_MOST_SPLITS = 40


class _Match(IntEnum):
    NONE = 0
    PART_OF_A_WORD = 1
    SOME_WORDS = 2
    WHOLE = 3


class Target(NamedTuple):
    """A vote that a command may be about, and what is left of its text without the title."""

    vote: VoteState
    text: str
    is_sure: bool = True
    is_title_unknown: bool = False


@dataclass(frozen=True, kw_only=True)
class Grammar:
    """What a command's text may hold beside a title."""

    read: Reader | None = None
    """None if it takes no text."""
    takes_anything: bool = False
    """Whether `read` refuses a text says nothing about which vote is meant."""
    needs_text: bool = False
    explains_misfit: bool = False
    """`read` can say what is wrong with a text. Otherwise that is an unknown title."""
    stages: tuple[bool, ...] = (True,)
    """Whether it is for open votes or ended ones; in order of preference."""

    def fits(self, command: Command, target: Target, now: float) -> bool:
        if self.takes_anything or not target.text:
            return True
        if self.read is None:
            return False
        try:
            self.read(replace(command, text=target.text), target.vote, now)
        except Refusal:
            return False
        return True


def targets(
    grammar: Grammar, command: Command, usual: list[VoteState], known: list[VoteState], now: float
) -> list[Target]:
    """Every way to take the command's text. The `usual` votes need not be named."""
    untitled = [Target(vote, command.text) for vote in usual]
    plain = [each for each in untitled if grammar.fits(command, each, now)]
    titled = [] if command.is_implied else list(_titled(grammar, command.text, plain, known))
    named = [(match, each) for match, each in titled if grammar.fits(command, each, now)]
    if not named and not plain and grammar.explains_misfit:  # The vote that is named says why.
        named = [(m, each) for m, each in titled if m >= _Match.SOME_WORDS and each.text]
    if named:
        found = _closest(command.text, named, grammar.stages)
        if plain and not all(each.is_sure and each.text for each in found):
            return [*found, *plain]
        return [each._replace(is_sure=True) for each in found]
    if plain or grammar.explains_misfit:
        found = plain or untitled
        is_about_options = grammar.needs_text and grammar.explains_misfit
        return _naming_most(found) if is_about_options and found[1:] else found
    offered = [vote for vote in known if vote.is_open in grammar.stages]
    return [Target(vote, "", is_sure=False, is_title_unknown=True) for vote in offered]


def _titled(
    grammar: Grammar, text: str, plain: list[Target], known: list[VoteState]
) -> Iterator[tuple[_Match, Target]]:
    rivals = [vote.id for vote in known if any(vote.is_open == p.vote.is_open for p in plain)]
    titles = [(vote, wording_of(vote.title)) for vote in known]
    for title, rest, is_marked in _splits(text):
        typed = wording_of(title)
        matches = {vote.id: _match(typed, own, in_any_order=is_marked) for vote, own in titles}
        # Any text can be added, so only a title can tell that an ended vote was meant.
        is_for_another = grammar.takes_anything and not any(matches.get(v) for v in rivals)
        for vote in known:
            match = matches[vote.id]
            has_rivals = len(rivals) > 1 and vote.id in rivals
            # A text that makes sense as it is needs more than a word in common to hold a title.
            if not plain:
                is_enough = match > _Match.NONE
            elif grammar.needs_text and not rest:
                is_enough = match == _Match.WHOLE and has_rivals
            elif has_rivals or is_for_another or (is_marked and rest):
                is_enough = match >= _Match.SOME_WORDS
            else:
                is_enough = match == _Match.WHOLE
            if is_enough:
                yield match, Target(vote, rest, is_marked and match == _Match.WHOLE)


def _closest(
    text: str, named: list[tuple[_Match, Target]], stages: tuple[bool, ...]
) -> list[Target]:
    def merit(match: _Match, target: Target) -> tuple[int, bool, int]:
        # In "/extend lunch friday", the day is a deadline even if the title is "Friday lunch".
        is_jumble = not target.text and wording_of(text) not in wording_of(target.vote.title)
        return match, not is_jumble, -len(target.text)

    best = max(merit(*pair) for pair in named)
    found = list({each.vote.id: each for m, each in named if merit(m, each) == best}.values())
    for is_open in stages:
        if fitting := [each for each in found if each.vote.is_open == is_open]:
            is_series = not is_open and len({fold(each.vote.title) for each in fitting}) == 1
            return fitting[:1] if is_series else fitting  # The last of a series is the one meant.
    return found


def _naming_most(found: list[Target]) -> list[Target]:
    """Without a vote if another has all of the options that the text names in it, and more."""
    named = [
        {at for start, end, _ in options_in(each.text, each.vote.names) for at in range(start, end)}
        for each in found
    ]
    return [t for t, own in zip(found, named, strict=True) if not any(own < o for o in named)]


def _splits(text: str) -> Iterator[tuple[str, str, bool]]:
    """A possible title, the rest, and whether more than a space divides them."""
    yield text, "", True
    for gap in list(_AFTER_TITLE.finditer(text))[:_MOST_SPLITS]:
        yield text[: gap.start()], text[gap.end() :], not gap[1]
    for gap in list(_BEFORE_TITLE.finditer(text))[-_MOST_SPLITS:]:
        yield text[gap.end() :], text[: gap.start()], not gap[1]


def _match(typed: str, title: str, *, in_any_order: bool) -> _Match:
    return max(_match_part(a, b, in_any_order) for a in _forms(typed) for b in _forms(title))


def _forms(words: str) -> list[str]:
    """Also without a "the … one" around them."""
    around = _AROUND_TITLE.fullmatch(words)
    return [words, around[1] or around[2]] if around else [words]


def _match_part(part: str, title: str, in_any_order: bool) -> _Match:
    if part and part in title and re.findall(r"\w+", part) == re.findall(r"\w+", title):
        return _Match.WHOLE
    if (words := set(part.split())) <= _SMALL_WORDS:
        return _Match.NONE
    if f" {part} " in f" {title} " or (in_any_order and words - _ARTICLES <= set(title.split())):
        return _Match.SOME_WORDS
    return _Match.PART_OF_A_WORD if part in title else _Match.NONE


def wording_of(text: str) -> str:
    return " ".join(letters(word) or word for word in _WORD.findall(fold(text))) or fold(text)
