"""The buttons that any kind of ballot has. The rest go to the vote's kind."""

from dataclasses import replace

from regretless_bot.limits import Refusal
from regretless_bot.votes.ballots import standing_entries
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.member_events import Action, Press
from regretless_bot.votes.member_states import Change
from regretless_bot.votes.members import LogEntry, Screen
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.slots import labels
from regretless_bot.votes.transition import Reply, Transition
from regretless_bot.wording import ballot_refusals, members, refusals, series
from regretless_bot.wording.text import lines


def can_undo(vote: VoteState, person: int) -> bool:
    if vote.members[person].has_just_stopped:
        return True
    last = standing_entries(vote.members[person].log)[-1:]
    # A comparison is spent once the shortlist has been drawn from it.
    return bool(last) and (not kind_of(vote).has_options or not last[0].configurations)


def press(transition: Transition, event: Press, screen: Screen) -> Reply:
    """`screen` is the one that the button was on."""
    person = event.person
    match event.action:
        case Action.AS_LAST_TIME if screen.offer:
            return _confirm(transition, event, screen, screen.offer)
        case Action.UNDO:
            return _undo(transition, person)
        case Action.RESUME:
            transition.note(person, Change.RESUMED)
        case Action.MORE:
            transition.note(person, Change.ASKED_FOR_MORE)
        case Action.CLEAR if transition.kind.has_options:
            transition.record(person, LogEntry("clear"))
            transition.note(person, Change.SET_BACK)
            return Reply(notice=members.CLEARED)
        case _:
            if reply := transition.kind.press(transition, event, screen):
                return reply
            raise Refusal(refusals.OLD_BUTTON)
    return Reply()


def _confirm(transition: Transition, event: Press, screen: Screen, offer: LogEntry) -> Reply:
    """An argument of 1 or 2 also says that the newcomer is better, or worse."""
    pair = screen.newcomer if event.argument else None
    more = (pair if event.argument == 1 else (pair[1], pair[0]),) if pair else ()
    transition.record(event.person, replace(offer, kept=offer.kept + more, shown=screen.options))
    transition.set_screen(event.person, Screen("done"))
    chains = ([[name] for name in labels(transition.vote, each)] for each in more)
    return Reply(notice=lines(series.CONFIRMED, *map(members.chain, chains)))


def _undo(transition: Transition, person: int) -> Reply:
    vote = transition.vote
    if not can_undo(vote, person):
        raise Refusal(ballot_refusals.NOTHING_TO_UNDO)
    planned = vote.members[person].screen.planned
    # Even if the same question follows, a second tap must not undo a second step.
    transition.set_screen(person, Screen("done"))
    transition.note(person, Change.SET_BACK)
    if vote.members[person].has_just_stopped:
        transition.note(person, Change.RESUMED)
        return Reply(notice=members.UNDID_STOP)
    undone = standing_entries(vote.members[person].log)[-1]
    transition.record(person, LogEntry("undo"))
    if undone.kind == "clear":
        return Reply(notice=members.UNDID_CLEAR)
    reply = transition.kind.undone(transition, person, undone)
    return replace(reply, screen=reply.screen and replace(reply.screen, planned=planned))
