"""The stage in which members put the options forward. There are no ballots yet."""

from dataclasses import replace

from regretless_bot.limits import Refusal
from regretless_bot.votes import events, stages
from regretless_bot.votes.course import Stage
from regretless_bot.votes.events import Acknowledge, Call, Event, ShowScreen
from regretless_bot.votes.member_states import Change
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.serving import next_screen
from regretless_bot.votes.slots import label
from regretless_bot.votes.spec import Option, check_options
from regretless_bot.votes.spelling import fold
from regretless_bot.votes.transition import Transition
from regretless_bot.wording import group, nominations, refusals
from regretless_bot.wording.text import listed


def has_a_choice(vote: VoteState) -> bool:
    return len(vote.live) > vote.terms.places


def start(transition: Transition, until: float, deadline: float) -> None:
    transition.vote.deadline = deadline
    transition.vote.course.start_nominating(until)


def move_on(transition: Transition, event: Event) -> None:
    vote = transition.vote
    if not (isinstance(event, events.Tick) and transition.now >= vote.course.voting_from):
        transition.wake(vote.course.voting_from)
    elif has_a_choice(vote):
        start_voting(transition)
    else:
        stages.end(transition, Stage.CANCELLED)
        transition.effects.append(Call("too few"))


def start_voting(transition: Transition) -> None:
    vote, now = transition.vote, transition.now
    if not has_a_choice(vote):
        raise Refusal(nominations.NEEDS_MORE.format(count=vote.terms.places + 1))
    # A set time stands, unless an outage has used it up. A length is given in full.
    length = vote.deadline - vote.course.voting_from
    keeps_time = vote.terms.closes_at and vote.deadline - now > length / 2
    vote.options = tuple(vote.options[option] for option in vote.live)
    vote.course.voting_from = now
    stages.start_joining(transition, vote.deadline if keeps_time else now + length)
    for person, member in list(vote.members.items()):
        if member.screen.kind != "nominate":
            del vote.members[person]
            continue
        transition.note(person, Change.SET_BACK, nominated=(), waiting_until=None)
        transition.set_screen(person, next_screen(transition, person))
        transition.effects.append(ShowScreen(person, urgent=False))
    transition.effects.append(Call("voting"))


def add(transition: Transition, event: events.AddOptions) -> None:
    vote, person = transition.vote, event.by
    known = {fold(option.name): option for option in vote.options if not option.removed}
    if repeat := next((known[fold(o.name)] for o in event.options if fold(o.name) in known), None):
        raise Refusal(refusals.ALREADY_AN_OPTION.format(name=label(vote, repeat.name)))
    names = tuple(option.name for option in event.options)
    if person is not None:
        theirs = (*_nominees_of(vote, person), *names)
        if event.is_capped:
            _check_caps(vote, len(known) + len(names), len(theirs))
        transition.admit(person)
        transition.update(person, nominated=theirs)
    check_options([*known.values(), *event.options])
    back = set(map(fold, names))
    vote.options = (*(o for o in vote.options if fold(o.name) not in back), *event.options)


def remove(transition: Transition, event: events.RemoveOptions) -> None:
    """What an organiser prunes is remembered, so that it cannot simply be put forward again."""
    vote = transition.vote
    for name in event.names:
        if name not in vote.names:
            raise Refusal(refusals.ALREADY_REMOVED.format(name=name))
        if event.by is not None and name not in _nominees_of(vote, event.by):
            raise Refusal(nominations.NOT_YOURS)
    gone = listed([label(vote, name) for name in event.names])
    vote.options = tuple(
        replace(option, removed=True) if option.name in event.names else option
        for option in vote.options
        if event.by is None or option.name not in event.names
    )
    transition.effects.append(Acknowledge(group.REMOVED.format(names=gone)))


def kept_through_edit(vote: VoteState, typed: tuple[Option, ...]) -> tuple[Option, ...]:
    """The options of an edited opening message, and after them those that members put forward."""
    theirs = {name for member in vote.members.values() for name in member.nominated}
    names = {fold(option.name) for option in typed}
    return (*typed, *(o for o in vote.options if o.name in theirs and fold(o.name) not in names))


def _nominees_of(vote: VoteState, person: int) -> list[str]:
    member = vote.members.get(person)
    return [name for name in member.nominated if name in vote.names] if member else []


def _check_caps(vote: VoteState, in_all: int, theirs: int) -> None:
    terms = vote.terms
    if terms.nominations_each and theirs > terms.nominations_each:
        raise Refusal(nominations.OWN_LIMIT.format(count=terms.nominations_each))
    if terms.most_nominations and in_all > terms.most_nominations:
        raise Refusal(nominations.FULL.format(count=terms.most_nominations))
