import json
import pickle
import random
from collections import Counter
from itertools import product

import numpy as np
import pytest

from regretless import Assignment, Contradiction, RegretlessError, StaleQuestion, Turns, Vote
from regretless.assignment import choosing
from regretless.orders import Order
from tests.core.brute_force import completions, position_shares


class Case:
    """Random ballots, with every assignment's place for each voter in each of their completions."""

    def __init__(self, seed, statements=(0, 1, 2, 4)):
        rng = random.Random(seed)
        self.options, self.voters = list("ABCD"[: rng.randint(2, 4)]), "pqrs"[: rng.randint(1, 4)]
        self.capacity = {option: rng.choice([1, 1, 1, 2]) for option in self.options}
        self.weights = {
            voter: rng.choice([1, 1, 0.3, 2]) if seed % 2 else 1 for voter in self.voters
        }
        self.engine = Assignment(
            self.options, list(self.voters), self.capacity, seed=seed, voter_weight=self.weights
        )
        self.places = {voter: self._speak(voter, rng, statements) for voter in self.voters}
        each = product(*([*self.places[voter]] for voter in self.voters))
        fitting = [x for x in each if all(x.count(o) <= n for o, n in self.capacity.items())]
        fewest = min(x.count(None) for x in fitting)
        self.rivals = [x for x in fitting if x.count(None) == fewest]

    def _speak(self, voter, rng, statements):
        size = len(self.options)
        order, struck = Order.empty(size), [x for x in range(size) if rng.random() < 0.15]
        self.engine.cannot(voter, [self.options[x] for x in struck])
        for _ in range(rng.choice(statements)):
            named = rng.sample(range(size), rng.randint(2, size))
            tiers = (
                [named[:2], *([x] for x in named[2:])]
                if rng.random() < 0.2
                else [[x] for x in named]
            )
            try:
                self.engine.tell(voter, [{self.options[x] for x in tier} for tier in tiers])
            except Contradiction:
                continue
            order = order.with_ranking(tiers)
        can = [x for x in range(size) if x not in struck]
        if not can:
            return {None: np.array([size + 1])}
        places = position_shares(completions(order.among(can).at_least)) @ np.arange(
            1, len(can) + 1
        )
        own = {self.options[x]: places[:, column] for column, x in enumerate(can)}
        return own | {None: np.full(len(places), size + 1)}

    def sums(self, share_out):
        """In every completion of the whole profile."""
        total = np.zeros(1)
        for voter, option in zip(self.voters, share_out, strict=True):
            total = np.add.outer(total, self.weights[voter] * self.places[voter][option]).ravel()
        return total

    def regrets(self):
        sums = np.array([self.sums(rival) for rival in self.rivals])
        return dict(zip(self.rivals, (sums - sums.min(axis=0)).max(axis=1), strict=True))

    def chosen(self, result):
        return tuple(result.assignment.get(voter) for voter in self.voters)


@pytest.mark.parametrize("seed", range(120))
def test_regret_is_exact_and_the_least_of_any_assignment(seed):
    case = Case(seed)
    result, regrets = case.engine.result(), case.regrets()
    assert result.max_regret == pytest.approx(regrets[case.chosen(result)], abs=1e-9)
    assert result.max_regret == pytest.approx(min(regrets.values()), abs=1e-9)
    assert result.is_minimax
    assert result.reason == case.engine.stop_reason() == (None if result.max_regret else "certain")
    assert (case.engine.next_question() is None) == (result.reason == "certain")
    for voter, option in result.assignment.items():
        own = case.places[voter][option]
        assert result.places[voter] == (own.min(), own.max())


@pytest.mark.parametrize("seed", range(120, 180))
def test_without_the_search_regret_is_still_exact_and_zero_if_it_can_be(seed, monkeypatch):
    monkeypatch.setattr(choosing, "MOST_PAIRS_TO_SEARCH", 0)
    case = Case(seed)
    result, regrets = case.engine.result(), case.regrets()
    assert result.max_regret == pytest.approx(regrets[case.chosen(result)], abs=1e-9)
    assert result.is_minimax == (min(regrets.values()) < 1e-9)


def full(ballots, **settings):
    engine = Assignment(sorted(next(iter(ballots.values()))), list(ballots), **settings)
    for voter, ranking in ballots.items():
        engine.tell(voter, list(ranking))
    return engine


@pytest.mark.parametrize("seed", range(40))
def test_equal_sums_go_to_the_better_worst_place(seed):
    rng = random.Random(seed)
    common = rng.sample("ABCDE", 5)
    ballots = {v: sorted(common, key=lambda x: rng.gauss(common.index(x), 2)) for v in "pqrs"}

    def merit(share_out):
        places = [ballots[voter].index(x) for voter, x in zip(ballots, share_out, strict=True)]
        return sum(places), max(places)

    best = min(merit(x) for x in product("ABCDE", repeat=4) if len(set(x)) == 4)
    assert merit(full(ballots, seed=seed).result().assignment.values()) == best


def test_the_lot_is_even_and_ignores_the_order_of_voters_and_options():
    firsts = Counter()
    for seed in range(150):
        results = []
        for options, voters in ("ABC", "pqr"), ("CBA", "rpq"):
            engine = Assignment(list(options), list(voters), seed=seed)
            for voter in voters:
                engine.tell(voter, list("ABC"))
            results.append(engine.result().assignment)
        assert results[0] == results[1]
        firsts.update(voter for voter, option in results[0].items() if option == "A")
    assert min(firsts[voter] for voter in "pqr") > 35


def answer(engine, question, tastes):
    engine.answer(question, min(question.options, key=tastes[question.voter].index))


@pytest.mark.parametrize(("voters", "max_choices"), [(3, None), (6, None), (6, 2), (9, 3)])
def test_questions_end_in_the_sum_of_the_full_ballots(voters, max_choices):
    rng = random.Random(voters)
    tastes = {f"v{n}": rng.sample("ABCDEF", 6) for n in range(voters)}
    engine = Assignment(list("ABCDEF"), list(tastes), {"A": 2}, max_choices=max_choices)
    while question := engine.next_question():
        assert len(question.options) <= (max_choices or 6)
        answer(engine, question, tastes)

    def total(result):
        return sum(tastes[voter].index(option) for voter, option in result.assignment.items())

    assert engine.result().reason == "certain"
    assert total(engine.result()) == total(full(tastes, capacity={"A": 2}).result())


def test_one_visit_each_mostly_proves_it_without_full_ballots():
    rng, taps, proved = random.Random(0), 0, 0
    for _ in range(6):
        tastes = {f"v{n}": rng.sample("ABCDEFGH", 8) for n in range(8)}
        engine = Assignment(list("ABCDEFGH"))
        for gone, voter in enumerate(tastes):
            engine.add_voter(voter)
            while question := engine.next_question(voter=voter, last_visit=True, expected=7 - gone):
                answer(engine, question, tastes)
                taps += 1
        proved += engine.stop_reason() == "certain"
    assert proved >= 5
    assert taps < 0.8 * 6 * 8 * 7


def test_nobody_is_asked_for_a_proof_that_hangs_on_someone_who_is_away():
    engine = Assignment(list("ABCDE"), ["ann", "bo"])
    engine.tell("ann", ["A"], rest="below")
    assert engine.next_question(exclude=["bo"]) is None
    assert engine.result().assignment["ann"] == "A"
    assert engine.next_question().voter == "bo"


def test_what_cannot_be_done_is_never_asked_or_given_even_if_someone_gets_nothing():
    engine = Assignment(list("ABC"), ["ann", "bo", "cy"])
    engine.cannot("ann", "A")
    assert engine.next_question(voter="ann").options == ("B", "C")
    for voter in engine.voters:
        engine.tell(voter, list("ABC"))
        engine.cannot(voter, ["A"])
    result = engine.result()
    assert (len(result.unassigned), result.free, result.reason) == (1, {"A": 1}, "certain")
    engine.retract("cy")
    assert engine.result().assignment["cy"] == "A"


def test_those_who_did_badly_do_better_next_time():
    ballots, turns, firsts = dict.fromkeys("pqr", "ABC"), Turns(), Counter()
    for week in range(9):
        engine = full(ballots, seed=week, voter_weight=turns.weights(ballots))
        got = engine.result().assignment
        firsts.update(voter for voter in got if got[voter] == "C")
        turns = engine.turns_after(got, turns)
    assert len(firsts) == 3 and max(firsts.values()) <= 4


@pytest.mark.parametrize("seed", range(10))
def test_it_saves_and_resumes(seed):
    engine = Case(seed).engine
    engine.add_option("New", 3)
    engine.remove_option("A")
    for resumed in Assignment.from_json(engine.to_json()), pickle.loads(pickle.dumps(engine)):
        assert resumed.result() == engine.result()
        assert resumed.next_question() == engine.next_question()
        assert resumed.capacity == engine.capacity
    assert json.dumps(engine.result().to_dict())
    with pytest.raises(RegretlessError, match=r"Assignment\.from_json"):
        Vote.from_json(engine.to_json())


def test_without_voters_everything_is_free():
    engine = Assignment(["A", "B"], capacity={"A": 2})
    result = engine.result()
    assert (result.assignment, result.free, result.reason) == ({}, {"A": 2, "B": 1}, None)
    assert engine.next_question() is engine.stop_reason() is None


@pytest.mark.parametrize("capacity", [{"A": 0}, {"A": 1.5}, {"A": True}, {"A": "2"}, {"Z": 2}, 2])
def test_a_bad_capacity_is_refused(capacity):
    with pytest.raises(RegretlessError, match=r"capacity|Unknown option"):
        Assignment(["A", "B"], capacity=capacity)


def test_a_refused_call_changes_nothing():
    engine = Assignment(["A", "B"], ["ann", "bo"])
    question = engine.next_question()
    engine.answer(question, "A")
    saved = engine.to_json()
    with pytest.raises(StaleQuestion):
        engine.answer(question, "B")
    with pytest.raises(RegretlessError, match="Unknown option"):
        engine.cannot("ann", ["A", "Z"])
    with pytest.raises(RegretlessError, match="capacity"):
        engine.add_option("C", 0)
    assert engine.to_json() == saved
