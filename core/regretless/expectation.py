"""Mean scores over all completions, under a rule that depends on the head-to-head counts."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from regretless.completions.closed_forms import is_layered
from regretless.completions.listing import all_supports
from regretless.completions.sampling import Depths, sampled_depths
from regretless.no_opinion import aside_in, sunk
from regretless.orders import spans
from regretless.profile import Floats, Profile, batches
from regretless.rule import ScoredRule

_LISTED_CELLS = 1_000_000
_CHAINS = 16
_MAX_SWEEPS = 64
_MAX_DRAWS = 50_000
_SAMPLED_CELLS = 30_000_000


def expected_duel_scores(profile: Profile, rule: ScoredRule) -> Floats:
    """Exact where the completions can be listed, otherwise a repeatable estimate."""
    if (supports := all_supports(profile, _LISTED_CELLS // profile.size**2)) is not None:
        scores: Floats = rule.scores(supports, profile.mass).mean(axis=0)
    else:
        scores = sampled_scores(profile, rule).mean(axis=0)
        for group in _interchangeable(profile):
            scores[group] = scores[group].mean()
    return rule.rounded(scores, profile.mass)


def sampled_scores(profile: Profile, rule: ScoredRule) -> Floats:
    """`[sample, x]`: the scores in random completions of the whole profile."""
    size, voters, mass = profile.size, profile.voters, profile.mass
    sweeps = int(np.clip(_SAMPLED_CELLS // (_CHAINS * size**2 * max(voters, 1)), 1, _MAX_SWEEPS))
    wins = np.zeros((sweeps, _CHAINS, size, size))
    for sweep, depths, masses in _sampled_voters(profile, sweeps):
        above = depths[:, :, None] < depths[:, None, :]
        wins[sweep] += np.einsum("sabi,i->sab", above, masses)
    return rule.scores((mass + wins - wins.swapaxes(2, 3)) / 2, mass).reshape(-1, size)


def _sampled_voters(profile: Profile, sweeps: int) -> Iterator[tuple[int, Depths, Floats]]:
    """Each sweep's depths as `[chain, x, voter]`, a batch at a time, and each voter's weight.

    In a huge profile, one draw stands for several voters with the same order.
    """
    random = np.random.default_rng(0)
    per_draw = profile.voters // _MAX_DRAWS + 1
    orders = np.repeat(np.arange(len(profile.counts)), -(-profile.counts // per_draw))
    copies = np.arange(len(orders)) - np.searchsorted(orders, orders)
    counts = np.minimum(profile.counts[orders] - copies * per_draw, per_draw)
    masses = counts * profile.weights[orders]
    at_least = sunk(profile.at_least)
    layered = is_layered(at_least)[orders]
    # A depth that is not a number is neither above nor below another.
    blanks = np.where(aside_in(profile.at_least)[orders], np.nan, 0).astype(np.float32).T
    for part in batches(len(orders), profile.size**2):
        direct = layered[part]
        # Within a layer every order is as likely, so no chain has to warm up.
        up, level, _ = (span.T for span in spans(at_least[orders[part][direct]]))
        layers = np.ascontiguousarray(up + blanks[:, part][:, direct], dtype=np.float32)
        for sweep in range(sweeps):
            noise = random.random((_CHAINS, *layers.shape), dtype=np.float32)
            yield sweep, layers + noise * (level == 1) / 2, masses[part][direct]
        if not direct.all():
            others = at_least[orders[part][~direct]]
            for sweep, depths in enumerate(sampled_depths(others, sweeps, copies[part][~direct])):
                drawn = depths.transpose(1, 2, 0) + blanks[:, part][:, ~direct]
                yield sweep, np.ascontiguousarray(drawn), masses[part][~direct]


def _interchangeable(profile: Profile) -> list[list[int]]:
    """Groups of options that the profile treats alike. Sampling noise must not separate them."""
    profile = profile.merged()
    support = profile.support()

    def can_swap(a: int, b: int) -> bool:
        names = np.arange(profile.size)
        names[[a, b]] = b, a
        if not np.allclose(support[names][:, names], support, rtol=1e-12, atol=0):
            return False
        swapped = replace(profile, at_least=profile.at_least[:, names][:, :, names]).merged()
        return (
            np.array_equal(swapped.at_least, profile.at_least)
            and np.array_equal(swapped.counts, profile.counts)
            and np.array_equal(swapped.weights, profile.weights)
        )

    groups: list[list[int]] = []
    for option in range(profile.size):
        if group := next((group for group in groups if can_swap(group[0], option)), None):
            group.append(option)
        else:
            groups.append([option])
    return groups
