"""Files that look like something else. Each is read rightly, or its trouble is named."""

import openpyxl
import pytest

from regretless import RegretlessError
from regretless_bot.ballotfiles.ballots import read_ballots
from tests.support.ballot_files import rankings_of


def grid(question, cells="3,2,1"):
    return ",".join(f'"{question} [{name}]"' for name in "ABC") + f"\n{cells}\n3,1,2\n"


@pytest.mark.parametrize(
    "text",
    [
        grid("Rank them (3 = favourite)"),
        grid("Rank them. 1: meh, 3: best"),
        grid("Give 3 points to the one you like"),
        grid("Order from least to most preferred"),
        grid("Rank them, worst first"),
        grid("Rank them (higher is better)"),
        grid("Reihenfolge (1 = am schlechtesten)"),
        grid("Score"),
        grid("Rank them", "3 - Most preferred,2,1"),
        "A points,B points,C points\n3,2,1\n3,1,2\n",
    ],
)
def test_numbers_that_may_rise_towards_the_best_are_asked_about(read, text):
    with pytest.raises(RegretlessError, match="suggests that 1 is not best"):
        read("a.csv", text)
    assert rankings_of(read("a.csv", text, best="highest"))[0][0].startswith("A")


@pytest.mark.parametrize(
    "question",
    [
        "Question 2: best pizza",
        "Your top 3 (favourite first)",
        "Rank from 1 to last",
        "From most to least preferred",
        "Rate them, 1 = best",
        "Rank these talking points",
    ],
)
def test_ordinary_wording_is_not(read, question):
    assert rankings_of(read("a.csv", grid(question)))[0] == ["C", "B", "A"]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.csv", "1st least liked pick,2nd least liked pick\nA,B\nB,A\n", "1 is not best"),
        ("a.txt", "A > B > C 5\nC > A > B 3\n", "'C 5' looks like an option and a count"),
        ("a.txt", "A > B (5)\nB > A (3)\n", "an option and a count"),
        ("a.txt", "A > B > C\nC > A, B\n", "line 2: 'A, B' looks like several options"),
        ("a.cvotes", "A > B * 4;tag || B > A\n", "semicolon"),
        ("a.blt", "3 1\n1 1 0\n0\nAl\nRed\nBo\nBlue\nCy\nRed\nWard\n", "7 lines of names"),
        ("a.csv", "Voter,Option,Rank,Weight\na,A,1,2\na,B,2,3\n", "row 3: 'a' has another weight"),
    ],
)
def test_what_would_be_misread_is_refused(read, name, text, cause):
    with pytest.raises(RegretlessError, match=cause):
        read(name, text)


def test_names_that_only_resemble_those_are_kept(read):
    text = "Rocky > Rocky 2 > Fish\nFish, Chips > Chips > Fish\n"
    assert read("a.txt", text).options == ("Rocky", "Rocky 2", "Fish", "Fish, Chips", "Chips")
    ballots = read("a.csv", "1st choice,2nd choice\nLee (59),Kim\nKim,Lee\nLee,Kim\n")
    assert "'Lee (59)' looks like 'Lee'" in ballots.notes[0]


def test_a_row_per_mark_has_weights(read):
    text = "Voter,Option,Rank,Weight\na,A,1,2.5\na,B,2,2.5\nb,B,1,1\n"
    assert read("a.csv", text).weights.tolist() == [2.5, 1]
    assert read("a.csv", text, ignore=["weight"]).weights.tolist() == [1, 1]
    assert read("a.csv", text.replace("Weight", "Lots"), voter_weight="lots").weights[0] == 2.5


def test_a_cell_may_hold_a_list_in_brackets(read):
    cells = ['"[""A, hot"",""B""]"', "\"['B', 'A, hot']\""]
    ballots = read("a.csv", "Email,Lunch\n" + "".join(f"anonymous,{cell}\n" for cell in cells))
    assert (rankings_of(ballots), ballots.notes) == ([["A, hot", "B"], ["B", "A, hot"]], [])


def test_a_debian_sheet_without_names_numbers_its_options(read):
    assert rankings_of(read("a.txt", "V: 21- al\nV: 123 bo\n"))[0] == ["Option 2", "Option 1"]


def test_a_workbooks_other_sheets_are_named(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    votes = book.create_sheet("Votes")
    for row in (["A", "B"], [1, 2]):
        votes.append(row)
    book.save(path := tmp_path / "a.xlsx")
    with pytest.raises(RegretlessError, match="“Sheet” was read, not “Votes”"):
        read_ballots(path)
    book.active = votes
    book.save(path)
    note = "Only the sheet “Votes” was read, not “Sheet”. Pick another with --sheet."
    assert read_ballots(path).notes == [note]


def test_counts_keep_their_meaning_with_a_point(read):
    assert read("a.csv", "A,B,#\n1,2,3.0\n2,1,1.0\n").counts.tolist() == [3, 1]
