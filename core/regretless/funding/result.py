"""What a budget pays for, and why each other project lost."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import chain, groupby, permutations, product
from math import factorial, prod
from typing import Any, Literal

import numpy as np

from regretless.display import figure, html_table, plain_fields
from regretless.funding.election import Election
from regretless.funding.equal_shares import Purchases, equal_shares, raised_shares

EQUAL_SHARES, GREEDY = "equal-shares", "greedy"
_MOST_ORDERS, _MOST_TURNS = 24, 50

Cause = Literal[
    "no support", "over budget", "tie", "too few", "spent", "no room", "below threshold", "left out"
]
Counted = tuple[list[int], Purchases | None]
"""What is funded, and what of it was bought with shares."""


@dataclass(frozen=True)
class Loss:
    """Why a project is not funded.

    `cause`: "no support"; "over budget", alone; "tie", lost by the listed order; under Equal Shares
        "too few", if its supporters' whole shares would not pay for it, or "spent", if they went
        on other projects; and otherwise "no room" when its turn came. A file's own terms may
        put it "below threshold", or have it "left out".
    `held`, `left`: under Equal Shares, its supporters' money at the start and at the end.
    `spent_on`: where the difference went, by project, the most first.
    """

    cause: Cause
    held: float | None = None
    left: float | None = None
    spent_on: dict[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class BudgetResult:
    """The outcome of the ballots that were in when `Budget.result` was called.

    `funded`: the projects, in listed order.
    `spent`, `left`: their total price, and the rest of the budget.
    `support`: by project, how many approve it, the most approved first.
    `lost`: a `Loss` for each of the others, in that order.
    `tied`: projects that are funded, or not, only by the listed order of some that are equal in
        price and support. Every such order is tried if there are up to 24, and otherwise some.
    `share`: what each voter held under Equal Shares, once raised. None if no shares were needed.
    `topped_up`: those of `funded` that the shares did not buy, but that still fitted.
    """

    funded: tuple[str, ...]
    spent: float
    left: float
    support: dict[str, float]
    lost: dict[str, Loss]
    tied: tuple[str, ...]
    share: float | None
    topped_up: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        """Returns every field by name, with lists for tuples, ready for `json.dumps`."""
        return plain_fields(self)

    def _repr_html_(self) -> str:
        rows = [
            (name, figure(support), self.lost[name].cause if name in self.lost else "funded")
            for name, support in self.support.items()
        ]
        caption = f"{figure(self.spent)} spent, {figure(self.left)} left."
        return html_table(caption, ("Project", "Support", "Outcome"), rows)


def by_equal_shares(election: Election, order: Sequence[int]) -> Counted:
    if election.cost(order) <= election.total:
        return list(order), None
    share = election.total / election.voters
    bought = raised_shares(election, order, share) or equal_shares(election, order, share)
    return election.filled(order, bought.payments), bought


def by_greed(election: Election, order: Sequence[int]) -> Counted:
    return election.filled(order), None


BUDGET_RULES = {EQUAL_SHARES: by_equal_shares, GREEDY: by_greed}


def budget_result(
    names: Sequence[str],
    election: Election,
    count: Callable[[Election, Sequence[int]], Counted],
    priority: Callable[[int], tuple[int, Fraction]],
    barred: Collection[int] = (),
) -> BudgetResult:
    """`count` is given the projects that anyone approves, by `priority` and then as listed."""
    ranking = sorted(range(len(names)), key=priority)
    order = [x for x in ranking if election.support[x] and x not in barred]
    funded, bought = count(election, order)
    others = _other_orders([list(level) for _, level in groupby(order, priority)])
    tied = {
        x for other in others if other != order for x in {*count(election, other)[0]} ^ {*funded}
    }

    def named(projects: Iterable[int]) -> tuple[str, ...]:
        return tuple(names[project] for project in sorted(projects))

    paid = _paid(election, bought) if bought else {}

    def loss(project: int) -> Loss:
        price, support = election.prices[project], election.support[project]
        if not support or price > election.total:
            return Loss("over budget" if support else "no support")
        if not bought:
            return Loss("tie" if project in tied else "no room")
        rows = election.supporters[project]
        held = bought.share * election.weights[rows].sum() / election.parts
        sums = sorted(((float(x[rows].sum()), names[y]) for y, x in paid.items()), reverse=True)
        spent_on = {name: amount for amount, name in sums if amount}
        cause: Cause = "tie" if project in tied else "too few" if held < price else "spent"
        return Loss(cause, float(held), max(float(held) - sum(spent_on.values()), 0.0), spent_on)

    spent = election.cost(funded)
    return BudgetResult(
        funded=named(funded),
        spent=float(spent),
        left=float(election.total - spent),
        support={names[x]: election.support[x] / election.parts for x in ranking},
        lost={names[x]: loss(x) for x in ranking if x not in funded},
        tied=named(tied),
        share=float(bought.share) if bought else None,
        topped_up=named({*funded} - {*bought.payments}) if bought else (),
    )


def _paid(election: Election, bought: Purchases) -> dict[int, Any]:
    """By project, what the voters of each ballot gave. Floats will do, as it decides nothing."""
    voters = (election.weights / election.parts).astype(float)
    balances, paid = np.full(len(voters), float(bought.share)), {}
    for project, payment in bought.payments.items():
        each = np.zeros(len(voters))
        for worth, rows in election.tiers[project]:
            each[rows] = np.minimum(balances[rows], float(payment * worth))
        balances -= each
        paid[project] = each * voters
    return paid


def _other_orders(levels: Sequence[list[int]]) -> Iterator[list[int]]:
    """The orders in which the projects could have come, had they been listed otherwise."""
    choices: Iterable[Iterable[Sequence[int]]]
    if prod(factorial(len(level)) for level in levels) <= _MOST_ORDERS:
        choices = product(*map(permutations, levels))
    else:
        turns = range(min(max(map(len, levels)), _MOST_TURNS))
        choices = ([x[n % len(x) :] + x[: n % len(x)] for x in levels] for n in turns)
    return (list(chain(*choice)) for choice in choices)
