"""Learns what each member wants from a catalogue, by comparing whole configurations."""

import sys
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, Self

import numpy as np

from regretless.configuration.answers import (
    Answers,
    Comparison,
    Shown,
    comparisons_from,
    first_new_question,
)
from regretless.configuration.catalogue import Catalogue, Configuration
from regretless.configuration.sampling import Sampler
from regretless.configuration.setwise import Setwise
from regretless.configuration.sharing import asking_order
from regretless.configuration.shortlist import draw_shortlist
from regretless.configuration.space import Point
from regretless.errors import RegretlessError

Options = Sequence[Mapping[str, str]]


@dataclass(frozen=True)
class ConfigurationQuestion:
    """Asks `voter` which of `options`, each a value by attribute, they like best."""

    voter: str
    options: tuple[Configuration, ...]


@dataclass
class _Member:
    answers: Answers = ()
    seen: set[Shown] = field(default_factory=set)


class Configurator:
    """Learns what each of `voters` wants from `catalogue`, by comparing whole configurations.

    `max_choices`: the configurations in one question, from 2 to 4.
    `seed`: fixes the sampling, and with it the questions.
    `method`: "sampler" (posterior sampling) or "setwise" (setwise max-margin, after Teso, Passerini
        and Viappiani, IJCAI 2016).
    `share`: whether members borrow from like-minded ones.
    `tune`: whether "setwise" is retuned by cross-validation.
    `seconds`: the time after which one solve returns its best so far.
    """

    def __init__(
        self,
        catalogue: Catalogue,
        voters: Iterable[str] = (),
        max_choices: int = 2,
        seed: int = 0,
        *,
        method: Literal["sampler", "setwise"] = "sampler",
        share: bool = True,
        tune: bool = False,
        seconds: float = 2.0,
    ) -> None:
        if not isinstance(catalogue, Catalogue):
            raise RegretlessError("The first argument must be a Catalogue.")
        if not isinstance(max_choices, int) or not 2 <= max_choices <= 4:
            raise RegretlessError(f"max_choices must be 2, 3 or 4, not {max_choices!r}.")
        if method not in ("sampler", "setwise"):
            raise RegretlessError(f'The method must be "sampler" or "setwise", not {method!r}.')
        if tune and method != "setwise":
            raise RegretlessError('Only the method "setwise" can be tuned.')
        if not seconds > 0:
            raise RegretlessError(f"seconds must be above 0, not {seconds!r}.")
        if isinstance(voters, str):
            raise RegretlessError("voters must be a list of names, not one name.")
        self.catalogue, self._space = catalogue, catalogue._space
        self._size, self._share, self._seconds = max_choices, share, seconds
        self._seed = int(seed) % 2**64
        self._method = (
            Sampler(self._space, max_choices, self._seed)
            if method == "sampler"
            else Setwise(self._space, max_choices, seconds, tune=tune)
        )
        self._settings = {
            "max_choices": max_choices,
            "seed": self._seed,
            "method": method,
            "share": bool(share),
            "tune": bool(tune),
            "seconds": min(float(seconds), sys.float_info.max),  # JSON has no infinity.
        }
        self._members: dict[str, _Member] = {}
        self._log: list[tuple[str, Comparison]] = []
        self._told: list[tuple[str, list[Point], Point | None]] = []
        for voter in voters:
            self.add_voter(voter)

    @property
    def voters(self) -> tuple[str, ...]:
        """The names of the voters, in the order in which they joined."""
        return tuple(self._members)

    def add_voter(self, voter: str) -> None:
        """Add `voter`, of whom nothing is known yet."""
        if voter in self._members:
            raise RegretlessError(f"{voter!r} is already a voter.")
        self._members[voter] = _Member()

    def remove_voter(self, voter: str) -> None:
        """Remove `voter`, and forget whatever others borrowed from them."""
        self._member(voter)
        del self._members[voter]
        self._log = [entry for entry in self._log if entry[0] != voter]
        self._told = [entry for entry in self._told if entry[0] != voter]

    def tell(self, voter: str, options: Options, favourite: Mapping[str, str] | None) -> None:
        """Record the `favourite` of `voter` among `options`; None for "no preference"."""
        member = self._member(voter)
        shown = [self.catalogue._point(option) for option in options]
        if len(shown) < 2 or len(set(shown)) < len(shown):
            raise RegretlessError("An answer compares two or more different configurations.")
        picked = None if favourite is None else self.catalogue._point(favourite)
        if picked is not None and picked not in shown:
            raise RegretlessError(f"{favourite} is not one of the options shown.")
        comparisons = comparisons_from(shown, picked)
        member.answers += tuple(comparisons)
        member.seen.add(frozenset(shown))
        self._log += [(voter, comparison) for comparison in comparisons]
        self._told.append((voter, shown, picked))

    def answer(self, question: ConfigurationQuestion, favourite: Mapping[str, str] | None) -> None:
        """Record the `favourite` among the options of `question`; None for "no preference"."""
        self.tell(question.voter, question.options, favourite)

    def next_question(
        self, *, voter: str | None = None, skipped: Iterable[Options] = ()
    ) -> ConfigurationQuestion | None:
        """Choose a question for `voter`, or for whoever is most worth asking.

        Returns one that was neither answered nor among the `skipped`, or None if no other is left.
        """
        unwanted = {frozenset(map(self.catalogue._point, options)) for options in skipped}
        self._pool_answers()
        for candidate in self._asking_order() if voter is None else [voter]:
            if points := self._question(candidate, self._member(candidate).seen | unwanted):
                options = tuple(map(self.catalogue._configuration, points))
                return ConfigurationQuestion(candidate, options)
        return None

    def best(self, voter: str) -> Configuration:
        """Returns the best configuration for `voter` so far: an estimate, without a guarantee."""
        self._pool_answers()
        taste = self._method.taste(voter, self._member(voter).answers)
        point = self._space.best(taste, seconds=self._seconds)
        return self.catalogue._configuration(point or self.catalogue._example)

    def ranked(self, voter: str, options: Options) -> list[Configuration]:
        """Returns `options` as `voter` would probably rank them: an estimate, like `best`."""
        self._pool_answers()
        points = list(map(self.catalogue._point, options))
        worth = self._space.one_hot(points) @ self._method.taste(voter, self._member(voter).answers)
        return [self.catalogue._configuration(points[row]) for row in np.argsort(-worth)]

    def shortlist(self, size: int = 8) -> list[Configuration]:
        """Returns up to `size` configurations: the best compromises and each camp's favourite."""
        if not isinstance(size, int) or size < 1:
            raise RegretlessError(f"A shortlist needs a size of 1 or more, not {size!r}.")
        self._pool_answers()
        heard = [member.answers for member in self._members.values() if member.answers]
        sketches = [self._method.sketch(answers) for answers in heard or [()]]
        rng = np.random.default_rng(self._seed)
        points = draw_shortlist(self._space, sketches, size, rng, seconds=self._seconds)
        return [self.catalogue._configuration(p) for p in points or [self.catalogue._example]]

    def to_json(self) -> str:
        """Save the settings and every answer that stands.

        Returns JSON text with a format number, which `from_json` opens in this and later releases.
        """
        from regretless import saving

        named = self.catalogue._configuration
        answers = [
            {"voter": who, "options": list(map(named, shown)), "favourite": best and named(best)}
            for who, shown, best in self._told
        ]
        fields = {"settings": self._settings, "catalogue": self.catalogue._saved()}
        return saving.written("Configurator", fields | {"voters": self.voters, "answers": answers})

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """Resume from `text`, which `to_json` wrote.

        Returns a configurator that asks what the saved one would have asked. Raises
        `RegretlessError` if the text is damaged, of another kind of vote or from a newer release.
        """
        from regretless import saving

        with saving.opened("Configurator", text) as saved:
            catalogue = Catalogue._restored(saved["catalogue"])
            configurator = cls(catalogue, saved["voters"], **saved["settings"])
            for answer in saved["answers"]:
                configurator.tell(**answer)
        return configurator

    def _member(self, voter: str) -> _Member:
        if voter not in self._members:
            raise RegretlessError(f"There is no voter {voter!r}.")
        return self._members[voter]

    def _pool_answers(self) -> None:
        self._method.share(self._log if self._share else ())

    def _asking_order(self) -> Sequence[str]:
        voters, members = self.voters, self._members.values()
        if len(voters) < 2:
            return voters
        sketches = [self._method.sketch(member.answers) for member in members]
        return [voters[i] for i in asking_order(sketches, [len(m.seen) for m in members])]

    def _question(self, voter: str, seen: Collection[Shown]) -> tuple[Point, ...] | None:
        answers = self._members[voter].answers
        if points := self._method.question(voter, answers, seen):
            return points
        # The method's own search may come up empty; only this one proves that nothing is left.
        ranked = self._space.descending(self._method.taste(voter, answers), seconds=self._seconds)
        return first_new_question(ranked, self._size, seen)
