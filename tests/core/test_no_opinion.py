"""Standing aside, against the definitions: each voter's completions are listed one by one."""

import pickle
import random
from itertools import permutations, product

import numpy as np
import pytest

from regretless import AdditiveVote, RegretlessError, StaleQuestion, Vote
from regretless.aggregation import cluster, median, predict_places, scores
from regretless.explanation import explain
from tests.core import plain_counts
from tests.core.brute_force import NAMES, Case

COUNTED = [("instant-runoff", 1), ("stv", 2), ("proportional", 2), ("schulze", 1)]


class Person:
    """Has a ranking of some options, and tells parts of it."""

    def __init__(self, size, chance, ties):
        self.size, self.chance = size, chance
        self.aside = [x for x in range(size) if chance.random() < 0.3]
        self.judged = [x for x in range(size) if x not in self.aside]
        ranked = chance.sample(self.judged, len(self.judged))
        self.places = {x: place // 2 if ties else place for place, x in enumerate(ranked)}
        self.told = []

    def speak(self, vote, name):
        vote.abstain(name, [NAMES[x] for x in self.aside])
        for _ in range(self.chance.randint(0, 4) * (len(self.judged) > 1)):
            a, b = sorted(self.chance.sample(self.judged, 2), key=self.places.get)
            is_tie = self.places[a] == self.places[b]
            vote.tell(name, [{NAMES[a], NAMES[b]}] if is_tie else [NAMES[a], NAMES[b]])
            self.told.append((a, b, is_tie))

    def completions(self):
        """Places by judged option. No tie is added."""
        groups = [{x} for x in self.judged]
        for a, b, _ in filter(lambda told: told[2], self.told):
            groups = [g for g in groups if not g & {a, b}] + [{a, b}]
        for order in permutations(groups):
            places = {x: place for place, group in enumerate(order) for x in group}
            if all(places[a] <= places[b] for a, b, _ in self.told):
                yield places

    def margins(self, places):
        options = range(self.size)
        return np.array(
            [
                [np.sign(places[b] - places[a]) if {a, b} <= {*places} else 0 for b in options]
                for a in options
            ]
        )


def group(seed, rule, goal="winner", **terms):
    chance = random.Random(seed)
    size = chance.randint(3, 5)
    people = {f"v{i}": Person(size, chance, seed % 3 == 0) for i in range(chance.randint(1, 3))}
    vote = Vote(list(NAMES[:size]), people, rule, goal, **terms)
    for name, person in people.items():
        person.speak(vote, name)
    return vote, people


def all_scores(people, rule, weights):
    size = next(iter(people.values())).size
    margins, mass = np.zeros((1, size, size)), 0
    for name, person in people.items():
        own = np.array(list(map(person.margins, person.completions()))) * weights.get(name, 1)
        margins, mass = (
            (margins[:, None] + own).reshape(-1, size, size),
            mass + weights.get(name, 1),
        )
    if rule == "borda":
        return margins.sum(axis=2) / 2 + mass * (size - 1) / 2
    if rule == "maximin":
        return ((mass + margins) / 2 + np.diag([np.inf] * size)).min(axis=2)
    return (np.sign(margins) / 2 + 0.5).sum(axis=2) - 0.5


@pytest.mark.parametrize("rule", ["borda", "biased", "maximin", "copeland"])
@pytest.mark.parametrize("seed", range(25))
def test_regret_is_exact(rule, seed):
    weights = {"v0": 2} if seed % 2 else {}
    bias = {"head_start": {"A": 1}, "weight": {"B": 1.5}} if rule == "biased" else {}
    rule = "borda" if bias else rule
    vote, people = group(seed, rule, voter_weight=weights, **bias)
    every = all_scores(people, rule, weights)
    if bias:
        every[:, 0] += 1
        every[:, 1] *= 1.5
    case, result = Case(vote, every), vote.result()
    found = [[vote.pairwise_regret(a, w) for w in vote.options] for a in vote.options]
    assert np.array(found) == pytest.approx(case.pmr)
    assert result.max_regret == pytest.approx(case.pmr.max(axis=1).min())
    assert result.exact
    assert vote.possible_winners() == case.named(case.wins.any(axis=0))
    assert vote.necessary_winners() == case.named(case.wins.all(axis=0))
    for x, name in enumerate(vote.options):
        assert result.score_ranges[name] == pytest.approx((every[:, x].min(), every[:, x].max()))
        assert result.scores[name] == pytest.approx(every[:, x].mean())


def counted(rule, seats, people, ballots):
    size = next(iter(people.values())).size
    if rule == "schulze":
        over = sum(p.margins(b) > 0 for p, b in zip(people.values(), ballots, strict=True))
        paths = np.where(over > over.T, over, 0)
        for via in range(size):
            paths = np.maximum(paths, np.minimum(paths[:, via, None], paths[via]))
        return {x for x in range(size) if (paths[x] >= paths[:, x]).all()}
    papers = [(1, [places.get(x, size) for x in range(size)]) for places in ballots]
    return set(plain_counts.outcome(rule, seats, papers, size))


def finish(vote, people, **how):
    while question := vote.next_question(**how):
        person = people[question.voter]
        places = {name: person.places[NAMES.index(name)] for name in question.options}
        vote.answer(question, {name for name in places if places[name] == min(places.values())})


@pytest.mark.parametrize(("rule", "seats"), COUNTED)
@pytest.mark.parametrize("seed", range(25))
def test_a_settled_count_is_that_of_every_completion(rule, seats, seed):
    vote, people = group(seed, rule, f"top{seats}")
    if vote.stop_reason():
        winners = set(map(NAMES.index, vote.result().winners))
        for ballots in product(*(person.completions() for person in people.values())):
            assert winners <= counted(rule, seats, people, ballots)
    finish(vote, people)
    truth = counted(rule, seats, people, [person.places for person in people.values()])
    assert vote.stop_reason() == "certain"
    assert set(map(NAMES.index, vote.result().winners)) == truth


@pytest.mark.parametrize("rule", ["borda", "maximin", "copeland"])
@pytest.mark.parametrize("seed", range(8))
def test_questions_leave_those_options_out_and_reach_certainty(rule, seed):
    vote, people = group(seed, rule, "ranking")
    assert sum(vote.win_chances().values()) == pytest.approx(1)
    finish(vote, people, voter="v0", last_visit=True, expected=2)
    finish(vote, people)
    assert vote.max_regret() == 0


@pytest.mark.parametrize("rule", ["borda", "maximin"])
def test_an_estimate_keeps_an_option_that_nobody_judges_in_the_middle(rule):
    vote = Vote(list(NAMES[:9]), map(str, range(8)), rule)
    for voter in vote.voters:
        vote.abstain(voter, ["I"])
        vote.tell(voter, ["A", "B"], rest="below" if int(voter) % 2 else "unknown")
    assert vote.result().scores["I"] == {"borda": 32, "maximin": 4}[rule]


def test_the_others_keep_their_order_and_a_retraction_restores_all():
    vote = Vote(["A", "B", "C"], ["ann"])
    vote.tell("ann", ["A", "B", "C"])
    vote.abstain("ann", ["B"])
    assert vote.result().scores == {"A": 1.5, "B": 1, "C": 0.5}
    for copy in (Vote.from_json(vote.to_json()), pickle.loads(pickle.dumps(vote))):
        assert copy.result() == vote.result()
        copy.retract("ann")
        assert copy.result().scores == {"A": 2, "B": 1, "C": 0}
    vote.add_option("D")
    vote.remove_option("A")
    assert vote.next_question().options == ("C", "D")


def test_the_only_option_judged_gets_a_runoffs_vote_and_no_other():
    for rule, winners in (("instant-runoff", ("C",)), ("borda", ("A", "B", "C"))):
        vote = Vote(["A", "B", "C"], ["ann"], rule)
        vote.abstain("ann", ["A", "B"])
        assert vote.result().winners == winners


def test_a_runoff_shares_a_paper_between_tied_options_above_an_unranked_one():
    vote = Vote(["A", "B", "C"], ["x", "y"], "instant-runoff", voter_weight={"x": 3})
    vote.abstain("x", ["A", "A"])
    vote.tell("x", [{"B", "C"}])
    vote.tell("y", ["A", "B", "C"])
    assert vote.result().winners == ("B",)


def test_an_option_that_is_set_aside_cannot_be_ranked_or_picked():
    vote = Vote(["A", "B", "C"], ["ann"])
    question = vote.next_question()
    vote.abstain("ann", question.options[0])
    with pytest.raises(StaleQuestion):
        vote.answer(question, question.options[1])
    with pytest.raises(RegretlessError, match="no opinion"):
        vote.tell("ann", [question.options[0]], rest="below")


@pytest.mark.parametrize("rule", ["plurality", "veto", "2-approval", [2, 1, 0]])
def test_a_rule_in_which_it_has_no_meaning_refuses(rule):
    with pytest.raises(RegretlessError, match="no meaning"):
        Vote(["A", "B", "C"], ["ann"], rule).abstain("ann", ["A"])


def test_an_additive_vote_refuses():
    with pytest.raises(RegretlessError, match="additive"):
        AdditiveVote({"A": {"x": 1}, "B": {"x": 2}}, ["ann"]).abstain("ann", ["A"])


def test_other_views_of_the_ballots_invent_no_opinion():
    vote = Vote(["A", "B", "C", "D"], ["ann", "bo"])
    vote.tell("ann", ["A", "C", "D"])
    vote.abstain("ann", ["B"])
    vote.tell("bo", ["B", "A", "C", "D"])
    assert [verdict.rule for verdict in explain(vote).other_rules] == ["maximin", "copeland"]
    assert median(vote).ranking == ("B", "A", "C", "D")
    assert cluster(vote, 1).camps[0].size == 2
    assert all(row["A"] < row["C"] < row["D"] for row in predict_places(vote))
    with pytest.raises(RegretlessError, match="no meaning"):
        scores(vote, "plurality")
