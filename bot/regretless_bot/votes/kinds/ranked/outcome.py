"""A ranked vote's result."""

import logging
from collections import Counter
from dataclasses import replace

import numpy as np

from regretless import Result, Vote
from regretless.aggregation import find_camps
from regretless.no_opinion import unheard
from regretless.orders import aside_of, incomparable
from regretless.rules.scoring import ScoringRule
from regretless_bot.votes import ties, vacancies
from regretless_bot.votes.analysis import Analysis
from regretless_bot.votes.crowds import SMALLEST_CROWD
from regretless_bot.votes.kinds.ranked.engine import absent_matter, tally
from regretless_bot.votes.kinds.subjects import Subject
from regretless_bot.votes.model import Outcome, Standing, VoteState

_log = logging.getLogger(__name__)


def work_out(
    vote: VoteState,
    analysis: Analysis,
    start: Outcome,
    absent: int,
    subject: Subject,
    shares_places: bool,
) -> Outcome:
    estimate = _estimate(vote, analysis, subject)
    unasked = () if estimate else _unasked(tally(vote, analysis))
    engine = estimate or tally(*analysis.without(vote, unasked))
    result, voters = engine.result(), analysis.voters(vote).values()
    cannot = Counter(name for ballot in voters for name in vote.names_of(ballot.cannot))
    count = result.count
    outcome = replace(
        start.with_verdict(result),
        absent_mattered=start.absent_mattered or (absent > 0 and absent_matter(engine, absent)),
        unasked=unasked,
        standings=_standings(ties.in_order_of_the_count(result), cannot),
        may_tie=_may_tie(engine, result),
        tie_decided=bool(count and count.rounds and count.tie_decided is not False),
        exact=result.exact,
        chance=result.chance,
        camps=_camps(engine),
        points=tuple(engine.rule.points.tolist()) if isinstance(engine.rule, ScoringRule) else (),
    )
    if estimate:
        return _as_estimate(_with_vacancies(outcome, vote, engine, shares_places))
    return _with_vacancies(ties.with_tie(vote, outcome, engine), vote, engine, shares_places)


def _estimate(vote: VoteState, analysis: Analysis, subject: Subject) -> Vote | None:
    """A shortlist's ballots, filled in from the comparisons, if they are too few to settle it."""
    voters = analysis.voters(vote)
    have_ranked = all(ballot.order.above.any() or ballot.placed for ballot in voters.values())
    if have_ranked or tally(vote, analysis).stop_reason() == "certain":
        return None
    if not (guesses := subject.guesses(vote, analysis)):
        return None
    engine = tally(vote, Analysis())
    for person, order in guesses.items():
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


def _with_vacancies(
    outcome: Outcome, vote: VoteState, engine: Vote, shares_places: bool
) -> Outcome:
    closed = replace(vote, outcome=outcome)
    if closed.places == 1 and not shares_places:
        return outcome
    unseated, is_known = vacancies.unseated(
        closed.chosen, engine.profile(), is_proportional=shares_places
    )
    outcome = replace(
        outcome,
        unseated=unseated,
        is_unsettled=outcome.is_unsettled or not is_known,
        absent_mattered=outcome.absent_mattered or bool(unseated and vote.absent(outcome.turnout)),
    )
    return ties.without(outcome, unseated)


def _unasked(engine: Vote) -> tuple[str, ...]:
    """Options on which no ballot says anything. Knowing nothing against one is no case for it."""
    orders = [engine.ballot(voter)[0] for voter in engine.voters]
    known = np.asarray(~aside_of(orders, len(engine.options)).all(axis=0))
    if engine.stop_reason() != "certain":
        known &= (~incomparable(unheard(engine.profile().at_least))).any(axis=0).sum(axis=1) > 1
    if known.sum() < 2:
        return ()
    return tuple(name for name, is_known in zip(engine.options, known, strict=True) if not is_known)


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
