"""The formats that are read line by line."""

import pytest

from regretless import RegretlessError
from regretless_bot.ballotfiles.ballots import read_ballots
from tests.ballotfiles.samples import BLT_NAMES, LINES, OPTIONS, RANKINGS
from tests.support.ballot_files import rankings_of

CANDIDATES = "#/Candidates: A; B; C\n"
TALLY = "Option 1-->: A\nOption 2-->: B\nOption 3-->: C\n"


@pytest.mark.parametrize("name", LINES)
def test_every_format_gives_the_same_ballots(read, name):
    ballots = read(name, LINES[name])
    assert (ballots.options, rankings_of(ballots)) == (OPTIONS, RANKINGS)
    assert set(ballots.weights) == {1}


@pytest.mark.parametrize("name", ["plain.blt", "one-line.blt", "tags.cvotes"])
def test_the_number_of_seats_is_kept(read, name):
    assert read(name, LINES[name]).seats == 2


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.blt", "3 1\n2 3 1=2 0\n" + BLT_NAMES),
        ("a.abif", "2:Stew>Soup=Pie"),
        ("a.abif", "2:Soup/1,Stew/2,Pie/1"),
        ("a.cvotes", "Stew > Soup = Pie * 2"),
        ("a.toc", "3\n1,Soup\n2,Pie\n3,Stew\n2,2,1\n2,3,{1,2}"),
        ("a.txt", "Option 1: Soup\nOption 2: Pie\nOption 3: Stew\nV: 221 al\nV: AA9 bea"),
    ],
)
def test_ties(read, name, text):
    assert rankings_of(read(name, text)) == [["Stew", {"Soup", "Pie"}]] * 2


def test_names_keep_the_signs_that_their_format_allows(read):
    blt = read("a.blt", '3 1\n1 1 2 3 0\n0\n"No #1"\n"Al ""Ace"" B" "Red"\n"No #1"\n"T"\nSource')
    assert (blt.options, blt.title) == (("No #1", 'Al "Ace" B Red', "No #1 #3"), "T")
    assert "'Source'" in blt.notes[0]
    assert read("a.abif", '1:[A, #1]>["B" > b]').options == ("A, #1", '"B" > b')
    civs = read("civs.csv", "Soup, hot,Pie,Stew, thick\n2,No opinion,1\n1,2,3\n")
    assert rankings_of(civs)[0] == ["Stew, thick", "Soup, hot"]
    assert read("a.txt", "3: 14/5 > 15/5\n1: 15/5 > 14/5").options == ("14/5", "15/5")


def test_weights_stay_apart_from_counts(read):
    text = CANDIDATES + "#/Weight Allowed: true\nA > B ^7 * 2\nB"
    ballots = read("a.cvotes", text)
    assert (ballots.counts.tolist(), ballots.weights.tolist()) == ([2, 1], [7, 1])
    assert ballots.profile().mass == 15
    assert read("a.cvotes", text, ignore=["weight"]).profile().mass == 3

    ballots = read("a.blt", "3 1\n0.25 1 0\n4 2 0\n0 3 0\n" + BLT_NAMES)
    assert (ballots.counts.tolist(), ballots.weights.tolist()) == ([1, 4], [0.25, 1])
    assert ballots.profile().mass == 4.25


@pytest.mark.parametrize(
    ("name", "text", "unranked", "above", "tied"),
    [
        ("a.cvotes", CANDIDATES + "A", None, True, True),
        ("a.cvotes", CANDIDATES + "#/Implicit Ranking: false\nA", None, False, False),
        ("a.cvotes", CANDIDATES + "#/Implicit Ranking: false\nA", "below", True, False),
        ("a.txt", TALLY + "V: 1-- al", None, True, True),
        ("a.txt", TALLY + "V: 1-- al", "unknown", False, False),
    ],
)
def test_unranked_options_follow_the_format_unless_told(read, name, text, unranked, above, tied):
    profile = read(name, text, unranked).profile()
    assert (profile.above[0, 0, 1], profile.tied[0, 1, 2]) == (above, tied)


@pytest.mark.parametrize(
    ("name", "note"),
    [
        ("withdrawn.blt", "Withdrawn, and passed over on every ballot: 'Ham'"),
        ("opavote.blt", "1 ballot has a skipped rank"),
        ("opavote.blt", "1 ballot has an option ranked more than once"),
        ("droop.blt", "'[tie 3 2 1]' is not applied"),
        ("rated.abif", "4 ballots have ratings, of which only the order counts"),
        ("tags.cvotes", "2 ballots have a weight, which does not count"),
        ("tags.cvotes", "1 ballot has 'Ham', which is no candidate"),
        ("tags.cvotes", "ranking nothing: line 7"),
        ("bids.cat", "best first: 'Yes', 'Maybe', 'No'"),
    ],
)
def test_what_was_done_is_said(read, name, note):
    assert note in "\n".join(read(name, LINES[name]).account())


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.blt", "Lunch\n3 1", "line 1: a BLT file starts with"),
        ("a.blt", "3 1\n1 1 4 0\n" + BLT_NAMES, "line 2: '4' is not the number of a candidate"),
        ("a.blt", "3 1\n1 1 2 0\n", "cut off"),
        ("a.blt", "3 1\n1 1 2 0\n1 2 1\n1 3 0\n" + BLT_NAMES, "line 3: .* 0"),
        ("a.blt", '3 1\n1 1 2 0\n0\n"A"\n"B"', "3 candidates, but 2 names"),
        ("a.blt", "65 1\n", "more than 64 options"),
        ("a.abif", "3:A,B", "line 1: commas give no order"),
        ("a.abif", "3:A>>B", "line 1: '>B' does not start with an option"),
        ("a.abif", "A>B", "neither a ballot"),
        ("a.cvotes", "A > B * many", "line 1: .* followed by a number"),
        ("a.cvotes", "#/Implicit Ranking: maybe\nA > B", "neither true nor false"),
        ("a.txt", TALLY + "V: 123 al\nV: 12 bea", "line 5: .* each of 3 options"),
        ("a.soi", "2\n1,A\n2,B\n5,5,1\n3,1,2", "cut off"),
        ("a.json", '{\n"Sessions": [1, 2],\n"Version": "5"\n}', "JSON and XML"),
        ("a.xml", '<?xml version="1.0"?>\n<CVR>\n<Mark>1</Mark>\n</CVR>', "JSON and XML"),
    ],
)
def test_a_broken_file_is_refused_with_line_and_cause(read, name, text, cause):
    with pytest.raises(RegretlessError, match=cause):
        read(name, text)


def test_the_format_can_be_named(read):
    assert read("a.txt", "A > B\nC > D", format="typed").options == tuple("ABCD")
    assert rankings_of(read("a.soi", LINES["plain.blt"], format="blt")) == RANKINGS


def test_a_refusal_names_the_limit_of_whoever_reads(tmp_path):
    (path := tmp_path / "a.blt").write_text("70 1\n")
    with pytest.raises(RegretlessError, match="line 1: more than 50 options"):
        read_ballots(path, most_options=50)
