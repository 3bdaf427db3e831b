"""A reading is checked against its data, and a file is counted as it says."""

import json
import random

import pytest

from regretless import Availability, RegretlessError, Vote
from regretless_bot import notebook
from regretless_bot.ballotfiles.writers.export import export_files
from regretless_bot.ballotfiles.writers.rows_csv import export_rows
from regretless_bot.cli import main
from regretless_bot.votes.kinds.approval import rows_of
from tests.ballotfiles.samples import CHOICES, MARKS, OVALS, PLACES, RANKINGS, SAMPLES, table
from tests.support.ballot_files import rankings_of

pytestmark = pytest.mark.filterwarnings("ignore::regretless_bot.notebook.ReadingWarning")


@pytest.fixture
def tally(tmp_path, capsys):
    def tally(content, *flags, name="a.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        assert main(["tally", str(tmp_path / name), "--json", *flags]) == 0
        return json.loads(capsys.readouterr().out)

    return tally


@pytest.mark.parametrize("seats", ["Vote For 1", "Number of Winners 2"])
def test_clear_ballot_however_it_words_the_seats(read, seats):
    header = ",".join(f"Choice_{k}_1:Lunch:{n}:{seats}:{x}:" for k, (x, n) in enumerate(OVALS, 1))
    assert rankings_of(read("a.csv", table(f"BallotID,{header}", "b{n},{}", MARKS))) == RANKINGS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (table(",".join(f"Choice {n} oval" for n in range(1, 10)), "{}", MARKS[:3]), "repeat"),
        ("1st choice,2nd choice,3rd choice\n5,4,4\n3,3,5\n", "repeat"),
        ("1st choice,2nd choice\n" + "".join(f"a{n},b{n}\n" for n in range(5)), "comes up twice"),
        ("Item,Price,Stock\nNut,3,40\nBolt,12,2\nPin,7,9\n", "ratings"),
        ("Voter,Option,Rank\na,A,5\na,B,5\nb,A,4\nb,B,4\n", "ratings"),
        ("Name,Room 1,Room 2,Day 1,Day 2\nAl,red,red,hot,hot\nBo,tan,tan,wet,wet\n", "'Room 1'"),
        ("Name,Town\nAl,Ayr\nBo,Ely\n", "no ballots"),
    ],
)
def test_a_reading_that_the_data_speaks_against_is_refused(read, text, cause):
    with pytest.raises(RegretlessError, match=f"no layout fits.*{cause}"):
        read("a.csv", text)


@pytest.mark.parametrize("seed", range(60))
def test_voters_in_columns_are_never_elected(read, seed):
    chance = random.Random(seed)
    options, voters = chance.randint(3, 7), chance.randint(2, 9)
    columns = [chance.sample(range(1, options + 1), options) for _ in range(voters)]
    if voters > 3:
        columns[0] = [1, *[2] * (options - 1)]
    corner, voter = chance.choice([("Candidates", "V{}x"), ("", "Judge {}")])
    rows = [[corner, *map(voter.format, range(voters))]]
    rows += [[f"Dish {x}", *(str(column[x]) for column in columns)] for x in range(options)]
    text = "\n".join(map(",".join, rows))
    with pytest.raises(RegretlessError, match=r"each column is a ranking.*--format transposed"):
        read("a.csv", text)
    ballots = read("a.csv", text, format="transposed")
    assert (len(ballots.options), len(ballots.cast)) == (options, voters)


def test_the_numbers_alone_show_voters_in_columns_even_if_one_has_a_tie(read):
    text = "Tea,Al,Bo,Cy,Di,Ed\nMint,1,2,1,3,1\nRose,2,1,3,1,1\nSage,3,3,2,2,2\n"
    with pytest.raises(RegretlessError, match="--format transposed"):
        read("a.csv", text)
    assert read("a.csv", text, format="table").options[0] == "Al"


def test_one_column_of_first_choices(tally):
    found = tally("ID,1st choice\n1,Pie\n2,Soup\n3,Stew\n4,Soup\n", "--rule", "plurality")
    assert found["scores"] == {"Soup": 2, "Pie": 1, "Stew": 1}


WORDS = {"1": "1st (5 points)", "2": "2nd (2 points)", "3": "3rd (1 point)"}


@pytest.mark.parametrize(
    "text",
    [
        table("1st place (5 points),2nd place (2 points),3rd place (1 point)", "{}", CHOICES[:3]),
        table("5 pts,2 pts,1 pt", "{}", CHOICES[:3]),
        table("Soup,Pie,Stew", "{}", [",".join(map(WORDS.get, x[::2])) for x in PLACES[:3]]),
        table(
            ",".join(f"Rank: 5 points/2 points/1 point [{x}]" for x in ("Soup", "Pie", "Stew")),
            "{}",
            PLACES[:3],
        ),
    ],
)
def test_stated_points_count_unless_a_flag_says_otherwise(tally, tmp_path, text):
    scores = {"Soup": 12, "Stew": 7, "Pie": 5}
    assert tally(text)["scores"] == tally(text, "--goal", "ranking")["scores"] == scores
    assert notebook.read_file(tmp_path / "a.csv").result().scores == scores
    assert tally(text, "--rule", "borda")["scores"] == {"Soup": 5, "Stew": 2, "Pie": 2}


@pytest.mark.parametrize("last", ["3rd", "3rd (9 points)"])
def test_points_that_make_no_rule_are_named_as_unused(tally, last):
    found = tally(table(f"1st (5 points),2nd (2 points),{last}", "{}", CHOICES))
    assert found["rule"] == "borda" and "--rule 5,3,1" in found["notes"][0]


def test_the_blt_export_of_an_election_elects_the_same(tally):
    vote = Vote(list("ABCD"), map(str, range(9)), rule="proportional", goal="top2")
    for voter, ranking in enumerate(["ABCD"] * 5 + ["DCBA"] * 4):
        vote.tell(str(voter), list(ranking))
    name, content = export_files(vote, "Board", 0, "blt")[1]
    assert tally(content, name=name)["winners"] == list(vote.result().winners) == ["A", "D"]


@pytest.mark.parametrize("seed", range(40))
def test_a_date_polls_export_gives_the_polls_result(tally, tmp_path, seed):
    chance = random.Random(seed)
    names = [
        "6:00 PM",
        "6:30 PM",
        "1 May",
        "2 May",
        "Mon 3",
        "Pizza",
        "=Thai",
        "1st choice",
        "Time",
    ]
    names += ["Name", "Count", "Why not?", "1", "2"]
    poll = Availability(chance.sample(names, chance.randint(2, 6)))
    for voter in map(str, range(chance.randint(1, 6))):
        poll.add_voter(voter)
        for option in poll.options:
            if (mark := chance.choice(["yes", "yes", "maybe", "no", None])) or voter == "0":
                poll.tell(voter, **{mark or "yes": [option]})
    found, expected = tally(export_rows(rows_of(poll), "When")[1]), poll.result()
    assert json.loads(json.dumps(expected.to_dict())).items() <= found.items()
    assert notebook.tally_file(tmp_path / "a.csv") == expected


def test_a_date_polls_tie_break_is_repeated(tally):
    poll = Availability(["1 May", "2 May", "3 May"], ["al"])
    poll.tell("al", yes=["1 May", "2 May"], no=["3 May"])
    assert tally(export_rows(rows_of(poll), "When", "lot", ("2 May",))[1])["winners"] == ["2 May"]
    found = tally(export_rows(rows_of(poll), "When", "lot", ("3 May",))[1])
    assert found["winners"] == ["1 May", "2 May"] and "not applied" in found["notes"][-1]


@pytest.mark.parametrize(
    ("yes", "maybe", "no"),
    [
        ("OK", "(OK)", ""),
        ("Yes", "Ifneedbe", "No"),
        ("✓", "Maybe", "x"),
        ("x", "(x)", ""),
        ("Ja", "Vielleicht", "Nein"),
        ("Sí", "Quizás", "No"),
        ("Sim", "Talvez", "Não"),
        ("Да", "Возможно", "Нет"),
    ],
)
@pytest.mark.parametrize(
    "header",
    [
        "Name,Mon 9:00,Mon 9:30,Tue 9:00",
        ",Mon 9:00,Mon 9:30,Tue 9:00",
        "Team day\n\n,Mon,,Tue\n,9:00,9:30,9:00",
        ",Mon,Mon,Tue,\n,9:00,9:30,9:00,",
    ],
)
def test_names_by_times_as_scheduling_tools_save_them(tally, header, yes, maybe, no):
    rows = f"Al,{yes},{yes},{no}\nBo,{no},{maybe},{yes}\nCy,{no},{no},{no}\nCount,1,2,1"
    found = tally(f"{header}\n{rows}")
    assert (found["winners"], found["ballots"]) == (["Mon 9:30"], 3)
    assert found["counts"]["Mon 9:30"] == {"yes": 1, "maybe": 1, "no": 1, "unknown": 0}


@pytest.mark.parametrize(
    ("text", "cause", "flags"),
    [
        (
            "Name,Mon,Tue\nAl,0,1\nBo,1,1\nCy,0,1",
            "--format availability",
            {"format": "availability"},
        ),
        ("Slot,Al,Bo\nMon,no,yes\nTue,yes,yes", "--format transposed", {"format": "transposed"}),
        ("Name,Mon,Tue\nAl,OK,OK\nBo,late,OK\nCy,OK,OK", "row 3: 'late'", {"ignore": ["late"]}),
    ],
)
def test_a_doubtful_date_poll_is_refused_with_its_flag(tmp_path, text, cause, flags):
    (path := tmp_path / "a.csv").write_text(text)
    with pytest.raises(RegretlessError, match=cause):
        notebook.tally_file(path)
    assert notebook.tally_file(path, **flags).winners == ("Tue",)


def test_yes_and_no_beside_a_ranking_make_no_date_poll(read):
    text = table("Name,Vegan,Driving,Soup,Pie,Stew", "V{n},yes,no,{}", PLACES)
    assert rankings_of(read("a.csv", text)) == RANKINGS
    assert not read("a.csv", "Name,1st choice,2nd choice\nAl,Yes,No\nBo,No,Yes").is_date_poll()


@pytest.mark.parametrize(
    "text", ["ID,Mon,Tue,Soup,Pie,Vegan\n1,,,1,2,yes\n", "ID,Dish 1,Dish 2\n1,No,Pie\n2,Pie,No\n"]
)
def test_nor_does_a_stray_yes_or_no(read, text):
    assert not read("a.csv", text).is_date_poll()


def test_neither_a_ballot_nor_a_title_is_taken_for_the_headings(read):
    with pytest.raises(RegretlessError, match="no ballots under a row of headings"):
        read("a.csv", "Room 2,Pie,Tea\nPie,Room 1,Room 2\nTea,Pie,Room 2\n")
    ballots = read("a.csv", 'Lunch\n\nRank them\n"Soup;Pie;"\n"Pie;Soup;"\n')
    assert (ballots.title, ballots.options) == ("Lunch", ("Soup", "Pie"))


def test_yes_and_no_are_never_elected_from_a_date_poll(read):
    rows = ["Mon 18:00,Mon 19:00,Tue 20:00", "yes,no,maybe", "no,maybe,yes", "no,yes,"]
    names = ["Name", "Al", "Bo", "Cy"]
    assert read("a.csv", "\n".join(map(",".join, zip(rows, names, strict=True)))).is_date_poll()
    with pytest.raises(RegretlessError, match=r"no layout fits.*--format availability"):
        read("a.csv", "\n".join(rows))
    assert read("a.csv", "\n".join(rows), format="availability").is_date_poll()


@pytest.mark.parametrize("cell", ["Pie;Soup; thanks", "Soup, Pie"])
def test_a_ranking_in_a_cell_is_not_taken_for_one_option(read, cell):
    with pytest.raises(RegretlessError, match=r"row 4: .* looks like several options"):
        read("a.csv", f'ID,Order\n1,"Soup;Pie;"\n2,"Pie;Soup;"\n3,"{cell}"\n')


@pytest.mark.parametrize("name", SAMPLES)
def test_a_code_fence_is_no_part_of_a_file(read, name):
    assert rankings_of(read(name, f"```text\n{SAMPLES[name]}\n```\n")) == RANKINGS


def test_only_a_date_polls_times_are_its_options(read):
    text = "Name,Phone,Mon 9:00,Mon 10:00,Tue 9:00,Driving?,Comments\nAl,,OK,,OK,yes,ok\n"
    ballots = read("a.csv", text)
    assert ballots.options == ("Mon 9:00", "Mon 10:00", "Tue 9:00")
    assert ballots.left_out == ["'Phone'", "'Driving?'", "'Comments'"]


def test_times_in_rows_never_elect_a_person(read, tmp_path):
    text = "Time,Ann,Bo,Cy,Di\nMon 10:00,yes,no,yes,no\nTue 10:00,yes,yes,yes,no\n"
    with pytest.raises(RegretlessError, match="the times seem to stand in rows"):
        read("a.csv", text)
    for flag in ("availability", "transposed"):
        assert notebook.tally_file(tmp_path / "a.csv", format=flag).winners == ("Tue 10:00",)


@pytest.mark.parametrize(
    "header",
    ["Name,Member,Paid,Newsletter", "ID,Lunch 1,Lunch 2,Lunch 3", "Name,Money,Sunny,Wedge"],
)
def test_yes_and_no_without_times_are_counted_only_when_asked(read, header):
    text = f"{header}\n1,Yes,No,No\n2,Yes,Yes,No\n3,No,No,Yes\n"
    with pytest.raises(RegretlessError, match=r"no layout fits.*--format availability"):
        read("a.csv", text)
    assert read("a.csv", text, format="availability").is_date_poll()
