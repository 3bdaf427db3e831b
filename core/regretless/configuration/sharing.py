"""Spread, similarity and borrowing between members (Teso, Passerini and Viappiani, ADT 2017).

Each member comes with a few weight vectors that fit their answers.
"""

from collections.abc import Sequence

import numpy as np

from regretless.configuration.space import Floats

_TEMPERATURE = 2.0


def spread_and_similarity(members: Sequence[Floats]) -> tuple[Floats, Floats]:
    """How little is known of each member, from 0 to 1, and how alike each two are, up to 1.

    With vectors scaled to length 1, the spread is half the mean squared distance between two of a
    member's own, and the similarity is exp(−τ · the mean squared distance between theirs).
    """
    means = np.array([_unit(vectors).mean(axis=0) for vectors in members])
    counts = np.array([len(vectors) for vectors in members])
    # Unit vectors a and b lie 2 − 2a·b apart, so the means are all that is needed.
    spread = (1 - (means * means).sum(axis=1)) * counts / np.maximum(counts - 1, 1)
    similarity = np.exp(-_TEMPERATURE * (2 - 2 * means @ means.T))
    np.fill_diagonal(similarity, 0)
    return spread.clip(0, 1), similarity


def borrowed_utility(members: Sequence[Floats], member: int) -> tuple[float, Floats]:
    """The share of the member's utility that stays their own, and the weights for the rest.

    The paper sums over the others. Here the sum is capped at one member's worth, and some share is
    always the member's own, or a large group would drown out their answers.
    """
    spread, similarity = spread_and_similarity(members)
    trust = (1 - spread) * similarity[member]
    lent = trust @ np.array([vectors.mean(axis=0) for vectors in members]) / max(trust.sum(), 1)
    share = min(spread[member], 0.5) if trust.any() else 0.0
    return 1 - share, share * lent


def asking_order(members: Sequence[Floats], asked: Sequence[int]) -> list[int]:
    """First the member who is least known and tells most about others who are little known."""
    spread, similarity = spread_and_similarity(members)
    worth = spread * (1 + similarity @ spread / max(len(members) - 1, 1))
    # Someone who answers at random stays unknown for ever, and must not get every question.
    worth /= 1 + np.array(asked)
    return sorted(range(len(members)), key=lambda member: (-worth[member], asked[member]))


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9))
