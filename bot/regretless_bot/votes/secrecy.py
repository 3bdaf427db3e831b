"""The one rule for what may be shown: no ballot may stand out of a crowd.

It holds within a result, and beside the earlier results of the same vote, its rounds and its
copies. A result that fails it is `withheld`, and shows only what was chosen. Open ballots
need no crowd, and make none for a secret vote beside them.
"""

from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from regretless_bot.limits import Refusal
from regretless_bot.votes import crowds, memory, naming, receipts
from regretless_bot.votes.analysis import Analysis
from regretless_bot.votes.ballots import Ballot, standing_entries
from regretless_bot.votes.crowds import SMALLEST_CROWD, Count, Paper
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.member_states import Change, Membership
from regretless_bot.votes.members import Mark, Member
from regretless_bot.votes.model import Showing, VoteState
from regretless_bot.votes.transition import Transition
from regretless_bot.wording import refusals, results, shares
from regretless_bot.wording.text import Text

MOST_SMALL_RESULTS = 2
"""Each new winner among one or two ballots tells another of their places."""


def may_show_figures(
    vote: VoteState, ballots: Mapping[int, Ballot], related: Sequence[VoteState] = ()
) -> bool:
    if naming.are_ballots_open(vote):
        return True
    if not crowds.is_crowd(vote, ballots) or crowds.has_rare_weight(vote, ballots):
        return False
    if crowds.is_alone(vote, ballots) or not (vote.announced.showings or related):
        return True
    new, own = _count(vote, ballots, vote.live), list(_shown(vote))
    if any(showing.reweighings != vote.reweighings for showing in vote.announced.showings):
        return False  # The ballot whose weight has changed would stand out.
    # However many go, an admin may have picked them, so they are no crowd to hide in.
    if any(count.papers.keys() - ballots.keys() for count in own):
        return False
    named = filter(naming.are_ballots_open, related)
    if any(crowds.is_recognised(new, c) for each in named for c in _shown(each, with_latest=True)):
        return False
    shown = [count for other in related for count in _shown(other, with_latest=True)]
    shown = [count for count in [*shown, *own] if crowds.share_a_ballot(count, new)]
    counts = [*shown, new]
    voters = {person for count in counts for person in count.papers}
    return crowds.hides_everyone(
        counts, crowds.independent([*related, vote], voters, counts[0].papers)
    )


def is_safe_beside(vote: VoteState, related: Sequence[VoteState]) -> bool:
    """For a vote that has just closed. Its rounds and copies come oldest first."""
    return may_show_figures(vote, Analysis().voters(vote), related)


def related_among(vote: VoteState, others: Sequence[VoteState]) -> list[VoteState]:
    """Those in which people may well have cast the same ballots. They need no members."""
    entries = (entry for member in vote.members.values() for entry in member.log)
    # Confirmed marks look like any others.
    may_be_confirmed = not kind_of(vote).logs_confirming or any(e.kind == "same" for e in entries)
    return [
        other
        for other in others
        if memory.are_alike(vote, other) and (may_be_confirmed or _is_linked(vote, other))
    ]


def may_name_voters(vote: VoteState) -> bool:
    """Among one or two, the winner is somebody's favourite."""
    return naming.are_ballots_open(vote) or vote.turnout >= SMALLEST_CROWD


def for_reader(vote: VoteState, own: Collection[int]) -> VoteState:
    """Nothing is kept from someone who cast every ballot."""
    outcome = vote.outcome
    if not (outcome and outcome.is_small and Analysis().voters(vote).keys() <= set(own)):
        return vote
    return replace(vote, outcome=replace(outcome, withheld=False, is_small=False))


def check_recount(vote: VoteState) -> None:
    """Before a closed vote is reopened, or counted without an option."""
    if (
        vote.outcome
        and vote.outcome.is_small
        and vote.announced.small_results >= MOST_SMALL_RESULTS
    ):
        raise Refusal(refusals.TOO_FEW_TO_RECOUNT)


def check_removal(transition: Transition) -> None:
    """Without its winner, a lone ballot shows its second choice. An organiser's own is no cover."""
    vote = transition.vote
    others = transition.voters.keys() - {vote.opener}
    if vote.announced.had_lone_ballot and len(others) < 2:
        raise Refusal(refusals.TOO_FEW_TO_RECOUNT)
    # Where a result names who gets what, every ballot is a lone one.
    is_telling = transition.kind.names_people and not naming.are_ballots_open(vote)
    if is_telling and vote.announced.recounts + 1 >= MOST_SMALL_RESULTS:
        raise Refusal(shares.NO_MORE_REMOVALS)


def cost_of_reopening(vote: VoteState) -> Text:
    """Empty if there are no figures to lose."""
    if naming.are_ballots_open(vote):
        return ""
    if not has_shown_figures(vote) or crowds.is_alone(vote, vote.members):
        return ""
    gone = Membership.DEPARTED, Membership.ERASED
    if any(member.membership in gone and member.log for member in vote.members.values()):
        return results.COSTS_FIGURES
    return results.GUESTS_COST_FIGURES if vote.guests.are_invited else results.MAY_COST_FIGURES


def note_figures(transition: Transition) -> None:
    """Record which ballots the posted figures covered, before any of them can change."""
    vote = transition.vote
    if not (vote.outcome and has_shown_figures(vote)):
        return
    earlier = len(vote.announced.showings)
    for person, member in transition.voters.items():
        missed = (0,) * (earlier - len(member.shown))
        transition.update(person, shown=(*member.shown, *missed, len(member.log)))
    vote.announced.showings += (Showing(vote.outcome.turnout, tuple(vote.live), vote.reweighings),)


def forget(transition: Transition, person: int, alias: int) -> None:
    """A ballot that a result has counted stays in it, under a number that leads to nobody."""
    vote = transition.vote
    if vote.outcome and vote.outcome.standings and person in transition.voters:
        log = tuple(standing_entries(vote.members[person].log))
        weight, votes = vote.members[person].weight, vote.members[person].votes
        kept = Member(log=log, membership=Membership.ERASED, weight=weight, votes=votes)
        if vote.members[person].active_at > vote.course.added_at:  # They saw every option.
            kept = replace(kept, active_at=vote.course.added_at + 1)
        vote.members[alias] = replace(kept, receipt=receipts.code(vote, person)).after(
            Change.BLOCKED
        )
    if vote.outcome and vote.outcome.own:
        vote.outcome = transition.kind.forgotten(vote.outcome, person, alias)
    vote.members.pop(person, None)
    vote.roll = vote.roll.without(person)
    vote.terms = vote.terms.without(person)
    vote.opener = None if vote.opener == person else vote.opener


def has_shown_figures(vote: VoteState) -> bool:
    if not (kind_of(vote).shows_ballots or naming.are_ballots_open(vote)):
        return False
    return bool(vote.outcome and vote.outcome.standings and not vote.outcome.withheld)


def _is_linked(vote: VoteState, other: VoteState) -> bool:
    is_round = vote.series is not None and vote.series == other.series
    is_copy = vote.title.casefold() == other.title.casefold()
    # The other's members may have confirmed this vote's ballots, and its log is not at hand.
    return is_round or is_copy or vote.id in other.past.earlier


def _shown(vote: VoteState, *, with_latest: bool = False) -> Iterator[Count]:
    for number, showing in enumerate(vote.announced.showings):
        ballots = {
            person: Ballot(member.log[: member.shown[number]], len(vote.options), showing.options)
            for person, member in vote.members.items()
            if any(member.shown[number : number + 1])
        }
        erased = Ballot((), len(vote.options), showing.options)
        ballots |= {-n: erased for n in range(1, showing.turnout - len(ballots) + 1)}
        yield _count(vote, ballots, showing.options)
    if with_latest and (has_shown_figures(vote) or naming.has_table(vote)):
        yield _count(vote, Analysis().voters(vote), vote.live)


def _count(vote: VoteState, ballots: Mapping[int, Ballot], live: Sequence[int]) -> Count:
    seen: Counter[str] = Counter()
    names: list[Hashable] = []
    for key in memory.keys(vote, range(len(vote.options))):  # Two Mondays share a key.
        names.append((key, seen[key]))
        seen[key] += 1
    papers = {
        person: _paper(vote, ballot, names)._replace(
            weight=vote.members.get(person, Member()).votes
        )
        for person, ballot in ballots.items()
    }
    return Count(papers, frozenset([*(names[option] for option in live), *Mark]))


def _paper(vote: VoteState, ballot: Ballot, names: Sequence[Hashable]) -> Paper:
    def pairs(matrix: np.typing.NDArray[np.bool_]) -> list[tuple[Hashable, Hashable]]:
        places = np.argwhere(matrix).tolist()
        return [(names[ballot.live[a]], names[ballot.live[b]]) for a, b in places if a != b]

    marks = ballot.marks | dict.fromkeys(ballot.cannot, Mark.NO)
    said = [(names[option], mark) for option, mark in marks.items()]
    unsaid = [(name, other) for name, mark in said for other in Mark if other != mark]
    return Paper(
        vote.id,
        frozenset([*pairs(ballot.order.at_least), *said]),
        frozenset([*pairs(ballot.order.above.T), *unsaid]),
    )
