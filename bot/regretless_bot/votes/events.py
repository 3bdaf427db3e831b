"""What can happen to a vote, and what a vote asks its platform to do in return."""

import secrets
from dataclasses import dataclass, field
from typing import Literal

from regretless_bot.votes.member_events import MemberEvent, Seated, Signature
from regretless_bot.votes.model import Place, VoteState
from regretless_bot.votes.roll import Entry, Roll, Weights
from regretless_bot.votes.spec import Option, Spec
from regretless_bot.wording.text import Text


class VoteEvent:
    """Anything but what a member does with their own ballot."""


@dataclass(frozen=True)
class Opened(VoteEvent): ...


@dataclass(frozen=True)
class Corrected(VoteEvent):
    """The opening message was edited. Refused once someone has answered."""

    spec: Spec
    roll: Roll | None = None
    """If that has changed."""


@dataclass(frozen=True)
class Tick(VoteEvent):
    """The vote's `wake_at` has come."""


@dataclass(frozen=True)
class Go(VoteEvent):
    """Decide among those who have voted."""


@dataclass(frozen=True)
class Unfold(VoteEvent):
    """Show the organiser's buttons on the card for a while."""


@dataclass(frozen=True)
class Remind(VoteEvent): ...


@dataclass(frozen=True)
class Close(VoteEvent): ...


@dataclass(frozen=True)
class Cancel(VoteEvent): ...


@dataclass(frozen=True)
class Extend(VoteEvent):
    deadline: float
    may_be_repeat: bool = False
    """It comes from a button, which may have been tapped twice."""


@dataclass(frozen=True)
class Reopen(VoteEvent):
    deadline: float


@dataclass(frozen=True)
class AddOptions(VoteEvent):
    options: tuple[Option, ...]
    by: int | None = None
    is_capped: bool = False
    """They are no organiser, so the limits on nominations apply."""


@dataclass(frozen=True)
class RemoveOptions(VoteEvent):
    names: tuple[str, ...]
    by: int | None = None
    """A member who takes back their own nomination."""


@dataclass(frozen=True)
class Pick(VoteEvent):
    """One of those that are tied."""

    name: str


@dataclass(frozen=True)
class DrawLots(VoteEvent):
    seed: int = field(default_factory=lambda: secrets.randbits(128))


@dataclass(frozen=True)
class TakePlace(VoteEvent):
    """One that the result left free, by somebody who did not answer."""

    person: int
    signature: Signature
    option: str
    is_guest: bool = False
    """They came by the link for anyone."""


@dataclass(frozen=True)
class RunoffOpened(VoteEvent):
    runoff: str


@dataclass(frozen=True)
class RunoffChanged(VoteEvent):
    runoff: str
    options: tuple[str, ...]
    winners: tuple[str, ...] | None
    """None while it is open or tied itself."""


@dataclass(frozen=True)
class Moved(VoteEvent):
    """The chat has a new id or size."""

    place: Place
    leaver: int | None = None


@dataclass(frozen=True)
class Invited(VoteEvent):
    """The links that are now in force."""

    named: int
    is_open: bool
    weights: Weights = field(default_factory=Weights)
    names: tuple[str, ...] = ()


@dataclass(frozen=True)
class GuestErased(VoteEvent):
    """Someone has erased their own personal link."""

    weight: float


@dataclass(frozen=True)
class GuestGone(VoteEvent):
    """No personal link has this name any more."""

    name: str
    others: tuple[str, ...]


@dataclass(frozen=True)
class Shared(VoteEvent): ...


@dataclass(frozen=True)
class Arrived(VoteEvent):
    """Someone wants to vote who has no place on the roll yet."""

    person: int
    name: str
    handle: str = ""
    is_renamed: bool = False


@dataclass(frozen=True)
class ClaimSettled(VoteEvent):
    person: int
    place: int | None = None
    is_added: bool = False
    """They get a place of their own."""


@dataclass(frozen=True)
class RollChanged(VoteEvent):
    added: tuple[Entry, ...] = ()
    removed: tuple[Entry, ...] = ()


@dataclass(frozen=True)
class MembershipUnknown(VoteEvent): ...


@dataclass(frozen=True)
class ResultUndeliverable(VoteEvent): ...


@dataclass(frozen=True)
class Forget(VoteEvent):
    person: int
    alias: int = field(default_factory=lambda: secrets.randbits(62))


@dataclass(frozen=True)
class ClearMemory(VoteEvent):
    person: int


@dataclass(frozen=True)
class Reachability(VoteEvent):
    person: int
    reachable: bool


@dataclass(frozen=True)
class ByMail(VoteEvent):
    """Mail has begun to reach a guest, or no longer does."""

    person: int
    is_on: bool


Event = VoteEvent | MemberEvent | Seated


@dataclass(frozen=True)
class ShowCard:
    urgent: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class ShowScreen:
    person: int
    fresh: bool = False
    """A new message, which notifies, in place of a silent edit."""
    notice: Text = ""
    ping: bool = False
    urgent: bool = True
    is_reminder: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Announce:
    has_new_ballots: bool = False
    """Not so in a recount."""


@dataclass(frozen=True)
class WithdrawResult:
    before: VoteState
    """With the result that no longer stands, and without its members."""


@dataclass(frozen=True)
class ReviseResult:
    """Something has been done about its tie."""


@dataclass(frozen=True)
class RedrawResult:
    """A name has come or gone."""


@dataclass(frozen=True)
class Call:
    """Tell the group that something is wanted of it."""

    occasion: Literal["reminder", "last call", "nudge", "shortlist", "voting", "too few"]
    people: tuple[int, ...] | None = None
    """Those in the chat whom it concerns, if they are known."""


@dataclass(frozen=True)
class TellGuests:
    """It has been reopened or cancelled. They see no card that would show it."""

    had_result: bool


@dataclass(frozen=True)
class Acknowledge:
    """A word to whoever caused the event."""

    text: Text


Effect = (
    ShowCard
    | ShowScreen
    | Announce
    | WithdrawResult
    | ReviseResult
    | RedrawResult
    | Call
    | TellGuests
    | Acknowledge
)
