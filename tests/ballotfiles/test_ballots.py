import pytest

from regretless import RegretlessError
from tests.support.ballot_files import rankings_of

RANKINGS = [["Soup", "Crêpe", "Pie"], ["Pie", "Soup"], ["Crêpe"]]
NAMES = "# ALTERNATIVE NAME 1: Soup\n# ALTERNATIVE NAME 2: Crêpe\n# ALTERNATIVE NAME 3: Pie\n"
SAME_BALLOTS = {
    "preflib.soi": NAMES + "1: 1,2,3\n1: 3, 1\n\n1: 2",
    "preflib.txt": NAMES + "1: 1,2,3\n1: 3,1\n1: 2\n",
    "typed.txt": "# Lunch\nSoup > Crêpe > Pie\n\n PIE>soup. \nCrêpe\n",
    "heading.txt": "Lunch vote\n1. Soup > Crêpe > Pie\n2. Pie > Soup\n3. Crêpe\n",
    "named.txt": "Al: Soup > Crêpe > Pie\nBea: Pie > Soup\nCal: Crêpe\n",
    "typed.csv": "Soup > Crêpe > Pie\nPie > Soup\nCrêpe\n",
    "ranks.csv": "Name,Soup,Crêpe,Pie\nAl,1,2,3\nBea,2,,1\nCal,-,1,n/a\n",
    "bare.tsv": "Soup\tCrêpe\tPie\n1\t2\t3\n2\t\t1\n\t1\t\n",
    "grid.csv": "Age,Q [Soup],Q [Crêpe],Q [Pie]\n3,1st,2nd,3rd\n2,Second,,first\n40,,1.0,\n",
    "titled.csv": "Lunch\nBy;me\n\nID;Soup;Crêpe;Pie;Comments\n1;1;2;3;\n2;2;;1;yum\n3;;1;;\n",
    "total.csv": "Name,Soup,Crêpe,Pie\nAl,1,2,3\nBea,2,,1\nCal,,1,\nTotal,3,3,4\n",
    "choices.csv": "Who,1st pick,2nd pick,3rd pick\nA,Soup,Crêpe,Pie\nB,pie ,,SOUP\nC,Crêpe\n",
    "shuffled.txt": "Choice 3,Choice 1,Choice 2\nPie,Soup,Crêpe\n,Pie,Soup\n,Crêpe,\n",
    "german.csv": "1. Wahl;2. Wahl;3. Wahl\nSoup;Crêpe;Pie\nPie;Soup\nCrêpe\n",
    "column.csv": "Name,Ranking\nAl,Soup > Crêpe > Pie\nBea,Pie > Soup\nCal,Crêpe\n",
    "microsoft.csv": "ID,Name,Rank them\n1,Al,Soup;Crêpe;Pie;\n2,Bea,Pie;Soup;\n3,Cal,Crêpe;\n",
}


@pytest.mark.parametrize("name", SAME_BALLOTS)
def test_every_shape_gives_the_same_ballots(read, name):
    ballots = read(name, SAME_BALLOTS[name])
    assert (ballots.options, rankings_of(ballots)) == (("Soup", "Crêpe", "Pie"), RANKINGS)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.toi", NAMES + "2: 3,{1, 2}"),
        ("a.txt", "2: Pie > Soup = Crêpe"),
        ("a.csv", "Count,Soup,Crêpe,Pie\n2,2,2,1"),
    ],
)
def test_ties_and_counts(read, name, text):
    assert rankings_of(read(name, text)) == [["Pie", {"Soup", "Crêpe"}]] * 2


def test_unranked_options_are_below_or_unknown(read):
    for unranked, known in (("below", True), ("unknown", False)):
        assert read("a.soi", NAMES + "1: 1", unranked).profile().above[0, 0, 2] == known


def test_names_that_look_like_something_else_stay_options(read):
    typed = read("a.txt", "10:30 > Note: cash\nNote: cash > 10:30")
    assert typed.options == ("10:30", "Note: cash")
    assert read("a.txt", "3 * hotel > 1 May\n2 May > 1 May").options[::2] == ("3 * hotel", "2 May")
    assert read("a.csv", "Yes,No,Time\n1,2,3\n3,1,2").options == ("Yes", "No", "Time")
    assert rankings_of(read("a.csv", "Option 1,Option 2\n2,1")) == [["Option 2", "Option 1"]]
    assert rankings_of(read("a.csv", "Choice 1,Choice 2\n2,1")) == [["2", "1"]]


@pytest.mark.parametrize(
    ("name", "text", "note"),
    [
        ("a.csv", "Name,A,B\nAl,1,2\nBea,,", "ranking nothing: Bea (row 3)"),
        ("a.csv", "Name,A,B\nAl,1,2\nal,2,1", "more than once"),
        ("a.csv", "Name,A,B,C\nAl,1,2,", "nobody ranked them: 'C'"),
        ("a.txt", "Pizza > Thai\nThai > Piza", "line 2: 'Piza' looks like 'Pizza'"),
        ("a.txt", "Lunch\nPizza > Thai", "line 1: 'Lunch' is read as a heading"),
    ],
)
def test_nothing_is_left_out_or_doubted_in_silence(read, name, text, note):
    assert any(note in line for line in read(name, text).notes)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.csv", "Name,A,B\nAl,1,2\n\nBea,x,1", "a.csv, row 4: 'x' under 'A'"),
        ("a.csv", "Name,A,B\nAl,1,2\nBea,7,1", "row 3: '7' under 'A' is not a place from 1 to 2"),
        ("a.csv", "Name,A,B\nAl,1,2\nBea,0,1", "row 3: '0'"),
        ("a.csv", "Name,A,B\nAl,1,2\nBea, Jr,2,1", "row 3: '1' stands in column 4"),
        ("a.csv", "Name,A,a\nAl,1,2", "row 1: two columns"),
        ("a.csv", "1,2,3\n3,2,1\n2,1,3", "row 1: this row holds only numbers"),
        ("a.csv", "A,B,C\nB,A,C\nC,A,B", "no ballots under a row of headings"),
        ("a.txt", "A > B\nA > a", "line 2: 'a' is ranked twice"),
        ("a.txt", "Dear all\nThe minutes follow\nBye", "no option comes up twice"),
        ("a.txt", "host = here\nport = 80", "no option comes up twice"),
        ("a.csv", "1st choice,3rd choice\nA,B", "each place once"),
        ("a.csv", "P [A],P [B],Q [C],Q [D]\n1,2,2,1", "several questions"),
        ("a.txt", "A > B\nA >> B", "line 2: a name is missing"),
        ("a.txt", "A > B\nA < B", "line 2: write the best option first"),
        ("a.txt", "A > B\nB, A", "line 2: 'B, A' is not an option"),
        ("a.txt", " > ".join(f"o{n}" for n in range(65)), "more than 64 options"),
        ("a.txt", "", "no ballots"),
        ("a.soi", NAMES + "1: 1,4", "line 4: the header names no option '4'"),
        ("a.soi", NAMES + "1: 1,{2,1}", "line 4: .* twice"),
        ("a.soi", NAMES + "1,2,3", "line 4: .* count"),
        ("a.soi", NAMES + "99999999999: 1", "more than 10,000,000"),
        ("a.soi", NAMES + "# NUMBER VOTERS: 3\n2: 1", "cut off"),
    ],
)
def test_ambiguous_files_are_refused_with_row_and_cause(read, name, text, cause):
    with pytest.raises(RegretlessError, match=cause):
        read(name, text)
