"""An availability poll in progress."""

from collections.abc import Collection, Iterable, Mapping
from typing import Literal, Self

import numpy as np

from regretless import names
from regretless.availability.asking import questions
from regretless.availability.grid import MARKS, MAYBE, NO, UNKNOWN, YES, MarkGrid
from regretless.availability.result import AvailabilityResult, result_of
from regretless.choice.chooser import Question, check_question
from regretless.errors import RegretlessError, StaleQuestion
from regretless.weights import checked_absent, checked_weight, checked_weights

Names = str | Iterable[str]


class Availability:
    """Finds the option that suits most people: fewest "no" wins, then fewest "if need be".

    `options`: 2 to `MAX_OPTIONS` names, such as times. Their order breaks ties.
    `voters`: up to `MAX_VOTERS` names.
    `voter_weight`: by voter name, how many people they count as. Otherwise they count as one.

    A call that raises `RegretlessError` has changed nothing. Not safe to share between threads.
    """

    def __init__(
        self,
        options: Iterable[str],
        voters: Iterable[str] = (),
        *,
        voter_weight: Mapping[str, float] | None = None,
    ) -> None:
        self._options = names.checked_options(options)
        joined = names.checked_names(voters, "voter", names.MAX_VOTERS)
        self._said: dict[str, list[dict[str, int]]] = {voter: [] for voter in joined}
        self._weights = checked_weights(voter_weight, self._said)
        self._rows = dict.fromkeys(joined, bytes([UNKNOWN]) * len(self._options))

    @property
    def options(self) -> tuple[str, ...]:
        """In listed order, which breaks ties."""
        return self._options

    @property
    def voters(self) -> tuple[str, ...]:
        """In the order in which they joined."""
        return tuple(self._said)

    def tell(self, voter: str, *, yes: Names = (), maybe: Names = (), no: Names = ()) -> None:
        """Mark any options as `yes`, `maybe` or `no` for `voter`, in place of earlier marks."""
        self._check_voter(voter)
        self._record(voter, self._checked_marks({YES: yes, MAYBE: maybe, NO: no}))

    def answer(self, question: Question, no: Names = (), maybe: Names = ()) -> None:
        """Mark the options of `question` as `no`, as `maybe` (if need be), or else as yes."""
        check_question(question)
        voter, shown = question.voter, question.options
        gone = [name for name in shown if name not in self._options]
        if gone or voter not in self._said:
            raise StaleQuestion(
                f"That question is stale: {[*gone, voter][0]!r} is not in the vote."
            )
        marks = self._checked_marks({MAYBE: maybe, NO: no})
        if stray := [name for name in marks if name not in shown]:
            raise RegretlessError(f"{stray[0]!r} is not one of the options in the question.")
        if self.marks(voter).keys() >= set(shown):
            raise StaleQuestion(f"That question is stale: the answer of {voter!r} is known.")
        self._record(voter, dict.fromkeys(shown, YES) | marks)

    def retract(self, voter: str, statement: int = -1) -> None:
        """Take back a `tell` or `answer` from `voter`: the last, or the `statement` so indexed."""
        self._check_voter(voter)
        said = self._said[voter]
        names.check_statement(voter, statement, len(said))
        del said[statement]
        self._replay(voter)

    def marks(self, voter: str) -> dict[str, str]:
        """Returns "yes", "maybe" or "no" by option, for those that `voter` has marked."""
        self._check_voter(voter)
        row = zip(self._options, self._rows[voter], strict=True)
        return {option: MARKS[mark] for option, mark in row if mark != UNKNOWN}

    def add_option(self, name: str) -> None:
        """Add the option `name` at the end. Nobody has marked it."""
        self._set_options(names.checked_options((*self._options, name)))

    def remove_option(self, name: str) -> None:
        """Remove the option `name`, with its marks."""
        self._check_option(name)
        self._set_options(names.checked_options(x for x in self._options if x != name))

    def add_voter(self, name: str, weight: float = 1) -> None:
        """Add the voter `name`, who counts as `weight` people from now on, even if silent."""
        names.check_newcomer(name, self._said)
        if checked_weight(name, weight) != 1:
            self._weights[name] = float(weight)
        self._said[name] = []
        self._replay(name)

    def remove_voter(self, name: str) -> None:
        """Remove the voter `name`, with all that they said."""
        self._check_voter(name)
        del self._said[name], self._rows[name]
        self._weights.pop(name, None)

    def next_question(
        self, *, voter: str | None = None, exclude: Collection[str] = (), absent: int = 0
    ) -> Question | None:
        """The options that one voter should mark next, among those that can still win.

        Ask only `voter`, never those in `exclude`, and allow for `absent` more who may yet join.
        Returns a `Question`, or None if the poll is settled, if nobody allowed can change it, or if
        that one voter is not needed until others have answered.
        """
        excluded = names.checked_exclusions(exclude, self._said, voter)
        grid, voters = self._grid(absent), self.voters
        if not voters or grid.is_settled:
            return None
        shown, worth = questions(grid, np.array([name not in excluded for name in voters]))
        row = int(worth.argmax()) if voter is None else voters.index(voter)
        options = tuple(self._options[option] for option in np.flatnonzero(shown[row]))
        return Question(voters[row], options, float(worth[row])) if options else None

    def stop_reason(self, *, absent: int = 0) -> Literal["certain"] | None:
        """Returns "certain" once nothing can beat the winner, even with `absent` more voters."""
        return "certain" if self._grid(absent).is_settled else None

    def max_regret(self, *, absent: int = 0) -> float:
        """How many more people another option may turn out to suit than the winner does.

        Returns an exact figure, which allows for `absent` more voters.
        """
        return float(self._grid(absent).regrets.min())

    def result(self, *, absent: int = 0) -> AvailabilityResult:
        """Returns the best choice so far and all counts, with `absent` more silent voters."""
        return result_of(self._options, self._grid(absent))

    def to_json(self) -> str:
        """Save the options, the voters and every answer that stands.

        Returns JSON text with a format number, which `from_json` opens in this and later releases.
        """
        from regretless import saving

        def listed(marks: dict[str, int]) -> dict[str, list[str]]:
            return {name: [x for x in marks if MARKS[marks[x]] == name] for name in MARKS}

        voters = [
            {"name": voter, "weight": self._weights.get(voter, 1), "said": list(map(listed, said))}
            for voter, said in self._said.items()
        ]
        return saving.written("Availability", {"options": self._options, "voters": voters})

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """Resume from `text`, which `to_json` wrote.

        Returns a poll that asks what the saved one would have asked. Raises `RegretlessError` if
        the text is damaged, of another kind of vote or from a newer release.
        """
        from regretless import saving

        with saving.opened("Availability", text) as saved:
            poll = cls(saved["options"])
            for voter in saved["voters"]:
                poll.add_voter(voter["name"], voter["weight"])
                for marks in voter["said"]:
                    poll.tell(voter["name"], **marks)
        return poll

    def _grid(self, absent: int) -> MarkGrid:
        marks = np.frombuffer(b"".join(self._rows.values()), np.uint8)
        weights = np.array([self._weights.get(voter, 1.0) for voter in self._rows])
        return MarkGrid(marks.reshape(-1, len(self._options)), weights, checked_absent(absent))

    def _checked_marks(self, given: Mapping[int, Names]) -> dict[str, int]:
        marks: dict[str, int] = {}
        for mark, listed in given.items():
            if hasattr(listed, "keys"):  # {"Tue": False} would mark Tuesday.
                kind = type(listed).__name__
                raise RegretlessError(
                    f"Give each mark's options as a list of names, not as a {kind}."
                )
            one_name = isinstance(listed, str) or not isinstance(listed, Iterable)
            for option in [listed] if one_name else listed:
                if marks.setdefault(self._check_option(option), mark) != mark:
                    raise RegretlessError(f"The option {option!r} has two different marks.")
        return marks

    def _record(self, voter: str, marks: dict[str, int]) -> None:
        self._said[voter].append(marks)
        self._replay(voter)

    def _replay(self, voter: str) -> None:
        marks = {option: mark for said in self._said[voter] for option, mark in said.items()}
        self._rows[voter] = bytes(marks.get(option, UNKNOWN) for option in self._options)

    def _set_options(self, options: tuple[str, ...]) -> None:
        self._options = options
        for voter, said in self._said.items():
            said[:] = [{x: marks[x] for x in options if x in marks} for marks in said]
            self._replay(voter)

    def _check_option(self, name: object) -> str:
        return names.known_name(name, self._options, "option")

    def _check_voter(self, name: object) -> None:
        names.known_name(name, self._said, "voter")
