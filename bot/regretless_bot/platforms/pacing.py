"""Keeps outgoing messages under a platform's flood limits, questions first.

A message counts from the moment its reply arrives. The platform saw it no later than that, so no
delay on the way can bunch messages up beyond a limit.
"""

import asyncio
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from cachetools import TTLCache

from regretless_bot.storage.contacts import Address
from regretless_bot.storage.outbox import Priority

_MARGIN = 0.02
Limits = Sequence[tuple[int, float]]
"""At most so many messages in so many seconds."""


@dataclass(frozen=True)
class FloodLimits:
    per_second: int
    kept_for_prompts: int
    person: Limits
    room: Limits
    room_background: Limits


class Pacer:
    """Hands out turns. Each is free again a second after its message."""

    def __init__(self, limits: FloodLimits) -> None:
        self.wake: Callable[[Address], None] = lambda chat: None
        self._limits = limits
        self._free = limits.per_second
        self._queues: dict[Priority, dict[Address, None]] = {priority: {} for priority in Priority}
        self._granted: set[Address] = set()
        self._sent: TTLCache[Address, deque[float]] = TTLCache(100_000, ttl=120)
        self._under_way: Counter[Address] = Counter()

    def delay(self, chat: Address, priority: Priority) -> float:
        """How long this chat's own limits hold back its next message."""
        limits = self._limits.person
        if chat.is_room:
            is_prompt = priority == Priority.PROMPT
            limits = self._limits.room if is_prompt else self._limits.room_background
        return self._delay(chat, limits)

    def delay_out_of_turn(self, chat: Address, limits: Limits) -> float:
        """For a message that is not queued, and so can only take a turn that is free."""
        return self._delay(chat, limits) or (0 if self._free else _MARGIN)

    def has_turn(self, chat: Address, priority: Priority) -> bool:
        """If not, the chat keeps its place in the queue and is woken when its turn comes."""
        if chat not in self._granted and chat not in self._queues[priority]:
            self.withdraw(chat)
            self._queues[priority][chat] = None
            self._hand_out()
        return chat in self._granted

    def withdraw(self, chat: Address) -> None:
        for queue in self._queues.values():
            queue.pop(chat, None)
        if chat in self._granted:
            self._granted.remove(chat)
            self._release()

    @contextmanager
    def turn(self, chat: Address) -> Iterator[None]:
        self._granted.remove(chat)
        self._free += 1
        with self.out_of_turn(chat):
            yield

    @contextmanager
    def out_of_turn(self, chat: Address) -> Iterator[None]:
        self._free -= 1
        self._under_way[chat] += 1
        try:
            yield
        finally:
            self._under_way -= Counter([chat])
            sent = self._sent[chat] = self._sent.get(chat, deque(maxlen=20))
            sent.append(time.monotonic())
            asyncio.get_running_loop().call_later(1 + _MARGIN, self._release)

    def _delay(self, chat: Address, limits: Limits) -> float:
        now = time.monotonic()
        sent = [*self._sent.get(chat, ()), *[now] * self._under_way[chat]]
        ends = [sent[-count] + span + _MARGIN for count, span in limits if len(sent) >= count]
        return max([now, *ends]) - now

    def _release(self) -> None:
        self._free += 1
        self._hand_out()

    def _hand_out(self) -> None:
        reserves = {Priority.PROMPT: 0, Priority.BACKGROUND: self._limits.kept_for_prompts}
        for priority, kept in reserves.items():
            queue = self._queues[priority]
            while queue and self._free > kept:
                del queue[chat := next(iter(queue))]
                self._free -= 1
                self._granted.add(chat)
                self.wake(chat)
