"""What a change of stage means for a vote and its members."""

from dataclasses import replace

from regretless_bot.votes import outcomes, pings, secrecy, serving, tie_breaks
from regretless_bot.votes.course import Stage
from regretless_bot.votes.events import Announce, ShowScreen
from regretless_bot.votes.member_states import Change, Membership, Reach, Visit
from regretless_bot.votes.members import Screen
from regretless_bot.votes.model import Reason
from regretless_bot.votes.roll import Claim
from regretless_bot.votes.transition import Transition


def start_joining(transition: Transition, deadline: float) -> None:
    transition.vote.deadline = deadline
    transition.vote.course.start_joining(transition.now, deadline)


def start_asking(transition: Transition) -> None:
    transition.vote.course.start_asking()
    transition.kind.end_joining(transition)


def reopen(transition: Transition, deadline: float) -> None:
    vote = transition.vote
    secrecy.note_figures(transition)
    vote.course.reopened_at, vote.ended_at, vote.outcome = transition.now, None, None
    start_joining(transition, deadline)
    for person, member in list(vote.members.items()):
        transition.update(person, pings=0, reminders=0)
        if member.membership == Membership.ERASED:  # Its author may vote again.
            del vote.members[person]
        elif member.membership == Membership.DEPARTED:
            serving.leave(transition, person)
    has_ranked = outcomes.has_rankings(vote, transition.analysis)
    is_settled = has_ranked and not transition.question(pings.askable(transition))
    vote.course.resume(has_nothing_to_ask=is_settled)


def close(transition: Transition, reason: Reason) -> None:
    vote = transition.vote
    if not transition.kind.has_options and len(transition.voters) >= vote.needed_turnout:
        start_asking(transition)
    vote.outcome = outcomes.work_out(vote, transition.analysis, reason)
    tie_breaks.repeat(transition)
    vote.announced.small_results += vote.outcome.is_small
    vote.announced.had_lone_ballot |= vote.outcome.is_small and vote.outcome.turnout == 1
    vote.announced.recounts += vote.course.reopened_at is not None or not vote.is_open
    transition.effects.append(Announce(has_new_ballots=vote.is_open))
    end(transition, Stage.CLOSED)


def end(transition: Transition, stage: Stage) -> None:
    vote = transition.vote
    vote.course.end(stage)
    vote.roll = replace(
        vote.roll, claims=tuple(Claim(each.person) for each in vote.roll.claims if not each.places)
    )
    vote.ended_at, vote.wake_at, vote.stands, vote.leaders = transition.now, None, None, ()
    for person, member in vote.members.items():
        if member.earlier:
            transition.update(person, earlier=(), page=None)
        is_watching = transition.now - member.active_at < pings.PRESENCE and not member.left
        awaits_list = transition.kind.subject.is_news_to(transition.ballot(person))
        has_news = bool(vote.outcome and not member.left and transition.kind.word_to(vote, person))
        is_waiting = is_watching or (awaits_list and not member.left)
        if member.screen.kind != "done" or is_waiting or has_news:
            transition.set_screen(person, Screen("done"))
            transition.note(person, Change.EXCUSED, waiting_until=None)
            if member.visit == Visit.EAGER:
                transition.note(person, Change.FINISHED)
            if member.reach != Reach.UNREACHABLE:
                transition.effects.append(ShowScreen(person, fresh=has_news, urgent=False))
