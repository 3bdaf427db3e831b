"""A question of a table: the columns that answer it, and how their cells are read."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from regretless.orders import Tiers
from regretless_bot.ballotfiles.faults import listed, quoted
from regretless_bot.ballotfiles.fit import SAMPLE_ROWS, Reading, strict_share
from regretless_bot.ballotfiles.option_names import OptionNames
from regretless_bot.ballotfiles.parsed import CastRanking, ParsedFile
from regretless_bot.ballotfiles.tables.marks import Mark, ballot_of
from regretless_bot.ballotfiles.tables.table import Column, Table, is_empty
from regretless_bot.reading.tables import Row

Answers = tuple[tuple[int, str], ...]
"""A row's filled cells under a question, each with its position among the columns."""


@dataclass(eq=False)
class Question(ABC):
    """Each subclass is one way to lay ballots out."""

    table: Table
    columns: list[Column]
    title: str = ""
    is_vouched: bool = False
    """Whether its headings or signs say that it is a ranking."""
    options: Sequence[str] = ()
    """If the headings name them."""
    last: Column | None = None
    """Where voters name the option that they put under all the others."""
    names: OptionNames = field(default_factory=OptionNames)
    _marks: dict[tuple[int, str], list[Mark]] = field(default_factory=dict)

    @abstractmethod
    def layout(self) -> str:
        """In words, with the columns."""

    @abstractmethod
    def read_cell(self, position: int, cell: str) -> list[Mark]: ...

    def prepare(self, parsed: ParsedFile) -> None:  # noqa: B027
        """Refuse what the headings leave in doubt, and note what they say."""

    def marks(self, answers: Answers) -> list[Mark]:
        for answer in answers:
            if answer not in self._marks:
                is_blank = is_empty(answer[1], self.table.hints)
                self._marks[answer] = [] if is_blank else self.read_cell(*answer)
        return [mark for answer in answers for mark in self._marks[answer]]

    def ballot(self, answers: Answers, where: str) -> tuple[Tiers, list[str]]:
        return ballot_of(self.marks(answers), self.names, self.table.hints, where)

    def completed(self, ranking: CastRanking, row: Row) -> CastRanking:
        """With whatever a row says beside its ranking."""
        return ranking

    def answers(self) -> Iterator[Answers]:
        """For each row. Empty cells cost nothing, and equal rows share their memory."""
        positions = {column.index: position for position, column in enumerate(self.columns)}
        known: dict[int, Answers] = {}
        for row in self.table.body:
            if id(row.cells) not in known:
                cells = row.filled().items()
                known[id(row.cells)] = tuple((positions[i], x) for i, x in cells if i in positions)
            yield known[id(row.cells)]

    @cached_property
    def reading(self) -> Reading:
        rows = self.answers() if any(column.values for column in self.columns) else ()
        ballots = ([(m.place, m.name) for m in self.marks(answers) if m.name] for answers in rows)
        sample = list(islice(filter(None, ballots), SAMPLE_ROWS))
        return self.to_check(Reading(sample, self.is_vouched, bool(self.options)))

    def to_check(self, reading: Reading) -> Reading:
        """With what this layout knows about its places."""
        return reading

    def fits(self) -> bool:
        return not any(self.reading.misfits())

    def is_likely(self) -> bool:
        """Whether the headings or the cells bear out that it is a ranking."""
        is_tidy = not self.options or strict_share(self.reading.places) >= 0.9
        return self.fits() and (self.is_vouched or (is_tidy and self.reading.varies()))

    def is_possible(self) -> bool:
        """Whether it could be a ranking, if an untidy one."""
        has_firsts = bool(self.options) and all(1 in row for row in self.reading.places)
        return self.is_likely() or (has_firsts and self.fits())

    def name(self) -> str:
        """For a list of the table's questions."""
        return self.title or ", ".join(column.heading.text for column in self.columns)

    def column_names(self) -> str:
        return listed([quoted(column.heading.text) for column in self.columns])
