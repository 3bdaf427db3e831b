"""An engine that is kept in step with some of a vote's ballots."""

import zlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from regretless import AdditiveVote, Vote
from regretless.errors import RegretlessError
from regretless_bot.limits import Refusal
from regretless_bot.votes.ballots import Ballot
from regretless_bot.votes.layout import most_choices
from regretless_bot.votes.model import VoteState

_VISITOR = "visitor"


@dataclass(frozen=True)
class Ask:
    person: int
    options: tuple[int, ...]


class Engine:
    """For one list of options."""

    def __init__(self, vote: VoteState) -> None:
        self.lot_order = vote.lot_order
        self.tally = _new_tally(vote)
        self._rows = [vote.live.index(option) for option in self.lot_order]
        self._told: Mapping[int, Ballot] = {}
        self._visitors_weight: float | None = None

    def catch_up(self, vote: VoteState, ballots: Mapping[int, Ballot]) -> None:
        if ballots != self._told:
            for person in self._told.keys() - ballots.keys():
                self.tally.remove_voter(str(person))
            for person, ballot in ballots.items():
                told = self._told.get(person)
                if told is None:
                    self.tally.add_voter(str(person), vote.members[person].weight)
                if told is None or (told is not ballot and told.order != ballot.order):
                    self.tally.set_ballot(str(person), ballot.order.among(self._rows))
        self._told = ballots
        if vote.terms.threshold_is_share:
            self.tally.threshold = vote.terms.threshold * (self.tally.widest_gap or 0)

    def question(self, vote: VoteState, among: Collection[int], only: int | None) -> Ask | None:
        question = self.tally.next_question(
            voter=None if only is None else str(only),
            exclude=[str(person) for person in self._told.keys() - set(among)],
            skipped={
                str(person): _skipped_pairs(vote, self._told[person])
                for person in among
                if self._told[person].skipped
            },
            asked={str(person): pings for person in among if (pings := vote.members[person].pings)},
            ties=True,
        )
        if question is None:
            return None
        options = _shown(vote, self._told[int(question.voter)], question.options)
        return Ask(int(question.voter), options) if options else None

    def visitors_question(
        self, vote: VoteState, ballot: Ballot, weight: float, expected: int, comeback: float
    ) -> tuple[int, ...] | None:
        """For someone whose ballot it does not hold. They all use one seat, which costs less."""
        if weight != self._visitors_weight:
            if self._visitors_weight is not None:
                self.tally.remove_voter(_VISITOR)
            self.tally.add_voter(_VISITOR, weight)
            self._visitors_weight = weight
        self.tally.set_ballot(_VISITOR, ballot.order.among(self._rows))
        if vote.terms.threshold_is_share:
            growth = 1 + expected / (len(self._told) + 1)
            self.tally.threshold = vote.terms.threshold * (self.tally.widest_gap or 0) * growth
        question = self.tally.next_question(
            voter=_VISITOR,
            skipped={_VISITOR: _skipped_pairs(vote, ballot)},
            last_visit=True,
            expected=expected,
            comeback=comeback,
        )
        return _shown(vote, ballot, question.options) if question else None


def seed_of(vote: VoteState) -> int:
    return zlib.crc32(vote.id.encode())


def _shown(vote: VoteState, ballot: Ballot, names: Collection[str]) -> tuple[int, ...] | None:
    return ballot.unskipped([option for option in vote.live if vote.options[option].name in names])


def _skipped_pairs(vote: VoteState, ballot: Ballot) -> list[frozenset[str]]:
    """A skipped list is narrowed to pairs. Only a skipped pair is ruled out for good."""
    pairs = (pair for pair in ballot.skipped if len(pair) == 2 and pair <= set(ballot.live))
    return [frozenset(vote.options[option].name for option in pair) for pair in pairs]


def _new_tally(vote: VoteState) -> Vote:
    terms, options = vote.terms, [vote.options[index] for index in vote.lot_order]
    keywords: dict[str, Any] = {
        "rule": terms.rule,
        "goal": terms.goal,
        "fit": True,
        "threshold": 0 if terms.threshold_is_share else terms.threshold,
        "confidence": terms.confidence,
        "max_choices": most_choices(vote),
        "seed": seed_of(vote),
        "head_start": {o.name: o.head_start for o in options if o.head_start} or None,
        "weight": {o.name: o.weight for o in options if o.weight != 1} or None,
    }
    try:
        if terms.additive:
            return AdditiveVote({option.name: option.attributes for option in options}, **keywords)
        return Vote([option.name for option in options], **keywords)
    except RegretlessError as error:
        raise Refusal(error.cause) from None
