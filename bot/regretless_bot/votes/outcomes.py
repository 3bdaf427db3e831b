"""A vote's result, worked out from its answer log."""

from dataclasses import replace

from regretless import Availability, Vote
from regretless_bot.limits import Refusal
from regretless_bot.votes import credits, crowds, electorate, secrecy
from regretless_bot.votes.analysis import Analysis
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.model import Outcome, Reason, VoteState
from regretless_bot.wording import refusals, results


def has_rankings(vote: VoteState, analysis: Analysis) -> bool:
    ballots = analysis.voters(vote).values()
    return any(entry.tiers or entry.kept for ballot in ballots for entry in ballot.entries)


def counted(vote: VoteState, analysis: Analysis) -> Vote | Availability:
    if (ranker := kind_of(vote).ranker(*as_counted(vote, analysis))) is None:
        raise Refusal(results.NO_CHART)
    return ranker


def as_counted(vote: VoteState, analysis: Analysis) -> tuple[VoteState, Analysis]:
    """The ballots behind a closed vote's result, for those who may look at its figures."""
    if vote.outcome is None or not vote.outcome.standings:
        raise Refusal(refusals.STILL_OPEN if vote.is_open else refusals.NO_RESULT)
    if vote.outcome.hides_ballots:
        raise Refusal(kind_of(vote).why_withheld(vote.outcome))
    if vote.outcome.is_estimate:
        raise Refusal(refusals.ONLY_AN_ESTIMATE)
    if vote.outcome.is_weighted:
        return Analysis().without(credits.unweighted(vote), vote.outcome.unasked)
    return analysis.without(vote, vote.outcome.unasked)


def work_out(vote: VoteState, analysis: Analysis, reason: Reason) -> Outcome:
    voters = analysis.voters(vote)
    if not voters or len(voters) < vote.needed_turnout:
        return Outcome(reason, len(voters), needed=vote.needed_turnout)
    absent = vote.absent(len(voters))
    # A recount has the same ballots as the result before it.
    is_recount = vote.outcome is not None and bool(vote.outcome.standings)
    is_withheld = (
        vote.outcome.withheld
        if vote.outcome and is_recount
        else not secrecy.may_show_figures(vote, voters)
    )
    is_small = is_withheld and not crowds.is_crowd(vote, voters)
    is_rare = is_withheld and not is_small and crowds.has_rare_weight(vote, voters)
    has_weights = any(vote.members[person].votes != 1 for person in voters)
    start = Outcome(
        reason,
        turnout=len(voters),
        absent_mattered=absent is None,
        lot=tuple(vote.names_of(vote.lot_order)),
        withheld=is_withheld,
        is_small=is_small or (is_rare and crowds.is_outweighed(vote, voters)),
        has_rare_weight=is_rare,
        votes_cast=float(electorate.weight_of_all(vote, voters)) if has_weights else None,
    )
    weight = analysis.absent_weight(vote, absent or 0)
    outcome = kind_of(vote).outcome(vote, analysis, start, weight)
    if any(vote.members[person].weight != vote.members[person].votes for person in voters):
        outcome = _with_turns(outcome, vote)
    return outcome


def _with_turns(outcome: Outcome, vote: VoteState) -> Outcome:
    unweighted = Analysis().without(credits.unweighted(vote), outcome.unasked)
    if (ranker := kind_of(vote).ranker(*unweighted)) is None:
        return outcome
    plain = ranker.result()
    chosen = set(replace(vote, outcome=outcome).chosen)
    choice = plain.ranking[: len(chosen)] if vote.terms.places > 1 else plain.winners
    return replace(
        outcome,
        is_weighted=not vote.terms.names,  # Its weights come from open ballots, too.
        unweighted_choice=() if chosen <= {*choice, *plain.may_tie} else choice,
        is_unweighted_certain=plain.reason == "certain",
    )
