"""A vote's stages, and all that steers it from one to the next. Stored as JSON.

nominating ──> joining ──> asking ──> closed ──(reopen)──> joining or asking
    │             └───────────┴─────> closed or cancelled
    └──> cancelled ──(reopen)──> nominating
"""

from dataclasses import dataclass
from enum import StrEnum

JOINING_SHARE = 1 / 3
CHANGE_WINDOW = 120
"""Seconds after a change of the options in which the vote waits for the next."""


class Stage(StrEnum):
    NOMINATING = "nominating"
    JOINING = "joining"
    ASKING = "asking"
    CLOSED = "closed"
    CANCELLED = "cancelled"


@dataclass
class Course:
    """Only its methods change the stage. `stages.py` does what that means for the members."""

    stage: Stage = Stage.JOINING
    voting_from: float = 0
    """When nominations end, or ended."""
    joining_until: float = 0
    asked: bool = False
    """The vote has been past joining."""
    held: bool = False
    """Reopened although settled, so a full turnout does not end joining."""
    has_stood: bool = False
    """It was settled among its voters once, with the options that it has now."""
    changing_until: float = 0
    added_at: float = 0
    """When the latest option was added."""
    deciding_since: float | None = None
    """When an organiser asked for a decision among those who have voted."""
    settles_at: float | None = None
    had_last_call: bool = False
    nudged_at: tuple[float, ...] = ()
    extended_at: float | None = None
    """By the card's button."""
    unfolded_until: float = 0
    """The card shows the organiser's buttons."""
    reopened_at: float | None = None
    ended_in_nominations: bool = False
    was_secret: bool = False
    """An edit has opened its ballots, so somebody may still see a promise of secrecy."""

    def start_nominating(self, until: float) -> None:
        self.stage, self.voting_from = Stage.NOMINATING, until

    def start_joining(self, now: float, deadline: float) -> None:
        self.stage, self.joining_until = Stage.JOINING, now + (deadline - now) * JOINING_SHARE
        self.deciding_since, self.nudged_at = None, ()
        self.had_last_call = self.has_stood = False

    def start_asking(self) -> None:
        self.stage, self.asked, self.held = Stage.ASKING, True, False

    def resume(self, *, has_nothing_to_ask: bool) -> None:
        """Once reopened. If it could close again at once, it waits for changes instead."""
        self.held = has_nothing_to_ask
        if self.asked and not self.held:
            self.start_asking()

    def end(self, stage: Stage) -> None:
        self.ended_in_nominations = self.stage == Stage.NOMINATING
        self.stage, self.settles_at = stage, None

    def decide(self, now: float) -> None:
        self.deciding_since, self.held, self.changing_until = now, False, 0

    def extend(self, added: float, duration: float) -> None:
        self.joining_until += added * JOINING_SHARE
        self.deciding_since = None
        self.had_last_call &= added < duration

    def change_options(self, now: float, *, has_new: bool) -> None:
        self.changing_until, self.has_stood = now + CHANGE_WINDOW, False
        if has_new:
            self.held, self.nudged_at, self.added_at = False, self.nudged_at[-1:], now
