"""Who usually votes in a series."""

from collections import Counter
from collections.abc import Collection, Iterable

ROUNDS_BEFORE_OFFER = 3
ROUNDS_CONSIDERED = 12
FEWEST = 3
_MOST_MISSES = 3


def among(rounds: Iterable[tuple[Collection[int], bool]]) -> list[int]:
    """From each round's voters and whether it waited for the absent, the oldest first.

    Each vote covers one miss, up to three. A round that ended before its last call is no miss:
    or else the quick would squeeze out the slow.
    """
    standing: Counter[int] = Counter()
    for voters, has_waited in rounds:
        if has_waited and voters:
            standing -= Counter(standing.keys() - set(voters))
        for person in voters:
            standing[person] = min(standing[person] + 1, _MOST_MISSES)
    return sorted(standing)
