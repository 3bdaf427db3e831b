"""Ephemeral messages: who may be sent one, and the ways in which a server may fail at them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from .chats import Chat, Message
from .wire import ApiError, Json, bad_request, field, too_many_requests

if TYPE_CHECKING:
    from .people import User
    from .world import World

REPLY_SECONDS = 15


class Ephemerals:
    """Any bot may send one within 15 s of a press or an ephemeral message; otherwise only an admin.

    Parameters that name nobody give a public message. An ephemeral one has `id` 0, is in neither
    `messages` nor `bot_messages`, and its `ephemeral_id` is used again once it is deleted.

    `server`: "works"; "refuses", with 400; "limits", with 429 and `retry_after`; or "ignores", so
        that a send is public and the methods to change one get 404.
    `count_as_flood`: with flood limits, they use up the group's 20 a minute.
    `longest_edit`: a longer one gets MEDIA_CAPTION_TOO_LONG, as reported of the live service.
    `arrive`: if False, a send succeeds and nobody sees it.
    """

    def __init__(self, world: World) -> None:
        self.server: Literal["works", "refuses", "limits", "ignores"] = "works"
        self.retry_after = 30
        self.count_as_flood = True
        self.longest_edit = 1024
        self.arrive = True
        self._world = world

    def vanish(self, user: User | None = None) -> None:
        """As when an app restarts. The bot is not told, and its edits still succeed."""
        for chat in self._world.chats.values():
            for message in chat.ephemeral.values():
                message.vanished |= user in (None, message.viewer)
        self._world.changed()

    def address(self, message: Message, parameters: Json) -> None:
        """Make a message that the bot is sending ephemeral, if the request does so."""
        wanted = field(parameters, "ephemeral_message_parameters", dict, {})
        reply = field(parameters, "reply_parameters", dict, {})
        user_id = field(wanted, "receiver_user_id", int, 0)
        press_id = field(wanted, "callback_query_id", str, "")
        replied_id = field(reply, "ephemeral_message_id", int, 0)
        if self.server == "ignores" or not (user_id or press_id or replied_id):
            return
        self._admit()
        chat, receiver = message.chat, self._world.users.get(user_id)
        if press_id:
            press = self._world.recent_press(press_id, REPLY_SECONDS)
            if press.message.chat is not chat or user_id not in (0, press.user.id):
                raise bad_request("QUERY_ID_INVALID")
            receiver = press.user
            if field(wanted, "replace_callback_query_message", bool, False):
                if press.message.viewer:
                    raise bad_request("an ephemeral message can't be replaced")
                message.replaces = press.message
        elif replied_id:
            message.reply_to = self._recent_command(chat, replied_id, receiver)
        elif not chat.is_admin(self._world.bot):
            raise bad_request("BOT_NOT_ADMIN")
        elif not receiver or receiver.is_bot or not chat.has(receiver):
            raise bad_request("USER_NOT_PARTICIPANT")
        message.viewer, message.vanished = receiver, not self.arrive

    def find(self, parameters: Json, verb: str) -> Message:
        """The bot's ephemeral message that a request to "edit" or "delete" names."""
        if self.server == "ignores":
            raise ApiError(404, "Not Found: method not found")
        self._admit()
        chat = self._world.chat_for(parameters, "edit" if verb == "edit" else "read")
        message = chat.ephemeral.get(field(parameters, "ephemeral_message_id", int, 0))
        receiver = self._world.users.get(field(parameters, "receiver_user_id", int, 0))
        if not (message and message.from_bot and message.viewer is receiver):
            raise bad_request(f"message to {verb} not found")
        return message

    def _admit(self) -> None:
        if self.server == "refuses":
            raise bad_request("ephemeral messages are not available")
        if self.server == "limits":
            raise too_many_requests(self.retry_after)

    def _recent_command(self, chat: Chat, ephemeral_id: int, sender: User | None) -> Message:
        message = chat.ephemeral.get(ephemeral_id)
        is_theirs = message and message.sender is sender and not message.from_bot
        if not (message and is_theirs) or self._world.clock() - message.date > REPLY_SECONDS:
            raise bad_request("message to be replied not found")
        return message
