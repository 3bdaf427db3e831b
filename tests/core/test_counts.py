"""Instant-runoff, Schulze and STV against their definitions."""

import json
import math
import pickle
import random
from fractions import Fraction
from itertools import combinations, pairwise, product

import pytest

from regretless import AdditiveVote, RegretlessError, Vote
from regretless.aggregation import scores
from regretless.counting.stages import Elimination
from regretless.explanation import explain
from regretless.goals import Goal
from regretless.result import result_of
from regretless.simulation import BASELINES, OURS, favourites, interview, trial
from tests.core import plain_counts
from tests.core.brute_force import NAMES, tell_something

TERMS = [
    ("instant-runoff", "winner"),
    ("schulze", "winner"),
    ("schulze", "top2"),
    ("schulze", "ranking"),
    ("stv", "winner"),
    ("stv", "top2"),
    ("stv", "top3"),
    ("proportional", "top2"),
    ("proportional", "top3"),
]
RULES = ["instant-runoff", "schulze", "stv"]


def held(ballots, options="ABCD", **terms):
    """A ballot is like "4 A BC D": four voters, with B and C tied. The rest are tied below."""
    vote = Vote(list(options), **terms)
    for ballot in ballots:
        count, *places = ballot.split()
        rest = set(options) - set("".join(places))
        for _ in range(int(count)):
            vote.add_voter(voter := str(len(vote.voters)))
            vote.tell(voter, [*map(set, places), *([rest] if rest else [])])
    return vote


def random_group(seed, rule, goal, most_options=6, most_voters=12, **terms):
    """An empty vote and its true ballots. Some groups have ties, cut ballots or weights."""
    chance = random.Random(seed)
    size = chance.randint(4, most_options)
    liking = [chance.random() * (seed % 4) for _ in range(size)]
    ballots = []
    for _ in range(chance.randint(1, most_voters)):
        places = [chance.gauss(x, 1) for x in liking]
        if seed % 3 == 1:
            places = [min(round(place), 2) for place in places]
        weight = chance.choice(["1", "2", "0.1", "0.2", "0.3", "7"]) if seed % 5 < 2 else 1
        ballots.append((Fraction(weight), places))
    weights = {str(i): float(weight) for i, (weight, _) in enumerate(ballots)}
    return Vote(list(NAMES[:size]), weights, rule, goal, voter_weight=weights, **terms), ballots


def tastes_of(ballots):
    return {str(i): dict(zip(NAMES, p, strict=False)) for i, (_, p) in enumerate(ballots)}


def tell_all(vote, voter, taste):
    vote.tell(voter, [{x for x in taste if taste[x] == p} for p in sorted(set(taste.values()))])


def announced(vote, **keywords):
    result, top = vote.result(**keywords), vote.goal.top
    ranking = tuple(map(NAMES.index, result.winners if top == 1 else result.ranking[:top]))
    return frozenset(ranking) if top else ranking


def truth(vote, ballots):
    return plain_counts.outcome(vote.rule.name, vote.goal.top, ballots, len(vote.options))


def plain_rounds(vote, ballots):
    if vote.rule.name == "schulze":
        return []
    _, stages = (
        plain_counts.stv(ballots, len(vote.options), vote.goal.top, vote.rule.name)
        if vote.rule.name != "instant-runoff"
        else plain_counts.instant_runoff(ballots, len(vote.options))
    )
    return [pytest.approx({NAMES[x]: n for x, n in each.items()}, abs=1e-9) for each in stages]


@pytest.mark.parametrize(("rule", "goal"), TERMS)
def test_full_ballots_are_settled_at_the_defined_outcome(rule, goal, seeds=range(12)):
    for seed in seeds:
        vote, ballots = random_group(seed, rule, goal, 5 if rule == "schulze" else 8)
        for voter, taste in tastes_of(ballots).items():
            tell_all(vote, voter, taste)
        assert announced(vote) == truth(vote, ballots)
        result = vote.result()
        assert (result.reason, result.count.unknown_as) == ("certain", None)
        assert result.winners == vote.necessary_winners() == vote.possible_winners()
        assert [each.votes for each in result.count.rounds] == plain_rounds(vote, ballots)


@pytest.mark.parametrize(("rule", "goal"), TERMS)
def test_what_is_proved_holds_in_every_completion(rule, goal, seeds=range(7)):
    settled_early = 0
    for seed in seeds:
        chance = random.Random(seed)
        vote, ballots = random_group(seed, rule, goal, 4, 7)
        for voter, taste in tastes_of(ballots).items():
            if chance.random() < 0.6:
                tell_all(vote, voter, taste)
        while True:
            ways = [plain_counts.weak_completions(order) for order in vote._current().at_least]
            if math.prod(map(len, ways)) <= 40:
                break
            tell_something(vote, chance.choice(vote.voters), chance, ties=seed % 2)
        weights = [weight for weight, _ in ballots]
        every = [list(zip(weights, full, strict=True)) for full in product(*ways)]
        if vote.stop_reason():
            assert {truth(vote, full) for full in every} == {announced(vote)}
            settled_early += len(every) > 1
        seats = vote.goal.top if rule in ("stv", "proportional") else 1
        for winners in {plain_counts.outcome(rule, seats, full, 4) for full in every}:
            names = {NAMES[x] for x in winners}
            assert set(vote.necessary_winners()) <= names <= set(vote.possible_winners())
    assert settled_early


@pytest.mark.parametrize(("rule", "goal"), TERMS)
def test_the_questions_end_at_the_outcome_of_the_full_ballots(rule, goal, seeds=(1, 5, 6)):
    for seed in seeds:
        longest = [None, 2, 3][seed // 3 % 3]
        vote, ballots = random_group(seed, rule, goal, 5, 8, max_choices=longest)
        for question in interview(vote, tastes_of(ballots)):
            assert 2 <= len(question.options) <= (longest or 15)
        assert vote.stop_reason() == "certain"
        assert announced(vote) == truth(vote, ballots)


@pytest.mark.parametrize(("rule", "goal"), TERMS)
def test_no_question_is_left_only_when_those_allowed_cannot_help(rule, goal, seeds=(1,)):
    for seed in seeds:
        vote, ballots = random_group(seed, rule, goal, 5, 6)
        tastes, away = tastes_of(ballots), vote.voters[:1]
        while question := vote.next_question(exclude=away):
            assert question.voter not in away
            vote.answer(question, favourites(tastes[question.voter], question.options))
        while question := vote.next_question(voter=away[0]):
            assert question.voter == away[0]
            vote.answer(question, favourites(tastes[away[0]], question.options))
        assert vote.stop_reason() == "certain"
        assert announced(vote) == truth(vote, ballots)


@pytest.mark.parametrize("rule", RULES)
def test_skipped_options_are_never_shown_together_again(rule):
    vote = Vote(list("ABCDE"), ["ann", "bo"], rule, max_choices=3)
    skipped = {"ann": [], "bo": []}
    while question := vote.next_question(skipped=skipped):
        assert all(len(old & set(question.options)) < 2 for old in skipped[question.voter])
        skipped[question.voter].append(frozenset(question.options))
    for shown in skipped.values():
        assert all(any({*pair} <= old for old in shown) for pair in combinations("ABCDE", 2))


@pytest.mark.parametrize("rule", RULES)
def test_the_present_the_heaviest_and_the_least_asked_come_first(rule):
    vote = Vote(list("ABC"), ["ann", "bo", "cy"], rule)
    assert vote.next_question(present="cy").voter == "cy"
    assert vote.next_question(asked={"ann": 2, "cy": 1}).voter == "bo"
    vote.add_voter("chair", weight=4)
    vote.answer(question := vote.next_question(), "B")
    assert (question.voter, vote.result().winner, vote.stop_reason()) == ("chair", "B", "certain")


@pytest.mark.parametrize(("rule", "goal"), TERMS)
def test_a_stop_holds_whichever_of_the_absent_turn_up(rule, goal, seeds=range(2, 24, 4)):
    stops = 0
    for seed in seeds:
        chance = random.Random(seed)
        vote, ballots = random_group(seed, rule, goal, 5, 25)
        for voter, taste in tastes_of(ballots).items():
            tell_all(vote, voter, taste)
        assert vote.stop_reason(absent=100_000) is None
        if absent := max(n for n in (0, 1, 2, 4) if vote.stop_reason(absent=n)):
            stops += 1
            assert announced(vote, absent=absent) == announced(vote)
            for _ in range(8):
                bloc = (chance.randint(1, absent), [chance.randrange(4) for _ in vote.options])
                assert truth(vote, [*ballots, bloc]) == announced(vote)
    assert stops


def test_a_runoff_among_many_small_options_is_settled_without_a_majority():
    options = [f"o{x}" for x in range(30)]
    vote = Vote(options, map(str, range(100)), "instant-runoff")
    for voter in range(100):
        first = 0 if voter < 44 else 1 if voter < 74 else voter - 72
        vote.tell(str(voter), [options[first], *options[: first > 1]], rest="below")
    assert vote.stop_reason(absent=3) == "certain"


def test_the_rounds_show_each_transfer_to_five_decimals():
    vote = held(["7 A B", "2 A", "3 C", "2 B", "2 D C"], rule="stv", goal="top2")
    count = vote.result().count
    first, second, *_ = count.rounds
    assert (count.quota, count.ballots, first.elected, first.surplus_of) == (6, 16, ("A",), "A")
    assert first.transfers == {"B": 2.33331}
    assert (second.votes, second.exhausted) == ({"A": 6, "B": 4.33331, "C": 3, "D": 2}, 0.66669)


def test_stv_shares_seats_that_a_shortlist_gives_to_the_majority():
    ballots = ["6 A B C D E F", "4 F E D C B A"]
    assert held(ballots, "ABCDEF", goal="top3").result().ranking[:3] == ("A", "B", "C")
    assert held(ballots, "ABCDEF", goal="top3", rule="stv").result().winners == ("A", "B", "F")


def test_a_blank_ballot_does_not_raise_the_quota():
    assert held(["2 A", "1 B", "9 ABCD"], rule="stv").result().count.quota == 2


def test_equal_ranks_share_a_vote_and_a_cut_ballot_is_exhausted():
    vote = held(["1 AB C", "3 A", "2 B", "1 C", "1 D B"], rule="instant-runoff")
    rounds = vote.result().count.rounds
    assert rounds[0].votes == {"A": 3.5, "B": 2.5, "C": 1, "D": 1}
    # One ballot has run out. The one that ties the two who are left stays with them.
    assert (rounds[2].votes, rounds[2].exhausted) == ({"A": 3.5, "B": 3.5}, 1)


def test_a_vote_closed_early_elects_those_whom_the_voters_spoke_for():
    vote = Vote(["Matrix", "Alien", "Up", "Shrek", "Heat"], list("abcdef"), "stv", "top2")
    vote.tell("a", ["Matrix", "Alien"])
    vote.tell("b", ["Matrix", "Alien"])
    vote.tell("c", ["Alien", "Matrix"])
    vote.tell("d", ["Up"], rest="below")
    vote.tell("e", [{"Shrek", "Up"}])
    result = vote.result()
    assert (result.ranking, result.reason) == (("Matrix", "Up", "Alien", "Shrek", "Heat"), None)
    assert (result.count.ballots, result.count.blank, result.count.unknown_as) == (5, 1, "lowest")


@pytest.mark.parametrize(("rule", "goal"), TERMS)
def test_an_early_result_is_the_plain_count_of_a_real_completion(rule, goal, seeds=range(12)):
    for seed in seeds:
        chance = random.Random(seed)
        vote, ballots = random_group(seed, rule, goal, 5, 8)
        for voter in chance.choices(vote.voters, k=2 * len(ballots)):
            tell_something(vote, voter, chance, ties=True)
        orders = vote._current().at_least
        full = [(w, plain_counts.finished(o)) for (w, _), o in zip(ballots, orders, strict=True)]
        for order, (_, places) in zip(orders, full, strict=True):
            assert places in plain_counts.weak_completions(order)
        assert announced(vote) == truth(vote, full)
        count = vote.result().count
        assert count.ballots + count.blank == pytest.approx(sum(w for w, _ in ballots))
        assert [each.votes for each in count.rounds] == plain_rounds(vote, full)
        for each in count.rounds:
            assert each.exhausted >= 0 and all(gain > 0 for gain in each.transfers.values())
            assert sum(each.votes.values()) + each.exhausted == pytest.approx(count.ballots)
        for this, following in pairwise(count.rounds):
            for name in following.votes.keys() - {this.surplus_of}:
                gain = this.transfers.get(name, 0)
                assert following.votes[name] == pytest.approx(this.votes[name] + gain)


@pytest.mark.parametrize(("place_of_d", "winners"), [(1, ("A", "B")), (3, ("A", "C"))])
def test_stv_asks_whether_a_tie_of_all_who_continue_is_a_last_place(place_of_d, winners):
    """If it is, the paper is exhausted. If not, its shares give A a surplus, which saves C."""
    vote = held(["12 A C", "9 B", "9 C"], "ABCDE", rule="stv", goal="top2")
    vote.add_voter("x", weight=8)
    vote.tell("x", ["E", set("ABC")])
    vote.tell("x", ["E", "D"])
    assert vote.stop_reason() is None
    list(interview(vote, {"x": {"E": 0, "A": 2, "B": 2, "C": 2, "D": place_of_d}}))
    assert (vote.stop_reason(), vote.result().winners) == ("certain", winners)


def test_a_result_searches_each_stage_once(monkeypatch):
    stages, tally = [], Elimination.tally

    def watched(count, stage):
        stages.extend([stage.key] * (count.reading == "bounds"))
        return tally(count, stage)

    monkeypatch.setattr(Elimination, "tally", watched)
    vote = held(["4 A", "3 B", "2 C B"], rule="instant-runoff")
    assert vote.result().reason == "certain"
    assert len(stages) == len(set(stages)) > 1


@pytest.mark.parametrize(
    ("ballots", "winner", "tie_break", "decided"),
    [
        (["1 A", "1 B"], "A", "listed order", True),
        (["3 B", "2 A", "1 C A"], "B", "earlier round", True),
        (["4 A", "2 B", "2 C", "1 D"], "A", "listed order", False),
    ],
)
def test_a_count_says_when_a_tie_rule_decided(ballots, winner, tie_break, decided):
    result = held(ballots, rule="instant-runoff").result()
    last_tie = [each for each in result.count.rounds if each.tied][-1]
    assert (result.winner, last_tie.tie_break) == (winner, tie_break)
    assert result.count.tie_decided is decided


def test_schulze_names_all_its_winners_and_shows_the_paths():
    result = held(["1 A B C", "1 B C A", "1 C A B"], "ABC", rule="schulze").result()
    assert (result.winners, result.count.tie_decided) == (("A", "B", "C"), True)
    assert result.count.head_to_head["A"] == {"B": 2, "C": 1}
    assert result.count.paths["A"] == {"B": 2, "C": 2}


@pytest.mark.parametrize("rule", RULES)
def test_an_open_count_has_no_regret_and_says_how_it_read_the_unknown(rule):
    vote = Vote(list("ABC"), ["ann", "bo", "cy"], rule)
    vote.tell("ann", ["C"], rest="below")
    result = vote.result()
    assert (result.winner, result.reason, result.count.unknown_as) == ("C", None, "lowest")
    assert result.max_regret is vote.max_regret() is vote.widest_gap is None
    assert vote.pairwise_regret("A", "B") is None
    assert (result.scores, any(result.certain), vote.possible_winners().exact) == ({}, False, False)
    assert json.loads(json.dumps(result.to_dict()))["count"]["ballots"] == 1
    assert "regret" not in result._repr_html_()
    chances = vote.win_chances()
    assert (max(chances, key=chances.get), sum(chances.values())) == ("C", pytest.approx(1))
    assert explain(vote).head_to_head[0].unknown == 2


@pytest.mark.parametrize("rule", RULES)
def test_a_vote_without_voters_decides_nothing(rule):
    vote = Vote(list("AB"), rule=rule)
    assert vote.stop_reason() is vote.next_question() is vote.result().reason is None
    assert sum(vote.win_chances().values()) == pytest.approx(1)


@pytest.mark.parametrize(("rule", "goal"), [(rule, "winner") for rule in RULES] + [("stv", "top3")])
def test_any_history_of_changes_gives_a_fresh_count_and_survives_saving(rule, goal):
    chance = random.Random(1)
    vote = Vote(list("ABCD"), ["x", "y"], rule, goal, voter_weight={"x": 2.5})
    for step in range(40):
        voter = chance.choice(vote.voters)
        match chance.randrange(8):
            case 0:
                vote.add_voter(f"v{step}", chance.choice([1, 3]))
            case 1 if len(vote.voters) > 2:
                vote.remove_voter(voter)
            case 2 if len(vote.options) < 6:
                vote.add_option(f"o{step}")
            case 3 if len(vote.options) > 2:
                vote.remove_option(chance.choice(vote.options))
            case choice:
                if tell_something(vote, voter, chance, ties=True) and choice == 4:
                    vote.stop_reason()
                    vote.retract(voter)
        if step % 8 == 7:
            assert vote.result() == result_of(vote.profile(), vote.rule, vote.goal)
            for copy in (Vote.from_json(vote.to_json()), pickle.loads(pickle.dumps(vote))):
                assert copy.next_question() == vote.next_question()
                assert copy.result() == vote.result()


def test_the_options_left_off_a_final_ballot_are_tied_below():
    vote = Vote(list("ABCD"), ["x", "y", "z"], "instant-runoff")
    for voter, option in zip(vote.voters, "ABC", strict=True):
        vote.tell(voter, [option], rest="below")
    final = result_of(vote.profile().with_rest_tied(), vote.rule, Goal(1))
    assert (vote.stop_reason(), final.reason, final.count.unknown_as) == (None, "certain", None)
    assert final.count.rounds[-1].exhausted == 1


def test_attributes_and_the_baselines_work_under_a_count():
    vote = AdditiveVote({x: {"price": i} for i, x in enumerate("ABCD")}, ["ann"], "schulze")
    vote.tell("ann", ["C", "B"])
    assert (vote.result().winner, vote.stop_reason()) == ("D", "certain")
    vote, ballots = random_group(2, "stv", "top2")
    for method in (OURS, *BASELINES):
        group = list(tastes_of(ballots).values())[:4]
        assert trial(method, vote.options, group, rule="stv", goal="top2").right


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"rule": "instant-runoff", "goal": "top2"}, "finds one winner"),
        ({"rule": "stv", "goal": "ranking"}, "fills seats"),
        ({"rule": "schulze", "threshold": 1}, "no threshold or confidence"),
        ({"rule": "stv", "confidence": 0.9}, "no threshold or confidence"),
        ({"rule": "Instant Runoff", "head_start": {"A": 1}}, "needs a rule with points"),
    ],
)
def test_settings_that_a_count_does_not_define_are_refused(terms, cause):
    with pytest.raises(RegretlessError, match=cause):
        Vote(list("ABC"), **terms)


def test_a_count_has_no_scores_to_average():
    with pytest.raises(RegretlessError, match="no scores"):
        scores(held(["1 A"]), "schulze")


@pytest.mark.parametrize("rule", ["borda", "proportional"])
@pytest.mark.parametrize("voters", [*range(1, 14), 17, 50, 101])
def test_a_group_that_agrees_gets_its_own_order(rule, voters):
    chance = random.Random(voters)
    for size in (2, 3, 5, 8, 13):
        names = [f"Option {number}" for number in range(size)]
        for seats in range(1, size):
            vote = Vote(names, map(str, range(voters)), rule, f"top{seats}")
            order = chance.sample(names, size)
            for voter in vote.voters:
                vote.tell(voter, order)
            assert set(vote.result().ranking[:seats]) == set(order[:seats])


def test_the_exact_quota_must_be_exceeded_and_scotlands_reached():
    ballots = ["4 B C D E A"]
    exact, scottish = (
        held(ballots, "ABCDE", rule=rule, goal="top3").result() for rule in ("proportional", "stv")
    )
    assert (exact.count.quota, exact.winners, exact.count.tie_decided) == (1, (*"BCD",), False)
    assert (scottish.count.quota, scottish.count.tie_decided) == (2, True)
    level = held(["1 A", "1 B", "1 C"], rule="proportional", goal="top2").result().count
    assert level.rounds[0].elected == level.outright(level.rounds[-1]) == () and level.tie_decided


def test_no_rounding_decides_a_proportional_count():
    ballots = ["2 A B C", "1 A B D", "1 C D B", "1 D C B", "1 B A C"]
    vote = held(ballots, rule="proportional", goal="top2")
    assert vote.result().count.rounds[1].votes == {"A": 2, "B": 2, "C": 1, "D": 1}
    assert held(ballots, rule="stv", goal="top2").result().count.quota == 3


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_small_groups_full_of_ties_are_counted_as_in_fractions(seats, seeds=range(60)):
    for seed in seeds:
        chance = random.Random(seed)
        places = [[chance.randrange(2 + x) for x in range(6)] for _ in range(chance.randint(3, 12))]
        ballots = [(1, each) for each in places]
        vote = Vote(list(NAMES[:6]), tastes := tastes_of(ballots), "proportional", f"top{seats}")
        for voter, taste in tastes.items():
            tell_all(vote, voter, taste)
        assert announced(vote) == truth(vote, ballots) and vote.stop_reason() == "certain"
        assert [each.votes for each in vote.result().count.rounds] == plain_rounds(vote, ballots)
