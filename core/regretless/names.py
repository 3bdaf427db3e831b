"""Checks on the names and numbers that callers pass in."""

from collections import Counter
from collections.abc import Collection, Container, Iterable, Mapping, MappingView, Set
from contextlib import suppress
from decimal import Decimal
from itertools import islice
from numbers import Integral, Real
from typing import cast

from regretless.errors import RegretlessError

MAX_OPTIONS = 64  # A set of options fits one machine word.
MAX_VOTERS = 10_000
_LARGEST = 1e12


def checked_name(name: object, kind: str) -> str:
    if not isinstance(name, str) or not name.strip():
        raise RegretlessError(f"Each {kind} needs a name, as text. Got {name!r}.")
    return name


def checked_names(names: Iterable[str], kind: str, limit: int) -> tuple[str, ...]:
    if isinstance(names, str | bytes) or not isinstance(names, Iterable):
        raise RegretlessError(f"Give the {kind}s as a list of names. Got {names!r}.")
    listed = tuple(checked_name(name, kind) for name in islice(names, limit + 1))
    check_room(len(listed), kind, limit)
    check_distinct(listed, kind)
    return listed


def checked_options(options: Iterable[str]) -> tuple[str, ...]:
    if isinstance(options, set | frozenset):  # Their order, which breaks ties, would vary.
        raise RegretlessError("Give the options as a list of names, not as a set.")
    listed = checked_names(options, "option", MAX_OPTIONS)
    if len(listed) < 2:
        raise RegretlessError("A vote needs at least 2 options.")
    return listed


def check_newcomer(name: str, voters: Collection[str]) -> None:
    if checked_name(name, "voter") in voters:
        raise RegretlessError(f"The voter {name!r} is already in the vote.")
    check_room(len(voters) + 1, "voter", MAX_VOTERS)


def check_statement(voter: str, statement: object, given: int) -> None:
    if not isinstance(statement, int) or not -given <= statement < given:
        raise RegretlessError(f"There is no such answer to take back: {voter!r} has given {given}.")


def check_ordered(ranking: object) -> None:
    """Refuse what can be iterated, but not from best to worst."""
    if hasattr(ranking, "keys") or isinstance(ranking, MappingView):
        raise RegretlessError(
            f"A ranking is a list of names, best first, not a {type(ranking).__name__}. "
            "For scores by name, pass sorted(scores.keys(), key=scores.get, reverse=True); "
            "for places, leave out reverse. Put names that are level in one set."
        )
    if isinstance(ranking, str | bytes | Set) or not isinstance(ranking, Iterable):
        raise RegretlessError(f"A ranking is a list of names, best first. Got {ranking!r}.")


def check_room(count: int, kind: str, limit: int) -> None:
    if count > limit:
        raise RegretlessError(f"A vote can have at most {limit:,} {kind}s.")


def check_distinct(names: Iterable[str], kind: str) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise RegretlessError(f"The {kind} {name!r} is repeated.")


def unknown_name(name: object, kind: str) -> RegretlessError:
    return RegretlessError(f"Unknown {kind} {name!r}.")


def known_name(name: object, known: Container[object], kind: str) -> str:
    if not isinstance(name, str) or name not in known:
        raise unknown_name(name, kind)
    return name


def checked_exclusions(exclude: object, voters: Container[str], *others: str | None) -> set[str]:
    """The voters who are not to be asked. Any `others` must be in the vote too."""
    if not isinstance(exclude, Iterable):
        raise RegretlessError(f"Give exclude as a list of voters' names. Got {exclude!r}.")
    for name in others:
        if name is not None:
            known_name(name, voters, "voter")
    listed = [exclude] if isinstance(exclude, str) else exclude
    return {known_name(name, voters, "voter") for name in listed}


def checked_skips(skipped: object) -> dict[str, list[frozenset[str]]]:
    """It may name voters and options that have left."""
    if not skipped:
        return {}
    if isinstance(skipped, Mapping):
        with suppress(TypeError):
            skips = {voter: list(questions) for voter, questions in skipped.items()}
            if not any(isinstance(shown, str) for each in skips.values() for shown in each):
                return {voter: list(map(frozenset, each)) for voter, each in skips.items()}
    raise RegretlessError(
        "Give skipped as a mapping from a voter's name to a list of sets of options. "
        f"Got {skipped!r}."
    )


def checked_number(value: object, what: str) -> float:
    if isinstance(value, bool) or not isinstance(value, Real | Decimal):
        raise RegretlessError(f"{what} must be a number. Got {value!r}.")
    if value != value or not -_LARGEST <= cast(float, value) <= _LARGEST:
        raise RegretlessError(f"{what} must be a number between -{_LARGEST:g} and {_LARGEST:g}.")
    return float(value)


def checked_choices(max_choices: object) -> int | None:
    if max_choices is None:
        return None
    if not isinstance(max_choices, Integral) or int(max_choices) < 2:
        raise RegretlessError(f"max_choices must be 2 or more. Got {max_choices!r}.")
    return int(max_choices)


def checked_seed(seed: object) -> int:
    if not isinstance(seed, Integral):
        raise RegretlessError(f"seed must be a whole number. Got {seed!r}.")
    return int(seed) % 2**64
