"""A table's columns with what they hold, and a question as the columns that answer it."""

import re
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from regretless.orders import Tiers
from regretless_bot.ballotfiles.hints import Hints
from regretless_bot.ballotfiles.option_names import OptionNames
from regretless_bot.ballotfiles.parsed import ParsedFile, listed, quoted
from regretless_bot.ballotfiles.tables.headings import DISPLAY_ORDER, Heading
from regretless_bot.reading.names import is_blank
from regretless_bot.reading.tables import Row
from regretless_bot.votes.spelling import fold

_SAMPLE_ROWS = 200  # Enough to tell what a question is. The ballots themselves are all read.
FEW_ROWS = 5
"""With fewer, real ballots may well have no option in common."""

Answers = tuple[tuple[int, str], ...]
"""A row's filled cells under a question, in order, each with its position among the columns."""

_WHO = r"(?:voter|respondent|participant|member|student|user|response|submission|ballot)"
VOTER = re.compile(rf"(?:(?:your|full|{_WHO})[ _]?)?name|{_WHO}|who|e-?mail(?: address)?")
COUNT = re.compile(r"count|votes|voters|ballots|frequency|number of (?:votes|voters|ballots)")
WEIGHT = re.compile(rf"(?:(?:{_WHO}|vote|voting)[ _]?)?weight|voting power")
AMOUNT = re.compile(
    r"n|num|number|qty|wt|total|tally|times|anzahl|"
    r".*(?:weight|gewicht|poids|peso|shares?\b|votes|stimmen|units|stake|prox|freq|count\b).*"
)
"""A heading that may say how much a row counts."""
IDENTIFIER = re.compile(
    rf"(?:(?:{_WHO}|(?:\w+ )?(?:vote|record|cvr|serial))[ _]?)?(?:id|#|number|no\.|nr\.?)|"
    rf"timestamp|row|index|cast vote record|{DISPLAY_ORDER}"
)


@dataclass(eq=False)
class Column:
    index: int
    heading: Heading
    values: Counter[str]
    """How often it holds each text, for the first few different ones."""

    def is_headed(self, pattern: re.Pattern[str]) -> bool:
        return pattern.fullmatch(fold(self.heading.text)) is not None


@dataclass
class Table:
    where: str
    """Of the headings."""
    columns: list[Column]
    unheaded: list[int]
    """The columns that hold something but have no heading."""
    body: Sequence[Row]
    repeats: list[int]
    """The numbers of the rows that hold the headings again."""
    hints: Hints

    def sample(self, columns: Sequence[Column]) -> list[list[str]]:
        """The first rows that hold anything in these columns."""
        if not any(column.values for column in columns):
            return []
        wanted = {column.index for column in columns}
        rows = (cells for cells in map(Row.filled, self.body) if not wanted.isdisjoint(cells))
        return [[cells.get(c.index, "") for c in columns] for cells in islice(rows, _SAMPLE_ROWS)]


@dataclass(eq=False)
class Question(ABC):
    """Each subclass is one way to lay ballots out."""

    table: Table
    columns: list[Column]
    title: str = ""
    names: OptionNames = field(default_factory=OptionNames)
    rivals: set[Column] = field(default_factory=set)
    """The columns of all the questions in its table."""
    last: Column | None = None
    """Where voters name the option that they put under all the others."""

    @cached_property
    def sample(self) -> list[list[str]]:
        return self.table.sample(self.columns)

    @cached_property
    def answers(self) -> list[Answers]:
        """For each row. Empty cells cost nothing, and equal rows share their memory."""
        positions = {column.index: position for position, column in enumerate(self.columns)}
        known: dict[Answers, Answers] = {}
        by_cells: dict[int, Answers] = {}
        for key, row in {id(row.cells): row for row in self.table.body}.items():
            cells = row.filled().items()
            answers = tuple(sorted([(positions[i], x) for i, x in cells if i in positions]))
            by_cells[key] = known.setdefault(answers, answers)
        return [by_cells[id(row.cells)] for row in self.table.body]

    def name(self) -> str:
        """For a list of the table's questions."""
        return self.title or ", ".join(column.heading.text for column in self.columns)

    def column_names(self) -> str:
        return listed([quoted(column.heading.text) for column in self.columns])

    def named_last(self, row: Row) -> list[int]:
        return []

    @abstractmethod
    def layout(self) -> str:
        """In words, with the columns."""

    @abstractmethod
    def is_likely(self) -> bool:
        """Whether the cells bear out that it is a ranking."""

    def is_possible(self) -> bool:
        """Whether it could be a ranking, if an untidy one."""
        return self.is_likely()

    @abstractmethod
    def prepare(self, parsed: ParsedFile) -> None:
        """Refuse what the cells speak against, and fill in what is known before any ballot."""

    @abstractmethod
    def ballot(self, answers: Answers, where: str) -> tuple[Tiers, list[str]]:
        """One row as the arguments of `ParsedFile.add`."""


def grids(columns: Iterable[Column]) -> Iterator[list[Column]]:
    """The columns that share a question."""
    groups: defaultdict[tuple[str, str], list[Column]] = defaultdict(list)
    for column in columns:
        if column.heading.question is not None:
            groups[fold(column.heading.question), column.heading.code].append(column)
    return (group for group in groups.values() if len(group) > 1)


def is_empty(cell: str, hints: Hints) -> bool:
    return not cell or is_blank(cell) or hints.ignores(cell)


def overvoted(hints: Hints) -> str:
    """What is done about several options marked at one rank."""
    outcome = "ends the ballot" if hints.overvote == "stop" else "is passed over"
    return f"an overvote, which {outcome}"
