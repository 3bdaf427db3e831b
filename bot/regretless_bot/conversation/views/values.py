"""A view is text, buttons and perhaps a file. It has no markup: a platform draws it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from regretless_bot.conversation.buttons import Intent
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.slots import label
from regretless_bot.votes.spec import Option, Spec
from regretless_bot.wording import drafts, members
from regretless_bot.wording.text import (
    Numbered,
    Styled,
    Text,
    clip,
    dotted,
    isolated,
    joined,
    link,
    spaced,
)


@dataclass(frozen=True)
class Space:
    """How much a platform can show, in characters."""

    message: int
    label: int
    aside: int = 0
    """In a room, for one person alone. 0 if the platform cannot do that."""
    has_copies: bool = False
    """A card can be shared into chats that the bot is not in."""
    is_public: bool = True
    """The operator lets anyone use the bot."""

    def share(self, fraction: float) -> int:
        return int(self.message * fraction)

    @property
    def for_list(self) -> int:
        """For a list of options, leaving enough for the rest of its message."""
        return self.share(0.68)


@dataclass(frozen=True)
class DeepLink:
    """Somewhere that a button leads: to a vote's ballot or links, to the bot, or to other chats."""

    to: Literal["ballot", "guests", "private", "invite", "share", "receipt"]
    vote_id: str = ""


@dataclass(frozen=True)
class Button:
    label: Text
    action: Intent | DeepLink


Rows = Sequence[Sequence[Button]]


@dataclass(frozen=True)
class File:
    name: str
    content: bytes
    is_picture: bool = False
    instead: Text = ""
    """What to say where a picture is not allowed, if it does more than illustrate."""


@dataclass(frozen=True)
class Picker:
    """Asks for one of the reader's groups. Without a label, it takes the last one away."""

    label: Text = ""
    number: int = 0


@dataclass(frozen=True)
class View:
    text: Text
    buttons: Rows = ()
    """Empty rows are not drawn."""
    file: File | None = None
    picker: Picker | None = None
    """In place of buttons, in a message that is never edited."""


def own_time(option: Option, name: Text) -> Text:
    """A slot's name, with its start marked so that readers can be shown their own time."""
    if option.slot is None or option.slot.is_all_day:
        return name
    time = Styled("time", name, moment=option.slot.start)
    if option.slot.end is None:
        return time
    return dotted(time, drafts.length(option.slot.end - option.slot.start))


def note_of(option: Option) -> Text:
    return option.note or members.price(option.price, option.currency)


def option_line(
    vote: Spec | VoteState, number: int | None, option: Option, room: int, remark: Text = ""
) -> Text:
    """At most about `room` visible characters. A link that does not fit keeps its address."""
    remark = joined(", ", [kind_of(vote).remark_on(option), remark])
    remark = remark and joined("", ["(", remark, ")"])
    name = isolated(clip(option.name, max(room - len(str(remark)) - 8, 10)))
    start = f"{number}." if number else ""
    line = spaced(own_time(option, label(vote, option.name, name)), remark)
    spare = room - len(str(spaced(start, line))) - 3
    note: Text = isolated(clip(option.note, spare)) if spare >= 10 else ""
    if not option.note and len(str(note_of(option))) <= spare:
        note = note_of(option)
    words = option.note.split()
    address = next((word for word in words if word.startswith(("http://", "https://"))), None)
    if address and len(option.note) > spare:
        note = link(note or "🔗", address)
    line = joined(" – ", [line, note])
    return Numbered(" ", (start, line)) if number else line
