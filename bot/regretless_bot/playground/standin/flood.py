"""Telegram's flood limits on sends and edits."""

from collections import defaultdict, deque
from math import ceil

from .wire import Clock, too_many_requests

# (messages, seconds). One a second in a chat "with short bursts" is read as five in five seconds.
OVERALL = (30, 1)
ONE_CHAT = (5, 5)
ONE_GROUP = (20, 60)


class FloodLimits:
    def __init__(self, clock: Clock, *, enabled: bool) -> None:
        self.enabled = enabled
        self.refusals = 0
        self._clock = clock
        self._overall: deque[float] = deque(maxlen=OVERALL[0])
        self._by_chat: dict[int, deque[float]] = defaultdict(lambda: deque(maxlen=ONE_GROUP[0]))

    def spend(self, chat_id: int) -> None:
        """Count one message, or refuse it with the time until there is room."""
        if not self.enabled:
            return
        now, here = self._clock(), self._by_chat[chat_id]
        windows = [(self._overall, OVERALL), (here, ONE_CHAT)]
        if chat_id < 0:
            windows.append((here, ONE_GROUP))
        waits = [sent[-most] + span - now for sent, (most, span) in windows if len(sent) >= most]
        if (wait := max(waits, default=0)) > 0:
            self.refusals += 1
            raise too_many_requests(ceil(wait))
        self._overall.append(now)
        here.append(now)
