"""`tally` under instant-runoff, STV and Schulze, against a count of one paper at a time."""

import json
import random
from fractions import Fraction
from math import floor

import pytest

from regretless_bot import notebook
from regretless_bot.cli import main

WARD = '5 2\n-2\n7 1 2 3 0\n2 1 0\n3 3 0\n4 4 5 0\n1 5 3 0\n5 2 0\n0\n"Al" "Bo" "Cy" "Di" "Ed"'


@pytest.fixture
def tally(tmp_path, capsys):
    def tally(name, text, *flags):
        (tmp_path / name).write_text(text)
        assert main(["tally", str(tmp_path / name), *flags]) == 0
        printed = capsys.readouterr().out
        return json.loads(printed) if "--json" in flags else printed

    return tally


def by_hand(ballots, size, seats):
    """Each round's votes. A paper that reaches two continuing options at one rank is put aside."""
    piles, history, elected, surpluses = {x: [] for x in range(size)}, [], [], []
    continuing = set(piles)

    def place(tiers, value):
        marked = next(filter(None, (continuing & set(tier) for tier in tiers)), set())
        if len(marked) == 1:
            piles[marked.pop()].append((tiers, value))

    def standing(option):
        return [votes[option] for votes in reversed(history)], -option

    for tiers in ballots:
        place(tiers, Fraction(1))
    quota = sum(map(len, piles.values())) // (seats + 1) + 1
    while True:
        history.append({x: sum(value for _, value in pile) for x, pile in piles.items()})
        reached = [x for x in continuing if history[-1][x] >= quota]
        elected += reached
        surpluses += [x for x in reached if history[-1][x] > quota]
        continuing -= set(reached)
        if len(elected) == seats or len(elected) + len(continuing) == seats:
            return history, [*elected, *continuing][:seats]
        if surpluses:
            surpluses.remove(option := max(surpluses, key=standing))
            moving, piles[option] = piles[option], [([], quota)]
            share = 1 - quota / history[-1][option]
        else:
            continuing.remove(option := min(continuing, key=standing))
            moving, share = piles.pop(option), 1
            if len(elected) + len(continuing) == seats:
                return history, [*elected, *continuing]
        for tiers, value in moving:
            place(tiers, Fraction(floor(value * share * 10**5), 10**5))


@pytest.mark.parametrize("seed", range(30))
def test_every_stage_of_a_blt_agrees_to_five_decimals(tally, seed):
    chance = random.Random(seed)
    size, seats = chance.randint(5, 7), chance.randint(1, 4)
    ballots = []
    for _ in range(chance.randint(15, 60)):
        order = sorted(range(size), key=lambda x: chance.random() * (x + 2))
        tiers = [[x] for x in order[: chance.randint(1, size)]]
        if (at := chance.randrange(2 * size)) < len(tiers) - 1:
            tiers[at] += tiers.pop(at + 1)
        ballots.append(tiers)
    marks = (" ".join("=".join(str(x + 1) for x in tier) for tier in tiers) for tiers in ballots)
    text = f"{size} {seats}\n" + "".join(f"1 {line} 0\n" for line in marks)
    text += "0\n" + "".join(f'"{x}"\n' for x in range(size))
    facts = tally("a.blt", text, "--rule", "stv", "--json")
    history, elected = by_hand(ballots, size, seats)
    assert [each["votes"] for each in facts["count"]["rounds"]] == [
        {str(x): float(total) for x, total in votes.items()} for votes in history
    ]
    assert facts["winners"] == sorted(map(str, elected))
    assert (facts["max_regret"], facts["settled"]) == (None, True)


def test_the_rounds_can_be_followed_and_the_files_seats_and_withdrawals_hold(tally, tmp_path):
    text = tally("a.blt", WARD, "--rule", "stv")
    assert "Valid votes: 17. Quota: 6." in text and "Bo" not in text and "regret" not in text
    assert "Surplus to transfer: 3, of Al" in text
    assert "+2.33331  5.33331  Cy\n" in text and "+0.66669  0.66669  (exhausted)" in text
    assert "Rule: stv; 2 seats\nElected: Al, Cy\nNo tie decided" in text
    assert tally("a.blt", WARD, "--seats", "3", "--json")["winners"] == ["Al", "Cy", "Di"]
    assert tally("a.blt", WARD, "--rule", "instant-runoff", "--json")["winners"] == ["Al"]
    with pytest.warns(notebook.ReadingWarning):
        assert notebook.tally_file(tmp_path / "a.blt", "stv").winners == ("Al", "Cy")
        assert notebook.read_file(tmp_path / "a.blt", rule="stv").result().winners == ("Al", "Cy")


def test_withdrawals_can_leave_the_seats_uncontested(tally, tmp_path):
    text = tally("a.blt", '3 2\n-3\n2 1 0\n0\n"A" "B" "C" "T"', "--rule", "stv")
    assert "Elected: A, B" in text
    with pytest.warns(notebook.ReadingWarning):
        assert notebook.read_file(tmp_path / "a.blt", rule="stv").result().winners == ("A", "B")


def test_equal_ranks_are_shared_unless_the_format_or_a_flag_says_otherwise(tally):
    text, rule = "3: A\n2: B\n4: B = C > A\n", ("--rule", "instant-runoff")
    assert "Winner: B" in (shared := tally("a.txt", text, *rule)) and "(4 ballots) share" in shared
    assert "Winner: A" in tally("a.txt", text, *rule, "--equal-ranks", "exhaust")
    old = "3\n1,A\n2,B\n3,C\n9,9,3\n3,1\n2,2\n4,{2,3},1\n"
    assert tally("a.toi", old, *rule, "--json")["winner"] == "A"
    assert tally("a.toi", old, *rule, "--equal-ranks", "share", "--json")["winner"] == "B"


def test_a_ballot_ends_where_its_ranking_does_unless_the_rest_is_said_to_be_unknown(tally):
    text, rule = "4: A\n3: B\n2: C\n", ("--rule", "instant-runoff", "--json")
    cvotes = "#/Implicit Ranking: false\nA*4\nB*3\nC*2"
    for name, content in (
        ("a.txt", text),
        ("a.cvotes", cvotes),
    ):
        facts = tally(name, content, *rule)
        assert (facts["settled"], facts["count"]["rounds"][-1]["exhausted"]) == (True, 2)
    facts = tally("a.txt", text, *rule, "--unranked", "unknown")
    assert (facts["settled"], facts["possible_winners"]) == (False, ["A", "B", "C"])


def test_shares_of_one_are_warned_of_under_stv(tally):
    text = "A,B,C,Weight\n1,2,3,0.5\n3,1,2,0.25\n3,2,1,0.25\n"
    assert "The quota is a whole number" in tally("a.csv", text, "--seats", "2", "--rule", "stv")
    exact = tally("a.csv", text, "--seats", "2")
    assert "Quota: 0.333333. An option must exceed it." in exact and "whole number" not in exact


def test_a_deciding_tie_is_named(tally):
    text = tally("a.txt", "A > B\nB > A\n", "--rule", "instant-runoff")
    assert "the listed order stands in for a lot" in text and "A tie decided the result" in text


def test_schulze_shows_both_tables(tally):
    text = tally("a.txt", "4: A > B\n3: B > C\n2: C > A\n", "--rule", "schulze")
    assert "1  -  6  4  A\n2  3  -  7  B\n3  5  2  -  C\n" in text
    assert "1  -  6  6  A\n2  5  -  7  B\n3  5  5  -  C\n" in text
    assert "Winner: A\n" in text and "below the ranked ones" in text


@pytest.mark.parametrize(("row", "elected"), [("1,3,2,4", "A"), ("2,3,1,4", "nobody")])
def test_a_seat_that_none_of_the_above_wins_stays_empty(tally, row, elected):
    report = tally("a.csv", "A,B,None of the above,C\n" + f"{row}\n" * 4, "--seats", "2")
    assert f"Elected: {elected}\nSeats left empty" in report
