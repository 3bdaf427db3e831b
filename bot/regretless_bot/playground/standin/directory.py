"""Bot API methods about the bot itself, its chats and their members."""

from .chats import PrivateChat
from .groups import Group
from .menus import CHAT_SCOPES
from .people import User
from .wire import Json, bad_request, field, present
from .world import World

GIFT_TYPES = (
    "unlimited_gifts",
    "limited_gifts",
    "unique_gifts",
    "premium_subscription",
    "gifts_from_channels",
)


def get_me(world: World, parameters: Json) -> Json:
    return world.bot.to_json() | {
        "can_join_groups": True,
        "can_read_all_group_messages": not world.privacy_mode,
        "supports_inline_queries": world.inline.is_on,
    }


def set_my_commands(world: World, parameters: Json) -> bool:
    scope = field(parameters, "scope", dict, {})
    if scope.get("type") in CHAT_SCOPES:
        world.chat_for(scope, "read")
    commands = field(parameters, "commands", list, [])
    world.menus.set(commands, scope, field(parameters, "language_code", str, ""))
    world.changed()
    return True


def get_chat(world: World, parameters: Json) -> Json:
    chat = world.chat_for(parameters, "read")
    details = {"accent_color_id": 0, "max_reaction_count": 11}
    gifts = {"accepted_gift_types": dict.fromkeys(GIFT_TYPES, False)}
    if isinstance(chat, Group):
        linked = chat.linked and chat.linked.id
        details |= present(has_hidden_members=chat.hide_members, linked_chat_id=linked)
    return chat.to_json() | details | gifts


def get_chat_member(world: World, parameters: Json) -> Json:
    chat = world.chat_for(parameters, "read")
    user = world.users.get(field(parameters, "user_id", int, 0))
    if isinstance(chat, PrivateChat) and user in (chat.user, world.bot) and user:
        return {"status": "member", "user": user.to_json()}
    if not (user and isinstance(chat, Group)):
        raise bad_request("member not found")
    if not (chat.is_admin(world.bot) or user is world.bot):
        if chat.kind == "channel":
            raise bad_request("member list is inaccessible")
        if chat.hide_members and not chat.is_admin(user):
            raise bad_request("CHAT_ADMIN_REQUIRED")
        if not user.known_to_bot:
            raise bad_request("user not found")
    if _is_hidden(chat, user):
        return {"status": "left", "user": user.to_json()}
    return chat.member_json(user)


def get_chat_administrators(world: World, parameters: Json) -> list[Json]:
    chat = world.chat_for(parameters, "read")
    if not isinstance(chat, Group):
        raise bad_request("there are no administrators in the private chat")
    admins = [admin for admin in chat.admins if not _is_hidden(chat, admin)]
    if not field(parameters, "return_bots", bool, False):
        admins = [admin for admin in admins if admin is world.bot or not admin.is_bot]
    for admin in admins:
        admin.known_to_bot = True
    return [chat.member_json(admin) for admin in admins]


def _is_hidden(group: Group, user: User) -> bool:
    return user in group.anonymous_admins and not group.is_admin(group.world.bot)


def get_chat_member_count(world: World, parameters: Json) -> int:
    """The bot counts itself."""
    chat = world.chat_for(parameters, "read")
    return chat.headcount if isinstance(chat, Group) else 2


def leave_chat(world: World, parameters: Json) -> bool:
    chat = world.chat_for(parameters, "read")
    if not isinstance(chat, Group):
        raise bad_request("chat member status can't be changed in private chats")
    chat.leave(world.bot)
    return True
