"""What the conversation needs from a platform."""

from collections.abc import Sequence
from dataclasses import dataclass
from gettext import NullTranslations
from typing import Any, Protocol

from regretless_bot.conversation.incoming import Upload
from regretless_bot.conversation.views.values import DeepLink, Space, View
from regretless_bot.storage.contacts import Address


class Platform(Protocol):
    name: str
    space: Space
    takes_messages: bool
    """False where a page is drawn from the vote each time it is asked for."""

    def draw(self, view: View, language: NullTranslations) -> dict[str, Any]:
        """The view's text and buttons, as JSON for the outbox."""

    def shows_asides(self, room: Address, person: Address) -> bool:
        """Whether an `Aside` is likely to get through to them there just now."""

    async def serves(self, chat: Address) -> bool:
        """Whether the operator lets this room, or this person outside a room, use the bot."""

    async def is_member(self, room: Address, person: Address) -> bool | None:
        """Asked of the person's platform, wherever the room is. None if it cannot tell."""

    async def is_admin(self, room: Address, person: Address) -> bool: ...

    async def count_people(self, room: Address) -> int | None:
        """Never too low. None if it cannot tell."""

    async def download(self, upload: Upload) -> bytes | None: ...


@dataclass(frozen=True)
class Aside:
    """A drawn view for the presser alone, in the room."""

    body: dict[str, Any]
    is_secret: bool
    excuse: str = ""
    """What to tell them if it cannot be shown."""
    if_busy: str = ""
    """And if the room's flood limit holds it up."""


@dataclass(frozen=True)
class Shareable:
    """A drawn card that its organiser may send. Its `data` comes back as a press if they do."""

    data: str
    title: str
    summary: str
    body: dict[str, Any]


@dataclass(frozen=True)
class PressAnswer:
    """For the presser alone."""

    text: str = ""
    is_alert: bool = False
    deep_link: DeepLink | None = None
    """Beside an aside, only if that cannot be shown."""
    aside: Aside | None = None
    shareable: Sequence[Shareable] = ()
    """For a search. The text then offers to start a vote."""


@dataclass(frozen=True)
class Delivery:
    """What became of a message, unless it is worth another try."""

    was_taken: bool
    message_id: int | None = None
    """Of a new message."""
    is_cut_off: bool = False
    """The chat takes no message from the bot at all."""
    moved_to: Address | None = None
