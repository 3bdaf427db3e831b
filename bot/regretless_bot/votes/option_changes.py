"""Adding and removing options while ballots stay as they are."""

from dataclasses import replace

from regretless_bot import limits
from regretless_bot.limits import Refusal
from regretless_bot.votes import nudges
from regretless_bot.votes.events import Acknowledge, ShowScreen
from regretless_bot.votes.member_states import Change
from regretless_bot.votes.members import Screen
from regretless_bot.votes.pings import MAX_PINGS
from regretless_bot.votes.slots import label
from regretless_bot.votes.spec import Option, check_options
from regretless_bot.votes.spelling import fold
from regretless_bot.votes.transition import Transition
from regretless_bot.wording import ballot_refusals, group, motions, openings, refusals
from regretless_bot.wording.text import listed, spaced


def add(transition: Transition, additions: tuple[Option, ...]) -> None:
    vote = transition.vote
    if transition.kind.is_about_its_text:
        raise Refusal(motions.IS_FIXED)
    if not transition.kind.has_options:
        raise Refusal(ballot_refusals.NOTHING_TO_RANK_YET)
    if vote.terms.additive:
        raise Refusal(openings.ADDITIVE_IS_FIXED)
    options = list(vote.options)
    known = {fold(option.name): index for index, option in enumerate(options)}
    for option in additions:
        index = known.get(fold(option.name))
        if index is None:
            options.append(option)
        elif options[index].removed:  # It comes back with what was said about it.
            note = option.note or options[index].note
            picture = option.picture or options[index].picture
            capacity = option.capacity or options[index].capacity
            options[index] = replace(
                options[index], removed=False, note=note, picture=picture, capacity=capacity
            )
        else:
            raise Refusal(refusals.ALREADY_AN_OPTION.format(name=label(vote, options[index].name)))
    check_options([option for option in options if not option.removed])
    if len(options) > limits.MAX_OPTIONS_EVER:
        raise Refusal(openings.TOO_MANY_CHANGES.format(limit=limits.MAX_OPTIONS_EVER))
    vote.options = tuple(options)
    vote.course.change_options(transition.now, has_new=True)
    for person, member in vote.members.items():
        if member.pings >= MAX_PINGS:  # Nobody has been asked about the new option yet.
            transition.update(person, pings=MAX_PINGS - 1)
    names = listed([label(vote, option.name) for option in additions])
    plea = group.VOTE_ON_ADDED if transition.question(nudges.beyond_reach(transition)) else ""
    transition.effects.append(Acknowledge(spaced(group.ADDED.format(names=names), plea)))


def remove(transition: Transition, names: tuple[str, ...]) -> None:
    if transition.kind.is_about_its_text:
        raise Refusal(motions.IS_FIXED)
    for name in names:
        _remove(transition, name)
    vote = transition.vote
    vote.course.change_options(transition.now, has_new=False)
    gone = listed([label(vote, name) for name in names])
    # It goes by the turnout alone, so that it tells nothing of what anyone picked.
    plea = group.LOOK_AGAIN if vote.is_open and vote.turnout else ""
    transition.effects.append(Acknowledge(spaced(group.REMOVED.format(names=gone), plea)))


def _remove(transition: Transition, name: str) -> None:
    vote = transition.vote
    if name not in vote.names:
        raise Refusal(refusals.ALREADY_REMOVED.format(name=name))
    if len(vote.live) <= 2:
        raise Refusal(openings.TOO_FEW_OPTIONS)
    gone = vote.live[vote.names.index(name)]
    vote.options = tuple(
        replace(option, removed=True) if index == gone else option
        for index, option in enumerate(vote.options)
    )
    for person, member in vote.members.items():
        if gone not in member.screen.options:
            continue
        others = tuple(option for option in member.screen.options if option != gone)
        if len(others) > 1:
            # The serial stays: a tap on another option, already on its way, is still good.
            transition.update(person, screen=replace(member.screen, options=others))
        else:
            transition.set_screen(person, Screen("done"))
            transition.note(person, Change.EXCUSED, waiting_until=None)
        transition.effects.append(ShowScreen(person, urgent=False))
