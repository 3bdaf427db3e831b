"""Every change of a vote's stage.

nominating ──> joining ──> asking ──> closed ──(reopen)──> joining or asking
    │             └───────────┴─────> closed or cancelled
    └──> cancelled ──(reopen)──> nominating
"""

from regretless_bot.votes import outcomes, pings, secrecy, serving
from regretless_bot.votes.events import Announce, ShowScreen
from regretless_bot.votes.member_states import Change, Membership, Reach, Visit
from regretless_bot.votes.members import Screen
from regretless_bot.votes.model import Reason, Stage
from regretless_bot.votes.transition import Transition

JOINING_SHARE = 1 / 3


def start_joining(transition: Transition, deadline: float) -> None:
    vote, now = transition.vote, transition.now
    vote.stage, vote.deadline = Stage.JOINING, deadline
    vote.joining_until = now + (deadline - now) * JOINING_SHARE
    vote.deciding_since, vote.had_last_call, vote.has_stood = None, False, False
    vote.nudged_at = ()


def start_asking(transition: Transition) -> None:
    vote = transition.vote
    vote.stage, vote.asked, vote.held = Stage.ASKING, True, False
    transition.kind.end_joining(transition)


def reopen(transition: Transition, deadline: float) -> None:
    vote, analysis = transition.vote, transition.analysis
    secrecy.note_figures(transition)
    vote.reopened_at, vote.ended_at, vote.outcome = transition.now, None, None
    start_joining(transition, deadline)
    for person, member in list(vote.members.items()):
        transition.update(person, pings=0, reminders=0)
        if member.membership == Membership.ERASED:  # Its author may vote again.
            del vote.members[person]
        elif member.membership == Membership.DEPARTED:
            serving.leave(transition, person)
    # With nothing to ask it could close again at once, so it waits for changes instead.
    has_ranked = outcomes.has_rankings(vote, analysis)
    vote.held = has_ranked and not transition.question(pings.askable(transition))
    if vote.asked and not vote.held:
        vote.stage = Stage.ASKING


def close(transition: Transition, reason: Reason) -> None:
    vote = transition.vote
    if not transition.kind.has_options and len(transition.voters) >= vote.needed_turnout:
        start_asking(transition)
    vote.outcome = outcomes.work_out(vote, transition.analysis, reason)
    vote.small_results += vote.outcome.is_small
    vote.recounts += vote.reopened_at is not None or not vote.is_open
    transition.effects.append(Announce(has_new_ballots=vote.is_open))
    end(transition, Stage.CLOSED)


def end(transition: Transition, stage: Stage) -> None:
    vote = transition.vote
    vote.ended_in_nominations = vote.is_nominating
    vote.stage, vote.ended_at = stage, transition.now
    vote.wake_at, vote.settles_at, vote.stands, vote.leaders = None, None, None, ()
    for person, member in vote.members.items():
        if member.earlier:
            transition.update(person, earlier=(), page=None)
        is_watching = transition.now - member.active_at < pings.PRESENCE and not member.left
        if member.screen.kind != "done" or is_watching:
            transition.set_screen(person, Screen("done"))
            transition.note(person, Change.EXCUSED, waiting_until=None)
            if member.visit == Visit.EAGER:
                transition.note(person, Change.FINISHED)
            if member.reach != Reach.UNREACHABLE:
                transition.effects.append(ShowScreen(person, urgent=False))
