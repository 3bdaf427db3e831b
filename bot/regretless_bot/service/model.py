"""A vote's state. These classes are stored as JSON, so a new field needs a default."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

Configuration = dict[str, str]


class Stage(StrEnum):
    JOINING = "joining"
    ASKING = "asking"
    CLOSED = "closed"
    CANCELLED = "cancelled"


class Reason(StrEnum):
    CERTAIN = "certain"
    THRESHOLD = "threshold"
    CONFIDENCE = "confidence"
    NOBODY_LEFT = "nobody left"
    DEADLINE = "deadline"
    ADMIN = "admin"
    OPTION_REMOVED = "option removed"


@dataclass(frozen=True)
class Terms:
    """How a vote is run. A group's defaults are terms too."""

    duration: float = 24 * 3600
    closes_at: str | None = None
    """The deadline as typed, if it was a time of day. A copy of the vote reads it again."""
    rule: str | tuple[float, ...] = "borda"
    goal: str = "winner"
    threshold: float = 0
    threshold_is_share: bool = False
    confidence: float | None = None
    pairs: bool = False
    one_at_a_time: bool = False
    proposals: bool = False
    standings: bool = False
    minimum_turnout: int = 1
    time_zone: str = "UTC"
    quiet_hours: tuple[int, int] | None = None
    """Start and end, in minutes after midnight."""
    anyone_opens: bool = False
    additive: bool = False


@dataclass(frozen=True)
class Option:
    name: str
    note: str = ""
    head_start: float = 0
    weight: float = 1
    attributes: dict[str, str | float] = field(default_factory=dict)
    removed: bool = False


@dataclass(frozen=True)
class Place:
    """Where a vote is held."""

    chat_id: int
    title: str
    topic: int | None = None
    size: int | None = None
    """How many people could vote, if known."""


@dataclass(frozen=True)
class Entry:
    """One line of the answer log. Options are indices into the vote's options.

    `over` and `under` name every option meant, so one that is added later stays unknown.
    """

    kind: Literal["answer", "ranking", "cant", "can", "skip", "compare", "clear", "undo", "leave"]
    tiers: tuple[tuple[int, ...], ...] = ()
    over: tuple[int, ...] = ()
    under: tuple[int, ...] = ()
    shown: tuple[int, ...] = ()
    """The options of the question that was answered or skipped."""
    configurations: tuple[Configuration, ...] = ()
    favourite: int | None = None
    """An index into `configurations`; None for no preference."""


@dataclass(frozen=True)
class Screen:
    """What a member's private message shows."""

    kind: Literal["question", "comparison", "done", "ballot", "least", "cant"]
    serial: int = 0
    """Buttons carry it, so a tap can never land on a later screen."""
    options: tuple[int, ...] = ()
    configurations: tuple[Configuration, ...] = ()
    page: int = 0
    number: int = 0
    """Which of the member's questions this is."""
    planned: int = 0
    """How many opening questions to expect; 0 once those are over."""
    settled: float | None = None
    """The share of the widest possible regret that the group has ruled out."""

    @property
    def asks(self) -> bool:
        return self.kind in ("question", "comparison")


@dataclass(frozen=True)
class Member:
    screen: Screen = Screen("done")
    log: tuple[Entry, ...] = ()
    active_at: float = 0
    pinged_at: float | None = None
    pings: int = 0
    reminded: bool = False
    waiting_until: float | None = None
    """Their open question holds back further pings until then."""
    silent: bool = False
    """They have done nothing since their last ping."""
    visited: bool = False
    """They have been through the opening questions."""
    eager: bool = False
    """They asked to rank more than is needed."""
    stopped: bool = False
    unreachable: bool = False
    left: bool = False
    departed: bool = False
    """They left the chat after the vote ended, so they are out if it reopens."""


@dataclass(frozen=True)
class Standing:
    name: str
    score: float
    lowest: float
    highest: float
    certain: bool
    tied_with_previous: bool
    cannot: int
    """How many members marked it "can't"."""


@dataclass(frozen=True)
class Outcome:
    """A result as it was announced. Without standings, there is no winner."""

    reason: Reason
    turnout: int
    taps: int = 0
    standings: tuple[Standing, ...] = ()
    winners: tuple[str, ...] = ()
    may_tie: tuple[str, ...] = ()
    max_regret: float = 0
    exact: bool = True
    rival: str | None = None
    chance: float | None = None
    camps: tuple[tuple[int, str], ...] = ()
    """Each camp's size and favourite."""
    ballot_erased: bool = False
    """Since the result. Any recount set beside it would give that ballot away."""
    told_privately: bool = False
    """The chat refused the result, so each member was sent it."""


@dataclass
class VoteState:
    """Changed only on a private copy, inside one step of the life cycle."""

    id: str
    place: Place
    title: str
    options: tuple[Option, ...]
    terms: Terms
    opened_at: float
    deadline: float
    joining_until: float
    opener: int | None = None
    catalogue: str | None = None
    """A build-your-own vote's catalogue. It has no options until the shortlist is drawn."""
    stage: Stage = Stage.JOINING
    members: dict[int, Member] = field(default_factory=dict)
    turnout: int = 0
    screens_shown: int = 0
    wake_at: float | None = None
    settles_at: float | None = None
    ended_at: float | None = None
    asked: bool = False
    """The vote has been past joining."""
    held: bool = False
    """Reopened although settled, so a full turnout does not end joining."""
    needs_sighting: bool = False
    """The platform would not say who is in the chat, so joining starts with a press in it."""
    leaders: tuple[str, ...] = ()
    outcome: Outcome | None = None

    @property
    def is_open(self) -> bool:
        return self.stage in (Stage.JOINING, Stage.ASKING)

    @property
    def is_building(self) -> bool:
        return self.catalogue is not None and not self.options

    @property
    def live(self) -> list[int]:
        return [index for index, option in enumerate(self.options) if not option.removed]

    @property
    def names(self) -> list[str]:
        return [option.name for option in self.options if not option.removed]

    def has_member(self, user: int) -> bool:
        return user in self.members and not self.members[user].left
