"""The Method of Equal Shares (Peters, Pierczyński and Skowron, 2021), with utility equal to cost.

Raising every share one unit at a time would take a small club with a large budget a million
counts. But while the same projects are bought in the same order and the same voters run short,
every balance is linear in the share. So a count carries each figure's growth for one raise, and
finds how many raises leave all its comparisons as they are. Those are skipped.
"""

from collections.abc import Sequence
from fractions import Fraction
from heapq import heapify, heappop, heapreplace
from math import ceil, inf, lcm
from typing import NamedTuple

import numpy as np

from regretless.funding.election import Election

_RETRY_SKIPPING = 8


class Purchases(NamedTuple):
    share: Fraction
    """What each voter held at the start."""
    payments: dict[int, Fraction]
    """By project, in the order of buying: what each supporter paid, unless they ran short."""


def equal_shares(election: Election, order: Sequence[int], share: Fraction) -> Purchases:
    """Among the projects in `order`, which breaks ties."""
    return _Count(election, order, share, looks_ahead=False).purchases()


def raised_shares(election: Election, order: Sequence[int], start: Fraction) -> Purchases | None:
    """The last count before one overspends, with shares of `start` + 1, `start` + 2 and so on.

    None if the first does. The projects in `order` must together cost more than the budget.
    """
    last, share, fruitless = None, start + 1, 0
    while True:
        # Among thousands of voters somebody runs short at every raise, so looking ahead is waste.
        looks_ahead = fruitless < _RETRY_SKIPPING or fruitless % _RETRY_SKIPPING == 0
        count = _Count(election, order, share, looks_ahead)
        if election.cost(count.purchases().payments) > election.total:
            return None if last is None else equal_shares(election, order, last)
        last = share + int(count.same_for)
        share, fruitless = last + 1, 0 if count.same_for else fruitless + 1


class _Bid(NamedTuple):
    rate: Fraction
    """At most the project's highest payment over its price. It only rises as money is spent."""
    place: int
    project: int
    growth: Fraction


class _Count:
    """Money is held for one part of a voter, in whole numbers over a common denominator."""

    def __init__(
        self, election: Election, order: Sequence[int], share: Fraction, looks_ahead: bool
    ) -> None:
        self._election, self._order, self._share = election, order, share
        self._denominator = share.denominator * election.parts
        self._balances = np.full(len(election.weights), share.numerator, dtype=object)
        self._growths = np.full(len(election.weights), share.denominator, dtype=object)
        self.same_for: float = inf if looks_ahead else 0
        """How many more raises are sure to buy the same. At 0, growths are no longer kept."""

    def purchases(self) -> Purchases:
        prices, support = self._election.prices, self._election.support
        payments = {project: Fraction() for project in self._order if not prices[project]}
        bids = [
            _Bid(Fraction(1, support[project]), place, project, Fraction())
            for place, project in enumerate(self._order)
            if prices[project]
        ]
        heapify(bids)
        while bids:
            bid = self._revised(bids[0])
            if bid and bid.rate > bids[0].rate:
                heapreplace(bids, bid)
                continue
            heappop(bids)
            if bid:
                for rival in bids if self.same_for else ():
                    if rival.growth < bid.growth:
                        self._keep_open(rival.rate - bid.rate, rival.growth - bid.growth)
                price = prices[bid.project]
                self._pay(bid.project, bid.rate * price, bid.growth * price)
                payments[bid.project] = bid.rate * price * self._election.parts
        return Purchases(self._share, payments)

    def _revised(self, bid: _Bid) -> _Bid | None:
        """Those short at this rate give all they have, and the others make up the price.

        The rate stays only if it was right. None if the supporters cannot afford the project.
        """
        election, scale = self._election, self._denominator
        price, rows = election.prices[bid.project], election.supporters[bid.project]
        short = rows[self._balances[rows] < ceil(bid.rate * price * scale)]
        weights = election.weights[short]
        missing = price - Fraction(weights.dot(self._balances[short]) or 0, scale)
        growth = -Fraction(weights.dot(self._growths[short]) or 0 if self.same_for else 0, scale)
        if len(short) == len(rows):
            self._keep_open(missing, growth)
            return None
        others = (election.support[bid.project] - weights.sum()) * price
        return _Bid(missing / others, bid.place, bid.project, growth / others)

    def _pay(self, project: int, payment: Fraction, growth: Fraction) -> None:
        rows = self._election.supporters[project]
        scale = lcm(self._denominator, payment.denominator, growth.denominator)
        factor, self._denominator = scale // self._denominator, scale
        self._balances *= factor
        left = self._balances[rows] - int(payment * scale)
        self._balances[rows] = np.maximum(left, 0)
        if self.same_for:
            self._growths *= factor
            growths = self._growths[rows] - int(growth * scale)
            for gap, change in set(zip(left, growths, strict=True)):
                self._keep_open(abs(gap), -change if gap < 0 else change)
            self._growths[rows] = np.where(left < 0, 0, growths)

    def _keep_open(self, gap: Fraction | int, growth: Fraction | int) -> None:
        """The count rests on this gap, so raises can be skipped only until it would close."""
        if growth < 0:
            self.same_for = min(self.same_for, max(-(gap // growth) - 1, 0))
