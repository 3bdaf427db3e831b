"""A catalogue as a table: a row per value, a column per attribute or a row per attribute."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import compress, pairwise, product, zip_longest

from regretless import RegretlessError
from regretless.sentences import Sentence
from regretless_bot.reading.catalogues.amounts import CURRENCY, is_amount, read_amount
from regretless_bot.reading.catalogues.draft import Draft, RuleLine
from regretless_bot.reading.catalogues.grid import Grid, quoted
from regretless_bot.reading.catalogues.headings import role_of
from regretless_bot.reading.catalogues.statements import is_about_its_row, names_in, verb_of
from regretless_bot.reading.catalogues.values import Value, split_values, with_prices
from regretless_bot.reading.names import is_blank
from regretless_bot.reading.tables import Row
from regretless_bot.votes.spelling import fold
from regretless_bot.wording import catalogues as wording

_ABOUT_A_VALUE = ("price", "needs", "never", "rules")
_NAMES_A_VALUE = re.compile(r"(?:item|alternative|variant|selection|pick)s?|name|what|description")
_FREE = ("-", "free", "included")
_LIKE_MONEY = re.compile(rf"{CURRENCY}|\d{{3}}")
_PRICED = re.compile(rf" (?:\+|{CURRENCY} ?\d)")


def _has_gap(cells: Sequence[str]) -> bool:
    return any(first == "" != second for first, second in pairwise(cells))


class Layout:
    """Finds out which of the three shapes a grid has, and adds it to the draft."""

    def __init__(self, draft: Draft, grid: Grid) -> None:
        self._draft, self._grid = draft, grid
        self._first, *self._body = grid.table()
        self._roles = [self._role(column) for column in range(len(self._first.cells))]
        self._unpriced: list[tuple[str, str]] = []

    def add(self) -> None:
        rows = [self._first, *self._body]
        if value_rows := self._with_a_value_each():
            self._add_value_rows(value_rows)
        elif self._runs_across(rows):
            for row in rows:
                with self._grid.in_row(row.number):
                    attribute = self._draft.add_attribute(row.cells[0].rstrip(": "))
                    for value in with_prices([cell for cell in row.cells[1:] if cell]):
                        self._draft.add_value(attribute, value)
        else:
            self._add_columns()
        prices = self._draft.attributes
        free = [value for attribute, value in self._unpriced if any(prices[attribute].values())]
        if free:
            self._grid.notes.append(wording.NO_PRICE.format(values=wording.some_of(free)))

    def _with_a_value_each(self) -> list[Row]:
        """Empty if the grid has another shape. Otherwise two columns now have those roles."""
        if {"attribute", "value"} <= set(self._roles):
            return self._body
        if not (pair := self._grouping_columns()):
            return self._under_repeated_labels()
        groups, values = (self._first.cells[column][:80] for column in pair)
        if role_of(groups) != "attribute":
            self._grid.notes.append(wording.READ_AS_GROUPS.format(groups=groups, values=values))
        self._roles = [None if role in ("attribute", "value") else role for role in self._roles]
        self._roles[pair[0]], self._roles[pair[1]] = "attribute", "value"
        return self._body

    def _under_repeated_labels(self) -> list[Row]:
        """A narrow table may have no headings at all."""
        first, rows = self._first, [self._first, *self._body]
        leading = [fold(row.cells[0]) for row in rows if row.cells[0]]
        if len(first.cells) not in (2, 3) or not 1 < len(set(leading)) <= (len(leading) + 1) // 2:
            return []
        has_heading = leading.count(fold(first.cells[0])) == 1
        if has_heading and not any(self._roles[:2]):
            note = wording.READ_AS_HEADINGS.format(text=quoted(first.filled()))
            self._grid.note(first.number, note)
        self._roles = ["attribute", "value", *(role or "price" for role in self._roles[2:])]
        return rows[has_heading:]

    def _grouping_columns(self) -> tuple[int, int] | None:
        """A column that says what is chosen, and the column of choices beside it."""
        headings, roles = self._first.cells, self._roles
        plain = [i for i, role in enumerate(roles) if role in (None, "attribute", "value", "name")]
        if plain[:1] == [0] and all(map(str.isdecimal, self._cells(0))):
            del plain[0]
        if len(plain) < 2 or not all(headings[i] for i in plain[:2]):
            return None
        naming, valued = plain[:2]
        is_headed = roles[valued] == "value" or _NAMES_A_VALUE.fullmatch(fold(headings[valued]))
        if is_headed and roles[naming] == "attribute":
            return naming, valued
        is_grouped = valued == naming + 1 and self._groups(naming, bool(is_headed or headings[3:]))
        return (naming, valued) if is_grouped else None

    def _groups(self, column: int, may_repeat: bool) -> bool:
        """Whether it labels runs of the next column, on every row or on the first of each."""
        rows = [row for row in self._body if row.number not in self._grid.thinned]
        labels, values = ([fold(row.cells[c]) for row in rows] for c in (column, column + 1))
        if not all(values[-1:]):  # It may be a remark.
            del labels[-1], values[-1]
        groups = set(filter(None, labels))
        if len(groups) < 2 or not labels[0] or fold(self._first.cells[column]) in groups:
            return False
        if "" in compress(values, [*labels[1:], "end"]):  # A group would end without a value.
            return False
        repeats = len(groups) < sum(map(bool, labels)) and 2 * len(groups) <= len(labels) + 1
        return _has_gap(labels) or (may_repeat and repeats)

    def _runs_across(self, rows: Sequence[Row]) -> bool:
        """Colons, ragged ends or a single row of prices show that there is a row per attribute."""
        if any(_has_gap(row.cells) or not row.cells[0] for row in rows):
            return False
        if all(row.cells[0].endswith(":") for row in rows):
            return True
        if any(role in (*_ABOUT_A_VALUE, "budget") for role in self._roles[1:]):
            return False
        whole = (row.cells for row in rows if row.number not in self._grid.thinned)
        columns = zip(*whole, strict=True)
        prices = [sum(bool(_PRICED.search(cell)) for cell in row.cells) for row in rows]
        return max(prices) == sum(prices) > 1 or any(map(_has_gap, columns))

    def _role(self, column: int) -> str | None:
        """The heading's, unless the cells say otherwise, as in "Budget: low, high"."""
        role, cells = role_of(self._first.cells[column]), self._cells(column)
        if role == "budget" and not (len(set(cells)) == 1 and is_amount(cells[0])):
            is_price = re.search("(?i)price|cost", self._first.cells[column])
            role = "notes" if not cells else "price" if is_price else None
        words = [c for c in cells if not (is_blank(c) or fold(c) in _FREE or re.search(r"\d", c))]
        return None if role == "price" and len(set(words)) == len(cells) > 1 else role

    def _cells(self, column: int) -> list[str]:
        return [row.cells[column] for row in self._body if row.cells[column] not in ("", "-")]

    def _add_value_rows(self, rows: Sequence[Row]) -> None:
        roles, attribute = self._roles, ""
        naming, valued = roles.index("attribute"), roles.index("value")
        about, last = self._columns_about_values()
        for row, below in zip_longest(rows, rows[1:]):
            is_alone = len(row.filled()) == 1 and not row.cells[valued]
            if is_alone and not below and not self._draft.spelling(row.cells[naming]):
                self._grid.leave_out(row.number)
                continue
            with self._grid.in_row(row.number):
                if named := row.cells[naming].rstrip(".: "):  # It may be named only once.
                    attribute = self._draft.spelling(named) or self._draft.add_attribute(named)
                if named and is_alone and below and not below.cells[naming]:
                    continue  # It stands above its values.
                if not attribute or not row.cells[valued]:
                    raise RegretlessError(wording.ROW_WITHOUT_VALUE)
                for value in self._values_in(row, about, last):
                    self._add_value(attribute, value, row, about)

    def _columns_about_values(self) -> tuple[list[int], int]:
        """And the last column with a heading. The others up to it are set aside."""
        roles = self._roles
        last = max(i for i, heading in enumerate(self._first.cells) if heading or roles[i] or not i)
        about = [i for i, role in enumerate(roles) if role in _ABOUT_A_VALUE]
        about = [i for i in about if roles[i] != "price" or i == roles.index("price")]
        read = {roles.index("attribute"), roles.index("value"), *about}
        for column in sorted({*range(last + 1)} - read):
            self._add_aside(column)
        return about, last

    def _values_in(self, row: Row, about: Sequence[int], last: int) -> list[Value]:
        """Under a plural heading, a row may list several."""
        valued = self._roles.index("value")
        cell, beyond = row.cells[valued], list(filter(None, row.cells[last + 1 :]))
        if fold(self._first.cells[valued]).endswith("s") and "price" not in self._roles:
            return with_prices([*split_values(cell), *beyond])
        if beyond:
            raise RegretlessError(wording.NO_HEADING.format(cell=beyond[0][:80]))
        return [Value(cell)] if self._has_price(row, about) else with_prices([cell])

    def _add_columns(self) -> None:
        """A column of prices or rules is about the attribute before it."""
        about: dict[int, list[int]] = {}
        for column, (heading, role) in enumerate(zip(self._first.cells, self._roles, strict=True)):
            if role in ("budget", "notes") or (not self._cells(column) and role):
                self._add_aside(column)
            elif role == "price" or (role in _ABOUT_A_VALUE and self._refers_to_others(column)):
                priced = about and any(self._roles[i] == "price" for i in about[max(about)])
                if not about or (role == "price" and priced):
                    raise RegretlessError(wording.COLUMN_OF_WHAT.format(heading=heading))
                about[max(about)].append(column)
            elif heading or self._cells(column):
                about[column] = []
        for column, others in about.items():
            self._add_column(column, others)

    def _refers_to_others(self, column: int) -> bool:
        """Under "Needs", "June" is a rule if it is listed elsewhere. "Ramp" is a choice."""
        return any(
            is_about_its_row(cell) or self._listed & names_in(cell) for cell in self._cells(column)
        )

    @cached_property
    def _listed(self) -> set[str]:
        columns = (i for i, role in enumerate(self._roles) if role not in _ABOUT_A_VALUE)
        return {name for i in columns for cell in self._cells(i) for name in names_in(cell)}

    def _add_column(self, column: int, about: Sequence[int]) -> None:
        grid, headings = self._grid, self._first.cells
        filled = [row for row in self._body if row.cells[column] not in ("", "-")]
        if not headings[column]:
            stray = filled[0].cells[column][:80]
            raise grid.refusal(filled[0].number, wording.NO_HEADING.format(cell=stray))
        with grid.in_row(self._first.number):
            attribute = self._draft.add_attribute(headings[column].rstrip(": "))
        for row, other in product(self._body, about):
            if row.cells[column] in ("", "-") and not is_blank(row.cells[other]):
                message = wording.NOTHING_BEFORE.format(heading=headings[other])
                raise grid.refusal(row.number, message.format(cell=row.cells[other][:80]))
        cells = self._cells(column)
        grid.notes += self._notes_on_column(attribute, column, about)
        for row, value in zip(filled, with_prices(cells), strict=True):
            value = Value(row.cells[column]) if self._has_price(row, about) else value
            with grid.in_row(row.number):
                if self._draft.lists(value.name, attribute):
                    message = wording.REPEATS_IN_COLUMN
                    raise RegretlessError(message.format(attribute=attribute, value=value.name))
                if grid.stands_apart(row.number):
                    note = wording.READ_AS_VALUE.format(value=value.name, attribute=attribute)
                    grid.notes.append(note)
                self._add_value(attribute, value, row, about)

    def _notes_on_column(self, name: str, column: int, about: Sequence[int]) -> Iterator[Sentence]:
        cells = self._cells(column)
        if column and all(map(is_amount, cells)) and any(map(_LIKE_MONEY.search, cells)):
            yield wording.COLUMN_NOT_PRICES.format(heading=name)
        elif role_of(name) in _ABOUT_A_VALUE or all(map(self._draft.lists, cells)):
            yield wording.READ_AS_ATTRIBUTE.format(attribute=name)
        for other in about:
            if self._roles[other] != "price" and len(self._draft.attributes) > 1:
                yield wording.COLUMN_ABOUT.format(heading=self._first.cells[other], attribute=name)

    def _has_price(self, row: Row, about: Sequence[int]) -> bool:
        """Beside a price, all of "Anna +1" or "€50 voucher" is a name."""
        return any(self._roles[i] == "price" and row.cells[i] not in ("", "-") for i in about)

    def _add_aside(self, column: int) -> None:
        heading, cells = self._first.cells[column], self._cells(column)
        if self._roles[column] == "budget":
            self._draft.budgets.append(read_amount(cells[0], heading))
        elif cells:
            self._grid.notes.append(
                wording.COLUMN_NOT_READ.format(heading=(heading or cells[0])[:80])
            )

    def _add_value(self, attribute: str, value: Value, row: Row, about: Sequence[int]) -> None:
        this, place = f"{attribute}: {value.name}", self._grid.place(row.number)
        for column in about:
            role, cell = self._roles[column], row.cells[column]
            if role == "price" and not cell:
                self._unpriced += [] if value.price else [(attribute, value.name)]
            elif role == "price" and fold(cell) not in _FREE:
                value = value._replace(price=read_amount(cell, self._first.cells[column]))
            elif role == "price" or is_blank(cell) or fold(cell) in ("none", "any"):
                continue
            elif is_about_its_row(cell):
                self._draft.add_rule(RuleLine(f"{this} {cell}", place, role == "rules", each=True))
            elif role == "rules":
                self._grid.note(row.number, wording.NOT_READ.format(text=cell[:80]))
            else:
                verb = verb_of(self._first.cells[column])
                self._draft.add_rule(RuleLine(f"{this} {verb} {cell}", place, each=True))
        self._draft.add_value(attribute, value)
