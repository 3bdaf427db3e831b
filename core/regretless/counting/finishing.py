"""The one completion by which a count reads ballots that are not finished."""

from dataclasses import replace

import numpy as np

from regretless.counting.papers import Papers
from regretless.no_opinion import aside_in, levelled, unheard
from regretless.orders import incomparable
from regretless.profile import Profile


def finished(profile: Profile) -> Profile:
    """Options that a voter never mentioned come last, and the others as low as the answers allow.

    So an option rises only over what it was said to beat, and a ballot that was cut ends there.
    The orders keep their positions.
    """
    said = unheard(profile.at_least)
    papers = Papers.of(said)
    is_mentioned = (~incomparable(said)).sum(axis=2) > 1
    heights, rising = is_mentioned.astype(np.uint8), is_mentioned
    while (rising := papers.above_any(rising)).any():
        heights += rising
    at_least = heights[:, :, None] >= heights[:, None, :]
    return replace(profile, at_least=levelled(at_least, aside_in(profile.at_least)))
