"""Votes among simulated voters, who answer truthfully from rankings that the engine never sees."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from regretless.choice import Question, baselines
from regretless.vote import Vote

Taste = Mapping[str, int]
"""Every option's place, lowest first. Equal places are a tie."""

BASELINES: dict[str, baselines.Baseline] = {
    "CSS top": baselines.css_top,
    "random top": baselines.random_top,
    "CSS pairs": baselines.css_pairs,
    "random pairs": baselines.random_pairs,
}


@dataclass(frozen=True)
class Effort:
    """Per voter."""

    taps: float
    options_read: float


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


def effort(
    vote: Vote, tastes: Mapping[str, Taste], baseline: str | None = None, seed: int = 0
) -> Effort:
    """What it costs the voters to bring `vote` to its end."""
    return _per_voter([len(q.options) for q in interview(vote, tastes, baseline, seed)], tastes)


def full_ballot_effort(tastes: Mapping[str, Taste]) -> Effort:
    """Everyone names their next favourite until at most one option is left."""
    sizes = [
        sum(place >= next_place for place in taste.values())
        for taste in tastes.values()
        for next_place in set(taste.values())
    ]
    return _per_voter([size for size in sizes if size > 1], tastes)


def _per_voter(question_sizes: Sequence[int], tastes: Mapping[str, Taste]) -> Effort:
    return Effort(len(question_sizes) / len(tastes), sum(question_sizes) / len(tastes))
