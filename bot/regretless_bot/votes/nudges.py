"""Asking the group for one more answer, where those who could give it cannot be messaged."""

from regretless_bot.votes.events import Call
from regretless_bot.votes.member_states import Change, Seat
from regretless_bot.votes.transition import Transition


def beyond_reach(transition: Transition) -> list[int]:
    return [
        person
        for person, member in transition.voters.items()
        if member.seat == Seat.ROOM_ONLY and not member.stopped
    ]


def nudge(transition: Transition, quiet_until: float | None) -> bool:
    """False if none of them could change the outcome. The call names nobody."""
    vote = transition.vote
    if transition.question(people := beyond_reach(transition)) is None:
        return False
    if len(vote.course.nudged_at) < transition.kind.most_nudges:
        due = max([quiet_until or 0, *((at + vote.deadline) / 2 for at in vote.course.nudged_at)])
        if due > transition.now:
            transition.wake(due)
        else:
            vote.course.nudged_at += (transition.now,)
            for person in people:
                transition.note(person, Change.CALLED)
            is_news = len(vote.course.nudged_at) == 1 and not transition.kind.subject.has_own_list
            transition.effects.append(Call("shortlist" if is_news else "nudge"))
            transition.wake((transition.now + vote.deadline) / 2)
    return True
