"""The engine's view of one vote, kept in step with its answer log.

An analysis is a cache. It may be dropped at any time, and catches up with any state it is shown.
"""

import math
from collections.abc import Collection, Mapping

import numpy as np

from regretless import Availability, Vote
from regretless.profile import Profile
from regretless_bot.votes.attendance import Attendance
from regretless_bot.votes.ballots import Ballot
from regretless_bot.votes.builder import Builder
from regretless_bot.votes.engines import Ask, Engine, seed_of
from regretless_bot.votes.members import Member
from regretless_bot.votes.model import Reason, VoteState


class Analysis:
    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self._setup: object = None
        self._ballots: dict[int, Ballot] = {}
        self._members: dict[int, Member] = {}
        self._voters: dict[int, Ballot] = {}
        self._engines: dict[str, Engine] = {}
        self._seen: dict[int, Ballot] = {}
        self._usual_places: int | None = None
        self._builder: Builder | None = None
        self._attendance: Attendance | None = None

    def ballot(self, vote: VoteState, person: int) -> Ballot:
        self._notice_setup(vote)
        ballot = self._ballots.get(person)
        if ballot is None or ballot.log is not vote.members[person].log:
            ballot = self._ballots[person] = Ballot.of(vote, person)
        return ballot

    def voters(self, vote: VoteState) -> dict[int, Ballot]:
        """The members who count: those with an answer standing. Do not change what is returned."""
        self._notice_setup(vote)
        if vote.members != self._members:  # Quick, since most are the very same objects.
            seen, known = self._members, self._voters
            self._voters = {
                person: ballot
                for person, member in vote.members.items()
                if (
                    ballot := known.get(person)
                    if member is seen.get(person)
                    else self.ballot(vote, person)
                )
                and ballot.counts
            }
            self._members = dict(vote.members)
        return self._voters

    def seen(self, vote: VoteState) -> dict[int, Ballot]:
        """The ballots as first visits may know them."""
        self._notice_setup(vote)
        known, live = self._seen, tuple(vote.live)
        self._seen = {
            person: known[person]
            if person in known and len(known[person].log) == member.seen
            else Ballot(member.log[: member.seen], len(vote.options), live)
            for person, member in vote.members.items()
            if member.seen
        }
        return {person: ballot for person, ballot in self._seen.items() if ballot.counts}

    def engine(self, vote: VoteState) -> Vote:
        return self._in_step("all", vote, self.voters(vote)).tally

    def engine_of_the_seen(self, vote: VoteState, seen: Mapping[int, Ballot]) -> Engine:
        return self._in_step("seen" if seen else "none", vote, seen)

    def usual_places(self, vote: VoteState) -> int:
        """How many a visit asks for, before anything is known."""
        self._notice_setup(vote)
        self._usual_places = self._usual_places or Engine(vote).tally.opening_places()
        return self._usual_places

    def builder(self, vote: VoteState) -> Builder:
        assert vote.catalogue is not None
        self._builder = self._builder or Builder(vote.catalogue, seed_of(vote))
        self._builder.catch_up({person: self.ballot(vote, person) for person in vote.members})
        return self._builder

    def attendance(self, vote: VoteState) -> Attendance:
        voters = self.voters(vote)
        attendance, self._attendance = self._attendance or Attendance(vote), None
        attendance.catch_up(voters, vote.members)
        self._attendance = attendance
        return attendance

    def tally(self, vote: VoteState) -> Vote | Availability:
        return self.attendance(vote).poll if vote.terms.is_approval else self.engine(vote)

    def stop_reason(self, vote: VoteState) -> Reason | None:
        tally = self.tally(vote)
        reason = tally.stop_reason() if len(self.voters(vote)) >= vote.needed_turnout else None
        return Reason(reason) if reason else None

    def reason_despite(self, vote: VoteState, absent: int) -> Reason | None:
        """Why the vote may stop even with so many more ballots, all unknown."""
        tally, absent = self.tally(vote), self.absent_weight(vote, absent)
        reason = tally.stop_reason(absent=absent)
        if reason == "certain" and absent and not vote.terms.threshold:
            reason = None if absent_matter(tally, absent) else reason
        # An estimate from a minority says too little about the rest.
        is_guess = reason == "confidence" and absent >= len(self.voters(vote))
        return Reason(reason) if reason and not is_guess else None

    def absent_weight(self, vote: VoteState, absent: int) -> int:
        """The most that so many people can weigh, rounded up."""
        if not (absent and vote.surplus_weight):
            return absent
        present = sum(max(vote.members[person].weight - 1, 0) for person in self.voters(vote))
        return absent + math.ceil(round(max(vote.surplus_weight - present, 0), 6))

    def question(
        self, vote: VoteState, among: Collection[int], only: int | None = None
    ) -> Ask | None:
        """The most useful question, if those who can be reached could change the outcome."""
        if not among:
            return None
        if vote.terms.is_approval:
            found = self.attendance(vote).question(among, only)
            return found and Ask(*found[:2])
        return self._in_step("all", vote, self.voters(vote)).question(vote, among, only)

    def _in_step(self, name: str, vote: VoteState, ballots: Mapping[int, Ballot]) -> Engine:
        self._notice_setup(vote)
        # It is taken out, since a failure must not leave it half-told.
        engine = self._engines.pop(name, None)
        if engine is None or engine.lot_order != vote.lot_order:
            engine = Engine(vote)
        engine.catch_up(vote, ballots)
        self._engines[name] = engine
        return engine

    def _notice_setup(self, vote: VoteState) -> None:
        if vote.options is not self._setup:
            self._setup, self._ballots, self._engines = vote.options, {}, {}
            self._seen, self._usual_places = {}, None
            self._members, self._voters, self._attendance = {}, {}, None


def absent_matter(engine: Vote | Availability, absent: int) -> bool:
    """Whether so many more ballots could change what is chosen, if only by forcing a tie."""
    if engine.stop_reason(absent=absent) != "certain":
        return True
    if isinstance(engine, Availability):
        return len(engine.result(absent=absent).possible_winners) > 1
    if not engine.rule.has_regret:
        return False
    known, size = engine.profile(), len(engine.options)
    orders = np.concatenate([known.at_least, np.eye(size, dtype=np.bool_)[None]])
    gaps = engine.rule.scored().regrets(Profile.of(engine.options, orders, [*known.counts, absent]))
    return bool((gaps.upper[gaps.minimax(engine.goal)[0].claims] >= 0).any())
