import numpy as np
import pytest

from regretless import RegretlessError
from regretless.configuration.catalogue import Catalogue, ImpossibleRules
from tests.core.configuration.small import listed, random_catalogue, random_terms

TRIP = {"place": ["Lisbon", "Berlin"], "month": ["May", "June"], "stay": ["hotel", "cabin"]}


def test_rules_and_refusals_equal_enumeration():
    refused = 0
    for seed in range(80):
        terms = random_terms(np.random.default_rng(seed))
        if feasible := listed(**terms):
            catalogue = Catalogue(**terms)
            assert list(filter(catalogue.allows, listed(terms["attributes"]))) == feasible
            assert catalogue.only_configuration() == (None if feasible[1:] else feasible[0])
        else:
            refused += 1
            with pytest.raises(ImpossibleRules):
                Catalogue(**terms)
    assert refused


@pytest.mark.parametrize("seed", range(15))
def test_searches_equal_enumeration(seed):
    catalogue, feasible = random_catalogue(seed, sizes=(4, 4, 3, 2))
    space, points = catalogue._space, [catalogue._point(x) for x in feasible]
    weights = np.random.default_rng(seed).normal(size=(5, space.width))
    for row in weights:
        first, second = sorted(points, key=lambda point: -row[list(point)].sum())[:2]
        assert space.best(row, seconds=9) == first
        assert space.best(row, seconds=9, excluding=[first]) == second
    assert set(space.good(weights, each=16)) <= set(points)


def test_descending_lists_everything_once():
    catalogue, feasible = random_catalogue(0, sizes=(4, 3, 3), between=(18, 24))
    found = catalogue._space.descending(np.arange(10.0), seconds=9)
    assert sorted(found) == sorted(map(catalogue._point, feasible))


def test_a_clash_names_only_the_rules_in_it():
    with pytest.raises(ImpossibleRules) as raised:
        Catalogue(
            TRIP,
            never=[{"month": "June"}, {"place": "Berlin", "month": "May"}, {"stay": "hotel"}],
            needs=[({"stay": "cabin"}, {"month": "June"})],
        )
    assert raised.value.clash == ("never: June", "never: hotel", "cabin needs June")


def test_a_budget_too_low_names_the_cheapest_price():
    prices = {"stay": {"hotel": 900, "cabin": 600}}
    with pytest.raises(ImpossibleRules, match=r"never: cabin; budget: 800\. .* costs 900"):
        Catalogue(TRIP, never=[{"stay": "cabin"}], prices=prices, budget=800)


def test_the_budget_holds_to_the_cent():
    cents = Catalogue(
        {"a": ["x"], "b": ["y"]}, prices={"a": {"x": 0.1}, "b": {"y": 0.2}}, budget=0.3
    )
    assert cents.price({"a": "x", "b": "y"}) == 0.3
    prices = {"place": {"Berlin": 5e7}, "stay": {"cabin": 5e7 + 0.01}}
    houses = Catalogue(TRIP, prices=prices, budget=1e8)
    best = houses._space.best(np.array([0, 2, 1, 0, 0, 3.0]), seconds=9)
    assert houses._configuration(best) == {"place": "Lisbon", "month": "May", "stay": "cabin"}


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ({"attributes": {}}, "1 to 30 attributes"),
        ({"attributes": {"a": "xy"}}, "a needs a list"),
        ({"attributes": {"a": []}}, "a needs a list"),
        ({"attributes": {"a": [13, 15]}}, "text, not 13"),
        ({"attributes": {"a": ["x", "x"]}}, "x twice"),
        ({"attributes": {"a": list(map(str, range(501)))}}, "at most 500"),
        ({"never": [{"place": "Rome"}]}, "no value 'Rome'"),
        ({"never": [{"town": "Lisbon"}]}, "no attribute 'town'"),
        ({"never": [("Berlin", "cabin")]}, "maps attributes to values"),
        ({"needs": [{"stay": "cabin", "month": "June"}]}, "pair"),
        ({"prices": {"stay": {"hotel": float("nan")}}}, "price of hotel"),
        ({"prices": {"hotel": 900}}, "by attribute"),
        ({"budget": 5}, "nothing has a price"),
    ],
)
def test_bad_terms_are_refused(terms, message):
    with pytest.raises(RegretlessError, match=message):
        Catalogue(**{"attributes": TRIP} | terms)
