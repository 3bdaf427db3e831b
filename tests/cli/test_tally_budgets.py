"""`tally` on Pabulib files."""

import json
import random

import pytest

from regretless import RegretlessError
from regretless_bot.cli import main
from regretless_bot.notebook import ReadingWarning, tally_file
from tests.support.budgets import plain, town

PROJECTS = "1;500;Bench\n2;450;Pond\n3;300;Swing\n4;600;Shed\n5;40;Flag"
VOTES = ["1,2"] * 5 + ["1,4"] + ["3,4"] * 3 + ["3,5"]


def pb(rule="greedy", projects=PROJECTS, votes=VOTES, columns="", marks="", **meta):
    meta = {"budget": 1000, "vote_type": "approval", "rule": rule} | meta
    head = "".join(f"{key};{value}\n" for key, value in meta.items() if value)
    cast = "".join(f"{voter};{vote}\n" for voter, vote in enumerate(votes))
    return (
        f"META\nkey;value\n{head}PROJECTS\nproject_id;cost;name{columns}\n{projects}\n"
        f"VOTES\nvoter_id;vote{marks}\n{cast}"
    )


def declaring(rule, selected, **meta):
    rows = (f"{row};{mark}" for row, mark in zip(PROJECTS.split(), selected, strict=True))
    return pb(rule, "\n".join(rows), columns=";selected", **meta)


@pytest.fixture
def tally(tmp_path, capsys):
    def tally(text, *flags, name="town.pb"):
        (tmp_path / name).write_bytes(text.encode())
        status = main(["tally", str(tmp_path / name), "--json", *flags])
        printed = capsys.readouterr()
        return printed.err if status else json.loads(printed.out)

    return tally


@pytest.mark.parametrize(
    ("rule", "meta", "winners"),
    [
        ("greedy", {}, "Bench Pond Flag"),
        ("greedy-no-skip", {}, "Bench Pond"),
        ("greedy-threshold", {"min_project_score_threshold": 2}, "Bench Pond"),
        ("greedy-threshold", {"min_project_score_threshold": 1}, "Bench Pond Flag"),
        ("equalshares/add1", {}, "Bench Swing Flag"),
        ("equalshares", {}, "Bench Swing Flag"),
        ("equalshares/add1-comparison", {}, "Bench Pond Flag"),
        ("unknown", {}, "Bench Swing Flag"),
        ("", {}, "Bench Swing Flag"),
    ],
)
def test_a_file_is_counted_by_its_own_rule_unless_another_is_asked_for(tally, rule, meta, winners):
    text = pb(rule, **meta)
    assert tally(text)["winners"] == winners.split()
    assert tally(text, "--rule", "greedy")["winners"] == ["Bench", "Pond", "Flag"]
    assert tally(text, "--rule", "equal-shares")["winners"] == ["Bench", "Swing", "Flag"]


def test_add1_leaves_what_equal_shares_spends(tally):
    text = pb("equalshares/add1", "1;600;A\n2;600;B\n3;350;C", ["1"] * 5 + ["2"] * 4 + ["3"])
    assert tally(text)["winners"] == ["A"]
    assert tally(text, "--rule", "equal-shares")["winners"] == ["A", "C"]


def test_a_town_may_have_more_projects_than_a_ranking(tally):
    prices, ballots = town(3, voters=60, projects=70, total=300)
    projects = "\n".join(f"{name};{price};{name}" for name, price in prices.items())
    text = pb("greedy", projects, map(",".join, ballots), budget=300)
    assert {*tally(text, "--rule", "equal-shares")["winners"]} == plain(prices, 300, ballots)


def test_the_count_is_set_beside_the_declared_result(tally):
    assert tally(declaring("greedy", "11021"))["as_declared"]
    facts = tally(declaring("greedy", "10101"))
    assert facts["winners"] == ["Bench", "Pond", "Flag"] and facts["as_declared"] is False
    assert "lacks 'Pond'" in facts["notes"][0] and "also has 'Swing'" in facts["notes"][1]
    assert tally(declaring("greedy-exclusive", "11001"))["as_declared"]
    refusal = tally(declaring("greedy-custom", "10101", comment="#1: One per street"))
    assert "greedy-custom" in refusal and "One per street" in refusal


def test_points_places_and_weights_are_summed(tally):
    votes = ["1,2;1,4", "1,3;1,2"]
    assert tally(pb(votes=votes, marks=";points", vote_type="cumulative"))["support"] == {
        "Pond": 4,
        "Bench": 2,
        "Swing": 2,
        "Shed": 0,
        "Flag": 0,
    }
    ranked = pb(votes=["2,1", "2,3", "1,2"], vote_type="ordinal", max_length=2)
    assert list(tally(ranked)["support"].values()) == [5, 3, 1, 0, 0]
    assert tally(ranked, "--rule", "borda")["winner"] == "Pond"
    assert tally(pb(votes=["1;1", "1;1", "4;2,5"], marks=";weight"))["winners"] == ["Shed"]


@pytest.mark.parametrize("seed", range(12))
def test_equal_shares_on_points_agrees_with_pabutools(tally, seed):
    from pabutools import election, rules

    rng = random.Random(seed)
    prices, ballots = town(seed, voters=rng.choice([16, 30, 70]), projects=40, total=900, marks=5)
    votes = [
        f"{','.join(sorted(each))};{','.join(str(rng.randint(1, 6)) for _ in each)}"
        for each in ballots
    ]
    projects = "\n".join(f"{name};{price};{name}" for name, price in prices.items())
    terms = {"marks": ";points", "vote_type": "cumulative", "budget": 900}
    text = pb("equalshares/add1", projects, votes, **terms)
    instance, profile = election.pabulib.parse_pabulib_from_string(text)
    facts = tally(text)

    def theirs(share):
        instance.budget_limit = round(share) * len(votes)
        bought = rules.method_of_equal_shares(instance, profile, election.Additive_Cardinal_Sat)
        return {project.name for project in bought}

    assert theirs(facts["share"]) == {*facts["winners"]} and facts["spent"] <= 900
    assert sum(map(prices.get, theirs(facts["share"] + 1))) > 900


def test_points_decide_under_equal_shares(tally):
    terms = {"marks": ";points", "vote_type": "scoring", "projects": "1;600;A\n2;600;B"}
    facts = tally(pb("equalshares/add1", votes=["1,2;0.5,2", "1,2;2,3", "1,2;1,0"], **terms))
    assert (facts["winners"], facts["support"]) == (["B"], {"B": 5, "A": 3.5})
    assert facts["lost"]["A"]["spent_on"] == pytest.approx({"B": 600})


def test_a_notebook_gets_the_budgets_result(tmp_path):
    (path := tmp_path / "town.pb").write_text(declaring("greedy", "11001"))
    assert tally_file(path).funded == ("Bench", "Pond", "Flag")
    with pytest.warns(ReadingWarning, match="differs from the file's"):
        assert tally_file(path, "equal-shares").funded == ("Bench", "Swing", "Flag")
    with pytest.warns(ReadingWarning, match="costs and budget are not used"):
        assert tally_file(path, "borda").winner == "Bench"
    with pytest.raises(RegretlessError, match="seats does not apply"):
        tally_file(path, seats=2)


def test_a_tie_goes_by_the_files_order_and_is_named(tally):
    facts = tally(pb(votes=["1,4"], projects="4;600;Shed\n1;500;Bench"))
    assert (facts["winners"], facts["tied"]) == (["Shed"], ["Shed", "Bench"])


def test_files_as_they_are_saved(tally):
    projects = '1;0,1;"A ""big"";\nbench"\n2;0.2;Pond\n3;5;Pond\n\n4;999999999;Gone; for good'
    text = pb("greedy-no-skip", projects, ["1, 2,2,4", "4,1", "2,3,4", ""], budget="0,3")
    saved = "\ufeff" + text.replace("META", "META;;").replace("\n", "\r\n")
    facts = tally(saved, name="town.csv")
    assert (facts["winners"], facts["left"]) == (['A "big";\nbench', "Pond"], 0)
    assert list(facts["lost"]) == ["Gone; for good", "Pond #3"]
    assert "counts once" in facts["notes"][0]
    assert tally(pb(), "--ignore", "pond")["winners"] == ["Bench", "Swing", "Flag"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (pb("phragmen"), "'phragmen', is not known"),
        (pb("greedy-threshold"), "no min_project_score_threshold"),
        (pb("equalshares/add1", vote_type="ordinal"), "not ordinal"),
        (pb(vote_type="cumulative"), "'points'"),
        (pb(budget=None), "not a budget"),
        (pb(projects="1;-5;Bench"), "line 8: '-5' is not a cost"),
        (pb(votes=["1,9"]), "no id '9'"),
        (pb(votes=[]), "no ballots"),
        (pb(num_votes=11), "--ignore num_votes"),
        (pb().partition("VOTES")[0], "lacks VOTES"),
    ],
)
def test_what_cannot_be_followed_is_refused_by_name(tally, text, cause):
    assert cause in tally(text)


def test_flags_and_files_that_do_not_go_together(tally):
    assert "--seats does not apply" in tally(pb(), "--seats", "2")
    assert "needs costs" in tally("A > B\nB > A\n", "--rule", "greedy", name="lunch.txt")
