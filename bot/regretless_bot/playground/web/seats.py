"""Which members a person is acting as."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from ..standin import User


class Seats:
    """A seat is taken while a page watches it, and for `grace` seconds between two requests."""

    def __init__(self, grace: float = 0) -> None:
        self._grace = grace
        self._watchers: Counter[User] = Counter()
        self._kept_until: dict[User, float] = {}

    @contextmanager
    def taken(self, user: User) -> Iterator[None]:
        self._watchers[user] += 1
        try:
            yield
        finally:
            self._watchers[user] -= 1
            self._kept_until[user] = time.monotonic() + self._grace

    def is_taken(self, user: User) -> bool:
        return self._watchers[user] > 0 or time.monotonic() < self._kept_until.get(user, 0)
