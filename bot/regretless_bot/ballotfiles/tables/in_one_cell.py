"""One column that holds whole rankings: `A > B`, or `A;B;` as Microsoft Forms writes them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from regretless.orders import Tiers
from regretless_bot.ballotfiles.formats.typed import has_ranking_sign, split_ranking
from regretless_bot.ballotfiles.parsed import ParsedFile
from regretless_bot.ballotfiles.tables.marks import Mark
from regretless_bot.ballotfiles.tables.question import Answers, Question
from regretless_bot.ballotfiles.tables.table import REMARKS, Column, Table
from regretless_bot.votes.spelling import fold

_SEPARATORS = (";", "\n", "|", ",")
# As Power Automate passes on an answer of Microsoft Forms, and as pandas saves a list.
_QUOTED = r"""(?:"(?:[^"\\]|\\")+"|'[^'\\]+')"""
_LIST = re.compile(rf"\[{_QUOTED}(?:, ?{_QUOTED})*\]")
_NUMBERING = re.compile(r"^\d{1,2}[.:)] +")


@dataclass(eq=False)
class InOneCell(Question):
    separator: str = ""
    """Between names, if no sign shows that the cell is a ranking."""

    def layout(self) -> str:
        return f"whole rankings in the column {self.column_names()}"

    def prepare(self, parsed: ParsedFile) -> None:
        parsed.free_text = "table"
        if len({cell.count(";") for cell in self.columns[0].values if cell.endswith(";")}) > 1:
            parsed.notes.append(
                f"The lists under {self.column_names()} differ in length. They are read as "
                "rankings, but Microsoft Forms writes ticked boxes the same way."
            )

    def read_cell(self, position: int, cell: str) -> list[Mark]:
        names = _split(cell, self.separator) if self.separator else re.split("[;>=]", cell)
        return [Mark(place, name) for place, name in enumerate(map(fold, names), 1) if name]

    def ballot(self, answers: Answers, where: str) -> tuple[Tiers, list[str]]:
        if not self.marks(answers):
            return [], []
        cell = answers[0][1]
        if separator := self.separator or (";" if cell.endswith(";") else ""):
            return self.names.ranking([[name] for name in _split(cell, separator)], where), []
        return self.names.ranking(split_ranking(cell, where), where), []


def _split(cell: str, separator: str) -> list[str]:
    if _LIST.fullmatch(cell):
        return [name[1:-1].replace('\\"', '"') for name in re.findall(_QUOTED, cell)]
    names = [name.strip() for name in cell.split(separator) if name.strip()]
    if separator != ";" and all(map(_NUMBERING.match, names)):
        return [_NUMBERING.sub("", name) for name in names]
    return names


def find_in_one_cell(table: Table, columns: list[Column]) -> Iterator[Question]:
    for column in columns:
        cells, is_vouched = column.values, not column.is_headed(REMARKS)
        signed = {cell for cell in cells if has_ranking_sign(cell) or cell.endswith(";")}
        # A vote for one option has no sign, but the others name that option.
        names = {fold(name) for cell in signed for name in re.split(r"[;>=]", cell)}
        rankings = sum(n for cell, n in cells.items() if cell in signed or fold(cell) in names)
        if signed and 2 * rankings >= cells.total():
            yield InOneCell(table, [column], is_vouched=is_vouched)
        elif separator := next((s for s in _SEPARATORS if _reorders(list(cells), s)), ""):
            yield InOneCell(table, [column], is_vouched=is_vouched, separator=separator)


def _reorders(cells: Sequence[str], separator: str) -> bool:
    """Whether the cells list the same names in different orders, as only a ranking would."""
    if not all(separator in cell for cell in cells):
        return False
    lists = {tuple(map(fold, _split(cell, separator))) for cell in cells}
    return len(lists) > 1 and len({tuple(sorted(names)) for names in lists}) == 1
