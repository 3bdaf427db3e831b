"""Where a text can be read in several ways, the reader asks, and goes on with the likeliest.

Reading the same text again with the author's picks gives the reading that they meant.
"""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from regretless_bot.wording.text import Text

T = TypeVar("T")


@dataclass(frozen=True)
class Doubt:
    key: str
    question: Text
    readings: tuple[Text, ...]
    taken: int
    is_offer: bool = False
    """The first reading is plainly what was said, so the vote need not wait for an answer."""


@dataclass
class Doubts:
    picks: Mapping[str, int] = field(default_factory=dict)
    asked: dict[str, Doubt] = field(default_factory=dict)
    notes: list[Text] = field(default_factory=list)
    """What was left out or assumed, where there is no other reading to offer."""

    def ask(
        self,
        question: Text,
        *readings: tuple[Text, T],
        likeliest: T | None = None,
        is_offer: bool = False,
    ) -> T:
        """Each reading is a label and a value. Unless told otherwise, the first is likeliest."""
        values = [value for _, value in readings]
        distinct = [pair for index, pair in enumerate(readings) if pair[1] not in values[:index]]
        distinct.sort(key=lambda pair: pair[1] != likeliest)
        labels = tuple(label for label, _ in distinct)
        key = f"{zlib.crc32(' '.join(map(str, [question, *labels])).encode()):x}"
        taken = self.picks.get(key, 0) % len(distinct)
        if len(distinct) > 1:
            self.asked[key] = Doubt(key, question, labels, taken, is_offer)
        return distinct[taken][1]

    def withdraw(self, question: Text) -> None:
        self.asked = {key: each for key, each in self.asked.items() if each.question != question}
