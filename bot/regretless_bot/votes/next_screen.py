"""What to ask a member while they are here, so that they need not be called back."""

from regretless_bot.votes import visits
from regretless_bot.votes.layout import most_choices
from regretless_bot.votes.member_states import Change, Visit
from regretless_bot.votes.members import Screen
from regretless_bot.votes.transition import Transition

COMPARISONS = 5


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
        screen = visits.question(transition, person) or _down_to(transition, person, owed)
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
    return visits.from_the_top(transition, person)
