"""Command menus, and which one a person sees."""

import re

from .chats import Chat
from .people import User
from .wire import Json, bad_request, field

MAX_COMMANDS = 100
GENERAL_SCOPES = ("default", "all_private_chats", "all_group_chats", "all_chat_administrators")
CHAT_SCOPES = ("chat", "chat_administrators", "chat_member")


class Menus:
    def __init__(self) -> None:
        self._menus: dict[tuple[str, int, int, str], dict[str, str]] = {}

    def set(self, commands: list[Json], scope: Json, language: str) -> None:
        kind = field(scope, "type", str, "default")
        if kind not in GENERAL_SCOPES + CHAT_SCOPES:
            raise bad_request("can't parse BotCommandScope: Unsupported type specified")
        if len(commands) > MAX_COMMANDS:
            raise bad_request("BOT_COMMANDS_TOO_MUCH")
        menu = {field(c, "command", str, ""): field(c, "description", str, "") for c in commands}
        for name, description in menu.items():
            if not re.fullmatch("[a-z0-9_]{1,32}", name):
                raise bad_request("BOT_COMMAND_INVALID")
            if not 1 <= len(description.strip()) <= 256:
                raise bad_request("BOT_COMMAND_DESCRIPTION_INVALID")
        chat_id, user_id = field(scope, "chat_id", int, 0), field(scope, "user_id", int, 0)
        self._menus[kind, chat_id, user_id, language] = menu

    def shown_to(self, user: User, chat: Chat) -> dict[str, str]:
        """The narrowest scope that has a menu wins; menus are not merged."""
        if chat.kind == "private":
            scopes = [("chat", chat.id, 0), ("all_private_chats", 0, 0)]
        else:
            scopes = [
                ("chat_member", chat.id, user.id),
                ("chat_administrators", chat.id, 0),
                ("chat", chat.id, 0),
                ("all_chat_administrators", 0, 0),
                ("all_group_chats", 0, 0),
            ]
        for kind, chat_id, user_id in [*scopes, ("default", 0, 0)]:
            if kind.endswith("administrators") and not chat.is_admin(user):
                continue
            for language in (user.language, ""):
                if menu := self._menus.get((kind, chat_id, user_id, language)):
                    return menu
        return {}
