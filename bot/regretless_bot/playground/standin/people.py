"""What a person can do in Telegram. Every action is immediate; the bot's reply comes later."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import TYPE_CHECKING

from PIL import Image

from . import markup
from .chats import Chat, Message, PrivateChat
from .groups import Group
from .inline import Search
from .keyboards import Button
from .wire import Json, NotPossible, present

if TYPE_CHECKING:
    from .world import World

ANONYMOUS_ADMIN = {
    "id": 1087968824,
    "is_bot": True,
    "first_name": "Group",
    "username": "GroupAnonymousBot",
}
CHANNEL_SENDER = {
    "id": 136817688,
    "is_bot": True,
    "first_name": "Channel",
    "username": "Channel_Bot",
}
AUTOMATIC_FORWARDER = {"id": 777000, "is_bot": False, "first_name": "Telegram"}


@dataclass(eq=False, slots=True)
class Press:
    """A tap on a button. The bot's answer fills in when it comes."""

    user: User
    message: Message
    time: float
    id: str = ""
    answered: bool = False
    answer_text: str = ""
    alert: bool = False
    url: str = ""


def _size_of(photo: bytes) -> tuple[int, int]:
    try:
        with Image.open(BytesIO(photo)) as image:
            return image.size
    except (OSError, Image.DecompressionBombError):
        raise NotPossible("That cannot be sent as a photo.") from None


class User:
    def __init__(
        self, world: World, name: str, username: str = "", language: str = "", is_bot: bool = False
    ) -> None:
        self.world = world
        self.id = world.new_user_id()
        self.name, self.username, self.language, self.is_bot = name, username, language, is_bot
        self.follows_links = True
        self.known_to_bot = is_bot
        self.deactivated = False
        self.private = PrivateChat(world, self)
        world.users[self.id] = self

    def say(
        self,
        chat: Chat,
        text: str = "",
        *,
        reply_to: Message | None = None,
        topic: int | None = None,
        anonymous: bool = False,
        as_channel: Group | None = None,
        document: tuple[str, bytes] | None = None,
        photo: bytes | None = None,
        album: str = "",
        ephemeral: bool = False,
        mentions: Sequence[User] = (),
    ) -> Message:
        """Send a message. `text` is the caption of a `photo`, or of a named `document`.

        `mentions` were picked from the members while typing, in the order of their names in it.
        """
        if reply_to and reply_to.chat is not chat:
            raise NotPossible("That message is in another chat.")
        if reply_to:
            self._look_at(reply_to)
            ephemeral |= bool(reply_to.viewer)
        topic = reply_to.topic if reply_to else topic
        chat.admit_person(self, topic)
        message = Message(chat, self, reply_to=reply_to, topic=topic)
        message.viewer = self if ephemeral else None
        message.document = self.world.add_file(*document) if document else None
        message.photo = self.world.add_file("photo", photo, _size_of(photo)) if photo else None
        message.album = album
        message.type_in(text)
        end = 0
        for user in mentions:
            end = message.text.index(user.name, end) + len(user.name)
            length = markup.units(user.name)
            span = {"offset": markup.units(message.text[:end]) - length, "length": length}
            message.entities.append({"type": "text_mention", "user": user.to_json(), **span})
        if anonymous:
            if not (isinstance(chat, Group) and chat.is_admin(self)):
                raise NotPossible("Only a group's admin can be anonymous.")
            message.disguise = {"from": ANONYMOUS_ADMIN, "sender_chat": chat.to_json()}
        elif as_channel:
            message.disguise = {"from": CHANNEL_SENDER, "sender_chat": as_channel.to_json()}
        chat.tell_bot(chat.append(message))
        return message

    def send_album(
        self, chat: Chat, photos: Sequence[tuple[str, bytes]], *, reply_to: Message | None = None
    ) -> list[Message]:
        """Each caption and photo is a message, and in privacy mode is heard or not by itself."""
        if not 2 <= len(photos) <= 10:
            raise NotPossible("An album holds 2 to 10 photos.")
        album = f"{-chat.id}{len(chat.by_id)}"
        return [
            self.say(chat, caption, reply_to=reply_to, photo=photo, album=album)
            for caption, photo in photos
        ]

    def send_poll(self, chat: Chat, question: str, options: list[str]) -> Message:
        """A native poll, in which nobody has voted."""
        fits = 0 < len(question) <= 300 and all(0 < len(option) <= 100 for option in options)
        if not (fits and 1 <= len(options) <= 12):
            raise NotPossible("A poll has a question and 1 to 12 short options.")
        chat.admit_person(self, None)
        answers = [
            {"persistent_id": str(number), "text": option, "voter_count": 0}
            for number, option in enumerate(options)
        ]
        poll = {"id": str(len(chat.by_id)), "type": "regular", "question": question}
        switches = dict.fromkeys(["is_closed", "allows_multiple_answers", "members_only"], False)
        switches |= {"is_anonymous": True, "allows_revoting": True}
        wire = poll | switches | {"options": answers, "total_voter_count": 0}
        message = Message(chat, self, "\n○ ".join([f"📊 {question}", *options]), poll=wire)
        chat.tell_bot(chat.append(message))
        return message

    def search(self, chat: Chat, text: str = "") -> Search:
        """Type the bot's name in a chat, and then this text."""
        return self.world.inline.search(self, chat, text)

    def pick_group(self, group: Group) -> None:
        """Answer the bot's picker. The bot is added to the group if the picker asks for that."""
        if not (picker := self.private.picker):
            raise NotPossible("The bot has not asked for a group.")
        if group.kind == "channel" or not group.has(self):
            raise NotPossible(f"{group.title} is not among {self.name}'s groups.")
        if picker.needs_bot and not group.has(self.world.bot):
            group.add_bot(by=self)
        shared = {"request_id": picker.request_id, "chat_id": group.id}
        service = {"chat_shared": shared | present(title=picker.wants_title and group.title)}
        message = Message(self.private, self, f"You shared {group.title}", service=service)
        self.private.tell_bot(self.private.append(message))

    def post_with_discussion(self, channel: Group, group: Group, text: str) -> Message:
        """Post in a channel whose posts are copied to `group`. Returns the copy."""
        self.say(channel, text)
        channel.linked, group.linked = group, channel
        origin = {"from": AUTOMATIC_FORWARDER, "sender_chat": channel.to_json()}
        copy = Message(group, self, disguise=origin | {"is_automatic_forward": True})
        copy.type_in(text)
        group.tell_bot(group.append(copy))
        return copy

    def edit(self, message: Message, text: str) -> None:
        if message.sender is not self or message.deleted or message.service or message.via_bot:
            raise NotPossible(f"{self.name} cannot edit {message!r}.")
        before = message.text
        message.type_in(text)
        message.edits.append(before)
        message.edit_date = self.world.clock()
        message.chat.tell_bot(message, edited=True)
        self.world.changed(message)

    def delete(self, message: Message) -> None:
        """Telegram never tells a bot. Its next edit gets MESSAGE_ID_INVALID, then "not found"."""
        chat = message.chat
        if not (message.sender is self or chat is self.private or chat.is_admin(self)):
            raise NotPossible(f"{self.name} cannot delete {message!r}.")
        chat.erase(message)
        chat.stale_ids.add(message.id)

    def press(self, message: Message, button: str | Button) -> Press:
        """Tap a button by its label, or a Button kept from before an edit, as a slow app would."""
        self._look_at(message)
        if isinstance(button, str):
            button = message.button(button)
        if button.query:
            raise NotPossible("That button asks for a chat: use search(chat, button.query).")
        if not button.url:
            return self.forge_press(message, button.data)
        self.open_link(button.url)
        return Press(self, message, self.world.clock(), answered=True, url=button.url)

    def forge_press(self, message: Message, data: str) -> Press:
        """Send any callback data from any message, as a modified app can."""
        press = self.world.add_press(Press(self, message, self.world.clock()))
        self.known_to_bot = True
        query = {"id": press.id, "from": self.to_json()}
        query |= present(inline_message_id=message.inline_id) or {"message": message.to_json()}
        query |= {"chat_instance": str(message.chat.id * 31), "data": data}
        self.world.updates.add("callback_query", query, self.id)
        return press

    def open_link(self, url: str) -> None:
        """A link to the bot starts it. An invalid payload is dropped; other links lead nowhere."""
        payload = self.world.start_payload(url)
        if payload is not None and self.follows_links:
            self.start(payload if re.fullmatch(r"[A-Za-z0-9_-]{1,64}", payload) else "")

    def start(self, payload: str = "") -> Message:
        self.unblock()
        return self.say(self.private, f"/start {payload}")

    def block(self) -> None:
        self.private.set_blocked(True)

    def unblock(self) -> None:
        self.private.set_blocked(False)

    def delete_account(self) -> None:
        self.deactivated = True

    def _look_at(self, message: Message) -> None:
        is_elsewhere = message.chat.kind == "private" and message.chat is not self.private
        is_elsewhere |= message.chat.kind == "direct" and not message.chat.has(self)
        if is_elsewhere or message.viewer not in (None, self) or message.vanished:
            raise NotPossible(f"{self.name} cannot see {message!r}.")

    def to_json(self) -> Json:
        wire = {"id": self.id, "is_bot": self.is_bot, "first_name": self.name}
        return wire | present(username=self.username, language_code=self.language)

    def __repr__(self) -> str:
        return f"<User {self.name}>"
