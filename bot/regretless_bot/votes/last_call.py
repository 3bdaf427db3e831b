"""Telling the group that a vote is still open to those who have not answered."""

from regretless_bot.limits import Refusal
from regretless_bot.votes import electorate, quiet_hours
from regretless_bot.votes.events import Call
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.transition import Transition
from regretless_bot.wording import refusals

NOTICE_SHARE = 1 / 5
LONGEST_NOTICE = 12 * 3600
_BEFORE_QUIET_HOURS = 30 * 60


def make_if_due(transition: Transition) -> None:
    """For a vote that absent members could still change."""
    vote, now = transition.vote, transition.now
    if vote.course.had_last_call:
        return
    due = max(moment(vote), now)
    if quiet := quiet_hours.around(vote.terms, due):
        due = quiet[1]
    if due > now:
        transition.wake(due)
    else:
        vote.course.had_last_call = True
        transition.effects.append(
            Call("last call", electorate.known_absent(vote, transition.voters))
        )


def remind(transition: Transition) -> None:
    vote = transition.vote
    if transition.absent == 0:
        raise Refusal(refusals.EVERYONE_VOTED)
    # The group is not called twice in quick succession.
    vote.course.had_last_call |= transition.now >= moment(vote) - _notice(vote) / 2
    transition.effects.append(Call("reminder"))


def _notice(vote: VoteState) -> float:
    return min((vote.deadline - vote.open_since) * NOTICE_SHARE, LONGEST_NOTICE)


def moment(vote: VoteState) -> float:
    """Of the last call: after the quiet hours if that leaves time to vote, or else before them."""
    usual = vote.deadline - _notice(vote)
    if (quiet := quiet_hours.around(vote.terms, usual)) is None:
        return usual
    start, end = quiet
    earlier = max(start - _BEFORE_QUIET_HOURS, (vote.open_since + start) / 2)
    return end if vote.deadline - end >= _notice(vote) / 4 or start < vote.open_since else earlier
