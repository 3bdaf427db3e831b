import csv
import io
import re
from datetime import date
from itertools import product, zip_longest
from pathlib import Path

import openpyxl
import pytest

from regretless import RegretlessError
from regretless_bot.reading.catalogues import parse_catalogue, read_catalogue
from regretless_bot.reading.catalogues.listed import read_option_table
from regretless_bot.votes.catalogue_words import describe_catalogue
from regretless_bot.votes.catalogues import dump_catalogue

RULES = ["never: Berlin, cabin", "cabin needs June", "budget: 1000"]
TYPED = ["Place: Lisbon, Berlin", "Month: May, June", "Stay: hotel +1200, hostel +400.5, cabin"]
LONG = """Place,Lisbon,
Place,Berlin,
Month,May,
Month,June,
Stay,hotel,"1,200"
Stay,hostel,400.50
Stay,cabin,
"""
LAPTOPS = (
    'Name,Maker,Memory,Price\nAir,Pear,16 GB,"€1,299"\nBrick,Bell,32GB,€999.50\nCub,pear,,€450\n'
)


@pytest.mark.parametrize(
    ("table", "caption"),
    [
        ("attribute,value,price\n" + LONG, RULES),
        (LONG, RULES),
        (f"```csv\n{LONG}Total,,1600.50\n```", RULES),
        ("Offsite ideas\n\nMerkmal,Wert,Preis\n" + LONG, RULES),
        (
            "attribute,value,price\n" + LONG + "never,Berlin,cabin\nneeds,cabin,June\nBudget,,1000",
            [],
        ),
        (
            "Cost;Category;Option;Needs;Never with\n;Place;Lisbon\n;;Berlin;;cabin\n;Month;May\n"
            ";;June\n1.200;Stay;hotel\n400,50;stay;hostel\n-;;cabin;June",
            RULES[2:],
        ),
        ("Place,Month,Stay\nLisbon,May,hotel +1200\nBerlin,June,hostel +400.5\n,,cabin", RULES),
        ("Place,Month,Stay,Price\nLisbon,May,hotel,1200\nBerlin,June,hostel,400.5\n,,cabin", RULES),
        ("Place:,Lisbon,Berlin\nMonth:,May,June\nStay:,hotel +1200,hostel +400.5,cabin", RULES),
        ("Place,Lisbon,Berlin\nMonth,May,June\nStay,hotel +1200,hostel +400.5,cabin", RULES),
        ('attribute,values\nPlace,"Lisbon, Berlin"\nMonth,May,June', TYPED[2:] + RULES),
        ("\n".join(TYPED + RULES), []),
    ],
)
def test_every_shape_reads_as_the_typed_catalogue(table, caption):
    read = read_catalogue(table.encode(), "trip.csv", caption).catalogue
    assert dump_catalogue(read) == dump_catalogue(parse_catalogue(TYPED + RULES).catalogue)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("", "row of headings"),
        ("attribute,value,price\nStay,hotel,lots", "trip.csv, row 2: I can't read “lots”"),
        ("attribute,value,price\nStay,hotel,1,200", "row 2: “200” is in a column without"),
        ("attribute,value\nStay,hotel\nStay,", "row 3: Each row needs"),
        ("attribute,value,price\nStay,hotel,n/a", "can't read “n/a”"),
        ("Place,Stay,Price\nRome,inn,NaN\nOslo,tent,4", "row 2: I can't read “NaN”"),
        ("Place,Stay,Price\nRome,inn,1e+99\nOslo,tent,4", "too large"),
        ("Place,Stay,Price\nRome,inn,9\nOslo,tent,4\nLimit,,8", "row 4: “8” under “Price”"),
        ("Place,Stay\nRome,inn\nOslo,tent\nnever: Rom", "row 4: .* Did you mean “Rome”"),
        ("Price,Stay\n900,hotel\n400,hostel", "directly after"),
        (LAPTOPS, "row 4: “Maker” lists “pear” twice.* /vote"),
    ],
)
def test_a_bad_catalogue_names_the_row(table, message):
    with pytest.raises(RegretlessError, match=message):
        read_catalogue(table.encode(), "trip.csv")


@pytest.mark.parametrize(
    "table",
    [
        LAPTOPS,
        "Laptops\n\n#;Maker;Name;Memory;Price (€)\n1;Pear;Air;16 GB;1.299\n"
        "2;Bell;Brick;32 gb;999,50\n3;Pear;Cub;n/a;450\n",
    ],
)
def test_an_option_table_has_numbers_and_labels(table):
    assert read_option_table(table.encode(), "laptops.csv").options == {
        "Air": {"Maker": "Pear", "Memory (GB)": 16, "Price (€)": 1299},
        "Brick": {"Maker": "Bell", "Memory (GB)": 32, "Price (€)": 999.5},
        "Cub": {"Maker": "Pear", "Price (€)": 450},
    }


def test_mixed_units_stay_text_and_decimals_follow_the_column():
    table = read_option_table(b"Name,Disk,Screen,kg\nA,512 GB,4K,1.250\nB,1 TB,2K,1.5", "t.csv")
    assert table.options["A"] == {"Disk": "512 GB", "Screen": "4K", "kg": 1.25}


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (LAPTOPS + "air,Bell,8 GB,€1", "row 5: “air” is already in row 2"),
        (LAPTOPS + ",Bell,8 GB,€1", "row 5: This option has no name"),
        (LAPTOPS + "Dot,Bell,8 GB,ask", "row 5: “ask” is not a number"),
        (LAPTOPS + "Dot,Bell,8 GB,€1,200", "row 5: “200” is in a column without"),
        ("Name,Fee,Fee (€)\nA,€1,2", "Two columns"),
        ("Name,kg,KG\nA,1,2", "Two columns"),
        ("Name,grams\nA,1.250\nB,900", "row 2: Is “1.250”"),
        ("Name,kg\n" + "".join(f"o{n},1\n" for n in range(51)), "at most 50 options"),
    ],
)
def test_a_bad_option_table_names_the_row(table, message):
    with pytest.raises(RegretlessError, match=message):
        read_option_table(table.encode(), "laptops.csv")


def test_the_manuals_examples_work():
    page = Path(__file__).parents[2] / "docs" / "catalogues.md"
    text = page.read_text(encoding="utf-8")
    typed = re.search(r"/build Team offsite\n(.*?)```", text, re.DOTALL)[1]
    catalogue, notes = parse_catalogue(typed.splitlines())
    assert "Always over the budget: hotel" in map(str, describe_catalogue(catalogue))
    assert not notes
    *catalogues, options = (block.encode() for block in re.findall(r"```csv\n([^`]*)", text))
    assert len(catalogues) == 3
    for table in catalogues:
        assert (
            read_catalogue(table, "trip.csv").catalogue.price({"Place": "Lisbon", "Stay": "cabin"})
            == 600
        )
    assert read_option_table(options, "laptops.csv").options["Brick"]["Memory (GB)"] == 32


COLUMNS = "Place,Stay,Price\nLisbon,hotel,900\nBerlin,hostel,400\n,cabin,600\n"
ROWS = "Attribute,Value,Price\nPlace,Lisbon\n,Berlin\nStay,hotel,900\n,hostel,400\n,cabin,600\n"


def workbook(rows, **formats):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for cell, code in formats.items():
        book.active[cell].number_format = code
    book.save(saved)
    return saved.getvalue()


def both_files(table):
    rows = csv.reader(table.splitlines())
    return table.encode(), workbook([[int(c) if c.isdigit() else c for c in row] for row in rows])


def with_column(table, *cells):
    padded = (line + "," * (2 - line.count(",")) for line in table.splitlines())
    return "\n".join(map(",".join, zip_longest(padded, cells, fillvalue="")))


@pytest.mark.parametrize("table", [COLUMNS, ROWS])
@pytest.mark.parametrize(
    "change",
    [
        lambda table: "Budget: 800\n" + table,
        lambda table: "Offsite\n,Our budget is 800 per person\n\n" + table,
        lambda table: "budget:,800\n" + table,
        lambda table: table + "Max budget,800",
        lambda table: table + "Total,,1900\nSpending limit,,800",
        lambda table: table + ",Budget,800",
        lambda table: with_column(table, "Budget", "800"),
        lambda table: with_column(table, "Budget", "800", "800", "800"),
        lambda table: with_column(table, "", ",Budget,800"),
    ],
)
def test_a_budget_is_applied_wherever_it_stands(table, change):
    for data in both_files(change(table)):
        catalogue = read_catalogue(data, "trip").catalogue
        assert dump_catalogue(catalogue) == dump_catalogue(
            read_catalogue(COLUMNS.encode(), "trip", ["budget: 800"]).catalogue
        )
        assert not catalogue.allows({"Place": "Lisbon", "Stay": "hotel"})


@pytest.mark.parametrize(
    "table",
    [
        with_column(ROWS, "Only with", "", "", "", "", "Lisbon"),
        with_column(ROWS, "Incompatible with", "", "cabin"),
        with_column(ROWS, "Rules", "", "not with cabin"),
        with_column(COLUMNS, "Only with", "", "", "Lisbon"),
        with_column(COLUMNS, "Incompatible with", "", "", "Berlin"),
        with_column(COLUMNS, "Notes", "cabin only in Lisbon"),
        COLUMNS + ",cabin needs Lisbon",
        COLUMNS + "\nRules\nnever: Berlin, cabin",
        COLUMNS + "cabin,needs,Lisbon",
        "cabin needs Lisbon\n" + ROWS,
        ROWS + "Rule,never Berlin and cabin",
    ],
)
def test_a_rule_is_applied_wherever_it_stands(table):
    for data in both_files(table):
        catalogue = read_catalogue(data, "trip").catalogue
        assert catalogue.attributes == read_catalogue(COLUMNS.encode(), "trip").catalogue.attributes
        pairs = product(*catalogue.attributes.values())
        forbidden = [(p, s) for p, s in pairs if not catalogue.allows({"Place": p, "Stay": s})]
        assert forbidden == [("Berlin", "cabin")]


@pytest.mark.parametrize(
    ("table", "note"),
    [
        (COLUMNS, "^$"),
        (ROWS + "budget:,800", "^$"),
        ("Spend about 800\n" + COLUMNS, "row 1: Not read: “Spend about 800”"),
        ("Budget 2027\n" + COLUMNS, "row 1: Not read: “Budget 2027”"),
        ("Höchstens,800\n" + ROWS, "row 1: Not read: “Höchstens \\| 800”"),
        (COLUMNS + "Total,,1900", "row 5: Not read"),
        (ROWS + "All prices per person", "row 7: Not read"),
        (COLUMNS + "\nAll prices per person", "read as a choice of Place"),
        (COLUMNS + "no cabin in Berlin", "read as a choice of Place"),
        (COLUMNS + "cabin needs a car", "row 5: Not read as a rule"),
        (COLUMNS + ",tent", "no price is given: tent"),
        ("Merkmal,Wert\nOrt,Rom\nOrt,Oslo\nOrt,Bern", "row 1: .* was read as headings"),
        (COLUMNS + "#REF!", "row 5: A cell holds the error #REF!"),
        (with_column(ROWS, "Bara med", "cabin"), "“Bara med” was not read"),
        (
            with_column(COLUMNS, "Bara med", "Berlin", "Lisbon"),
            "“Bara med” was read as something",
        ),
        (with_column(COLUMNS, "Needs", "ramp", "lift"), "“Needs” was read as something"),
        (with_column(COLUMNS, "Notes", "only with Berlin"), "“Notes” was not read"),
        (with_column(COLUMNS, "Tax", "€90", "€40"), "head it “Price”"),
        ("Stay,Price\nbudget,400\npremium,900", "“budget” was read as a choice of Stay"),
    ],
)
def test_what_a_sheet_holds_besides_is_named(table, note):
    read = read_catalogue(table.encode(), "trip.csv")
    assert re.search(note, "\n".join(map(str, read.notes)))


@pytest.mark.parametrize(
    "table",
    [
        "Budget: 800\n" + LAPTOPS,
        "budget:,800\n" + LAPTOPS,
        LAPTOPS + "Max budget,800",
        LAPTOPS + "Air needs Brick",
        LAPTOPS.replace("Price\n", "Price,Budget\n").replace("€450", "€450,800"),
    ],
)
def test_an_option_table_names_the_limits_that_it_does_not_apply(table):
    options, [note] = read_option_table(table.encode(), "laptops.csv")
    assert list(options) == ["Air", "Brick", "Cub"]
    assert re.search("Not read|rules nothing out", str(note))


def test_typed_cells_keep_their_meaning():
    rows = [
        ["Day", "Tip", "Stay", "Price"],
        [date(2027, 5, 14), 0.15, "hotel", 133.125],
        [date(2027, 5, 15), 0.2, "tent", "1,200"],
    ]
    data = workbook(rows, B2="0%", B3="0%", D2="[$€-407] #,##0.00")
    catalogue = read_catalogue(data, "trip.xlsx").catalogue
    assert catalogue.attributes["Day"] == ("2027-05-14", "2027-05-15")
    assert catalogue.attributes["Tip"] == ("15%", "20%")
    assert (catalogue.prices, catalogue.currency) == (
        {"Stay": {"hotel": 133.125, "tent": 1200}},
        "€",
    )
    option = read_option_table(data, "trip.xlsx").options["2027-05-14"]
    assert option == {"Tip (%)": 15, "Stay": "hotel", "Price (€)": 133.125}


def test_dates_stay_text_and_one_word_among_numbers_is_named():
    table = "Name,Day,kg,cm\nA,14.05.2027,1,１．５\nB,1.6.2027,2,2\nC,2.6.27,heavy,3"
    options, [note] = read_option_table(table.encode(), "t.csv")
    assert options["A"] == {"Day": "14.05.2027", "kg": "1", "cm": 1.5}
    assert "row 4: “kg” was read as words, since “heavy”" in str(note)


@pytest.mark.parametrize(
    ("table", "attributes"),
    [
        ("Place,Stay\nRome,inn needs Rome\nOslo,inn\nBern,tent", ["Place", "Stay"]),
        ("Meet:,never,daily\nPlace:,Rome,Oslo", ["Meet", "Place"]),
        ("Plan,Stay\nfirst: Rome,inn\nfirst: Oslo,tent", ["Plan", "Stay"]),
    ],
)
def test_words_like_rules_do_not_change_the_shape(table, attributes):
    assert list(read_catalogue(table.encode(), "t.csv").catalogue.attributes) == attributes


def test_a_merged_price_holds_for_each_of_its_rows():
    book = openpyxl.load_workbook(io.BytesIO(workbook([["Stay", "Price"], ["inn", 9], ["hut"]])))
    book.active.merge_cells("B2:B3")
    book.save(saved := io.BytesIO())
    prices = read_catalogue(saved.getvalue(), "trip.xlsx").catalogue.prices
    assert prices == {"Stay": {"inn": 9, "hut": 9}}


def test_a_price_may_have_an_exponent():
    catalogue = read_catalogue(COLUMNS.replace("900", "9.00E+02").encode(), "trip.csv").catalogue
    assert catalogue.prices["Stay"]["hotel"] == 900


@pytest.mark.parametrize(
    ("reader", "limit"), [(read_catalogue, "500 values"), (read_option_table, "50 options")]
)
@pytest.mark.parametrize("table", ["h," * 2000 + "\n1", "a,b" + "\n1,2" * 5000], ids=len)
def test_a_large_table_is_refused_with_the_readers_own_limit(reader, limit, table):
    with pytest.raises(RegretlessError, match=limit):
        reader(table.encode(), "big.csv")


@pytest.mark.parametrize(
    "headings", ["Part,Option", "Category,Item", "What to book,Where", "Was,Wahl"]
)
@pytest.mark.parametrize(
    "rows",
    [
        "Stay,cabin,300\n,hotel,500\nTravel,car,100\n,bus,40",
        "Stay,cabin,300\nStay,hotel,500\nTravel,car,100\nTravel,bus,40",
        "Stay,,\n,cabin,300\n,hotel,500\n\nTravel,,\n,car,100\n,bus,40",
    ],
)
def test_a_row_per_value_under_any_headings(headings, rows):
    typed = parse_catalogue(["Stay: cabin +300, hotel +500", "Travel: car +100, bus +40"])
    catalogue, notes = read_catalogue(f"{headings},Cost\n{rows}".encode(), "t.csv")
    assert dump_catalogue(catalogue) == dump_catalogue(typed.catalogue)
    assert bool(notes) == headings.startswith("W")
