"""What a budget pays for, and why each other project lost."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, permutations, product
from math import factorial, prod
from typing import Any, Literal

import numpy as np

from regretless.display import figure, html_table, plain_fields
from regretless.funding.election import Election
from regretless.funding.equal_shares import Purchases, equal_shares, raised_shares

EQUAL_SHARES, GREEDY = "equal-shares", "greedy"
BUDGET_RULES = (EQUAL_SHARES, GREEDY)
_MOST_ORDERS = 24

Cause = Literal["no support", "over budget", "tie", "too few", "spent", "no room"]


@dataclass(frozen=True)
class Loss:
    """Why a project is not funded.

    `cause`: "no support"; "over budget", alone; "tie", lost by the listed order; under Equal Shares
        "too few", if its supporters' whole shares would not pay for it, or "spent", if they went
        on other projects; and otherwise "no room" when its turn came.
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


def budget_result(names: Sequence[str], election: Election, rule: str) -> BudgetResult:
    def count(order: Sequence[int]) -> tuple[list[int], Purchases | None]:
        if rule == GREEDY or election.cost(order) <= election.total:
            return election.filled(order), None
        share = election.total / election.voters
        bought = raised_shares(election, order, share) or equal_shares(election, order, share)
        return election.filled(order, bought.payments), bought

    order = election.by_support()
    funded, bought = count(order)
    tied = {x for other in _other_orders(election, order) for x in {*count(other)[0]} ^ {*funded}}
    return explained(names, election, funded, bought, tied)


def explained(
    names: Sequence[str],
    election: Election,
    funded: Collection[int],
    bought: Purchases | None = None,
    tied: Collection[int] = (),
) -> BudgetResult:
    def named(projects: Iterable[int]) -> tuple[str, ...]:
        return tuple(names[project] for project in sorted(projects))

    paid = _paid(election, bought) if bought else {}

    def loss(project: int) -> Loss:
        price, support = election.prices[project], election.support[project]
        if not support or price > election.total:
            return Loss("over budget" if support else "no support")
        if not bought:
            return Loss("tie" if project in tied else "no room")
        held, rows = bought.share * support / election.parts, election.supporters[project]
        sums = sorted(((float(x[rows].sum()), names[y]) for y, x in paid.items()), reverse=True)
        spent_on = {name: amount for amount, name in sums if amount}
        cause: Cause = "tie" if project in tied else "too few" if held < price else "spent"
        return Loss(cause, float(held), max(float(held) - sum(spent_on.values()), 0.0), spent_on)

    ranking = election.by_support()
    ranking += [project for project, support in enumerate(election.support) if not support]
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
        each, rows = np.zeros(len(voters)), election.supporters[project]
        each[rows] = np.minimum(balances[rows], float(payment))
        balances -= each
        paid[project] = each * voters
    return paid


def _other_orders(election: Election, order: Sequence[int]) -> Iterator[list[int]]:
    """Only projects of one price and one support stand where they do by how they were listed."""
    alike = defaultdict(list)
    for project in order:
        alike[election.support[project], election.prices[project]].append(project)
    groups = list(alike.values())
    choices: Iterable[Iterable[Sequence[int]]]
    if prod(factorial(len(group)) for group in groups) <= _MOST_ORDERS:
        choices = product(*map(permutations, groups))
    else:
        turns = range(max(map(len, groups)))
        choices = ([g[n % len(g) :] + g[: n % len(g)] for g in groups] for n in turns)
    return (other for choice in choices if (other := [*chain(*choice)]) != order)
