"""Inline mode: a person asks the bot for a message, and sends it into a chat of their own.

`is_on` stands for BotFather's /setinline, which a real bot starts without, and `gives_feedback` for
/setinlinefeedback, without which there is no `chosen_inline_result`. Results must be articles, with
`cache_time` 0. Presses and edits name only the `inline_message_id`, and edits count towards the
flood limits of the message's chat.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from .chats import Chat, Message
from .wire import NotPossible, present

if TYPE_CHECKING:
    from .keyboards import Keyboard
    from .messaging import Content
    from .people import User
    from .world import World

MAX_QUERY = 256


@dataclass(frozen=True, slots=True)
class Article:
    id: str
    title: str
    content: Content
    keyboard: Keyboard


@dataclass(eq=False, slots=True)
class Search:
    """What a person has typed after the bot's name. The bot's answer fills in when it comes."""

    user: User
    chat: Chat
    text: str
    time: float
    answered: bool = False
    results: list[Article] = field(default_factory=list)
    start_payload: str = ""
    """Of the button above the results."""

    def send(self, index: int = 0) -> Message:
        """Tap a result. The message is the person's own, and the bot knows it only by an id."""
        if index >= len(self.results):
            raise NotPossible("The bot offers no such result.")
        article, world = self.results[index], self.user.world
        self.chat.admit_person(self.user, None)
        message = Message(self.chat, self.user, *article.content, article.keyboard, via_bot=True)
        if article.keyboard:
            message.inline_id = f"AgAAA-{len(world.inline.messages)}_x"
            world.inline.messages[message.inline_id] = message
        self.chat.tell_bot(self.chat.append(message))
        if world.inline.gives_feedback:
            chosen = {"result_id": article.id, "from": self.user.to_json(), "query": self.text}
            chosen |= present(inline_message_id=message.inline_id)
            world.updates.add("chosen_inline_result", chosen, self.user.id)
        return message


class InlineMode:
    def __init__(self, world: World) -> None:
        self._world = world
        self.is_on = True
        self.gives_feedback = True
        self.searches: dict[str, Search] = {}
        self.messages: dict[str, Message] = {}

    def search(self, user: User, chat: Chat, text: str) -> Search:
        if not self.is_on:
            raise NotPossible("The bot's inline mode is off.")
        chat.admit_person(user, None)
        search = Search(user, chat, text[:MAX_QUERY], self._world.clock())
        self.searches[search_id := str(len(self.searches) + 1)] = search
        user.known_to_bot = True
        kind = "sender" if chat is user.private else chat.to_json()["type"]
        query = {"id": search_id, "from": user.to_json(), "query": search.text, "offset": ""}
        self._world.updates.add("inline_query", query | {"chat_type": kind}, user.id)
        return search
