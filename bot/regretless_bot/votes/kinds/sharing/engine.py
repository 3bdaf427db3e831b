"""The library's `Assignment`, kept in step with some of a vote's ballots."""

import math
from collections.abc import Collection

from regretless import Assignment
from regretless_bot.votes.analysis import Analysis, Ask
from regretless_bot.votes.ballots import Ballot
from regretless_bot.votes.kinds.ranked.engine import next_ask, shown_of, skipped_pairs
from regretless_bot.votes.layout import most_choices
from regretless_bot.votes.model import VoteState

_VISITOR = "visitor"
_USUAL_SHARE_OF_PLACES = 0.75


class Engine:
    def __init__(self, vote: VoteState) -> None:
        capacity = {option.name: option.room for option in vote.options if not option.removed}
        self.tally = Assignment(
            vote.names, (), capacity, max_choices=most_choices(vote), seed=vote.seed
        )

    def remove(self, person: int) -> None:
        self.tally.remove_voter(str(person))

    def tell(self, vote: VoteState, person: int, ballot: Ballot, before: Ballot | None) -> None:
        if before is None:
            self.tally.add_voter(str(person), vote.members[person].weight)
        self._set_ballot(vote, str(person), ballot)

    def usual_places(self, vote: VoteState) -> int:
        return math.ceil(_USUAL_SHARE_OF_PLACES * min(len(vote.live) - 1, vote.size or math.inf))

    def visitors_question(
        self, vote: VoteState, ballot: Ballot, weight: float, expected: int, comeback: float
    ) -> tuple[int, ...] | None:
        """For someone whose ballot it does not hold."""
        self.tally.add_voter(_VISITOR, weight)
        self._set_ballot(vote, _VISITOR, ballot)
        # A crowd beyond the room would shorten every ballot, and in a large chat it seldom comes.
        room = sum(self.tally.capacity.values()) - len(self.tally.voters)
        try:
            question = self.tally.next_question(
                voter=_VISITOR,
                skipped={_VISITOR: skipped_pairs(vote, ballot)},
                last_visit=True,
                expected=min(expected, max(room, 1)),
                comeback=comeback,
            )
        finally:
            self.tally.remove_voter(_VISITOR)
        return shown_of(vote, ballot, question.options) if question else None

    def _set_ballot(self, vote: VoteState, voter: str, ballot: Ballot) -> None:
        self.tally.set_ballot(voter, ballot.order)
        if cannot := ballot.cannot.intersection(vote.live):
            self.tally.cannot(voter, vote.names_of(cannot))


def tally(vote: VoteState, analysis: Analysis) -> Assignment:
    return analysis.in_step(vote, Engine).tally


def question(
    vote: VoteState, analysis: Analysis, among: Collection[int], only: int | None
) -> Ask | None:
    return next_ask(tally(vote, analysis).next_question, vote, analysis, among, only)
