"""Whom to interrupt, and when."""

import math
from collections.abc import Collection
from dataclasses import replace

from regretless_bot.votes import nudges, quiet_hours
from regretless_bot.votes.events import ShowScreen
from regretless_bot.votes.member_states import Change, Reach, Seat
from regretless_bot.votes.members import Member
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.transition import Transition
from regretless_bot.wording import members
from regretless_bot.wording.text import Text

MAX_PINGS = 4
"""Per member and vote, the reminder included."""
GAP_BETWEEN_VOTES = 120
PRESENCE = 60
"""How long a member who has just tapped is taken to be there still."""
SHORTEST_PATIENCE, LONGEST_PATIENCE = 10, 600
PATIENCE_SHARE = 1 / 20
LONGEST_PATIENCE_BY_MAIL, PATIENCE_SHARE_BY_MAIL = 2 * 3600, 1 / 8
MOST_AT_ONCE = 20
MOST_IGNORED_FOR_A_TIE = 2
_MOST_PER_STEP = 4


def patience(vote: VoteState, now: float, by_mail: bool = False) -> float:
    share = PATIENCE_SHARE_BY_MAIL if by_mail else PATIENCE_SHARE
    longest = LONGEST_PATIENCE_BY_MAIL if by_mail else LONGEST_PATIENCE
    return min(max((vote.deadline - now) * share, SHORTEST_PATIENCE), longest)


def askable(transition: Transition) -> set[int]:
    """The voters who are answering now or could be sent a new question."""
    return {
        person
        for person, member in transition.voters.items()
        if member.reach == Reach.READY and (member.screen.asks or has_pings_left(member))
    }


def has_pings_left(member: Member) -> bool:
    """A question on a page that is open anyway interrupts nobody, so it has no limit."""
    is_on_a_page = member.is_guest and not member.by_mail
    return is_on_a_page or (member.pings < MAX_PINGS and member.seat != Seat.ROOM_ONLY)


def ask_about_a_tie(transition: Transition) -> bool:
    """For a result that is certain. It is not held up for long, nor for those who stay silent."""
    vote, voters = transition.vote, transition.voters
    ignoring = [
        member
        for member in voters.values()
        if member.reach == Reach.SILENT and (member.waiting_until or 0) <= transition.now
    ]
    if not transition.kind.asks_about_ties or len(ignoring) >= MOST_IGNORED_FOR_A_TIE:
        return False
    if _quiet_until(vote, transition.now):
        return False
    within_reach = askable(transition) | {
        person for person, member in voters.items() if (member.waiting_until or 0) > transition.now
    }
    is_open = transition.question(within_reach) is not None
    return is_open and send_pings(transition, is_patient=False)


def send_pings(transition: Transition, *, is_patient: bool = True) -> bool:
    """Ping whoever is due. False when nobody who could change the outcome is left."""
    vote, now = transition.vote, transition.now
    voters = {u: m for u, m in transition.voters.items() if m.may_be_pinged}
    awaited = {
        person: member.waiting_until
        for person, member in voters.items()
        if member.waiting_until and member.waiting_until > now
    }
    if awaited:
        transition.wake(min(awaited.values()))
    room = _width(vote, now, voters.values()) - len(awaited)
    if room <= 0:
        return True

    # Each takes a search, and taps must not wait for them all.
    has_more_room, room = room > _MOST_PER_STEP, min(room, _MOST_PER_STEP)
    idle = {
        person for person in askable(transition) - awaited.keys() if has_pings_left(voters[person])
    }
    busy = {person: until for person in idle if (until := _busy_until(transition, person)) > now}
    free = idle - busy.keys()
    quiet_until = _quiet_until(vote, now)
    while room and (ask := transition.question(free)):
        if quiet_until:
            transition.wake(quiet_until)
            return True
        # A question that they left open may yet be answered in its old message.
        ask = replace(ask, options=voters[ask.person].screen.options or ask.options)
        transition.note(ask.person, Change.CALLED)
        transition.set_screen(ask.person, transition.kind.call_back(transition, ask))
        is_news = transition.kind.subject.is_news_to(transition.ballot(ask.person))
        notice = members.SHORTLIST_READY if is_news else members.NEEDED
        awaited[ask.person] = _ping(transition, ask.person, notice)
        free.remove(ask.person)
        room -= 1
    if has_more_room and not room:
        transition.wake(now + 1)
    if awaited:
        return True
    if transition.question(busy):
        transition.wake(min(busy.values()))
        return True
    if not is_patient:
        return False
    silent = [p for p, m in voters.items() if m.screen.asks and m.seat != Seat.ROOM_ONLY]
    is_waiting = _wait_for_the_silent(transition, silent, quiet_until)
    return nudges.nudge(transition, quiet_until) or is_waiting


def _wait_for_the_silent(
    transition: Transition, silent: list[int], quiet_until: float | None
) -> bool:
    """Only people with an open question can still help: remind each once, then wait."""
    vote = transition.vote
    unreminded = [
        person
        for person in silent
        if not vote.members[person].reminders and vote.members[person].pings < MAX_PINGS
    ]
    ask = transition.question(unreminded)
    if ask is None:
        return transition.question(silent) is not None
    pinged_at = vote.members[ask.person].pinged_at or transition.now
    wait = patience(vote, pinged_at, vote.members[ask.person].by_mail)
    due = pinged_at + min(4 * wait, (vote.deadline - pinged_at) / 2)
    due = max(due, quiet_until or 0, _busy_until(transition, ask.person))
    if due > transition.now:
        transition.wake(due)
    else:
        transition.update(ask.person, reminders=1)
        _ping(transition, ask.person, members.REMINDER, is_reminder=True)
    return True


def _ping(transition: Transition, person: int, notice: Text, is_reminder: bool = False) -> float:
    member = transition.vote.members[person]
    until = transition.now + patience(transition.vote, transition.now, member.by_mail)
    pings = member.pings + 1
    transition.note(
        person, Change.PINGED, pings=pings, pinged_at=transition.now, waiting_until=until
    )
    transition.effects.append(
        ShowScreen(person, fresh=True, notice=notice, ping=True, is_reminder=is_reminder)
    )
    transition.wake(until)
    return until


def _width(vote: VoteState, now: float, voters: Collection[Member]) -> int:
    """How many questions may be out at once: one, until half the time is gone or it is short."""
    is_hurried = (
        vote.course.deciding_since is not None and now >= vote.course.deciding_since + PRESENCE
    )
    if is_hurried and not vote.terms.one_at_a_time:
        return MOST_AT_ONCE
    remaining = vote.deadline - now
    share_left = remaining / vote.terms.duration
    if vote.terms.one_at_a_time or share_left >= 0.5:
        return 1
    by_mail = sum(member.by_mail for member in voters)
    waits = by_mail * patience(vote, now, True) + (len(voters) - by_mail) * patience(vote, now)
    to_reach_everyone = waits / remaining
    return min(math.ceil(max(0.25 / share_left, to_reach_everyone)), MOST_AT_ONCE)


def _busy_until(transition: Transition, person: int) -> float:
    pinged_at = transition.pinged_elsewhere(person)
    if pinged_at is None:
        return 0
    return pinged_at + min(GAP_BETWEEN_VOTES, (transition.vote.deadline - pinged_at) / 4)


def _quiet_until(vote: VoteState, now: float) -> float | None:
    """The end of the present quiet hours, unless the vote would close before it."""
    quiet = quiet_hours.around(vote.terms, now)
    return quiet[1] if quiet and quiet[1] < vote.deadline else None
