"""Failures to order: of requests, of the whole service, and of the stream of updates."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Self, TypedDict, Unpack

from .chats import Chat
from .delivery import Delivery
from .updates import DAY, Update
from .wire import ApiError, Json, too_many_requests
from .world import World


class Disconnect(Exception):
    """The connection is closed without a reply."""


class Target(TypedDict, total=False):
    method: str
    chat: Chat
    times: int | None
    after_effect: bool


@dataclass(eq=False)
class Fault:
    """Strikes matching requests `times` times (None: until cleared, or its `with` block ends).

    Without a `method`, any but getUpdates matches. With `after_effect`, the request takes effect
    first, and only its reply fails. `hits` counts the strikes.
    """

    error: Exception | None
    seconds: float = 0
    method: str | None = None
    chat: Chat | None = None
    times: int | None = 1
    after_effect: bool = False
    hits: int = 0
    cleared: bool = False

    @property
    def active(self) -> bool:
        return not self.cleared and (self.times is None or self.hits < self.times)

    def matches(self, method: str, parameters: Json) -> bool:
        if self.chat and parameters.get("chat_id") != self.chat.id:
            return False
        # Otherwise the ever-present poll would use up a fault meant for the bot's next action.
        return method == self.method if self.method else method != "getUpdates"

    def clear(self) -> None:
        self.cleared = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.clear()


class Faults:
    def __init__(self, world: World, delivery: Delivery) -> None:
        self.token_revoked = False
        self._world, self._delivery = world, delivery
        self._faults: list[Fault] = []

    def flood(self, retry_after: int = 1, **target: Unpack[Target]) -> Fault:
        return self._add(Fault(too_many_requests(retry_after), **target))

    def server_error(self, status: int = 500, **target: Unpack[Target]) -> Fault:
        description = "Bad Gateway" if status == 502 else "Internal Server Error: restart"
        return self.refuse(status, description, **target)

    def refuse(self, status: int, description: str, **target: Unpack[Target]) -> Fault:
        return self._add(Fault(ApiError(status, description), **target))

    def hang(self, **target: Unpack[Target]) -> Fault:
        """No reply until the client gives up."""
        return self._add(Fault(Disconnect(), seconds=DAY, **target))

    def disconnect(self, **target: Unpack[Target]) -> Fault:
        return self._add(Fault(Disconnect(), **target))

    def delay(self, seconds: float, **target: Unpack[Target]) -> Fault:
        return self._add(Fault(None, seconds=seconds, **target))

    def clear(self) -> None:
        self._faults.clear()

    @contextmanager
    def outage(self) -> Iterator[None]:
        """Every connection is dropped and no webhook is called. People carry on."""
        self._delivery.paused = True
        self._delivery.end_poll(Disconnect())
        try:
            yield
        finally:
            self._delivery.paused = False

    def revoke_token(self) -> None:
        self.token_revoked = True
        self._delivery.end_poll(ApiError(401, "Unauthorized"))

    @contextmanager
    def repeated_updates(self) -> Iterator[None]:
        """Each update from this block comes again, under the same id, after it is confirmed."""
        self._world.updates.repeating = True
        try:
            yield
        finally:
            self._world.updates.repeating = False

    @contextmanager
    def reordered_updates(self) -> Iterator[None]:
        """Updates from this block are held until it ends, then arrive last first."""
        updates = self._world.updates
        held: list[Update] = []
        updates.held = held
        try:
            yield
        finally:
            updates.held = None
            for update in reversed(held):
                updates.push(update)

    def unparseable_update(self, body: Json | None = None) -> None:
        """Queue `body` under the next update id; by default, a message with no id or chat."""
        body = {"message": {"date": "never", "text": "?"}} if body is None else body
        self._world.updates.push(Update(body, (False, 0), self._world.clock() + DAY, repeat=False))

    def take(self, method: str, parameters: Json) -> Fault | None:
        """The fault that strikes this request, if any."""
        self._faults = [fault for fault in self._faults if fault.active]
        for fault in self._faults:
            if fault.matches(method, parameters):
                fault.hits += 1
                return fault
        return None

    def _add(self, fault: Fault) -> Fault:
        self._faults.append(fault)
        return fault
