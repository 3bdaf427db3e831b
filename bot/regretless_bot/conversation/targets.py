"""Which vote a command is about: the one replied to, the one named, or the only one that fits."""

import math
import re
import unicodedata
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from regretless.errors import RegretlessError
from regretless_bot.conversation.request import Command, Request, about
from regretless_bot.conversation.views.cards import described, told_apart
from regretless_bot.limits import Refusal
from regretless_bot.reading.ballots.sentences import options_in
from regretless_bot.storage import votes
from regretless_bot.votes.layout import PHONE_COLUMNS
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.spelling import fold
from regretless_bot.wording import group, refusals, targets
from regretless_bot.wording.text import Text, clip, joined, paragraphs, spaced

_ENDED_CONSIDERED = 20
_MOST_OFFERED = 12
_WORD = re.compile(r"\w+|[^\w\s?!.,:;'\"«»¿¡؟()\-]")
_AFTER_TITLE = re.compile(r"\s*[:\n|]\s*|(?<=[?؟])\s*|\s+[-–]\s+|(\s+)")
_BEFORE_TITLE = re.compile(r"\s+(?:to|from|in|for|on)\s+|(\s+)", re.I)
_AROUND_TITLE = re.compile(r"(?:the|that|our) (.+?)(?: one| vote| poll)?|(.+) (?:vote|poll)")
_SMALL_WORDS = {"the", "a", "to", "from", "in", "for", "on", "at", "by", "until", "and", "or", "of"}
_WITHOUT_TITLE = " without title"
"""A key of `Command.resolved`: the text's other reading, to ask about once the vote is chosen."""
_MOST_SPLITS = 40
_WHOLE, _SOME_WORDS, _PART_OF_A_WORD = 3, 2, 1


class _Reading(NamedTuple):
    vote: VoteState
    text: str
    is_sure: bool = True


def takes_nothing(command: Command, vote: VoteState, now: float) -> bool:
    return not command.text


def takes_anything(command: Command, vote: VoteState, now: float) -> bool:
    return True


@dataclass(frozen=True)
class OnVote:
    """A command's handler, and how it finds its vote."""

    handler: Callable[[Request, Command, VoteState], Awaitable[None]]
    stages: tuple[bool, ...] = (True,)
    """Whether it is for open votes or ended ones; in order of preference."""
    fits: Callable[[Command, VoteState, float], bool] = takes_nothing
    """Whether the command's text, without any title, makes sense for a vote."""
    needs_text: bool = False
    explains_misfit: bool = False
    """Its handler can say what is wrong with a text. Otherwise that is an unknown title."""
    permit: Callable[[Request, Command, VoteState], Awaitable[None]] | None = None

    async def __call__(self, request: Request, command: Command) -> None:
        readings = await self._permitted(request, command, await self._read(request, command))
        if len(readings) == 2 and readings[0].vote is readings[1].vote:
            _ask_about_title(request, command, readings[0])
            return
        if len(readings) > 1 or not readings[0].is_sure:
            _ask(request, command, readings)
            return
        [(vote, text, _)] = readings
        request.subject = vote
        try:
            await self.handler(request, replace(command, text=text, vote_id=vote.id), vote)
        except RegretlessError as error:
            raise Refusal(about(vote, error.cause)) from None

    async def _read(self, request: Request, command: Command) -> list[_Reading]:
        pointed = await _reachable(request, [command.vote_id]) if command.vote_id else []
        if command.vote_id and not pointed:
            await request.votes([command.vote_id])  # It may be damaged.
            raise Refusal(refusals.NOT_IN_A_VOTE if request.is_private else refusals.OLD_BUTTON)
        if pointed and _WITHOUT_TITLE in command.resolved:
            return [
                _Reading(pointed[0], t) for t in (command.resolved[_WITHOUT_TITLE], command.text)
            ]
        if pointed and (request.is_press or not command.text):
            return [_Reading(pointed[0], command.text)]
        known = await _votes_here(request, command)
        usual = pointed or self._usual(request, known)
        readings = [_Reading(vote, command.text) for vote in usual]
        if command.text and (known or pointed):
            whole = {vote.id: vote for vote in (*known, *usual)}
            slim = [[replace(vote, members={}) for vote in lot] for lot in (usual, known)]
            store = request.store
            found = await store.compute(_interpret, self, command, slim[0], slim[1], store.clock())
            readings = [reading._replace(vote=whole[reading.vote.id]) for reading in found]
        if not readings:
            await request.votes(await _ids_here(request, is_open=self.stages[0]))  # All damaged?
            raise Refusal(self._nothing_here(request, known))
        if pointed:  # A reply and a title may disagree.
            others = [each for each in readings if each.vote.id != pointed[0].id]
            if others and len(others) == len(readings):
                return [*others, _Reading(pointed[0], others[0].text)]
            return [each for each in readings if each not in others]
        if len(readings) == 1:
            return self._doubt(request, command, readings[0], known)
        return readings

    def _usual(self, request: Request, known: list[VoteState]) -> list[VoteState]:
        """Without a title: the open votes, or the one that ended last, and in this topic if any."""
        for is_open in self.stages:
            found = [vote for vote in known if vote.is_open == is_open]
            if found := [v for v in found if v.place.topic == request.origin.topic] or found:
                return found if is_open else found[:1]
        return []

    def _doubt(
        self, request: Request, command: Command, only: _Reading, known: list[VoteState]
    ) -> list[_Reading]:
        """The one vote that fits by default, unless there is a sign that another was meant."""
        vote, replied_at = only.vote, request.origin.replied_at
        is_named = only.text != command.text
        is_older = not (is_named or request.is_private) and (replied_at or math.inf) < int(
            vote.opened_at
        )
        # The vote that ended last may have been reopened since, and be the one they have in mind.
        is_overtaken = vote.ended_at is not None and any(
            other.is_open and (other.reopened_at or 0) >= vote.ended_at
            for other in known
            if other.title == vote.title or not is_named
        )
        if is_older or is_overtaken:
            possible = [other for other in known if other.is_open in self.stages]
            return [_Reading(other, only.text, is_sure=False) for other in possible]
        is_stray = command.is_implied and self.fits is takes_nothing
        return [only._replace(is_sure=only.is_sure and not is_stray)]

    async def _permitted(
        self, request: Request, command: Command, readings: list[_Reading]
    ) -> list[_Reading]:
        permitted = []
        for reading in readings:
            try:
                if self.permit:
                    await self.permit(request, replace(command, text=reading.text), reading.vote)
                permitted.append(reading)
            except Refusal:
                if not permitted and reading is readings[-1]:
                    raise
        # Being allowed only one of several is no sign that it was the one meant.
        return [r._replace(is_sure=r.is_sure and len(readings) == 1) for r in permitted]

    def _nothing_here(self, request: Request, known: list[VoteState]) -> Text:
        if request.is_private:
            return refusals.NOT_IN_A_VOTE
        if not known:
            return refusals.NO_OPEN_VOTE if self.stages[0] else refusals.NO_CLOSED_VOTE
        why = refusals.NO_OPEN_VOTE_BUT_ENDED if self.stages[0] else refusals.OPEN_NOT_ENDED
        return why.format(title=clip(known[0].title, 100))


def _interpret(
    spec: OnVote, command: Command, usual: list[VoteState], known: list[VoteState], now: float
) -> list[_Reading]:
    """Every way to take the command's text, with or without a title in it."""
    plain = [_Reading(vote, command.text) for vote in usual if spec.fits(command, vote, now)]
    rivals = [vote for vote in known if any(vote.is_open == each.is_open for each in usual)]
    titled = [
        (closeness, _Reading(vote, rest, is_marked and closeness == _WHOLE))
        for title, rest, is_marked in ([] if command.is_implied else _splits(command.text))
        for vote in known
        if (closeness := _closeness(title, vote.title, in_any_order=is_marked))
        # A text that makes sense as it is needs more than a word in common to hold a title.
        and (
            not plain
            or closeness
            >= _WHOLE - (len(rivals) > 1 and vote in rivals) + (spec.needs_text and not rest)
        )
    ]
    named = [
        pair for pair in titled if spec.fits(replace(command, text=pair[1].text), pair[1].vote, now)
    ]
    if not named and not plain and spec.explains_misfit:  # The vote that is named says why.
        named = [(near, each) for near, each in titled if near >= _SOME_WORDS and each.text]
    if not named:
        if plain or spec.explains_misfit:
            readings = plain or [_Reading(vote, command.text) for vote in usual]
            is_about_options = spec.needs_text and spec.explains_misfit
            return _naming_most(readings) if is_about_options and readings[1:] else readings
        return [_Reading(vote, "", is_sure=False) for vote in known if vote.is_open in spec.stages]
    best = max((closeness, -len(reading.text)) for closeness, reading in named)
    found = list({r.vote.id: r for near, r in named if (near, -len(r.text)) == best}.values())
    for is_open in spec.stages:
        if fitting := [each for each in found if each.vote.is_open == is_open]:
            is_series = not is_open and len({fold(each.vote.title) for each in fitting}) == 1
            found = fitting[:1] if is_series else fitting  # The last of a series is the one meant.
            break
    if plain and not all(each.is_sure and each.text for each in found):
        return [*found, *plain]
    return [each._replace(is_sure=True) for each in found]


def _naming_most(readings: list[_Reading]) -> list[_Reading]:
    """Without a vote if another has all of the options that the text names in it, and more."""
    named = [
        {at for start, end, _ in options_in(text, vote.names) for at in range(start, end)}
        for vote, text, _ in readings
    ]
    return [r for r, own in zip(readings, named, strict=True) if not any(own < o for o in named)]


def _splits(text: str) -> Iterator[tuple[str, str, bool]]:
    """A possible title, the rest, and whether more than a space divides them."""
    yield text, "", True
    for gap in list(_AFTER_TITLE.finditer(text))[:_MOST_SPLITS]:
        yield text[: gap.start()], text[gap.end() :], not gap[1]
    for gap in list(_BEFORE_TITLE.finditer(text))[-_MOST_SPLITS:]:
        yield text[gap.end() :], text[: gap.start()], not gap[1]


def _closeness(typed: str, title: str, *, in_any_order: bool = True) -> int:
    """0 if the title does not hold what was typed, or what "the … one" surrounds."""
    part, whole = _words(typed), _words(title)
    around = _AROUND_TITLE.fullmatch(part)
    parts = [part, around[1] or around[2]] if around else [part]
    return max(_fit(each, whole, in_any_order) for each in parts)


def _fit(part: str, whole: str, in_any_order: bool) -> int:
    if part and part in whole and re.findall(r"\w+", part) == re.findall(r"\w+", whole):
        return _WHOLE
    if not (telling := set(part.split()) - _SMALL_WORDS):
        return 0
    if f" {part} " in f" {whole} " or (in_any_order and telling <= set(whole.split())):
        return _SOME_WORDS
    return _PART_OF_A_WORD * (part in whole)


def _words(text: str) -> str:
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", fold(text)))
    return " ".join(_WORD.findall(unicodedata.normalize("NFC", bare))) or bare


def _ask_about_title(request: Request, command: Command, titled: _Reading) -> None:
    vote, rest, _ = titled
    request.subject = vote
    title = command.text.removeprefix(rest).removesuffix(rest).strip(" :|-–")
    whole = replace(command, vote_id=vote.id, was_open=vote.is_open, resolved={})
    choices = [
        (targets.NAMES_THE_VOTE, replace(whole, text=rest)),
        (targets.USE_ALL.format(typed=clip(command.text, 24)), whole),
    ]
    request.ask_which(about(vote, targets.ONLY_THE_TITLE.format(typed=clip(title, 60))), choices)


def _ask(request: Request, command: Command, readings: Sequence[_Reading]) -> None:
    readings = readings[:_MOST_OFFERED] if not readings[-1].vote.is_open else readings
    offered = list({reading.vote.id: reading.vote for reading in readings}.values())
    labels, titles = told_apart(offered, PHONE_COLUMNS), told_apart(offered, 80)
    choices, legend = [], []
    for vote, label, title in zip(offered, labels, titles, strict=True):
        first, *others = (reading.text for reading in readings if reading.vote.id == vote.id)
        aimed = replace(command, vote_id=vote.id, was_open=vote.is_open)
        if others:
            choices.append((label, replace(aimed, resolved={_WITHOUT_TITLE: first})))
        else:
            choices.append((label, replace(aimed, text=first)))
        if request.is_private or label != vote.title or len(offered) == 1:
            legend.append(joined(": ", [title, described(vote, with_room=request.is_private)]))
    is_unknown = command.text and not any(each.text or each.is_sure for each in readings)
    is_unknown = is_unknown and not any(_closeness(command.text, vote.title) for vote in offered)
    unknown = refusals.UNKNOWN_TITLE.format(typed=clip(command.text, 100)) if is_unknown else ""
    question = spaced(unknown, group.WHICH_VOTE)
    request.ask_which(paragraphs(question, legend), choices)


async def _reachable(request: Request, vote_ids: list[str]) -> list[VoteState]:
    """Of these votes, the ones that this chat has any business with."""
    found = await request.store.votes(vote_ids)
    if request.is_private:
        return [vote for vote in found if vote.has_member(request.chat.id)]
    return [vote for vote in found if vote.place.room == request.chat.id]


async def _votes_here(request: Request, command: Command) -> list[VoteState]:
    """The open votes, and then those that ended lately. Each lot has its newest first."""
    ended = (await _ids_here(request, is_open=False))[: 1 if command.is_implied else None]
    return await _reachable(request, [*await _ids_here(request, is_open=True), *ended])


async def _ids_here(request: Request, *, is_open: bool) -> list[str]:
    find = votes.of_member if request.is_private else votes.in_room
    found = await find(request.store.database, request.chat.id, is_open=is_open)
    return found if is_open else found[:_ENDED_CONSIDERED]
