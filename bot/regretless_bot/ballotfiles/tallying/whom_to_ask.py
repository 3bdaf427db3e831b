"""Which voter of a file to go back to, and with what question."""

from dataclasses import dataclass

import numpy as np

from regretless.goals import Goal
from regretless.no_opinion import levelled
from regretless.orders import incomparable, strictly_above
from regretless.profile import batches
from regretless.regret.bounds import Regrets
from regretless.result import Result
from regretless_bot.ballotfiles.ballots import BallotFile

_MOST_CHOICES = 6


@dataclass(frozen=True)
class FollowUp:
    voter: str
    options: tuple[str, ...]


def whom_to_ask(
    ballots: BallotFile, goal: Goal, result: Result, regrets: Regrets
) -> FollowUp | None:
    """The ballot with the most left open about the options behind the regret.

    A live vote's search plans many questions ahead, and would be slow on a whole election.
    """
    if result.max_regret == 0:
        return None
    ranking = np.array([ballots.options.index(name) for name in result.ranking])
    excess = np.where(goal.claims(ranking), np.maximum(regrets.upper, 0), 0)
    stakes = excess.sum(axis=0) + excess.sum(axis=1)
    parts = batches(len(ballots.counts), len(stakes) ** 2)
    at_least = ballots.at_least
    at_least = at_least if ballots.aside is None else levelled(at_least, ballots.aside)
    open_stakes = np.concatenate([incomparable(at_least[p]).sum(axis=2) for p in parts]) * stakes
    index = int((open_stakes.sum(axis=1) * ballots.weights).argmax())
    order = at_least[index]
    unknown, height = incomparable(order), strictly_above(order).sum(axis=0)
    chosen = [int(open_stakes[index].argmax())]
    for option in np.lexsort((height, -stakes)).tolist():
        if len(chosen) < _MOST_CHOICES and unknown[option, chosen].all():
            chosen.append(option)
    if len(chosen) < 2:
        return None
    voter = ("a voter of " if ballots.counts[index] > 1 else "") + ballots.sources[index]
    return FollowUp(voter, tuple(ballots.options[option] for option in sorted(chosen)))
