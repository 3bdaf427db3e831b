"""Votes among simulated voters, who answer truthfully from rankings that the engine never sees."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np

from regretless.choice import baselines
from regretless.choice.chooser import Question
from regretless.memory import Offer
from regretless.orders import Order
from regretless.turns import Turns
from regretless.vote import Vote

Taste = Mapping[str, float]
"""Every option's place, lowest first. Equal places are a tie."""

OURS, OUR_PAIRS, ONE_VISIT = "Regretless", "Regretless pairs", "One visit"
SEEN_AT_ONCE = 3
BASELINES: dict[str, baselines.Baseline] = {
    "CSS top": baselines.css_top,
    "random top": baselines.random_top,
    "CSS pairs": baselines.css_pairs,
    "random pairs": baselines.random_pairs,
}


@dataclass(frozen=True)
class Effort:
    """Per voter. Every answer counts as one tap."""

    taps: float
    options_read: float


@dataclass(frozen=True)
class Trial:
    effort: Effort
    right: bool
    """Whether the full rankings bear out the answer that was announced."""
    certain: bool
    regrets: list[float | None]
    """Before the first question, and after each. None under a rule without regret."""


@dataclass(frozen=True)
class Week:
    effort: Effort
    winner: str
    places: list[int]
    """The winner's place in each voter's true ranking that week, from 1."""


def favourites(taste: Taste, options: Sequence[str]) -> set[str]:
    best = min(taste[option] for option in options)
    return {option for option in options if taste[option] == best}


def interview(
    vote: Vote, tastes: Mapping[str, Taste], baseline: str | None = None, seed: int = 0
) -> Iterator[Question]:
    """Ask until the vote stops, and yield each question once it is answered."""
    random = np.random.default_rng(seed)
    while True:
        if baseline is None:
            question = vote.next_question()
        else:
            question = None if vote.stop_reason() else BASELINES[baseline](vote._current(), random)
        if question is None:
            return
        vote.answer(question, favourites(tastes[question.voter], question.options))
        yield question


def visit_once(vote: Vote, tastes: Mapping[str, Taste]) -> Iterator[Question]:
    """Each voter comes once, in turn. As in the chat, others' ballots count three at a time."""
    seen = Vote.from_json(vote.to_json())
    unseen: list[str] = []
    for voter, taste in tastes.items():
        while question := (vote if voter == vote.voters[-1] else seen).next_question(
            voter=voter, last_visit=True
        ):
            for each in (vote, seen):
                each.answer(question, favourites(taste, question.options))
            yield question
        seen.set_ballot(voter, Order.empty(len(vote.options)))
        unseen.append(voter)
        if len(unseen) == SEEN_AT_ONCE:
            for name in unseen:
                seen.set_ballot(name, vote._known_order(name))
            unseen.clear()


def trial(
    method: str, options: Sequence[str], group: Sequence[Taste], seed: int = 0, **terms: Any
) -> Trial:
    """One whole vote, asked by one of our methods or a baseline. `terms` are `Vote`'s."""
    tastes = {str(voter): taste for voter, taste in enumerate(group)}
    if method == OUR_PAIRS:
        terms["max_choices"] = 2
    vote = Vote(options, tastes, seed=seed, **terms)
    sizes, regrets = [], [vote.max_regret()]
    baseline = None if method in (OURS, OUR_PAIRS) else method
    asked = (
        visit_once(vote, tastes) if method == ONE_VISIT else interview(vote, tastes, baseline, seed)
    )
    for question in asked:
        sizes.append(len(question.options))
        regrets.append(vote.max_regret())

    certain = vote.stop_reason() == "certain"
    claims = vote.goal.claims(np.array([options.index(name) for name in vote.result().ranking]))
    for voter, taste in tastes.items():
        vote.tell(voter, _tiers(taste))
    if vote.rule.has_regret:
        right = bool((vote.rule.scored().regrets(vote.profile()).upper[claims] <= 0).all())
    else:
        truth = np.array([options.index(name) for name in vote.result().ranking])
        right = bool((claims == vote.goal.claims(truth)).all())
    return Trial(_per_voter(sizes, len(group)), right, certain, regrets)


def replay_weeks(
    options: Sequence[str],
    group: Sequence[Taste],
    weeks: int,
    seed: int = 0,
    *,
    memory: bool = True,
    take_turns: bool = False,
    cravings: float = 0,
    menu: int | None = None,
    **terms: Any,
) -> Iterator[Week]:
    """The same group votes every week, and everyone taps at least once. `terms` are `Vote`'s.

    `cravings` is each voter's weekly chance of wanting their second, third or fourth choice first.
    With a `menu`, only so many options stand, and one is replaced each week by a spare one, which
    the voters meet as new.
    """
    random, turns = np.random.default_rng(seed), Turns()
    standing, spare = {name: name for name in options[:menu]}, list(options[menu or len(options) :])
    earlier: list[Vote] = []
    for week in range(1, weeks + 1):
        tastes = {
            str(voter): {name: taste[option] for name, option in standing.items()}
            for voter, taste in enumerate(group)
        }
        for taste in tastes.values():
            if random.random() < cravings:
                taste[random.choice(sorted(taste, key=taste.__getitem__)[1:4])] = -np.inf
        vote = Vote(standing, tastes, seed=seed, voter_weight=turns.weights(tastes), **terms)
        sizes = [
            _tap(vote, question, tastes[question.voter], earlier)
            for question in _weekly_questions(vote, 2 if take_turns else 1)
        ]
        winner = vote.result().winner
        places = [1 + sum(x < taste[winner] for x in taste.values()) for taste in tastes.values()]
        yield Week(_per_voter(sizes, len(group)), standing[winner], places)
        if memory:
            earlier.append(vote)
        if take_turns:
            turns = turns.after(vote.satisfied(winner))
        if spare:
            spare.append(standing.pop(list(standing)[random.integers(len(standing))]))
            standing[f"{spare[0]} (week {week + 1})"] = spare[0]
            del spare[0]


def _weekly_questions(vote: Vote, places: int) -> Iterator[Question]:
    """Everyone says enough for their first `places`, and then the engine asks."""
    for voter in vote.voters:
        left = vote.options
        while len(left) > max(len(vote.options) - places, 1):
            yield Question(voter, left)
            order = vote._known_order(voter)
            left = tuple(name for x, name in enumerate(vote.options) if not order.wins(x))
    while question := vote.next_question():
        yield question


def _tap(vote: Vote, question: Question, taste: Taste, earlier: Sequence[Vote]) -> int:
    """Confirm the offer if it is true, and otherwise answer. Returns the options read."""
    offer = vote.offer(question.voter, earlier)
    if offer and _is_true(offer, taste):
        vote.confirm(question.voter, offer)
    else:
        vote.answer(question, favourites(taste, question.options))
    return len(question.options) + (sum(map(len, offer.places)) if offer else 0)


def _is_true(offer: Offer, taste: Taste) -> bool:
    covered = {name: taste[name] for name in chain(*offer.places, offer.over)}
    return _tiers(covered)[: len(offer.places)] == list(map(set, offer.places))


def full_ballot_effort(tastes: Mapping[str, Taste]) -> Effort:
    """Everyone names their next favourite until at most one option is left."""
    sizes = [
        sum(place >= next_place for place in taste.values())
        for taste in tastes.values()
        for next_place in set(taste.values())
    ]
    return _per_voter([size for size in sizes if size > 1], len(tastes))


def _tiers(taste: Taste) -> list[set[str]]:
    places = sorted(set(taste.values()))
    return [{option for option in taste if taste[option] == place} for place in places]


def _per_voter(question_sizes: Sequence[int], voters: int) -> Effort:
    return Effort(len(question_sizes) / voters, sum(question_sizes) / voters)
