"""Whether each ballot of a new count stays in a crowd, beside the counts that were shown before.

Whoever holds two exports sees which ballots are in both, and two sets of scores say nearly as
much. They may also know who voted each time. So a ballot can only belong to those who voted in
every count that has it, and whose own ballot is missing from every count that lacks it.
"""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from regretless_bot.votes.member_states import Membership
from regretless_bot.votes.model import VoteState

SMALLEST_CROWD = 3
"""Whoever is one of three cannot tell the other two apart."""
_SECOND_THOUGHTS = 0.2


class Paper(NamedTuple):
    """A ballot as figures show it. A fact is two options in order, or an option and a mark."""

    vote_id: str
    facts: frozenset[tuple[Hashable, Hashable]]
    denied: frozenset[tuple[Hashable, Hashable]]
    """The facts that would contradict it."""
    weight: float = 1
    """Everyone knows who has which, and figures show it."""


@dataclass(frozen=True)
class Count:
    papers: Mapping[int, Paper]
    subjects: frozenset[Hashable]
    """The options and marks that its facts can be about."""


Likeness = Callable[[Paper, Paper, frozenset[Hashable]], bool]


def is_crowd(vote: VoteState, voters: Collection[int]) -> bool:
    """Whether anything but the winner may follow from these ballots, taken by themselves."""
    if vote.terms.names:
        return True
    return is_alone(vote, voters) or len(independent([vote], voters, voters)) >= SMALLEST_CROWD


def has_rare_weight(vote: VoteState, voters: Collection[int]) -> bool:
    """A ballot can hide only among those of its own weight."""
    weights = {vote.members[person].votes for person in voters}
    cover = Counter(vote.members[person].votes for person in independent([vote], voters, voters))
    return len(weights) > 1 and any(cover[weight] < SMALLEST_CROWD for weight in weights)


def is_outweighed(vote: VoteState, voters: Collection[int]) -> bool:
    """By one voter, whose ballot the result then all but repeats."""
    weights = [vote.members[person].votes for person in voters]
    return 2 * max(weights) >= sum(weights)


def is_alone(vote: VoteState, voters: Collection[int]) -> bool:
    return vote.place.size == 1 and not vote.guests.are_invited and set(voters) <= {vote.opener}


def independent(
    votes: Sequence[VoteState], voters: Collection[int], first: Collection[int]
) -> set[int]:
    """The voters whose ballots an organiser cannot have cast in order to single out another.

    Organisers hold guests' links, and can share a card with accounts of their own. So those who
    came that way count only where no member of a chat has voted, and then only those of the
    `first` result: without that trust a vote with no group could show nothing.
    """
    known = {
        person: member
        for vote in votes
        for person, member in vote.members.items()
        if person in voters and member.membership != Membership.ERASED
    }
    members = {
        person for person, member in known.items() if not (member.is_guest or member.is_outsider)
    }
    if votes[-1].place.size == 1:  # The chat is only the organiser's way in.
        members -= {votes[-1].opener}
    return members or set(first)


def hides_everyone(counts: Sequence[Count], independent: Collection[int]) -> bool:
    """The last count is the new one. Only the `independent` make up a crowd."""
    return all(_hides(counts, independent, alike) for alike in (_are_equal, _are_alike))


def is_recognised(secret: Count, named: Count) -> bool:
    """Whether a secret ballot repeats what its author, and too few others, said by name."""
    both, subjects = secret.papers.keys() & named.papers.keys(), secret.subjects & named.subjects
    for alike in (_are_equal, _are_alike):
        for person in both:
            paper = secret.papers[person]
            authors = (each for each in both if alike(named.papers[each], paper, subjects))
            is_repeat = alike(named.papers[person], paper, subjects)
            if is_repeat and len(list(islice(authors, SMALLEST_CROWD))) < SMALLEST_CROWD:
                return True
    return False


def share_a_ballot(one: Count, other: Count) -> bool:
    both = one.papers.keys() & other.papers.keys()
    return any(
        _are_alike(one.papers[person], other.papers[person], one.subjects) for person in both
    )


def _are_equal(one: Paper, other: Paper, subjects: frozenset[Hashable]) -> bool:
    return not any(subjects.issuperset(fact) for fact in one.facts ^ other.facts)


def _are_alike(one: Paper, other: Paper, _: frozenset[Hashable]) -> bool:
    """A ballot is still recognised after more answers, or a few second thoughts."""
    clashes = max(len(one.facts & other.denied), len(other.facts & one.denied))
    allowed = _SECOND_THOUGHTS * min(len(one.facts), len(other.facts))
    return one.vote_id == other.vote_id or clashes <= allowed


_Marks = frozenset[tuple[int, float]]
"""Each is the number of a count, and a ballot's weight in it."""


class _Trail(NamedTuple):
    """The counts that a voter took part in, and those with this very ballot."""

    voted: _Marks
    kept: _Marks

    def fits(self, counts: _Marks) -> bool:
        """Whether this voter could have cast a ballot that is in just these counts."""
        return self.kept <= counts <= self.voted


def _hides(counts: Sequence[Count], independent: Collection[int], alike: Likeness) -> bool:
    last = len(counts) - 1
    new = {(last, paper.weight) for paper in counts[last].papers.values()}
    for number, count in enumerate(counts):
        trails = {person: _trail(counts, number, person, alike) for person in count.papers}
        for kept in {trail.kept for trail in trails.values()}:
            owners = (
                person
                for person, trail in trails.items()
                if person in independent and trail.fits(kept)
            )
            if len(list(islice(owners, SMALLEST_CROWD))) == SMALLEST_CROWD:
                continue
            # Too few, which is the new count's doing if it brings the ballot or rules someone out.
            if kept <= new or any(
                t.kept - new <= kept - new <= t.voted and not t.fits(kept)
                for t in trails.values()
                if number != last
            ):
                return False
    return True


def _trail(counts: Sequence[Count], number: int, person: int, alike: Likeness) -> _Trail:
    paper = counts[number].papers[person]
    voted = [n for n, count in enumerate(counts) if person in count.papers]
    kept = [
        n for n in voted if alike(paper, counts[n].papers[person], counts[max(n, number)].subjects)
    ]
    marks = {n: (n, counts[n].papers[person].weight) for n in voted}
    return _Trail(frozenset(marks.values()), frozenset(marks[n] for n in kept))
