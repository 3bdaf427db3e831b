"""What a platform reports: whether updates are coming in, and whether all have."""

from collections.abc import Callable

from regretless_bot.conversation.store import Clock


class Intake:
    def __init__(self, clock: Clock) -> None:
        self.is_caught_up = False
        """The platform holds no backlog of updates, as far as we can tell."""
        self.catch_ups = 0
        """How many backlogs there have been."""
        self.worked_at: float | None = None
        self.trouble: str | None = None
        self.on_recovery: Callable[[], None] = lambda: None
        self.clock = clock

    def works(self, *, has_backlog: bool) -> None:
        if self.trouble:
            self.on_recovery()
        self.catch_ups += not (has_backlog or self.is_caught_up)
        self.is_caught_up, self.worked_at, self.trouble = not has_backlog, self.clock(), None

    def fails(self, trouble: str) -> None:
        self.is_caught_up, self.trouble = False, trouble
