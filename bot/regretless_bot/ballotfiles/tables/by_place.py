"""A column for each place, with options in the cells, as in most cast vote records."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from regretless.names import MAX_OPTIONS
from regretless.orders import Tiers
from regretless_bot.ballotfiles.faults import TooManyOptions, Unreadable, listed, quoted
from regretless_bot.ballotfiles.fit import Reading, is_strict
from regretless_bot.ballotfiles.option_names import identity
from regretless_bot.ballotfiles.parsed import CastRanking, ParsedFile
from regretless_bot.ballotfiles.tables import places
from regretless_bot.ballotfiles.tables.marks import Mark, ballot_of, named
from regretless_bot.ballotfiles.tables.question import Answers, Question
from regretless_bot.ballotfiles.tables.table import Column, Table
from regretless_bot.reading.tables import Row
from regretless_bot.votes.spelling import fold

_CODE = re.compile(r"(?<=\S)\s\(\d{3,}\)$")

_Member = tuple[places.HeadingPlace, Column]


@dataclass(eq=False)
class ByPlace(Question):
    numbers: Sequence[int] = ()
    """The places that the headings give."""

    def name(self) -> str:
        first = self.columns[0].heading
        return first.question or places.without_place(first.text) or super().name()

    def layout(self) -> str:
        return f"a column per place ({self.column_names()})"

    def to_check(self, reading: Reading) -> Reading:
        are_answers = all(places.read_answer(name) for row in reading.ballots for _, name in row)
        return replace(reading, last_place=len(self.columns), has_only_answers=are_answers)

    def prepare(self, parsed: ParsedFile) -> None:
        where, hints = self.table.where, self.table.hints
        if not _is_whole(self.numbers):
            raise Unreadable(
                where,
                f"the headings {self.column_names()} do not name each place once. Name any that "
                "do not belong after --ignore.",
            )
        if not hints.best:
            self._check_direction()
            labels = (column.label() for column in [*self.columns, self.last] if column)
            points = places.points_in(labels, self.columns[0].heading.question or "")
            parsed.state_points(points, len(self.columns))
        if self._has_codes and (coded := next(filter(_CODE.search, self._known), None)):
            parsed.notes.append(f"A code after a name, as in {quoted(coded)}, is no part of it.")
        cells = Counter(answer for answers in self.answers() for answer in answers)
        names = (mark.name for answer in cells for mark in self.marks((answer,)) if mark.name)
        if len(set(map(identity, names))) > MAX_OPTIONS:
            mentions = sum((column.values for column in self.columns), Counter[str]())
            commonest = listed([quoted(name) for name, _ in mentions.most_common()])
            raise TooManyOptions(
                where, f" Name those that count after --option. The commonest are {commonest}."
            )

    def _check_direction(self) -> None:
        if any(places.says_one_is_worst(column.heading.text) for column in self.columns):
            cause = "the headings suggest that 1 is not best. Say --best lowest or highest."
            raise Unreadable(self.table.where, cause)
        for column in filter(None, [*self.columns, self.last]):
            if places.counts_from_bottom(column.label()):
                raise Unreadable(
                    self.table.where,
                    f"{quoted(column.heading.text)} counts from the bottom. Number its place from "
                    "the top, or name it after --ignore.",
                )

    @cached_property
    def _known(self) -> dict[str, None]:
        columns = filter(None, [*self.columns, self.last])
        return dict.fromkeys(fold(cell) for column in columns for cell in column.values)

    @cached_property
    def _has_codes(self) -> bool:
        """ES&S numbers a candidate anew on each style of ballot: "Lee, Al (5931)"."""
        return any(fold(c.heading.text) == "cast vote record" for c in self.table.columns)

    def read_cell(self, position: int, cell: str) -> list[Mark]:
        """`Thai = Pizza` is a tie and `Thai|Pizza` an overvote, if both are named elsewhere."""
        hints, known = self.table.hints, self._known.keys()
        is_reversed = hints.best == "highest" and self.numbers[0] > 0
        place = len(self.columns) - position if is_reversed else position + 1
        if not (mark := named(place, cell, hints)).name:
            return [mark]
        parts = re.split(r"[|;]|, ", fold(cell))
        if (parts[1:] and known >= set(parts)) or (parts == ["over"] and "under" in known):
            return [Mark(place, is_overvote=True)]
        tied = [name.strip() for name in cell.split("=")]
        names = tied if known >= set(map(fold, tied)) else [cell]
        if self._has_codes:
            names = [_CODE.sub("", name) for name in names]
        unlisted = Mark(place, note="a name that --option does not list, which is passed over")
        return [unlisted if hints.drops(name) else Mark(place, name) for name in names]

    def ballot(self, answers: Answers, where: str) -> tuple[Tiers, list[str]]:
        return ballot_of(self.marks(answers), self.names, self.table.hints, where, has_gaps=True)

    def completed(self, ranking: CastRanking, row: Row) -> CastRanking:
        cell = row.cells[self.last.index] if self.last else ""
        if not cell or (fold(cell) in ("none", "nothing") and not self.table.hints.asks_for(cell)):
            return ranking
        marks = self.marks(((0, cell),))
        if marks[1:] or any(mark.is_overvote for mark in marks):
            raise Unreadable(ranking.where, f"{quoted(cell)} is more than one last choice.")
        last = [self.names.number(mark.name, ranking.where) for mark in marks if mark.name]
        return ranking._replace(last=last)


def find_by_place(table: Table, columns: list[Column], fewest: int = 2) -> Iterator[Question]:
    worded: list[_Member] = []
    unworded: defaultdict[str, list[_Member]] = defaultdict(list)
    for column in columns:
        if found := _place_of(column):
            (worded if found.worded else unworded[found.rest]).append((found, column))
    lasts = [column for column in columns if places.says_last(column.label())]
    tops = [c for c in columns if places.says_top(c.heading.text) and c not in lasts]
    for series in (*_series(worded), *unworded.values()):
        series.sort(key=lambda member: member[0].place)
        numbers, members = [found.place for found, _ in series], [column for _, column in series]
        before = [c for c in tops if c.index < members[0].index]
        if numbers[0] == 2 and before:  # "Top choice", "2nd choice"
            numbers, members = [1, *numbers], [before[-1], *members]
        last, is_worded = _last_of(members, lasts), series[0][0].worded
        # "Choice 1" may stand above numbered options, but "Option 1" stands above places.
        cells = [item for column in members for item in column.values.items()]
        above_names = sum(n if places.read_place(x) is None else -n for x, n in cells) >= 0
        fits = numbers[0] <= 1 and (above_names or (is_worded and numbers[0] == 1))
        is_enough = len(members) + bool(last) >= fewest if is_worded else len(members) > 1
        if is_enough and cells and fits and (is_worded or len(members) <= MAX_OPTIONS):
            yield ByPlace(table, members, is_vouched=is_worded, last=last, numbers=numbers)


def _last_of(members: list[Column], lasts: list[Column]) -> Column | None:
    """It comes next, or names some of the same options."""
    names = {fold(cell) for column in members for cell in column.values}
    fitting = [
        column
        for column in lasts
        if column not in members
        and (column.index == members[-1].index + 1 or names & {*map(fold, column.values)})
        and not all(map(places.read_place, column.values))
    ]
    return min(fitting, key=lambda c: (c.index < members[0].index, c.index), default=None)


def _place_of(column: Column) -> places.HeadingPlace | None:
    heading = column.heading
    if heading.question is None:
        return places.place_in_heading(heading.text)
    if found := places.place_in_heading(heading.label):
        return found._replace(rest=fold(heading.question) + heading.code + found.rest)
    # "1st choice [optional]" has its place outside the brackets; "Round 1 [Thai]" has none.
    found = places.place_in_heading(heading.text)
    above_places = any(places.read_place(cell) is not None for cell in column.values)
    return found if found and found.worded and not above_places else None


def _series(members: list[_Member]) -> list[list[_Member]]:
    """One question if no place comes twice. Else one for each wording, or for each first place."""
    if len({found.place for found, _ in members}) == len(members):
        return [members] if members else []
    by_wording: defaultdict[str, list[_Member]] = defaultdict(list)
    in_turn: list[list[_Member]] = []
    for found, column in members:
        by_wording[found.rest].append((found, column))
        if not in_turn or found.place == members[0][0].place:
            in_turn.append([])
        in_turn[-1].append((found, column))
    whole = all(_is_whole([m[0].place for m in series]) for series in by_wording.values())
    return list(by_wording.values()) if whole else in_turn


def _is_whole(numbers: Sequence[int]) -> bool:
    return is_strict(numbers) or (min(numbers) < 1 and len(set(numbers)) == len(numbers))
