"""The rules and the budget in a sheet, wherever they stand."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from regretless_bot.reading.catalogues.amounts import (
    BUDGET,
    BUDGET_LABEL,
    CURRENCY,
    Amount,
    is_amount,
    read_amount,
)
from regretless_bot.reading.catalogues.draft import Draft, RuleLine
from regretless_bot.reading.catalogues.grid import Cells, Grid, quoted
from regretless_bot.reading.catalogues.headings import role_of
from regretless_bot.reading.catalogues.rules import EXCLUDES, NEEDS, is_worded_as_rule
from regretless_bot.reading.catalogues.vocabulary import phrase, phrases_within
from regretless_bot.votes.spelling import fold, tidy
from regretless_bot.wording import catalogues as wording

_KEYWORD = re.compile(r"(?i)(?:never|needs) ?:")
_LONGEST_LABEL = 100


def take_statements(draft: Draft, grid: Grid) -> None:
    """Move them from the grid into the draft."""
    finder = _Finder(grid)
    for number, cells in grid.rows.items():
        size = len(cells)
        with grid.in_row(number):
            draft.budgets += finder.take_budgets(number, cells)
            for rule in finder.take_rules(number, cells):
                draft.add_rule(rule)
        if len(cells) < size:
            grid.thinned.add(number)
        label = len(cells) == 1 and role_of(*cells.values())
        if label == "rules" or (label in ("notes", "budget") and size > 1):
            cells.clear()


def budget_in(text: str) -> Amount | None:
    found = BUDGET.fullmatch(text) if len(text) <= _LONGEST_LABEL else None
    if not found or not is_amount(found["amount"]) or re.fullmatch(r"\w+ (?:20\d\d|\+.*)", text):
        return None  # "Budget 2027" is a title, and "budget +400" a kind of room.
    return read_amount(found["amount"], found["label"])


def is_about_its_row(cell: str) -> bool:
    """Such as "not with Berlin"."""
    return bool(NEEDS.match(f" {cell}") or EXCLUDES.match(f" {cell}"))


def verb_of(heading: str) -> str:
    """For a rule under it. A refusal quotes the rule, so the heading's own words serve best."""
    if is_about_its_row(f"{(own := tidy(heading).rstrip(': '))} "):
        return own
    return "needs" if role_of(heading) == "needs" else "never with"


class _Budget(NamedTuple):
    amount: Amount
    cells: int
    is_doubtful: bool


def _within_its_label(texts: list[str], row_size: int) -> _Budget | None:
    """An unquoted "Budget: 1,200" in a CSV file is two cells."""
    is_split = row_size == len(texts) == 2 and re.match(r"\d{3}\b", texts[1])
    if is_split and (amount := budget_in(",".join(texts))):
        return _Budget(amount, 2, True)
    amount = budget_in(texts[0])
    return amount and _Budget(amount, 1, ":" not in texts[0] and row_size > 1)


class _Finder:
    def __init__(self, grid: Grid) -> None:
        self._grid = grid

    def take_budgets(self, number: int, cells: Cells) -> Iterator[Amount]:
        for column in [c for c, cell in cells.items() if BUDGET_LABEL.match(cell)]:
            taken = dict([(c, cell) for c, cell in cells.items() if c >= column][:3])
            if column not in taken:
                continue
            if BUDGET_LABEL.fullmatch(cells[column].rstrip(":= ")):
                found = self._beside_its_label(number, taken, len(cells))
            else:
                found = _within_its_label(list(taken.values()), len(cells))
            if found:
                text = quoted({c: cells.pop(c) for c in list(taken)[: found.cells]})
                if found.is_doubtful:
                    self._grid.note(number, wording.READ_AS_BUDGET.format(text=text))
                yield found.amount

    def _beside_its_label(self, number: int, taken: Cells, row_size: int) -> _Budget | None:
        column, (label, *texts) = min(taken), taken.values()
        if not texts or not is_amount(texts[0]) or any(map(is_amount, texts[1:])):
            return None
        size = 3 if texts[1:] and budget_in(" ".join(taken.values())) else 2
        amount = read_amount(texts[0], " ".join([label, *texts[1 : size - 1]]))
        if fold(label) != "budget":
            return _Budget(amount, size, False)
        is_priced = column + 1 in taken and self._is_priced(number, column)
        if is_priced and (row_size > 2 or self._goes_on(number, column + 1)):
            return None  # "budget | 400" above "premium | 900"
        return _Budget(amount, size, is_priced or size < row_size)

    def take_rules(self, number: int, cells: Cells) -> Iterator[RuleLine]:
        place = self._grid.place(number)
        if line := self._across_the_row(list(cells.values())):
            cells.clear()
            yield RuleLine(line, place)
        for column, cell in list(cells.items()):
            explicit = bool(_KEYWORD.match(cell)) and not cell.endswith(":")
            if explicit or self._is_rule(cell):
                del cells[column]
                if column + 1 in cells:  # A comma may have cut its end off.
                    self._grid.note(number, wording.READ_AS_RULE.format(text=cell[:80]))
                yield RuleLine(cell, place, tentative=not explicit)

    def _across_the_row(self, texts: list[str]) -> str | None:
        """As in "never | Berlin | cabin", or a typed rule that a CSV file cut at its commas."""
        if len(texts) < 2:
            return None
        first, *rest = texts
        if re.fullmatch(r"(?i)(?:never|needs) ?:?", first):
            if fold(first) == "never:" or any(map(self._is_listed_elsewhere, rest)):
                return f"{first.rstrip(': ')}: {', '.join(rest)}"
        elif is_worded_as_rule(first) and all(map(self._is_listed_elsewhere, rest)):
            if _KEYWORD.match(first) or self._is_rule(first):
                return ", ".join(texts)
        elif role_of(rest[0]) in ("needs", "never") and rest[1:]:
            named = [first, *rest[1:]]
            if all(map(self._is_listed_elsewhere, named)):
                return f"{first} {verb_of(rest[0])} {', '.join(rest[1:])}"
        return None

    def _is_rule(self, cell: str) -> bool:
        """Worded as one, and about this catalogue, unlike the route "Oslo -> Bergen"."""
        if not is_worded_as_rule(cell) or is_about_its_row(cell) or role_of(cell) == "never":
            return False
        named = phrases_within(cell, self._names)
        return len(named) > bool(re.search(r"[-=]>|→|(?i:needs)$", cell))

    def _is_listed_elsewhere(self, cell: str) -> bool:
        return any(self._names[name] > 1 for name in names_in(cell))

    @cached_property
    def _names(self) -> Counter[str]:
        cells = (cell for cells in self._grid.rows.values() for cell in cells.values())
        return Counter(name for c in cells if not is_worded_as_rule(c) for name in names_in(c))

    def _is_priced(self, number: int, column: int) -> bool:
        return any(
            role_of(cells.get(column + 1, "")) == "price"
            and role_of(cells.get(column, "")) != "attribute"
            for above, cells in list(self._grid.rows.items())[:20]
            if above < number
        )

    def _goes_on(self, number: int, column: int) -> bool:
        rows = self._grid.rows.items()
        return any(is_amount(cells.get(column, "")) for below, cells in rows if below > number)


def names_in(cell: str) -> set[str]:
    """The names that a cell may hold, without their prices."""
    pieces = re.split(rf"[,;+(]| or |{CURRENCY}", cell)
    return {words for words in map(phrase, pieces) if words and not words.isdecimal()}
