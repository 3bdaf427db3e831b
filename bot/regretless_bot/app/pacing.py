"""Keeps outgoing messages under Telegram's flood limits, questions first."""

import asyncio
import time
from collections import Counter, deque

from cachetools import TTLCache

from regretless_bot.storage.outbox import Priority

# At most so many messages in so many seconds, each a little under what Telegram allows.
_OVERALL = (28, 1.05)
_ONE_CHAT = [(5, 5.5)]
_GROUP = [*_ONE_CHAT, (19, 61.0)]
_GROUP_BACKGROUND = [(1, 4.0), (12, 61.0)]


class Pacer:
    def __init__(self) -> None:
        self._overall: deque[float] = deque(maxlen=_OVERALL[0])
        self._chats: TTLCache[int, deque[float]] = TTLCache(100_000, ttl=120)
        self._turns = {priority: asyncio.Lock() for priority in Priority}
        self._waiting: Counter[Priority] = Counter()

    def delay(self, chat_id: int, priority: Priority) -> float:
        """How long this chat's own limits hold back its next message."""
        limits = _ONE_CHAT
        if chat_id < 0:
            limits = _GROUP if priority == Priority.PROMPT else _GROUP_BACKGROUND
        sent = self._chats.get(chat_id, deque())
        return max(_wait(sent, *limit) for limit in limits)

    async def take_turn(self, chat_id: int, priority: Priority) -> None:
        self._waiting[priority] += 1
        try:
            async with self._turns[priority]:
                while True:
                    gives_way = priority != Priority.PROMPT and self._waiting[Priority.PROMPT]
                    if not (wait := _wait(self._overall, *_OVERALL)) and not gives_way:
                        break
                    await asyncio.sleep(wait or 0.05)
        finally:
            self._waiting[priority] -= 1
        sent = self._chats[chat_id] = self._chats.get(chat_id, deque(maxlen=20))
        for times in (sent, self._overall):
            times.append(time.monotonic())


def _wait(sent: deque[float], count: int, seconds: float) -> float:
    return max(sent[-count] + seconds - time.monotonic(), 0) if len(sent) >= count else 0
