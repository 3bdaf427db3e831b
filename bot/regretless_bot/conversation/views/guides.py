"""The greeting and the help pages."""

from collections.abc import Mapping

from regretless_bot.conversation.views.values import View
from regretless_bot.wording import group, members, openings
from regretless_bot.wording.text import Text, copyable, example, joined, paragraphs

_CANNOT_BE_UNDONE = ("leave", "forget")
_USUAL = ("when", "add", "remove", "remind", "extend", "go", "close", "status")


def greeting() -> View:
    return View(paragraphs(group.GREETING, example("vote", openings.VOTE_EXAMPLE)))


def group_help(commands: Mapping[str, Text]) -> View:
    usual = [_command_line(*each) for each in commands.items() if each[0] in _USUAL]
    others = " ".join(f"/{name}" for name in commands if name not in (*_USUAL, "vote", "help"))
    text = paragraphs(
        [group.HELP, example("vote", openings.VOTE_EXAMPLE)],
        group.HELP_MEMBERS,
        usual,
        [group.HELP_MORE.format(commands=others), group.HELP_TARGET],
    )
    return View(text)


def private_help(commands: Mapping[str, Text]) -> View:
    listing = [_command_line(*each) for each in commands.items()]
    return View(paragraphs(members.HELP, listing, members.HOW_TO_START))


def _command_line(name: str, purpose: Text) -> Text:
    # A tap on a command sends it.
    command = copyable(f"/{name}") if name in _CANNOT_BE_UNDONE else f"/{name}"
    return joined(" – ", [command, purpose])
