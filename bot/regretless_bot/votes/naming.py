"""Who is named, and when. A vote keeps its members' names only if it is to show them."""

from collections.abc import Iterable
from itertools import chain, count

from regretless_bot import limits
from regretless_bot.limits import Refusal
from regretless_bot.votes.events import RedrawResult, ShowScreen
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.member_events import Signature
from regretless_bot.votes.member_states import Seat
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.spelling import fold, tidy
from regretless_bot.votes.transition import Transition
from regretless_bot.wording import naming
from regretless_bot.wording.text import Text, bold, clip, isolated, lines, spaced

_MOST_WHILE_OPEN = 200
"""A table is drawn again after each tap, so one of more voters waits for the result."""


def are_ballots_open(vote: VoteState) -> bool:
    return vote.terms.names


def has_table(vote: VoteState) -> bool:
    """Of who can come, or who accepts what."""
    return are_ballots_open(vote) and kind_of(vote).lists_names == "in a table"


def are_on_show(vote: VoteState) -> bool:
    """A table is from the start, as in any date poll. Other ballots are once they are counted."""
    if vote.is_open:
        return has_table(vote) and vote.turnout <= _MOST_WHILE_OPEN
    return are_ballots_open(vote) and bool(vote.outcome and vote.outcome.standings)


def with_promise(vote: VoteState, invitation: Text, more: Text = "") -> Text:
    """Adds who will see the answers. That they are not secret gets a line of its own."""
    if are_ballots_open(vote):
        return lines(bold(naming.NOT_SECRET), spaced(invitation, more))
    return spaced(invitation, kind_of(vote).secrecy, more)


def keeps_names(vote: VoteState) -> bool:
    return are_ballots_open(vote) or kind_of(vote).names_people


def lacks_name(vote: VoteState, person: int) -> bool:
    """They cannot answer until they have given one."""
    return keeps_names(vote) and not (person in vote.members and vote.members[person].name)


def name_of(vote: VoteState, person: int) -> Text:
    member = vote.members.get(person)
    return isolated(member.name) if member and member.name else naming.ERASED


def in_order(vote: VoteState, people: Iterable[int]) -> list[int]:
    """By name, so that a list does not show who came first. The erased come last."""
    names = {person: fold(vote.members[person].name) for person in people}
    return sorted(names, key=lambda person: (not names[person], names[person]))


def sign(transition: Transition, person: int, signature: Signature) -> None:
    """Whoever comes second with a name gets their handle or a number beside it.

    On the link for anyone they are asked instead, since it may be one person in a second browser.
    """
    vote = transition.vote
    if not lacks_name(vote, person):
        return
    name = clip(tidy(signature.name), limits.MAX_GUEST_NAME)
    if not fold(name):
        if vote.members[person].is_guest:
            raise Refusal(naming.NAME_NEEDED)
        name = signature.handle or "?"
    taken = {fold(member.name) for member in vote.members.values()}
    if fold(name) in taken and vote.members[person].seat == Seat.OPEN_LINK:
        raise Refusal(naming.NAME_IN_USE.format(name=isolated(name)))
    marks = chain(filter(None, [signature.handle]), count(2))
    spellings = chain([name], (f"{name} ({mark})" for mark in marks))
    transition.update(person, name=next(each for each in spellings if fold(each) not in taken))


def drop_unless_kept(transition: Transition) -> None:
    if not keeps_names(transition.vote):
        for person in transition.vote.members:
            transition.update(person, name="")


def erase(transition: Transition, person: int) -> None:
    """From every message that shows the result. An open vote's card follows by itself."""
    vote = transition.vote
    is_listed = transition.kind.names_people and vote.roll.entry_of(person)
    if vote.outcome and (is_listed or (person in vote.members and vote.members[person].name)):
        transition.effects.append(RedrawResult())
        told = transition.voters.keys() - {person} if vote.outcome.told_privately else ()
        transition.effects += [ShowScreen(each, urgent=False) for each in told]
