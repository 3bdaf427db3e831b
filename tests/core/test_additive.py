from functools import cache
from itertools import permutations, product

import numpy as np
import pytest

from regretless import RegretlessError, Vote
from regretless.additive import AdditiveVote, cones
from regretless.solver import Program

TRIPS = {
    f"{place} {month}": {"place": place, "month": month}
    for place, month in product(["Lisbon", "Berlin"], ["May", "June"])
}


def random_table(rng):
    rows = rng.permutation(list(product(range(2), range(3), range(3))))[:6].tolist()
    return {f"o{n}": {"x": "ab"[x], "y": y, "z": z} for n, (x, y, z) in enumerate(rows)}, rows


def additive_rankings(rows):
    """Each order of the options that some weights produce, by an LP per prefix."""

    @cache
    def possible(prefix):
        program = Program()
        w = program.variables(3, lower=-np.inf)
        for place, a in enumerate(prefix):
            for b in set(range(len(rows))) - set(prefix[: place + 1]):
                program.require(zip(w, np.subtract(rows[a], rows[b]), strict=True), at_least=1)
        return program.maximise([], seconds=9).status == "optimal"

    orders = permutations(range(len(rows)))
    return [order for order in orders if all(possible(order[:n]) for n in range(1, len(rows)))]


@pytest.mark.parametrize("seed", range(6))
def test_inference_and_regret_equal_brute_force(seed, monkeypatch):
    if seed % 2:  # Without example tastes, the programs must do all the work.
        monkeypatch.setattr(cones, "_STEPS", 0)
    rng = np.random.default_rng(seed)
    table, rows = random_table(rng)
    names, rankings = list(table), additive_rankings(rows)
    points = 5 - np.argsort(rankings, axis=1)
    vote = AdditiveVote(table, ["ann", "bo"])
    veto = AdditiveVote(table, ["ann", "bo"], rule="veto")
    left = dict.fromkeys(vote.voters, points)
    truth = {voter: points[rng.integers(len(points))] for voter in vote.voters}
    for voter in vote.voters * 4:
        a, b = sorted(rng.choice(6, 2, replace=False), key=lambda x: -truth[voter][x])
        vote.tell(voter, [names[a], names[b]])
        veto.tell(voter, [names[a], names[b]])
        left[voter] = left[voter][left[voter][:, a] > left[voter][:, b]]

        inferred = (left[voter][:, :, None] >= left[voter][:, None]).all(axis=0)
        assert any((known == inferred).all() for known in vote.profile().at_least)
        for subject, scores in (
            (vote, left.values()),
            (veto, [1 * (p > 0) for p in left.values()]),
        ):
            pmr = sum((p[:, None] - p[:, :, None]).max(axis=0) for p in scores)
            result = subject.result()
            regret = pmr[names.index(result.winner)].max()
            assert subject.max_regret() == result.max_regret >= regret
            assert not result.exact or result.max_regret == pmr.max(axis=1).min()
            if subject is vote:
                assert result.exact
                assert [[vote.pairwise_regret(x, y) for y in names] for x in names] == pmr.tolist()
                sure = [name for name, row in zip(names, pmr, strict=True) if row.max() == 0]
                assert list(vote.necessary_winners()) == sure
    totals = (left["ann"][:, None] + left["bo"]).reshape(-1, 6)
    can_win = {names[x] for x in np.nonzero(totals == totals.max(axis=1, keepdims=True))[1]}
    named = vote.possible_winners()
    assert can_win == set(named) if named.exact else can_win <= set(named)


def test_two_answers_settle_what_a_plain_vote_cannot():
    votes = AdditiveVote(TRIPS, ["ann"]), Vote(list(TRIPS), ["ann"])
    for vote in votes:
        vote.tell("ann", ["Lisbon June", "Berlin June"])
        vote.tell("ann", ["Berlin May", "Berlin June"])
    assert [vote.stop_reason() for vote in votes] == ["certain", None]
    assert votes[0].result().winner == "Lisbon May"
    votes[0].retract("ann")
    assert votes[0].stop_reason() is None


def test_a_tie_carries_over():
    vote = AdditiveVote(TRIPS, ["ann"])
    vote.tell("ann", [{"Berlin May", "Berlin June"}])
    vote.tell("ann", ["Lisbon May", "Berlin May"])
    result = vote.result()
    assert (result.winners, result.max_regret) == (("Lisbon May", "Lisbon June"), 0)


@pytest.mark.parametrize(
    "second", [["Berlin June", "Lisbon June"], [{"Berlin June", "Lisbon June"}]]
)
def test_a_voter_who_refutes_the_assumption_counts_as_in_a_plain_vote(second):
    votes = AdditiveVote(TRIPS, ["ann"]), Vote(list(TRIPS), ["ann"])
    for vote in votes:
        vote.tell("ann", ["Lisbon May", "Berlin May"])
        vote.max_regret()
        vote.tell("ann", second)
    assert votes[0].non_additive_voters == ("ann",)
    assert votes[0].result() == votes[1].result()
    votes[0].retract("ann")
    assert votes[0].non_additive_voters == ()


def test_options_and_voters_come_and_go():
    vote = AdditiveVote({"a": {"kg": 1}, "b": {"kg": 2}, "c": {"kg": 3}}, ["ann", "bo"])
    vote.tell("ann", ["b", "c"])
    vote.max_regret()
    vote.remove_voter("bo")
    assert vote.necessary_winners() == ("a",)
    vote.add_option("d", {"kg": 0.5})
    assert vote.necessary_winners() == ("d",)
    vote.add_option("mystery")
    assert vote.necessary_winners() == ()
    vote.remove_option("mystery")
    assert vote.necessary_winners() == ("d",)


def test_links_do_not_hide_the_pattern_and_lookalikes_can_be_told_apart():
    table = {
        name: {"kg": kg, "link": f"https://example.org/{name}"}
        for name, kg in zip("abc", (1, 1, 2), strict=True)
    }
    vote = AdditiveVote(table, ["ann"])
    vote.tell("ann", ["b", "c"])
    assert vote.necessary_winners() == ("a", "b")
    vote.tell("ann", ["b", "a"])
    assert vote.necessary_winners() == ("b",)


@pytest.mark.parametrize("rule", ["borda", "copeland", "maximin"])
def test_asking_ends_at_the_true_winner(rule):
    rng = np.random.default_rng(2)
    table, rows = random_table(rng)
    worth = {v: dict(zip(table, rows @ rng.normal(size=3), strict=True)) for v in "xyz"}
    vote, full = AdditiveVote(table, worth, rule, max_choices=2), Vote(list(table), worth, rule)
    for voter, own in worth.items():
        full.tell(voter, sorted(own, key=own.get, reverse=True))
    while question := vote.next_question():
        vote.answer(question, max(question.options, key=worth[question.voter].get))
    assert vote.stop_reason() == "certain"
    assert vote.result().winner in full.necessary_winners()


@pytest.mark.parametrize("table", [["a", "b"], {"a": 1, "b": 2}, {"a": {"kg": np.nan}, "b": {}}])
def test_bad_tables_are_refused(table):
    with pytest.raises(RegretlessError, match=r"attributes|kg of 'a'"):
        AdditiveVote(table)
