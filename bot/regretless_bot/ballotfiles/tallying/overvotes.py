"""Where papers with equal ranks end, if they are counted as returning officers do.

A paper is exhausted for good once it reaches a rank that several continuing options share. If only
one of them continues by then, it counts for that one.
"""

from collections.abc import Iterator, Sequence

from regretless.counting.records import Round
from regretless.orders import Tiers


def transfers(rounds: Sequence[Round], options: Sequence[str]) -> list[tuple[int | None, set[int]]]:
    """For the first count and each transfer: whose papers move, and the options open to them."""
    numbers = {name: number for number, name in enumerate(options)}
    steps: list[tuple[int | None, set[int]]] = [(None, set(numbers.values()))]
    for each in rounds[:-1]:
        moved = numbers[each.excluded or each.surplus_of or ""]
        steps.append((moved, steps[-1][1] - {moved, *map(numbers.__getitem__, each.elected)}))
    return steps


def ranks_that_count(tiers: Tiers, steps: Sequence[tuple[int | None, set[int]]]) -> int:
    """How many come before the overvote that ends this paper, or else all of them."""
    ranks: Iterator[tuple[int, Sequence[int]]] = enumerate(tiers)
    holder = None
    for moved, continuing in steps:
        if moved != holder:
            continue
        for rank, tier in ranks:
            if len(marked := continuing.intersection(tier)) > 1:
                return rank
            if marked:
                holder = marked.pop()
                break
    return len(tiers)
