"""Serving a member: what they did goes in, and their next screen comes out."""

from collections.abc import Callable
from dataclasses import replace

from regretless_bot.limits import Refusal
from regretless_bot.votes import answers, card_taps, naming, pings
from regretless_bot.votes.events import Acknowledge, ShowScreen
from regretless_bot.votes.member_events import (
    Action,
    Join,
    Leave,
    MemberEvent,
    Press,
    Rank,
    Reorder,
    ShowBallot,
    Signature,
    Stop,
    Tap,
)
from regretless_bot.votes.member_states import Change, Reach, Seat, Visit
from regretless_bot.votes.members import GUEST_SEATS, LogEntry, Member, Screen
from regretless_bot.votes.transition import Reply, Transition
from regretless_bot.wording import members, refusals, rolls, series
from regretless_bot.wording.naming import NOT_SECRET, NOW_OPEN
from regretless_bot.wording.text import Text, lines, paragraphs

ANSWER_WINDOW = 120
"""Seconds that a result waits for each tap of someone who is at work on their ballot."""
REORDER_WINDOW = 600
"""Dragging a list into order sends no taps."""

_WARNING = lines(NOT_SECRET, NOW_OPEN)
_PAGES = Action.BALLOT, Action.LEAST, Action.CANT, Action.ASIDE


def serve(
    transition: Transition,
    event: MemberEvent,
    seat: Seat,
    signature: Signature | None,
    after_answer: Callable[[Transition], None],
) -> None:
    """Take in what a member did, and show them what comes next."""
    vote, person = transition.vote, event.person
    is_press = isinstance(event, Press)
    if not vote.is_open and not isinstance(event, Press | ShowBallot):
        raise Refusal(refusals.VOTE_ENDED)
    join = event.join if isinstance(event, Tap) else event if isinstance(event, Join) else None
    if not (vote.has_member(person) or join or _undoes_leaving(transition, event)):
        raise Refusal(refusals.NOT_IN_A_VOTE)
    if isinstance(event, Reorder):
        transition.update(person, busy_until=transition.now + REORDER_WINDOW)
        return
    was_member = vote.has_member(person)
    is_guest = seat in GUEST_SEATS or (person in vote.members and vote.members[person].is_guest)
    if vote.is_open:
        if not (is_guest or vote.roll.admits(person)):
            raise Refusal(rolls.NOT_ON_THE_ROLL)
        transition.admit(person)
    if vote.members[person].seat != seat and not vote.members[person].is_guest:
        transition.update(person, seat=seat)
    if not vote.is_open:
        ballot = transition.kind.describe(vote, transition.ballot(person))
        ballot = "" if is_press else paragraphs(ballot, series.KEPT_IN_MIND)
        transition.effects.append(ShowScreen(person, fresh=not is_press, notice=ballot))
        return
    if isinstance(event, Leave) or _is_withdrawal(vote.members[person], event):
        _withdraw(transition, person, Screen("left"))
        transition.effects.append(ShowScreen(person, fresh=True))
        return
    if join:
        transition.update(person, earlier=join.earlier, comeback=join.comeback)
        given = join.votes if is_guest else vote.roll.weight_of(person)
        votes = vote.members[person].votes if was_member else given
        transition.update(person, weight=join.weight * votes, votes=votes)
        transition.update(person, is_outsider=join.is_outsider, by_mail=join.by_mail)
    is_unwarned = vote.course.was_secret and naming.lacks_name(vote, person)
    if signature:
        naming.sign(transition, person, signature)
    if is_unwarned and isinstance(event, Tap):  # Their copy of the card may be the old one.
        transition.effects.append(Acknowledge(_WARNING))
        return
    if is_unwarned and isinstance(event, Rank):
        transition.effects.append(ShowScreen(person, fresh=True, notice=_WARNING))
        return
    reply = _take(transition, event, was_member)
    if reply is None and seat != Seat.PRIVATE and vote.members[person].screen.kind == "done":
        # Nothing redraws a ballot in the room, so this tap is their return to it.
        transition.note(person, Change.ACTED)
        reply = Reply(notice=members.MOVED_ON)
    if reply is None:
        transition.effects += [Acknowledge(members.MOVED_ON), ShowScreen(person)]
        return
    is_unseen = isinstance(event, Join) and seat != Seat.PRIVATE
    transition.update(person, active_at=transition.now, may_see_nothing=is_unseen)
    after_answer(transition)
    screen = reply.screen or next_screen(transition, person)
    _show(transition, person, replace(screen, just_ranked=reply.just_ranked))
    if isinstance(event, Tap):
        transition.effects.append(Acknowledge(card_taps.pop_up(transition, event, reply.notice)))
        return
    is_quiet = is_press or (isinstance(event, Stop) and event.is_quiet)
    transition.effects.append(ShowScreen(person, fresh=not is_quiet, notice=reply.notice))


def next_screen(transition: Transition, person: int) -> Screen:
    if transition.vote.is_nominating:
        return Screen("nominate")
    screen = transition.kind.next_screen(transition, person)
    if screen is None:
        transition.note(person, Change.FINISHED)
        if not transition.ballot(person).counts:
            transition.note(person, Change.SET_BACK)
    return screen or Screen("done")


def leave(transition: Transition, person: int, why: Text = "") -> None:
    """For someone who may no longer vote. Unlike /leave, it has no Undo."""
    member = transition.vote.members.get(person)
    if member and (not member.left or member.screen.kind == "left"):
        _withdraw(transition, person, Screen("done"))
        transition.effects.append(ShowScreen(person, fresh=bool(why), urgent=False, notice=why))


def _withdraw(transition: Transition, person: int, screen: Screen) -> None:
    member = transition.vote.members[person]
    log = member.log if member.left else (*member.log, LogEntry("leave"))
    transition.note(person, Change.LEFT, log=log, waiting_until=None, busy_until=0, name="")
    transition.set_screen(person, screen)


def _is_withdrawal(member: Member, event: MemberEvent) -> bool:
    serial = member.page.serial if member.page else 0
    return event == Press(event.person, serial, Action.WITHDRAW)


def _undoes_leaving(transition: Transition, event: MemberEvent) -> bool:
    member = transition.vote.members.get(event.person)
    if member is None or member.screen.kind != "left":
        return False
    return event == Press(event.person, member.screen.serial, Action.UNDO)


def _take(
    transition: Transition, event: Join | Press | Tap | Rank | ShowBallot | Stop, was_member: bool
) -> Reply | None:
    """None for a button whose screen has been dealt with."""
    vote, person = transition.vote, event.person
    if isinstance(event, Tap) and event.action != Action.BALLOT:
        return card_taps.take(transition, event)
    if not was_member:
        return _undo_leaving(transition, person) if isinstance(event, Press) else Reply()
    member = vote.members[person]
    match event:
        case Stop() | Press(action=Action.STOP):  # It works on any screen, however old.
            transition.note(person, Change.ACTED)
            transition.note(person, Change.STOPPED, steps_since_stop=0)
            return Reply()
        case Press():
            screens = [s for s in (member.screen, member.page) if s and s.serial == event.serial]
            return _press(transition, event, screens[0]) if screens else None
        case Rank() if not vote.is_nominating:
            transition.note(person, Change.ACTED)
            return transition.kind.typed(transition, event)
        case ShowBallot() if transition.kind.takes_ballots(vote):
            transition.note(person, Change.LOOKED)
            return Reply(transition.kind.page(vote, Action.BALLOT))
        case Tap():
            transition.note(person, Change.LOOKED)
            return Reply(_open_question(transition, person))
    transition.note(person, Change.ACTED)
    return Reply(_open_question(transition, person))


def _undo_leaving(transition: Transition, person: int) -> Reply:
    transition.update(person, log=(*transition.vote.members[person].log, LogEntry("undo")))
    return Reply(notice=members.UNDID_LEAVE)


def _press(transition: Transition, press: Press, screen: Screen) -> Reply:
    vote = transition.vote
    if press.action == Action.BACK:
        transition.note(press.person, Change.LOOKED)
        return Reply(_open_question(transition, press.person))
    if press.action in _PAGES and transition.kind.takes_ballots(vote):
        transition.note(press.person, Change.LOOKED)
        page = transition.kind.page(vote, press.action, press.argument)
        return Reply(replace(page, from_question=screen.asks or screen.from_question))
    transition.note(press.person, Change.ACTED)
    return answers.press(transition, press, screen)


def _open_question(transition: Transition, person: int) -> Screen | None:
    screen = transition.vote.members[person].screen
    return screen if transition.kind.is_unanswered(screen, transition.ballot(person)) else None


def _show(transition: Transition, person: int, screen: Screen) -> None:
    """A page lies over the open question, whose buttons go on working."""
    if screen.is_page:
        transition.set_screen(person, _open_question(transition, person) or Screen("done"))
        offer = transition.offer(person) if screen.kind in ("ballot", "all marks") else None
        transition.set_page(person, replace(screen, offer=offer))
    else:
        transition.set_screen(person, screen)
    is_busy = screen.is_page or (screen.asks and _is_at_work(transition, person))
    transition.update(person, busy_until=transition.now + ANSWER_WINDOW if is_busy else 0)
    if transition.vote.members[person].reach == Reach.SILENT:
        return  # They have only looked, so their ping is waited for as before.
    presence = min(pings.PRESENCE, pings.patience(transition.vote, transition.now))
    until = None if screen.kind == "done" else transition.now + presence
    transition.update(person, waiting_until=until)


def _is_at_work(transition: Transition, person: int) -> bool:
    """Whether their question is worth waiting for, even if the winner is settled without it."""
    member, terms = transition.vote.members[person], transition.vote.terms
    is_revising = any(entry.kind in ("clear", "undo") for entry in member.log)
    is_owed = transition.kind.wants_every_answer(terms)
    return is_revising or is_owed or member.visit == Visit.EAGER
