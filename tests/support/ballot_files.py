"""Files as plain lists, which are easy to compare."""

import numpy as np

from regretless.aggregation.rankings import stacked
from regretless.errors import RegretlessError
from regretless.orders import Order
from regretless_bot.reading.tables import open_sheet, rows_of


def read_table(data, name):
    return rows_of(open_sheet(data, name), name)


def rankings_of(ballots):
    """One list per voter, as `Vote.tell` takes it. Options left off are not in it."""
    if ballots.cast is None:  # An exported vote.
        held = [Order.of(order).top() for order in ballots.at_least]
        is_whole = np.array_equal(stacked(ballots.options, held, "below"), ballots.at_least)
    else:
        held = [cast.tiers for cast in ballots.cast for _ in range(cast.times)]
        is_whole = not any(cast.last for cast in ballots.cast)
    if not is_whole:
        raise RegretlessError("A ballot takes more than one ranking to express.")

    def place(tier):
        names = [ballots.options[option] for option in tier]
        return names[0] if len(names) == 1 else frozenset(names)

    return [list(map(place, tiers)) for tiers in held]
