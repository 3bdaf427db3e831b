"""A typed ballot: after /rank, in private, or in reply to a card."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from string import ascii_uppercase

from regretless_bot.conversation import intents
from regretless_bot.conversation.commands import options
from regretless_bot.conversation.commands.command import Command, Meaning, Question
from regretless_bot.conversation.commands.targets import last_shown
from regretless_bot.conversation.kinds_on_offer import OPENERS
from regretless_bot.conversation.request import Request, about
from regretless_bot.conversation.views.cards import option_lines
from regretless_bot.conversation.views.screens import heading
from regretless_bot.limits import Refusal
from regretless_bot.reading.ballots.marks import read_marks
from regretless_bot.reading.ballots.rankings import Ranking, read_ranking
from regretless_bot.reading.ballots.sentences import options_in
from regretless_bot.reading.ballots.ticks import read_ticks
from regretless_bot.reading.lexicons import role
from regretless_bot.reading.names import Ambiguous, candidates
from regretless_bot.votes import member_events
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.layout import PHONE_COLUMNS
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.spelling import fold
from regretless_bot.wording import ballot_refusals, group, members, refusals, targets
from regretless_bot.wording.text import Clipped, Text, clip_apart, joined, paragraphs

_READERS = {"marks": read_marks, "ticks": read_ticks}
_READING = " reading"
_COMPARISON = re.compile(r"\w\s*[<>=＜＞＝≻]+\s*\w")
_ABOUT_THEM_ALL = re.compile(
    r"(?:(?:^\W*|\b(?:with|do|make|like) )(?:both|neither|either|none|(?:all|any) of the\w+)"
    r"|\b(?:all|any\w*|whatever|whichever)(?: is| are)? (?:fine|works?|ok)|\bworks? for me"
    rf"|\bcan['’]?t (?:do|make)|^\W*{role('all of them', 'none of them')})\b",
    re.I,
)
_ADD = rf"\b(?:add|adding|include|(?:what|how) about|{role('add')})\b"
_PROPOSAL = re.compile(rf"(?:^\W*|\b(?:please|pls|let['’]?s) ){_ADD}|{_ADD}.{{,120}}\?", re.I)
_NUMBERS = re.compile(r"[0-9]{1,2}(?:[\s,;]+[0-9]{1,2})+")


async def interpret(request: Request, command: Command, vote: VoteState) -> Meaning:
    store, is_private = request.store, request.is_private
    if vote.is_nominating and command.is_implied:
        command = replace(command, name="add")
        is_loose = is_private and request.origin.replied_at is None and not request.is_press
        if is_loose and await last_shown(request) != vote.id and (await request.own_votes())[1:]:
            return options.is_it_meant(command, vote)
        return await store.compute(options.add, command, vote, store.clock(), is_private)
    room = request.platform.space.for_list
    return await store.compute(answered, command, vote, is_private, room)


def read(command: Command, vote: VoteState, now: float = 0, is_private: bool = True) -> Meaning:
    if vote.is_nominating and command.is_implied:
        return None  # Anything may be a nomination.
    if not kind_of(vote).takes_ballots(vote):
        raise Refusal(ballot_refusals.NOTHING_TO_RANK_YET)
    kind = kind_of(vote)
    ranking = partial(read_ranking, takes_aside=bool(kind.no_opinion(vote)))
    reader = OPENERS[kind.command].read_ballot or _READERS.get(kind.ballot, ranking)
    try:
        return _confirmed(
            command, vote, reader(command.text, vote.names, command.resolved), is_private
        )
    except Ambiguous as doubt:
        labels = clip_apart(doubt.candidates, PHONE_COLUMNS)
        answers = [command.resolving(doubt.typed, name) for name in doubt.candidates]
        text = paragraphs(heading(vote), Clipped(doubt.cause, 500))
        return Question(text, list(zip(labels, answers, strict=True)))


def answered(command: Command, vote: VoteState, is_private: bool, room: int) -> Meaning:
    """Only talk under a card goes without an answer."""
    text = command.text
    if vote.is_open and kind_of(vote).takes_ballots(vote):
        try:
            return read(command, vote, is_private=is_private)
        except Refusal as refusal:
            if kind_of(vote).is_about_its_text:  # Under a motion, any other reply is debate.
                return Question(paragraphs(heading(vote), refusal.cause)) if is_private else None
            why = [Clipped(refusal.cause, 300), kind_of(vote).how_to_type(vote)]
            listing = [members.OPTIONS_ARE, *option_lines(vote, room)] if is_private else []
            if _PROPOSAL.search(text):
                how = targets.ANYONE_ADDS if vote.terms.proposals else targets.ADMINS_ADD
                return Question(about(vote, how))
            is_on_topic = _ABOUT_THEM_ALL.search(text) or options_in(text, vote.names)
            is_talk = not (is_private or is_on_topic or _looks_like_a_ballot(text, vote.names))
            return None if is_talk else Question(paragraphs(heading(vote), why, listing))
    if is_private or _looks_like_a_ballot(text, vote.names):
        raise Refusal(ballot_refusals.NOTHING_TO_RANK_YET if vote.is_open else refusals.VOTE_ENDED)
    return None


def is_a_list(text: str) -> bool:
    """As far as can be told without knowing the vote."""
    return bool(_COMPARISON.search(text) or _NUMBERS.fullmatch(text) or re.search("[,\n]", text))


def _looks_like_a_ballot(text: str, names: Sequence[str]) -> bool:
    """A comparison, a row of numbers, an option's name, or a list that is half options."""
    if _COMPARISON.search(text) or _NUMBERS.fullmatch(text) or fold(text) in map(fold, names):
        return True
    items = [item.strip() for item in re.split("[,;\n]", text) if item.strip()]
    return len(items) > 1 and 2 * sum(bool(candidates(item, names)) for item in items) >= len(items)


def _confirmed(command: Command, vote: VoteState, ranking: Ranking, is_private: bool) -> Meaning:
    # By its words, so that a choice cannot come to mean another reading when options change.
    readings = {repr(_statement(each)): each for each in (ranking, *ranking.alternatives)}
    may_be_talk = command.is_implied and not ((ranking.is_plain and is_private) or command.resolved)
    if chosen := readings.get(command.resolved.get(_READING, "")):
        return intents.Rank(vote.id, _statement(chosen))
    if not (ranking.alternatives or may_be_talk or _READING in command.resolved):
        return intents.Rank(vote.id, _statement(ranking))
    words = [kind_of(vote).reading(_statement(each)) for each in readings.values()]
    written_out: list[Text] = []
    prompt = members.WHICH_READING if ranking.alternatives else kind_of(vote).is_that_meant
    if any(len(str(each)) > PHONE_COLUMNS for each in words):  # A button would cut it off.
        if ranking.alternatives:
            words = [joined(": ", each) for each in zip(ascii_uppercase, words, strict=False)]
            written_out = words
        else:
            prompt, written_out, words = members.COUNT_AS_VOTE, words, [members.COUNT_IT]
    whole = [Clipped(each, 2000 // len(written_out)) for each in written_out]
    if not is_private:
        prompt, words = members.COUNT_AS_VOTE, [joined(": ", [group.VOTE, w]) for w in words]
    answers = [command.resolving(_READING, key) for key in readings]
    return Question(
        paragraphs(heading(vote), prompt, *whole), list(zip(words, answers, strict=True))
    )


def _statement(ranking: Ranking) -> member_events.Rank:
    return member_events.Rank(
        0,
        ranking.tiers,
        ranking.above_rest,
        ranking.disliked,
        ranking.cannot,
        ranking.if_need_be,
        ranking.aside,
    )
