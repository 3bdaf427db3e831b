"""Rows that are not voters, and columns and settings that must not be lost."""

import openpyxl
import pandas as pd
import pytest
from openpyxl.styles import Font

from regretless import RegretlessError
from regretless_bot import notebook
from regretless_bot.ballotfiles.ballots import read_ballots
from regretless_bot.ballotfiles.hints import Hints
from regretless_bot.cli import main
from tests.support.ballot_files import rankings_of

pytestmark = pytest.mark.filterwarnings("ignore::regretless_bot.notebook.ReadingWarning")

TABLE = "Name,Soup,Pie,Stew\nAl,1,2,3\nBea,2,1,3\nCal,3,1,2\n"
BLT = '3 2\n4 1 2 0\n3 2 0\n2 3 0\n0\n"Al"\n"Bo"\n"Cy"\n"Board"\n'


@pytest.mark.parametrize(
    "row",
    [
        "Overall rank,2,1,3",
        "FINAL RANKING:,2,1,3",
        "Average place,2.0,1.33,2.67",
        "Borda points,3,5,1",
        "Group result (so far),2,1,3",
        "Example (do not count),1,3,2",
        "e.g. Jo,1,3,2",
        "Jo (example),1,3,2",
        "Test user,1,3,2",
    ],
)
def test_summaries_and_examples_are_left_out_and_named(read, row):
    for text in (TABLE + row, TABLE.replace("Al,", f"{row}\nAl,", 1)):
        ballots = read("a.csv", text)
        assert [cast.voter for cast in ballots.cast] == ["Al", "Bea", "Cal"]
        assert repr(row.split(",")[0]) in ballots.notes[0]


def test_a_label_that_most_rows_have_is_no_summary(read):
    ballots = read("a.csv", "Ballot,A,B\nRanking 1,1,2\nRanking 2,2,1\nRanking 3,1,2\nResult,1,2")
    assert (len(ballots.cast), ballots.notes) == (3, ["Not counted as voters: row 5 ('Result')."])


@pytest.mark.parametrize("label", ["Sam Sample", "Where the total stands", ""])
def test_a_row_that_only_resembles_them_counts_until_it_is_ignored(read, label):
    ballots = read("a.csv", text := f"{TABLE}{label},1,3,2")
    assert len(ballots.cast) == 4 and "--ignore 'row 5'" in ballots.notes[0]
    ballots = read("a.csv", text, ignore=["row 5"])
    assert (len(ballots.cast), ballots.left_out) == (3, ["row 5 (as asked)"])


@pytest.mark.parametrize(("real", "trial"), [("IP Address", "Survey Preview"), ("0", "1")])
def test_qualtrics_previews_are_left_out(read, real, trial):
    head = "StartDate,Status,Q1_1,Q1_2\nStart Date,Response Type,Rank - Soup,Rank - Pie\n"
    ballots = read("a.csv", f"{head}May,{real},1,2\nMay,{trial},2,1\n")
    assert rankings_of(ballots) == [["Soup", "Pie"]] and "row 4 (a preview" in ballots.notes[0]


def test_struck_rows_and_the_choice_of_a_sheet(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet("Day 2")
    for line in TABLE.split():
        sheet.append(line.split(","))
    for cell in (*sheet[2], sheet["A3"]):
        cell.font = Font(strike=True)
    book.save(path := tmp_path / "a.xlsx")
    for tab in ("day 2", "2"):
        ballots = read_ballots(path, hints=Hints(sheet=tab))
        assert [cast.voter for cast in ballots.cast] == ["Bea", "Cal"]
        assert "Row 2 is struck through" in ballots.notes[0] and "row 3" in ballots.notes[1]
    with pytest.raises(RegretlessError, match="no sheet “3”, only “Sheet”, “Day 2”"):
        read_ballots(path, hints=Hints(sheet="3"))


@pytest.mark.parametrize(
    "heading", ["Last choice", "Your least favourite", "Which do you like least?"]
)
def test_a_last_choice_is_under_the_options_that_a_ballot_does_not_name(read, heading):
    ballots = read("a.csv", f"1st choice,2nd choice,{heading}\nA,B,D\nC,A,B\n")
    assert rankings_of(ballots) == [list("ABCD"), list("CADB")]


def test_the_order_above_a_last_choice_stays_open(tmp_path):
    (path := tmp_path / "a.csv").write_text("1st choice,2nd choice,Last choice\nA,B,E\nC,D,E\nA,,B")
    ranges = {"A": (9, 10), "B": (4, 5), "C": (6, 9), "D": (5, 8), "E": (1, 3)}
    assert notebook.tally_file(path).score_ranges == ranges
    assert notebook.read_file(path).result().score_ranges == ranges
    path.write_text("1st choice,Last choice\nA,B\nA,B\nB,D\nA,C\nA,B\n")
    assert notebook.tally_file(path, "schulze", "ranking").ranking[-1] == "B"


def test_an_unused_column_of_options_never_passes_quietly(read):
    text = "{},1st choice,2nd choice\nC,A,B\nD,B,C\nE,C,A\n"
    assert read("a.csv", text.format("Ate on Monday")).notes == [
        "'Ate on Monday' names options, but is not counted."
    ]
    with pytest.raises(RegretlessError, match="'Backup' names options, but not their place"):
        read("a.csv", text.format("Backup"))


@pytest.mark.parametrize("heading", ["Second to last choice", "2nd least favourite"])
def test_a_place_counted_from_the_bottom_is_refused(read, heading):
    for third in ("Last choice", "Comment"):
        with pytest.raises(RegretlessError, match="counts from the bottom"):
            read("a.csv", f"1st choice,{heading},{third}\nA,B,C\nD,A,B\n")


@pytest.mark.parametrize(
    "headings",
    [
        "Favourite to least favourite [1st choice],Favourite to least favourite [2nd choice]",
        "1st choice (most preferred),2nd choice (least preferred)",
    ],
)
def test_a_numbered_place_may_speak_of_the_last(read, headings):
    assert rankings_of(read("a.csv", f"{headings}\nA,B\nB,A\n")) == [["A", "B"], ["B", "A"]]


def test_places_in_other_words(read):
    text = "Q [A],Q [B],Q [C]\n{0},{1},{2}\n{2},{0},{1}\n"
    expected = [list("ABC"), list("BCA")]
    assert (
        rankings_of(read("a.csv", text.format("Top pick", "Runner-up", "Last resort"))) == expected
    )
    for words in (("Top pick", "Fine", "No way"), ("Yum", "Fine", "No way")):
        with pytest.raises(RegretlessError, match="--places"):
            read("a.csv", text.format(*words))
        assert rankings_of(read("a.csv", text.format(*words), places=" > ".join(words))) == expected
    with pytest.raises(RegretlessError, match="'#REF!' under 'A' is not a place from 1 to 3"):
        read("a.csv", "A,B,C\n1,2,3\n#REF!,1,2\n")
    medals = read("a.csv", "Silver,Gold\nB,A\nA,B\n", places="Gold > Silver")
    assert rankings_of(medals) == [["A", "B"], ["B", "A"]]


def test_weights_as_people_write_them(read):
    text = 'Weight,A,B\n"{}",1,2\n0.5,2,1\n'
    with pytest.raises(RegretlessError, match="row 3: the weight '40' has no % sign"):
        read("a.csv", "Weight,A,B\n60%,1,2\n40,2,1\n")
    for cell, weight in {"60%": 0.6, "12,5 %": 0.125, "1,200.50": 1200.5, "2,000,000": 2e6}.items():
        assert read("a.csv", text.format(cell)).weights[0] == weight
    for cell, advice in {
        "1,000": "row 2: Is “1,000” 1000 or 1",
        "": "an empty cell .* Write a number",
    }.items():
        with pytest.raises(RegretlessError, match=advice):
            read("a.csv", text.format(cell))


def test_an_index_can_hold_weights_counts_or_places():
    frame = pd.DataFrame({"Name": [*"xyz"], "Weight": [1, 2, 9], "A": [1, 1, 2], "B": [2, 2, 1]})
    for index in ("Weight", ["Name", "Weight"], "Name"):
        assert notebook.read_frame(frame.set_index(index)).result().scores == {"A": 3, "B": 9}
    frame = frame.drop(columns="Name").rename(columns={"Weight": "Count"})
    for index in ("Count", "A"):
        assert notebook.read_frame(frame.set_index(index)).result().scores == {"A": 3, "B": 9}


def test_a_files_seats_are_filled_or_said_not_to_be(tmp_path, capsys):
    (path := tmp_path / "a.blt").write_text(BLT)
    for flags in (["--rule", "borda"], ["--rule", "borda", "--json"], ["--rule", "kemeny"]):
        assert main(["tally", str(path), *flags]) == 0
        assert "is for 2 seats" in capsys.readouterr().out
    for flags, verdict in (
        ([], "Elected: Al, Bo"),
        (["--rule", "stv"], "Elected: Al, Bo"),
        (["--goal", "top2"], "Rule: borda"),
        (["--goal", "ranking"], "Rule: borda"),
    ):
        assert main(["tally", str(path), *flags]) == 0
        assert verdict in (out := capsys.readouterr().out) and "is for 2 seats" not in out
    assert "is for 2 seats" in notebook.read_file(path, rule="borda").notes[-1]
    assert notebook.tally_file(path).winners == ("Al", "Bo")
    assert notebook.read_file(path).goal.top == 2
    assert notebook.read_file(path, rule="stv", seats=1).goal.top == 1
    assert notebook.tally_file(path, seats=2).winners == ("Al", "Bo")
    for call in (notebook.read_file, notebook.tally_file):
        with pytest.raises(RegretlessError, match=r"no setting 'sets'\. The settings are .*seats"):
            call(path, sets=2)
        with pytest.raises(RegretlessError, match="from 1 to 2, not 0"):
            call(path, seats=0)
