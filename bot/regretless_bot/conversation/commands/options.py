"""What follows /add and /remove, and a nomination typed without a command."""

import re
from collections.abc import Sequence
from dataclasses import replace

from regretless_bot.conversation import intents
from regretless_bot.conversation.commands.command import Command, Meaning, Question
from regretless_bot.conversation.kinds_on_offer import OPENERS
from regretless_bot.conversation.request import about
from regretless_bot.limits import Refusal
from regretless_bot.reading.catalogues.combinations import shortlist_option
from regretless_bot.reading.lexicons import role
from regretless_bot.reading.more_projects import is_plainly_a_project, read_more_projects
from regretless_bot.reading.names import Ambiguous
from regretless_bot.reading.names.lookalikes import lookalike
from regretless_bot.reading.names.removals import read_removal
from regretless_bot.reading.opening.meetings import read_more_times
from regretless_bot.reading.options import option_readings, read_options
from regretless_bot.reading.prices import NoPrice
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.spec import Option
from regretless_bot.votes.spelling import fold
from regretless_bot.wording import ballot_refusals, group, motions, nominations, refusals
from regretless_bot.wording.text import Text, clip, clip_apart, spaced

_MEANT, _DIFFERENT = " meant", " different"
_MOST_BUTTONS = 12
_LEAD_IN = re.compile(
    r"¿?(?:(?:how|what) about|I(?:'d| would)? (?:nominate|suggest|propose)|maybe"
    rf"|{role('suggest')})[:,]? (.*[^?!])[?!]*",
    re.I,
)
_SMALL_TALK = re.compile(
    rf".*[?？؟]|\W*|[+-]1|me|.* (?:not?|{role('not')})\W*|"
    r"(?:ok(?:ay)?|yes|no|hi|hello|thanks|thank you|cool|nice|great|lol|"
    r"seconded|agreed?|same|me too|good (?:idea|one|call)|love (?:it|that)|haha|never ?mind|undo"
    rf"|¡?{role('small talk', 'please')})\b.{{,12}}",
    re.I | re.S,
)
_WITHIN_A_NAME = re.compile(
    rf"an?|the|of|and|in|on|at|to|for|with|d[aeo]|{role('article', 'and', 'with')}", re.I
)


def add(command: Command, vote: VoteState, now: float, is_private: bool = True) -> Meaning:
    check_can_add(vote)
    if not command.text:
        return Question(about(vote, spaced(group.ADD_WHAT, kind_of(vote).how_to_add)), guide="add")
    is_listed = kind_of(vote).subject.is_named_by_people
    if vote.is_nominating:
        lead_in = _LEAD_IN.fullmatch(command.text.strip())
        command = replace(command, text=lead_in[1]) if lead_in else command
        # In the room, most replies are talk. In private, they have been asked for a nomination.
        is_remark = is_listed and not (is_private or lead_in or _is_like_a_name(command.text))
        may_be_talk = is_remark or _SMALL_TALK.fullmatch(command.text.strip())
        if command.is_implied and _MEANT not in command.resolved:
            if kind_of(vote).has_prices:
                return _priced(command, vote, bool(may_be_talk))
            if may_be_talk:
                return is_it_meant(command, vote)
    if not is_listed:
        return made_up(command.text, vote, now)
    if read := OPENERS[kind_of(vote).command].read_added:
        return intents.Add(vote.id, read(command.text, vote), _DIFFERENT in command.resolved)
    if readings := option_readings(command.text):
        choices = [(label, replace(command, text=text)) for label, text in readings]
        return Question(about(vote, group.ADD_HOW), choices)
    return intents.Add(vote.id, read_options(command.text), _DIFFERENT in command.resolved)


def _priced(command: Command, vote: VoteState, may_be_talk: bool) -> Meaning:
    """Here it is the price that tells a nomination from talk."""
    try:
        options = read_more_projects(command.text, vote)
    except NoPrice:
        if not may_be_talk:
            raise
        return Question(
            about(vote, spaced(nominations.IS_THAT_ONE, kind_of(vote).how_to_add)), guide="add"
        )
    if is_plainly_a_project(command.text, options, vote.terms.budget):
        return intents.Add(vote.id, options, _DIFFERENT in command.resolved)
    read = (f"{clip(each.name, 16)}: {each.cost:.10g}" for each in options)
    return is_it_meant(command, vote, ", ".join(read))


def check_can_add(vote: VoteState) -> None:
    if not vote.is_open:
        raise Refusal(refusals.ENDED_REOPEN)
    if kind_of(vote).is_about_its_text:
        raise Refusal(motions.IS_FIXED)
    if not kind_of(vote).has_options:
        raise Refusal(ballot_refusals.NOTHING_TO_RANK_YET)


def made_up(text: str, vote: VoteState, now: float) -> intents.Add:
    """Times or combinations, whose names are the bot's to give."""
    if kind_of(vote).subject.has_slots:
        options, assumed = read_more_times(text, vote.terms, now, vote.options)
        return intents.Add(vote.id, tuple(options), assumed=tuple(assumed))
    assert vote.catalogue is not None
    typed = filter(None, text.splitlines())
    return intents.Add(vote.id, tuple(shortlist_option(vote.catalogue, each) for each in typed))


def near_repeat(options: Sequence[Option], names: Sequence[str]) -> Text:
    """Says so if one of these may be on the list already, in other words."""
    for name in (option.name for option in options):
        if (other := lookalike(name, names)) and fold(other) != fold(name):
            return nominations.LOOKS_ALIKE.format(name=name, other=other)
    return ""


def is_it_meant(command: Command, vote: VoteState, read_as: str = "") -> Question:
    label = nominations.NOMINATE_IT.format(name=clip(read_as or command.text, 24))
    return Question(about(vote, nominations.IS_THAT_ONE), [(label, command.resolving(_MEANT))])


def _is_like_a_name(text: str) -> bool:
    """One word, words with capitals as in a title, or a list; or it comes with a note."""
    words = [word for word in text.split() if not _WITHIN_A_NAME.fullmatch(word)]
    return bool(re.search(r"[|\n]|https?://", text)) or not any(w[0].islower() for w in words[1:])


def remove(command: Command, vote: VoteState, now: float) -> Meaning:
    def offer(names: Sequence[str]) -> list[tuple[str, intents.Remove]]:
        removals = [intents.Remove(vote.id, (name,)) for name in names]
        return list(zip(clip_apart(names, 30), removals, strict=True))

    if kind_of(vote).is_about_its_text:
        raise Refusal(motions.IS_FIXED)
    if not command.text:
        if len(vote.names) > _MOST_BUTTONS:
            return Question(about(vote, group.REMOVE_WHAT), guide="remove")
        return Question(about(vote, group.REMOVE_WHICH), offer(vote.names), "remove")
    removed = [option.name for option in vote.options if option.removed]
    are_times = kind_of(vote).subject.has_slots
    try:
        names = read_removal(command.text, vote.names, are_times=are_times, removed=removed)
        return intents.Remove(vote.id, names)
    except Ambiguous as doubt:
        if live := [name for name in doubt.candidates if name in vote.names]:
            return Question(about(vote, doubt.cause), offer(live))
        raise Refusal(refusals.ALREADY_REMOVED.format(name=doubt.candidates[0])) from None
