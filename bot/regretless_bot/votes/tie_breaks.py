"""How a closed vote's tie is broken: by the organiser, by lot or by a runoff."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from regretless_bot.limits import Refusal
from regretless_bot.votes import events, outcomes, ties
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.member_states import Reach
from regretless_bot.votes.model import Tie, TieBreak, VoteState
from regretless_bot.votes.spec import Spec, Terms
from regretless_bot.votes.transition import Transition
from regretless_bot.wording import ties as wording

RUNOFF_SHARE, SHORTEST_RUNOFF = 1 / 4, 600
"""Of the tied vote's length, and in seconds."""
_KEPT_IN_A_RUNOFF = (
    "names",
    "pairs",
    "one_at_a_time",
    "voters",
    "circle",
    "votes",
    "early",
    "shuffle",
    "time_zone",
    "is_zone_chosen",
    "quiet_hours",
    "is_for_times",
    "language",
    "has_own_language",
)


def open_tie(vote: VoteState) -> Tie:
    """The tie that the organiser may break now."""
    tie = vote.outcome.tie if vote.outcome else None
    if tie is None or not tie.left:
        raise Refusal(wording.NO_TIE)
    if tie.runoff:
        raise Refusal(wording.RUNOFF_DECIDES)
    return tie


def check_no_runoff(vote: VoteState) -> None:
    """Another count of the vote could contradict it."""
    tie = vote.outcome.tie if vote.outcome else None
    if tie and tie.left and tie.runoff:
        raise Refusal(wording.RUNOFF_FIRST)


def repeat(transition: Transition) -> None:
    """A tie that comes back keeps its lot or runoff, or anyone could draw until they liked it."""
    vote = transition.vote
    if not (vote.outcome and (tie := vote.outcome.tie)):
        return
    for earlier in reversed(vote.announced.ties):
        if (earlier.options, {*earlier.beside}) == (tie.options, {*tie.beside}):
            lots = _lots(transition, earlier.chosen)
            if lots or not _lots(transition, ()):
                _settle(transition, earlier, lots)
            return


def pick(transition: Transition, name: str) -> None:
    tie = open_tie(transition.vote)
    if name not in tie.left:
        raise Refusal(wording.NOT_TIED)
    _favour(transition, tie, [name], TieBreak.ORGANISER)


def draw_lots(transition: Transition, seed: int) -> None:
    """Every outcome that is left has the same chance."""
    tie, random = open_tie(transition.vote), Random(seed)
    lots = [each.intersection(tie.left) for each in _lots(transition, tie.chosen)]
    drawn = random.choice(lots) if lots else random.sample(tie.left, tie.open_places)
    _favour(transition, tie, sorted(drawn), TieBreak.LOT)


def runoff_of(vote: VoteState, now: float) -> Spec:
    """A short vote on those that are left. It is ranked, since marks have not told them apart."""
    tie, terms = open_tie(vote), vote.terms
    duration = min(terms.duration, max(terms.duration * RUNOFF_SHARE, SHORTEST_RUNOFF))
    options = tuple(
        replace(option, head_start=0, weight=1)
        for option in vote.options
        if option.name in tie.left and not option.removed
    )
    runoff = Terms(
        duration=duration,
        rule=kind_of(vote).rule_of_a_runoff(terms, tie.open_places),
        goal="winner" if tie.open_places == 1 else f"top{tie.open_places}",
        **{name: getattr(terms, name) for name in _KEPT_IN_A_RUNOFF},
    )
    return Spec(vote.title, options, runoff, now + duration)


def start_runoff(transition: Transition, runoff: str) -> None:
    _revise(transition, replace(open_tie(transition.vote), runoff=runoff))


def follow_runoff(transition: Transition, news: events.RunoffChanged) -> None:
    """One that ends without a winner hands the tie back. One that is reopened reopens it."""
    outcome = transition.vote.outcome
    tie = outcome.tie if outcome else None
    if tie is None or tie.runoff != news.runoff:
        if news.winners is None:
            raise Refusal(wording.RUNOFF_IS_OVER)
        return
    picked = tuple(name for name in tie.chosen if name not in news.options)
    left = tuple(name for name in tie.options if name in news.options)
    ways = tuple(how for how in tie.broken_by if how != TieBreak.RUNOFF)
    before = replace(tie, chosen=picked, left=left, broken_by=ways)
    if news.winners is None:
        _revise(transition, before)
    elif len(news.winners) == before.open_places and set(news.winners) <= set(left):
        _favour(transition, before, news.winners, TieBreak.RUNOFF)
    else:
        _revise(transition, replace(before, runoff=None))


def _favour(transition: Transition, tie: Tie, names: Sequence[str], how: TieBreak) -> None:
    chosen = (*tie.chosen, *names)
    lots = _lots(transition, chosen)
    left = [name for name in tie.left if name not in chosen]
    if lots:  # In a count, one choice can bring or rule out another.
        chosen += tuple(name for name in left if all(name in each for each in lots))
        left = [name for name in left if name not in chosen and any(name in e for e in lots)]
    is_broken = len(chosen) == tie.places
    ways = tuple(dict.fromkeys((*tie.broken_by, how)))
    tie = replace(tie, chosen=chosen, left=() if is_broken else tuple(left), broken_by=ways)
    _revise(transition, tie, lots)


def _settle(transition: Transition, tie: Tie, lots: ties.Lots | None) -> None:
    vote = transition.vote
    assert vote.outcome is not None
    if lots and not tie.left:  # Its details and its export then show a count that ends this way.
        listed = replace(vote.outcome, lot=next(iter(lots.values())))
        recount = outcomes.work_out(
            replace(vote, outcome=listed), transition.analysis, listed.reason
        )
        if recount.standings:
            vote.outcome = replace(listed, standings=recount.standings)
    vote.outcome = replace(ties.arranged(vote.outcome, tie), is_chart_posted=False)


def _lots(transition: Transition, chosen: Sequence[str]) -> ties.Lots:
    vote = transition.vote
    assert vote.outcome is not None
    if vote.outcome.ballot_erased:
        return {}
    counted = transition.analysis.without(vote, vote.outcome.unasked)
    lots = ties.lots_of(transition.kind.ranker(*counted))
    return {elected: order for elected, order in lots.items() if elected.issuperset(chosen)}


def _revise(transition: Transition, tie: Tie, lots: ties.Lots | None = None) -> None:
    vote = transition.vote
    assert vote.outcome is not None
    if tie == vote.outcome.tie:
        return
    kept = [each for each in vote.announced.ties if each != vote.outcome.tie]
    is_binding = not {TieBreak.LOT, TieBreak.RUNOFF}.isdisjoint(tie.broken_by)
    vote.announced.ties = (*kept, tie) if is_binding else tuple(kept)
    _settle(transition, tie, lots)
    transition.effects.append(events.ReviseResult())
    if not tie.left:  # Their own message may name the tie.
        voters = transition.voters.items()
        told = [person for person, member in voters if member.reach != Reach.UNREACHABLE]
        transition.effects += [events.ShowScreen(person, urgent=False) for person in told]
