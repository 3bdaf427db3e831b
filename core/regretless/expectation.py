"""Scores of a partial profile: their means over all completions, and their extremes."""

import numpy as np

from regretless.completions import expected_points
from regretless.completions.listing import all_supports
from regretless.completions.sampling import sampled_depths
from regretless.profile import Floats, Profile, batches
from regretless.regret.scoring import point_ranges
from regretless.rules import Rule, ScoringRule

_LISTED_CELLS = 1_000_000
_CHAINS = 16
_MAX_SWEEPS = 64
_SAMPLED_CELLS = 30_000_000


def expected_scores(profile: Profile, rule: Rule) -> Floats:
    """Exact where the completions can be counted, otherwise a repeatable estimate."""
    if isinstance(rule, ScoringRule):
        scores = rule.scores(profile.total(expected_points(profile.at_least, rule.points)))
    elif (supports := all_supports(profile, _LISTED_CELLS // profile.size**2)) is not None:
        scores = rule.scores(supports, profile.voters).mean(axis=0)
    else:
        scores = sampled_scores(profile, rule).mean(axis=0)
        for group in _interchangeable(profile):
            scores[group] = scores[group].mean()
    return rule.rounded(scores, profile.voters)


def score_ranges(profile: Profile, rule: Rule) -> tuple[Floats, Floats]:
    """Each option's lowest and highest possible score. Both are reached in some completion."""
    voters = profile.voters
    if isinstance(rule, ScoringRule):
        low, high = (rule.scores(profile.total(x)) for x in point_ranges(profile.at_least, rule))
    else:
        support = profile.support()
        low, high = rule.scores(support, voters), rule.scores(voters - support.T, voters)
    return rule.rounded(low, voters), rule.rounded(high, voters)


def sampled_scores(profile: Profile, rule: Rule) -> Floats:
    """`[sample, x]`: the scores in random completions of the whole profile."""
    size, voters = profile.size, profile.voters
    sweeps = int(np.clip(_SAMPLED_CELLS // (_CHAINS * size**2 * max(voters, 1)), 1, _MAX_SWEEPS))
    orders = np.repeat(np.arange(len(profile.counts)), profile.counts)
    copies = np.arange(voters) - np.searchsorted(orders, orders)
    support, points = np.zeros((sweeps, _CHAINS, size, size)), np.zeros((sweeps, _CHAINS, size))
    for part in batches(voters, size**2):
        samples = sampled_depths(profile.at_least[orders[part]], sweeps, copies[part])
        for sweep, depths in enumerate(samples):
            above = depths[..., :, None] < depths[..., None, :]
            if isinstance(rule, ScoringRule):
                up, down = above.sum(axis=2), above.sum(axis=3)
                points[sweep] += rule.points_at(up, size - up - down).sum(axis=0)
            else:
                support[sweep] += above.sum(axis=0, dtype=np.int32)
    if isinstance(rule, ScoringRule):
        return rule.rounded(rule.scores(points), voters).reshape(-1, size)
    return rule.scores((voters + support - support.swapaxes(2, 3)) / 2, voters).reshape(-1, size)


def _interchangeable(profile: Profile) -> list[list[int]]:
    """Groups of options that the profile treats alike. Sampling noise must not separate them."""
    profile = Profile.of(profile.options, profile.at_least, profile.counts)
    support = profile.support()

    def can_swap(a: int, b: int) -> bool:
        names = np.arange(profile.size)
        names[[a, b]] = b, a
        if (support[names][:, names] != support).any():
            return False
        swapped = Profile.of(
            profile.options, profile.at_least[:, names][:, :, names], profile.counts
        )
        same_orders = np.array_equal(swapped.at_least, profile.at_least)
        return same_orders and np.array_equal(swapped.counts, profile.counts)

    groups: list[list[int]] = []
    for option in range(profile.size):
        if group := next((group for group in groups if can_swap(group[0], option)), None):
            group.append(option)
        else:
            groups.append([option])
    return groups
