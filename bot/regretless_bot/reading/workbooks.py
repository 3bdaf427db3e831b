"""The filled cells of an xlsx file, in one pass.

openpyxl lays out the whole grid, so one coloured or merged cell far from the data sets its cost.
Its streaming mode tells nothing of merged or hidden cells. docs/benchmarks.md has the figures.
"""

import io
import posixpath
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import Any
from xml.etree.ElementTree import Element, XMLPullParser, fromstring

from openpyxl.utils.cell import column_index_from_string, coordinate_to_tuple, get_column_letter
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH
from openpyxl.utils.escape import unescape

from regretless.errors import RegretlessError
from regretless_bot.reading.cells import BLANKS, FilledRow, Sheet
from regretless_bot.reading.number_formats import IMPLIED_FORMATS, formatter, moment_text
from regretless_bot.votes.spelling import fold
from regretless_bot.wording import tables as wording

# Cells and rows that are only styled. One that follows them must give its own position.
_EMPTY_CELLS = re.compile(rb'<c r="[^>]*+(?<=/)>(?=<c r=|</row>)')
_EMPTY_ROWS = re.compile(rb'<row r="[^>]*+>(?:(?<=/>)|</row>)(?=<row r=)')
_TRUE = ("1", "true")


def open_workbook(
    data: bytes, name: str, max_unpacked: int, tab: str | None, drop_struck: bool
) -> Sheet:
    """The sheet with the name or number `tab`, or the one showing, or the first with anything."""
    with _readable(name):
        archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(part.file_size for part in archive.infolist()) > max_unpacked:
            limit = max_unpacked // 10**6
            raise RegretlessError(wording.UNPACKS_TOO_LARGE.format(name=name, limit=limit))
        return _Workbook(archive, name, tab, drop_struck).sheet


@contextmanager
def _readable(name: str) -> Iterator[None]:
    try:
        yield
    except RegretlessError:
        raise
    except Exception as error:  # A damaged workbook fails with whatever its parser tripped on.
        raise RegretlessError(wording.NOT_A_WORKBOOK.format(name=name)) from error


class _Workbook:
    def __init__(
        self, archive: zipfile.ZipFile, name: str, tab: str | None, drop_struck: bool
    ) -> None:
        self._archive, self._name, self._tab, self._drop_struck = archive, name, tab, drop_struck
        self._paths = set(archive.namelist())
        path = self._links("")["officeDocument"]
        self._book, self._parts = fromstring(archive.read(path)), self._links(path)
        strings = self._elements(self._parts.get("sharedStrings"), "si")
        self._strings = [_text(item) for item in strings]
        self._recalculates = self._setting("calcPr", "fullCalcOnLoad") in _TRUE
        self._struck_styles = self._styles_that_strike()
        self._formatter = cache(self._formatters())
        self.sheet = Sheet(self._shown_rows())

    def _links(self, path: str) -> dict[str, str]:
        """The parts that a part refers to, each by its id and by its kind."""
        folder, file = posixpath.split(path)
        listing = posixpath.join(folder, "_rels", f"{file}.rels")
        return {
            key: posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/")
            for link in self._elements(listing, "Relationship")
            for key in (link.attrib["Id"], posixpath.basename(link.attrib["Type"]))
        }

    def _setting(self, element: str, key: str) -> str:
        found = self._book.find(f".//{{*}}{element}")
        return "" if found is None else found.get(key, "")

    def _formatters(self) -> Callable[[str], Callable[[float], str]]:
        codes, styles = dict(IMPLIED_FORMATS), {}
        for group in self._elements(self._parts.get("styles"), "numFmts", "cellXfs"):
            if group.tag.endswith("numFmts"):
                codes |= {int(f.attrib["numFmtId"]): f.attrib["formatCode"] for f in group}
            else:
                styles = {str(n): int(style.get("numFmtId", 0)) for n, style in enumerate(group)}
        epoch = MAC_EPOCH if self._setting("workbookPr", "date1904") in _TRUE else WINDOWS_EPOCH
        # Most numbers in a table recur, and Excel allows a format 255 characters.
        return lambda style: lru_cache(256)(
            formatter(codes.get(styles.get(style, 0), "")[:255], epoch)
        )

    def _styles_that_strike(self) -> set[str]:
        fonts, styles = set[str](), list[str]()
        for group in self._elements(self._parts.get("styles"), "fonts", "cellXfs"):
            if group.tag.endswith("cellXfs"):
                styles = [style.get("fontId", "0") for style in group]
            else:
                lines = (
                    (n, line) for n, font in enumerate(group) for line in font.findall("{*}strike")
                )
                fonts = {str(n) for n, line in lines if line.get("val", "1") in _TRUE}
        return {str(n) for n, font in enumerate(styles) if font in fonts}

    def _asked_for(self, names: list[str], wanted: str) -> str:
        known = {str(n): x for n, x in enumerate(names, 1)} | {fold(x): x for x in names}
        if fold(wanted) not in known:
            sheets = ", ".join(f"“{name}”" for name in names)[:400]
            message = wording.NO_SUCH_SHEET.format(name=self._name, sheet=wanted, sheets=sheets)
            raise RegretlessError(message)
        return known[fold(wanted)]

    def _shown_rows(self) -> Iterator[FilledRow]:
        with _readable(self._name):
            tabs = self._book.findall(".//{*}sheet")
            names = [tab.attrib["name"] for tab in tabs]
            active = tabs[int(self._setting("workbookView", "activeTab") or 0) :][:1]
            tabs.sort(key=lambda tab: (tab.get("state", "visible") != "visible", tab not in active))
            paths = {
                self._parts[link]: tab.attrib["name"]
                for tab in tabs
                for key, link in tab.items()
                if key.endswith("}id") and link
            }
            if not paths or not paths.keys() <= self._paths:
                raise RegretlessError(wording.NOT_A_WORKBOOK.format(name=self._name))
            asked = self._tab and self._asked_for(names, self._tab)
            in_turn = sorted(paths, key=lambda path: paths[path] != asked)
            filled = (
                path for path in in_turn if paths[path] == asked or self._holds_anything(path)
            )
            if shown := next(filled, None):
                yield from self._rows(shown)
                if "comments" in self._links(shown):
                    self.sheet.notes.append(wording.COMMENTS)
                if others := ", ".join(f"“{paths[path]}”" for path in filled):
                    note = wording.OTHER_SHEETS.format(sheet=paths[shown], others=others[:200])
                    self.sheet.notes.append(note)
                    self.sheet.has_others = True

    def _holds_anything(self, path: str) -> bool:
        cells = (cell for row in self._elements(path, "row") for cell in row)
        return any(len(cell) and self._cell(cell) != "" for cell in cells)

    def _rows(self, path: str) -> Iterator[FilledRow]:
        number, hidden, has_hidden = 0, list[range](), False
        used, dropped, struck = set[int](), list[int](), list[int]()
        for element in self._elements(path, "row", "col", "mergeCell"):
            if element.tag.endswith("row"):
                number = int(float(element.get("r", number + 1)))
                if filled := self._filled(element, number):
                    if crossed := self._struck_cells(element):
                        if self._drop_struck and crossed == len(filled):
                            dropped.append(number)
                            continue
                        struck.append(number)
                    has_hidden |= element.get("hidden") in _TRUE
                    used.update(filled)
                    yield number, filled
            elif element.get("hidden") in _TRUE:
                hidden.append(range(int(element.attrib["min"]) - 1, int(element.attrib["max"])))
            elif ":" in (span := element.get("ref", "")):
                (top, left), (bottom, _) = map(coordinate_to_tuple, span.split(":"))
                self.sheet.merged_down[top, left - 1] = bottom
        for note, numbers in ((wording.struck_left_out, dropped), (wording.struck_read, struck)):
            self.sheet.notes += [note(numbers)] if numbers else []
        if has_hidden or any(column in span for span in hidden for column in used):
            self.sheet.notes.append(wording.HIDDEN_CELLS)

    def _struck_cells(self, row: Element) -> int:
        cells = row if self._struck_styles else ()
        return sum(c.get("s", "0") in self._struck_styles and bool(self._cell(c)) for c in cells)

    def _filled(self, row: Element, number: int) -> dict[int, str]:
        filled, column = {}, 0
        for cell in row:
            letters = cell.get("r", "").rstrip("0123456789")
            column = column_index_from_string(letters) if letters else column + 1
            if (text := self._cell(cell)) is None:
                place = f"{get_column_letter(column)}{number}"
                message = wording.NO_STORED_VALUE
                raise RegretlessError(message.format(name=self._name, row=number, cell=place))
            if text:
                filled[column - 1] = text
        return dict(sorted(filled.items()))

    def _cell(self, cell: Element) -> str | None:
        """None for a formula that was never worked out."""
        space, kind = cell.tag[:-1], cell.get("t", "n")
        stored = cell.findtext(f"{space}v")
        if cell.find(f"{space}f") is not None and kind != "inlineStr":
            # Programs that cannot calculate store a 0, and ask whoever opens the file to do it.
            pending = stored == "0" and self._recalculates
            if pending or stored is None or (not stored and kind != "str"):
                return None
        if kind == "inlineStr":
            return "".join(map(_text, cell.iterfind(f"{space}is")))
        if not stored:
            return ""
        match kind:
            case "n":
                return self._formatter(cell.get("s", "0"))(float(stored))
            case "s":
                return self._strings[int(stored)]
            case "b":
                return str(stored in _TRUE)
            case "d":
                return moment_text(stored)
        return unescape(stored).strip(BLANKS)

    def _elements(self, path: str | None, *tags: str) -> Iterator[Element]:
        """Each is emptied once the next is asked for. A part that is not there has none."""
        if path is None or path not in self._paths:
            return
        parser: Any = XMLPullParser(["end"])  # Its stubs cover other kinds of event too.
        endings = tuple(f"}}{tag}" for tag in tags)
        with self._archive.open(path) as part:
            while chunk := part.read(16_384):
                parser.feed(_EMPTY_ROWS.sub(b"", _EMPTY_CELLS.sub(b"", chunk)))
                for _, element in parser.read_events():
                    if element.tag.endswith(endings):
                        yield element
                        element.clear()
        parser.close()


def _text(item: Element) -> str:
    """Plain or in styled runs, without the pronunciation guides."""
    space = item.tag[:-2]
    runs = (run.findtext(f"{space}t", "") for run in (item, *item.findall(f"{space}r")))
    return unescape("".join(runs)).strip(BLANKS)
