"""A share-out in progress."""

from collections.abc import Collection, Iterable, Mapping, Set
from statistics import geometric_mean
from typing import Literal, Self

import numpy as np

from regretless import fitted, names
from regretless.assignment import asking
from regretless.assignment.places import Places, drawn_lots
from regretless.assignment.result import AssignmentResult, result_of
from regretless.ballots import Ballots, Ranking
from regretless.choice.chooser import Question, check_question
from regretless.choice.visits import next_favourite
from regretless.errors import RegretlessError
from regretless.orders import Order, incomparable, matrices_of
from regretless.turns import Turns
from regretless.weights import check_visit, checked_absent


class Assignment:
    """Gives each voter one option, within its capacity, so that the sum of their places is least.

    As many voters get one as capacities and "can't do" allow. The regret of an assignment is the
    most by which another's sum is less, in any completion of the ballots.

    `options`: 2 to `MAX_OPTIONS` names. Their order decides nothing.
    `voters`: up to `MAX_VOTERS` names. Nor does theirs.
    `capacity`: by option name, how many voters can have it. Otherwise one can.
    `max_choices`: the most options in one question; all if None.
    `seed`: draws the lot between equally good assignments.
    `voter_weight`: by voter name, how many times their place counts. Otherwise it counts once.

    A call that raises `RegretlessError` has changed nothing. Not safe to share between threads.
    """

    def __init__(
        self,
        options: Iterable[str],
        voters: Iterable[str] = (),
        capacity: Mapping[str, int] | None = None,
        *,
        max_choices: int | None = None,
        seed: int = 0,
        voter_weight: Mapping[str, float] | None = None,
    ) -> None:
        self._ballots = Ballots(options, voters, voter_weight)
        if not isinstance(capacity, Mapping | None):
            raise RegretlessError("Give capacity as a mapping from an option's name to a number.")
        self._capacity: dict[str, int] = {}
        for option, room in (capacity or {}).items():
            self.set_capacity(option, room)
        self._max_choices = names.checked_choices(max_choices)
        self._seed = names.checked_seed(seed)
        self._known: Places | None = None

    @property
    def options(self) -> tuple[str, ...]:
        """The names of the options, in listed order."""
        return self._ballots.options

    @property
    def voters(self) -> tuple[str, ...]:
        """The names of the voters, in the order in which they joined."""
        return tuple(self._ballots.orders)

    @property
    def capacity(self) -> dict[str, int]:
        """How many voters can have each option."""
        return {option: self._capacity.get(option, 1) for option in self.options}

    def tell(self, voter: str, ranking: Ranking, rest: str = "unknown") -> None:
        """Add to what `voter` has said a `ranking`, with its `rest`, as `Vote.tell` does."""
        self._changing().tell(voter, ranking, rest)

    def answer(self, question: Question, favourite: str | Set[str]) -> None:
        """Put `favourite` above the other options of `question`, as `Vote.answer` does."""
        check_question(question)
        self._changing().answer(question.voter, question.options, favourite)

    def cannot(self, voter: str, options: str | Iterable[str]) -> None:
        """Never give `voter` any of these `options`. Their places count only the others."""
        self._changing().rule_out(voter, options)

    def retract(self, voter: str, statement: int = -1) -> None:
        """Take back a `tell`, `answer` or `cannot` from `voter`: the last, or that `statement`."""
        self._changing().retract(voter, statement)

    def set_ballot(self, voter: str, order: Order) -> None:
        """Make `order` all that `voter` has said, as `Vote.set_ballot` does."""
        if isinstance(order, Order) and order.aside:
            raise RegretlessError("Sharing out needs a place for every option that can be done.")
        self._changing().set_order(voter, order)

    def set_capacity(self, option: str, capacity: int) -> None:
        """Let up to `capacity` voters have `option`."""
        self._changing().index(option)
        self._capacity[option] = _checked_capacity(option, capacity)

    def add_option(self, name: str, capacity: int = 1) -> None:
        """Add the option `name`, for up to `capacity` voters. It is unknown on every ballot."""
        room = _checked_capacity(name, capacity)
        self._changing().add_option(name)
        self._capacity[name] = room

    def remove_option(self, name: str) -> None:
        """Remove the option `name`. What it implied stays: without B, A > B > C keeps A > C."""
        self._changing().remove_option(name)
        self._capacity.pop(name, None)

    def add_voter(self, name: str, weight: float = 1) -> None:
        """Add the voter `name`, whose place counts `weight` times, even if they are silent."""
        self._changing().add_voter(name, weight)

    def remove_voter(self, name: str) -> None:
        """Remove the voter `name`, with all that they said."""
        self._changing().remove_voter(name)

    def next_question(
        self,
        *,
        voter: str | None = None,
        exclude: Collection[str] = (),
        skipped: Mapping[str, Collection[frozenset[str]]] | None = None,
        last_visit: bool = False,
        expected: int = 0,
        comeback: float = 0,
    ) -> Question | None:
        """Ask someone for their next favourite, where the proof needs it.

        `voter`, `exclude`, `skipped`, `last_visit`, `expected` and `comeback` are as for `Vote`.
        Returns a `Question`, or None if the result is certain or nobody allowed is needed now.
        With `last_visit`, None means that the voter may go.
        """
        check_visit(voter, last_visit, expected, comeback)
        excluded = names.checked_exclusions(exclude, self._ballots.orders, voter)
        skips = names.checked_skips(skipped)
        places, voters = self._places(), self.voters
        allowed = np.array([name not in excluded and voter in (None, name) for name in voters])
        if not (allowed.any() and places.is_open[allowed].any()):
            return None
        coming = max(expected, int((~places.has_said & ~allowed).sum()))
        if last_visit and coming:
            row = int(allowed.argmax())
            needs = allowed * float(
                asking.is_worth_keeping(places, row, coming, comeback, self._seed)
            )
        else:
            reachable = np.array([name not in excluded for name in voters])
            needs = asking.needs(places, allowed, allowed if last_visit else reachable)
        for row in np.lexsort((places.lot[:, -1], -needs))[: np.count_nonzero(needs)].tolist():
            askable = incomparable(places.at_least[row])
            for question in skips.get(voters[row], ()):
                seen = np.isin(self.options, list(question))
                askable &= ~(seen & seen[:, None])
            most = self._max_choices or len(self.options)
            if shown := next_favourite(places.at_least[row], askable, most):
                options = tuple(self.options[option] for option in sorted(shown))
                return Question(voters[row], options, float(needs[row]))
        return None

    def stop_reason(self, *, absent: int = 0) -> Literal["certain"] | None:
        """Returns "certain" at zero regret, unless `absent` more voters may yet take part."""
        if checked_absent(absent) or not self.voters:
            return None
        return "certain" if self._places().is_certain else None

    def max_regret(self) -> float:
        """Returns the exact regret of the assignment in `result`, in places."""
        return self.result().max_regret

    def result(self) -> AssignmentResult:
        """Returns who gets what, from what is known so far."""
        return result_of(self.voters, self.options, self._places())

    def turns_after(self, assignment: Mapping[str, str], turns: Turns) -> Turns:
        """Give more credit in `turns` to those who did worse in `assignment`, and less to the rest.

        An unknown place counts at its best, so holding back earns nothing. Silent voters keep what
        they had. Returns the `Turns` for the next round.
        """
        if not (isinstance(assignment, Mapping) and isinstance(turns, Turns)):
            raise RegretlessError("Give the assignment as in result().assignment, and a Turns.")
        places, index = self._places(), self._ballots.index
        got = {
            voter: places.best[row, index(assignment[voter]) if voter in assignment else -1]
            for row, voter in enumerate(self.voters)
            if places.has_said[row]
        }
        usual = geometric_mean(got.values()) if got else 1
        credits = {
            voter: weight**fitted.CREDIT_KEPT * (got[voter] / usual) ** fitted.CREDIT_FOR_A_PLACE
            for voter, weight in turns.weights(got).items()
        }
        return Turns(turns.credits | credits)

    def to_json(self) -> str:
        """Save the settings and every answer that stands.

        Returns JSON text with a format number, which `from_json` opens in this and later releases.
        """
        from regretless import saving

        settings = {"capacity": self.capacity, "max_choices": self._max_choices, "seed": self._seed}
        return saving.written("Assignment", {"settings": settings, **self._ballots.saved()})

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """Resume from `text`, which `to_json` wrote.

        Returns an assignment that asks what the saved one would have asked. Raises
        `RegretlessError` if the text is damaged, of another kind of vote or from a newer release.
        """
        from regretless import saving

        with saving.opened("Assignment", text) as saved:
            ballots = Ballots.restored(saved["options"], saved["voters"])
            resumed = cls(ballots.options, **saved["settings"])
            resumed._ballots = ballots
        return resumed

    def _changing(self) -> Ballots:
        self._known = None
        return self._ballots

    def _places(self) -> Places:
        if self._known is None:
            ballots, voters, size = self._ballots, self.voters, len(self.options)
            can = np.ones((len(voters), size), np.bool_)
            for row, voter in enumerate(voters):
                if ruled_out := ballots.ruled_out(voter):
                    can[row, ruled_out] = False
            self._known = Places(
                matrices_of(list(ballots.orders.values()), size),
                can,
                np.array(list(self.capacity.values())),
                np.array([ballots.weights.get(voter, 1.0) for voter in voters]),
                drawn_lots(self._seed, voters, self.options),
            )
        return self._known


def _checked_capacity(option: str, room: object) -> int:
    is_whole = isinstance(room, int | np.integer) and not isinstance(room, bool)
    if not (
        is_whole and 1 <= (count := names.checked_number(room, "capacity")) <= names.MAX_VOTERS
    ):
        raise RegretlessError(
            f"The capacity of {option!r} must be a whole number from 1 to {names.MAX_VOTERS:,}. "
            f"Got {room!r}."
        )
    return int(count)
