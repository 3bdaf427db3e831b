"""Votes on listed options whose appeal is assumed to add up over their attributes.

After Benabbou, Di Sabatino Di Diodoro, Perny and Viappiani, SUM 2016.
"""

from collections.abc import Iterable
from typing import Any

from regretless.additive.features import Attributes, Table, checked_attributes, features_of
from regretless.additive.regret import AdditiveState
from regretless.additive.tastes import Tastes, tastes_behind
from regretless.errors import RegretlessError
from regretless.orders import Order
from regretless.regret.bounds import SOLVER_SECONDS
from regretless.rule import ScoredRule
from regretless.solver import Budget
from regretless.vote import Vote
from regretless.winners import Winners


class AdditiveVote(Vote):
    """A `Vote` in which one answer can settle comparisons that were never asked.

    `table` gives each option's attributes, by name; `voters` and all further arguments are those of
    `Vote`. A voter is assumed to give each text value a worth and each number a worth per unit, and
    to rank options by the sum. Every guarantee rests on that assumption, except for voters whose
    own answers refute it: they count as in a plain vote.
    """

    _KIND = "AdditiveVote"

    def __init__(self, table: Table, voters: Iterable[str] = (), *args: Any, **keywords: Any):
        if not hasattr(table, "items"):
            raise RegretlessError("Give the options as a mapping from name to attributes.")
        self._table = {name: checked_attributes(name, row) for name, row in table.items()}
        super().__init__(list(table), voters, *args, **keywords)

    @property
    def non_additive_voters(self) -> tuple[str, ...]:
        """Those whose answers no additive taste explains."""
        self._current()
        return tuple(voter for voter in self.voters if self._tastes[voter] is None)

    def add_option(self, name: str, attributes: Attributes | None = None) -> None:
        """Add the option `name`. Without `attributes`, nothing is inferred about it."""
        checked = checked_attributes(name, attributes or {})
        self._ballots.add_option(name)
        self._table[name] = checked
        self._options_changed()

    def remove_voter(self, name: str) -> None:
        """Remove the voter `name`, with all that they said and all that was inferred."""
        super().remove_voter(name)
        self._tastes.pop(name, None)

    def pairwise_regret(self, option: str, rival: str) -> float | None:
        """The most that `rival` can finish ahead of `option`, over all additive tastes that fit.

        Returns points of the rule: exact under Borda, time permitting, and otherwise a sound upper
        bound. None if the rule has no points.
        """
        if (bound := super().pairwise_regret(option, rival)) is None:
            return None
        pair = self._ballots.index(option), self._ballots.index(rival)
        return min(bound, self._additive_state.thorough_bound(*pair, Budget(SOLVER_SECONDS)))

    def possible_winners(self) -> Winners:
        """The options that come first, alone or level, in some completion of the inferred orders.

        Returns a tuple of names. Unless its `exact` is True, one may need tastes that are not
        additive.
        """
        names = super().possible_winners()
        return Winners(names, len(names) == 1 or names == self.necessary_winners())

    def _check_no_opinion(self) -> None:
        raise RegretlessError(
            "An additive vote infers an opinion on every option, so none is waived."
        )

    def _saved(self) -> dict[str, Any]:
        attributes = {
            option: [{"name": name, "value": value} for name, value in self._table[option].items()]
            for option in self.options
        }
        return super()._saved() | {"attributes": attributes}

    def _restore(self, saved: dict[str, Any]) -> None:
        self._table = {
            option: checked_attributes(option, {cell["name"]: cell["value"] for cell in row})
            for option, row in saved["attributes"].items()
        }
        if self._table.keys() != set(saved["options"]) - {None}:
            raise RegretlessError("The options with attributes are not those of the vote.")
        super()._restore(saved)

    def _known_order(self, voter: str) -> Order:
        said = super()._known_order(voter)
        if said.at_least.sum() == len(self.options):
            tastes = self._silent
        else:
            tastes = tastes_behind(self._features, said, self._tastes.get(voter))
        self._tastes[voter] = tastes
        return tastes.order if tastes else said

    def _new_state(self, rule: ScoredRule) -> AdditiveState:
        self._features = features_of([self._table[name] for name in self.options])
        self._silent = tastes_behind(self._features, Order.empty(len(self.options)))
        self._tastes: dict[str, Tastes | None] = {}
        self._additive_state = AdditiveState(self.options, rule, self.goal, self._tastes)
        return self._additive_state
