"""A roll, as people have it."""

import io

import openpyxl
import pytest

from regretless_bot.reading.guests import read_guests
from regretless_bot.reading.rolls import BadRoll, read_roll

JO, AL = ("Jo Roe", "jo@example.org", 1), ("Al Doe", "al@example.org", 1)
BOTH = [JO, AL]
WEIGHED = [("Jo Roe", "jo@example.org", 2), ("Al Doe", "al@example.org", 1.5)]


def people(reading):
    return [(each.name, each.address, each.weight) for each in reading.entries]


@pytest.mark.parametrize(
    "text",
    [
        "Jo Roe <jo@example.org>\n\n Al  Doe<al@example.org> \n",
        "Jo Roe <jo@example.org>, Al Doe <al@example.org>,",
        "\"Jo Roe\" <jo@example.org>; 'Al Doe' <mailto:al@example.org>;",
        "To: Jo Roe <jo@example.org>, Al\n Doe <al@example.org>",
        "An: Jo Roe <jo@example.org>\nCc: Al Doe <al@example.org>",
        "Jo Roe <jo@example.org> Al Doe <al@example.org>",
        "Jo Roe, jo@example.org\nAl Doe; al@example.org",
        "1. Jo Roe - jo@example.org\n2. Al Doe (al@example.org)",
        "jo@example.org (Jo Roe)\nal@example.org\tAl Doe",
        "• Jo Roe [mailto:jo@example.org]\r\n• Al Doe (al@example.org) <al@example.org>",
    ],
)
def test_addresses_as_mail_programs_and_people_write_them_are_plain(text):
    reading = read_roll(text)
    assert (people(reading), reading.account) == (BOTH, "")


@pytest.mark.parametrize(
    ("text", "expected", "told"),
    [
        ("Jo\tRoe\tjo@example.org\nAl\tDoe\tal@example.org", BOTH, "parts of one name"),
        ("Jo Roe\njo@example.org\nAl Doe\nal@example.org", BOTH, "the name above it"),
        ("Jo Roe, jo@example.org, Al Doe, al@example.org", BOTH, "several people"),
        ("Members:\nJo Roe <jo@example.org>\nAl Doe <al@example.org>", BOTH, "Ignored: “Members:”"),
        ("Jo Roe <jo@example.org>\nJO@example.org\nAl Doe <al@example.org>", BOTH, "once: Jo Roe"),
        (
            "7\tJo Roe\tjo@example.org\tChair\n8\tAl Doe\tal@example.org\t030 1234567",
            BOTH,
            "“Chair”",
        ),
        ("Jo Roe;jo@example.org;2\nAl Doe;al@example.org;1,5", WEIGHED, "person's weight"),
        ("Jo Roe,jo@example.org,2\nAl Doe,al@example.org,1.5", WEIGHED, "person's weight"),
        ("Jo Roe <jo@example.org> 2\nAl Doe <al@example.org> ×1,5", WEIGHED, ""),
        ("Ann, 2\nFlat 12\n2", [("Ann", "", 2), ("Flat 12", "", 1), ("2", "", 1)], "weight"),
        ("Jo,Roe,jo@example.org\nAl,Doe,al@example.org", BOTH, "parts of one name"),
        ("Nom,Courriel\nJo Roe,jo@example.org\nAl Doe,al@example.org", BOTH, "“Nom,Courriel”"),
        ("|Name|Email|\n|---|---|\n|Jo Roe|jo@example.org|", [JO], "“--- ---”"),
        ("Name of owner;Contact e-mail;No. of votes\nJo Roe;jo@example.org;1", [JO], "No. of"),
        (
            "Club\nJo Roe <jo@example.org>\nAl Doe <al@example.org>",
            [("Club", "", 1), *BOTH],
            "one person",
        ),
        ("Ann, Bo, Cy", [("Ann", "", 1), ("Bo", "", 1), ("Cy", "", 1)], "several people"),
        ("Name\nSmith, John\nGuest 2", [("Smith, John", "", 1), ("Guest 2", "", 1)], "“Name”"),
    ],
)
def test_whatever_is_chosen_or_ignored_is_told(text, expected, told):
    reading = read_roll(text)
    assert people(reading) == expected and told in str(reading.account)


@pytest.mark.parametrize(
    "header",
    [
        "No.|Last name|First name|Street address|E-Mail Address|Votes",
        "Nr.|Name|Vorname|Adresse|E-Mail-Adresse|Stimmgewicht",
        "N.º|Apellidos|Nombre|Dirección|Correo electrónico|Peso",
        "Nº|SOBRENOME|NOME|Endereço|Email|Votos",
        "№|Фамилия|Имя|Адрес|Эл. почта|Вес голоса",
    ],
)
@pytest.mark.parametrize("separator", "\t;,")
def test_a_sheet_is_read_by_its_headings(header, separator):
    rows = (
        '1|Roe|Jo|1 High St|jo@example.org|2\n|||||\n2|Doe|Al||al@example.org|"1,5"\nTotal|||||3.5'
    )
    text = f"Members 2027\n\n{header}\n{rows}".replace("|", separator)
    number, _, _, street, *_ = header.split("|")
    for reading in read_roll(text), read_roll("", ("roll.csv", text.encode("utf-16"))):
        assert people(reading) == WEIGHED
        assert f"Columns ignored: “{number}”, “{street}”" in str(reading.account)
        assert "Ignored: “Members 2027”, “Total 3.5”" in str(reading.account)


def test_a_workbook_joins_what_was_typed():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [["Owners"], [], ["Owner", "Email", "Share"], ["Jo Roe", "jo@example.org", 1.125]]:
        book.active.append(row)
    book.save(file)
    reading = read_roll("Ann", ("owners.xlsx", file.getvalue()))
    assert people(reading) == [("Ann", "", 1), ("Jo Roe", "jo@example.org", 1.125)]


def test_names_are_taken_as_they_are_and_told_apart_by_address():
    names = ["Smith, John", "Maria Costa e Silva", "O'Neil (chair)", "@ann", "=1+1", "Guest"]
    assert read_roll("\n".join(names)).entries == read_roll("\r\n".join(names)).entries
    assert people(read_roll("\n".join(names))) == [(name, "", 1) for name in names]
    outlook = "Roe, Jo <jo@example.org>; Roe, Jo <o'roe+2@example.co.uk>; kim@example.org"
    for in_chat in (False, True):
        assert people(read_roll(outlook, in_chat=in_chat)) == [
            ("Roe, Jo", "jo@example.org", 1),
            ("Roe, Jo", "o'roe+2@example.co.uk", 1),
            ("kim", "kim@example.org", 1),
        ]


def test_in_a_chat_commas_part_people():
    roll, is_open = read_guests('Oma, kim@example.org, "Roe, Jo" <jo@example.org> 2 and anyone.')
    assert is_open and people(roll) == [
        ("Oma", "", 1),
        ("kim", "kim@example.org", 1),
        ("Roe, Jo", "jo@example.org", 2),
    ]
    assert people(read_guests("link@example.org")[0]) == [("link", "link@example.org", 1)]
    assert read_guests("4") is read_guests("2, 4") is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ann\nann", "ann is on the list twice"),
        ("Jo Roe <jo@example>", "“Jo Roe <jo@example>” isn't a whole email address"),
        ("Jo Roe <jo@example,org>", "isn't a whole email address"),
        ("Name,Email\nAl,al@example.org\nJo,jo.example.org", "Row 3: “jo.example.org”"),
        ("Name;Votes\nAl;lots", "Row 2: “lots” isn't a weight"),
        ("Name;Votes\nAl;1,500", "1,500"),
        ("Name;Votes\nAl;0", "Al"),
        ("First name,Last name,Email", "no names"),
        ("Al\tal@example.org\t1984\t2", "several numbers"),
        ("\n".join(f"Member no. {n}" for n in range(5001)), "at most 5"),
    ],
    ids=range(10),
)
def test_a_fault_is_named(text, cause):
    with pytest.raises(BadRoll) as refusal:
        read_roll(text)
    assert cause in str(refusal.value)


@pytest.mark.parametrize("header", ["", "Name, Email\n", "Name;Email\n", "Name\tEmail\n", "Name\n"])
@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Ann Lee ann@example.org (2 votes)", [("Ann Lee", "ann@example.org", 2)]),
        ("Ann Lee (2 Stimmen) <ann@example.org>", [("Ann Lee", "ann@example.org", 2)]),
        ("Ann Lee <ann@example.org> - 3 голоса", [("Ann Lee", "ann@example.org", 3)]),
        ("Ann Lee <ann@example.org> weight: 2", [("Ann Lee", "ann@example.org", 2)]),
        ("Lee Wong -", [("Lee Wong", "", 1)]),
        ("Lee Wong -\tlee@example.org", [("Lee Wong", "lee@example.org", 1)]),
        ("1. Sue Secretary <sue@example.org>", [("Sue Secretary", "sue@example.org", 1)]),
        ("Voter 1 <one@example.org>", [("Voter 1", "one@example.org", 1)]),
        (
            "Müller, Jürgen <juergen@example.de>; Ольга Иванова olga@example.ru",
            [("Müller, Jürgen", "juergen@example.de", 1), ("Ольга Иванова", "olga@example.ru", 1)],
        ),
    ],
)
def test_a_line_reads_the_same_under_any_header(header, line, expected):
    assert people(read_roll(f"{header}Jo Roe <jo@example.org>\n{line}")) == [JO, *expected]
