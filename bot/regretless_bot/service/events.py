"""What can happen to a vote, and what a vote asks its platform to do in return."""

from dataclasses import dataclass
from enum import StrEnum

from regretless import Result
from regretless_bot.service.model import Option, Place


class Action(StrEnum):
    """The buttons of a member's screen. The values travel in messages that outlive a release."""

    PICK = "p"
    SAME = "s"
    SKIP = "k"
    UNDO = "u"
    STOP = "x"
    RESUME = "r"
    MORE = "m"
    BALLOT = "b"
    LEAST = "l"
    CANT = "c"
    CLEAR = "z"
    BACK = "d"


@dataclass(frozen=True)
class Opened: ...


@dataclass(frozen=True)
class Tick:
    """The vote's `wake_at` has come."""


@dataclass(frozen=True)
class Go: ...


@dataclass(frozen=True)
class Close: ...


@dataclass(frozen=True)
class Cancel: ...


@dataclass(frozen=True)
class Extend:
    deadline: float


@dataclass(frozen=True)
class Reopen:
    deadline: float


@dataclass(frozen=True)
class AddOptions:
    options: tuple[Option, ...]


@dataclass(frozen=True)
class RemoveOption:
    name: str


@dataclass(frozen=True)
class Moved:
    """The chat has a new id or size."""

    place: Place
    leaver: int | None = None


@dataclass(frozen=True)
class MembershipUnknown: ...


@dataclass(frozen=True)
class ResultUndeliverable: ...


@dataclass(frozen=True)
class Join:
    user: int


@dataclass(frozen=True)
class Press:
    user: int
    serial: int
    action: Action
    argument: int = 0


@dataclass(frozen=True)
class Rank:
    user: int
    tiers: tuple[tuple[str, ...], ...]
    above_rest: bool = False


@dataclass(frozen=True)
class ShowBallot:
    user: int


@dataclass(frozen=True)
class Leave:
    user: int


@dataclass(frozen=True)
class Forget:
    user: int


@dataclass(frozen=True)
class Reachability:
    user: int
    reachable: bool


MemberEvent = Join | Press | Rank | ShowBallot
Event = (
    MemberEvent
    | Leave
    | Forget
    | Reachability
    | Opened
    | Tick
    | Go
    | Close
    | Cancel
    | Extend
    | Reopen
    | AddOptions
    | RemoveOption
    | Moved
    | MembershipUnknown
    | ResultUndeliverable
)


@dataclass(frozen=True)
class ShowCard: ...


@dataclass(frozen=True)
class ShowScreen:
    user: int
    fresh: bool = False
    """A new message, which notifies, in place of a silent edit."""
    notice: str = ""
    ping: bool = False
    urgent: bool = True


@dataclass(frozen=True)
class Announce:
    result: Result | None


@dataclass(frozen=True)
class Acknowledge:
    """A word to whoever caused the event."""

    text: str


Effect = ShowCard | ShowScreen | Announce | Acknowledge
