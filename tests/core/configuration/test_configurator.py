from math import comb

import numpy as np
import pytest

from regretless import RegretlessError
from regretless.configuration import posterior
from regretless.configuration.answers import Comparison, differences
from regretless.configuration.catalogue import Catalogue
from regretless.configuration.configurator import Configurator
from tests.bench.shoppers import Shopper, computer, draw_weights, grid
from tests.core.configuration.small import random_catalogue

both_methods = pytest.mark.parametrize("method", ["sampler", "setwise"])


def shown(options):
    return frozenset(tuple(option.values()) for option in options)


def every(catalogue, value):
    return dict.fromkeys(catalogue.attributes, value)


def tell_love_of(learner, voter, value):
    """The voter puts `value` over each other value, in every attribute."""
    ideal = every(learner.catalogue, value)
    for attribute, values in learner.catalogue.attributes.items():
        for other in values:
            if other != value:
                learner.tell(voter, [ideal, ideal | {attribute: other}], ideal)


@both_methods
@pytest.mark.parametrize("size", [2, 3, 4])
def test_questions_are_feasible_distinct_and_new_until_none_is_left(method, size):
    catalogue, feasible = random_catalogue(size, sizes=(3, 2), between=(5, 5))
    learner = Configurator(catalogue, ["ann"], size, method=method)
    rng, asked, skipped = np.random.default_rng(0), [], []
    while question := learner.next_question(skipped=skipped):
        assert all(option in feasible for option in question.options)
        assert len(shown(question.options)) == size
        assert shown(question.options) not in asked
        asked.append(shown(question.options))
        if len(asked) % 3:
            learner.answer(question, (None, *question.options)[rng.integers(size + 1)])
        else:
            skipped.append(question.options)
    assert len(asked) == comb(5, size)
    assert learner.best("ann") in feasible


@both_methods
def test_tiny_catalogues(method):
    one = Configurator(Catalogue({"a": ["x"]}), ["ann"], method=method)
    assert one.next_question() is None
    assert one.shortlist() == [one.best("ann")] == [{"a": "x"}]
    two = Configurator(Catalogue({"a": ["x", "y"]}), ["ann"], max_choices=4, method=method)
    two.answer(two.next_question(), {"a": "y"})
    assert two.next_question() is None
    assert two.shortlist() == [{"a": "y"}, {"a": "x"}]


@pytest.mark.parametrize("options", [{}, {"method": "setwise"}, {"max_choices": 3}])
def test_a_taste_is_learned(options):
    catalogue, rng = grid(3), np.random.default_rng(1)
    shopper = Shopper(catalogue, draw_weights(catalogue, "uniform", rng), rng, noise=0.01)
    learner = Configurator(catalogue, ["ann"], **options)
    for _ in range(12):
        question = learner.next_question()
        learner.answer(question, shopper.favourite(question.options))
    assert shopper.loss(learner.best("ann")) == pytest.approx(0)


def test_tuning_is_used_and_still_learns():
    learner = Configurator(grid(2), ["ann"], method="setwise", tune=True)
    for _ in range(3):
        tell_love_of(learner, "ann", "v1")
    assert learner.best("ann") == every(learner.catalogue, "v1")
    assert learner._method._tunings


def test_one_wrong_tap_is_outvoted():
    learner = Configurator(grid(3), ["ann"])
    worst, ideal = every(learner.catalogue, "v0"), every(learner.catalogue, "v2")
    learner.tell("ann", [worst, ideal], worst)
    tell_love_of(learner, "ann", "v2")
    tell_love_of(learner, "ann", "v2")
    assert learner.best("ann") == ideal


def test_the_sampler_agrees_with_plain_importance_sampling():
    space, rng = grid(2)._space, np.random.default_rng(0)
    answers = [
        Comparison((0, 2), (1, 3), False),
        Comparison((1, 2), (0, 2), False),
        Comparison((0, 2), (1, 2), True),
    ]
    many, few = (
        posterior.Particles.prior(np.zeros((4, n)), np.ones(n), rng) for n in (400_000, 20_000)
    )
    rows, tied = differences(space, answers)
    leads = rows @ many.weights(space) / many.noise
    chances = posterior.answer_chance(leads, tied[:, None]).prod(axis=0)
    sampled = few
    for count in (1, 2, 3):
        sampled = posterior.updated(sampled, space, answers[:count], rng)
    for part in ("own", "traits"):
        expected = getattr(many, part) @ chances / chances.sum()
        assert getattr(sampled, part).mean(axis=1) == pytest.approx(expected, abs=0.07)


def test_a_replay_asks_what_the_live_learner_asks():
    catalogue, voters, log = computer(), ["ann", "bo", "cy"], []
    live = Configurator(catalogue, voters, seed=3)
    for _ in range(7):
        question = live.next_question()
        live.answer(question, question.options[1])
        log.append(question)
    replay = Configurator(catalogue, voters, seed=3)
    for question in log:
        replay.tell(question.voter, question.options, question.options[1])
    assert {question.voter for question in log} == set(voters)
    assert replay.next_question(voter="bo") == live.next_question(voter="bo")
    assert replay.shortlist() == live.shortlist()


@both_methods
def test_a_newcomer_borrows_but_own_answers_overrule(method):
    fans = [f"fan{n}" for n in range(8)]
    learner = Configurator(grid(3), [*fans, "new"], method=method)
    for fan in fans:
        tell_love_of(learner, fan, "v1")
    assert learner.best("new") == every(learner.catalogue, "v1")
    tell_love_of(learner, "new", "v2")
    assert learner.best("new") == every(learner.catalogue, "v2")


def test_a_removed_voter_leaves_no_trace():
    learners = [Configurator(grid(3), ["ann", "bo"]), Configurator(grid(3), ["ann"])]
    tell_love_of(learners[0], "bo", "v0")
    for learner in learners:
        tell_love_of(learner, "ann", "v1")
        learner.shortlist()
    learners[0].remove_voter("bo")
    assert learners[0].shortlist() == learners[1].shortlist()


@both_methods
def test_the_shortlist_holds_each_camps_favourite(method):
    learner = Configurator(grid(4), method=method)
    for number, value in enumerate(["v0"] * 5 + ["v1"] * 3 + ["v2"] * 2):
        learner.add_voter(str(number))
        tell_love_of(learner, str(number), value)
    shortlist = learner.shortlist()
    assert len(shown(shortlist)) == 8
    assert all(every(learner.catalogue, value) in shortlist for value in ("v0", "v1", "v2"))
    assert learner.shortlist(1) == [every(learner.catalogue, "v0")]


@both_methods
def test_a_trillion_combinations_and_a_solver_out_of_time(method):
    values = {f"a{a}": [str(v) for v in range(10)] for a in range(12)}
    prices = {attribute: {v: int(v) for v in names} for attribute, names in values.items()}
    catalogue = Catalogue(values, needs=[({"a0": "1"}, {"a5": "9"})], prices=prices, budget=30)
    learner = Configurator(catalogue, ["ann"], method=method, seconds=1e-6)
    question = learner.next_question()
    learner.answer(question, question.options[0])
    found = [*question.options, learner.best("ann"), *learner.shortlist()]
    assert len(found) == 11
    assert all(map(catalogue.allows, found))


def test_bad_calls_are_refused_and_change_nothing():
    learner = Configurator(grid(2), ["ann"])
    question = learner.next_question()
    first, second = question.options
    for call, message in [
        (lambda: learner.tell("bo", [first, second], first), "no voter 'bo'"),
        (lambda: learner.tell("ann", [first, first], first), "different"),
        (lambda: learner.tell("ann", [first, {"a0": "v0"}], first), "each of: a0, a1"),
        (lambda: learner.answer(question, first | {"a0": second["a0"]}), "not one of"),
        (lambda: learner.add_voter("ann"), "already"),
        (lambda: learner.shortlist(0), "1 or more"),
        (lambda: Configurator(grid(2), max_choices=5), "2, 3 or 4"),
        (lambda: Configurator(grid(2), method="magic"), "sampler"),
        (lambda: Configurator(grid(2), tune=True), "setwise"),
    ]:
        with pytest.raises(RegretlessError, match=message):
            call()
    assert learner.next_question() == question
