"""Whom to interrupt, and when."""

import math
from datetime import datetime, timedelta

from regretless_bot.service.events import ShowScreen
from regretless_bot.service.model import VoteState
from regretless_bot.service.reading.times import zone
from regretless_bot.service.step import Step
from regretless_bot.wording import members

MAX_PINGS = 4
"""Per member and vote, the reminder included."""
GAP_BETWEEN_VOTES = 120
PRESENCE = 60
"""How long a member who has just tapped is taken to be there still."""
SHORTEST_PATIENCE, LONGEST_PATIENCE = 10, 600
PATIENCE_SHARE = 1 / 20
MOST_AT_ONCE = 20
_MOST_PER_STEP = 4


def patience(vote: VoteState, now: float) -> float:
    return min(max((vote.deadline - now) * PATIENCE_SHARE, SHORTEST_PATIENCE), LONGEST_PATIENCE)


def askable(step: Step) -> set[int]:
    """The voters who are answering now or could be sent a new question."""
    return {
        user
        for user, member in step.voters.items()
        if not (member.stopped or member.unreachable or member.silent)
        and (member.pings < MAX_PINGS or member.screen.asks)
    }


def send_pings(step: Step) -> bool:
    """Ping whoever is due. False when nobody who could change the outcome is left."""
    vote, now = step.vote, step.now
    voters = {u: m for u, m in step.voters.items() if not (m.stopped or m.unreachable)}
    awaited = {
        user: member.waiting_until
        for user, member in voters.items()
        if member.waiting_until and member.waiting_until > now
    }
    if awaited:
        step.wake(min(awaited.values()))
    room = _width(vote, now, len(voters)) - len(awaited)
    if room <= 0:
        return True

    if room > _MOST_PER_STEP:  # Each takes a search, and taps must not wait for them all.
        room = _MOST_PER_STEP
        step.wake(now + 1)
    idle = {user for user in askable(step) - awaited.keys() if voters[user].pings < MAX_PINGS}
    busy = {user: until for user in idle if (until := _busy_until(step, user)) > now}
    free = idle - busy.keys()
    quiet_until = _quiet_until(vote, now)
    while room and (ask := step.advisor.question(vote, free)):
        if quiet_until:
            step.wake(quiet_until)
            return True
        # A question that they left open may yet be answered in its old message.
        options = voters[ask.user].screen.options or ask.options
        step.set_screen(ask.user, step.question_screen(ask.user, options))
        is_news = vote.catalogue and not step.ballot(ask.user).ranking_taps
        notice = members.SHORTLIST_READY if is_news else members.NEEDED
        awaited[ask.user] = _ping(step, ask.user, notice)
        free.remove(ask.user)
        room -= 1
    if awaited:
        return True
    if step.advisor.question(vote, busy):
        step.wake(min(busy.values()))
        return True
    return _wait_for_the_silent(step, [u for u, m in voters.items() if m.screen.asks], quiet_until)


def _wait_for_the_silent(step: Step, silent: list[int], quiet_until: float | None) -> bool:
    """Only people with an open question can still help: remind each once, then wait."""
    vote = step.vote
    unreminded = [
        user
        for user in silent
        if not vote.members[user].reminded and vote.members[user].pings < MAX_PINGS
    ]
    ask = step.advisor.question(vote, unreminded)
    if ask is None:
        return step.advisor.question(vote, silent) is not None
    pinged_at = vote.members[ask.user].pinged_at or step.now
    due = pinged_at + min(4 * patience(vote, pinged_at), (vote.deadline - pinged_at) / 2)
    due = max(due, quiet_until or 0, _busy_until(step, ask.user))
    if due > step.now:
        step.wake(due)
    else:
        step.update(ask.user, reminded=True)
        _ping(step, ask.user, members.REMINDER)
    return True


def _ping(step: Step, user: int, notice: str) -> float:
    until = step.now + patience(step.vote, step.now)
    pings = step.vote.members[user].pings + 1
    step.update(user, pings=pings, pinged_at=step.now, silent=True, waiting_until=until)
    step.effects.append(ShowScreen(user, fresh=True, notice=notice, ping=True))
    step.wake(until)
    return until


def _width(vote: VoteState, now: float, voters: int) -> int:
    """How many questions may be out at once: one, until half the time is gone."""
    remaining = vote.deadline - now
    share_left = remaining / vote.terms.duration
    if vote.terms.one_at_a_time or share_left >= 0.5:
        return 1
    to_reach_everyone = voters * patience(vote, now) / remaining
    return min(math.ceil(max(0.25 / share_left, to_reach_everyone)), MOST_AT_ONCE)


def _busy_until(step: Step, user: int) -> float:
    pinged_at = step.pinged_elsewhere(user)
    if pinged_at is None:
        return 0
    return pinged_at + min(GAP_BETWEEN_VOTES, (step.vote.deadline - pinged_at) / 4)


def _quiet_until(vote: VoteState, now: float) -> float | None:
    """The end of the present quiet hours, unless the vote would close before it."""
    if vote.terms.quiet_hours is None:
        return None
    start, end = vote.terms.quiet_hours
    local = datetime.fromtimestamp(now, zone(vote.terms.time_zone))
    minute, day = local.hour * 60 + local.minute, 24 * 60
    if (minute - start) % day >= (end - start) % day:
        return None
    until = local.replace(second=0, microsecond=0) + timedelta(minutes=(end - minute) % day)
    return until.timestamp() if until.timestamp() < vote.deadline else None
