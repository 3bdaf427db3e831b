"""Every chat command: where it works, and which vote it applies to."""

from collections.abc import Awaitable, Callable
from functools import partial

from regretless_bot.conversation import (
    guests,
    joining,
    languages,
    opening,
    option_commands,
    organising,
    repeating,
    voting,
)
from regretless_bot.conversation.request import Command, Request
from regretless_bot.conversation.targets import OnVote, takes_anything
from regretless_bot.conversation.views import guides
from regretless_bot.conversation.views.values import Button, DeepLink, View
from regretless_bot.limits import Refusal
from regretless_bot.votes.model import VoteState
from regretless_bot.wording import ballot_refusals, group, members, refusals
from regretless_bot.wording.text import Text

CARD_REPLY = "reply to the card"
"""No command that can be typed has this name."""
_Handler = Callable[[Request, Command], Awaitable[None]]


async def run(request: Request, command: Command) -> None:
    here, elsewhere = (_PRIVATE, _GROUP) if request.is_private else (_GROUP, _PRIVATE)
    if handler := here.get(command.name):
        await handler(request, command)
    elif command.name not in elsewhere:
        raise Refusal(refusals.UNKNOWN_COMMAND)
    elif request.is_private:
        raise Refusal(refusals.GROUP_ONLY)
    else:
        text = ballot_refusals.RANK_IN_PRIVATE if command.name == "rank" else refusals.PRIVATE_ONLY
        request.say(View(text, [[Button(members.OPEN_PRIVATE_CHAT, DeepLink("private"))]]))


def is_command(name: str) -> bool:
    return name in _GROUP or name in _PRIVATE


async def run_from_button(request: Request, command: Command) -> None:
    if request.is_private or command.name not in _BUTTONS:
        raise Refusal(refusals.OLD_BUTTON)
    request.wants_reply = True
    await _BUTTONS[command.name](request, command)


def menu(*, is_private: bool) -> dict[str, Text]:
    offered = _PRIVATE.keys() - {"guests"} if is_private else _GROUP.keys()
    return {name: text for name, text in group.COMMANDS.items() if name in offered}


async def _help(request: Request, _: Command) -> None:
    page = guides.private_help if request.is_private else guides.group_help
    request.say(page(menu(is_private=request.is_private)))


async def _group_start(request: Request, command: Command) -> None:
    if not command.text:  # With a payload it comes from adding the bot, which greets already.
        request.say(guides.greeting())


async def _private_start(request: Request, command: Command) -> None:
    if (vote_id := command.text.removeprefix(guests.START)) == command.text:
        await joining.start(request, command)
    else:
        await joining.note_start(request)
        await guests.in_private(request, Command("guests", vote_id=vote_id))


async def _may_open(request: Request, _: Command, vote: VoteState) -> None:
    await request.require_organiser()


async def _stop(request: Request, command: Command) -> None:
    is_aimed = command.text or command.vote_id
    await (OnVote(voting.stop) if is_aimed else voting.stop_everywhere)(request, command)


async def _repeat(request: Request, command: Command) -> None:
    if not await repeating.without_a_vote(request, command):
        await _timed(repeating.repeat, _OPEN_OR_LAST, fits=repeating.fits_repeat)(request, command)


_organising = partial(OnVote, permit=organising.may_organise)
_OPEN_OR_LAST, _LAST = (True, False), (False,)
_PLAIN = _organising(organising.apply_plainly)
_ADD = OnVote(
    option_commands.add,
    fits=takes_anything,
    needs_text=True,
    permit=option_commands.may_add,
)
_timed = partial(_organising, fits=organising.gives_deadline, explains_misfit=True)
_GROUP: dict[str, _Handler] = {
    "vote": opening.open_vote,
    "when": opening.open_vote,
    "build": opening.open_vote,
    CARD_REPLY: OnVote(voting.reply_to_card, fits=takes_anything),
    "go": _PLAIN,
    "close": _PLAIN,
    "cancel": _PLAIN,
    "remind": _PLAIN,
    "guests": _organising(guests.in_room, _OPEN_OR_LAST, takes_anything, needs_text=True),
    "add": _ADD,
    "remove": OnVote(
        option_commands.remove,
        _OPEN_OR_LAST,
        option_commands.can_remove,
        needs_text=True,
        explains_misfit=True,
        permit=option_commands.may_remove,
    ),
    "extend": _timed(organising.extend),
    "reopen": _timed(organising.reopen, _LAST),
    "again": _timed(repeating.again, _LAST, fits=repeating.fits_again, permit=_may_open),
    "repeat": _repeat,
    "export": _organising(organising.export, (False, True), organising.gives_format),
    "status": organising.status,
    "history": organising.history,
    "settings": organising.settings,
    "language": languages.choose,
    "help": _help,
    "start": _group_start,
}
_PRIVATE: dict[str, _Handler] = {
    "start": _private_start,
    "guests": guests.in_private,
    "rank": OnVote(voting.rank, fits=voting.can_rank, needs_text=True, explains_misfit=True),
    "mine": OnVote(voting.mine, _OPEN_OR_LAST),
    "add": _ADD,
    "leave": OnVote(voting.leave),
    "stop": _stop,
    "forget": voting.forget,
    "language": languages.choose,
    "status": organising.status,
    "help": _help,
}
_BUTTONS: dict[str, _Handler] = {
    **{name: _GROUP[name] for name in ("go", "close", "extend", "reopen", "again", "repeat")},
    "details": OnVote(organising.show_details),
    "chart": OnVote(organising.show_chart),
    "join": OnVote(joining.to_private_chat),
    "ballot": OnVote(joining.from_the_card),
}
