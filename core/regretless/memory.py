"""What a voter said in earlier votes, as places that they can confirm at once.

Each pair comes from the newest vote that knows it, so what is learnt adds up. Once a voter departs
from last time, the votes that agree best with their new answers go first.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from regretless import fitted
from regretless.orders import Order

NamedOrder = tuple[Sequence[str], Order]
"""The options of a vote, and what one voter said of them."""


@dataclass(frozen=True)
class Offer:
    """Places that a voter gave before. They count only once the voter confirms them.

    `places`: best first. Each holds one option, or several that are tied.
    `over`: the options that they put below all of those. A new one is in neither, and stays open.
    """

    places: tuple[tuple[str, ...], ...]
    over: tuple[str, ...]


def offer_from(now: NamedOrder, earlier: Sequence[NamedOrder]) -> Offer | None:
    """The voter's next places as they gave them `earlier`, newest last. None if there are none.

    The offer adds to what they have said `now`, and never contradicts it.
    """
    options, said = now
    order = recalled(said, [lined_up(options, *each) for each in earlier])
    left = np.ones(len(options), np.bool_)
    left[[option for tier in (*said.top(), said.set_aside) for option in tier]] = False
    places: list[list[int]] = []
    while len(places) < fitted.OFFERED_PLACES:
        covered = order.at_least & left & left[:, None]
        best = covered.sum(axis=1).argmax()
        if covered[best].sum() < 2:
            break
        place = order.tied[best] & left
        places.append(np.flatnonzero(place).tolist())
        left = covered[best] & ~place
    if said.with_ranking(places, over=np.flatnonzero(left).tolist()) == said:
        return None
    named = tuple(tuple(options[option] for option in place) for place in places)
    return Offer(named, tuple(compress(options, left)))


def lined_up(options: Sequence[str], old_options: Sequence[str], order: Order) -> Order:
    """An earlier order over today's options. Nothing is known of one that is new."""
    rows = [old_options.index(name) if name in old_options else -1 for name in options]
    at_least = np.pad(Order(order.rows).at_least, (0, 1))[np.ix_(rows, rows)]
    return Order.of(at_least | np.eye(len(options), dtype=np.bool_))


def recalled(said: Order, earlier: Sequence[Order]) -> Order:
    """`said`, and each pair that it leaves open as the best guide among `earlier` has it.

    That is the newest, which comes last. After a change of mind, it is the one most like today.
    """
    memories = list(reversed(earlier))
    memories.sort(key=lambda old: int((said.above & old.above.T).sum()))
    order = said
    for memory in memories:
        superiors = memory.above.sum(axis=0)
        pairs = np.argwhere(memory.at_least & order.unknown).tolist()
        # From the top down, since that is where a clash would cost most.
        for a, b in sorted(pairs, key=lambda pair: tuple(superiors[pair])):
            if not (order.rows[a] >> b & 1 or order.rows[b] >> a & 1):
                order = order.with_ranking([[a, b]] if memory.rows[b] >> a & 1 else [[a], [b]])
    return order
