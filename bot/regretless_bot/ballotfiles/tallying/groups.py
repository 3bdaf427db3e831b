"""Groups of voters drawn at random from a file."""

import numpy as np

from regretless.errors import RegretlessError
from regretless.orders import incomparable, spans, transposed
from regretless.profile import Integers
from regretless.simulation import Taste
from regretless_bot.ballotfiles.ballots import BallotFile


def ballot_pool(ballots: BallotFile, voters: int, incomplete: str | None) -> tuple[Integers, str]:
    """One row of `ballots.at_least` for each person who may be drawn, and who they are in words."""
    everyone = np.repeat(np.arange(len(ballots.counts)), ballots.counts)
    complete = everyone[incomparable(ballots.at_least).sum(axis=(1, 2))[everyone] == 0]
    if len(complete) == len(everyone):
        pool, origin = everyone, "all the ballots"
    elif incomplete == "skip" or (incomplete is None and len(complete) >= voters):
        plural = "" if len(complete) == 1 else "s"
        pool, origin = complete, f"the {len(complete):,} complete ballot{plural}"
    else:
        gaps = len(everyone) - len(complete)
        pool, origin = everyone, f"all the ballots, {gaps:,} of them filled up at random"
    if not len(pool):
        raise RegretlessError("No ballot ranks every option. Try --incomplete fill.")
    return pool, origin + (", with repeats" if len(pool) < voters else "")


def random_group(
    ballots: BallotFile, pool: Integers, voters: int, random: np.random.Generator
) -> tuple[list[str], list[Taste]]:
    """The options, shuffled so that the file's order gives no hint, and the members' tastes."""
    at_least = ballots.at_least[random.choice(pool, voters, replace=len(pool) < voters)]
    # Options with equally many above them are unordered or tied. A tie shares one random number.
    leader = (at_least & transposed(at_least)).argmax(axis=2)
    places = spans(at_least)[0] + np.take_along_axis(random.random(leader.shape), leader, axis=1)
    names = [ballots.options[option] for option in random.permutation(len(ballots.options))]
    return names, [dict(zip(ballots.options, row, strict=True)) for row in places.tolist()]
