"""What a roll is made of. Stored as JSON, so a new field needs a default."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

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


Guest = Annotated[Entry, BeforeValidator(lambda it: {"name": it} if isinstance(it, str) else it)]
"""Databases up to format 3 hold only a name."""


@dataclass(frozen=True)
class Weights:
    """Of a roll that is too long to keep in a vote: those that are not 1, taken together."""

    count: int = 0
    surplus: float = 0
    """How much more than one each they weigh. It may be negative."""

    @classmethod
    def of(cls, weights: Iterable[float]) -> "Weights":
        others = [exact(weight) for weight in weights if weight != 1]
        return cls(len(others), float(sum(others) - len(others)))


@dataclass(frozen=True)
class Roll:
    """Who in a chat may vote, and with what weight. Guests come on top."""

    entries: tuple[Entry, ...] = ()
    is_limited: bool = False
    """To its entries. If not, these are only the people who have a weight."""
    size: int | None = None
    """If it is the chat as it was when the vote opened: how many of those are left."""
    latecomers: tuple[int, ...] = ()
    """Have joined the chat since."""


def exact(weight: float) -> Fraction:
    """As it was typed: 0.1 is a tenth."""
    return round(Fraction(weight), limits.WEIGHT_DECIMALS)


def check_weight(name: str, weight: float) -> None:
    if not (0 < weight <= limits.MAX_WEIGHT and float(exact(weight)) == weight):
        most, decimals = limits.MAX_WEIGHT, limits.WEIGHT_DECIMALS
        raise Refusal(rolls.BAD_WEIGHT.format(name=name, most=most, decimals=decimals))
