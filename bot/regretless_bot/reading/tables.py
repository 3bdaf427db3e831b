"""Rows of text from CSV, TSV and xlsx files, as people save them."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import compress, count, islice
from typing import NamedTuple

import chardetng_py  # type: ignore[import-untyped]
import webencodings

from regretless.errors import RegretlessError
from regretless.sentences import Sentence
from regretless_bot.reading.cells import BLANKS, FilledRow, Sheet, SparseCells
from regretless_bot.wording import tables as wording

MAX_BYTES = 100_000_000
MAX_ROWS = 1_000_000
MAX_COLUMNS = 1_000

_DELIMITERS = ",;\t|"
_SAMPLE_ROWS = 200
_SHARED_ROWS = 1024  # Equal rows share their cells, and much of the work on them.
_DELIMITER_HINT = re.compile(r'"?sep=([^"\n])"?\s*\n', re.IGNORECASE)
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # Around text that was copied from a chat.
_MOST_GAPS = 12  # A few gaps take less memory than a sparse row does, and are quicker to index.


class Row(NamedTuple):
    number: int
    """As a spreadsheet shows it, from 1."""
    cells: Sequence[str]

    def filled(self) -> dict[int, str]:
        """The cells that hold anything, by column. Unlike a walk over `cells`, gaps are free."""
        if isinstance(self.cells, SparseCells):
            return self.cells.filled()
        return dict(compress(enumerate(self.cells), self.cells))

    def changed(self, change: Callable[[str], str]) -> "Row":
        """With `change` applied to each filled cell."""
        cells = self.filled()
        texts = tuple(map(change, cells.values()))
        return Row(self.number, _padded(len(self.cells), tuple(cells), texts))


def rows_of(sheet: Sheet, name: str) -> list[Row]:
    rows: list[tuple[int, tuple[int, ...], tuple[str, ...]]] = []
    shapes: dict[tuple[int, ...], tuple[int, ...]] = {}  # Shared by rows with the same gaps.
    width = 0
    for number, filled in sheet.rows:
        columns = tuple(filled)
        if (width := max(width, columns[-1] + 1)) > MAX_COLUMNS:
            message = wording.TOO_MANY_COLUMNS
            raise RegretlessError(message.format(name=name, row=number, limit=MAX_COLUMNS))
        if len(rows) == MAX_ROWS:
            raise RegretlessError(wording.TOO_MANY_ROWS.format(name=name, limit=MAX_ROWS))
        rows.append((number, shapes.setdefault(columns, columns), tuple(filled.values())))
    if width * len(rows) > MAX_BYTES:
        raise RegretlessError(wording.TOO_MANY_CELLS.format(name=name, limit=MAX_BYTES))
    rows.reverse()  # So that each row is freed as soon as it is padded.
    padded = lru_cache(_SHARED_ROWS)(partial(_padded, width))
    emptied = (rows.pop() for _ in range(len(rows)))
    return [Row(number, padded(columns, texts)) for number, columns, texts in emptied]


def open_sheet(
    data: bytes,
    name: str,
    max_unpacked: int = MAX_BYTES,
    *,
    tab: str | None = None,
    drop_struck: bool = False,
) -> Sheet:
    """For a reader with limits of its own, which stops taking rows when it has passed them."""
    _check_length(data, name)
    if not is_workbook(data):
        text, notes = read_text(data, name)
        return Sheet(delimited_rows(text, name), notes)
    from regretless_bot.reading.workbooks import open_workbook  # Slow to load, and seldom needed.

    return open_workbook(data, name, max_unpacked, tab, drop_struck)


def _padded(width: int, columns: tuple[int, ...], texts: tuple[str, ...]) -> Sequence[str]:
    if len(texts) == width:
        return texts
    sparse = SparseCells(columns, texts, width)
    return sparse if width > _MOST_GAPS + 2 * len(texts) else sparse[:]


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_text(data: bytes, name: str) -> tuple[str, list[Sentence]]:
    """With every line ending as a line feed, and a note if the text was not Unicode."""
    _check_length(data, name)
    # As a browser decodes. A western domain makes Windows-1252 the choice where little tells.
    guess = codecs.lookup(label := chardetng_py.detect(data, allow_utf8=True, tld=b"de"))
    try:
        text, taken = webencodings.decode(data, webencodings.Encoding(label, guess), "strict")
    except UnicodeError:
        raise RegretlessError(wording.NOT_TEXT.format(name=name)) from None
    if "\0" in text:
        raise RegretlessError(wording.NOT_TEXT.format(name=name))
    is_unicode = taken.name.lower().startswith("utf")
    notes = [] if is_unicode else [wording.NOT_UNICODE.format(encoding=taken.name)]
    text = re.sub(r"\r\r?\n|\r", "\n", text).lstrip("\ufeff").rstrip("\x1a")
    return _CODE_FENCE.sub("", text), notes


def _check_length(data: bytes, name: str) -> None:
    if len(data) > MAX_BYTES:
        raise RegretlessError(wording.TOO_LARGE.format(name=name, limit=MAX_BYTES // 10**6))


def delimited_rows(text: str, name: str) -> Iterator[FilledRow]:
    if hint := _DELIMITER_HINT.match(text):
        delimiter, text = hint[1], text[hint.end() :]
    else:
        delimiter = max(_DELIMITERS, key=lambda candidate: _regularity(text, candidate))
    # The extra row shows an unclosed quote, which would swallow every row after it.
    rows = _split(text + "\n\0", delimiter)
    number = 0
    try:
        for cells in rows:
            if cells == ["\0"]:
                return
            number += 1
            if cells and cells[-1].endswith("\0"):
                raise RegretlessError(wording.OPEN_QUOTE.format(name=name, row=number))
            written = compress(count(), cells)
            if filled := {i: cell for i in written if (cell := cells[i].strip(BLANKS))}:
                yield number, filled
    except csv.Error:
        raise RegretlessError(wording.LONG_CELL.format(name=name, row=number + 1)) from None


def _split(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)


def _regularity(text: str, delimiter: str) -> tuple[int, int]:
    """How many rows the delimiter splits, and how many cells lie in rows of the usual width."""
    try:
        widths = Counter(map(len, islice(_split(text[:100_000], delimiter), _SAMPLE_ROWS)))
    except csv.Error:
        return 0, 0
    split = {width: rows for width, rows in widths.items() if width > 1}
    return sum(split.values()), max((width * rows for width, rows in split.items()), default=0)
