"""Tables from online forms and voting machines."""

import pytest

from regretless import RegretlessError
from tests.ballotfiles.samples import CHOICES, OPTIONS, OVALS, PLACES, RANKINGS, TABLES, table
from tests.support.ballot_files import rankings_of

TWO_CONTESTS = table(
    "Mayor 1st Choice,Mayor 2nd Choice,Lunch 1st Choice,Lunch 2nd Choice,Lunch 3rd Choice",
    "Al,Bea,{}",
    CHOICES,
)
RATINGS = "Soup,Pie,Stew\n5,4,2\n5,3,3\n2,4,5\n"


@pytest.mark.parametrize("name", TABLES)
def test_every_tool_gives_the_same_ballots(read, name):
    ballots = read(name, TABLES[name])
    assert (ballots.options, rankings_of(ballots)) == (OPTIONS, RANKINGS)


@pytest.mark.parametrize(
    "headings",
    [
        "1st place (3 points),2nd place (2 points),3rd place (1 point)",
        "First - 5 pts,Second - 3 pts,Third - 1 pt",
        "3 points,2 points,1 point",
        "Gold (10 points),Silver (5 points),Bronze (1 point)",
        "Lunch Choice 1 (12),Lunch Choice 2 (17),Lunch Choice 3 (22)",
        "Q4. Your #1 pick for 2027,Q5. Your #2 pick for 2027,Q6. Your #3 pick for 2027",
        "1. What is your first choice?,2. And your second choice?,3. Third choice (optional)",
        "5. Second floor: choice 1,6. Second floor: choice 2,7. Second floor: choice 3",
        "Top choice,2nd choice,3rd choice",
        "1st choice,2nd choice,Last choice",
        "Favourite,Second favourite,Third favourite",
        "Pick 3 [Choice 1],Pick 3 [Choice 2],Pick 3 [Choice 3]",
        "Lunch [1],Lunch [2],Lunch [3]",
        "1stChoice,2ndChoice,3rdChoice",
        "choice_1,choice_2,choice_3",
        "Erste Wahl,Zweite Wahl,Dritte Wahl",
        "Erstwunsch,Zweitwunsch,Drittwunsch",
        "1er choix,2ème choix,3e choix",
        "Primera opción,Segunda opción,Tercera opción",
        "1ª opção,2ª opção,3ª opção",
        "1-е место,2-е место,3-е место",
        "第1希望,第2希望,第3希望",
        "第一志愿,第二志愿,第三志愿",
        "1. sija,2. sija,3. sija",
    ],
)
def test_a_place_in_a_heading_however_it_is_worded(read, headings):
    assert rankings_of(read("a.csv", table(f"Name,{headings}", "V{n},{}", CHOICES))) == RANKINGS


@pytest.mark.parametrize(
    "places",
    [
        "1st choice (3 points),2nd choice (2 points),3rd choice (1 point)",
        "1 - Most preferred,2,3 - Least preferred",
        "Most preferred,2nd most preferred,Least preferred",
        "Top choice,Second choice,Last choice",
        "Choice #1,Choice #2,Choice #3",
        "Rank: 1,Rank: 2,Rank: 3",
        "My 1st choice,My 2nd choice,My 3rd choice",
        "1st (best),2nd best,3rd (worst)",
        "One,Two,Three",
        "🥇,🥈,🥉",
        "1. Wahl,2. Wahl,3. Wahl",
        "1º lugar,2º lugar,3º lugar",
        "1位,2位,3位",
    ],
)
def test_a_place_in_a_cell_however_it_is_worded(read, places):
    words = dict(zip("123", places.split(","), strict=True))
    cells = [",".join(words.get(cell, "") for cell in row.split(",")) for row in PLACES]
    for header in ("Soup,Pie,Stew", "Q [Soup],Q [Pie],Q [Stew]"):
        assert rankings_of(read("a.csv", table(header, "{}", cells))) == RANKINGS


@pytest.mark.parametrize("names", [("Option 1", "Option 2"), ("1st Avenue", "2nd Avenue")])
def test_numbered_options_are_not_places(read, names):
    text = "Rank these [{}],Rank these [{}]\n2,1\n2,1".format(*names)
    assert rankings_of(read("a.csv", text)) == [list(reversed(names))] * 2


def test_every_row_and_column_is_accounted_for(read):
    text = "Lunch\n" + table("ID,Name,Soup,Pie,Stew,Count,Why", "{n},V{n},{},1,", PLACES)
    assert read("a.csv", text + "ID,Name,Soup,Pie,Stew,Count,Why").account() == [
        "Read as a table with a column per option ('Soup', 'Pie', 'Stew'), place 1 best; "
        "voters in 'Name'; counts in 'Count'.",
        "Left out: row 1, row 7 (the headings again), 'ID', 'Why'.",
    ]
    assert "'Rate the room'" in read("a.csv", TABLES["surveymonkey.csv"]).left_out
    assert "break the rankings: 'Floor'" in read("a.csv", TABLES["floor.csv"]).notes[0]


@pytest.mark.parametrize(
    ("text", "listing", "picks"),
    [
        (TWO_CONTESTS, "1. 'Mayor', 2. 'Lunch'", ["2", "lunch", "Lunch 1st"]),
        (
            table("Day [Mon],Day [Tue],Dish [Soup],Dish [Pie],Dish [Stew]", "1,2,{}", PLACES),
            "1. 'Day', 2. 'Dish'",
            ["2", "DISH", "stew"],
        ),
        (
            table("Days,1st dish,2nd dish,3rd dish", "Mon;Tue;,{}", CHOICES),
            "1. 'Days', 2. 'dish'",
            ["dish"],
        ),
        (
            table(
                "Soup,Pie,Stew,Mon,Tue", "{}", ["1,2,3,1,2", "1,2,3,2,1", "2,3,1,1,2", ",1,,1,2"]
            ),
            "1. 'Soup, Pie, Stew', 2. 'Mon, Tue'",
            ["1", "soup"],
        ),
        (
            table(
                "StartDate,Q1_1,Q1_2,Q2_1,Q2_2,Q2_3\nStart Date,Rank - Mon,Rank - Tue,Rank - Soup,"
                "Rank - Pie,Rank - Stew",
                "today,1,2,{}",
                PLACES,
            ),
            "1. 'Rank', 2. 'Rank'",
            ["2", "Q2"],
        ),
    ],
)
def test_one_of_several_questions_must_be_picked(read, text, listing, picks):
    with pytest.raises(RegretlessError, match=f"several questions.*--question.*{listing}"):
        read("a.csv", text)
    for pick in picks:
        assert rankings_of(read("a.csv", text, question=pick)) == RANKINGS


def test_skipped_repeated_and_overvoted_ranks_are_treated_and_counted(read):
    text = (
        "Rank 1,Rank 2,Rank 3,Count\nundervote,Soup,Pie,2\nSoup,Soup,Soup,3\n"
        "Pie,overvote,Soup,4\novervote,Pie,undervote,1\n"
    )
    stopped, skipped = read("a.csv", text), read("a.csv", text, overvote="skip")
    assert rankings_of(stopped) == [["Soup", "Pie"]] * 2 + [["Soup"]] * 3 + [["Pie"]] * 4
    assert rankings_of(skipped)[5:] == [["Pie", "Soup"]] * 4 + [["Pie"]]
    assert {
        "2 ballots have a skipped rank, and the later choices move up (first at row 2).",
        "3 ballots have an option ranked more than once, which keeps its best place "
        "(first at row 3).",
        "5 ballots have an overvote, which ends the ballot (first at row 4).",
        "Left out for ranking nothing: row 5.",
    } <= set(stopped.notes)


def test_marks_get_the_same_treatment(read):
    header = ",".join(f"Lunch [{name}({place})]" for name, place in OVALS)
    rows = ["1,0,1,0,0,0,0,0,0", "1,0,0,0,1,1,0,1,0", "0,0,0,1,0,0,0,0,0", ",".join("*" * 9)]
    text = table(header, "{}", rows)
    assert rankings_of(read("a.csv", text)) == [["Soup"], ["Soup"], ["Pie"]]
    assert rankings_of(read("a.csv", text, overvote="skip"))[1] == ["Soup", "Pie"]
    assert "redaction" in "".join(read("a.csv", text).notes)


@pytest.mark.parametrize("separator", [";", ", ", "\n", " | "])
def test_lists_of_the_same_names_in_different_orders_are_rankings(read, separator):
    cells = [separator.join(ranking) for ranking in RANKINGS[:3]]
    assert rankings_of(read("a.csv", table("ID,Order,Town", '{n},"{}",Ayr', cells))) == RANKINGS[:3]


@pytest.mark.parametrize("remark", ["best", "none", "a > b", "ok; fine;"])
@pytest.mark.parametrize("header", ["Soup,Pie,Stew", "Q [Soup],Q [Pie],Q [Stew]"])
def test_remarks_are_no_part_of_a_ballot(read, header, remark):
    text = table(f"{header},Comments", "{}," + remark, PLACES)
    assert rankings_of(read("a.csv", text)) == RANKINGS


def test_a_column_of_rankings_may_hold_mostly_single_votes(read):
    assert rankings_of(read("a.csv", "ID,Vote\n1,A\n2,B\n3,B > A")) == [["A"], ["B"], ["B", "A"]]


def test_ticked_boxes_do_not_outweigh_a_ranking_with_ties(read):
    with pytest.raises(RegretlessError, match="several questions"):
        read("a.csv", "A,B,C,Days\n1,1,2,Mon;Tue;\n1,2,2,Mon;\n")


def test_an_empty_column_is_an_option_only_beside_the_others(read):
    text = "Phone,Name,Ham,Soup,Pie,Stew,Anything else?,Fax\n,Al,,1,2,,,"
    assert read("a.csv", text).options == ("Ham", "Soup", "Pie", "Stew")


def test_a_weight_is_kept_apart_from_a_count_and_from_an_option_of_that_name(read):
    ballots = read("a.csv", 'Soup,Pie,Count,Weight\n1,2,3,"0,5"\n2,1,1,2\n')
    assert (ballots.counts.tolist(), ballots.weights.tolist()) == ([3, 1], [0.5, 2])
    assert read("a.csv", "Weight,Soup,Pie\n1,1,2\n2,2,1").weights.tolist() == [1, 2]
    assert read("a.csv", "Price,Weight,Size\n1,2,3\n2,1,3").options == ("Price", "Weight", "Size")


def test_a_count_of_the_options_ranked_is_not_a_count_of_voters(read):
    ballots = read("a.csv", "A,B,C,D,count\n1,,,,1\n1,2,,,2\n3,2,1,,3\n4,3,2,1,4\n")
    assert ballots.counts.tolist() == [1] * 4
    assert "how many options each row ranks" in ballots.notes[0]


def test_honest_ties_are_not_taken_for_a_stray_column(read):
    for text in ("A,B,C\n1,1,2\n1,2,2\n2,1,1", "A,B,C,D\n" + "1,1,2,3\n2,2,1,3\n" * 4):
        assert read("a.csv", text).options == tuple(text.split("\n")[0].split(","))


@pytest.mark.parametrize(
    ("text", "cause", "hints", "first"),
    [
        (RATINGS, "look like ratings.*--best", {"best": "highest"}, ["Soup", "Pie", "Stew"]),
        (RATINGS, "look like ratings.*--best", {"best": "lowest"}, ["Stew", "Pie", "Soup"]),
        ("A,B\n70,90\n8.5,0", "--best highest", {"best": "highest"}, ["B", "A"]),
        ("Q [A],Q [B]\n1 (worst),2 (best)", "1 is not best", {"best": "highest"}, ["B", "A"]),
        ("Q (2 = best) [A],Q (2 = best) [B]\n1,2", "not best", {"best": "highest"}, ["B", "A"]),
        ("Choice 1 (least liked),Choice 2\nA,B", "not best", {"best": "highest"}, ["B", "A"]),
        ("A,B,C\n1,2,0\n2,1,3\n1,2,3", "'0' under 'C'.*--ignore", {"ignore": ["0"]}, ["A", "B"]),
        (
            "Floor,A,B,C\n1,1,2,3\n2,1,3,2\n4,2,1,3\n2,3,2,1",
            "'Floor' would break most rankings.*--ignore.*--option",
            {"ignore": ["floor"]},
            ["A", "B", "C"],
        ),
        (
            "Floor,A,B,C\n1,1,2,3\n2,1,3,2\n4,2,1,3\n2,3,2,1",
            "--option",
            {"options": ["Floor", "A", "B", "C"]},
            [{"Floor", "A"}, "B", "C"],
        ),
        (
            "Rank 1,Rank 2,Rank 3\n" + "".join(f"A,Write-in {n},B\n" for n in range(70)),
            "more than 64 options.*--option.*'A', 'B'",
            {"options": ["A", "B"]},
            ["A", "B"],
        ),
        ("A,B\n3 points,1 point\n1 point,3 points", "ratings", {"best": "highest"}, ["A", "B"]),
        (
            "Dish,Al,Bea,Cal,Di\nA,2,1,1,1\nB,1,2,3,2\nC,3,3,2,3",
            "each column is a ranking.*--format transposed",
            {"format": "transposed"},
            ["B", "A", "C"],
        ),
        ("Rank,Al,Bea\n1,A,B\n2,B,A", "--format transposed", {"format": "transposed"}, ["A", "B"]),
        (
            "BallotID,Contest,CandidateID,Rank\n1,x,7,1\n1,y,8,2\n1,y,9,1",
            "--question: 'x', 'y'",
            {"question": "Y"},
            ["9", "8"],
        ),
        ("A,B,C\nB,A,C", "--format headless", {"format": "headless"}, ["A", "B", "C"]),
        (
            "Rate [A],Rate [B],Rate [C]\n1,3,3\n1,1,2",
            "look like ratings",
            {"best": "highest"},
            [{"B", "C"}, "A"],
        ),
        ("Q1,Q2,Q3\nYes,No,No\nNo,No,Yes", "repeat.*--question", {"question": "Q1"}, ["Yes", "No"]),
    ],
)
def test_what_cannot_be_told_is_refused_with_the_flag_that_settles_it(
    read, text, cause, hints, first
):
    with pytest.raises(RegretlessError, match=cause):
        read("a.csv", text)
    assert rankings_of(read("a.csv", text, **hints))[0] == first


@pytest.mark.parametrize(
    ("hints", "cause"),
    [
        ({"question": "dinner"}, "no questions match 'dinner'.*'Mayor'"),
        ({"question": "choice"}, "2 questions match"),
        ({"question": "2", "ignore": ["Ham"]}, "nothing in it is called 'Ham'"),
    ],
)
def test_a_flag_that_fits_nothing_is_refused(read, hints, cause):
    with pytest.raises(RegretlessError, match=cause):
        read("a.csv", TWO_CONTESTS, **hints)
