"""A column for each place, with options in the cells, as in most cast vote records."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from regretless.names import MAX_OPTIONS
from regretless.orders import Tiers
from regretless_bot.ballotfiles.option_names import identity
from regretless_bot.ballotfiles.parsed import (
    ParsedFile,
    TooManyOptions,
    Unreadable,
    listed,
    quoted,
)
from regretless_bot.ballotfiles.tables.places import (
    HeadingPlace,
    counts_from_bottom,
    place_in_heading,
    read_place,
    says_last,
    says_one_is_worst,
    says_top,
    without_place,
)
from regretless_bot.ballotfiles.tables.table import (
    FEW_ROWS,
    Answers,
    Column,
    Question,
    Table,
    is_empty,
    overvoted,
)
from regretless_bot.reading.names import is_blank
from regretless_bot.reading.tables import Row
from regretless_bot.votes.spelling import fold

_SKIPPED = re.compile(
    r"[(\[<]?(?:under(?:[ _-]?voted?)?|skipped|blank|xxx|-99|not ranked|"
    r"no (?:selection|vote|choice|preference|opinion|answer|response))[)\]>]?"
)
_OVERVOTE = re.compile(r"[(\[<]?over[ _-]?voted?[)\]>]?")
_CODE = re.compile(r"(?<=\S)\s\(\d{3,}\)$")

_Member = tuple[HeadingPlace, Column]


@dataclass(eq=False)
class ByPlace(Question):
    places: Sequence[int] = ()
    worded: bool = False
    _cells: dict[str, list[str] | None] = field(default_factory=dict)
    """The options that each text names. None for an overvote."""

    def name(self) -> str:
        first = self.columns[0].heading
        return first.question or without_place(first.text) or super().name()

    def layout(self) -> str:
        return f"a column per place ({self.column_names()})"

    def is_likely(self) -> bool:
        return not self._objection and (self.worded or self._shares_names())

    def _shares_names(self) -> bool:
        names = [{*map(fold, column.values)} for column in self.columns]
        return len(set().union(*names)) < sum(map(len, names))

    @cached_property
    def _objection(self) -> str:
        rows = [[fold(x) for x in filter(None, row) if self._is_name(x)] for row in self.sample]
        names = [name for row in rows for name in row]
        if len(rows) >= FEW_ROWS and len(set(names)) == len(names):
            return "no name comes up twice"
        if not self.worded and 2 * sum(len(set(row)) < len(row) for row in rows) > len(rows):
            return "most rows repeat an answer"
        varied = len(rows) >= FEW_ROWS and len(set(names)) > len(self.columns)
        if not self.worded and varied and not self._shares_names():
            return "they share no answer"
        return ""

    def _is_name(self, cell: str) -> bool:
        marked = _SKIPPED.fullmatch(fold(cell)) or _OVERVOTE.fullmatch(fold(cell))
        return self.table.hints.asks_for(cell) or not (marked or is_empty(cell, self.table.hints))

    def prepare(self, parsed: ParsedFile) -> None:
        where, hints, headings = self.table.where, self.table.hints, self.column_names()
        if not _is_whole(self.places):
            raise Unreadable(
                where,
                f"the headings {headings} do not name each place once. Name any that do not "
                "belong after --ignore.",
            )
        if not hints.question and (objection := self._objection):
            raise Unreadable(
                where,
                f"{headings} do not look like places in a ranking: {objection}. If they are, "
                "name one after --question.",
            )
        if not hints.best and any(says_one_is_worst(c.heading.text) for c in self.columns):
            raise Unreadable(
                where, "the headings suggest that 1 is not best. Say --best lowest or highest."
            )
        for column in filter(None, [*self.columns, self.last]):
            if not hints.best and counts_from_bottom(column.heading.label or column.heading.text):
                raise Unreadable(
                    where,
                    f"{quoted(column.heading.text)} counts from the bottom. Number its place from "
                    "the top, or name it after --ignore.",
                )
        if hints.best == "highest" and self.places[0] > 0:
            self.columns.reverse()
        texts = Counter(cell for answers in self.answers for _, cell in answers)
        if self.last:
            texts.update(row.cells[self.last.index] for row in self.table.body)
        known = {fold(text) for text in texts if self._is_name(text)}
        self._cells = {text: self._named(text, known) for text in texts}
        if "under" in map(fold, texts):  # Then "over" is no name either.
            self._cells |= {text: None for text in texts if fold(text) == "over"}
        if self._has_codes and (coded := next(filter(_CODE.search, texts), None)):
            parsed.notes.append(f"A code after a name, as in {quoted(coded)}, is no part of it.")
        mentions: Counter[str] = Counter()
        for text, names in self._cells.items():
            mentions.update(dict.fromkeys(names or (), texts[text]))
        if len(set(map(identity, mentions))) > MAX_OPTIONS:
            commonest = listed([quoted(name) for name, _ in mentions.most_common()])
            raise TooManyOptions(
                where, f" Name those that count after --option. The commonest are {commonest}."
            )

    def _named(self, text: str, known: set[str]) -> list[str] | None:
        """`Thai = Pizza` is a tie and `Thai|Pizza` an overvote, if both are named elsewhere."""
        if not self._is_name(text):
            return None if _OVERVOTE.fullmatch(fold(text)) else []
        parts = re.split(r"[|;]|, ", text)
        if len(parts) > 1 and all(fold(part) in known for part in parts):
            return None
        tied = [name.strip() for name in text.split("=")]
        names = tied if all(fold(name) in known for name in tied) else [text]
        if self._has_codes:
            names = [_CODE.sub("", name) for name in names]
        return [name for name in names if not self.table.hints.drops(name)]

    @cached_property
    def _has_codes(self) -> bool:
        """ES&S numbers a candidate anew on each style of ballot: "Lee, Al (5931)"."""
        return any(fold(c.heading.text) == "cast vote record" for c in self.table.columns)

    def named_last(self, row: Row) -> list[int]:
        assert self.last
        where, cell = f"row {row.number}", row.cells[self.last.index]
        if fold(cell) in ("none", "nothing") and not self.table.hints.asks_for(cell):
            return []
        if (names := self._cells[cell]) is None or len(names) > 1:
            raise Unreadable(where, f"{quoted(cell)} is more than one last choice.")
        return [self.names.number(name, where) for name in names]

    def ballot(self, answers: Answers, where: str) -> tuple[Tiers, list[str]]:
        tiers: list[list[int]] = []
        treated, expected = [], 0
        for position, cell in answers:
            tiers += [[]] if position > expected else []
            expected = position + 1
            if (names := self._cells[cell]) is None:
                treated.append(overvoted(self.table.hints))
                if self.table.hints.overvote == "stop":
                    break
                continue
            if not names and not is_blank(cell):
                if self._is_name(cell):
                    treated.append("a name that --option does not list, which is passed over")
                    continue
                treated.append(f"{quoted(cell)}, which counts as no choice")
            tiers.append([self.names.number(name, where) for name in names])
        return tiers, treated


def find_by_place(table: Table, columns: list[Column]) -> Iterator[Question]:
    worded: list[_Member] = []
    unworded: defaultdict[str, list[_Member]] = defaultdict(list)
    for column in columns:
        if found := _place_of(column):
            (worded if found.worded else unworded[found.rest]).append((found, column))
    lasts = [column for column in columns if says_last(column.heading.label or column.heading.text)]
    tops = [column for column in columns if says_top(column.heading.text) and column not in lasts]
    for series in (*_series(worded), *unworded.values()):
        series.sort(key=lambda member: member[0].place)
        places, members = [found.place for found, _ in series], [column for _, column in series]
        before = [c for c in tops if c.index < members[0].index]
        if places[0] == 2 and before:  # "Top choice", "2nd choice"
            places, members = [1, *places], [before[-1], *members]
        last = _last_of(members, lasts)
        cells = [item for column in members for item in column.values.items()]
        is_worded = series[0][0].worded
        # "Choice 1" may stand above numbered options, but "Option 1" stands above places.
        numbers = sum(count for cell, count in cells if read_place(cell) is not None)
        above_names = 2 * numbers <= sum(count for _, count in cells)
        fits = (is_worded or above_names) if places[0] == 1 else places[0] < 1 and above_names
        is_several = len(members) > 1 or (is_worded and last is not None)
        if is_several and cells and fits and (is_worded or len(members) <= MAX_OPTIONS):
            yield ByPlace(table, members, last=last, places=places, worded=is_worded)


def _last_of(members: list[Column], lasts: list[Column]) -> Column | None:
    """It comes next, or names some of the same options."""
    names = {fold(cell) for column in members for cell in column.values}
    fitting = [
        column
        for column in lasts
        if column not in members
        and (column.index == members[-1].index + 1 or names & {*map(fold, column.values)})
        and not all(map(read_place, column.values))
    ]
    return min(fitting, key=lambda c: (c.index < members[0].index, c.index), default=None)


def _place_of(column: Column) -> HeadingPlace | None:
    heading = column.heading
    if heading.question is None:
        return place_in_heading(heading.text)
    if found := place_in_heading(heading.label):
        return found._replace(rest=fold(heading.question) + heading.code + found.rest)
    # "1st choice [optional]" has its place outside the brackets; "Round 1 [Thai]" has none.
    found = place_in_heading(heading.text)
    above_places = any(read_place(cell) is not None for cell in column.values)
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
    whole = all(_is_whole(sorted(m[0].place for m in series)) for series in by_wording.values())
    return list(by_wording.values()) if whole else in_turn


def _is_whole(places: Sequence[int]) -> bool:
    if places[0] < 1:
        return len(set(places)) == len(places)
    return list(places) == list(range(1, len(places) + 1))
