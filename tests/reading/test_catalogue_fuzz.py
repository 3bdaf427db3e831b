"""Damaged input gives a result or a refusal in words. FUZZ_RUNS sets how many inputs are tried."""

import io
import os
import re
import zipfile
from datetime import datetime
from random import Random

import openpyxl
import pytest

from regretless import RegretlessError
from regretless.sentences import Sentence
from regretless_bot.reading import catalogues
from regretless_bot.reading.catalogues.combinations import read_combination
from regretless_bot.reading.catalogues.listed import read_option_table
from regretless_bot.votes.catalogue_words import describe_catalogue
from regretless_bot.votes.catalogues import dump_catalogue, load_catalogue
from tests.support.ballot_files import read_table

RUNS = int(os.environ.get("FUZZ_RUNS", "150"))
TYPED = """Place: Lisbon, Berlin
Out:
- May
- June
Stay: hotel €900 (breakfast), hostel +1,200.50, cabin
never: Berlin, hotel; Lisbon, hostel
cabin needs June or May
budget: €1500"""
TABLES = [
    "Budget: 800\nPlace,Stay,Price,Only with\nLisbon,hotel,900,Berlin\nBerlin,inn,4\n,cabin,6\n"
    "cabin needs Lisbon",
    "Trip\nattribute;value;price;never;budget\nPlace;Rome;;;50\n;Oslo;2,5;inn\nStay;inn\n;tent;4",
    "Place:,Rome,Oslo\nStay:,inn +9,tent\nnever:,Rome,inn\nMax budget,8",
    '#,Name,Memory,Price\n1,Air,16 GB,"€1,299"\n2,Brick,32 GB,999\nTotal,,,2298',
    TYPED,
]
PIECES = [
    *',,,;;::\n\n\n"()[]{}+-–€$%.|/\\ \t0\u200b\ufe0f\u00ad٣²',
    *("never", "needs", " or ", " and ", "budget", "Budget,", "Price", "Rules:", "Total", "->"),
    *("Berlin", "1e+99", "1.200", "9" * 400, "NaN", " not with ", "sep=", "value", "if ", "\n- "),
]


def damaged(text, random, pieces=PIECES):
    for _ in range(random.choice([1, 1, 2, 3, 6])):
        start, other = random.randrange(len(text) + 1), random.randrange(len(text) + 1)
        new = random.choice([random.choice(pieces), "", text[other : other + random.randrange(25)]])
        text = text[:start] + new + text[start + random.choice([0, 0, 1, 3, 12]) :]
    return text


def refuses(reader, *arguments):
    try:
        read = reader(*arguments)
    except RegretlessError as error:
        assert isinstance(error.cause, Sentence), arguments
        assert len(str(error)) < 2_000, arguments
        return True
    said = list(getattr(read, "notes", ()))
    if isinstance(read, catalogues.CatalogueReading):
        stored = dump_catalogue(read.catalogue)
        said += describe_catalogue(load_catalogue(stored))
    assert all(isinstance(line, Sentence) and str(line) for line in said), arguments
    return False


def test_typed_catalogues():
    random = Random(0)
    texts = (damaged(TYPED, random).splitlines() for _ in range(RUNS))
    assert {refuses(catalogues.parse_catalogue, lines) for lines in texts} == {True, False}


def test_typed_combinations():
    random, catalogue = Random(1), catalogues.parse_catalogue(TYPED.splitlines()).catalogue
    texts = (damaged("Lisbon, June, cabin", random) for _ in range(RUNS))
    assert {refuses(read_combination, catalogue, t) for t in texts} == {True, False}


@pytest.mark.parametrize("reader", [read_table, catalogues.read_catalogue, read_option_table])
def test_delimited_files(reader):
    random = Random(2)
    files = (damaged(random.choice(TABLES), random).encode() for _ in range(RUNS))
    assert {refuses(reader, data, "t.csv") for data in files} == {True, False}


def test_workbooks():
    book, saved, random = openpyxl.Workbook(), io.BytesIO(), Random(3)
    for row in (["Day", "Stay", "Price"], [datetime(2027, 5, 14), "inn", 9.5], [True, "tent", 4]):
        book.active.append(row)
    book.active["C2"].number_format = '#,##0.00 "€"'
    book.active.merge_cells("D1:D2")
    book.save(saved)
    with zipfile.ZipFile(saved) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}

    def workbook():
        name = random.choice([name for name in parts if "xl/" in name and "theme" not in name])
        spans = re.split(r"""((?<==")[^"]*|(?<=<v>)[^<]*)""", parts[name])
        at = random.randrange(1, len(spans), 2)  # An attribute's or a cell's value.
        spans[at] = damaged(spans[at], random, ["1e999", "nan", "-1", "XFD", "9999999", *"dsb%;["])
        text = "".join(spans)
        with zipfile.ZipFile(changed := io.BytesIO(), "w") as archive:
            for part, content in (parts | {name: text}).items():
                archive.writestr(part, content)
        return changed.getvalue()

    outcomes = {refuses(catalogues.read_catalogue, workbook(), "t.xlsx") for _ in range(RUNS)}
    assert outcomes == {True, False}
