"""How many voters cast a ballot, and what each of them weighs."""

from collections.abc import Callable
from functools import partial

from regretless_bot.ballotfiles.faults import Unreadable, quoted
from regretless_bot.reading import numbers

MAX_BALLOTS = 10_000_000


def read_count(text: str, where: str) -> int:
    """How many voters cast one ranking."""
    # A float takes any length of digits, and is exact far beyond the limit.
    count = float(text) if text.isdecimal() else _number(numbers.read_count, text, where)
    if count is None:
        raise Unreadable(where, f"{quoted(text)} is not a whole number of voters.")
    if count > MAX_BALLOTS:
        raise Unreadable(where, f"more than {MAX_BALLOTS:,} ballots.")
    return int(count)


def read_weight(text: str, where: str) -> float:
    """2, 1.5, 1,5, 3/2, 60% or 1,200.50. Programs write 1.250, so a point is a decimal one."""
    plain = partial(numbers.read_number, has_decimals=True if "." in text else None)
    weight = _number(numbers.read_share if "%" in text or "/" in text else plain, text, where)
    if weight is None or (weight and not 1e-6 <= weight <= 1e9):
        raise Unreadable(
            where,
            f"{quoted(text) if text else 'an empty cell'} is not a weight. Write a number such as "
            "1, 2.5 or 60%, from 0.000001 to 1000000000, or 0 to leave the ballot out.",
        )
    return weight


def _number(read: Callable[[str], float | None], text: str, where: str) -> float | None:
    try:
        return read(text)
    except numbers.AmbiguousNumber as error:
        raise Unreadable(where, str(error)) from None
