"""Made-up groups. Each ranking is a list of the options, best first."""

from regretless_bot.playground.tastes import mallows, near

__all__ = ["mallows", "near", "two_camps", "uniform"]


def uniform(options, voters, random):
    """Every ranking is equally likely."""
    return [random.sample(options, len(options)) for _ in range(voters)]


def two_camps(options, voters, random, dispersion=0.5):
    """Each voter joins one of two unrelated Mallows groups, by the toss of a coin."""
    centres = uniform(options, 2, random)
    return [near(random.choice(centres), dispersion, random) for _ in range(voters)]
