"""What a platform reports, in terms that belong to no platform."""

from dataclasses import dataclass

from regretless_bot.conversation.buttons import Intent
from regretless_bot.storage.contacts import Address


@dataclass(frozen=True)
class Origin:
    """Where a message or a press came from."""

    chat: Address
    """A room, or in private the person's own address."""
    person: Address | None
    """None for someone who hides behind a room's name."""
    message_id: int
    title: str = ""
    topic: int | None = None
    language: str | None = None
    speaks_for_room: bool = False
    """An admin who stays anonymous, or the owner of a broadcast."""
    is_broadcast: bool = False
    """A room in which only admins can write."""
    replied_at: float | None = None
    """When the message that this one replies to was sent."""
    is_copy: bool = False
    """A shared card, in a chat that the bot knows nothing of. Its address is the card's own."""
    name: str = ""
    handle: str = ""
    """What the person is called, and their username. Only a vote that shows names keeps them."""
    mentions: tuple[tuple[str, Address], ...] = ()
    """People whom the message names by a link to them, with the words of each link."""


@dataclass(frozen=True)
class Upload:
    key: str
    name: str
    size: int
    is_picture: bool = False
    """A photo, or a file that is meant as one."""
    album: str = ""
    """Shared by pictures that were sent together. Nothing says which is the last."""


@dataclass(frozen=True)
class Said:
    origin: Origin
    text: str
    reply_to: int | None = None
    upload: Upload | None = None
    replied_upload: Upload | None = None
    names_the_bot: bool = False
    is_edit: bool = False
    is_aside: bool = False
    """A reply to an aside, which the room does not see."""
    replied_buttons: tuple[tuple[str, str], ...] = ()
    """The label and the data of each."""
    replied_poll: tuple[str, ...] = ()
    """Its question, then its options."""
    is_to_copy: bool = False
    """A reply to a shared card."""


@dataclass(frozen=True)
class Pressed:
    origin: Origin
    data: str


@dataclass(frozen=True)
class Asked:
    """Through one of the platform's own controls, such as its picker for groups."""

    origin: Origin
    intent: Intent


@dataclass(frozen=True)
class MembersChanged:
    chat: Address
    leaver: Address | None = None
    joiners: tuple[Address, ...] = ()


@dataclass(frozen=True)
class AccessChanged:
    """Whether the bot may write to a chat. A person can block it, and a room can let it speak."""

    chat: Address
    may_write: bool
    wants_greeting: bool = False
    language: str | None = None
    """Of whoever has just added the bot."""


@dataclass(frozen=True)
class RoomMoved:
    old: Address
    new: Address
    is_seen_from_new: bool = False


Incoming = Said | Pressed | Asked | MembersChanged | AccessChanged | RoomMoved


def lane(incoming: Incoming) -> Address:
    """What comes in one lane is handled in order. Lanes do not wait for each other."""
    if isinstance(incoming, Pressed):
        return incoming.origin.person or incoming.origin.chat
    if isinstance(incoming, RoomMoved):
        return incoming.new if incoming.is_seen_from_new else incoming.old
    return incoming.origin.chat if isinstance(incoming, Said | Asked) else incoming.chat
