"""After any event: whether an open vote now pings, calls the group, waits or closes."""

import math

from regretless_bot.votes import events, last_call, member_events, outcomes, pings, secrecy, stages
from regretless_bot.votes.course import JOINING_SHARE, Stage
from regretless_bot.votes.events import Event
from regretless_bot.votes.member_states import Reach
from regretless_bot.votes.model import Reason, VoteState
from regretless_bot.votes.serving import ANSWER_WINDOW
from regretless_bot.votes.transition import Transition

UNDO_WINDOW = 8
"""Seconds between the deciding answer and the result, in which it can still be undone."""
LATECOMER_WINDOW = 15
"""Seconds that a result waits for someone who has just opened their first question."""
DECIDING_TIME = 300
"""Seconds for which deciding now seeks the answers that could settle it."""
DECIDING_GRACE = 300
"""Seconds by which those who keep answering can draw out deciding now."""
LEADERS_SHOWN = 3


def move_on(transition: Transition, event: Event) -> None:
    vote, now, analysis = transition.vote, transition.now, transition.analysis
    # Only a tick closes on time, so that answers which queued up during an outage all count.
    is_tick = isinstance(event, events.Tick)
    transition.wake(vote.deadline)
    if now >= vote.deadline:
        if is_tick:
            stages.close(transition, Reason.DEADLINE)
        return
    end_joining_if_due(transition)
    if vote.terms.standings:
        is_safe = secrecy.may_show_figures(vote, analysis.voters(vote))
        is_shown = is_safe and outcomes.has_rankings(vote, analysis)
        vote.leaders = _leaders(transition) if is_shown else ()

    reason = _reason_to_close(transition)
    if reason and (until := _awaited_until(transition)) > now:
        transition.wake(until)
        reason = None
    is_due = is_tick and vote.course.settles_at is not None and now >= vote.course.settles_at
    if reason is None:
        vote.course.settles_at = None
    elif isinstance(event, events.Go) or is_due:
        stages.close(transition, reason)
    elif vote.course.settles_at is None:
        # Through a tick, which first counts the room again.
        is_answer = isinstance(event, member_events.MemberEvent)
        vote.course.settles_at = now + UNDO_WINDOW * is_answer
    if vote.course.settles_at is not None:
        transition.wake(vote.course.settles_at)


def closes_at(vote: VoteState) -> float:
    """The time that voters are given: the next deadline, or the end of deciding now."""
    return min(vote.next_deadline, _decided_at(vote) if vote.is_deciding else math.inf)


def waits_for_mail(vote: VoteState) -> bool:
    """Whether deciding now has put a question to somebody by mail."""
    return vote.is_deciding and any(
        member.by_mail and member.screen.asks and member.pings for member in vote.members.values()
    )


def _decided_at(vote: VoteState) -> float:
    since = vote.course.deciding_since or 0
    for_mail = pings.patience(vote, since, by_mail=True) if waits_for_mail(vote) else 0
    return since + max(DECIDING_TIME, for_mail)


def end_joining_if_due(transition: Transition) -> None:
    vote, now = transition.vote, transition.now
    if vote.stage != Stage.JOINING:
        return
    voters, has_options = transition.voters, transition.kind.has_options
    # One member alone is never asked to settle a vote just because time passed.
    if now >= vote.course.joining_until and len(voters) < max(2, vote.needed_turnout):
        more = max((vote.deadline - now) * JOINING_SHARE, pings.PRESENCE)
        # A shortlist, though, has to be drawn while there is time to rank it.
        latest = last_call.moment(vote) if voters and not has_options else vote.deadline
        vote.course.joining_until = min(now + more, latest)
    ends = vote.course.joining_until
    everyone_is_in = (
        transition.absent == 0 and len(voters) >= vote.needed_turnout and not vote.course.held
    )
    if vote.is_deciding and voters:
        ends = min(ends, now if has_options else _questions_end(transition))
    elif everyone_is_in and has_options:
        ends = now
    elif everyone_is_in and not any(member.screen.asks for member in voters.values()):
        ends = min(ends, max(member.active_at for member in voters.values()) + UNDO_WINDOW)
    if ends <= now < vote.deadline:
        stages.start_asking(transition)
    else:
        transition.wake(ends)


def _reason_to_close(transition: Transition) -> Reason | None:
    """If there is none yet, asks those who could bring one."""
    vote, absent = transition.vote, transition.absent
    is_asking = vote.stage == Stage.ASKING
    may_stop = transition.turnout >= vote.needed_turnout and not vote.course.held
    reason = transition.stop_reason() if may_stop and (is_asking or vote.waits) else None
    if may_stop and is_asking and reason is None:
        if (until := _rest_until(transition)) > transition.now:
            transition.wake(until)
        elif _is_out_of_time(transition):
            reason = Reason.ADMIN
        elif not pings.send_pings(transition):
            reason = Reason.NOBODY_LEFT
    elif is_asking and reason == Reason.CERTAIN:
        is_last_round = not vote.waits or absent == 0
        if is_last_round and not _is_out_of_time(transition) and pings.ask_about_a_tie(transition):
            reason = None
    vote.course.has_stood |= is_asking and reason is not None
    vote.stands = None
    if not vote.waits:
        return reason
    # Under turns, a vote earns credit even when it cannot change the winner.
    awaits_all = absent is None or (absent > 0 and vote.terms.take_turns)
    awaits_all |= vote.roll.is_disputed  # A ballot may yet turn out to be the wrong person's.
    if reason and not awaits_all and (for_all := _reason_despite(transition, absent or 0)):
        return for_all
    if absent != 0:
        last_call.make_if_due(transition)
    vote.stands = reason if transition.turnout > 1 else None
    return None


def _reason_despite(transition: Transition, absent: int) -> Reason | None:
    """Why the vote may stop even with so many more ballots, all unknown."""
    vote, analysis, kind = transition.vote, transition.analysis, transition.kind
    absent = analysis.absent_weight(vote, absent)
    reason = kind.tally(vote, analysis).stop_reason(absent=absent)
    if reason == "certain" and absent and not vote.terms.threshold:
        reason = None if kind.absent_matter(vote, analysis, absent) else reason
    # An estimate from a minority says too little about the rest.
    is_guess = reason == "confidence" and absent >= transition.turnout
    return Reason(reason) if reason and not is_guess else None


def _leaders(transition: Transition) -> tuple[str, ...]:
    ranker = transition.kind.ranker(transition.vote, transition.analysis)
    return ranker.result().ranking[:LEADERS_SHOWN] if ranker else ()


def _is_out_of_time(transition: Transition) -> bool:
    """Deciding now asks whoever matters most, a minute later all who matter, and then ends."""
    if (since := transition.vote.course.deciding_since) is None:
        return False
    moments = [since + pings.PRESENCE, _decided_at(transition.vote)]
    if ahead := [moment for moment in moments if moment > transition.now]:
        transition.wake(ahead[0])
    return not ahead


def _rest_until(transition: Transition) -> float:
    """Once a vote has been settled, its members are not called back for each latecomer."""
    vote = transition.vote
    if not (vote.waits and vote.course.has_stood) or transition.absent == 0:
        return 0
    called_at = last_call.moment(vote)
    return called_at + pings.patience(vote, called_at)


def _awaited_until(transition: Transition) -> float:
    """For how long somebody is likely to be about to answer, or to change another option."""
    vote = transition.vote
    busy = [member.busy_until for member in vote.members.values()]
    if vote.is_deciding:
        latest = _latest_decision(transition)
        return max(
            vote.course.changing_until,
            _questions_end(transition),
            min(max(busy, default=0), latest),
        )
    newcomers = [
        member.waiting_until if member.log else member.active_at + LATECOMER_WINDOW
        for person, member in vote.members.items()
        if member.waiting_until and not transition.ballot(person).counts
    ]
    return max([vote.course.changing_until, *busy, *newcomers])


def _questions_end(transition: Transition) -> float:
    """When everyone who has a question in front of them has had time for it."""
    since = transition.vote.course.deciding_since or 0
    moments = [
        max(member.active_at, since) + ANSWER_WINDOW
        for member in transition.vote.members.values()
        if member.screen.asks
        and member.reach != Reach.UNREACHABLE
        and member.active_at > since - pings.LONGEST_PATIENCE
    ]
    return min(max(moments, default=0), _latest_decision(transition))


def _latest_decision(transition: Transition) -> float:
    return _decided_at(transition.vote) + DECIDING_GRACE
