"""A worker's copies of the votes it has seen, each with its analysis.

Only what a step changed travels between the processes, so a tap costs little in a large vote.
"""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from cachetools import LRUCache

from regretless.errors import RegretlessError
from regretless_bot.votes import lifecycle
from regretless_bot.votes.analysis import Analysis
from regretless_bot.votes.events import Effect, Event
from regretless_bot.votes.model import VoteState

T = TypeVar("T")

_BUDGET = 300_000
"""About 100 votes of 10 members and 10 options, or four of any size."""


@dataclass(frozen=True)
class Loaded:
    state: VoteState
    version: int | None = None
    """Under which a worker may still hold these members."""


class NotHeld(RegretlessError):
    """This worker has to be sent the members too."""


@dataclass(frozen=True)
class _Replica:
    vote: VoteState
    analysis: Analysis
    version: int


@dataclass(frozen=True)
class Difference:
    vote: VoteState
    """With only the members who changed."""
    erased: set[int]
    effects: list[Effect]
    version: int
    """Names the members as they now are."""

    def applied_to(self, before: VoteState) -> VoteState:
        members = before.members | self.vote.members
        for person in self.erased:
            del members[person]
        return replace(self.vote, members=members)


def _weight(replica: _Replica) -> int:
    vote = replica.vote
    return min((len(vote.members) + 5) * (len(vote.options) ** 2 + 100), _BUDGET // 4)


_replicas: LRUCache[str, _Replica] = LRUCache(_BUDGET, _weight)


def step(
    event: Event, now: float, pings: dict[int, float], sent: VoteState, version: int | None
) -> Difference:
    before, analysis = _completed(sent, version)
    after, effects = lifecycle.handle(before, event, now, analysis, pings.get)
    version = secrets.randbits(63)
    # An ended vote's engine is rarely needed again.
    _replicas[after.id] = _Replica(after, analysis if after.is_open else Analysis(), version)
    earlier = before.members
    changed = {p: member for p, member in after.members.items() if member is not earlier.get(p)}
    return Difference(
        replace(after, members=changed), earlier.keys() - after.members, effects, version
    )


def inspect(
    function: Callable[[VoteState, Analysis], T], sent: VoteState, version: int | None
) -> T:
    return function(*_completed(sent, version))


def _completed(sent: VoteState, version: int | None) -> tuple[VoteState, Analysis]:
    """A vote that comes with a version comes without its members."""
    held = _replicas.get(sent.id)
    if version is not None:
        if held is None or held.version != version:
            raise NotHeld
        sent.members = held.vote.members
    if held is None or _setup(held.vote) != _setup(sent):
        return sent, Analysis()
    # An analysis knows what it has seen by identity.
    sent.options = held.vote.options
    if version is None:
        for person, member in held.vote.members.items():
            if sent.members.get(person) == member:
                sent.members[person] = member
    return sent, held.analysis


def _setup(vote: VoteState) -> object:
    return vote.options, vote.terms, vote.catalogue
