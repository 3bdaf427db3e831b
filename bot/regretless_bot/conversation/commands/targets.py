"""Which vote a command is about: the one replied to, the one named, or the only one that fits."""

import math
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace

from regretless_bot.conversation import intents, permissions
from regretless_bot.conversation.commands import titles
from regretless_bot.conversation.commands.command import Command, Meaning, Question
from regretless_bot.conversation.commands.titles import Grammar, Target
from regretless_bot.conversation.request import Request, about
from regretless_bot.conversation.views.cards import described, told_apart
from regretless_bot.limits import Refusal
from regretless_bot.storage import outbox, votes
from regretless_bot.votes.layout import PHONE_COLUMNS
from regretless_bot.votes.model import VoteState
from regretless_bot.wording import group, refusals, targets
from regretless_bot.wording.text import Text, clip, clip_apart, joined, paragraphs, spaced

_ENDED_CONSIDERED = 20
_MOST_OFFERED = 12
_WITHOUT_TITLE = " without title"
"""In a choice that format 2 stored: the text's other reading, which is yet to be asked about."""


@dataclass(frozen=True)
class ForVote(Grammar):
    """A command that is about one vote."""

    intent: type[intents.OnVote]
    """Decides who may give it. It is all that the command means, if that takes no text."""
    interpret: Callable[[Request, Command, VoteState], Awaitable[Meaning]] | None = None
    """In place of `read` once the vote is known, where the meaning depends on more than that."""

    async def __call__(self, request: Request, command: Command) -> Meaning:
        found = await self._permitted(request, await self._targets(request, command))
        if len(found) == 2 and found[0].vote is found[1].vote:
            request.subject = found[0].vote
            return _is_it_the_title(command, found[0])
        if len(found) > 1 or not found[0].is_sure:
            return _which_vote(request, command, found)
        vote = replace(found[0].vote, members={})
        command = replace(command, text=found[0].text, vote_id=vote.id)
        with request.concerning(found[0].vote):
            if self.interpret:
                return await self.interpret(request, command, vote)
            if self.read:
                return await request.store.compute(self.read, command, vote, request.store.clock())
            return self.intent(vote.id)

    async def _targets(self, request: Request, command: Command) -> list[Target]:
        pointed = [await permissions.vote_here(request, command.vote_id)] if command.vote_id else []
        if pointed and _WITHOUT_TITLE in command.resolved:
            return [Target(pointed[0], t) for t in (command.resolved[_WITHOUT_TITLE], command.text)]
        if pointed and (request.is_press or not command.text):
            return [Target(pointed[0], command.text)]
        known = await _votes_here(request, command)
        usual = pointed or self._usual(request, known)
        found = [Target(vote, command.text) for vote in usual]
        if command.text and (known or pointed):
            whole = {vote.id: vote for vote in (*known, *usual)}
            slim = [[replace(vote, members={}) for vote in lot] for lot in (usual, known)]
            store = request.store
            found = await store.compute(
                titles.targets, self, command, slim[0], slim[1], store.clock()
            )
            found = [each._replace(vote=whole[each.vote.id]) for each in found]
        if not found:
            await request.votes(await _ids_here(request, is_open=self.stages[0]))  # All damaged?
            raise Refusal(self._nothing_here(request, known))
        if request.is_private and command.is_implied and not pointed:
            return _in_view(found, usual, await last_shown(request), command.text)
        if pointed:  # A reply and a title may disagree.
            others = [each for each in found if each.vote.id != pointed[0].id]
            if others and len(others) == len(found):
                return [*others, Target(pointed[0], others[0].text)]
            return [each for each in found if each not in others]
        return self._doubt(request, command, found[0], known) if len(found) == 1 else found

    def _usual(self, request: Request, known: list[VoteState]) -> list[VoteState]:
        """Without a title: the open votes, or the one that ended last, and in this topic if any."""
        for is_open in self.stages:
            found = [vote for vote in known if vote.is_open == is_open]
            if found := [v for v in found if v.place.topic == request.origin.topic] or found:
                return found if is_open else found[:1]
        return []

    def _doubt(
        self, request: Request, command: Command, only: Target, known: list[VoteState]
    ) -> list[Target]:
        """The one vote that fits by default, unless there is a sign that another was meant."""
        vote, replied_at = only.vote, request.origin.replied_at or math.inf
        is_named = only.text != command.text
        is_older = not (is_named or request.is_private) and replied_at < int(vote.opened_at)
        # The vote that ended last may have been reopened since, and be the one they have in mind.
        is_overtaken = vote.ended_at is not None and any(
            other.is_open and (other.course.reopened_at or 0) >= vote.ended_at
            for other in known
            if other.title == vote.title or not is_named
        )
        if is_older or is_overtaken:
            possible = [other for other in known if other.is_open in self.stages]
            return [only._replace(vote=other, is_sure=False) for other in possible]
        is_stray = command.is_implied and self.read is None
        return [only._replace(is_sure=only.is_sure and not is_stray)]

    async def _permitted(self, request: Request, found: list[Target]) -> list[Target]:
        permitted = []
        for each in found:
            try:
                await permissions.require(request, self.intent, each.vote)
                permitted.append(each)
            except Refusal:
                if not permitted and each is found[-1]:
                    raise
        # Being allowed only one of several is no sign that it was the one meant.
        return [each._replace(is_sure=each.is_sure and len(found) == 1) for each in permitted]

    def _nothing_here(self, request: Request, known: list[VoteState]) -> Text:
        if request.is_private:
            return refusals.NOT_IN_A_VOTE
        if not known:
            return refusals.NO_OPEN_VOTE if self.stages[0] else refusals.NO_CLOSED_VOTE
        why = refusals.NO_OPEN_VOTE_BUT_ENDED if self.stages[0] else refusals.OPEN_NOT_ENDED
        return why.format(title=clip(known[0].title, 100))


async def last_shown(request: Request) -> str | None:
    """In private: the vote of the newest message, unless they have tapped another's since."""
    vote_id, sent_at = await outbox.last_about_a_vote(request.store.database, request.chat.address)
    for vote in await request.own_votes():
        if (active_at := vote.members[request.chat.id].active_at) > sent_at:
            vote_id, sent_at = vote.id, active_at
    return vote_id


def _in_view(
    fitting: list[Target], usual: list[VoteState], shown: str | None, text: str
) -> list[Target]:
    """Loose text is for the vote last shown, unless it can only be a ballot in another."""
    if not (in_view := [Target(vote, text) for vote in usual if vote.id == shown]):
        return fitting
    ballots = [each for each in fitting if not each.vote.is_nominating]
    if in_view[0].vote.is_nominating:  # Anything fits it.
        return [*in_view, *ballots]
    return ballots if ballots and all(each.vote.id != shown for each in ballots) else in_view


def _is_it_the_title(command: Command, titled: Target) -> Question:
    vote, rest = titled.vote, titled.text
    title = command.text.removeprefix(rest).removesuffix(rest).strip(" :|-–")
    whole = replace(command, vote_id=vote.id, was_open=vote.is_open, resolved={})
    choices = [
        (targets.NAMES_THE_VOTE, replace(whole, text=rest)),
        (targets.USE_ALL.format(typed=clip(command.text, 24)), whole),
    ]
    return Question(about(vote, targets.ONLY_THE_TITLE.format(typed=clip(title, 60))), choices)


def _which_vote(request: Request, command: Command, found: Sequence[Target]) -> Question:
    found = found if found[-1].vote.is_open else found[:_MOST_OFFERED]
    offered = list({each.vote.id: each.vote for each in found}.values())
    # Where a word may be a title or not, each button also says what it would take as the text.
    shows_text = len(offered) < len(found)
    room = PHONE_COLUMNS // 2 if shows_text else PHONE_COLUMNS
    labels, titles = told_apart(offered, room), told_apart(offered, 80)
    choices, legend = [], []
    for vote, label, title in zip(offered, labels, titles, strict=True):
        texts = [each.text for each in found if each.vote.id == vote.id]
        for text, short in zip(texts, clip_apart(texts, room), strict=True):
            aimed = replace(command, text=text, vote_id=vote.id, was_open=vote.is_open)
            choices.append((joined(": ", [label, short if shows_text else ""]), aimed))
        if request.is_private or label != vote.title or len(offered) == 1:
            legend.append(joined(": ", [title, described(vote, with_room=request.is_private)]))
    unknown = refusals.UNKNOWN_TITLE.format(typed=clip(command.text, 100))
    question = spaced(unknown if found[0].is_title_unknown else "", group.WHICH_VOTE)
    return Question(paragraphs(question, legend), choices)


async def _votes_here(request: Request, command: Command) -> list[VoteState]:
    """The open votes, and then those that ended lately. Each lot has its newest first."""
    ended = (await _ids_here(request, is_open=False))[: 1 if command.is_implied else None]
    found = await request.store.votes([*await _ids_here(request, is_open=True), *ended])
    return [vote for vote in found if permissions.is_here(request, vote)]


async def _ids_here(request: Request, *, is_open: bool) -> list[str]:
    database, chat = request.store.database, request.chat.id
    found = await votes.in_room(database, chat, is_open=is_open)
    if request.is_private:
        found = [*dict.fromkeys([*await votes.of_member(database, chat, is_open=is_open), *found])]
    return found if is_open else found[:_ENDED_CONSIDERED]
