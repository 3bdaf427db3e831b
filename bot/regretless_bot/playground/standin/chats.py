"""Chats, messages and files, and how each looks on the wire."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from html import escape
from itertools import count
from mimetypes import guess_type
from typing import TYPE_CHECKING

from . import markup
from .keyboards import Button, Keyboard, Picker
from .wire import Json, NotPossible, bad_request, forbidden, present

if TYPE_CHECKING:
    from .people import User
    from .world import World

MAX_TEXT = 4096
MAX_CAPTION = 1024


@dataclass(frozen=True, slots=True)
class File:
    id: str
    name: str
    content: bytes = field(repr=False)
    dimensions: tuple[int, int] | None = None

    def to_json(self) -> Json:
        return {"file_id": self.id, "file_unique_id": f"u{self.id}", "file_size": len(self.content)}


@dataclass(eq=False, slots=True, repr=False)
class Message:
    """A message as it stands now: edits change it in place. `text` is a file's caption too.

    `html` is the source as it was sent, and `edits` the text before each edit. `keyboard` has the
    rows of `buttons`. An ephemeral message `replaces` the pressed one that it covers.
    """

    chat: Chat
    sender: User
    text: str = ""
    html: str = ""
    entities: list[Json] = field(default_factory=list)
    keyboard: Keyboard = field(default_factory=list)
    photo: File | None = None
    document: File | None = None
    reply_to: Message | None = None
    topic: int | None = None
    silent: bool = False
    force_reply: bool = False
    # The `from` and `sender_chat` shown instead of the sender's, when they hide behind a chat.
    disguise: Json | None = None
    service: Json | None = None
    poll: Json | None = None
    via_bot: bool = False
    inline_id: str = ""
    id: int = 0
    date: float = 0
    edit_date: float = 0
    edits: list[str] = field(default_factory=list)
    deleted: bool = False
    # The only person who sees an ephemeral message: its receiver, or a command's sender.
    viewer: User | None = None
    ephemeral_id: int = 0
    replaces: Message | None = None
    vanished: bool = False
    position: int = 0
    album: str = ""

    @property
    def from_bot(self) -> bool:
        return self.sender is self.chat.world.bot and not self.service

    @property
    def buttons(self) -> list[Button]:
        return [button for row in self.keyboard for button in row]

    @property
    def labels(self) -> list[str]:
        return [button.label for button in self.buttons]

    def button(self, label: str) -> Button:
        """The button with this label, or else the only one whose label contains it."""
        matches = [button for button in self.buttons if button.label == label]
        matches = matches or [button for button in self.buttons if label in button.label]
        if len(matches) != 1:
            raise NotPossible(f"{len(matches)} buttons match {label!r} on {self!r}.")
        return matches[0]

    def type_in(self, text: str) -> None:
        """Set the text as a person's app would."""
        has_file = self.document or self.photo
        limit = MAX_CAPTION if has_file else MAX_TEXT
        if len(text.strip()) > limit:
            raise NotPossible(f"A message holds at most {limit} characters.")
        if not (text.strip() or has_file):
            raise NotPossible("A message cannot be empty.")
        self.text, self.entities = markup.parse(text)
        self.html = escape(self.text, quote=False)

    def to_json(self, *, nested: bool = False) -> Json:
        wire: Json = {"message_id": self.id, "chat": self.chat.to_json(), "date": 0}
        if self.deleted:
            return wire
        if self.viewer:
            receiver = self.viewer if self.from_bot else self.chat.world.bot
            wire |= {"ephemeral_message_id": self.ephemeral_id, "receiver_user": receiver.to_json()}
        wire |= {"date": int(self.date)} | self._author() | (self.service or self._content())
        wire |= present(edit_date=int(self.edit_date)) | self._thread()
        # In a topic, whatever replies to nothing else replies to the topic's first message.
        parent = self.reply_to or self.chat.by_id.get(self.topic or 0)
        if parent and parent is not self and not (nested or parent.deleted or parent.viewer):
            wire["reply_to_message"] = parent.to_json(nested=True)
        return wire

    def _author(self) -> Json:
        if self.chat.kind == "channel":
            return {"sender_chat": self.chat.to_json()}
        return self.disguise or {"from": self.sender.to_json()}

    def _content(self) -> Json:
        rows = [[button.to_json() for button in row] for row in self.keyboard]
        wire = present(reply_markup=rows and {"inline_keyboard": rows})
        wire |= present(via_bot=self.via_bot and self.chat.world.bot.to_json())
        if self.poll:
            return wire | {"poll": self.poll}
        if self.photo and self.photo.dimensions:
            width, height = self.photo.dimensions
            wire["photo"] = [self.photo.to_json() | {"width": width, "height": height}]
        elif self.document:
            name = self.document.name
            details = present(file_name=name, mime_type=guess_type(name)[0])
            wire["document"] = self.document.to_json() | details
        else:
            return wire | present(text=self.text, entities=self.entities)
        wire |= present(media_group_id=self.album)
        return wire | present(caption=self.text, caption_entities=self.entities)

    def _thread(self) -> Json:
        if self.topic:
            return {"message_thread_id": self.topic, "is_topic_message": True}
        if self.chat.kind != "supergroup" or self.chat.forum or not self.reply_to:
            return {}
        root = self.reply_to
        while root.reply_to:
            root = root.reply_to
        return present(message_thread_id=root.id)

    def __repr__(self) -> str:
        return f"<{self.sender.name}: {self.text!r}{f' {self.labels}' if self.keyboard else ''}>"


class Chat(ABC):
    kind: str
    forum = False

    def __init__(self, world: World, chat_id: int) -> None:
        self.world = world
        self.id = chat_id
        self.messages: list[Message] = []
        self.by_id: dict[int, Message] = {}
        self.ephemeral: dict[int, Message] = {}
        # Deleted by a person, which the server learns only when an edit fails.
        self.stale_ids: set[int] = set()
        # Sent with a reply keyboard, or with its removal.
        self.uneditable: set[Message] = set()
        self._positions = count(1)
        world.chats[chat_id] = self

    @property
    def bot_messages(self) -> list[Message]:
        return [message for message in self.messages if message.from_bot]

    def only_for(self, user: User) -> list[Message]:
        """The ephemeral messages that this person sees here, oldest first."""
        return [m for m in self.ephemeral.values() if m.viewer is user and not m.vanished]

    def seen_by(self, user: User) -> list[Message]:
        """The chat as this person's app shows it."""
        own = self.only_for(user)
        covered = {message.replaces for message in own}
        shown = [message for message in self.messages if message not in covered] + own
        return sorted(shown, key=lambda message: (message.replaces or message).position)

    def append(self, message: Message) -> Message:
        message.date, message.position = self.world.clock(), next(self._positions)
        if message.viewer:
            # Telegram may reuse the id of one that is gone, so the stand-in always does.
            message.ephemeral_id = next(free for free in count(1) if free not in self.ephemeral)
            self.ephemeral[message.ephemeral_id] = message
        else:
            message.id = len(self.by_id) + 1
            self.by_id[message.id] = message
            self.messages.append(message)
        self.world.changed(message)
        return message

    def find(self, message_id: int) -> Message | None:
        message = self.by_id.get(message_id)
        return message if message and not message.deleted else None

    def erase(self, message: Message) -> None:
        if not message.deleted:
            message.deleted = True
            if message.viewer:
                del self.ephemeral[message.ephemeral_id]
            else:
                self.messages.remove(message)
            self.world.changed()

    def tell_bot(self, message: Message, *, edited: bool = False) -> None:
        if self.bot_hears(message):
            kind = "channel_post" if self.kind == "channel" else "message"
            message.sender.known_to_bot |= not message.disguise
            self.world.updates.add(f"edited_{kind}" if edited else kind, message.to_json(), self.id)

    def report_change(self, kind: str, by: User, old: Json, new: Json) -> None:
        """Send a `my_chat_member` or `chat_member` update."""
        by.known_to_bot = True
        change = {"chat": self.to_json(), "from": by.to_json(), "date": int(self.world.clock())}
        change |= {"old_chat_member": old, "new_chat_member": new}
        self.world.updates.add(kind, change, self.id)

    @abstractmethod
    def has(self, user: User) -> bool: ...

    def is_admin(self, user: User) -> bool:
        return False

    @abstractmethod
    def to_json(self) -> Json: ...

    @abstractmethod
    def bot_hears(self, message: Message) -> bool: ...

    @abstractmethod
    def admit_bot(self, action: str) -> None:
        """Raise Telegram's error unless the bot may "read", "edit" or "send" here."""

    @abstractmethod
    def admit_person(self, user: User, topic: int | None) -> None:
        """Raise NotPossible unless this person may write here."""


class PrivateChat(Chat):
    kind = "private"

    def __init__(self, world: World, user: User) -> None:
        super().__init__(world, user.id)
        self.user = user
        self.blocked = False
        self.picker: Picker | None = None

    @property
    def started(self) -> bool:
        return bool(self.by_id)

    def has(self, user: User) -> bool:
        return user in (self.user, self.world.bot)

    def set_blocked(self, blocked: bool) -> None:
        if blocked != self.blocked:
            self.blocked = blocked
            member = {"user": self.world.bot.to_json(), "status": "member"}
            kicked = member | {"status": "kicked", "until_date": 0}
            old, new = (member, kicked) if blocked else (kicked, member)
            self.report_change("my_chat_member", self.user, old, new)
            self.world.changed()

    def to_json(self) -> Json:
        names = present(first_name=self.user.name, username=self.user.username)
        return {"id": self.id, "type": self.kind} | names

    def bot_hears(self, message: Message) -> bool:
        return True

    def admit_bot(self, action: str) -> None:
        if not self.user.known_to_bot:
            raise bad_request("chat not found")
        if action == "read":
            return
        if self.user.deactivated:
            raise forbidden("user is deactivated")
        if self.blocked:
            raise forbidden("bot was blocked by the user")
        if not self.started:
            raise forbidden("bot can't initiate conversation with a user")

    def admit_person(self, user: User, topic: int | None) -> None:
        if user is not self.user:
            raise NotPossible(f"{user.name} cannot write in {self.user.name}'s private chat.")
        if self.blocked:
            raise NotPossible(f"{user.name} has blocked the bot. Unblock it first.")
        if topic:
            raise NotPossible("A private chat has no topics.")


class DirectChat(Chat):
    """Between two people. The bot can neither hear it nor name it."""

    kind = "direct"

    def __init__(self, world: World, one: User, other: User) -> None:
        super().__init__(world, world.new_user_id())
        self._people = one, other

    def has(self, user: User) -> bool:
        return user in self._people

    def to_json(self) -> Json:
        return {"id": self.id, "type": "private"}

    def bot_hears(self, message: Message) -> bool:
        return False

    def admit_bot(self, action: str) -> None:
        raise bad_request("chat not found")

    def admit_person(self, user: User, topic: int | None) -> None:
        if topic or not self.has(user):
            raise NotPossible(f"{user.name} cannot write there.")
