import csv
import io
import json
import random
from contextlib import suppress

import numpy as np
import pytest

from regretless import Contradiction, RegretlessError, Vote
from regretless_bot import notebook
from regretless_bot.ballotfiles.ballots import read_ballots
from regretless_bot.ballotfiles.writers.export import export_files
from regretless_bot.cli import main
from tests.support.ballot_files import rankings_of

NAMES = ["=1+1", "+x, y", "-5", "@a > b = c", "'q'", 'a;=2;"b', "1/2", "寿司", "Ballot", "below"]
SETTINGS = [
    {},
    {"rule": "copeland"},
    {"rule": "maximin", "goal": "top2"},
    {"rule": "2-approval", "goal": "ranking"},
    {"rule": [5, 0.1, -2], "head_start": {"=1+1": -1.5}, "weight": {"=1+1": 1 / 3}},
]


def random_vote(seed, size, voters=4, **settings):
    chance = random.Random(seed)
    options = [NAMES[0], *chance.sample(NAMES[1:], size - 1)]
    vote = Vote(options, [f"member{number}" for number in range(voters)], **settings)
    for voter in vote.voters:
        for _ in range(chance.randint(0, size)):
            said = chance.sample(options, chance.randint(2, 3))
            ranking = [set(said[:2]), *said[2:]] if chance.random() < 0.2 else said
            with suppress(Contradiction):
                vote.tell(voter, ranking, chance.choice(["unknown"] * 8 + ["below", "above"]))
    return vote


def saved(vote, folder):
    files = export_files(vote, "=Lunch, today", seed=1)
    for name, content in files:
        (folder / name).write_bytes(content)
    return [folder / name for name, _ in files]


@pytest.mark.parametrize("size", [3, 6, 10])
def test_orders_of_any_shape_come_back_exactly(tmp_path, size):
    vote = random_vote(size, size, voters=150)
    ballots = read_ballots(saved(vote, tmp_path)[0])
    assert (ballots.title, ballots.options) == ("=Lunch, today", vote.options)
    assert np.array_equal(ballots.profile().at_least, vote.profile().at_least)
    assert np.array_equal(ballots.profile().counts, vote.profile().counts)


@pytest.mark.parametrize("settings", SETTINGS)
def test_tallying_the_csv_reproduces_the_result(tmp_path, capsys, settings):
    vote = random_vote(0, 5, **settings)
    vote.add_option("Nobody ranked me")
    assert main(["tally", str(saved(vote, tmp_path)[0]), "--json"]) == 0
    tally, result = json.loads(capsys.readouterr().out), vote.result()
    assert (tally["ranking"], tally["scores"]) == (list(result.ranking), result.scores)
    assert tally["max_regret"] == result.max_regret


@pytest.mark.parametrize(
    ("size", "settings"),
    [
        (6, {"rule": "instant-runoff"}),
        (6, {"rule": "schulze", "goal": "ranking"}),
        (6, {"rule": "stv", "goal": "top3"}),
        (6, {"rule": "stv"}),
        (6, {"rule": "stv", "goal": "top2", "voter_weight": {"member1": 2.5, "member2": 1e-6}}),
        *((3, {"rule": x, "goal": "top3", "fit": True}) for x in ("stv", "schulze", "borda")),
    ],
)
def test_the_csv_repeats_a_count_that_closed_early(tmp_path, capsys, size, settings):
    vote = random_vote(2, size, voters=9, **settings)
    path, result = saved(vote, tmp_path)[0], vote.result()
    assert result.reason is None or size == 3
    assert main(["tally", str(path), "--json"]) == 0
    tally, expected = json.loads(capsys.readouterr().out), result.to_dict()
    assert all(tally[key] == expected[key] for key in expected.keys() - {"reason", "chance"})
    assert main(["tally", str(path)]) == 0
    assert ("Not certain" in capsys.readouterr().out) == (result.reason is None)
    assert notebook.tally_file(path) == result == notebook.read_file(path).result()


@pytest.mark.parametrize("delimiter", ",;\t")
def test_no_cell_is_a_formula_and_no_voter_is_named(delimiter):
    files = export_files(random_vote(1, 10, **SETTINGS[-1]), "=HYPERLINK(1)", seed=1)
    rows = csv.reader(io.StringIO(files[0][1].decode("utf-8-sig")), delimiter=delimiter)
    assert not [cell for row in rows for cell in row if cell.lstrip().startswith(tuple("=+-@"))]
    assert not any(b"member" in content for _, content in files)


def test_the_order_of_ballots_says_nothing_about_the_voters():
    ballots = [random.Random(seed).sample(NAMES, 3) for seed in range(8)]
    votes = [Vote(NAMES, list("abcdefgh")), Vote(NAMES, list("hgfedcba"))]
    for vote in votes:
        for voter, ballot in zip(vote.voters, ballots, strict=True):
            vote.tell(voter, ballot, "below")
        ballots.reverse()
    assert export_files(votes[0], "T", 1) == export_files(votes[1], "T", 1)
    assert export_files(votes[0], "T", 1) != export_files(votes[0], "T", 2)


def test_preflib_holds_the_known_top_places_and_says_what_it_lacks(tmp_path):
    vote = Vote(["A", "B", "C", "D"], ["x", "y"])
    vote.tell("x", ["B", {"A", "C"}], "below")
    vote.tell("y", ["D"], "below")
    table, preflib = saved(vote, tmp_path)
    tops = rankings_of(read_ballots(preflib))
    assert preflib.suffix == ".toi"
    assert sorted(tops, key=len) == [["D"], ["B", {"A", "C"}, "D"]]
    assert sorted(rankings_of(read_ballots(table)), key=len) == sorted(tops, key=len)
    assert "cannot express" not in preflib.read_text()

    vote.tell("y", ["A", "B"])
    table, preflib = saved(vote, tmp_path)
    assert "1 of 2 ballots hold comparisons that this format cannot" in preflib.read_text()
    assert ["D"] in rankings_of(read_ballots(preflib))
    with pytest.raises(RegretlessError, match="more than one ranking"):
        rankings_of(read_ballots(table))


def test_blt_holds_the_same_top_places_with_the_seats(tmp_path):
    vote = Vote(['Say "hi" #1', "B", "C", "D"], ["x", "y", "z"], goal="top2")
    vote.tell("x", ["B", {"C", "D"}], "below")
    vote.tell("y", ["D"], "below")
    vote.tell("z", ["B", "C"])
    (table, _), (name, content) = export_files(vote, "Lunch", seed=1, format="blt")
    (tmp_path / name).write_bytes(content)
    ballots = read_ballots(tmp_path / name)
    assert (table, name, ballots.seats) == ("lunch.csv", "lunch.blt", 2)
    assert sorted(rankings_of(ballots), key=len) == [["D"], ["B", {"C", "D"}, "Say ”hi” #1"]]
    assert ballots.title == "Lunch" and "1 of 3 ballots hold comparisons" in ballots.notes[0]


@pytest.mark.parametrize("form", ["preflib", "blt"])
@pytest.mark.parametrize(
    "settings",
    [
        *SETTINGS,
        {"rule": [5, 0.1, -2]},
        {"rule": "instant-runoff"},
        {"rule": "schulze"},
        {"rule": "proportional", "goal": "top2"},
    ],
)
def test_the_other_formats_repeat_the_result_or_say_why_not(tmp_path, capsys, form, settings):
    for seed in range(3):
        chance = random.Random(seed)
        vote = Vote(NAMES[:5], list("abcdefg"), **settings)
        for voter in vote.voters:
            first, second, third = chance.sample(vote.options, 3)
            vote.tell(voter, [{first, second}, third] if voter < "c" else [first, second], "below")
        name, content = export_files(vote, "Lunch [Regretless; Rule: veto]", 0, form)[1]
        (tmp_path / name).write_bytes(content)
        assert main(["tally", str(tmp_path / name), "--json"]) == 0
        tally = json.loads(capsys.readouterr().out)
        assert (tally["rule"], tally["goal"]) == (vote.rule.name, vote.goal.name)
        if "head_start" in settings:
            assert "may differ" in tally["notes"][0]
        else:
            assert tally["ranking"] == list(vote.result().ranking)
            assert not any("seats" in note or "differ" in note for note in tally["notes"])


def test_the_first_version_of_the_format_opens_and_contradictions_are_refused(tmp_path):
    path = tmp_path / "old.csv"
    text = "Regretless ballots,1\nRule,veto\nBallot,A,B,C\nWeight,2,1,1\n1,1,2,\n2,below,,1\n"
    path.write_text(text)
    ballots = read_ballots(path)
    assert (ballots.terms.rule, ballots.terms.weight["A"]) == ("veto", 2)
    assert np.argwhere(ballots.profile().above.any(axis=0)).tolist() == [[0, 1], [2, 0]]
    path.write_text(text + "1,2,1,\n")
    with pytest.raises(RegretlessError, match="row 7: ballot 1 contradicts itself"):
        read_ballots(path)
