"""Who may vote and what each weighs, in a chat and on the web alike.

A weight here is one that was given to somebody. What taking turns adds to it is in `credits.py`.
"""

from collections import Counter
from collections.abc import Collection
from fractions import Fraction

from regretless_bot.votes.crowds import SMALLEST_CROWD
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.roll import Circle, Weights, exact


def is_on_roll(vote: VoteState) -> bool:
    """Whether it is settled who may vote: by `voters:`, or by personal links and nothing else."""
    if vote.size is None or vote.guests.unnamed:
        return False
    is_by_links = vote.guests.named > 0 and vote.place.size in (0, 1)
    return vote.roll.is_limited or vote.roll.circle == Circle.PRESENT or is_by_links


def has_weights(vote: VoteState) -> bool:
    return bool(vote.guests.weights.count) or any(each.weight != 1 for each in vote.roll.entries)


def has_rare_weight(vote: VoteState) -> bool:
    """Whether, even with everyone voting, some would have too few of their weight to hide among."""
    parts = Weights.of(each.weight for each in vote.roll.present), vote.guests.weights
    return is_any_rare(parts, vote.size)


def is_any_rare(parts: Collection[Weights], size: int | None) -> bool:
    """All others of `size` weigh 1. A weight that is rare in its own part is taken as rare."""
    sharing = [part.fewest for part in parts if part.count]
    plain = SMALLEST_CROWD if size is None else size - sum(part.count for part in parts)
    are_all_alike = plain <= 0 and sharing == [size]
    rarest = min([*sharing, plain if plain > 0 else SMALLEST_CROWD])
    return bool(sharing) and not are_all_alike and rarest < SMALLEST_CROWD


def size(vote: VoteState) -> int | None:
    """How many may vote. None if anyone with a link may, or the chat cannot be counted."""
    return vote.size


def weight_of(vote: VoteState, person: int) -> Fraction:
    """Of a member."""
    return exact(vote.members[person].votes)


def weight_of_all(vote: VoteState, people: Collection[int]) -> Fraction:
    sharing = Counter(vote.members[person].votes for person in people)
    return sum((exact(weight) * count for weight, count in sharing.items()), Fraction())


def total_weight(vote: VoteState) -> Fraction | None:
    if vote.size is None:
        return None
    # Where anyone may vote, whoever an entry means may have come under another name, and weigh 1.
    in_chat = Weights.of(
        each.weight if each.person or vote.roll.is_limited else max(each.weight, 1)
        for each in vote.roll.present
    )
    return vote.size + exact(in_chat.surplus) + exact(vote.guests.weights.surplus)


def absent_weight(vote: VoteState, voters: Collection[int]) -> Fraction | None:
    """Of all who may vote and are not among these."""
    if (total := total_weight(vote)) is None:
        return None
    if not (has_weights(vote) and vote.absent(len(voters))):
        return Fraction(vote.absent(len(voters)) or 0)
    return max(total - weight_of_all(vote, voters), Fraction())


def known_absent(vote: VoteState, voters: Collection[int]) -> tuple[int, ...] | None:
    """Those in the chat who have yet to vote. None unless each of them is known."""
    people = [entry.person for entry in vote.roll.present]
    if not vote.roll.is_limited or None in people:
        return None
    return tuple(person for person in people if person and person not in voters)
