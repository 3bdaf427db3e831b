"""What one person sees, as JSON for the page."""

from ..standin import Button, Chat, File, Group, Message, PrivateChat, StandIn, User
from ..standin.wire import Json

SHOWN_MESSAGES = 200
QUOTE_LENGTH = 100
PICK, SHARE = "@pick", "@share "
"""In place of a button's data, where the app would ask for a chat. There is only the group."""


def screen(telegram: StandIn, group: Group, viewer: User) -> Json:
    private = viewer.private
    return {
        "viewer": viewer.id,
        "bot": {"name": telegram.bot.name, "username": telegram.bot_username},
        "people": [_person(group, user) for user in dict.fromkeys([*group.members, viewer])],
        "group": _chat(telegram, group, viewer) | {"title": group.title},
        "private": _chat(telegram, private, viewer)
        | {"needs_start": private.blocked or not private.started},
    }


def _person(group: Group, user: User) -> Json:
    return {
        "id": user.id,
        "name": user.name,
        "admin": group.is_admin(user),
        "stamp": _stamp(user.private),
    }


def _stamp(chat: Chat) -> str:
    """Changes when there is news to read. In a group, edits are not news."""
    last = next((message for message in reversed(chat.messages) if message.from_bot), None)
    if not last:
        return ""
    return key(last) + (f":{len(last.edits)}" if chat.kind == "private" else "")


def _chat(telegram: StandIn, chat: Chat, viewer: User) -> Json:
    return {
        "messages": [_message(m, viewer) for m in seen_by(chat, viewer)[-SHOWN_MESSAGES:]],
        "commands": list(telegram.menu(viewer, chat).items()),
        "stamp": _stamp(chat),
    }


def seen_by(chat: Chat, viewer: User) -> list[Message]:
    return chat.seen_by(viewer) if isinstance(chat, Group) else chat.messages


def key(message: Message) -> str:
    # Message ids start again when a group becomes a supergroup.
    aside = f":{message.ephemeral_id}" if message.viewer else ""
    return f"{message.chat.id}:{message.id}{aside}"


def _key(button: Button) -> Json:
    return button.to_json() | ({"callback_data": SHARE + button.query} if button.query else {})


def _picker(message: Message) -> list[list[Json]]:
    chat = message.chat
    if isinstance(chat, PrivateChat) and chat.picker and message is chat.messages[-1]:
        return [[Button(chat.picker.label, PICK).to_json()]]
    return []


def _author(message: Message) -> str:
    if message.via_bot:
        return f"{message.sender.name} via @{message.chat.world.bot.username}"
    return message.disguise["sender_chat"]["title"] if message.disguise else message.sender.name


def _message(message: Message, viewer: User) -> Json:
    chat, parent = message.chat, message.reply_to
    # Telegram's apps hide a deep link's payload.
    is_start = (
        chat.kind == "private" and not message.from_bot and message.text.startswith("/start ")
    )
    return {
        "key": key(message),
        "author": _author(message),
        "is_aside": message.viewer is not None,
        "mine": message.sender is viewer,
        "from_bot": message.from_bot,
        "service": bool(message.service),
        "text": "/start" if is_start else message.text,
        "entities": message.entities,
        "date": message.date,
        "edited": bool(message.edits),
        "topic": chat.topics.get(message.topic or 0) if isinstance(chat, Group) else None,
        "quote": parent and _quote(parent),
        "keyboard": [[_key(button) for button in row] for row in message.keyboard]
        + _picker(message),
        "photo": message.photo and _file(message.photo),
        "document": message.document and _file(message.document),
    }


def _quote(message: Message) -> Json:
    text = "Deleted message" if message.deleted else message.text[:QUOTE_LENGTH] or "File"
    return {"author": _author(message), "text": text}


def _file(file: File) -> Json:
    return {
        "url": f"/files/{file.id}",
        "name": file.name,
        "size": len(file.content),
        "dimensions": file.dimensions,
    }
