"""What a roll is made of. Stored as JSON, so a new field needs a default."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import BeforeValidator

from regretless_bot import limits
from regretless_bot.limits import Refusal
from regretless_bot.wording import rolls


@dataclass(frozen=True)
class Entry:
    """Somebody on a roll."""

    name: str
    address: str = ""
    """For mail."""
    weight: float = 1
    person: int | None = None
    """In a chat: who it is, once that is known."""
    is_own_name: bool = False
    """It is from their profile, and no organiser typed it."""


Guest = Annotated[Entry, BeforeValidator(lambda it: {"name": it} if isinstance(it, str) else it)]
"""Databases up to format 3 hold only a name."""


@dataclass(frozen=True)
class Weights:
    """Of a roll that is too long to keep in a vote: those that are not 1, taken together."""

    count: int = 0
    surplus: float = 0
    """How much more than one each they weigh. It may be negative."""
    are_whole: bool = True
    fewest: int = 0
    """How many share the rarest of them."""

    @classmethod
    def of(cls, weights: Iterable[float]) -> "Weights":
        others = [exact(weight) for weight in weights if weight != 1]
        are_whole = all(weight.denominator == 1 for weight in others)
        fewest = min(Counter(others).values(), default=0)
        return cls(len(others), float(sum(others) - len(others)), are_whole, fewest)


class Circle(StrEnum):
    """Who in a chat may vote, unless they are named."""

    EVERYONE = "everyone"
    PRESENT = "present"
    """Those who were in it when the vote opened."""
    REGULARS = "regulars"
    """Everyone may, but the vote waits only for those who usually do."""


@dataclass(frozen=True)
class Claim:
    """Somebody who may be meant by an entry. An organiser has to say."""

    person: int
    name: str = ""
    places: tuple[int, ...] = ()
    """Indices of entries. Empty once the answer is no."""
    doubt: Literal["taken", "renamed", "unclear"] = "unclear"

    @property
    def ticket(self) -> int:
        """Names it in a button."""
        return self.person % 10**12


@dataclass(frozen=True)
class Roll:
    """Who in a chat may vote, and with what weight. Guests come on top."""

    entries: tuple[Entry, ...] = ()
    """The named come first. A regular has no name."""
    is_limited: bool = False
    """To its entries. If not, these are only the people who have a weight."""
    circle: Circle = Circle.EVERYONE
    for_guests: tuple[Entry, ...] = ()
    """Weights that outrank those of their links."""
    claims: tuple[Claim, ...] = ()
    was_in: dict[int, bool] = field(default_factory=dict)
    """Of those who have come or gone since: whether they were in the chat when the vote opened."""
    away: tuple[int, ...] = ()
    """Those of them who are not in it now."""
    struck: tuple[str, ...] = ()
    """Names that an organiser took off once there were ballots, whether or not they had voted."""

    @property
    def present(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.person not in self.away]

    @property
    def is_disputed(self) -> bool:
        """Whether a place may be held by the wrong person."""
        return any(claim.places and claim.doubt != "unclear" for claim in self.claims)

    @property
    def excludes_some(self) -> bool:
        return self.circle == Circle.PRESENT or (self.is_limited and self.circle != Circle.REGULARS)

    def size_in(self, chat_size: int | None) -> int | None:
        if self.is_limited:
            return len(self.present)
        if chat_size is None or self.circle != Circle.PRESENT:
            return chat_size
        # Counting down from the chat's size keeps it high enough if an arrival goes unreported.
        late = [person for person, was_in in self.was_in.items() if not was_in]
        return chat_size - sum(person not in self.away for person in late)

    def entry_of(self, person: int) -> Entry | None:
        return next((entry for entry in self.entries if entry.person == person), None)

    def admits(self, person: int) -> bool:
        if self.circle == Circle.PRESENT:
            return self.was_in.get(person, True)
        return not self.is_limited or self.entry_of(person) is not None

    def weight_of(self, person: int) -> float:
        return entry.weight if (entry := self.entry_of(person)) else 1

    def weight_of_guest(self, name: str, by_link: float) -> float:
        return next((each.weight for each in self.for_guests if each.name == name), by_link)

    def after_moves(self, came: Collection[int], went: Collection[int]) -> "Roll":
        """Safe to repeat: a platform may report one move twice."""
        if self.circle != Circle.PRESENT:
            came, went = ([*filter(self.entry_of, people)] for people in (came, went))
        was_in = dict.fromkeys(came, False) | dict.fromkeys(went, True) | self.was_in
        away = {*self.away, *went}.difference(came)
        return replace(self, was_in=was_in, away=tuple(sorted(away)))

    def without(self, person: int) -> "Roll":
        """For someone who is to be forgotten. That does not let a latecomer in."""
        moved = person if self.admits(person) or self.circle != Circle.PRESENT else None
        return replace(
            self,
            entries=freed(self.entries, person),
            claims=tuple(each for each in self.claims if each.person != person),
            was_in={each: was_in for each, was_in in self.was_in.items() if each != moved},
            away=tuple(each for each in self.away if each != moved),
        )


def freed(entries: Iterable[Entry], person: int) -> tuple[Entry, ...]:
    """Without this person. A name that an organiser typed stays, for anyone whom it fits."""
    kept = (
        Entry("?" if each.is_own_name else each.name, each.address, each.weight)
        if each.person == person
        else each
        for each in entries
    )
    return tuple(each for each in kept if each.name or each.person)


@lru_cache(maxsize=2 * limits.MAX_MEMBERS)
def exact(weight: float) -> Fraction:
    """As it was typed: 0.1 is a tenth."""
    return round(Fraction(weight), limits.WEIGHT_DECIMALS)


def check_weight(name: str, weight: float) -> None:
    if not (0 < weight <= limits.MAX_WEIGHT and float(exact(weight)) == weight):
        most, decimals = limits.MAX_WEIGHT, limits.WEIGHT_DECIMALS
        raise Refusal(rolls.BAD_WEIGHT.format(name=name, most=most, decimals=decimals))
