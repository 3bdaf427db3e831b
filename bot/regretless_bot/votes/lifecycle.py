"""A vote's life cycle: `(state, event, now) -> (state, effects)`."""

import math
from collections.abc import Callable
from dataclasses import replace

from regretless_bot.limits import Refusal
from regretless_bot.votes import (
    admission,
    events,
    last_call,
    member_events,
    naming,
    nominations,
    option_changes,
    progress,
    secrecy,
    serving,
    stages,
    tie_breaks,
)
from regretless_bot.votes.analysis import Analysis
from regretless_bot.votes.clock import spell_out
from regretless_bot.votes.course import Stage
from regretless_bot.votes.events import Acknowledge, Effect, Event, ShowScreen
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.member_states import Change, Seat
from regretless_bot.votes.members import Screen
from regretless_bot.votes.model import Reason, VoteState
from regretless_bot.votes.spec import Spec
from regretless_bot.votes.transition import Transition
from regretless_bot.wording import group, mail, refusals
from regretless_bot.wording import nominations as nominating
from regretless_bot.wording.text import spaced

REPEAT_WINDOW = 20
"""Seconds in which a second tap on "More time" is taken for a slip."""
UNFOLDED_SECONDS = 120

_OPEN = {Stage.NOMINATING, Stage.JOINING, Stage.ASKING}
_STAGES_FOR: dict[type, set[Stage]] = {
    events.Corrected: _OPEN,
    events.Go: _OPEN,
    events.Remind: _OPEN,
    events.Unfold: _OPEN,
    events.Close: _OPEN,
    events.Cancel: _OPEN,
    events.Extend: _OPEN,
    events.AddOptions: _OPEN,
    events.Shared: _OPEN,
    events.Arrived: _OPEN,
    events.ClaimSettled: _OPEN,
    events.RollChanged: _OPEN,
    events.RemoveOptions: _OPEN | {Stage.CLOSED},
    events.TakePlace: {Stage.CLOSED},
    events.Reopen: {Stage.CLOSED, Stage.CANCELLED},
}
"""An event that is not listed may come at any stage."""


def handle(
    state: VoteState,
    event: Event,
    now: float,
    analysis: Analysis,
    pinged_elsewhere: Callable[[int], float | None] = lambda person: None,
) -> tuple[VoteState, list[Effect]]:
    """Never changes `state`. Raises `Refusal` for an event that cannot be accepted."""
    if state.stage not in _STAGES_FOR.get(type(event), set(Stage)):
        raise Refusal(refusals.STILL_OPEN if state.is_open else refusals.ENDED_REOPEN)
    if isinstance(event, events.RemoveOptions) and state.outcome and state.outcome.ballot_erased:
        raise Refusal(refusals.FIGURES_WITHHELD)
    if isinstance(event, events.RemoveOptions | events.Reopen):
        secrecy.check_recount(state)
        tie_breaks.check_no_runoff(state)
    vote = state.copy()
    vote.wake_at = None
    transition = Transition(vote, now, analysis, pinged_elsewhere, kind_of)
    seat, signature = Seat.PRIVATE, None
    if isinstance(event, member_events.Seated):
        seat, signature, event = event.seat, event.signature, event.event
    if isinstance(event, member_events.MemberEvent):
        serving.serve(transition, event, seat, signature, progress.end_joining_if_due)
    elif not (vote.is_nominating and _apply_to_nominations(transition, event)):
        _apply(transition, event)
    if isinstance(event, events.Opened | events.Corrected | events.Invited | events.Shared):
        admission.check(vote)
    if (state.is_open or vote.is_open) and vote.guests.are_invited:
        _count_guests(transition)
    if vote.is_nominating:
        nominations.move_on(transition, event)
    if vote.is_open and not vote.is_nominating:
        progress.move_on(transition, event)
    if vote.is_open and vote.is_deciding and isinstance(event, events.Go):
        is_settled = transition.stop_reason()
        words = group.DECIDING_SOON if is_settled else group.DECIDING_AFTER_QUESTIONS
        if not is_settled and progress.waits_for_mail(vote):
            time = spell_out(progress.closes_at(vote), vote.terms.time_zone)
            words = mail.DECIDING.format(time=time)
        transition.effects.append(Acknowledge(words))
    if state.is_open or vote.is_open:
        vote.turnout = len(transition.voters)
    if state.outcome and (vote.is_open or vote.announced.recounts > state.announced.recounts):
        transition.effects.insert(0, events.WithdrawResult(replace(state, members={})))
    if vote.guests.are_invited and vote.is_open != state.is_open and not vote.outcome:
        transition.effects.append(events.TellGuests(had_result=state.outcome is not None))
    if vote.is_open and now < vote.course.unfolded_until:
        transition.wake(vote.course.unfolded_until)
    else:
        vote.course.unfolded_until = 0
    if isinstance(event, events.Opened | events.Unfold) or _card_facts(vote) != _card_facts(state):
        transition.effects.append(events.ShowCard(urgent=isinstance(event, events.Unfold)))
    return vote, transition.effects


def _count_guests(transition: Transition) -> None:
    vote = transition.vote
    vote.guests = replace(
        vote.guests,
        unnamed=sum(member.seat == Seat.OPEN_LINK for member in vote.members.values()),
        voted=sum(member.is_guest for member in transition.voters.values()),
    )


def _card_facts(vote: VoteState) -> object:
    outlook = (
        vote.stands,
        vote.is_deciding,
        vote.leaders,
        vote.is_nominating,
        vote.course.voting_from,
    )
    while_open = (
        vote.place,
        vote.guests.named,
        vote.guests.erased,
        progress.waits_for_mail(vote),
        vote.guests.is_open,
        vote.guests.is_shared,
        vote.size,
        vote.terms.voters,
        vote.guests.weights,
        vote.deadline,
        vote.needs_sighting,
        vote.course.unfolded_until,
        outlook,
        naming.are_on_show(vote) and [(m.name, len(m.log)) for m in vote.members.values() if m.log],
    )
    return vote.is_open, vote.options, vote.turnout, while_open if vote.is_open else vote.outcome


def _apply_to_nominations(transition: Transition, event: Event) -> bool:
    """False for an event that means the same at any stage."""
    vote = transition.vote
    match event:
        case events.Go():
            nominations.start_voting(transition)
        case events.Close():
            raise Refusal(nominating.NOT_VOTING_YET)
        case events.AddOptions():
            nominations.add(transition, event)
        case events.RemoveOptions():
            nominations.remove(transition, event)
        case events.Extend(until):
            _check_extension(transition, event)
            nominations.start(transition, until, vote.deadline + until - vote.course.voting_from)
            time = spell_out(until, vote.terms.time_zone)
            transition.effects.append(Acknowledge(nominating.EXTENDED.format(time=time)))
        case _:
            return False
    return True


def _apply(transition: Transition, event: Event) -> None:
    vote = transition.vote
    match event:
        case events.Opened():
            _start(transition, vote.deadline)
        case events.Corrected(spec, roll):
            _correct(transition, spec)
            if roll:
                admission.start_over(transition, roll)
        case events.Go():
            _go(transition)
        case events.Close():
            stages.close(transition, Reason.ADMIN)
        case events.Cancel():
            stages.end(transition, Stage.CANCELLED)
            transition.effects.append(Acknowledge(group.CANCELLED.format(title=vote.title)))
        case events.Extend():
            _extend(transition, event)
        case events.Unfold():
            vote.course.unfolded_until = transition.now + UNFOLDED_SECONDS
        case events.Remind():
            last_call.remind(transition)
        case events.Reopen(deadline):
            _reopen(transition, deadline)
        case events.RemoveOptions(by=int()):
            raise Refusal(nominating.NOW_VOTING)
        case events.AddOptions(options):
            option_changes.add(transition, options)
        case events.RemoveOptions(names):
            secrecy.check_removal(transition)
            option_changes.remove(transition, names)
            if vote.stage == Stage.CLOSED:
                stages.close(transition, Reason.OPTION_REMOVED)
        case events.Pick(name):
            tie_breaks.pick(transition, name)
        case events.DrawLots(seed):
            tie_breaks.draw_lots(transition, seed)
        case events.TakePlace(person, signature, option, is_guest):
            transition.admit(person)  # So that /forget finds their name.
            if is_guest:
                transition.update(person, seat=Seat.OPEN_LINK)
            naming.sign(transition, person, signature)
            word = transition.kind.take_place(transition, person, option)
            transition.effects.append(Acknowledge(word))
        case events.RunoffOpened(runoff):
            tie_breaks.start_runoff(transition, runoff)
        case events.RunoffChanged():
            tie_breaks.follow_runoff(transition, event)
        case events.Forget(person, alias):
            naming.erase(transition, person)
            secrecy.forget(transition, person, alias)
        case events.ClearMemory(person) if person in vote.members:
            member = vote.members[person]
            page = member.page and replace(member.page, offer=None)
            transition.update(
                person,
                earlier=(),
                screen=replace(member.screen, offer=None, newcomer=None),
                page=page,
            )
            if member.earlier:
                transition.effects.append(ShowScreen(person, urgent=False))
        case events.Reachability(person, reachable) if person in vote.members:
            if reachable or not vote.members[person].by_mail:
                change = Change.UNBLOCKED if reachable else Change.BLOCKED
                transition.note(person, change, waiting_until=None)
        case events.ByMail(person, is_on) if person in vote.members:
            change = Change.UNBLOCKED if is_on else Change.BLOCKED
            transition.note(person, change, by_mail=is_on, waiting_until=None, pings=0, reminders=0)
        case events.Moved(place, leaver):
            vote.place = place
            if leaver is not None and vote.is_open:
                serving.leave(transition, leaver)
        case events.Invited(named, is_open, weights, names) if vote.is_open:
            vote.guests = replace(vote.guests, names=names if transition.kind.names_people else ())
            vote.guests = replace(vote.guests, named=named, is_open=is_open, weights=weights)
        case events.GuestErased() if transition.kind.names_people:  # No share is kept for them.
            vote.guests = replace(vote.guests, gone=vote.guests.gone + 1)
        case events.GuestErased(weight):
            vote.guests = replace(vote.guests, erased=(*vote.guests.erased, weight))
        case events.GuestGone():
            admission.drop_guest(transition, event)
        case events.Shared():
            vote.guests = replace(vote.guests, is_shared=True)
        case events.Arrived():
            admission.arrive(transition, event)
        case events.ClaimSettled():
            admission.settle(transition, event)
        case events.RollChanged():
            admission.amend(transition, event)
        case events.MembershipUnknown():
            vote.needs_sighting = True
        case events.ResultUndeliverable() if vote.outcome and not vote.outcome.told_privately:
            vote.outcome = replace(vote.outcome, told_privately=True)
            transition.effects += [
                ShowScreen(person, fresh=True, urgent=False) for person in transition.voters
            ]


def _correct(transition: Transition, edit: Spec) -> None:
    vote = transition.vote
    if any(member.log for member in vote.members.values()):
        raise Refusal(refusals.ALREADY_ANSWERED.format(title=vote.title))
    if vote.course.voting_from and not vote.is_nominating:
        raise Refusal(nominating.NOW_VOTING)
    vote.course.was_secret = edit.terms.names and (vote.course.was_secret or not vote.terms.names)
    vote.title, vote.description, vote.terms = edit.title, edit.description, edit.terms
    vote.options = nominations.kept_through_edit(vote, edit.options)
    vote.catalogue = edit.catalogue
    naming.drop_unless_kept(transition)
    transition.analysis.reset()
    _start(transition, edit.deadline)
    for person, member in list(vote.members.items()):  # Their question is about the old options.
        if member.nominated and member.screen.kind == "done":
            continue  # They may never have opened the private chat.
        transition.update(person, earlier=())
        transition.set_screen(person, Screen("done"))
        transition.set_screen(person, serving.next_screen(transition, person))
        transition.effects.append(ShowScreen(person, urgent=False))
    transition.effects.append(events.ShowCard())


def _start(transition: Transition, deadline: float) -> None:
    vote = transition.vote
    stages.start_joining(transition, deadline)
    if vote.terms.nominations:
        nominations.start(transition, deadline - vote.terms.duration, deadline)
        return
    transition.kind.start(vote, transition.analysis)


def _go(transition: Transition) -> None:
    vote = transition.vote
    turnout, needed = len(transition.voters), vote.needed_turnout
    if not turnout:
        raise Refusal(refusals.NOBODY_YET)
    if turnout < needed:
        raise Refusal(refusals.TURNOUT_SHORT.format(needed=needed, turnout=turnout))
    if vote.is_deciding and vote.course.changing_until <= transition.now:
        raise Refusal(refusals.ALREADY_DECIDING)
    vote.course.decide(transition.now)


def _extend(transition: Transition, extension: events.Extend) -> None:
    vote, added = transition.vote, extension.deadline - transition.vote.deadline
    _check_extension(transition, extension)
    vote.deadline = extension.deadline
    vote.course.extend(added, vote.terms.duration)
    time = spell_out(vote.deadline, vote.terms.time_zone)
    transition.effects.append(Acknowledge(group.EXTENDED.format(time=time)))


def _check_extension(transition: Transition, extension: events.Extend) -> None:
    vote = transition.vote
    if extension.deadline <= vote.next_deadline:
        raise Refusal(refusals.NOT_LATER)
    since = transition.now - (vote.course.extended_at or -math.inf)
    if extension.may_be_repeat and since < REPEAT_WINDOW:
        raise Refusal(refusals.JUST_EXTENDED)
    vote.course.extended_at = transition.now if extension.may_be_repeat else None


def _reopen(transition: Transition, deadline: float) -> None:
    vote = transition.vote
    if vote.course.ended_in_nominations:
        vote.course.reopened_at, vote.ended_at = transition.now, None
        nominations.start(transition, deadline, deadline + vote.terms.duration)
        time = spell_out(deadline, vote.terms.time_zone)
        transition.effects.append(Acknowledge(nominating.REOPENED.format(time=time)))
        return
    cost = secrecy.cost_of_reopening(vote)
    stages.reopen(transition, deadline)
    text = group.REOPENED.format(time=spell_out(deadline, vote.terms.time_zone))
    transition.effects.append(
        Acknowledge(spaced(text, group.HELD if vote.course.held else "", cost))
    )
