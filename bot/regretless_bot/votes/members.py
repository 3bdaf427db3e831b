"""A member's part of a vote. These classes are stored as JSON, so a new field needs a default."""

from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Literal, get_args

from regretless_bot.votes.member_states import TRANSITIONS, Change, Membership, Reach, Seat, Visit

Configuration = dict[str, str]
Statement = Literal["answer", "ranking", "same", "marks", "cant", "aside", "compare"]
Asking = Literal["question", "comparison", "marks"]
Page = Literal["ballot", "least", "cant", "aside", "all marks"]
_ASKING, _PAGES = get_args(Asking), get_args(Page)

GUEST_SEATS = Seat.PERSONAL_LINK, Seat.OPEN_LINK
_PINGABLE = Reach.READY, Reach.SILENT


class Mark(IntEnum):
    """In an approval vote."""

    YES = 0
    IF_NEED_BE = 1
    NO = 2


NEXT_MARK = {None: Mark.NO, Mark.NO: Mark.IF_NEED_BE, Mark.IF_NEED_BE: Mark.YES, Mark.YES: Mark.NO}
"""What a tap on an option makes of its mark."""


@dataclass(frozen=True)
class LogEntry:
    """One line of the answer log. Options are indices into the vote's options.

    `over` and `under` name every option meant, so one that is added later stays unknown.
    An entry of marks has a tier for each `Mark`. One that confirms an earlier order has its ties
    as tiers, in no order, and its pairs as `kept`.
    """

    kind: Statement | Literal["can", "judge", "unmark", "skip", "clear", "undo", "leave"]
    tiers: tuple[tuple[int, ...], ...] = ()
    over: tuple[int, ...] = ()
    under: tuple[int, ...] = ()
    shown: tuple[int, ...] = ()
    """The options of the question that was answered or skipped."""
    configurations: tuple[Configuration, ...] = ()
    favourite: int | None = None
    """An index into `configurations`; None for no preference."""
    kept: tuple[tuple[int, int], ...] = ()
    """Earlier pairs, better first, that are the last to give way to this ranking."""
    also: tuple["LogEntry", ...] = ()
    """What else the same message said."""


@dataclass(frozen=True)
class Remembered:
    """A ballot from an earlier vote, over this one's options."""

    rows: tuple[int, ...]
    """Of an `Order`."""
    cannot: tuple[int, ...] = ()
    marks: dict[int, Mark] = field(default_factory=dict)


@dataclass(frozen=True)
class Screen:
    """What a member's private message shows."""

    kind: Asking | Page | Literal["nominate", "done", "left"]
    serial: int = 0
    """Buttons carry it, so a tap can never land on a later screen."""
    options: tuple[int, ...] = ()
    configurations: tuple[Configuration, ...] = ()
    page: int = 0
    number: int = 0
    """Which of the member's questions this is."""
    planned: int = 0
    """How many questions a first visit usually takes; 0 once that is over."""
    from_question: bool = False
    """A page that was opened from a question leads back to it, not to the ballot."""
    offer: LogEntry | None = None
    """What "Same as last time" confirms."""
    newcomer: tuple[int, int] | None = None
    """An option that the offer leaves out, and one in it. The same tap can compare them."""
    just_ranked: tuple[tuple[int, ...], ...] = ()
    """Typed tiers that say nothing about the other options. One tap puts them above those."""

    @property
    def asks(self) -> bool:
        return self.kind in _ASKING

    @property
    def is_page(self) -> bool:
        return self.kind in _PAGES


@dataclass(frozen=True)
class Member:
    screen: Screen = Screen("done")
    log: tuple[LogEntry, ...] = ()
    active_at: float = 0
    pinged_at: float | None = None
    pings: int = 0
    pings_answered: int = 0
    comeback: float = 0
    """The chance that they answer a ping, from the room's earlier votes."""
    seen: int = 0
    """How much of their log others' first visits may follow."""
    reminders: int = 0
    """How many of the pings repeated a question."""
    waiting_until: float | None = None
    """Their open question holds back further pings until then."""
    busy_until: float = 0
    """They are at work on their ballot, so the vote does not close early before then."""
    shown: tuple[int, ...] = ()
    """How long their log was at each of the vote's `showings`; 0 if it did not count."""
    membership: Membership = Membership.IN
    visit: Visit = Visit.OPENING
    reach: Reach = Reach.READY
    seat: Seat = Seat.PRIVATE
    page: Screen | None = None
    """Their ballot or a list to mark, shown in place of `screen` while that stays open."""
    may_see_nothing: bool = False
    """They asked for a ballot in the room and have done nothing since. An old app hides it."""
    steps_since_stop: int = 0
    nominated: tuple[str, ...] = ()
    """Kept only until voting starts."""
    earlier: tuple[Remembered, ...] = ()
    """The newest last. Kept only until the vote ends."""
    weight: float = 1
    """In the count: their `votes`, times what taking turns gives them."""
    votes: float = 1
    receipt: str = ""
    """Kept only with an erased ballot, whose export must not change."""
    name: str = ""
    """Kept only in a vote that shows it, where no two have the same."""
    by_mail: bool = False
    """A guest who can be called back although their page is closed."""
    is_outsider: bool = False
    """Came by a shared card, and is not known to be in the vote's group."""

    def after(self, change: Change) -> "Member":
        moves = TRANSITIONS[change]
        answers_a_ping = change == Change.ACTED and self.reach == Reach.SILENT
        return replace(
            self,
            membership=Membership(moves.get(self.membership, self.membership)),
            visit=Visit(moves.get(self.visit, self.visit)),
            reach=Reach(moves.get(self.reach, self.reach)),
            seat=Seat(moves.get(self.seat, self.seat)),
            pings_answered=self.pings_answered + answers_a_ping,
            page=None if change == Change.PINGED else self.page,
        )

    @property
    def left(self) -> bool:
        return self.membership == Membership.OUT

    @property
    def is_guest(self) -> bool:
        return self.seat in GUEST_SEATS

    @property
    def stopped(self) -> bool:
        return self.reach == Reach.STOPPED

    @property
    def has_just_stopped(self) -> bool:
        """Undo then lifts the stop, and takes back no answer."""
        return self.stopped and not self.steps_since_stop

    @property
    def may_be_pinged(self) -> bool:
        return self.reach in _PINGABLE
