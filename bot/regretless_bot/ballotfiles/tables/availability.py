"""Names by times, with yes, if need be or no in the cells, as date polls are saved."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from regretless_bot.ballotfiles.faults import Unreadable, listed, quoted
from regretless_bot.ballotfiles.fit import Reading
from regretless_bot.ballotfiles.formats.vote_csv import VOTER_WEIGHT, unguarded
from regretless_bot.ballotfiles.parsed import CastRanking, ParsedFile
from regretless_bot.ballotfiles.tables.marks import Mark
from regretless_bot.ballotfiles.tables.places import read_answer
from regretless_bot.ballotfiles.tables.question import Answers, Question
from regretless_bot.ballotfiles.tables.table import (
    ASIDE,
    IDENTIFIER,
    REMARKS,
    VOTER,
    Column,
    Table,
    is_empty,
)
from regretless_bot.reading.lexicons.glosses import forms_of
from regretless_bot.reading.lexicons.time_words import MONTHS, WEEKDAYS
from regretless_bot.reading.tables import Row
from regretless_bot.votes.spelling import fold, tidy

AVAILABILITY = "availability"

_BESIDE = "Receipt", "Name", VOTER_WEIGHT
_PLACES = {"yes": 1, "maybe": 2, "no": 3}
_CLOCK_OR_DATE = re.compile(r"\d[:./-]\d|\d ?(?:[ap]m|h|uhr)\b")
_DAYS = {*WEEKDAYS, *MONTHS}


@dataclass(eq=False)
class Poll(Question):
    def layout(self) -> str:
        return f"who can make which option ({listed(map(quoted, self.options))})"

    @cached_property
    def _said(self) -> set[str | None]:
        return {read_answer(cell) for column in self.columns for cell in column.values}

    @cached_property
    def _blank(self) -> str:
        """Where there is a word for no, a blank is no answer. Our own export has such a word."""
        return "unknown" if is_export(self.table) or "no" in self._said else "no"

    def to_check(self, reading: Reading) -> Reading:
        return Reading([], has_headed_options=True)

    def has_times_in_rows(self) -> bool:
        has_voters = any(column.is_headed(VOTER, IDENTIFIER) for column in self.table.columns)
        are_times = all(_is_time(row.cells[0]) for row in self.table.body)
        return are_times and not (has_voters or any(map(_is_time, self.options)))

    def _check_is_poll(self) -> None:
        """Any list of members has columns of yes and no."""
        if self.has_times_in_rows():
            raise Unreadable(
                self.table.where,
                "the times seem to stand in rows. If each column is a voter, say --format "
                "transposed, and else --format table.",
            )
        if not ("maybe" in self._said or any(map(_is_time, self.options))):
            raise Unreadable(
                self.table.where,
                f"no layout fits. {self.column_names()} hold yes and no, but name no times. If "
                "they are options that people approve of, say --format availability.",
            )

    def prepare(self, parsed: ParsedFile) -> None:
        if not (self.table.hints.format or is_export(self.table)):
            self._check_is_poll()
        parsed.unranked = "unknown"
        if any(len(answers) < len(self.columns) for answers in self.answers()):
            parsed.notes.append(f"An empty cell counts as {self._blank}.")

    def read_cell(self, position: int, cell: str) -> list[Mark]:
        if (answer := read_answer(cell)) == "cross":  # It is a tick, unless there are ticks.
            answer = "no" if "yes" in self._said else "yes"
        if answer is None:
            trouble = f"{quoted(cell)} under {quoted(self.options[position])} is not yes or no."
            return [Mark(0, fault=f"{trouble} To count it as empty, name it after --ignore.")]
        return [Mark(_PLACES[answer], self.options[position]) if answer in _PLACES else Mark(4)]

    def marks(self, answers: Answers) -> list[Mark]:
        given = {n: cell for n, cell in answers if not is_empty(cell, self.table.hints)}
        blanks = dict.fromkeys(range(len(self.columns)), self._blank)
        return super().marks(tuple((blanks | given).items()))

    def completed(self, ranking: CastRanking, row: Row) -> CastRanking:
        marks = self.marks(tuple((n, row.cells[c.index]) for n, c in enumerate(self.columns)))
        said = {word: [m.name for m in marks if m.place == n] for word, n in _PLACES.items()}
        return ranking._replace(availability=said)


def _is_time(text: str) -> bool:
    words = (word for each in forms_of(fold(text)) for word in re.findall("[a-z]+", each))
    return bool(_CLOCK_OR_DATE.search(fold(text))) or not _DAYS.isdisjoint(words)


def is_export(table: Table) -> bool:
    """Ours is told by its shape, so that its options may have any names."""
    cells = {cell for column in _exported_options(table) for cell in column.values}
    is_ours = [column.heading.text for column in table.columns[:1]] == ["Ballot"]
    return is_ours and bool(cells) and cells <= {"yes", "if need be", "no"}


def _exported_options(table: Table) -> list[Column]:
    """An empty column parts them from any receipts, names and weights."""
    for at, (before, column) in enumerate(pairwise(table.columns), 1):
        if column.index > before.index + 1 and column.heading.text in _BESIDE:
            return table.columns[1:at]
    return table.columns[1:]


def find_poll(table: Table, columns: list[Column]) -> Poll | None:
    """Unless it is asked for, it takes words and a column of names to tell a poll by."""
    is_asked = table.hints.format == AVAILABILITY

    def share(column: Column) -> float:
        known = (x for x in column.values if read_answer(x) and (is_asked or not x.isdecimal()))
        return sum(column.values[cell] for cell in known) / column.values.total()

    has_times = any(_is_time(column.label()) for column in columns)

    def is_option(column: Column) -> bool:
        if not column.values:  # Nobody can make it, or nobody gave a phone number.
            return _is_time(column.label()) if has_times else not column.is_headed(ASIDE)
        is_aside = column.is_headed(REMARKS) or column.label().endswith("?")
        return share(column) >= 0.5 and not is_aside

    found = _exported_options(table) if is_export(table) else list(filter(is_option, columns))
    found = [column for column in found if not table.hints.drops(unguarded(column.label()))]
    shares = [share(column) for column in found if column.values]
    has_names = len(found) < len(table.columns) + len(table.unheaded)
    is_plain = shares[1:] and has_names and sum(shares) > 0.8 * len(shares)
    if shares and (is_asked or is_plain or is_export(table)):
        return Poll(table, found, options=[tidy(unguarded(column.label())) for column in found])
    return None
