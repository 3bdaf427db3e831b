"""Telegram's updates, read into neutral events."""

import logging
import re
from dataclasses import replace
from typing import Any

from telegram import (
    Bot,
    Chat,
    ChatMemberUpdated,
    Document,
    MaybeInaccessibleMessage,
    Message,
    Update,
    User,
)

from regretless_bot.conversation import intents
from regretless_bot.conversation.incoming import (
    AccessChanged,
    Asked,
    Incoming,
    MembersChanged,
    Origin,
    Pressed,
    RoomMoved,
    Said,
    Upload,
)
from regretless_bot.limits import PICTURE_SIDE
from regretless_bot.platforms.telegram.membership import is_present
from regretless_bot.storage.contacts import Address

NAME = "telegram"
ALLOWED_UPDATES = (
    "message",
    "edited_message",
    "channel_post",
    "edited_channel_post",
    "callback_query",
    "inline_query",
    "chosen_inline_result",
    "my_chat_member",
    "chat_member",
)

_COPY = "copy:"
_log = logging.getLogger(__name__)
_ADDRESSED = re.compile(r"(\s*/\w+)@([A-Za-z0-9_]+)")


def room_address(chat_id: int) -> Address:
    return Address(NAME, True, str(int(chat_id)))


def person_address(user_id: int) -> Address:
    """A user's id is also that of their private chat."""
    return Address(NAME, False, str(int(user_id)))


def inline_id(address: Address) -> str | None:
    """If the address is that of a shared card."""
    return address.key.removeprefix(_COPY) if address.key.startswith(_COPY) else None


def by_id(updates: list[Any]) -> dict[int, Any]:
    """Leaves out any without a usable id."""
    ids = [update.get("update_id") if isinstance(update, dict) else None for update in updates]
    usable = {
        update_id: update
        for update_id, update in zip(ids, updates, strict=True)
        if type(update_id) is int and 0 <= update_id < 2**53
    }
    if len(usable) < len(updates):
        _log.warning("An update without an id of its own is ignored")
    return usable


def read(raw: Any, bot: Bot) -> Incoming | None:
    update, bot_id = Update.de_json(raw, bot), bot.id
    if change := update.my_chat_member or update.chat_member:
        return _member_change(change, bot_id)
    if (query := update.callback_query) and query.message:
        return Pressed(_origin(query.message, query.from_user), query.data or "")
    if query and query.inline_message_id:
        return Pressed(_on_copy(query.inline_message_id, query.from_user), query.data or "")
    if (chosen := update.chosen_inline_result) and chosen.inline_message_id:
        return Pressed(_on_copy(chosen.inline_message_id, chosen.from_user), chosen.result_id)
    if search := update.inline_query:
        person, language = person_address(search.from_user.id), search.from_user.language_code
        return Asked(Origin(person, person, 0, language=language), intents.FindCards(search.query))
    if message := update.message or update.channel_post:
        return _service_message(message, bot_id) or _said(message, bot, _is_ephemeral(raw))
    if message := update.edited_message or update.edited_channel_post:
        return _said(message, bot, _is_ephemeral(raw), is_edit=True)
    return None


def _on_copy(inline_message_id: str, user: User) -> Origin:
    card = Address(NAME, True, _COPY + inline_message_id)
    return _by(user, Origin(card, None, 1, is_copy=True))


def _by(user: User, origin: Origin) -> Origin:
    person, name, handle = person_address(user.id), user.full_name, user.username or ""
    return replace(origin, person=person, language=user.language_code, name=name, handle=handle)


def _is_ephemeral(raw: Any) -> bool:
    """Where the library keeps this field depends on its release."""
    return "ephemeral_message_id" in (raw.get("message") or raw.get("edited_message") or {})


def _address(chat: Chat) -> Address:
    return person_address(chat.id) if chat.type == Chat.PRIVATE else room_address(chat.id)


def _origin(
    message: MaybeInaccessibleMessage,
    user: User | None,
    *,
    speaks_for_room: bool = False,
) -> Origin:
    in_topic = isinstance(message, Message) and message.is_topic_message
    origin = Origin(
        _address(message.chat),
        None,
        message.message_id,
        message.chat.title or "",
        message.message_thread_id if isinstance(message, Message) and in_topic else None,
        speaks_for_room=speaks_for_room,
        is_broadcast=message.chat.type == Chat.CHANNEL,
    )
    return _by(user, origin) if user else origin


def _said(message: Message, bot: Bot, is_aside: bool, *, is_edit: bool = False) -> Said | None:
    text = message.text or message.caption or ""
    upload = _picture(message) or _upload(message.document)
    if not (text or upload) or message.is_automatic_forward:
        return None
    if message.via_bot and message.via_bot.id == bot.id:  # A shared card.
        return None
    if addressed := _ADDRESSED.match(text):
        if addressed[2].lower() != bot.username.lower():
            return None
        text = addressed[1] + text[addressed.end() :]
    user, replied = None if message.sender_chat else message.from_user, message.reply_to_message
    origin = _origin(
        message,
        user,
        speaks_for_room=message.chat.type == Chat.CHANNEL or message.sender_chat == message.chat,
    )
    origin = replace(origin, mentions=_mentions(message))
    # In a forum, every message counts as a reply to the start of its topic.
    is_reply = replied and not replied.forum_topic_created
    is_to_us = replied and replied.from_user and replied.from_user.id == bot.id
    is_to_copy = bool(replied and replied.via_bot and replied.via_bot.id == bot.id)
    poll = replied.poll if replied else None
    return Said(
        replace(origin, replied_at=replied.date.timestamp()) if replied and is_reply else origin,
        text,
        reply_to=replied.message_id if replied else None,
        upload=upload,
        replied_upload=_upload(replied.document if replied else None),
        names_the_bot=bool(addressed or (message.document and is_to_us)),
        is_edit=is_edit,
        is_aside=is_aside,
        replied_buttons=_buttons(replied) if replied and (is_to_us or is_to_copy) else (),
        replied_poll=(poll.question, *(option.text for option in poll.options)) if poll else (),
        is_to_copy=is_to_copy,
    )


def _mentions(message: Message) -> tuple[tuple[str, Address], ...]:
    found = message.parse_entities() | message.parse_caption_entities()
    return tuple((name, person_address(each.user.id)) for each, name in found.items() if each.user)


def _buttons(message: Message) -> tuple[tuple[str, str], ...]:
    rows = message.reply_markup.inline_keyboard if message.reply_markup else ()
    return tuple((button.text, str(button.callback_data)) for row in rows for button in row)


def _picture(message: Message) -> Upload | None:
    """An album's videos count too, so that their sender hears why they are left out."""
    album, document = message.media_group_id or "", message.document
    upload = _upload(document) or Upload("", "", 0)
    if photos := sorted(message.photo, key=lambda photo: photo.width):
        enough = (photo for photo in photos if max(photo.width, photo.height) >= PICTURE_SIDE)
        photo = next(enough, photos[-1])
        upload = Upload(photo.file_id, "", photo.file_size or 0)
    elif not ((document.mime_type or "").startswith("image/") if document else album):
        return None
    return replace(upload, is_picture=True, album=album)


def _upload(document: Document | None) -> Upload | None:
    if document is None:
        return None
    return Upload(document.file_id, document.file_name or "", document.file_size or 0)


def _service_message(message: Message, bot_id: int) -> Incoming | None:
    room = _address(message.chat)
    if (picked := message.chat_shared) and (user := message.from_user) and not room.is_room:
        group = str(room_address(picked.chat_id))
        intent = intents.PickedGroup(picked.request_id, group, picked.title or "")
        return Asked(_origin(message, user), intent)
    if message.migrate_to_chat_id:
        return RoomMoved(room, room_address(message.migrate_to_chat_id))
    if message.migrate_from_chat_id:
        return RoomMoved(room_address(message.migrate_from_chat_id), room, is_seen_from_new=True)
    if message.left_chat_member and message.left_chat_member.id != bot_id:
        return MembersChanged(room, person_address(message.left_chat_member.id))
    is_added = any(user.id == bot_id for user in message.new_chat_members)
    if is_added and message.chat.type == Chat.SUPERGROUP:
        language = message.from_user.language_code if message.from_user else None
        return AccessChanged(room, may_write=True, wants_greeting=True, language=language)
    if message.new_chat_members:
        joiners = tuple(
            person_address(user.id) for user in message.new_chat_members if not user.is_bot
        )
        return MembersChanged(room, joiners=joiners)
    if message.forum_topic_reopened or message.general_forum_topic_unhidden:
        return AccessChanged(room, may_write=True)
    return None


def _member_change(change: ChatMemberUpdated, bot_id: int) -> Incoming | None:
    chat, user = change.chat, change.new_chat_member.user
    was_in, is_in = is_present(change.old_chat_member), is_present(change.new_chat_member)
    if chat.type == Chat.PRIVATE or user.id == bot_id:
        # A greeting in a channel would go to every subscriber. An upgrade to a supergroup looks
        # like being added to one, but for the service message, so that is what greets there.
        is_new_group = not was_in and chat.type == Chat.GROUP
        language = None if was_in else change.from_user.language_code
        return AccessChanged(_address(chat), is_in, is_new_group, language)
    if was_in == is_in:
        return None
    room, person = _address(chat), person_address(user.id)
    joiners = () if user.is_bot else (person,)
    return MembersChanged(room, joiners=joiners) if is_in else MembersChanged(room, person)
