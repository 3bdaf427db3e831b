"""The check of a reading against its data: do the ballots that it gives look like rankings?

Almost any table or text can be read in some layout. A wrong reading shows in what comes out.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from regretless_bot.ballotfiles.faults import Unreadable
from regretless_bot.ballotfiles.hints import Hints
from regretless_bot.ballotfiles.option_names import identity

SAMPLE_ROWS = 200  # Enough to judge a reading by. The ballots themselves are all read.
_FEW_ROWS = 5  # With fewer, real ballots may well have no option in common.

WHICH_END = "Say which number is best: --best lowest, or --best highest."
_ADVICE = {
    "best": f"{WHICH_END} If a column is not an option, name it after --ignore. For ones and "
    "zeros that say who can come, use --format availability.",
    "transposed": "If each column is a voter, say --format transposed, and else --format table.",
    "question": "If they are rankings, name a column after --question. If they say who can come, "
    "use --format availability.",
    "format": "If they are ballots, say --format typed, or --format lists.",
}


class Misfit(NamedTuple):
    cause: str
    flag: str
    """A key of `_ADVICE`."""


@dataclass
class Reading:
    ballots: Sequence[Sequence[tuple[float, str]]]
    """The first few, each as the places and names that it marks."""
    is_vouched: bool = False
    """Whether the file's own words or signs say that these are places."""
    has_headed_options: bool = False
    last_place: float = float("inf")
    has_only_answers: bool = False
    says_ratings: bool = False
    says_transposed: bool = False
    is_text: bool = False

    @cached_property
    def places(self) -> list[list[float]]:
        return [[place for place, _ in ballot] for ballot in self.ballots]

    @cached_property
    def by_option(self) -> list[list[float]]:
        places = defaultdict(list)
        for place, name in chain(*self.ballots):
            places[identity(name)].append(place)
        return list(places.values())

    def varies(self) -> bool:
        """Whether some option stands at different places."""
        return any(len(set(places)) > 1 for places in self.by_option)

    def is_transposed(self) -> bool:
        if self.says_transposed or len(self.ballots) < 3 or strict_share(self.places) >= 0.5:
            return self.says_transposed
        return _most(len(places) > 1 and is_strict(places) for places in self.by_option)

    def misfits(self) -> Iterator[Misfit]:
        if self.has_headed_options and self.is_transposed():
            yield Misfit("each column is a ranking, and the rows are not", "transposed")
        is_tied = self.says_ratings and strict_share(self.places) < 0.5
        if len(self.ballots) > 1 and (is_tied or _most(map(self._is_rating, self.places))):
            yield Misfit("the numbers look like ratings, not places", "best")
        if not self.has_headed_options and (cause := self._odd_names()):
            yield Misfit(cause, "format" if self.is_text else "question")

    def check(self, where: str, layout: str, hints: Hints) -> None:
        """Refuses a reading that does not fit, unless a flag has settled the doubt."""
        settled = {
            "best": hints.best or hints.places,
            "transposed": hints.best or hints.format,
            "question": hints.question,
            "format": hints.format,
        }
        for cause, flag in self.misfits():
            if not settled[flag]:
                trouble = f"no layout fits. Taken as {layout}, {cause}."
                raise Unreadable(where, f"{trouble} {_ADVICE[flag]}")

    def _is_rating(self, places: Sequence[float]) -> bool:
        """A number that is no place, or a tie and no first place."""
        is_tied = len(set(places)) < len(places)
        return min(places) < 1 or max(places) > self.last_place or (min(places) > 1 and is_tied)

    def _odd_names(self) -> str:
        names = [[identity(name) for _, name in ballot] for ballot in self.ballots]
        is_many = len(names) >= _FEW_ROWS
        is_vouched = self.is_vouched and not all(map(str.isdecimal, chain(*names)))
        if names[1:] and (is_many or self.is_text) and max(map(len, self.by_option)) == 1:
            return "no option comes up twice"
        if (is_many or not is_vouched) and _most(len(set(row)) < len(row) for row in names):
            return "most rows repeat an answer"
        if self.has_only_answers and not is_vouched:
            return "the only options are yes and no"
        is_varied = is_many and len(self.by_option) > self.last_place
        if is_varied and not self.is_vouched and not self.varies():
            return "the columns share no answer"
        return ""


def is_strict(places: Iterable[float]) -> bool:
    """Whether they run 1, 2, 3 without a tie or a gap."""
    return all(place == n for n, place in enumerate(sorted(places), 1))


def strict_share(ballots: Collection[Sequence[float]]) -> float:
    return sum(map(is_strict, ballots)) / len(ballots) if ballots else 0


def _most(tests: Iterable[bool]) -> bool:
    return sum(1 if passed else -1 for passed in tests) > 0
