"""What every ballot format is parsed into."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, groupby
from typing import NamedTuple

from regretless.orders import Tiers
from regretless_bot.ballotfiles.faults import listed, quoted

SKIPPED = "a skipped rank, and the later choices move up"
REPEATED = "an option ranked more than once, which keeps its best place"

NO_OPINION = (
    "'No opinion', which counts for neither side under Borda and head-to-head rules, and "
    "otherwise as unranked"
)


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
    aside: Sequence[int] = ()
    """Options marked "No opinion"."""

    def is_marked(self) -> bool:
        return bool(self.tiers or self.availability)


@dataclass
class ParsedFile:
    read_as: str
    """The format, and for a table the columns used."""
    options: Sequence[str] = ()
    title: str = ""
    description: str = ""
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
        treatments += [NO_OPINION] if ranking.aside else []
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
            last, aside = (
                [numbers[x] for x in each if x in numbers] for each in (ranking.last, ranking.aside)
            )
            left = list(filter(None, tiers))
            self.cast[index] = ranking._replace(tiers=left, last=last, aside=aside)

    def place_lasts(self) -> None:
        """With at most one option between the top places and the last, the ranking is whole."""
        for index, ranking in enumerate(self.cast):
            if ranking.last:
                between = {*range(len(self.options))}.difference(ranking.last, *ranking.tiers)
                if len(between) < 2:
                    tiers = [*ranking.tiers, *([x] for x in between), ranking.last]
                    self.cast[index] = ranking._replace(tiers=tiers, last=())


def filled_lines(text: str) -> Iterator[tuple[str, str]]:
    """Where each line that holds anything stands, and its text."""
    lines = enumerate(map(str.strip, text.split("\n")), 1)
    return ((f"line {number}", line) for number, line in lines if line)


def tiers_by_place(places: Iterable[tuple[float, int]]) -> list[list[int]]:
    """From pairs of a place and an option. The lowest place is best."""
    tiers = groupby(sorted(places), key=lambda pair: pair[0])
    return [[option for _, option in tier] for _, tier in tiers]


def _first_mentions(tiers: Tiers) -> Tiers:
    seen: set[int] = set()
    kept = []
    for tier in tiers:
        if new := [option for option in dict.fromkeys(tier) if option not in seen]:
            kept.append(new)
            seen.update(new)
    return kept
