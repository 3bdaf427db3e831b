"""What to ask a member while they are here, so that they need not be called back."""

from regretless_bot.votes.member_states import Change
from regretless_bot.votes.members import Screen
from regretless_bot.votes.transition import Transition


def next_screen(transition: Transition, person: int) -> Screen:
    if transition.vote.is_nominating:
        return Screen("nominate")
    screen = transition.kind.next_screen(transition, person)
    if screen is None:
        transition.note(person, Change.FINISHED)
        if not transition.ballot(person).counts:
            transition.note(person, Change.SET_BACK)
    return screen or Screen("done")
