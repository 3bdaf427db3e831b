"""Every chat command: where it works, and how it is read."""

from collections.abc import Awaitable, Callable
from functools import partial

from regretless_bot.conversation import exports, intents, joining, opening, records, rolls
from regretless_bot.conversation.buttons import Intent
from regretless_bot.conversation.commands import (
    ballots,
    button_words,
    options,
    repeats,
    running,
    series,
    setting_changes,
)
from regretless_bot.conversation.commands.command import CARD_REPLY, Command, Meaning, Question
from regretless_bot.conversation.commands.targets import ForVote
from regretless_bot.conversation.guests import START
from regretless_bot.conversation.kinds_on_offer import OPENERS
from regretless_bot.conversation.request import Request
from regretless_bot.conversation.views.values import Button, DeepLink, View
from regretless_bot.limits import Refusal
from regretless_bot.reading.terms import read_group_settings, with_setting
from regretless_bot.storage import series as stored
from regretless_bot.storage import votes
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.spec import Terms
from regretless_bot.wording import ballot_refusals, group, members, refusals, targets
from regretless_bot.wording.languages import NAMES
from regretless_bot.wording.text import Text, spaced

NEW = "new"
"""After /start in private: they want to prepare a vote."""
_Entry = Intent | Callable[[Request, Command], Awaitable[Meaning]]
"""What a command means whatever its text, or how to find out."""


async def interpret(request: Request, command: Command) -> Meaning:
    if await button_words.backs_out(request, command):
        request.tell(group.NOTHING_DONE)
        return None
    here, elsewhere = (IN_PRIVATE, IN_GROUP) if request.is_private else (IN_GROUP, IN_PRIVATE)
    if command.name not in here and request.is_private and await _holds_votes(request):
        here = IN_GROUP
    if entry := here.get(command.name):
        return entry if isinstance(entry, Intent) else await entry(request, command)
    if command.name not in elsewhere:
        raise Refusal(refusals.UNKNOWN_COMMAND)
    if request.is_private:
        raise Refusal(refusals.GROUP_ONLY)
    text = ballot_refusals.RANK_IN_PRIVATE if command.name == "rank" else refusals.PRIVATE_ONLY
    request.say(View(text, [[Button(members.OPEN_PRIVATE_CHAT, DeepLink("private"))]]))
    return None


def is_command(name: str) -> bool:
    return name in IN_GROUP or name in IN_PRIVATE


def menu(*, is_private: bool) -> dict[str, Text]:
    offered = IN_PRIVATE if is_private else IN_GROUP
    openers = {name: kind.menu_line for name, kind in OPENERS.items()}
    return openers | {name: text for name, text in group.COMMANDS.items() if name in offered}


async def _holds_votes(request: Request) -> bool:
    """A vote with no group is run from its organiser's private chat."""
    database, chat = request.store.database, request.chat.id
    return await votes.any_in_room(database, chat) or bool(await stored.in_room(database, chat))


async def _start(request: Request, command: Command) -> Meaning:
    if not request.is_private:  # With a payload it comes from adding the bot, which greets already.
        return None if command.text else intents.Start()
    if command.text == NEW:
        await joining.note_start(request)
        return Command("vote")
    if command.text.startswith(exports.START):
        await joining.note_start(request)
        return await exports.own_copy(request, command.text.removeprefix(exports.START))
    vote_id = command.text.removeprefix(START)
    return intents.Start(vote_id) if vote_id == command.text else intents.ShowLinks(vote_id)


async def _rank(request: Request, command: Command) -> Meaning:
    is_loose = not (request.is_press or command.vote_id)
    if is_loose and ballots.is_a_list(command.text) and not await request.own_votes():
        how = spaced(refusals.NOT_IN_A_VOTE, targets.KEPT_FOR_LATER)
        return Question(how, [(targets.COUNT_NOW, command)])
    return await button_words.interpret(request, command) or await _RANK(request, command)


async def _stop(request: Request, command: Command) -> Meaning:
    if command.text or command.vote_id:
        return await ForVote(intents.Stop)(request, command)
    return intents.StopEverywhere()


async def _repeat(request: Request, command: Command) -> Meaning:
    return await series.without_a_vote(request, command) or await _REPEAT(request, command)


async def _voters(request: Request, command: Command, vote: VoteState) -> Meaning:
    mentions, store = await rolls.mentioned(request), request.store
    return await store.compute(running.voters, command, vote, store.clock(), mentions)


async def _settings(request: Request, command: Command) -> Meaning:
    if not command.text:
        return intents.Settings()
    if command.vote_id:
        return await setting_changes.this_vote_or_all(request, command, command.vote_id)
    await request.require_admin(request.chat)
    terms = await records.group_defaults(request.store.database, request.chat)
    return intents.Settings(await request.store.compute(read_group_settings, command.text, terms))


async def _language(request: Request, command: Command) -> Meaning:
    if not request.is_private:
        await request.require_admin(request.chat)
    if not command.text:
        labels: dict[str | None, Text] = dict(NAMES.items())
        labels |= {None: group.APP_LANGUAGE} if request.is_private else {}
        choices = [(label, intents.SetLanguage(code)) for code, label in labels.items()]
        return Question(group.WHICH_LANGUAGE, choices, command.name)
    if command.text.lower() == "auto":
        return intents.SetLanguage(None)
    terms = await request.store.compute(with_setting, Terms(), "language", command.text)
    return intents.SetLanguage(terms.language)


_OPEN_OR_LAST, _LAST = (True, False), (False,)
_timed = partial(ForVote, explains_misfit=True)
_listing = partial(ForVote, needs_text=True)
_RANK = _listing(intents.Rank, ballots.interpret, read=ballots.read, explains_misfit=True)
_REPEAT = _timed(intents.Repeat, series.repeat, read=repeats.any_change, stages=_OPEN_OR_LAST)
_ANYWHERE: dict[str, _Entry] = {
    **dict.fromkeys(OPENERS, opening.open_vote),
    "add": _listing(intents.Add, read=options.add, takes_anything=True),
    "export": ForVote(intents.Export, read=running.export, stages=(False, True)),
    "status": intents.ShowStatus(),
    "language": _language,
    "help": intents.ShowHelp(),
    "start": _start,
}
IN_GROUP: dict[str, _Entry] = _ANYWHERE | {
    CARD_REPLY: ForVote(
        intents.Rank, setting_changes.card_reply, read=ballots.read, takes_anything=True
    ),
    "edit": _listing(intents.ChangeTerms, read=setting_changes.edit, explains_misfit=True),
    "go": ForVote(intents.Go),
    "close": ForVote(intents.Close),
    "cancel": ForVote(intents.Cancel),
    "share": ForVote(intents.Share),
    "remind": ForVote(intents.Remind),
    "guests": _listing(
        intents.Invite, read=running.guests, takes_anything=True, stages=_OPEN_OR_LAST
    ),
    "remove": _listing(
        intents.Remove, read=options.remove, explains_misfit=True, stages=_OPEN_OR_LAST
    ),
    "extend": _timed(intents.Extend, read=running.extend),
    "reopen": _timed(intents.Reopen, read=running.reopen, stages=_LAST),
    "again": _timed(intents.Again, series.again, read=repeats.again, stages=_LAST),
    "repeat": _repeat,
    "voters": _listing(intents.ChangeRoll, _voters, read=running.voters, takes_anything=True),
    "history": intents.ShowHistory(),
    "settings": _settings,
}
IN_PRIVATE: dict[str, _Entry] = _ANYWHERE | {
    "rank": _rank,
    "mine": ForVote(intents.ShowBallot, stages=_OPEN_OR_LAST),
    "leave": ForVote(intents.Leave),
    "stop": _stop,
    "forget": intents.AskToForget(),
}
OFF_THE_MENU = {
    "edit": "Change a setting, until the first answer",
    "stop": "Stop the questions in all your votes, or in one that you name",
    "start": "Let the bot message you",
}
"""Their rows in docs/commands.md, where the other commands have their line from the menu."""
