"""Updates that wait for the bot: their ids, filter, expiry and confirmation."""

from collections import OrderedDict, deque
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice, takewhile
from random import Random

from .wire import Clock, Json

DAY = 86_400
PRESS_LIFETIME = 150


@dataclass(eq=False, slots=True)
class Update:
    body: Json
    # Webhooks keep order only within a lane: a chat's messages, or a person's presses.
    lane: tuple[bool, int]
    expires: float
    repeat: bool
    id: int = 0

    def to_json(self) -> Json:
        return {"update_id": self.id} | self.body


class UpdateQueue:
    def __init__(self, clock: Clock) -> None:
        self.allowed: list[str] = []
        self.repeating = False
        self.held: list[Update] | None = None
        self.on_arrival: Callable[[Update], object] = lambda update: None
        self._clock = clock
        self._pending: OrderedDict[int, Update] = OrderedDict()
        # One queue for each lifetime, so that expiry only ever looks at their fronts.
        self._by_age: tuple[deque[Update], deque[Update]] = (deque(), deque())
        self._next_id = 500_000_001
        self._last_arrival = clock()

    def __len__(self) -> int:
        self._expire()
        return len(self._pending)

    def __contains__(self, update: Update) -> bool:
        self._expire()
        return update.id in self._pending

    def add(self, kind: str, content: Json, source: int) -> None:
        if kind in self.allowed or (not self.allowed and kind != "chat_member"):
            is_press = kind == "callback_query"
            expires = self._clock() + (PRESS_LIFETIME if is_press else DAY)
            self.push(Update({kind: content}, (is_press, source), expires, self.repeating))

    def push(self, update: Update) -> None:
        if self.held is not None:
            self.held.append(update)
            return
        self._expire()
        now = self._clock()
        if now - self._last_arrival > 7 * DAY:
            # After a quiet week ids restart anywhere. Lower is the case that breaks bots.
            self._next_id = Random(self._next_id).randint(
                self._next_id // 2, self._next_id * 3 // 4
            )
        update.id, self._last_arrival = self._next_id, now
        self._next_id += 1
        self._pending[update.id] = update
        self._by_age[update.lane[0]].append(update)
        self.on_arrival(update)

    def first(self, limit: int | None = None) -> list[Update]:
        self._expire()
        return list(islice(self._pending.values(), limit))

    def confirm(self, update: Update) -> None:
        """An update marked for repetition survives its first confirmation."""
        if update.repeat:
            update.repeat = False
        else:
            self._pending.pop(update.id, None)

    def confirm_below(self, offset: int) -> None:
        if offset < 0:
            while len(self) > -offset:
                self._pending.popitem(last=False)
        elif offset <= self._next_id + 10:  # Telegram ignores an offset from the future.
            for update in list(takewhile(lambda u: u.id < offset, self._pending.values())):
                self.confirm(update)

    def clear(self) -> None:
        self._pending.clear()

    def _expire(self) -> None:
        now = self._clock()
        for queue in self._by_age:
            while queue and (queue[0].expires < now or queue[0].id not in self._pending):
                self._pending.pop(queue.popleft().id, None)
