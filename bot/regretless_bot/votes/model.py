"""A vote's state. These classes are stored as JSON, so a new field needs a default."""

import hashlib
import math
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum

from regretless import Result
from regretless.availability.result import AvailabilityResult
from regretless_bot.votes.course import Course, Stage
from regretless_bot.votes.members import Member
from regretless_bot.votes.roll import Roll, Weights
from regretless_bot.votes.spec import Option, Terms


class Reason(StrEnum):
    CERTAIN = "certain"
    THRESHOLD = "threshold"
    CONFIDENCE = "confidence"
    NOBODY_LEFT = "nobody left"
    DEADLINE = "deadline"
    ADMIN = "admin"
    OPTION_REMOVED = "option removed"


@dataclass(frozen=True)
class Place:
    """Where a vote is held."""

    room: int
    title: str
    topic: int | None = None
    size: int | None = None
    """How many people could vote, if known."""


@dataclass(frozen=True)
class Guests:
    """Those who vote by a link. They are not in the room's size."""

    named: int = 0
    is_open: bool = False
    """Anyone with a certain link may join."""
    unnamed: int = 0
    """Have joined by such a link."""
    voted: int = 0
    is_shared: bool = False
    """Anyone who sees a copy of its card may join, as themselves."""
    weights: Weights = field(default_factory=Weights)
    """Of the named."""
    names: tuple[str, ...] = ()
    """Likewise, if the result is to name those who did not answer."""
    erased: tuple[float, ...] = ()
    """The weights of those who erased their own links. They still count among the named, as
    absent, so that nobody can lower a quorum."""
    gone: int = 0
    """Erased their own links and no longer count, as in the round after."""

    @property
    def are_invited(self) -> bool:
        return bool(self.named or self.is_open or self.unnamed or self.is_shared)


@dataclass(frozen=True)
class Standing:
    """In an approval vote, a score counts those who can do it. In a count it means nothing."""

    name: str
    score: float
    lowest: float
    highest: float
    certain: bool
    tied_with_previous: bool
    cannot: int
    """How many members marked it "can't"."""
    if_need_be: int = 0


class TieBreak(StrEnum):
    ORGANISER = "organiser"
    LOT = "lot"
    RUNOFF = "runoff"


@dataclass(frozen=True)
class Tie:
    """More `options` are level than there are `places` left for them."""

    options: tuple[str, ...]
    places: int
    beside: tuple[str, ...] = ()
    """Have a place however it is broken."""
    chosen: tuple[str, ...] = ()
    left: tuple[str, ...] = ()
    """May still be chosen. None is, once it is broken."""
    broken_by: tuple[TieBreak, ...] = ()
    runoff: str | None = None
    """The vote that decides it."""

    @property
    def open_places(self) -> int:
        return self.places - len(self.chosen)

    @property
    def hopeful(self) -> tuple[str, ...]:
        return (*self.beside, *self.chosen, *self.left)


@dataclass(frozen=True)
class Outcome:
    """A result as it was announced. Without standings, there is no winner."""

    reason: Reason
    turnout: int
    standings: tuple[Standing, ...] = ()
    winners: tuple[str, ...] = ()
    may_tie: tuple[str, ...] = ()
    max_regret: float | None = 0
    """None under a rule that has no regret."""
    is_unsettled: bool = False
    """Even if there is no regret to show for it."""
    tie_decided: bool = False
    """The drawn order broke a tie within a count, which may have decided it."""
    tie: Tie | None = None
    lot: tuple[str, ...] = ()
    """The order in which the engine had the options. Empty for the card's."""
    exact: bool = True
    rival: str | None = None
    chance: float | None = None
    camps: tuple[tuple[int, str], ...] = ()
    """Each camp's size and favourite."""
    absent_mattered: bool = True
    """Those who did not vote could have changed it."""
    needed: int = 1
    unasked: tuple[str, ...] = ()
    """Left out of the count, because no ballot said anything about them."""
    points: tuple[float, ...] = ()
    """For each place, under a rule that has them."""
    withheld: bool = False
    """Its figures would give a ballot away."""
    is_small: bool = False
    """It is withheld even by itself, because its ballots are no crowd."""
    has_rare_weight: bool = False
    """It is withheld because the ballots of some weight are no crowd."""
    votes_cast: float | None = None
    """By weight, if voters were given any."""
    is_estimate: bool = False
    """It rests on tastes that were learned from comparisons, and not on rankings alone."""
    unseated: tuple[str, ...] = ()
    """Reached a place and do not get it: "None of the above", and those that it beat."""
    is_weighted: bool = False
    """Members took turns. Its figures would give their weights away."""
    unweighted_choice: tuple[str, ...] = ()
    """What equal weights would have chosen, if that differs."""
    is_unweighted_certain: bool = False
    ballot_erased: bool = False
    """It has lost a ballot that it counted, so it cannot be worked out again."""
    is_exported: bool = False
    """An organiser has given its ballots to the group, and so guests may have them too."""
    is_chart_posted: bool = False
    told_privately: bool = False
    """The chat refused the result, so each member was sent it."""
    own: str = ""
    """JSON that only its kind reads, if it is no ranking. All its `winners` are then chosen."""

    @property
    def is_certain(self) -> bool:
        return not (self.max_regret or self.is_unsettled)

    @property
    def has_figures(self) -> bool:
        return bool(self.standings) and not (
            self.hides_ballots or self.is_weighted or self.is_estimate
        )

    @property
    def hides_ballots(self) -> bool:
        return self.withheld or self.ballot_erased

    def with_verdict(self, result: Result | AvailabilityResult) -> "Outcome":
        return replace(
            self,
            winners=tuple(result.winners),
            may_tie=result.may_tie,
            max_regret=result.max_regret,
            is_unsettled=result.reason != "certain",
            rival=result.rival,
        )


@dataclass(frozen=True)
class Showing:
    """An earlier result whose figures the group has seen."""

    turnout: int
    options: tuple[int, ...]
    reweighings: int = 0


@dataclass
class Announced:
    """The results that a vote has had."""

    showings: tuple[Showing, ...] = ()
    small_results: int = 0
    recounts: int = 0
    """How often a result has taken the place of an earlier one."""
    had_lone_ballot: bool = False
    ties: tuple[Tie, ...] = ()
    """Those that a lot or a runoff has had a part in, the latest last."""
    before_format_4: bool = False
    """It had one by then, so its ballots are still read and shared as they were."""


@dataclass(frozen=True)
class Past:
    """What a vote takes from earlier ones."""

    resting: tuple[str, ...] = ()
    """Recent winners that its series has left off the list."""
    earlier: tuple[str, ...] = ()
    """Votes like it in the same room, the newest last."""
    usual_turnout: int | None = None
    """Of the last few votes in its room."""
    surplus_weight: float = 0
    """How much more than one each its members weigh together, whether they vote or not."""
    runoff_of: str | None = None
    already_chosen: tuple[str, ...] = ()
    """By the vote whose tie this one breaks."""


@dataclass
class VoteState:
    """Changed only on a `copy`, inside one step of the life cycle."""

    id: str
    place: Place
    title: str
    options: tuple[Option, ...]
    terms: Terms
    opened_at: float
    deadline: float
    opener: int | None = None
    description: str = ""
    has_draft: bool = False
    """It was opened by a message, which can be read again."""
    catalogue: str | None = None
    """A build-your-own vote's catalogue. It has no options until the shortlist is drawn."""
    members: dict[int, Member] = field(default_factory=dict)
    turnout: int = 0
    screens_shown: int = 0
    wake_at: float | None = None
    ended_at: float | None = None
    needs_sighting: bool = False
    """The platform would not say who is in the chat, so joining starts with a press in it."""
    leaders: tuple[str, ...] = ()
    outcome: Outcome | None = None
    stands: Reason | None = None
    """Why it would close now, if it did not wait."""
    series: str | None = None
    guests: Guests = Guests()
    roll: Roll = field(default_factory=Roll)
    reweighings: int = 0
    """How often a member's weight has changed. An engine from before is out of date."""
    receipt_key: str = field(default="", repr=False)
    course: Course = field(default_factory=Course)
    announced: Announced = field(default_factory=Announced)
    past: Past = Past()

    def copy(self) -> "VoteState":
        """One that may be changed."""
        course, announced = replace(self.course), replace(self.announced)
        return replace(self, members=dict(self.members), course=course, announced=announced)

    @property
    def stage(self) -> Stage:
        return self.course.stage

    @property
    def places(self) -> int:
        """How many options the result was to choose."""
        return max(min(self.terms.places, len(self.outcome.standings) if self.outcome else 0), 1)

    @property
    def chosen(self) -> tuple[str, ...]:
        """The winners, or all of a shortlist. Until a tie is broken, all who are in it."""
        if self.outcome is None:
            return ()
        if self.outcome.own:
            return self.outcome.winners
        top = [standing.name for standing in self.outcome.standings[: self.places]]
        names = self.outcome.winners if self.places == 1 or self.outcome.tie else top
        return tuple(name for name in names if name not in self.outcome.unseated)

    @property
    def is_deciding(self) -> bool:
        return self.course.deciding_since is not None

    @property
    def waits(self) -> bool:
        """Until its deadline, unless nobody at all could change its outcome."""
        return not (self.terms.early or self.is_deciding)

    @property
    def open_since(self) -> float:
        return max(self.course.reopened_at or self.opened_at, self.course.voting_from)

    @property
    def next_deadline(self) -> float:
        return self.course.voting_from if self.is_nominating else self.deadline

    @property
    def size(self) -> int | None:
        """How many people could vote, guests included, if that is known."""
        is_unbounded = self.guests.is_open or (
            self.guests.is_shared and not self.roll.excludes_some
        )
        return None if self._in_room is None or is_unbounded else self._known_size

    @property
    def _in_room(self) -> int | None:
        return self.roll.size_in(self.place.size)

    @property
    def _known_size(self) -> int:
        return (self._in_room or 0) + self.guests.named + self.guests.unnamed

    @property
    def needed_turnout(self) -> int:
        known = 0 if self._in_room is None else self._known_size
        share = math.ceil(round(self.terms.turnout_share * known, 9))
        return max(self.terms.minimum_turnout, share)

    def absent(self, turnout: int) -> int | None:
        """How many more could vote, if the room's size is known."""
        return None if self.size is None else max(self.size - turnout, 0)

    @property
    def is_open(self) -> bool:
        return self.stage not in (Stage.CLOSED, Stage.CANCELLED)

    @property
    def is_nominating(self) -> bool:
        return self.stage == Stage.NOMINATING

    @property
    def live(self) -> list[int]:
        return [index for index, option in enumerate(self.options) if not option.removed]

    @property
    def names(self) -> list[str]:
        return [option.name for option in self.options if not option.removed]

    def names_of(self, options: Iterable[int]) -> list[str]:
        return [self.options[option].name for option in options]

    @property
    def seed(self) -> int:
        return zlib.crc32(self.id.encode())

    @property
    def is_tied(self) -> bool:
        if self.outcome is None or (self.outcome.own and not self.outcome.tie):
            return False
        return bool(self.outcome.tie.left) if self.outcome.tie else len(self.chosen) > self.places

    @property
    def chosen_slot(self) -> Option | None:
        """If one time was chosen, and nothing beside it."""
        chosen = (*self.past.already_chosen, *self.chosen)
        return next((o for o in self.options if (o.name,) == chosen and o.slot), None)

    @property
    def lot_order(self) -> list[int]:
        """The live options as the engine has them, so that the typed order decides nothing.

        The moment of opening draws the order. A result keeps the one that it was counted in.
        """
        if self.outcome and self.outcome.standings:
            places = {name: place for place, name in enumerate(self.outcome.lot)}
            return sorted(self.live, key=lambda option: places.get(self.options[option].name, 0))

        def drawn(option: int) -> bytes:
            ticket = f"{self.opened_at:.6f} {self.options[option].name!a}"
            return hashlib.sha256(ticket.encode()).digest()

        return sorted(self.live, key=drawn)

    def has_member(self, person: int) -> bool:
        return person in self.members and not self.members[person].left
