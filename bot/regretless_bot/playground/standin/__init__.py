"""A strict local Bot API server, and the people who use it. See docs/stand-in.md."""

from .chats import Chat, File, Message, PrivateChat
from .groups import Group
from .inline import Search
from .keyboards import Button
from .people import Press, User
from .server import Call, StandIn
from .wire import NotPossible

__all__ = [
    "Button",
    "Call",
    "Chat",
    "File",
    "Group",
    "Message",
    "NotPossible",
    "Press",
    "PrivateChat",
    "Search",
    "StandIn",
    "User",
]
