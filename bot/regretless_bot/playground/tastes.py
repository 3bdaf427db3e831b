"""Made-up rankings for simulated voters. Each is a list of the options, best first."""

from collections.abc import Sequence
from random import Random


def mallows(
    options: Sequence[str], voters: int, random: Random, dispersion: float = 0.7
) -> list[list[str]]:
    """Variations on one random ranking: identical at dispersion 0, unrelated at 1."""
    centre = random.sample(options, len(options))
    return [near(centre, dispersion, random) for _ in range(voters)]


def near(centre: Sequence[str], dispersion: float, random: Random) -> list[str]:
    """Mallows's model: each pair out of order multiplies the chance by `dispersion`."""
    ranking: list[str] = []
    for option in centre:
        jumps = range(len(ranking) + 1)
        [jump] = random.choices(jumps, [dispersion**jump for jump in jumps])
        ranking.insert(len(ranking) - jump, option)
    return ranking
