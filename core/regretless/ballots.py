"""What each voter has said, and the order that follows from it."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import chain, compress
from typing import Any, Self

from regretless import names
from regretless.errors import Contradiction, RegretlessError, StaleQuestion
from regretless.orders import Order, OrderConflict
from regretless.weights import checked_weight, checked_weights

Ranking = Sequence[str | Set[str]]
"""Best first. A set is a tie."""


@dataclass(frozen=True)
class _Statement:
    """The arguments of `Order.with_ranking` and `without`, by option ids. None is reused."""

    tiers: list[list[int]]
    over: Sequence[int] = ()
    under: Sequence[int] = ()
    cannot: Sequence[int] = ()
    """Never to be given to this voter. It is no part of their order."""
    aside: Sequence[int] = ()

    def saved(self) -> dict[str, Any]:
        return {
            key: value
            for key, value in vars(self).items()
            if value or key in ("tiers", "over", "under")
        }

    @property
    def options(self) -> list[int]:
        return list(chain(*self.tiers, self.over, self.under, self.cannot, self.aside))

    def added_to(self, order: Order, index: dict[int, int]) -> Order:
        return order.with_ranking(
            [[index[option] for option in tier] for tier in self.tiers],
            over=[index[option] for option in self.over],
            under=[index[option] for option in self.under],
        ).without([index[option] for option in self.aside])


class Ballots:
    """Checks every name and statement before it changes anything."""

    def __init__(
        self, options: Iterable[str], voters: Iterable[str], weights: Mapping[str, float] | None
    ) -> None:
        listed = names.checked_options(options)
        self._next_id = len(listed)
        self._set_options({name: id_ for id_, name in enumerate(listed)})
        joined = names.checked_names(voters, "voter", names.MAX_VOTERS)
        self.orders = dict.fromkeys(joined, Order.empty(len(listed)))
        self.weights = checked_weights(weights, self.orders)
        """Of the voters who do not weigh 1."""
        self._said: dict[str, list[_Statement]] = {}
        """Nothing is kept for a voter whose order was set whole, until they add to it."""

    def index(self, option: str) -> int:
        return self._index[self._id(option)]

    def order(self, voter: str) -> Order:
        return self.orders[names.known_name(voter, self.orders, "voter")]

    def tell(self, voter: str, ranking: Ranking, rest: str) -> None:
        if rest not in ("unknown", "below", "above"):
            raise RegretlessError(f"rest must be 'unknown', 'below' or 'above'. Got {rest!r}.")
        names.check_ordered(ranking)
        places = [_tier(place) for place in ranking]
        tiers = [[self._id(option) for option in place] for place in places]
        ranked = {option for tier in tiers for option in tier}
        if len(ranked) < sum(map(len, tiers)):
            names.check_distinct((option for place in places for option in place), "option")
        others = [option for option in self._index if option not in ranked]
        over, under = (others if rest == side else () for side in ("below", "above"))
        self._record(voter, _Statement(tiers, over, under))

    def abstain(self, voter: str, options: Iterable[str]) -> None:
        self._record(voter, _Statement([], aside=self._id_set(options)))

    def answer(self, voter: str, options: Sequence[str], favourite: str | Set[str]) -> None:
        names.check_distinct(options, "option")
        gone = [name for name in options if name not in self._ids]
        if gone or voter not in self.orders:
            raise StaleQuestion(
                f"That question is stale: {[*gone, voter][0]!r} is not in the vote."
            )
        favourites = _tier(favourite)
        for option in favourites:
            if option not in options:
                raise RegretlessError(f"{option!r} is not one of the options in the question.")
        shown = [self.index(option) for option in options]
        if self.orders[voter].at_least[shown][:, shown].all(axis=1).any():
            raise StaleQuestion(f"That question is stale: the answer of {voter!r} is known.")
        others = [self._id(option) for option in options if option not in favourites]
        self._record(voter, _Statement([[self._id(option) for option in favourites]], others))

    def place(self, voter: str, places: Sequence[Sequence[str]], over: Sequence[str]) -> None:
        tiers = [[self._id(option) for option in _tier(set(place))] for place in places]
        names.check_distinct(chain(*places, over), "option")
        self._record(voter, _Statement(tiers, [self._id(option) for option in over]))

    def rule_out(self, voter: str, options: Iterable[str]) -> None:
        self._record(voter, _Statement([], cannot=self._id_set(options)))

    def ruled_out(self, voter: str) -> list[int]:
        ids = chain.from_iterable(statement.cannot for statement in self._said.get(voter, ()))
        return [self._index[id_] for id_ in ids if id_ in self._index]

    def set_order(self, voter: str, order: Order) -> None:
        if not isinstance(order, Order) or len(order.rows) != len(self.options):
            raise RegretlessError("A ballot is an Order over the options of the vote.")
        if names.checked_name(voter, "voter") not in self.orders:
            self.add_voter(voter)
        self.orders[voter] = order
        self._said.pop(voter, None)

    def retract(self, voter: str, statement: int) -> None:
        self.order(voter)
        said = self._statements(voter)
        names.check_statement(voter, statement, len(said))
        del said[statement]
        self.orders[voter], self._said[voter] = self._replayed(said), said

    def add_option(self, name: str) -> None:
        names.checked_options((*self.options, name))
        self._set_options({**self._ids, name: self._next_id})
        self._next_id += 1
        for voter, order in self.orders.items():
            self.orders[voter] = order.with_new_option()

    def remove_option(self, name: str) -> None:
        gone = self.index(name)
        kept = [option for option in range(len(self.options)) if option != gone]
        names.checked_options(self.options[option] for option in kept)
        self._set_options({option: id_ for option, id_ in self._ids.items() if option != name})
        for voter, order in self.orders.items():
            self.orders[voter] = order.among(kept)

    def add_voter(self, name: str, weight: float = 1) -> None:
        names.check_newcomer(name, self.orders)
        if checked_weight(name, weight) != 1:
            self.weights[name] = float(weight)
        self.orders[name] = Order.empty(len(self.options))

    def remove_voter(self, name: str) -> None:
        self.order(name)
        del self.orders[name]
        self._said.pop(name, None)
        self.weights.pop(name, None)

    def saved(self) -> dict[str, Any]:
        """The `options` and `voters` of a saved vote."""
        name_of = {id_: name for name, id_ in self._ids.items()}
        return {
            "options": [name_of.get(id_) for id_ in range(self._next_id)],
            "voters": [
                {"name": voter, "said": [said.saved() for said in self._statements(voter)]}
                | ({"weight": self.weights[voter]} if voter in self.weights else {})
                for voter in self.orders
            ],
        }

    @classmethod
    def restored(cls, options: Sequence[str | None], voters: Sequence[dict[str, Any]]) -> Self:
        weights = {voter["name"]: voter["weight"] for voter in voters}
        ballots = cls([o for o in options if o is not None], [v["name"] for v in voters], weights)
        ballots._set_options({name: id_ for id_, name in enumerate(options) if name is not None})
        ballots._next_id = len(options)
        for voter in voters:
            name, said = voter["name"], [_Statement(**fields) for fields in voter["said"]]
            for named in (statement.options for statement in said):
                if len(set(named)) < len(named) or max(named, default=0) >= len(options):
                    raise RegretlessError(f"{name!r} ranks an option twice, or an unknown one.")
            try:
                ballots.orders[name], ballots._said[name] = ballots._replayed(said), said
            except OrderConflict:
                raise RegretlessError(f"The answers of {name!r} contradict each other.") from None
        return ballots

    def _statements(self, voter: str) -> list[_Statement]:
        if voter in self._said:
            return self._said[voter]
        # An order that was set whole is spelled out, an option at a time.
        order, ids = self.orders[voter], list(self._index)
        if order == Order.empty(len(ids)):
            return []
        said = Order(order.rows)
        statements = [
            _Statement([list(compress(ids, tied))], list(compress(ids, below)))
            for tied, below, row in zip(said.tied, said.above, said.rows, strict=True)
            if row.bit_count() > 1
        ]
        if order.aside:
            statements.append(_Statement([], aside=[ids[option] for option in order.set_aside]))
        return statements

    def _replayed(self, said: Sequence[_Statement]) -> Order:
        # Options removed since then still link the others, so the replay includes them.
        index = dict(self._index)
        for statement in said:
            for option in statement.options:
                index.setdefault(option, len(index))
        order = Order.empty(len(index))
        for statement in said:
            order = statement.added_to(order, index)
        return order.among(range(len(self.options)))

    def _record(self, voter: str, statement: _Statement) -> None:
        for option in self.order(voter).set_aside:
            if any(self._ids[name := self.options[option]] in tier for tier in statement.tiers):
                raise RegretlessError(f"{voter!r} has no opinion on {name!r}. Retract that first.")
        try:
            order = statement.added_to(self.order(voter), self._index)
        except OrderConflict as conflict:
            first, second = self.options[conflict.first], self.options[conflict.second]
            raise Contradiction(voter, first, second, conflict.tied) from None
        self._said[voter] = self._statements(voter)
        self._said[voter].append(statement)
        self.orders[voter] = order

    def _id_set(self, options: str | Iterable[str]) -> list[int]:
        if isinstance(options, Mapping) or not isinstance(options, Iterable):
            raise RegretlessError(f"Give the options as a list of names. Got {options!r}.")
        return sorted(set(map(self._id, [options] if isinstance(options, str) else options)))

    def _id(self, option: str) -> int:
        return self._ids[names.known_name(option, self._ids, "option")]

    def _set_options(self, ids: dict[str, int]) -> None:
        self._ids = ids
        self._index = {id_: index for index, id_ in enumerate(ids.values())}
        self.options: tuple[str, ...] = tuple(ids)


def _tier(place: str | Set[str]) -> list[str]:
    if isinstance(place, str):
        return [place]
    if not isinstance(place, Set) or not place:
        raise RegretlessError(f"Expected an option's name or a set of tied names. Got {place!r}.")
    return sorted(place, key=str)
