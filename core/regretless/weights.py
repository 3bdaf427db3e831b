"""How much each voter counts, and sums of such weights."""

import math
from collections.abc import Collection, Mapping

import numpy as np

from regretless.errors import RegretlessError
from regretless.names import checked_number, unknown_name
from regretless.profile import Floats
from regretless.sentences import _

_SIGNIFICANT_DIGITS = 13
_LIGHTEST, _HEAVIEST = 1e-6, 1e9


def checked_weight(voter: str, weight: object) -> float:
    number = checked_number(weight, f"The weight of the voter {voter!r}")
    if not _LIGHTEST <= number <= _HEAVIEST:
        raise RegretlessError(
            _("The weight of the voter {voter!r} must be from 0.000001 to 1,000,000,000.").format(
                voter=voter
            )
        )
    return number


def checked_weights(weights: object, voters: Collection[str]) -> dict[str, float]:
    if weights is None:
        return {}
    if not isinstance(weights, Mapping):
        raise RegretlessError("Give voter_weight as a mapping from a voter's name to a number.")
    for voter in weights:
        if voter not in voters:
            raise unknown_name(voter, "voter")
    checked = {voter: checked_weight(voter, weight) for voter, weight in weights.items()}
    return {voter: weight for voter, weight in checked.items() if weight != 1}


def checked_absent(absent: object, name: str = "absent") -> int:
    if isinstance(absent, bool) or not isinstance(absent, int | np.integer) or absent < 0:
        raise RegretlessError(f"{name} must be a whole number, 0 or more. Got {absent!r}.")
    return int(checked_number(absent, name))


def check_visit(voter: str | None, last_visit: bool, expected: int, comeback: float) -> None:
    if not 0 <= checked_number(comeback, "comeback") <= 1:
        raise RegretlessError(f"comeback is a chance from 0 to 1. Got {comeback!r}.")
    if (checked_absent(expected, "expected") or comeback) and not last_visit:
        raise RegretlessError("expected and comeback go with last_visit=True.")
    if last_visit and voter is None:
        raise RegretlessError("last_visit needs the voter whose visit it is, as voter=.")


def without_noise(sums: Floats, largest: float) -> Floats:
    """Drop floating-point noise, so that 0.1 + 0.2 draws level with 0.3."""
    return np.round(sums, _SIGNIFICANT_DIGITS - math.ceil(math.log10(largest or 1))) + 0.0
