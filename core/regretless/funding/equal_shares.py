"""The Method of Equal Shares (Peters, Pierczyński and Skowron, 2021).

Raising every share one unit at a time would take a small club with a large budget a million
counts. But while the same projects are bought in the same order and the same voters run short,
every balance is linear in the share. So a count carries each figure's growth for one raise, and
finds how many raises leave all its comparisons as they are. Those are skipped.

In a city somebody runs short at every raise, and exact balances grow to hundreds of digits. There
each count is first bracketed by two in machine integers, and is made exactly only if they disagree.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from heapq import heapify, heappop, heapreplace
from math import ceil, floor, inf, lcm
from typing import NamedTuple

import numpy as np

from regretless.funding.election import Election

_BALLOTS_PER_WAIT = 50
"""Looking ahead is dear among many ballots, and seldom skips anything."""
_MOST_UNITS = 2**61


class Purchases(NamedTuple):
    share: Fraction
    """What each voter held at the start."""
    payments: dict[int, Fraction]
    """By project, in the order of buying: what a supporter who did not run short paid, for each
    unit that it is worth to them."""


def equal_shares(election: Election, order: Sequence[int], share: Fraction) -> Purchases:
    """Among the projects in `order`, which breaks ties."""
    return Purchases(share, _Count(election, share).payments(order))


def raised_shares(election: Election, order: Sequence[int], start: Fraction) -> Purchases | None:
    """The last count before one overspends, with shares of `start` + 1, `start` + 2 and so on.

    None if the first does. The projects in `order` must together cost more than the budget.
    """
    last, share = None, start + 1
    wait = patience = len(election.weights) // _BALLOTS_PER_WAIT
    while True:
        bought, same_for = _bracketed(election, order, share) if wait else None, 0
        if bought is None:
            count = _Count(election, share, looks_ahead=not wait)
            bought, same_for = list(count.payments(order)), int(min(count.same_for, _MOST_UNITS))
        if election.cost(bought) > election.total:
            return None if last is None else equal_shares(election, order, last)
        last = share + same_for
        share, wait = last + 1, 0 if same_for else (wait - 1) % (patience + 1)


def _bracketed(election: Election, order: Sequence[int], share: Fraction) -> list[int] | None:
    """What the exact count pays for, or None if rounding leaves that open.

    More money means lower payments, and so more money still. Voters for whom every rounding is
    favourable thus bound each rate from below, and those for whom none is bound it from above.
    """
    if max(share * election.voters, election.voters * election.parts) > _MOST_UNITS:
        return None
    rich, poor = _Rounded(election, share, ceil), _Rounded(election, share, floor)
    bought = []
    for lowest, rivals in rich.winning_bids(order):
        highest = poor.revised(lowest)
        while highest and (again := poor.revised(highest)) != highest:
            highest = again
        if not highest or (rivals and rivals[0] < highest):
            return None
        rich.pay(lowest)
        poor.pay(highest)
        bought.append(lowest.project)
    return bought


class _Bid(NamedTuple):
    rate: Fraction
    """At most what is paid for each unit of worth. It only rises as money is spent."""
    place: int
    project: int
    growth: Fraction


class _Count:
    """Money is held for one part of a voter, in whole numbers over a common denominator."""

    def __init__(self, election: Election, share: Fraction, looks_ahead: bool = False) -> None:
        self._election, self._weights = election, election.weights
        self._denominator = share.denominator * election.parts
        self._balances = np.full(len(self._weights), share.numerator, dtype=object)
        self._growths = np.full(len(self._weights) * looks_ahead, share.denominator, dtype=object)
        self.same_for: float = inf if looks_ahead else 0
        """How many more raises are sure to buy the same. At 0, growths are no longer kept."""

    def payments(self, order: Sequence[int]) -> dict[int, Fraction]:
        payments = {project: Fraction() for project in order if not self._election.prices[project]}
        for bid, rivals in self.winning_bids(order):
            for rival in rivals if self.same_for else ():
                if rival.growth < bid.growth:
                    self._keep_open(rival.rate - bid.rate, rival.growth - bid.growth)
            self.pay(bid)
            payments[bid.project] = bid.rate * self._election.parts
        return payments

    def winning_bids(self, order: Sequence[int]) -> Iterator[tuple[_Bid, Sequence[_Bid]]]:
        """Each is to be paid before the next is sought, and comes with a heap of its rivals."""
        prices, worth = self._election.prices, self._election.worth
        bids = [
            _Bid(prices[project] / worth[project], place, project, Fraction())
            for place, project in enumerate(order)
            if prices[project]
        ]
        heapify(bids)
        while bids:
            bid = self.revised(bids[0])
            if bid and bid.rate > bids[0].rate:
                heapreplace(bids, bid)
                continue
            heappop(bids)
            if bid:
                yield bid, bids

    def revised(self, bid: _Bid) -> _Bid | None:
        """Those short at this rate give all they have, and the others make up the price.

        The rate stays only if it was right. None if the supporters cannot afford the project.
        """
        election, scale = self._election, self._denominator
        given, growing, others = 0, 0, election.worth[bid.project]
        for worth, rows in election.tiers[bid.project]:
            short = rows[self._balances[rows] < ceil(bid.rate * worth * scale)]
            if len(short):
                weights = self._weights[short]
                given += int(weights.dot(self._balances[short]))
                growing += weights.dot(self._growths[short]) if self.same_for else 0
                others -= worth * int(weights.sum())
        missing = election.prices[bid.project] - Fraction(given, scale)
        growth = -Fraction(growing, scale)
        if not others:
            self._keep_open(missing, growth)
            return None
        return _Bid(missing / others, bid.place, bid.project, growth / others)

    def pay(self, bid: _Bid) -> None:
        tiers = self._election.tiers[bid.project]
        owed = [(rows, bid.rate * worth, bid.growth * worth) for worth, rows in tiers]
        scale = lcm(self._denominator, *(x.denominator for _, *both in owed for x in both))
        factor, self._denominator = scale // self._denominator, scale
        self._balances *= factor
        if self.same_for:
            self._growths *= factor
        for rows, payment, growth in owed:
            left = self._balances[rows] - int(payment * scale)
            self._balances[rows] = np.maximum(left, 0)
            if self.same_for:
                growths = self._growths[rows] - int(growth * scale)
                for gap, change in set(zip(left, growths, strict=True)):
                    self._keep_open(abs(gap), -change if gap < 0 else change)
                self._growths[rows] = np.where(left < 0, 0, growths)

    def _keep_open(self, gap: Fraction | int, growth: Fraction | int) -> None:
        """The count rests on this gap, so raises can be skipped only until it would close."""
        if growth < 0:
            self.same_for = min(self.same_for, max(-(gap // growth) - 1, 0))


class _Rounded(_Count):
    """Over a fixed denominator, at which all the money together fits a machine integer."""

    def __init__(
        self, election: Election, share: Fraction, rounded: Callable[[Fraction], int]
    ) -> None:
        self._election, self._rounded, self.same_for = election, rounded, 0
        self._weights = election.weights.astype(np.int64)
        self._denominator = _MOST_UNITS // ceil(share * election.voters)
        start = rounded(share * self._denominator / election.parts)
        self._balances = np.full(len(self._weights), start, dtype=np.int64)

    def pay(self, bid: _Bid) -> None:
        for worth, rows in self._election.tiers[bid.project]:
            change = max(self._rounded(-bid.rate * worth * self._denominator), -2 * _MOST_UNITS)
            self._balances[rows] = np.maximum(self._balances[rows] + change, 0)
