"""What every ballot format is parsed into."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, groupby
from typing import NamedTuple

from regretless.errors import RegretlessError
from regretless.names import MAX_OPTIONS
from regretless.orders import Tiers
from regretless_bot.votes.spelling import fold, tidy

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


@dataclass
class ParsedFile:
    read_as: str
    """The format, and for a table the columns used."""
    options: Sequence[str] = ()
    title: str = ""
    seats: int | None = None
    unranked: str = "below"
    """What the format says of options left off a ballot: "below", "tied" last or "unknown"."""
    ties_are_overvotes: bool = False
    """Whether the format is one of public elections, where equal ranks are a voter's mistake."""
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
    if not text.isdecimal():
        # As spreadsheets write whole numbers: 12.0, 12,00, 1,200 or 1.2E+03.
        if re.fullmatch(r"\d(?:\.\d+)?E\+0\d", text):
            text = f"{float(text):.12g}"
        if not (whole := re.fullmatch(r"(\d{1,3}(?:[,\s]\d{3})+|\d+)(?:[.,]00?)?", fold(text))):
            raise Unreadable(where, f"{quoted(text)} is not a whole number of voters.")
        text = re.sub(r"\D", "", whole[1])
    if len(text) > 20 or int(text) > MAX_BALLOTS:
        raise Unreadable(where, f"more than {MAX_BALLOTS:,} ballots.")
    return int(text)


def read_weight(text: str, where: str) -> float:
    """2, 1.5, 1,5, 3/2, 60% or 1,200.50."""
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):
        raise Unreadable(
            where,
            f"the comma in the weight {quoted(text)} can be read in two ways. Write "
            f"{text.replace(',', '')} if it marks thousands, or else use a decimal point.",
        )
    bare = re.sub(r" ?%$", "/100", fold(text))
    if re.fullmatch(r"[1-9]\d{0,2}(?:[, ]\d{3})+(?:\.\d+)?", bare):
        bare = re.sub("[, ]", "", bare)
    match = re.fullmatch(r"(\d+(?:[.,]\d*)?(?:e[-+]?\d+)?|\.\d+)(?:/([1-9]\d{0,17}))?", bare)
    weight = float(match[1].replace(",", ".")) / int(match[2] or 1) if match else -1
    if weight and not 1e-6 <= weight <= 1e9:
        raise Unreadable(
            where,
            f"{quoted(text) if text else 'an empty cell'} is not a weight. Write a number such as "
            "1, 2.5 or 60%, from 0.000001 to 1000000000, or 0 to leave the ballot out.",
        )
    return weight


def check_option_count(count: int, where: str) -> None:
    if count > MAX_OPTIONS:
        raise TooManyOptions(where)


def quoted(text: str) -> str:
    """A file's own text inside a message: short, and without terminal control codes."""
    return repr(text if len(text) <= 60 else text[:59] + "…")


def listed(items: Sequence[str], most: int = 8) -> str:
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
