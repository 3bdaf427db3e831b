"""Everything Telegram knows, shared by the people's side and the bot's."""

import re
from collections import OrderedDict
from collections.abc import Callable
from itertools import count

from .chats import Chat, File, Message
from .ephemeral import REPLY_SECONDS, Ephemerals
from .flood import FloodLimits
from .inline import InlineMode
from .menus import Menus
from .people import Press, User
from .updates import UpdateQueue
from .wire import Clock, Json, bad_request

BOT_USERNAME = "regretless_bot"
TOO_OLD = "query is too old and response timeout expired or query ID is invalid"


class World:
    def __init__(
        self, clock: Clock, *, flood_limits: bool, privacy_mode: bool, callback_age: float
    ) -> None:
        self.clock = clock
        self.privacy_mode = privacy_mode
        self.hears_captions = True
        self.callback_age = callback_age
        self.flood = FloodLimits(clock, enabled=flood_limits)
        self.updates = UpdateQueue(clock)
        self.menus = Menus()
        self.ephemeral = Ephemerals(self)
        self.inline = InlineMode(self)
        self.users: dict[int, User] = {}
        self.chats: dict[int, Chat] = {}
        self.files: dict[str, File] = {}
        self.subscribers: list[Callable[[Message], object]] = []
        self.watchers: list[Callable[[], object]] = []
        self._presses: OrderedDict[str, Press] = OrderedDict()
        self._serial = count(1)
        self.bot = User(self, "Regretless", BOT_USERNAME, is_bot=True)
        self.other_bot = User(self, "Another bot", "another_bot", is_bot=True)

    def new_user_id(self) -> int:
        # Real ids no longer fit in 32 bits.
        return 7_000_000_000 + next(self._serial)

    def new_chat_id(self, kind: str) -> int:
        return -(4_000_000_000 if kind == "group" else 1_002_000_000_000) - next(self._serial)

    def chat_for(self, parameters: Json, action: str) -> Chat:
        """The chat that a request names, if the bot may act there."""
        chat_id = parameters.get("chat_id", "")
        if chat_id == "":
            raise bad_request("chat_id is empty")
        if not isinstance(chat_id, int) or chat_id not in self.chats:
            raise bad_request("chat not found")
        self.chats[chat_id].admit_bot(action)
        return self.chats[chat_id]

    def add_file(
        self, name: str, content: bytes, dimensions: tuple[int, int] | None = None
    ) -> File:
        file = File(f"file{next(self._serial)}", name, content, dimensions)
        self.files[file.id] = file
        return file

    def add_press(self, press: Press) -> Press:
        oldest = self.clock() - max(self.callback_age, REPLY_SECONDS)
        while self._presses and next(iter(self._presses.values())).time < oldest:
            self._presses.popitem(last=False)
        press.id = str(4_000_000_000_000_000_000 + next(self._serial))
        self._presses[press.id] = press
        return press

    def unanswered_press(self, press_id: str) -> Press:
        if (press := self.recent_press(press_id, self.callback_age)).answered:
            raise bad_request(TOO_OLD)
        return press

    def recent_press(self, press_id: str, seconds: float) -> Press:
        press = self._presses.get(press_id)
        if not press or self.clock() - press.time > seconds:
            raise bad_request(TOO_OLD)
        return press

    def start_payload(self, url: str) -> str | None:
        """The payload of a deep link to this bot; None for any other address."""
        link = re.fullmatch(rf"(?i:(?:https?://)?t\.me/{BOT_USERNAME})\?start=(.*)", url)
        return link[1] if link else None

    def changed(self, message: Message | None = None) -> None:
        if message and message.from_bot:
            for subscriber in tuple(self.subscribers):
                subscriber(message)
        for watcher in tuple(self.watchers):
            watcher()
