"""The states that a member can be in, and every way from one to another.

A member is in one state of each kind. The values are stored.
"""

from enum import Enum, StrEnum, auto


class Membership(StrEnum):
    """Whether their ballot counts."""

    IN = "in"
    DEPARTED = "departed"
    """They left the chat after the vote ended, so they are out if it reopens."""
    ERASED = "erased"
    """Nobody's any more: a closed vote keeps the ballot, until it reopens."""
    OUT = "out"


class Visit(StrEnum):
    """What they are asked while they are here."""

    OPENING = "opening"
    """What the final proof is likely to need, in case they do not come back."""
    FOLLOW_UP = "follow-up"
    """Only what could change the outcome."""
    EAGER = "eager"
    """Everything, because they asked to rank more."""


class Reach(StrEnum):
    """Whether they can be called back."""

    READY = "ready"
    SILENT = "silent"
    """They have done nothing since their last ping."""
    UNREACHABLE = "unreachable"
    """The platform will not deliver to them."""
    STOPPED = "stopped"
    """They want no more questions. Only they can lift that."""


class Seat(StrEnum):
    """Where they last answered."""

    PRIVATE = "private"
    ROOM = "room"
    ROOM_ONLY = "room only"
    """In the room, and they have not let the bot message them."""
    PERSONAL_LINK = "personal link"
    OPEN_LINK = "open link"
    """Guests keep their seat. They can be reached only while their page is open, or by mail."""


class Change(Enum):
    ACTED = auto()
    LOOKED = auto()
    """At their ballot, which is no answer to a ping."""
    CALLED = auto()
    """Their answer matters as the vote stands."""
    PINGED = auto()
    EXCUSED = auto()
    """Their question was withdrawn."""
    BLOCKED = auto()
    UNBLOCKED = auto()
    STOPPED = auto()
    RESUMED = auto()
    ASKED_FOR_MORE = auto()
    FINISHED = auto()
    """Their visit is over: there is nothing more to ask, or they have had enough."""
    SET_BACK = auto()
    """Their top places may be open again: after an Undo, or with a new shortlist."""
    LEFT = auto()


State = Membership | Visit | Reach | Seat

TRANSITIONS: dict[Change, dict[State, State]] = {
    Change.ACTED: {
        Membership.OUT: Membership.IN,
        Reach.SILENT: Reach.READY,
        Reach.UNREACHABLE: Reach.READY,
    },
    Change.LOOKED: {Reach.UNREACHABLE: Reach.READY},
    Change.CALLED: {Visit.OPENING: Visit.FOLLOW_UP},
    Change.PINGED: {Reach.READY: Reach.SILENT, Seat.ROOM: Seat.PRIVATE},
    Change.EXCUSED: {Reach.SILENT: Reach.READY},
    Change.BLOCKED: {
        Reach.READY: Reach.UNREACHABLE,
        Reach.SILENT: Reach.UNREACHABLE,
        Seat.ROOM: Seat.ROOM_ONLY,
    },
    Change.UNBLOCKED: {
        Reach.UNREACHABLE: Reach.READY,
        Reach.SILENT: Reach.READY,
        Seat.ROOM_ONLY: Seat.ROOM,
    },
    Change.STOPPED: {**dict.fromkeys(Reach, Reach.STOPPED), Visit.EAGER: Visit.FOLLOW_UP},
    Change.RESUMED: {Reach.STOPPED: Reach.READY},
    Change.ASKED_FOR_MORE: dict.fromkeys(Visit, Visit.EAGER),
    Change.FINISHED: dict.fromkeys(Visit, Visit.FOLLOW_UP),
    Change.SET_BACK: {Visit.FOLLOW_UP: Visit.OPENING},
    Change.LEFT: {
        **dict.fromkeys(Membership, Membership.OUT),
        **dict.fromkeys(Visit, Visit.OPENING),
        Reach.SILENT: Reach.READY,
    },
}
"""A state that a change does not list stays as it is."""
