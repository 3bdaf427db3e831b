"""What every ballot format is parsed into."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, groupby
from typing import NamedTuple

from regretless.errors import RegretlessError
from regretless.names import MAX_OPTIONS
from regretless.orders import Tiers
from regretless_bot.reading import numbers
from regretless_bot.votes.spelling import tidy

MAX_BALLOTS = 10_000_000

SKIPPED = "a skipped rank, and the later choices move up"
REPEATED = "an option ranked more than once, which keeps its best place"


class CastRanking(NamedTuple):
    """One line or row of a file: a ranking of option numbers, cast by `times` voters."""

    where: str
    tiers: Tiers
    times: int = 1
    voter: str = ""
    weight: float = 1
    """Of each of those voters."""
    last: Sequence[int] = ()
    """An option that is under all the others, even those that `tiers` leaves out."""
    availability: Mapping[str, Sequence[str]] | None = None
    """In a date poll, the names marked "yes", "maybe" and "no"."""

    def is_marked(self) -> bool:
        return bool(self.tiers or self.availability)


@dataclass
class ParsedFile:
    read_as: str
    """The format, and for a table the columns used."""
    options: Sequence[str] = ()
    title: str = ""
    seats: int | None = None
    points: Sequence[float] = ()
    """For each place, if the file states them."""
    unranked: str = "below"
    """What the format says of options left off a ballot: "below", "tied" last or "unknown"."""
    ties_are_overvotes: bool = False
    """Whether the format is one of public elections, where equal ranks are a voter's mistake."""
    free_text: str = ""
    """The format's name, if people typed the rankings as they liked."""
    has_signs: bool = True
    """Whether anything but a comma or a new line stands between their options."""
    cast: list[CastRanking] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    """The rows and columns of a table that hold no part of a ballot."""
    notes: list[str] = field(default_factory=list)
    _treated: Counter[str] = field(default_factory=Counter)
    _first_treated: dict[str, str] = field(default_factory=dict)

    def add(self, ranking: CastRanking, treated: Iterable[str] = ()) -> None:
        """Keep a ballot as it was marked: an empty tier is a skipped rank, and options may repeat.

        `treated` is whatever else was irregular about it, and what was done.
        """
        tiers, treatments = ranking.tiers, list(treated)
        if ranking.last and any(ranking.last[0] in tier for tier in tiers):
            ranking, treatments = ranking._replace(last=()), [*treatments, REPEATED]
        if len(tiers) == 1 and len(tiers[0]) == 1 and not treatments:
            self.cast.append(ranking)
            return
        marked = list(chain.from_iterable(tiers))
        if not all(tiers):
            filled = [tier for tier in tiers if tier]
            treatments += [] if all(tiers[: len(filled)]) else [SKIPPED]
            tiers = filled
        if len(set(marked)) < len(marked):
            treatments.append(REPEATED)
            tiers = _first_mentions(tiers)
        for treatment in dict.fromkeys(treatments):
            self._treated[treatment] += ranking.times
            self._first_treated.setdefault(treatment, ranking.where)
        self.cast.append(ranking if tiers is ranking.tiers else ranking._replace(tiers=tiers))

    def state_points(self, points: list[float], places: int) -> None:
        if len(points) == places and points == sorted(points, reverse=True) != sorted(points):
            self.points = points
        elif points:
            self.notes.append(
                "It speaks of points, but not of falling points for every place, so they are not "
                "used. Give them with --rule, as in --rule 5,3,1."
            )

    def treatments(self) -> list[str]:
        return [
            f"{count:,} {'ballot has' if count == 1 else 'ballots have'} {treatment} "
            f"(first at {self._first_treated[treatment]})."
            for treatment, count in self._treated.items()
        ]

    def remove_options(self, gone: Collection[int], reason: str) -> None:
        if not gone:
            return
        self.notes.append(f"{reason}: {listed([quoted(self.options[x]) for x in sorted(gone)])}.")
        kept = [option for option in range(len(self.options)) if option not in gone]
        numbers = {option: number for number, option in enumerate(kept)}
        self.options = [self.options[option] for option in kept]
        for index, ranking in enumerate(self.cast):
            tiers = ([numbers[x] for x in tier if x in numbers] for tier in ranking.tiers)
            last = [numbers[x] for x in ranking.last if x in numbers]
            self.cast[index] = ranking._replace(tiers=list(filter(None, tiers)), last=last)

    def place_lasts(self) -> None:
        """With at most one option between the top places and the last, the ranking is whole."""
        for index, ranking in enumerate(self.cast):
            if ranking.last:
                between = {*range(len(self.options))}.difference(ranking.last, *ranking.tiers)
                if len(between) < 2:
                    tiers = [*ranking.tiers, *([x] for x in between), ranking.last]
                    self.cast[index] = ranking._replace(tiers=tiers, last=())


class TextFormat(NamedTuple):
    """A format that is read line by line."""

    suffixes: tuple[str, ...]
    recognises: Callable[[str], object]
    """Whether the start of a file with another suffix is in this format."""
    read: Callable[[str], ParsedFile]


class Unreadable(RegretlessError):
    """A fault at one place in a file, such as "row 7". `read_ballots` adds the file's name."""

    def __init__(self, where: str, cause: str) -> None:
        super().__init__(f"{where}: {cause}")


class TooManyOptions(Unreadable):
    """Whoever reads the file may have a lower limit to report."""

    def __init__(self, where: str, advice: str = "", most: int = MAX_OPTIONS) -> None:
        super().__init__(where, f"more than {most} options.{advice}")
        self.where = where


def filled_lines(text: str) -> Iterator[tuple[str, str]]:
    """Where each line that holds anything stands, and its text."""
    lines = enumerate(map(str.strip, text.split("\n")), 1)
    return ((f"line {number}", line) for number, line in lines if line)


def tiers_by_place(places: Iterable[tuple[float, int]]) -> list[list[int]]:
    """From pairs of a place and an option. The lowest place is best."""
    tiers = groupby(sorted(places), key=lambda pair: pair[0])
    return [[option for _, option in tier] for _, tier in tiers]


def distinct_names(names: Iterable[tuple[object, str]]) -> list[str]:
    """From pairs of a number and a name. Several candidates may be called "Write-In"."""
    options: list[str] = []
    for number, text in names:
        name = tidy(text)
        while not name or name in options:
            name = f"{name} #{number}".strip()
        options.append(name)
    return options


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


def check_option_count(count: int, where: str) -> None:
    if count > MAX_OPTIONS:
        raise TooManyOptions(where)


def quoted(text: str) -> str:
    """A file's own text inside a message: short, and without terminal control codes."""
    return repr(text if len(text) <= 60 else text[:59] + "…")


def listed(texts: Iterable[str], most: int = 8) -> str:
    items = list(texts)
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + more


def _first_mentions(tiers: Tiers) -> Tiers:
    seen: set[int] = set()
    kept = []
    for tier in tiers:
        if new := [option for option in dict.fromkeys(tier) if option not in seen]:
            kept.append(new)
            seen.update(new)
    return kept
