"""What a vote is to be. Stored as JSON, so a new field needs a default."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from regretless_bot import limits
from regretless_bot.limits import Refusal
from regretless_bot.votes.repeats import Repeat
from regretless_bot.wording import openings

APPROVAL, PROPORTIONAL, RUNOFF = "approval", "proportional", "instant-runoff"
SCOTTISH = "stv"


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
    turnout_share: float = 0
    """Of the chat, if its size is known."""
    early: bool = False
    """Close once it is settled among those who have voted, whoever is absent."""
    shuffle: bool = False
    """Each member sees the options in an order of their own."""
    time_zone: str = "UTC"
    quiet_hours: tuple[int, int] | None = None
    """Start and end, in minutes after midnight."""
    anyone_opens: bool = False
    additive: bool = False
    is_for_times: bool = False
    """Its options are slots, and so are any that are added."""
    nominations: float = 0
    """For how long members put options forward. `duration` counts from the end of that."""
    most_nominations: int = 0
    nominations_each: int = 0
    """Either is 0 for no limit."""
    repeat: Repeat | None = None
    rest_winners: int = 0
    """For how many rounds of a series a winner is left off the list."""
    take_turns: bool = False
    language: str = ""
    """Of names that the bot makes up, such as those of slots."""
    has_own_language: bool = False
    """Messages to the room are in `language` too, whatever the room's."""
    guests: tuple[str, ...] = ()
    open_link: bool = False
    """Whom to make links for. Once the vote is open, only the links know."""

    @property
    def without_guests(self) -> "Terms":
        return replace(self, guests=(), open_link=False)

    @property
    def places(self) -> int:
        """How many options are to be chosen."""
        count = self.goal.removeprefix("top")
        return int(count) if count.isdigit() else 1

    def language_in(self, room_language: str | None) -> str | None:
        return self.language if self.has_own_language else room_language

    @property
    def is_approval(self) -> bool:
        """Members mark the options, and do not rank them."""
        return self.rule == APPROVAL

    @property
    def is_proportional(self) -> bool:
        return self.rule in (PROPORTIONAL, SCOTTISH)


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
    for option in options:
        check_length(option.name, limits.MAX_OPTION_NAME)
        check_length(option.note, limits.MAX_NOTE)


def check_length(text: str, limit: int) -> None:
    if len(text) > limit:
        raise Refusal(openings.TOO_LONG.format(start=text[:30], limit=limit))
