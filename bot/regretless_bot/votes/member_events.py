"""What a member can do with their own ballot."""

from dataclasses import dataclass
from enum import StrEnum

from regretless_bot.votes.member_states import Seat
from regretless_bot.votes.members import Remembered

DOUBLE_TAP = 1
"""Seconds in which a second Undo, or a second tap on a mark, is taken for a slip."""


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
    MARK = "t"
    """Its argument is the option times three, plus the mark."""
    MARK_REST = "f"
    AS_LAST_TIME = "a"
    CLEAR_MEMORY = "o"
    WITHDRAW = "w"
    FINISH = "e"
    ASIDE = "n"
    INVERT = "i"
    ABOVE_REST = "v"
    """Its argument is the length of the log that it follows."""


@dataclass(frozen=True)
class Join:
    person: int
    earlier: tuple[Remembered, ...] = ()
    weight: float = 1
    comeback: float = 0
    is_outsider: bool = False
    votes: float = 1
    """The weight of a guest's link. `weight` is what taking turns gives them."""
    by_mail: bool = False


@dataclass(frozen=True)
class Press:
    person: int
    serial: int
    action: Action
    argument: int = 0


@dataclass(frozen=True)
class Tap:
    """On the card. The argument of `PICK` is an option's key."""

    person: int
    action: Action
    argument: int = 0
    join: Join | None = None
    """With their first."""


@dataclass(frozen=True)
class Rank:
    person: int
    tiers: tuple[tuple[str, ...], ...]
    above_rest: bool = False
    disliked: tuple[str, ...] = ()
    cannot: tuple[str, ...] = ()
    if_need_be: tuple[str, ...] = ()
    aside: tuple[str, ...] = ()

    @property
    def named(self) -> list[str]:
        return [name for tier in self.tiers for name in tier]


@dataclass(frozen=True)
class ShowBallot:
    person: int


@dataclass(frozen=True)
class Reorder:
    """They have the whole list before them, and nothing is sent until they save it."""

    person: int


@dataclass(frozen=True)
class Leave:
    person: int


@dataclass(frozen=True)
class Stop:
    person: int
    is_quiet: bool = False
    """Their screen changes where it is, and no new message is sent."""


MemberEvent = Join | Press | Tap | Rank | ShowBallot | Reorder | Leave | Stop


@dataclass(frozen=True)
class Signature:
    name: str = ""
    handle: str = ""


@dataclass(frozen=True)
class Seated:
    """What a member did in the room. Without this, it was in private."""

    event: MemberEvent
    seat: Seat
    signature: Signature | None = None
