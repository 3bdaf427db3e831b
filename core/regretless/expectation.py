"""Scores of a partial profile: their means over all completions, and their extremes."""

from collections.abc import Iterator

import numpy as np

from regretless.completions import expected_points
from regretless.completions.closed_forms import is_layered
from regretless.completions.listing import all_supports
from regretless.completions.sampling import Depths, sampled_depths
from regretless.orders import spans
from regretless.profile import Floats, Profile, batches
from regretless.regret.scoring import point_ranges
from regretless.rules import PairwiseRule, Rule, ScoringRule

_LISTED_CELLS = 1_000_000
_CHAINS = 16
_MAX_SWEEPS = 64
_MAX_DRAWS = 50_000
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


def sampled_scores(profile: Profile, rule: PairwiseRule) -> Floats:
    """`[sample, x]`: the scores in random completions of the whole profile."""
    size, voters = profile.size, profile.voters
    sweeps = int(np.clip(_SAMPLED_CELLS // (_CHAINS * size**2 * max(voters, 1)), 1, _MAX_SWEEPS))
    wins = np.zeros((sweeps, _CHAINS, size, size))
    for sweep, depths, counts in _sampled_voters(profile, sweeps):
        above = depths[:, :, None] < depths[:, None, :]
        wins[sweep] += np.einsum("sabi,i->sab", above, counts)
    return rule.scores((voters + wins - wins.swapaxes(2, 3)) / 2, voters).reshape(-1, size)


def _sampled_voters(profile: Profile, sweeps: int) -> Iterator[tuple[int, Depths, Floats]]:
    """Each sweep's depths as `[chain, x, voter]`, a batch at a time, and each voter's weight.

    In a huge profile, one draw stands for several voters with the same order.
    """
    random = np.random.default_rng(0)
    per_draw = profile.voters // _MAX_DRAWS + 1
    orders = np.repeat(np.arange(len(profile.counts)), -(-profile.counts // per_draw))
    copies = np.arange(len(orders)) - np.searchsorted(orders, orders)
    counts = np.minimum(profile.counts[orders] - copies * per_draw, per_draw).astype(np.float64)
    layered = is_layered(profile.at_least)[orders]
    for part in batches(len(orders), profile.size**2):
        direct = layered[part]
        # Within a layer every order is as likely, so no chain has to warm up.
        up, level, _ = (span.T for span in spans(profile.at_least[orders[part][direct]]))
        layers = np.ascontiguousarray(up, dtype=np.float32)
        for sweep in range(sweeps):
            noise = random.random((_CHAINS, *layers.shape), dtype=np.float32)
            yield sweep, layers + noise * (level == 1) / 2, counts[part][direct]
        if not direct.all():
            others = profile.at_least[orders[part][~direct]]
            for sweep, depths in enumerate(sampled_depths(others, sweeps, copies[part][~direct])):
                yield sweep, np.ascontiguousarray(depths.transpose(1, 2, 0)), counts[part][~direct]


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
