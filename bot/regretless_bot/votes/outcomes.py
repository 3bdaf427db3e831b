"""A vote's result, worked out from its answer log."""

import logging
from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from regretless import Availability, Result, Vote
from regretless.aggregation import find_camps
from regretless.availability.result import AvailabilityResult
from regretless.rules.scoring import ScoringRule
from regretless_bot.limits import Refusal
from regretless_bot.votes import credits, secrecy, ties, vacancies
from regretless_bot.votes.analysis import Analysis, absent_matter
from regretless_bot.votes.ballots import Ballot
from regretless_bot.votes.crowds import SMALLEST_CROWD
from regretless_bot.votes.model import Outcome, Reason, Standing, VoteState
from regretless_bot.wording import refusals

_log = logging.getLogger(__name__)


def has_rankings(vote: VoteState, analysis: Analysis) -> bool:
    ballots = analysis.voters(vote).values()
    return any(entry.tiers or entry.kept for ballot in ballots for entry in ballot.entries)


def counted(vote: VoteState, analysis: Analysis) -> Vote | Availability:
    """The ballots behind a closed vote's result, for those who may look at its figures."""
    if vote.outcome is None or not vote.outcome.standings:
        raise Refusal(refusals.STILL_OPEN if vote.is_open else refusals.NO_RESULT)
    if vote.outcome.hides_ballots:
        is_small = vote.outcome.is_small
        raise Refusal(refusals.TOO_FEW_FOR_FIGURES if is_small else refusals.FIGURES_WITHHELD)
    if vote.outcome.is_estimate:
        raise Refusal(refusals.ONLY_AN_ESTIMATE)
    if vote.outcome.is_weighted:
        return tally_without(credits.unweighted(vote), Analysis(), vote.outcome.unasked)
    return tally_without(vote, analysis, vote.outcome.unasked)


def work_out(vote: VoteState, analysis: Analysis, reason: Reason) -> Outcome:
    voters = analysis.voters(vote)
    if not voters or len(voters) < vote.needed_turnout:
        return Outcome(reason, len(voters), needed=vote.needed_turnout)
    estimate = _estimate(vote, analysis)
    unasked = () if estimate else _unasked(vote, analysis)
    tally, absent = estimate or tally_without(vote, analysis, unasked), vote.absent(len(voters))
    absent = absent and analysis.absent_weight(vote, absent)
    # A recount has the same ballots as the result before it.
    is_recount = vote.outcome is not None and bool(vote.outcome.standings)
    is_withheld = (
        vote.outcome.withheld
        if vote.outcome and is_recount
        else not secrecy.may_show_figures(vote, voters)
    )
    result = tally.result()
    outcome = Outcome(
        reason,
        turnout=len(voters),
        winners=tuple(result.winners),
        may_tie=result.may_tie,
        max_regret=result.max_regret,
        is_unsettled=result.reason != "certain",
        rival=result.rival,
        absent_mattered=absent is None or (absent > 0 and absent_matter(tally, absent)),
        unasked=unasked,
        lot=tuple(vote.options[option].name for option in vote.lot_order),
        withheld=is_withheld,
        is_small=is_withheld and not secrecy.is_crowd(vote, voters),
    )
    if isinstance(result, AvailabilityResult):
        outcome = ties.with_tie(vote, replace(outcome, standings=_attendance(result)), tally)
    else:
        assert isinstance(tally, Vote)
        outcome = _with_ranking(outcome, vote, voters.values(), tally, result)
        outcome = outcome if estimate else ties.with_tie(vote, outcome, tally)
        outcome = _with_vacancies(outcome, vote, tally)
    if estimate:
        outcome = _as_estimate(outcome)
    if any(vote.members[person].weight != 1 for person in voters):
        outcome = _with_turns(outcome, vote)
    return outcome


def _estimate(vote: VoteState, analysis: Analysis) -> Vote | None:
    """A shortlist's ballots, filled in from the comparisons, if they are too few to settle it."""
    if vote.catalogue is None:
        return None
    voters = analysis.voters(vote)
    have_ranked = all(ballot.order.above.any() or ballot.placed for ballot in voters.values())
    if have_ranked or analysis.engine(vote).stop_reason() == "certain":
        return None
    engine, builder = Analysis().engine(vote), analysis.builder(vote)
    for person, ballot in voters.items():
        order = builder.completed(person, ballot, vote.options)
        engine.set_ballot(str(person), order.among([vote.names.index(o) for o in engine.options]))
    return engine


def _as_estimate(outcome: Outcome) -> Outcome:
    """Level guesses are no tie, and none of the figures is a bound."""
    standings = [replace(s, certain=False, tied_with_previous=False) for s in outcome.standings]
    return replace(
        outcome,
        is_estimate=True,
        is_unsettled=True,
        standings=tuple(standings),
        winners=(standings[0].name,),
        may_tie=(),
        max_regret=None,
        chance=None,
        camps=(),
    )


def _with_vacancies(outcome: Outcome, vote: VoteState, engine: Vote) -> Outcome:
    is_proportional, closed = vote.terms.is_proportional, replace(vote, outcome=outcome)
    if closed.places == 1 and not is_proportional:
        return outcome
    unseated, is_known = vacancies.unseated(
        closed.chosen, engine.profile(), is_proportional=is_proportional
    )
    outcome = replace(
        outcome,
        unseated=unseated,
        is_unsettled=outcome.is_unsettled or not is_known,
        absent_mattered=outcome.absent_mattered or bool(unseated and vote.absent(outcome.turnout)),
    )
    return ties.without(outcome, unseated)


def _with_turns(outcome: Outcome, vote: VoteState) -> Outcome:
    plain = tally_without(credits.unweighted(vote), Analysis(), outcome.unasked).result()
    chosen = set(replace(vote, outcome=outcome).chosen)
    choice = plain.ranking[: len(chosen)] if vote.terms.places > 1 else plain.winners
    return replace(
        outcome,
        is_weighted=True,
        unweighted_choice=() if chosen <= {*choice, *plain.may_tie} else choice,
        is_unweighted_certain=plain.reason == "certain",
    )


def _with_ranking(
    outcome: Outcome, vote: VoteState, ballots: Collection[Ballot], engine: Vote, result: Result
) -> Outcome:
    cannot = Counter(vote.options[option].name for ballot in ballots for option in ballot.cannot)
    count = result.count
    return replace(
        outcome,
        standings=_standings(ties.in_order_of_the_count(result), cannot),
        may_tie=_may_tie(engine, result),
        tie_decided=bool(count and count.rounds and count.tie_decided is not False),
        exact=result.exact,
        chance=result.chance,
        camps=_camps(engine),
        points=tuple(engine.rule.points.tolist()) if isinstance(engine.rule, ScoringRule) else (),
    )


def _attendance(result: AvailabilityResult) -> tuple[Standing, ...]:
    above = dict(zip(result.ranking[1:], result.counts.values(), strict=False))
    return tuple(
        Standing(
            name,
            score=count.yes + count.maybe,
            lowest=count.yes + count.maybe,
            highest=count.yes + count.maybe + count.unknown,
            certain=not any(each.unknown for each in result.counts.values()),
            tied_with_previous=count == above.get(name),
            cannot=int(count.no),
            if_need_be=int(count.maybe),
        )
        for name, count in result.counts.items()
    )


def _unasked(vote: VoteState, analysis: Analysis) -> tuple[str, ...]:
    """Options on which no ballot says anything. Knowing nothing against one is no case for it."""
    if vote.terms.is_approval:  # Here an unknown counts against an option already.
        return ()
    engine = analysis.engine(vote)
    known = (~engine.profile().unknown).any(axis=0).sum(axis=1) > 1
    if known.sum() < 2 or engine.stop_reason() == "certain":
        return ()
    return tuple(name for name, is_known in zip(engine.options, known, strict=True) if not is_known)


def tally_without(
    vote: VoteState, analysis: Analysis, names: tuple[str, ...]
) -> Vote | Availability:
    if not names:
        return analysis.tally(vote)
    options = tuple(replace(o, removed=True) if o.name in names else o for o in vote.options)
    return Analysis().engine(replace(vote, options=options))


def _standings(result: Result, cannot: Counter[str]) -> tuple[Standing, ...]:
    tied_with_previous = {name for tie in result.ties for name in tie[1:]}
    return tuple(
        Standing(
            name,
            result.scores.get(name, 0),
            *result.score_ranges.get(name, (0, 0)),
            certain=certain,
            tied_with_previous=name in tied_with_previous,
            cannot=cannot[name],
        )
        for name, certain in zip(result.ranking, result.certain, strict=True)
    )


def _may_tie(engine: Vote, result: Result) -> tuple[str, ...]:
    """Those left out that could be level with one that was chosen."""
    places = engine.goal.top or 1
    if places == 1 or result.reason != "certain" or not result.scores:
        return result.may_tie
    ranges, chosen = result.score_ranges, result.ranking[:places]
    return tuple(
        rival
        for rival in result.ranking[places:]
        if any(
            ranges[rival][1] >= ranges[name][0] and engine.pairwise_regret(name, rival) == 0
            for name in chosen
        )
    )


def _camps(engine: Vote) -> tuple[tuple[int, str], ...]:
    """Each is named by its favourite, or by as many top places as set it apart."""
    try:
        camps = find_camps(engine, min_size=SMALLEST_CROWD)
    except Exception:  # A result without its camps is still a result.
        _log.exception("Could not look for camps")
        return ()
    depth = 1
    while depth < len(engine.options) and len({c.ranking[:depth] for c in camps}) < len(camps):
        depth += 1
    return tuple((camp.size, " > ".join(camp.ranking[:depth])) for camp in camps)
