"""One ranking for the whole group, and how far each ballot lies from a ranking."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from regretless.aggregation.metrics import MetricSpec, metric_for
from regretless.aggregation.rankings import HasProfile, ballots_of, expected_scores_of
from regretless.errors import RegretlessError
from regretless.names import check_ordered, checked_number
from regretless.rule import RuleSpec

_SOLVER_TOLERANCE = 1e-6


@dataclass(frozen=True)
class Median:
    """The closest `ranking` found, best first, and its `distance` summed over the ballots.

    No ranking is closer by more than `gap`, which is above 0 only if the solver ran out of time.
    """

    ranking: tuple[str, ...]
    distance: float
    gap: float


def scores(
    ballots: HasProfile,
    rule: RuleSpec = "borda",
    *,
    head_start: Mapping[str, float] | None = None,
    weight: Mapping[str, float] | None = None,
) -> dict[str, float]:
    """Each option's mean score over all completions of `ballots`, a `Rankings` or a `Vote`.

    `rule`, `head_start` and `weight` are those of `Vote`. Returns the scores by name, best first.
    """
    options, expected = expected_scores_of(ballots, rule, head_start, weight)
    return {options[x]: float(expected[x]) for x in np.argsort(-expected, kind="stable")}


def distances(
    ballots: HasProfile,
    ranking: Sequence[str],
    distance: MetricSpec = "spearman",
    *,
    partial: str = "exact",
) -> list[float]:
    """How far each of `ballots`, a `Rankings` or a `Vote`, lies from the full `ranking`.

    `distance`: "spearman" (squared differences of places), "footrule" (absolute ones), "kendall"
        (pairs in opposite order) or a `Positional`.
    `partial`: for incomplete ballots, "exact" (the mean over all completions), "expected-ranks",
        "ranked-only" or "sampled".

    Returns one distance for each ballot.
    """
    profile = ballots_of(ballots)
    check_ordered(ranking)
    if len(ranking) != profile.size or any(name not in list(ranking) for name in profile.options):
        raise RegretlessError(f"The ranking must name each option once. Got {ranking!r}.")
    numbers = np.array([[profile.options.index(name) for name in ranking]])
    table = metric_for(profile, distance, partial).distances(numbers)
    return [float(value) for value in np.repeat(np.maximum(table[0], 0), profile.counts)]


def median(ballots: HasProfile, distance: MetricSpec = "kendall", *, seconds: float = 10) -> Median:
    """The ranking with the least summed `distance` to `ballots`. For "kendall" it is Kemeny's.

    The distances are those of `distances`. Returns a `Median`: the best found within `seconds`.
    """
    profile = ballots_of(ballots)
    if checked_number(seconds, "seconds") < 0:
        raise RegretlessError(f"seconds must not be negative. Got {seconds!r}.")
    metric = metric_for(profile, distance)
    by_borda = np.array([profile.options.index(name) for name in scores(ballots)])
    ranking, bound = metric.median(profile.total(metric.features), by_borda, seconds)
    total = max(float(profile.total(metric.distances(ranking[None])[0])), 0.0)
    gap = (
        0.0 if bound is None or total - bound <= _SOLVER_TOLERANCE + total * 1e-9 else total - bound
    )
    return Median(tuple(profile.options[x] for x in ranking), total, gap)
