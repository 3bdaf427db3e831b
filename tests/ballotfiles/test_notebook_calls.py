"""Ballots from the library's side."""

import doctest
import pickle
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest

from regretless import RegretlessError, Vote
from regretless_bot import notebook
from regretless_bot.ballotfiles.writers.export import export_files
from tests.ballotfiles.samples import LINES
from tests.ballotfiles.test_export import random_vote, saved

SCORES = {"Soup": 5.5, "Pie": 4, "Stew": 2.5}


def test_a_file_becomes_a_vote_that_can_go_on(tmp_path):
    (path := tmp_path / "lunch.blt").write_text(LINES["plain.blt"])
    vote = notebook.read_file(path, goal="ranking")
    assert isinstance(vote, Vote) and vote.result().scores == SCORES
    assert (vote.title, vote.seats, vote.notes) == ("Lunch", 2, ["Read as BLT; seats: 2."])
    assert vote.voters == ("line 2 #1", "line 2 #2", "line 3", "line 4")
    vote.tell("line 4", ["Stew", "Soup"])
    for copy in (pickle.loads(pickle.dumps(vote)), Vote.from_json(vote.to_json())):
        assert copy.result().scores == {"Soup": 5, "Pie": 4, "Stew": 3}


def test_an_export_keeps_its_terms_unless_told(tmp_path):
    held = Vote(["A", "B", "C"], ["x"], rule=[5, 1, 0], head_start={"C": 9})
    held.tell("x", ["A", "B"])
    (path := tmp_path / "a.csv").write_bytes(export_files(held, "T", 0)[0][1])
    assert notebook.read_file(path).result() == notebook.tally_file(path) == held.result()
    assert notebook.read_file(path, rule="plurality").result().winner == "A"


def test_ballots_of_any_shape_reach_the_vote(tmp_path):
    held = random_vote(seed=2, size=6, voters=60)
    vote = notebook.read_file(saved(held, tmp_path)[0])
    assert vote.profile().at_least.tolist() == held.profile().at_least.tolist()


def test_a_file_too_large_for_a_vote_can_still_be_tallied(tmp_path):
    (path := tmp_path / "a.txt").write_text("10000: A > B\n1: B > A")
    with pytest.raises(RegretlessError, match=r"at most 10,000 voters.*tally_file"):
        notebook.read_file(path)
    assert notebook.tally_file(path).scores == {"A": 10_000, "B": 1}


@pytest.mark.parametrize(
    "frame",
    [
        pd.DataFrame({"Soup": [1, 1, 2, None], "Pie": [2, 2, 3, 1], "Stew": [3, 3, 1, pd.NA]}),
        pd.DataFrame(
            [["Soup", "Pie", "Stew", 2], ["Stew", "Soup", "Pie", 1], ["Pie", None, None, 1]],
            columns=["rank1", "rank2", "rank3", "count"],
        ),
        pd.DataFrame(
            [["Soup", "Pie", "Stew"]] * 2 + [["Stew", "Soup", "Pie"], ["Pie", None, None]]
        ),
        pd.DataFrame(
            {
                "Name": list("abcd"),
                "Order": [["Soup", "Pie", "Stew"]] * 2 + [["Stew", "Soup", "Pie"], ["Pie"]],
            }
        ),
        pd.DataFrame(
            {
                ("Q", "Soup"): [1, 1, 2, None],
                ("Q", "Pie"): [2, 2, 3, 1],
                ("Q", "Stew"): [3, 3, 1, None],
            }
        ),
    ],
)
def test_frames(frame):
    assert notebook.read_frame(frame).result().scores == SCORES


def test_a_frame_names_its_voters_and_warns_of_what_is_left_out():
    frame = pd.DataFrame({"A": [1, 2], "B": [2, 1], "Town": ["Ayr", "Ely"]}, index=["al", "bea"])
    with pytest.warns(notebook.ReadingWarning, match="Left out: 'Town'") as caught:
        assert notebook.read_frame(frame).voters == ("al", "bea")
    assert caught[0].filename == __file__


def test_profiles():
    """pref_voting takes seconds to import, so these offer what its profiles do."""
    names = {"candidates": [0, 1, 2], "cmap": {0: "A", 1: "B", 2: "C"}}
    strict = SimpleNamespace(**names, rankings_counts=([[2, 0, 1], [0, 1, 2]], [2, 1]))
    assert notebook.read_profile(strict).result().scores == {"A": 4, "C": 4, "B": 1}
    rankings = [SimpleNamespace(rmap={0: 1, 1: 1, 2: 5}), SimpleNamespace(rmap={2: 1})]
    tied = SimpleNamespace(**names, rankings_counts=(rankings, [1, 1]))
    assert notebook.read_profile(tied).result().scores == {"A": 2, "B": 2, "C": 2}
    assert notebook.read_profile(tied, unranked="unknown").result().scores["C"] == 1


@pytest.mark.parametrize("call", [notebook.read_frame, notebook.read_profile, notebook.chart])
def test_the_wrong_kind_of_thing_is_named(call):
    with pytest.raises(RegretlessError, match="Got list"):
        call([["A", "B"]])


def test_nothing_heavy_is_imported():
    code = "import sys, regretless_bot.notebook; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert not {"telegram", "pandas", "pref_voting", "matplotlib"} & set(loaded.stdout.split())


def test_the_documented_examples_work(tmp_path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs/ballot-files.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    Path("lunch.txt").write_text(re.search(r"\$ cat lunch.txt\n(.*?)\$", page, re.S)[1])
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", page, re.S))
    test = doctest.DocTestParser().get_doctest(examples, {}, "ballot-files.md", None, 0)
    outcome = doctest.DocTestRunner().run(test)
    assert outcome.attempted and not outcome.failed
    assert Path("lunch.png").read_bytes().startswith(b"\x89PNG")
