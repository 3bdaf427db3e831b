"""The same groups voting every week, with and without remembered ballots and taking turns."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from regretless.simulation import Week

WAYS = {
    "from scratch": {"memory": False},
    "with memory": {},
    "taking turns": {"take_turns": True},
}
"""Settings of `replay_weeks`."""


@dataclass(frozen=True)
class WeeklyFigures:
    taps: list[float]
    """Per voter, in each week."""
    winners_place: float
    """Its mean place in a voter's true ranking."""
    never_top_two: float
    """The share of voters for whom no week's winner was among their top two."""


def weekly_figures(groups: Sequence[Sequence[Week]]) -> WeeklyFigures:
    taps = np.array([[week.effort.taps for week in weeks] for weeks in groups])
    places = np.array([[week.places for week in weeks] for weeks in groups])
    never = places.min(axis=1) > 2
    return WeeklyFigures(taps.mean(axis=0).tolist(), float(places.mean()), float(never.mean()))
