"""When a member who ranks may go, and what they are asked if they come back.

Where someone is let go says something about the others' answers. So a first visit is judged by
the ballots that have been `seen`, and those change only by a crowd at a time.
"""

import math
from dataclasses import replace
from typing import Protocol

from regretless_bot.votes import crowds
from regretless_bot.votes.analysis import Ask, Mirror
from regretless_bot.votes.ballots import Ballot
from regretless_bot.votes.course import Stage
from regretless_bot.votes.kinds.ranked import offers
from regretless_bot.votes.kinds.ranked.engine import Engine
from regretless_bot.votes.layout import most_choices
from regretless_bot.votes.member_states import Change, Seat, Visit
from regretless_bot.votes.members import Screen
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.transition import Transition

UNKNOWN_TURNOUT = 10
"""Assumed of a room that has neither a size nor a past."""
WALKED_AWAY = 120
"""Seconds without an answer after which a visit is taken to be over."""


class Host(Mirror, Protocol):
    """An engine that can tell when a visit may end."""

    def usual_places(self, vote: VoteState) -> int: ...

    def visitors_question(
        self, vote: VoteState, ballot: Ballot, weight: float, expected: int, comeback: float
    ) -> tuple[int, ...] | None: ...


def question(transition: Transition, person: int, host: type[Host] = Engine) -> Screen | None:
    vote, member = transition.vote, transition.vote.members[person]
    ballot = transition.ballot(person)
    if member.visit == Visit.EAGER:
        return from_the_top(transition, person)
    if member.stopped:
        return None
    if not ballot.counts:
        return from_the_top(transition, person, _planned(transition, host))
    is_asking, has_returned = vote.stage == Stage.ASKING, member.visit == Visit.FOLLOW_UP
    is_last_round = is_asking and (not vote.waits or transition.absent == 0)
    is_decided = is_last_round and _is_crowd(transition) and transition.stop_reason()
    if not is_decided and (not has_returned or ballot.leaves_out_an_option):
        transition.note(person, Change.SET_BACK)
        if options := _look_ahead(
            transition, person, host, 0 if is_last_round else _to_come(transition)
        ):
            return question_screen(transition, person, options, _planned(transition, host))
    if not (is_last_round or (is_asking and has_returned)):
        return None
    # Whoever a nudge counted on is among these, so that it leads to a question.
    willing = [other for other, each in transition.voters.items() if not each.stopped]
    if (ask := transition.question(willing, only=person)) is None:
        return None
    transition.note(person, Change.CALLED)
    return call_back(transition, ask)


def call_back(transition: Transition, ask: Ask) -> Screen:
    """Among too few to hide in, they are asked for everything: a choice would show the others'."""
    if not _is_crowd(transition) and (screen := from_the_top(transition, ask.person)):
        transition.note(ask.person, Change.ASKED_FOR_MORE)
        return screen
    return question_screen(transition, ask.person, ask.options)


def from_the_top(transition: Transition, person: int, planned: int = 0) -> Screen | None:
    ballot = transition.ballot(person)
    width = most_choices(transition.vote)
    for contenders in ballot.contenders():
        if options := ballot.unskipped(contenders[:width]) or ballot.unskipped(contenders):
            return question_screen(transition, person, options, planned)
    return None


def down_to(transition: Transition, person: int, places: int) -> Screen | None:
    """Their next favourite, whatever the others said, until so many are placed."""
    if transition.vote.members[person].stopped or transition.ballot(person).placed >= places:
        return None
    return from_the_top(transition, person)


def question_screen(
    transition: Transition, person: int, options: tuple[int, ...], planned: int = 0
) -> Screen:
    ballot, offer = transition.ballot(person), transition.offer(person)
    return Screen(
        "question",
        options=options,
        number=ballot.ranking_taps + 1,
        planned=max(planned, ballot.ranking_taps + 1) if planned else 0,
        offer=offer,
        newcomer=offers.newcomer(transition.vote, ballot, offer),
    )


def _look_ahead(
    transition: Transition, person: int, host: type[Host], to_come: int
) -> tuple[int, ...] | None:
    vote, analysis = transition.vote, transition.analysis
    member, ballot = vote.members[person], transition.ballot(person)
    _see_new_ballots(transition, person)
    seen = analysis.seen(vote)
    # Whoever knows one ballot of a crowd, as its author does, has fewer to tell apart.
    if person in seen or not crowds.is_crowd(vote, seen):
        seen = {}
    chance = member.comeback if member.by_mail or member.seat in (Seat.PRIVATE, Seat.ROOM) else 0
    if offers.has_served_before(vote, ballot, member.earlier):
        chance = 1  # It is as unlikely to cost the proof as if they were sure to return.
    unseen = len(analysis.voters(vote).keys() - seen.keys() - {person})
    engine = analysis.in_step(vote, host, seen)
    return engine.visitors_question(vote, ballot, member.weight, unseen + to_come, chance)


def _see_new_ballots(transition: Transition, visitor: int) -> None:
    """Those whose visit is over, and who have changed, once they are a crowd."""
    vote = transition.vote
    changed = [
        person
        for person, member in vote.members.items()
        if member.seen != len(member.log)
        and person != visitor
        and not (member.screen.asks and transition.now < member.active_at + WALKED_AWAY)
        and (ballot := transition.ballot(person)).order
        != replace(ballot, log=member.log[: member.seen]).order
    ]
    if crowds.is_crowd(vote, changed):
        for person in changed:
            transition.update(person, seen=len(vote.members[person].log))


def _to_come(transition: Transition) -> int:
    """While anyone could still come, a few are expected, even past the usual turnout."""
    vote, turnout, absent = transition.vote, transition.turnout, transition.absent
    likely = vote.past.usual_turnout or vote.size or UNKNOWN_TURNOUT
    to_come = max(likely - turnout, (turnout - likely) // 2, 1)
    return to_come if absent is None else min(to_come, absent)


def _planned(transition: Transition, host: type[Host]) -> int:
    """About how many questions a visit takes. It is the same for everyone."""
    vote = transition.vote
    places = transition.analysis.in_step(vote, host, {}).usual_places(vote)
    rivals = len(vote.live) - 1
    if vote.terms.pairs:
        return rivals + (places - 1) * max(int(math.log2(rivals)) - 1, 1)
    return math.ceil(rivals / (most_choices(vote) - 1)) + places - 1


def _is_crowd(transition: Transition) -> bool:
    return crowds.is_crowd(transition.vote, transition.analysis.voters(transition.vote))
