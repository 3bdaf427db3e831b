"""A simulated member, who sees what a person sees and never says anything untrue."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from regretless_bot.playground import reading
from regretless_bot.playground.examples import NOMINEES
from regretless_bot.playground.opinions import Opinion
from regretless_bot.playground.standin import Button, Group, Message, User
from regretless_bot.votes.members import Mark
from regretless_bot.wording import funding, members, motions
from regretless_bot.wording import group as group_words

_RECENT_MESSAGES = 100
_WORST_POSSIBLE, _WORST_FINE = -0.7, -0.3
_PLAIN_NAME = re.compile(r"(?!.* (?:then|over) )\w[\w ]*", re.I)


@dataclass(frozen=True)
class Answer:
    text: str
    typed: bool = False
    taps: int = 1
    """Typing costs a tap for each > or =."""


class SimulatedMember:
    def __init__(self, user: User, group: Group, opinion: Opinion) -> None:
        self.user, self.opinion = user, opinion
        self._group = group
        self._joined: set[Message] = set()
        self._nominated: set[Message] = set()
        self._answered: dict[Message, int] = {}
        """How often each message had been edited when it was last answered."""
        self._told: defaultdict[Message | None, set[tuple[str, str]]] = defaultdict(set)
        """By card: the pairs whose order the bot has been given."""

    def new_card(self) -> Message | None:
        return next((c for c in reading.open_cards(self._group) if c not in self._joined), None)

    def join(self, card: Message) -> None:
        self._joined.add(card)
        worth = self.opinion.worth(card.text.partition("\n")[0])
        side = "For" if worth > _WORST_FINE else "Abstain" if worth > _WORST_POSSIBLE else "Against"
        on_motion = reading.button_for(card, motions.CHOICES[side])
        if button := on_motion or reading.button_for(card, group_words.VOTE_IN_PRIVATE):
            self.user.press(card, button)

    def nominate(self) -> bool:
        """Once for each list that asks for it."""
        cards = reading.nominating_cards(self._group)
        if card := next((card for card in cards if card not in self._nominated), None):
            self._nominated.add(card)
            if names := [name for name in NOMINEES if name not in card.text]:
                name = max(names, key=self.opinion.worth)
                price = f" {10 * len(name)}" if reading.shows(card, funding.BUDGET) else ""
                self.user.say(self._group, name + price, reply_to=card)
        return card is not None

    def question(self) -> Message | None:
        """The newest one that is waiting for an answer."""
        for message in reversed(self.user.private.messages[-_RECENT_MESSAGES:]):
            if self._answered.get(message) != len(message.edits) and reading.is_question(message):
                return message
        return None

    def answer(self, question: Message) -> Answer:
        self._answered[question] = len(question.edits)
        if (said := reading.last_time(question)) and self._still_holds(said, question):
            return self._tap(question, question.buttons[0])
        if listed := reading.ticks_on(question):
            wrong = (b for name, is_on, b in listed if is_on != (self.opinion.worth(name) > 0))
            return self._tap(question, next(wrong, question.keyboard[-2][0]))
        if reading.is_for_marks(question):
            return self._mark(question)
        choices = reading.choices(question, self.opinion.options)
        favourites = self.opinion.favourites(list(choices))
        card = reading.card_for(question, self._group)
        if len(favourites) == 1:
            self._told[card].update((favourites[0], other) for other in choices)
            return self._tap(question, choices[favourites[0]])
        if len(favourites) == len(choices):
            self._told[card].update(pairwise(favourites))
            return self._tap(question, reading.control(question, str(members.SAME)))
        # A tap would put one option above the rest, which is more than this member means.
        if card and (chain := favourites or self._untold_chain(card)):
            return self._type(question, card, chain)
        return self._tap(question, reading.control(question, str(members.STOP)))

    def _still_holds(self, lines: list[str], question: Message) -> bool:
        card = reading.card_for(question, self._group)
        names = list(reading.numbers_on(card)) if card else []
        if reading.is_for_marks(question):
            return True  # Their calendars never change.
        told = self._told[card]
        placed = [
            a for a in names if all((a, b) in told or (b, a) in told for b in set(names) - {a})
        ]
        pairs = reading.claims(lines, names, question, placed)
        at_least = self.opinion.at_least
        return bool(pairs) and all(at_least(a, b) and at_least(b, a) == tie for a, b, tie in pairs)

    def _mark(self, question: Message) -> Answer:
        for name, mark, button in reading.marks_on(question):
            if (mark or Mark.YES) != _mark_for(self.opinion.worth(name)):
                return self._tap(question, button)
        return self._tap(question, question.keyboard[-2][0])

    def _tap(self, question: Message, button: Button) -> Answer:
        self.user.press(question, button)
        return Answer(button.label)

    def _type(self, question: Message, card: Message, chain: list[str]) -> Answer:
        numbers = reading.numbers_on(card)

        def spelled(name: str) -> str:
            is_safe = _PLAIN_NAME.fullmatch(name) or name not in numbers
            return name if is_safe else f"#{numbers[name]}."

        text = spelled(chain[0])
        for upper, lower in pairwise(chain):
            text += f" {'=' if self.opinion.at_least(lower, upper) else '>'} {spelled(lower)}"
        self._told[card].update(pairwise(chain))
        self.user.say(self.user.private, text, reply_to=question)
        return Answer(text, typed=True, taps=len(chain) - 1)

    def _untold_chain(self, card: Message) -> list[str]:
        """A run of neighbours on the member's ballot that the bot has not been given."""
        offered = reading.numbers_on(card)
        names = [name for name in self.opinion.options if name in offered]
        chain: list[str] = []
        for upper, lower in _neighbours(self.opinion, names):
            if (upper, lower) not in self._told[card] and chain[-1:] in ([], [upper]):
                chain = [*(chain or [upper]), lower]
        return chain


def _mark_for(worth: float) -> Mark:
    return (
        Mark.NO if worth < _WORST_POSSIBLE else Mark.IF_NEED_BE if worth < _WORST_FINE else Mark.YES
    )


def _neighbours(opinion: Opinion, names: list[str]) -> list[tuple[str, str]]:
    """The fewest pairs from which the whole order follows, from the top down."""
    order = opinion.order(names)
    above, tied = order.above, order.tied
    just_above = above & ~(above @ above)
    heads = np.flatnonzero(~np.tril(tied, -1).any(axis=1)).tolist()
    pairs: list[tuple[str, str]] = []
    for head in sorted(heads, key=lambda row: int(above[:, row].sum())):
        tie = [names[row] for row in np.flatnonzero(tied[head])]
        pairs += pairwise(tie)
        pairs += ((tie[-1], names[lower]) for lower in heads if just_above[head, lower])
    return pairs
