"""What a vote is to be. Stored as JSON, so a new field needs a default."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from regretless_bot import limits
from regretless_bot.limits import Refusal
from regretless_bot.votes.roll import Entry, freed
from regretless_bot.votes.settings import Access, Asking, Counting, Repeating, Timing
from regretless_bot.votes.spelling import fold
from regretless_bot.wording import guests, motions, openings, pictures

APPROVAL, PROPORTIONAL, RUNOFF = "approval", "proportional", "instant-runoff"
SCOTTISH, MOTION = "stv", "motion"
SHARING = "sharing"
NEED_POINTS = ("threshold", "confidence")
"""Settings that mean nothing under a rule without scores."""


@dataclass(frozen=True)
class Terms(Timing, Counting, Asking, Access, Repeating):
    """How a vote is run. A group's defaults are terms too."""

    is_for_times: bool = False
    """Its options are slots, and so are any that are added."""

    @property
    def without_guests(self) -> "Terms":
        return replace(self, guests=(), open_link=False)

    def without(self, person: int) -> "Terms":
        """For someone who is to be forgotten."""
        return replace(self, voters=freed(self.voters, person), votes=freed(self.votes, person))


@dataclass(frozen=True)
class Slot:
    """Whole days run from midnight in the group's zone to the midnight after the last."""

    start: float
    end: float | None = None
    is_all_day: bool = False
    note: str = ""


@dataclass(frozen=True)
class Option:
    name: str
    note: str = ""
    head_start: float = 0
    weight: float = 1
    attributes: dict[str, str | float] = field(default_factory=dict)
    removed: bool = False
    slot: Slot | None = None
    price: float | None = None
    """Of a combination from a catalogue. It is worded for each reader."""
    cost: float | None = None
    """Of a project, to be paid out of a budget."""
    currency: str = ""
    picture: str = ""
    """Its id in storage."""
    capacity: int | None = None
    """As it was stated, where options are shared out."""

    @property
    def room(self) -> int:
        """For so many people."""
        return self.capacity or 1

    is_stock: bool = False
    """One of a motion's choices. It is named in English, and worded for each reader."""


MOTION_OPTIONS = tuple(Option(name, is_stock=True) for name in motions.CHOICES)


@dataclass(frozen=True)
class Spec:
    title: str
    options: tuple[Option, ...]
    terms: Terms
    deadline: float
    catalogue: str | None = None
    description: str = ""


def check_options(options: Sequence[Option]) -> None:
    if len(options) > limits.MAX_OPTIONS:
        raise Refusal(openings.TOO_MANY_OPTIONS.format(limit=limits.MAX_OPTIONS))
    if sum(bool(option.picture) for option in options) > limits.MAX_PICTURES:
        raise Refusal(pictures.TOO_MANY.format(limit=limits.MAX_PICTURES))
    for option in options:
        check_length(option.name, limits.MAX_OPTION_NAME)
        check_length(option.note, limits.MAX_NOTE)


def check_length(text: str, limit: int) -> None:
    if len(text) > limit:
        raise Refusal(openings.TOO_LONG.format(start=text[:30], limit=limit))


def check_guests(entries: Sequence[Entry]) -> None:
    """Two may share a name if their addresses tell them apart."""
    if len(entries) > limits.MAX_GUESTS:
        raise Refusal(guests.TOO_MANY.format(limit=limits.MAX_GUESTS))
    seen: dict[str, set[str]] = {}
    for entry in entries:
        name, address = entry.name, entry.address.lower()
        if len(name) > limits.MAX_GUEST_NAME:
            raise Refusal(openings.TOO_LONG.format(start=name[:20], limit=limits.MAX_GUEST_NAME))
        namesakes = seen.setdefault(fold(name), set())
        if namesakes and (not address or not namesakes.isdisjoint({address, ""})):
            raise Refusal(guests.NAMED_TWICE.format(name=name))
        namesakes.add(address)
