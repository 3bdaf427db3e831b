import json
import pickle
import random
from decimal import Decimal
from fractions import Fraction
from itertools import permutations

import numpy as np
import pytest

from regretless import Budget, RegretlessError, Vote
from regretless.funding import equal_shares
from regretless.funding.election import Election
from tests.support.budgets import by_pabutools, ours, plain, town


def club(seed, unit=1):
    """Round prices and few voters, so that ties and exact fits are common."""
    rng = random.Random(seed)
    prices = {name: rng.randint(1, 6) * unit for name in "ABCDEFG"[: rng.randint(2, 7)]}
    ballots = [{x for x in prices if rng.random() < 0.45} for _ in range(rng.randint(1, 7))]
    return prices, rng.randint(3, 14) * unit, ballots


@pytest.mark.parametrize("rule", ["equal-shares", "greedy"])
@pytest.mark.parametrize(("unit", "cases"), [(Fraction(1, 10), 100), (1, 200), (12, 120)])
def test_it_funds_what_the_definition_does(rule, unit, cases):
    for seed in range(cases):
        prices, total, ballots = club(seed, unit)
        as_floats = {name: float(price) for name, price in prices.items()}
        result = ours(as_floats, float(total), ballots, rule).result()
        assert set(result.funded) == plain(prices, total, ballots, rule), seed
        assert result.spent == float(sum(prices[name] for name in result.funded))
        assert {*result.funded} ^ {*result.lost} == {*prices}


@pytest.mark.parametrize("seed", range(8))
def test_it_funds_what_pabutools_does(seed):
    prices, ballots = town(seed, voters=40, projects=30, total=600, marks=3)
    assert {*ours(prices, 600, ballots).result().funded} == by_pabutools(prices, 600, ballots)


def test_a_large_budget_takes_few_counts(monkeypatch):
    counts, count = [], equal_shares._Count
    monkeypatch.setattr(equal_shares, "_Count", lambda *a, **k: counts.append(a) or count(*a, **k))
    prices, ballots = town(1, voters=8, projects=30, total=1_000_000)
    assert ours(prices, 1_000_000, ballots).result().share > 126_000
    assert len(counts) < 300


def test_two_fifths_of_a_club_direct_two_fifths_of_the_money():
    prices = dict.fromkeys("ABCDEVWXYZ", 200)
    ballots = [set("ABCDE")] * 6 + [set("VWXYZ")] * 4
    assert ours(prices, 1000, ballots).result().funded == tuple("ABCVW")
    assert ours(prices, 1000, ballots, "greedy").result().funded == tuple("ABCDE")


def test_a_weight_counts_as_that_many_voters():
    for seed in range(60):
        prices, total, ballots = club(seed, 5)
        weights = [random.Random(seed + n).randint(1, 3) for n in range(len(ballots))]
        copies = [x for x, weight in zip(ballots, weights, strict=True) for _ in range(weight)]
        result = ours(prices, total, ballots, weights=weights).result()
        assert set(result.funded) == plain(prices, total, copies)
    level = ours({"A": 6, "B": 5}, 6, ["A", "A", "B"], "greedy", [0.1, 0.2, 0.3]).result()
    assert level.funded == ("B",)


@pytest.mark.parametrize("rule", ["equal-shares", "greedy"])
def test_the_listed_order_decides_only_what_is_reported(rule):
    reported = 0
    for seed in range(150):
        prices, total, ballots = club(seed)
        if len(prices) <= 4:
            result = ours(prices, total, ballots, rule).result()
            others = (plain(dict(x), total, ballots, rule) for x in permutations(prices.items()))
            assert {x for other in others for x in other ^ {*result.funded}} == {*result.tied}
            reported += bool(result.tied)
    assert reported


def test_each_loss_has_its_cause():
    prices = {"Bench": 500, "Pond": 450, "Swing": 300, "Shed": 900, "Hall": 2000, "Flag": 10}
    ballots = [{"Bench", "Pond"}] * 5 + [{"Bench", "Hall"}] + [{"Swing"}] * 3 + [{"Shed"}]
    result = ours(prices, 1000, ballots).result()
    assert (result.funded, result.spent, result.left) == (("Bench", "Swing"), 800, 200)
    causes = {name: loss.cause for name, loss in result.lost.items()}
    assert causes == {
        "Pond": "spent",
        "Shed": "too few",
        "Hall": "over budget",
        "Flag": "no support",
    }
    pond = result.lost["Pond"]
    assert pond.spent_on == {"Bench": pytest.approx(500 * 5 / 6)}
    assert pond.held == 5 * result.share
    assert pond.left == pytest.approx(pond.held - 500 * 5 / 6) and pond.left < 450
    assert ours(prices, 1000, ballots, "greedy").result().lost["Swing"].cause == "no room"


@pytest.mark.parametrize("number", [float, Decimal, Fraction, np.float64, np.float32])
def test_decimal_prices_fit_exactly(number):
    fund = Budget({"A": number("0.1"), "B": number("0.2"), "Free": 0}, total=number("0.3"))
    fund.approve("ann", ["A", "B", "Free"])
    assert (fund.result().funded, fund.result().left) == (("A", "B", "Free"), 0)


def test_ballots_and_projects_change_and_are_saved():
    fund = Budget({"Bench": 300, "Pond": Fraction(1201, 3)}, 500, ["bo"], voter_weight={"bo": 2})
    assert fund.result().funded == ()
    fund.approve("ann", ["Bench"])
    fund.approve("ann", "Pond")
    fund.add_option("Flag", 50.5)
    fund.approve("bo", ["Flag"])
    for copy in (Budget.from_json(fund.to_json()), pickle.loads(pickle.dumps(fund))):
        assert copy.result() == fund.result()
        assert copy.result().funded == ("Pond", "Flag")
        copy.retract("ann")
        copy.remove_option("Flag")
        assert (copy.approved("ann"), copy.approved("bo")) == (("Bench",), ())
        copy.remove_voter("ann")
        assert copy.voters == ("bo",)
    assert json.loads(json.dumps(fund.result().to_dict()))["support"]["Flag"] == 2
    with pytest.raises(RegretlessError, match=r"Budget\.from_json"):
        Vote.from_json(fund.to_json())
    with pytest.raises(RegretlessError, match="damaged"):
        Budget.from_json(fund.to_json().replace("1201/3", "1201/0"))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda _: Budget(["A", "B"], 5), "mapping"),
        (lambda _: Budget({"A": -1}, 5), "price of 'A'"),
        (lambda _: Budget({"A": "3"}, 5), "price of 'A'"),
        (lambda _: Budget({"A": float("nan")}, 5), "price of 'A'"),
        (lambda _: Budget({"A": 1}, 0), "total"),
        (lambda _: Budget({"A": 1}, 5, rule="borda"), "equal-shares or greedy"),
        (lambda fund: fund.approve("ann", ["A", "Z"]), "Unknown project 'Z'"),
        (lambda fund: fund.approve("ann", {"A": False}), "list of names"),
        (lambda fund: fund.approve("", ["A"]), "needs a name"),
        (lambda fund: fund.add_option("A", 2), "repeated"),
        (lambda fund: fund.remove_option("A"), "at least one"),
        (lambda fund: fund.retract("ann"), "Unknown voter"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(call, cause):
    fund = Budget({"A": 1}, 5)
    before = fund.to_json()
    with pytest.raises(RegretlessError, match=cause):
        call(fund)
    assert fund.to_json() == before


@pytest.mark.parametrize("units", [2**12, 2**15, 2**61])
def test_a_rounded_count_is_right_or_says_nothing(monkeypatch, units):
    monkeypatch.setattr(equal_shares, "_MOST_UNITS", units)
    answers = []
    for seed in range(60):
        prices, ballots = town(seed, voters=12, projects=20, total=200)
        cast = [([int(name[1:]) for name in each], 1 + n % 2 / 2) for n, each in enumerate(ballots)]
        election = Election.of([*map(Fraction, prices.values())], Fraction(200), cast)
        order, share = [x for x in range(20) if election.support[x]], Fraction(40 + seed, 7)
        answers.append(equal_shares._bracketed(election, order, share))
        assert answers[-1] in (None, [*equal_shares.equal_shares(election, order, share).payments])
    assert any(answers) and (None in answers or units == 2**61)
