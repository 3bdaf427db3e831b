"""A budget vote in progress."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Self

from regretless import names
from regretless.errors import RegretlessError
from regretless.funding.election import Amount, Election, exact
from regretless.funding.result import BUDGET_RULES, EQUAL_SHARES, BudgetResult, budget_result
from regretless.weights import checked_weight, checked_weights

MAX_PROJECTS = 1000


class Budget:
    """Chooses which priced projects to fund, from the projects that each voter approves.

    `prices`: by name, for up to 1,000 projects. A float counts as the decimal that it prints as.
        Their order breaks a tie in both price and support, and the result says if it did.
    `total`: the money that there is.
    `voters`: up to `MAX_VOTERS` names. Each holds a share, even if silent.
    `rule`: "equal-shares", under which 40% of the voters direct about 40% of the money, or
        "greedy", which funds the most approved that still fit.
    `voter_weight`: by voter name, how many people they count as. Otherwise they count as one.

    A call that raises `RegretlessError` has changed nothing. Not safe to share between threads.
    """

    def __init__(
        self,
        prices: Mapping[str, Amount],
        total: Amount,
        voters: Iterable[str] = (),
        rule: str = EQUAL_SHARES,
        *,
        voter_weight: Mapping[str, float] | None = None,
    ) -> None:
        if not hasattr(prices, "items") or not len(prices):
            raise RegretlessError("Give the projects as a mapping from each name to its price.")
        if not isinstance(rule, str) or rule not in BUDGET_RULES:
            raise RegretlessError(f"Unknown rule {rule!r}. Choose {' or '.join(BUDGET_RULES)}.")
        if names.checked_number(total, "total") <= 0:
            raise RegretlessError(f"total must be more than 0. Got {total!r}.")
        self._total, self._rule = exact(total), rule
        self._prices: dict[str, Fraction] = {}
        for name, price in prices.items():
            self.add_option(name, price)
        joined = names.checked_names(voters, "voter", names.MAX_VOTERS)
        self._said: dict[str, list[frozenset[str]]] = {voter: [] for voter in joined}
        self._weights = checked_weights(voter_weight, self._said)

    @property
    def options(self) -> tuple[str, ...]:
        """The names of the projects, in listed order."""
        return tuple(self._prices)

    @property
    def prices(self) -> dict[str, float]:
        """By project, in listed order."""
        return {name: float(price) for name, price in self._prices.items()}

    @property
    def total(self) -> float:
        """The money that there is."""
        return float(self._total)

    @property
    def rule(self) -> str:
        """Either "equal-shares" or "greedy"."""
        return self._rule

    @property
    def voters(self) -> tuple[str, ...]:
        """In the order in which they joined."""
        return tuple(self._said)

    def approve(self, voter: str, projects: str | Iterable[str]) -> None:
        """Make `projects` all that `voter` would fund, and add the voter if they are new."""
        if hasattr(projects, "keys"):  # {"Pond": False} would approve the pond.
            kind = type(projects).__name__
            raise RegretlessError(f"Give the projects as a list of names, not as a {kind}.")
        one_name = isinstance(projects, str) or not isinstance(projects, Iterable)
        ballot = frozenset(map(self._check_option, [projects] if one_name else projects))
        if names.checked_name(voter, "voter") not in self._said:
            self.add_voter(voter)
        self._said[voter].append(ballot)

    def retract(self, voter: str, statement: int = -1) -> None:
        """Take back an `approve` from `voter`: the last, or the `statement` so indexed."""
        said = self._said[self._check_voter(voter)]
        names.check_statement(voter, statement, len(said))
        del said[statement]

    def approved(self, voter: str) -> tuple[str, ...]:
        """Returns the projects that `voter` would fund, in listed order."""
        said = self._said[self._check_voter(voter)]
        return tuple(name for name in self._prices if said and name in said[-1])

    def add_option(self, name: str, price: Amount) -> None:
        """Add the project `name` at the end, at `price`. Nobody has approved it."""
        if names.checked_name(name, "project") in self._prices:
            raise RegretlessError(f"The project {name!r} is repeated.")
        names.check_room(len(self._prices) + 1, "project", MAX_PROJECTS)
        if names.checked_number(price, f"The price of {name!r}") < 0:
            raise RegretlessError(f"The price of {name!r} must not be negative. Got {price!r}.")
        self._prices[name] = exact(price)

    def remove_option(self, name: str) -> None:
        """Remove the project `name`, with its approvals."""
        if self.options == (self._check_option(name),):
            raise RegretlessError("A budget needs at least one project.")
        del self._prices[name]
        for said in self._said.values():
            said[:] = [ballot - {name} for ballot in said]

    def add_voter(self, name: str, weight: float = 1) -> None:
        """Add the voter `name`, who counts as `weight` people from now on, even if silent."""
        names.check_newcomer(name, self._said)
        if checked_weight(name, weight) != 1:
            self._weights[name] = float(weight)
        self._said[name] = []

    def remove_voter(self, name: str) -> None:
        """Remove the voter `name`, with all that they said."""
        del self._said[self._check_voter(name)]
        self._weights.pop(name, None)

    def result(self) -> BudgetResult:
        """Returns the `BudgetResult` of the ballots so far. One more can change all of it."""
        numbers = {name: number for number, name in enumerate(self._prices)}
        ballots = (
            ([numbers[name] for name in said[-1]] if said else [], self._weights.get(voter, 1))
            for voter, said in self._said.items()
        )
        election = Election.of(list(self._prices.values()), self._total, ballots)
        return budget_result(self.options, election, BUDGET_RULES[self._rule], election.priority)

    def to_json(self) -> str:
        """Save the prices, the rule, the voters and every ballot that stands.

        Returns JSON text with a format number, which `from_json` opens in this and later releases.
        """
        from regretless import saving

        projects = [{"name": name, "price": str(price)} for name, price in self._prices.items()]
        voters = [
            {"name": voter, "weight": self._weights.get(voter, 1), "said": list(map(sorted, said))}
            for voter, said in self._said.items()
        ]
        terms = {"total": str(self._total), "rule": self._rule}
        return saving.written("Budget", terms | {"projects": projects, "voters": voters})

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """Resume from `text`, which `to_json` wrote.

        Returns a budget with the same result. Raises `RegretlessError` if the text is damaged, of
        another kind of vote or from a newer release.
        """
        from regretless import saving

        with saving.opened("Budget", text) as saved:
            names.check_distinct((each["name"] for each in saved["projects"]), "project")
            prices = {each["name"]: Fraction(each["price"]) for each in saved["projects"]}
            budget = cls(prices, Fraction(saved["total"]), rule=saved["rule"])
            for voter in saved["voters"]:
                budget.add_voter(voter["name"], voter["weight"])
                for ballot in voter["said"]:
                    budget.approve(voter["name"], ballot)
        return budget

    def _check_option(self, name: object) -> str:
        return names.known_name(name, self._prices, "project")

    def _check_voter(self, name: object) -> str:
        return names.known_name(name, self._said, "voter")
