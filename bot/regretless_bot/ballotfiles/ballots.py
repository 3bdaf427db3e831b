"""The one reader of ballot files, for every command that takes one."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from regretless.aggregation.rankings import stacked
from regretless.errors import RegretlessError
from regretless.names import MAX_OPTIONS
from regretless.no_opinion import levelled, sunk
from regretless.orders import Relation, aside_of, incomparable, matrices_of
from regretless.profile import Floats, Integers, Profile
from regretless.rule import Rule
from regretless_bot.ballotfiles.checks import (
    apply_hints,
    check_not_a_motion,
    check_size,
    check_text,
    doubts,
    source_of,
)
from regretless_bot.ballotfiles.faults import TooManyOptions, Unreadable, listed
from regretless_bot.ballotfiles.formats.export_record import take_record
from regretless_bot.ballotfiles.formats.known import PABULIB, text_format_of
from regretless_bot.ballotfiles.formats.pabulib import BudgetFile, read_budget
from regretless_bot.ballotfiles.formats.scottish import read_scottish
from regretless_bot.ballotfiles.formats.vote_csv import (
    ExportedTerms,
    is_exported_vote,
    read_vote,
    without_tie_break,
)
from regretless_bot.ballotfiles.hints import Hints
from regretless_bot.ballotfiles.parsed import CastRanking, ParsedFile
from regretless_bot.ballotfiles.tables import read_form
from regretless_bot.ballotfiles.tables.long_table import read_long_table
from regretless_bot.reading import tables
from regretless_bot.reading.cells import Sheet

UNRANKED = ("below", "unknown")


@dataclass(frozen=True, eq=False)
class BallotFile:
    options: tuple[str, ...]
    title: str
    at_least: Relation
    """One order per line or row of the file."""
    counts: Integers
    """How many voters hold each order."""
    weights: Floats
    """The weight of each of those voters."""
    sources: Sequence[str]
    """Whose each order is, or where it stands: "Ann (row 2)", "line 31"."""
    read_as: str
    """The format, and for a table the columns used."""
    notes: Sequence[str] = ()
    """What the reader left out or had doubts about. Commands show these."""
    terms: ExportedTerms = field(default_factory=ExportedTerms)
    seats: int | None = None
    left_out: Sequence[str] = ()
    """The rows and columns of a table that hold no part of a ballot."""
    cast: Sequence[CastRanking] | None = None
    """None for an exported vote, whose ballots can have any shape."""
    unranked: str = "unknown"
    """What `at_least` makes of options left off a ballot: "below", "tied" last or "unknown"."""
    ties_are_overvotes: bool = False
    aside: Relation | None = None
    """`[row, x]`: it says "No opinion", if any does. `at_least` has such an option unranked."""

    def account(self) -> list[str]:
        """How the file was read, for a person."""
        left_out = [f"Left out: {listed(self.left_out, 20)}."] if self.left_out else []
        return [f"Read as {self.read_as}.", *left_out, *(f"Note: {note}" for note in self.notes)]

    def is_date_poll(self) -> bool:
        return bool(self.cast and self.cast[0].availability)

    def profile(self) -> Profile:
        return self._profile

    @cached_property
    def _profile(self) -> Profile:
        at_least = self.at_least if self.aside is None else levelled(self.at_least, self.aside)
        return self.profile_of(at_least)

    def profile_under(self, rule: Rule, at_least: Relation | None = None) -> Profile:
        """With "No opinion" as that rule counts it, and perhaps another order for each row."""
        if self.aside is None:
            return self.profile() if at_least is None else self.profile_of(at_least)
        at_least = self.at_least if at_least is None else at_least
        is_neutral = rule.no_opinion == "neutral"
        return self.profile_of(levelled(at_least, self.aside) if is_neutral else at_least)

    def profile_of(self, at_least: Relation) -> Profile:
        """The same voters, with another order for each row."""
        weights = None if (self.weights == 1).all() else self.weights
        return Profile.of(self.options, at_least, self.counts, weights)


class Opened(NamedTuple):
    """A file, read once: it may be a pipe."""

    path: Path
    data: bytes
    text: str
    """Empty for a workbook."""
    notes: list[str]

    @classmethod
    def at(cls, path: Path) -> Self:
        with path.open("rb") as file:
            data = file.read(tables.MAX_BYTES + 1)
        text, notes = ("", []) if tables.is_workbook(data) else tables.read_text(data, path.name)
        return cls(path, data, text, list(map(str, notes)))


def read_ballots(
    path: str | Path,
    unranked: str | None = None,
    hints: Hints | None = None,
    most_options: int = MAX_OPTIONS,
) -> BallotFile:
    """Options left off a ballot are "below" those on it, "unknown", or as the format says.

    A caller that takes fewer options than the engine gives `most_options`, for the refusal to name.
    """
    return ballots_in(Opened.at(Path(path)), unranked, hints or Hints(), most_options)


def budget_in(file: Opened, hints: Hints) -> BudgetFile | None:
    """None if it is no Pabulib file."""
    with _naming(file.path.name, MAX_OPTIONS, file.notes):
        if text_format_of(file.text, file.path.suffix.lower(), hints.format) is not PABULIB:
            return None
        budget = read_budget(file.text, hints)
    return replace(budget, notes=[*file.notes, *budget.notes])


def ballots_in(
    file: Opened, unranked: str | None, hints: Hints, most_options: int = MAX_OPTIONS
) -> BallotFile:
    path, data, text, notes = file
    is_workbook = tables.is_workbook(data)
    with _naming(path.name, most_options, notes):
        check_not_a_motion(text)
        text_format = text_format_of(text, path.suffix.lower(), hints.format)
        if hints.sheet and not is_workbook:
            raise RegretlessError("--sheet applies to xlsx workbooks, and this is not one.")
        if text_format and (hints.question or hints.best or hints.places or hints.voter_weight):
            raise RegretlessError(
                "--question, --places, --best and --voter-weight apply to tables, and this is "
                "not one."
            )
        if text_format:
            ballots = from_parsed(text_format.read(text), path.stem, unranked, hints)
            return replace(ballots, notes=[*notes, *ballots.notes])
    if is_workbook:
        sheet = tables.open_sheet(data, path.name, tab=hints.sheet, drop_struck=True)
    else:
        sheet = Sheet(tables.delimited_rows(text, path.name))
    rows = tables.rows_of(sheet, path.name)
    notes += map(str, sheet.notes)
    if sheet.has_others and not hints.sheet:
        notes[-1] += " Pick another with --sheet."
    with _naming(path.name, most_options, notes):
        ballots = from_rows(rows, path.stem, unranked, hints)
    return replace(ballots, notes=[*notes, *ballots.notes])


@contextmanager
def _naming(file: str, most_options: int, notes: Sequence[str] = ()) -> Iterator[None]:
    try:
        yield
    except RegretlessError as error:
        if isinstance(error, TooManyOptions) and most_options < MAX_OPTIONS:
            error = TooManyOptions(error.where, most=most_options)
        joint = "," if isinstance(error, Unreadable) else ":"
        raise RegretlessError(" ".join([f"{file}{joint} {error}", *notes])) from None


def _is_ruled(row: tables.Row) -> bool:
    """A line across the table. A blank ballot has its number or its voter in the first cell."""
    signs = "-–—−=_ "
    is_dash = bool(row.cells and row.cells[0] and not row.cells[0].strip(signs))
    return is_dash and not any(cell.strip(signs) for cell in row.filled().values())


def from_rows(
    rows: Sequence[tables.Row], title: str, unranked: str | None, hints: Hints
) -> BallotFile:
    ruled = [row.number for row in rows if _is_ruled(row)]
    if ruled and len(ruled) < len(rows):
        ballots = from_rows([row for row in rows if not _is_ruled(row)], title, unranked, hints)
        note = f"Left out, as only dashes: row {listed([str(number) for number in ruled])}."
        return replace(ballots, notes=[*ballots.notes, note])
    if not is_exported_vote(rows):
        rows, terms = without_tie_break(rows)
        unwanted = {r.number for r in rows if hints.ignore and hints.ignores(f"row {r.number}")}
        rows = [row for row in rows if row.number not in unwanted]
        if hints.places:
            as_place = cache(hints.as_place)
            rows = [row.changed(as_place) for row in rows]
        parsed = read_scottish(rows) or read_long_table(rows, hints) or read_form(rows, hints)
        parsed.left_out += [f"row {number} (as asked)" for number in sorted(unwanted)]
        ballots = from_parsed(parsed, title, unranked, hints)
        return replace(ballots, terms=terms) if terms.chosen else ballots
    if hints.question or hints.best or hints.unmet():
        raise RegretlessError("a vote's export is read whole, with no choice of columns.")
    vote = read_vote(rows)
    check_size(vote.options, len(vote.orders), len(vote.orders))
    orders, size = list(vote.orders.values()), len(vote.options)
    aside = aside_of(orders, size)
    return BallotFile(
        tuple(vote.options),
        vote.title or title,
        sunk(matrices_of(orders, size), aside),
        np.ones(len(vote.orders), dtype=np.intp),
        np.array([vote.voter_weights.get(number, 1.0) for number in vote.orders]),
        [f"ballot {number}" for number in vote.orders],
        "a vote's export",
        terms=vote.terms,
        seats=vote.terms.seats(),
        aside=aside if aside.any() else None,
    )


def add_last_places(at_least: Relation, cast: Sequence[CastRanking]) -> None:
    for row, ranking in enumerate(cast):
        if ranking.last:
            at_least[row][:, ranking.last] = True


def from_parsed(parsed: ParsedFile, title: str, unranked: str | None, hints: Hints) -> BallotFile:
    if unranked not in (None, *UNRANKED):
        raise RegretlessError(f"unranked must be 'below' or 'unknown'. Got {unranked!r}.")
    if parsed.free_text:
        check_text(parsed, hints)
    terms = take_record(parsed)
    apply_hints(hints, parsed)
    parsed.place_lasts()
    cast = [
        ranking for ranking in parsed.cast if ranking.is_marked() and ranking.times * ranking.weight
    ]
    counts = np.array([ranking.times for ranking in cast], dtype=np.intp)
    check_size(parsed.options, len(cast), int(counts.sum()))
    rest = unranked or parsed.unranked
    at_least = stacked(parsed.options, [ranking.tiers for ranking in cast], rest)
    add_last_places(at_least, cast)
    read_as = parsed.read_as
    if rest == "tied":
        at_least |= incomparable(at_least)
    if parsed.points:
        read_as += f"; points: {', '.join(f'{points:g}' for points in parsed.points)}"
    if rest == parsed.unranked != "below" and not cast[0].availability:
        read_as += f", where unranked options are {'tied last' if rest == 'tied' else rest}"
    rule = "proportional" if (parsed.seats or 1) > 1 else parsed.points or "borda"
    return BallotFile(
        tuple(parsed.options),
        parsed.title or title,
        at_least,
        counts,
        np.array([ranking.weight for ranking in cast], dtype=np.float64),
        list(map(source_of, cast)),
        read_as + (f"; seats: {parsed.seats}" if parsed.seats else ""),
        [*parsed.notes, *parsed.treatments(), *doubts(parsed, cast)],
        terms or ExportedTerms(rule),
        seats=parsed.seats,
        left_out=parsed.left_out,
        cast=cast,
        unranked=rest,
        ties_are_overvotes=parsed.ties_are_overvotes,
        aside=_aside(cast, len(parsed.options)),
    )


def _aside(cast: Sequence[CastRanking], size: int) -> Relation | None:
    if not any(ranking.aside for ranking in cast):
        return None
    aside = np.zeros((len(cast), size), np.bool_)
    for row, ranking in enumerate(cast):
        aside[row, list(ranking.aside)] = True
    return aside
