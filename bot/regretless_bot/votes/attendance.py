"""The availability poll behind an approval vote, kept in step with the members' marks."""

from collections.abc import Collection, Mapping

from regretless import Availability
from regretless_bot.votes.ballots import Ballot
from regretless_bot.votes.layout import most_choices
from regretless_bot.votes.members import Mark, Member
from regretless_bot.votes.model import VoteState


class Attendance:
    def __init__(self, vote: VoteState) -> None:
        self.poll = Availability(vote.names)
        self._numbers = dict(zip(vote.names, vote.live, strict=True))
        self._most_shown = most_choices(vote)
        self._told: Mapping[int, Ballot] = {}

    def catch_up(self, voters: Mapping[int, Ballot], members: Mapping[int, Member]) -> None:
        if voters is self._told:
            return
        for person, told in self._told.items():
            if voters.get(person) is not told:
                self.poll.remove_voter(str(person))
        for person, ballot in voters.items():
            if self._told.get(person) is not ballot:
                yes, maybe, no = (self._marked(ballot, mark) for mark in Mark)
                self.poll.add_voter(str(person), members[person].weight)
                self.poll.tell(str(person), yes=yes, maybe=maybe, no=no)
        self._told = voters

    def question(
        self, among: Collection[int], only: int | None = None
    ) -> tuple[int, tuple[int, ...], float] | None:
        """Whom to call back, what they have left unmarked, and its worth."""
        question = self.poll.next_question(
            voter=None if only is None else str(only),
            exclude=[str(person) for person in self._told.keys() - set(among)],
        )
        if question is None:
            return None
        person = int(question.voter)
        return person, self._told[person].unmarked[: self._most_shown], question.value

    def _marked(self, ballot: Ballot, mark: Mark) -> list[str]:
        return [name for name, option in self._numbers.items() if ballot.marks.get(option) == mark]
