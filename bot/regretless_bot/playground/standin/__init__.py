"""A strict local Bot API server, and the people who use it. See docs/stand-in.md.

It serves the methods in `server.METHODS` and `server.DELIVERY_METHODS`; any other gets 404.
It refuses Markdown, explicit `entities`, files by URL, buttons other than callback, URL and
`switch_inline_query`, and any reply keyboard but one button that asks for a group. It ignores link
previews and method calls in a webhook's response. Admins all have the same rights. A person's
photo arrives as it was given, in one size, where Telegram recompresses it and offers several.
Telegram stretches a quickly repeated poll to 3 s, which happens here only with `flood_limits`.

That an edit without a keyboard removes it is a guess, and so is that an ephemeral message may quote
an ordinary one. Of their errors, only BOT_NOT_ADMIN and MEDIA_CAPTION_TOO_LONG are known.
"""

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
