"""One vote's ballots and engines, kept in step with its answer log.

An analysis is a cache. It may be dropped at any time, and catches up with any state it is shown.
"""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Protocol, TypeVar

from regretless_bot.votes import electorate
from regretless_bot.votes.ballots import Ballot
from regretless_bot.votes.members import Member
from regretless_bot.votes.model import VoteState


@dataclass(frozen=True)
class Ask:
    person: int
    options: tuple[int, ...]


class Mirror(Protocol):
    """A kind's engine for one list of options. It is told each ballot that has changed."""

    def __init__(self, vote: VoteState) -> None: ...

    def tell(self, vote: VoteState, person: int, ballot: Ballot, before: Ballot | None) -> None: ...

    def remove(self, person: int) -> None: ...


M = TypeVar("M", bound=Mirror)


class Analysis:
    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self._setup: object = None
        self._ballots: dict[int, Ballot] = {}
        self._members: dict[int, Member] = {}
        self._voters: dict[int, Ballot] = {}
        self._seen: dict[int, Ballot] = {}
        self._mirrors: dict[object, tuple[object, Mapping[int, Ballot], object]] = {}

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

    def absent_weight(self, vote: VoteState, absent: int) -> int:
        """The most that so many people can weigh, rounded up."""
        if not (absent and (vote.past.surplus_weight or electorate.has_weights(vote))):
            return absent
        voters = self.voters(vote)
        given = float(electorate.absent_weight(vote, voters) or absent)
        members = (vote.members[person] for person in voters)
        present = sum(max(member.weight / member.votes - 1, 0) for member in members)
        # All the extra say that is left may belong to the heaviest of them.
        listed = max([1, *(entry.weight for entry in vote.roll.entries)])
        heaviest = max(given, 1) if vote.guests.weights.count else listed
        return math.ceil(round(given + heaviest * max(vote.past.surplus_weight - present, 0), 6))

    def in_step(
        self, vote: VoteState, mirror: type[M], ballots: Mapping[int, Ballot] | None = None
    ) -> M:
        """One that has been told these `ballots`, or else all that count."""
        key = mirror, None if ballots is None else bool(ballots)
        ballots = self.voters(vote) if ballots is None else ballots
        basis = vote.lot_order, vote.reweighings
        self._notice_setup(vote)
        # It is taken out, since a failure must not leave it half-told.
        kept, told, order = self._mirrors.pop(key, (None, {}, None))
        if not isinstance(kept, mirror) or order != basis:
            kept, told = mirror(vote), {}
        if ballots != told:  # Quick, since most are the very same objects.
            for person in told.keys() - ballots.keys():
                kept.remove(person)
            for person, ballot in ballots.items():
                if told.get(person) is not ballot:
                    kept.tell(vote, person, ballot, told.get(person))
        self._mirrors[key] = kept, ballots, basis
        return kept

    def without(self, vote: VoteState, names: Collection[str]) -> tuple[VoteState, "Analysis"]:
        """The vote as if these options had been removed, and an analysis for it."""
        if not names:
            return vote, self
        options = tuple(replace(o, removed=True) if o.name in names else o for o in vote.options)
        return replace(vote, options=options), Analysis()

    def _notice_setup(self, vote: VoteState) -> None:
        if vote.options is not self._setup:
            self.reset()
            self._setup = vote.options
