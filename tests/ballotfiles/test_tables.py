import io
import re
import zipfile
from datetime import date, datetime, time, timedelta
from random import Random

import openpyxl
import pytest
from openpyxl.comments import Comment
from openpyxl.styles import PatternFill

from regretless import RegretlessError
from regretless_bot.ballotfiles.ballots import read_ballots
from regretless_bot.reading.catalogues import read_catalogue
from regretless_bot.reading.catalogues.listed import read_option_table
from regretless_bot.reading.tables import open_sheet
from tests.support.ballot_files import read_table

ROWS = [(1, ("Name", "Dish", "Price")), (3, ("Zoë", "Crêpe, sweet", ""))]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_encodings_and_delimiters(encoding, delimiter):
    text = 'Name| Dish |Price||\r\n||\r\nZoë| "Crêpe, sweet"\r\n'.replace("|", delimiter)
    assert read_table(text.encode(encoding), "menu.csv") == ROWS


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("windows-1251", ("Борщ", "Плов", "Блины")),
        ("windows-1252", ("Joe’s", "Café", "Pie")),
        ("windows-1252", ("€ menu", "Pie", "Stew")),
        ("windows-1252", ("Käse", "Klöße", "Brot")),
        ("windows-1252", ("Jamón", "Piña", "Café")),
        ("windows-1252", ("Pão", "Açaí", "Feijão")),
    ],
)
def test_every_reader_takes_a_code_page_and_names_it(tmp_path, page, names):
    prices = "Name;Price\r\n" + "".join(f"{name};{n}\r\n" for n, name in enumerate(names, 5))
    parts = (
        "Attribute;Value\r\n" + "".join(f"Dish;{name}\r\n" for name in names) + "Size;S\r\nSize;L"
    )
    for encoding in (page, "utf-8", "utf-16"):
        catalogue, notes = read_catalogue(parts.encode(encoding), "a.csv")
        readings = [
            read_option_table(prices.encode(encoding), "a.csv"),
            (catalogue.attributes["Dish"], notes),
        ]
        for text in (";".join(names) + "\r\n1;2;3\r\n", " > ".join(names)):
            (path := tmp_path / "a.txt").write_text(text, encoding)
            readings.append(((ballots := read_ballots(path)).options, ballots.notes))
        for options, notes in readings:
            assert tuple(options) == names
            assert [page in str(note) for note in notes] == ([True] if encoding == page else [])


def test_a_workbook_skips_empty_sheets():
    book = openpyxl.Workbook()
    sheet = book.create_sheet()
    for row in (["Name", "Dish", "Price"], [], ["Zoë", "Crêpe, sweet"], [2.0, 2.5]):
        sheet.append(row)
    assert read_table(saved(book), "menu.xlsx") == [*ROWS, (4, ("2", "2.5", ""))]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'a,b\n1,2\n"3,4\n5,6\n', "row 3: a quotation mark"),
        (b"PK\x03\x04 cut off", "not a readable xlsx"),
        (b"\xd0\xcf\x11\xe0\0\0", "not text"),
        (b"a," * 2000, "more than 1,000 columns"),
    ],
)
def test_unreadable_tables_name_the_cause(data, cause):
    with pytest.raises(RegretlessError, match=cause):
        read_table(data, "menu")


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def with_sheet_data(rows):
    """A workbook as other programs write it."""
    with zipfile.ZipFile(io.BytesIO(saved(openpyxl.Workbook()))) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, text in parts.items():
            empty = r"<sheetData ?/>|<sheetData></sheetData>"
            archive.writestr(name, re.sub(empty, f"<sheetData>{rows}</sheetData>", text))
    return file.getvalue()


def test_typed_cells_read_as_they_show_with_every_digit():
    cases = [
        (133.125, "0.00", "133.125"),
        (0.1 + 0.2, "General", "0.3"),
        (1e-7, "0.00E+00", "0.0000001"),
        (0.07, "0%", "7%"),
        (15, '0"%"', "15%"),
        (-1200, '"$"#,##0_);[Red]("$"#,##0)', "-1200"),
        (900, "#,##0.00\\ [$€-407]", "900 €"),
        (16, '0" GB"', "16 GB"),
        (1500, '0.0,"k"', "1500"),
        (7, "000", "007"),
        (date(2027, 5, 14), "dd/mm/yyyy", "2027-05-14"),
        (date(2027, 5, 1), "mmm-yy", "May 2027"),
        (date(2027, 5, 14), "d-mmm", "14 May"),
        (datetime(2027, 5, 14, 18, 30), "m/d/yy h:mm", "2027-05-14 18:30"),
        (time(0, 0), "h:mm", "00:00"),
        (timedelta(hours=26, minutes=30), "[h]:mm:ss", "26:30"),
        (True, "General", "True"),
    ]
    book = openpyxl.Workbook()
    for row, (value, code, _) in enumerate(cases, 1):
        book.active.cell(row, 1, value).number_format = code
    assert [row.cells[0] for row in read_table(saved(book), "t")] == [text for *_, text in cases]


@pytest.mark.parametrize("value", ["", "<v/>", "<v>0</v>"])
def test_a_formula_without_a_stored_value_is_refused(value):
    data = with_sheet_data(f'<row r="2"><c r="C2"><f>3*300</f>{value}</c></row>')
    with pytest.raises(RegretlessError, match="row 2: the formula in C2 has no stored value"):
        read_table(data, "t")


def test_stored_values_styled_runs_and_cells_without_a_position():
    data = with_sheet_data(
        '<row r="1"/><row><c r="B2" s="0"/><c><f>3*300</f><v>900</v></c>'
        '<c t="str"><f>""</f><v/></c>'
        '<c t="inlineStr"><is><r><t>a</t></r><r><t>b</t></r><rPh><t>c</t></rPh></is></c>'
        '<c t="d"><v>2027-05-14T00:00:00</v></c></row>'
    )
    assert read_table(data, "t") == [(2, ("", "", "900", "", "ab", "2027-05-14"))]


def test_what_a_workbook_holds_besides_is_noted():
    book = openpyxl.Workbook()
    book.active["A1"] = "Budget: 800"
    book.create_sheet("Empty")
    book.active = trip = book.create_sheet("Trip")
    trip["A1"] = "Place"
    trip["A1"].comment = Comment("never Berlin", "Ann")
    trip.row_dimensions[1].hidden = True
    sheet = open_sheet(saved(book), "t")
    assert list(sheet.rows) == [(1, {0: "Place"})]
    assert list(map(str, sheet.notes)) == [
        "Hidden rows and columns were read like the others.",
        "Comments on cells were not read.",
        "Only the sheet “Trip” was read, not “Sheet”.",
    ]


@pytest.mark.parametrize("reader", [read_catalogue, read_option_table])
def test_a_cover_sheet_is_not_taken_for_the_table(reader):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["A2"] = "Our trip", "Saved in May"
    book.create_sheet("Prices").append(["Name", "Price"])
    with pytest.raises(RegretlessError, match="“Sheet” was read, not “Prices”"):
        reader(saved(book), "t")


def test_a_colour_far_from_the_data_adds_nothing():
    book = openpyxl.Workbook()
    book.active["A1"] = "Place"
    book.active["XFD1"].fill = book.active["XFD1048576"].fill = PatternFill("solid", "FFFF00")
    assert read_table(saved(book), "t") == [(1, ("Place",))]


@pytest.mark.parametrize("seed", range(10))
def test_rows_act_as_tuples_however_sparse(seed):
    random, width = Random(seed), 200
    table = [("h",) * width]
    for filled in (1, 2, 20, 150):
        columns = random.sample(range(width), filled)
        table.append(tuple(f"c{i}" if i in columns else "" for i in range(width)))
    text = "\n".join(",".join(cells).rstrip(",") for cells in table)
    rows = read_table(text.encode(), "t")
    for row, cells in zip(rows, table, strict=True):
        part = slice(random.randrange(-width, width), random.randrange(width))
        assert tuple(row.cells) == cells == row.cells
        assert (hash(row.cells), len(row.cells)) == (hash(cells), width)
        assert (row.cells[part], row.cells[part.start]) == (cells[part], cells[part.start])
        assert row.filled() == {i: cell for i, cell in enumerate(cells) if cell}
        assert [other.cells == row.cells for other in rows].count(True) == 1
