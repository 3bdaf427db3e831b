"""The `tally` and `cluster` commands."""

import json

import pytest

from regretless_bot.cli import main

PARTIAL = "Al: Soup > Pie > Stew\nBea: Pie > Soup > Stew\nCal: Stew\n"
DIVIDED = "6: A > B > C > D > E\n4: E > D > C > B > A\n"


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(command, text, *flags, status=0):
        (tmp_path / "lunch.txt").write_text(text, encoding="utf-8")
        assert main([command, "lunch.txt", *flags]) == status
        printed = capsys.readouterr()
        return json.loads(printed.out) if "--json" in flags else printed.out + printed.err

    return run


def test_an_open_tally_says_whom_to_ask(run):
    facts = run("tally", PARTIAL, "--json")
    assert facts["scores"] == {"Soup": 3.5, "Pie": 3.5, "Stew": 2}
    assert (facts["max_regret"], facts["possible_winners"]) == (1, ["Soup", "Pie"])
    assert facts["ask_next"] == {"voter": "Cal (line 3)", "options": ["Soup", "Pie"]}
    text = run("tally", PARTIAL)
    assert "Winner: Soup, Pie (tied)" in text
    assert "Ask next: Cal (line 3), for the favourite of: Soup, Pie" in text


@pytest.mark.parametrize(
    ("flags", "winner"),
    [
        ([], "B"),
        (["--rule", "plurality"], "A"),
        (["--rule", "5,1,0"], "A"),
        (["--rule", "Kemeny"], "A"),
        (["--rule", "footrule"], "A"),
        (["--head-start", "c=9"], "C"),
        (["--weight", "A=2"], "A"),
    ],
)
def test_rules(run, flags, winner):
    ballots = "3: A > B > C\n2: B > C > A"
    assert run("tally", ballots, "--json", *flags)["winner"] == winner
    assert f"Winner: {winner}" in run("tally", ballots, *flags)


@pytest.mark.parametrize(
    "flags", [[], ["-k", "2"], ["--gamma", "2"], ["-k", "2", "--distance", "kendall"]]
)
def test_camps(run, flags):
    assert run("cluster", DIVIDED, "--json", *flags)["clusters"] == [
        {"size": 6, "ranking": list("ABCDE")},
        {"size": 4, "ranking": list("EDCBA")},
    ]


def test_no_camps(run):
    assert "No camps" in run("cluster", "9: A > B > C")


def test_charts_are_written(run, tmp_path):
    run("tally", PARTIAL, "--rule", "kemeny", "--plot")
    run("tally", PARTIAL, "--seats", "2", "--plot", "seats.png")
    run("cluster", DIVIDED, "--plot", "camps.png")
    for name in ("lunch-result.png", "seats.png", "camps.png"):
        assert (tmp_path / name).read_bytes().startswith(b"\x89PNG")


def test_a_tally_says_how_it_read_the_file_and_takes_hints(run):
    text = "ID,Day [Mon],Day [Tue],Dish [Soup],Dish [Pie],Dish [Ham]\n7,1,2,3,2,1\n"
    assert "1. 'Day', 2. 'Dish'" in run("tally", text, status=1)
    flags = ("--question", "dish", "--ignore", "Ham")
    assert "Left out: 'ID', 'Day'." in run("tally", text, *flags)
    facts = run("tally", text, "--json", *flags)
    assert (facts["scores"], facts["left_out"]) == ({"Pie": 1, "Soup": 0}, ["'ID'", "'Day'"])
    assert facts["read_as"].startswith("a table with a column per option")
    assert run("tally", text, "--json", *flags, "--best", "highest")["winner"] == "Soup"


@pytest.mark.parametrize("rule", ["borda", "maximin", "kemeny", "instant-runoff", "schulze", "stv"])
def test_every_rule_counts_a_weight_column(run, rule):
    text, flags = "Name,A,B,Weight\nx,1,2,10\ny,1,2,10.25\nz,2,1,20.5\n", ["--json", "--rule", rule]
    flags += ["--seats", "1"] * (rule == "stv")
    assert run("tally", text, *flags)["winner"] == "B"
    assert run("tally", text, *flags, "--ignore", "weight")["winner"] == "A"
    shares = text.replace("Weight", "Shares")
    assert run("tally", shares, *flags, "--voter-weight", "shares")["winner"] == "B"
    assert "--voter-weight" in run("tally", shares, *flags)["notes"][0]


def test_a_weighted_voter_is_one_voter(run):
    facts = run("tally", "A,B,C,Weight\n1,2,3,0.5\n,,1,2\n", "--json")
    assert (facts["ballots"], facts["scores"]) == (2, {"C": 4, "A": 2, "B": 1.5})


def test_notes_are_shown_and_control_codes_are_not(run):
    text = run("tally", "Lunch\nA\x1b[2J > B")
    assert "Note: line 1" in text
    assert "\x1b" not in text


@pytest.mark.parametrize(
    ("command", "flags", "cause"),
    [
        ("tally", ["--rule", "irv"], "kemeny"),
        ("tally", ["--rule", "stv"], "Give --seats"),
        ("tally", ["--seats", "5"], "from 1 to 4"),
        ("tally", ["--rule", "borda", "--seats", "2"], "--goal top2"),
        ("tally", ["--rule", "instant-runoff", "--goal", "top2"], "one winner"),
        ("tally", ["--rule", "schulze", "--head-start", "A=1"], "needs a rule with points"),
        ("tally", ["--rule", "schulze", "--equal-ranks", "share"], "does not apply"),
        ("tally", ["--weight", "Z=2"], "not an option and a number"),
        ("tally", ["--rule", "kemeny", "--goal", "top2"], "do not apply"),
        ("tally", ["--plot", "lunch.txt"], "must end in .png"),
        ("cluster", ["-k", "0"], "k must be from 1 to 10"),
        ("cluster", ["--gamma", "0"], "gamma must lie"),
        ("cluster", ["--gamma", "2", "--distance", "kendall"], "do not apply"),
    ],
)
def test_bad_flags_name_the_cause(run, command, flags, cause):
    assert cause in run(command, DIVIDED, *flags, status=1)
