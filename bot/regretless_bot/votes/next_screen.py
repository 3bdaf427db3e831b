"""What to ask a member while they are here, so that they need not be called back."""

import math

from regretless_bot.votes.layout import most_choices
from regretless_bot.votes.member_states import Change, Seat, Visit
from regretless_bot.votes.members import Screen
from regretless_bot.votes.model import Stage, VoteState
from regretless_bot.votes.pings import askable, has_pings_left
from regretless_bot.votes.transition import Transition

COMPARISONS = 5
MOST_OPENING_PAIRS = 12
EXTRA_PLACES = 2
WORTH_STAYING = 0.2
"""A present member's question is asked if it is worth this share of the best one."""


def next_screen(transition: Transition, person: int) -> Screen:
    vote = transition.vote
    if vote.is_nominating:
        return Screen("nominate")
    if vote.is_building:
        screen = _comparison(transition, person)
    elif vote.terms.is_approval:
        screen = _marks(transition, person)
    elif vote.terms.is_proportional:
        screen = _down_to(transition, person, len(vote.live))
    else:
        # Whether a member had their turn goes by their top two, even if the winner is settled.
        owed = 2 if vote.terms.take_turns else 0
        screen = _question(transition, person) or _down_to(transition, person, owed)
    if screen is None:
        transition.note(person, Change.FINISHED)
        if not transition.ballot(person).counts:
            transition.note(person, Change.SET_BACK)
    return screen or Screen("done")


def _comparison(transition: Transition, person: int) -> Screen | None:
    member, ballot = transition.vote.members[person], transition.ballot(person)
    asked = len(ballot.comparisons)
    if member.visit != Visit.EAGER and (member.stopped or asked >= COMPARISONS):
        return None
    shown = transition.analysis.builder(transition.vote).comparison(person, ballot)
    planned = COMPARISONS if asked < COMPARISONS else 0
    if shown is None:
        return None
    return Screen("comparison", configurations=shown, number=asked + 1, planned=planned)


def _marks(transition: Transition, person: int) -> Screen | None:
    """Everyone sees every option: a shorter list would show what the others refused."""
    if transition.vote.members[person].stopped:
        return None
    options = transition.ballot(person).unmarked[: most_choices(transition.vote)]
    return transition.question_screen(person, options) if options else None


def _down_to(transition: Transition, person: int, places: int) -> Screen | None:
    """Their next favourite, whatever the others said, until so many are placed."""
    if transition.vote.members[person].stopped or transition.ballot(person).placed >= places:
        return None
    return _from_the_top(transition, person, planned=0)


def _question(transition: Transition, person: int) -> Screen | None:
    vote, member, ballot = (
        transition.vote,
        transition.vote.members[person],
        transition.ballot(person),
    )
    if member.visit == Visit.EAGER:
        return _from_the_top(transition, person, planned=0)
    asking = vote.stage == Stage.ASKING and ballot.counts
    # While others may yet come and unsettle it, a first visit is seen through.
    is_final = not vote.waits or transition.absent == 0
    if member.stopped or (asking and is_final and transition.analysis.stop_reason(vote)):
        return None
    if member.visit == Visit.OPENING or not ballot.counts:
        places = 1 if vote.terms.additive else transition.analysis.engine(vote).opening_places()
        # Neither a latecomer nor someone who cannot be messaged is easily asked again.
        is_late = vote.stage == Stage.ASKING and not is_final
        if (
            is_late or member.seat == Seat.ROOM_ONLY or member.is_guest
        ) and not vote.terms.additive:
            places = min(places + EXTRA_PLACES, len(vote.live) - 1)
        if vote.terms.take_turns:  # Whether they had their way goes by their top two.
            places = min(max(places, 2), len(vote.live) - 1)
        taps = _taps_to_place(vote, places)
        is_opening = ballot.placed < places and ballot.ranking_taps < taps
        if (is_opening or not ballot.counts) and (
            screen := _from_the_top(transition, person, taps)
        ):
            return screen
    return _follow_up(transition, person) if asking else None


def _taps_to_place(vote: VoteState, places: int) -> int:
    rivals = len(vote.live) - 1
    if vote.terms.pairs:
        return min(rivals + places - 1, MOST_OPENING_PAIRS)
    return math.ceil(rivals / (most_choices(vote) - 1)) + places - 1


def _from_the_top(transition: Transition, person: int, planned: int) -> Screen | None:
    ballot = transition.ballot(person)
    width = most_choices(transition.vote)
    for contenders in ballot.contenders():
        if options := ballot.unskipped(contenders[:width]) or ballot.unskipped(contenders):
            return transition.question_screen(person, options, planned)
    return None


def _follow_up(transition: Transition, person: int) -> Screen | None:
    vote = transition.vote
    reachable = askable(transition) | {person}
    own = transition.analysis.question(vote, reachable, only=person)
    if own is None:
        return None
    # After the last ping allowed, whatever they could still settle has to be asked now. So it is
    # while latecomers are expected: what they unsettle would take more pings.
    expects_more = vote.waits and (vote.has_stood or transition.absent != 0)
    member = vote.members[person]
    if has_pings_left(member) and not (expects_more or member.is_guest):
        best = transition.analysis.question(vote, reachable)
        if best and own.value < WORTH_STAYING * best.value:
            return None
    return transition.question_screen(person, own.options)
