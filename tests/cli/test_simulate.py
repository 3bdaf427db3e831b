"""The `simulate` command."""

import json

import pytest

from regretless_bot.cli import main

COMPLETE = "3: A > B > C > D\n2: B > D > A > C\n1: C > A = B > D\n"
PARTIAL = "A > B > C > D\nB\nC > A\n"


@pytest.fixture
def simulate(tmp_path, capsys):
    def simulate(text, *flags, status=0):
        (file := tmp_path / "lunch.txt").write_text(text, encoding="utf-8")
        assert main(["simulate", str(file), "--groups", "3", *flags]) == status
        printed = capsys.readouterr()
        return json.loads(printed.out) if "--json" in flags else printed.out + printed.err

    return simulate


def test_every_method_is_shown_beside_a_full_ballot(simulate):
    text = simulate(COMPLETE)
    assert "3 groups of 6, drawn from all the ballots." in text
    methods = simulate(COMPLETE, "--json")["methods"]
    assert {"Regretless", "CSS top", "CSS pairs", "random pairs", "full ballot"} <= set(methods)
    assert methods["full ballot"]["taps"] == pytest.approx(17 / 6)
    assert methods["CSS pairs"]["options_read"] == pytest.approx(2 * methods["CSS pairs"]["taps"])
    assert all(row["right"] == 1 and name in text for name, row in methods.items())


def test_weeks_show_what_memory_saves_and_whom_turns_reach(simulate):
    camps, flags = "4: A > B > C > D\n2: D > C > B > A\n", ("--weeks", "4", "--groups", "1")
    scratch, memory, turns = simulate(camps, "--json", *flags)["ways"].values()
    assert memory["taps"][0] == scratch["taps"][0] and memory["taps"][3] < scratch["taps"][3]
    assert (memory["never_top_two"], turns["never_top_two"]) == (pytest.approx(1 / 3), 0)
    assert "Taps per voter in week 4" in simulate(camps, *flags)


def test_the_seed_picks_the_groups(simulate):
    first, again, other = (simulate(COMPLETE, "--json", "--seed", s) for s in ("1", "1", "2"))
    assert first == again and first["methods"] != other["methods"]


def test_the_terms_reach_the_vote(simulate):
    def taps(*flags):
        return simulate(COMPLETE, "--json", *flags)["methods"]["Regretless"]["taps"]

    assert taps("--threshold", "18") == 0 < taps("--rule", "plurality") <= 1
    assert taps() < taps("--goal", "ranking")


@pytest.mark.parametrize(
    "flags", [["--rule", "instant-runoff"], ["--rule", "schulze"], ["--seats", "2"]]
)
def test_a_count_ends_at_the_result_of_full_ballots(simulate, flags):
    facts = simulate(COMPLETE, "--json", *flags)
    assert (facts["rule"], facts["goal"]) in [(flags[1], "winner"), ("proportional", "top2")]
    assert all(row["right"] == 1 for row in facts["methods"].values())
    assert facts["methods"]["Regretless"]["taps"] < facts["methods"]["full ballot"]["taps"]


@pytest.mark.parametrize(
    ("flags", "origin"),
    [
        ([], "all the ballots, 2 of them filled up at random"),
        (["--incomplete", "skip"], "the 1 complete ballot, with repeats"),
    ],
)
def test_what_happened_to_incomplete_ballots_is_said(simulate, flags, origin):
    assert origin in simulate(PARTIAL, *flags)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--groups", "0"], "--groups must be from 1"),
        (["--voters", "10001"], "--voters must be from 1 to 10,000"),
        (["--weeks", "0"], "--weeks must be from 1"),
        (["--cravings", "0.2"], "goes with --weeks"),
        (["--weeks", "2", "--seats", "2"], "one winner"),
        (["--confidence", "95"], "between 0 and 1"),
        (["--rule", "bordeaux"], "bordeaux"),
    ],
)
def test_a_bad_flag_names_its_cause(simulate, flags, cause):
    assert cause in simulate(COMPLETE, *flags, status=1)


def test_one_visit_is_replayed_beside_voters_who_always_return(simulate):
    methods = simulate(COMPLETE, "--one-visit", "--json")["methods"]
    assert list(methods) == ["One visit", "Regretless", "full ballot"]
    assert methods["Regretless"]["taps"] < methods["One visit"]["taps"]
    assert methods["One visit"]["taps"] < methods["full ballot"]["taps"]
    assert methods["One visit"]["right"] >= methods["One visit"]["certain"] > 0.7
