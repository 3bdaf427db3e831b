"""What a person can say about a ballot file to settle how it is read."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from regretless.errors import RegretlessError
from regretless_bot.votes.spelling import fold

BEST = ("lowest", "highest")
OVERVOTE = ("stop", "skip")


@dataclass
class Hints:
    """One field for each flag. It notes which names were met, so it serves one reading."""

    format: str | None = None
    question: str | None = None
    options: Sequence[str] = ()
    ignore: Sequence[str] = ()
    best: str | None = None
    overvote: str = "stop"
    voter_weight: str | None = None
    sheet: str | None = None
    places: str | None = None
    """The words that a table has for places, as in "Gold > Silver > Bronze"."""
    _met: set[str] = field(default_factory=set, init=False)

    def __post_init__(self) -> None:
        if self.best not in (None, *BEST):
            raise RegretlessError(f"best must be 'lowest' or 'highest'. Got {self.best!r}.")
        if not isinstance(self.voter_weight, str | None):
            raise RegretlessError("voter_weight must be the heading of a column.")
        if self.places is not None and not (isinstance(self.places, str) and ">" in self.places):
            raise RegretlessError("Give the words for places best first, as in 'Gold > Silver'.")
        if self.places and self.best:
            raise RegretlessError("--places already says which is best, so leave out --best.")
        if self.overvote not in OVERVOTE:
            raise RegretlessError(f"overvote must be 'stop' or 'skip'. Got {self.overvote!r}.")

    def ignores(self, text: str) -> bool:
        return self._among(text, self.ignore)

    def asks_for(self, option: str) -> bool:
        return self._among(option, self.options)

    def gives_weights(self, heading: str) -> bool:
        return self._among(heading, self._weight_columns())

    def place_words(self) -> list[str]:
        return [word.strip() for word in (self.places or "").split(">") if word.strip()]

    def as_place(self, cell: str) -> str:
        """In words that every layout knows, if the cell is one of `places`."""
        places = (n for n, word in enumerate(self.place_words(), 1) if self._among(cell, [word]))
        return next((f"Choice {place}" for place in places), cell)

    def drops(self, option: str) -> bool:
        return self.ignores(option) or (bool(self.options) and not self.asks_for(option))

    def unmet(self) -> list[str]:
        names = (*self.options, *self.ignore, *self._weight_columns(), *self.place_words())
        return [name for name in names if fold(name) not in self._met]

    def _weight_columns(self) -> list[str]:
        return [self.voter_weight] if self.voter_weight else []

    def _among(self, text: str, names: Sequence[str]) -> bool:
        found = bool(names) and fold(text) in map(fold, names)
        if found:
            self._met.add(fold(text))
        return found
