"""A file's ballots under a rule without scores: instant-runoff, STV or Schulze."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from regretless.aggregation.rankings import stacked
from regretless.counting.partial_count import PartialCount
from regretless.counting.runoff import Runoff
from regretless.errors import RegretlessError
from regretless.goals import Goal
from regretless.orders import Tiers
from regretless.profile import Profile
from regretless.result import Result, counted_result
from regretless.rule import CountedRule
from regretless.rules.stv import STV
from regretless.winners import Winners, counted_winners
from regretless_bot.ballotfiles.ballots import BallotFile, add_last_places
from regretless_bot.ballotfiles.tallying.overvotes import ranks_that_count, transfers
from regretless_bot.votes import vacancies

EQUAL_RANKS = ("share", "exhaust")


@dataclass(frozen=True)
class FileCount:
    result: Result
    necessary_winners: Winners
    possible_winners: Winners
    is_finished: bool
    """Whether each ballot ends where its ranking does. If not, what it leaves open is unknown."""
    equal_ranks: str | None
    """What became of papers with equal ranks. None under a rule that moves no papers."""
    with_equal_ranks: int
    """How many ballots have any, other than among the options that they put last."""
    has_whole_weights: bool
    unseated: tuple[str, ...]
    """Won a seat that stays empty: "None of the above", and those that it beat."""


def count_file(
    ballots: BallotFile,
    rule: CountedRule,
    goal: Goal,
    unranked: str | None = None,
    equal_ranks: str | None = None,
) -> FileCount:
    """`unranked` is what the caller said when reading the ballots, if anything."""
    if equal_ranks not in (None, *EQUAL_RANKS):
        raise RegretlessError(f"equal_ranks must be 'share' or 'exhaust'. Got {equal_ranks!r}.")
    first_ballot = Profile.of(ballots.options, ballots.at_least[:1])
    moves_papers = isinstance(rule.standing(first_ballot, goal), Runoff)
    # Whatever a format says of pairs, a paper only ever moves to an option that it ranks.
    rest = unranked or ("below" if moves_papers else ballots.unranked)
    is_finished = ballots.cast is not None and rest != "unknown"
    if equal_ranks and not moves_papers:
        raise RegretlessError(f"--equal-ranks does not apply to {rule.name}.")
    if equal_ranks == "exhaust" and not is_finished:
        raise RegretlessError("--equal-ranks exhaust needs finished ballots, and these are not.")
    if moves_papers and not equal_ranks:
        equal_ranks = "exhaust" if is_finished and ballots.ties_are_overvotes else "share"

    size = len(ballots.options)
    rankings = [_without_last_tier(cast.tiers, size) for cast in ballots.cast or ()]
    tied = [row for row, tiers in enumerate(rankings) if any(tier[1:] for tier in tiers)]
    if is_finished:
        overvoted = tied if equal_ranks == "exhaust" else []
        standing = _finished_count(ballots, rule, goal, rankings, overvoted, moves_papers)
    else:
        standing = rule.standing(ballots.profile_under(rule), goal)
    result = counted_result(ballots.options, standing, int(ballots.counts.sum()))
    unseated: tuple[str, ...] = ()
    if isinstance(rule, STV):
        result, unseated = _with_empty_seats(result, ballots, rankings if is_finished else None)
    necessary = possible = Winners(result.winners, True)
    if not is_finished:
        necessary, possible = counted_winners(ballots.options, standing)
    with_ties = int(ballots.counts[tied].sum())
    is_whole = not (ballots.weights % 1).any()
    return FileCount(
        result, necessary, possible, is_finished, equal_ranks, with_ties, is_whole, unseated
    )


def _with_empty_seats(
    result: Result, ballots: BallotFile, finished: Sequence[Tiers] | None
) -> tuple[Result, tuple[str, ...]]:
    profile = ballots.profile()
    if finished:
        profile = ballots.profile_of(stacked(ballots.options, finished, "below")).with_rest_tied()
    unseated, is_known = vacancies.unseated(result.winners, profile, is_proportional=True)
    seated = tuple(name for name in result.winners if name not in unseated)
    return replace(result, winners=seated, reason=result.reason if is_known else None), unseated


def _without_last_tier(tiers: Tiers, size: int) -> Tiers:
    """To tie the rest in last place is to leave them unranked."""
    return tiers[:-1] if sum(map(len, tiers)) == size else tiers


def _finished_count(
    ballots: BallotFile,
    rule: CountedRule,
    goal: Goal,
    rankings: Sequence[Tiers],
    overvoted: list[int],
    moves_papers: bool,
) -> PartialCount:
    """The rounds say where the `overvoted` rows end, and that can change the later rounds.

    Each pass gets at least one more round right, and two passes are usual.
    """
    at_least = stacked(ballots.options, rankings, "below")
    if not moves_papers:
        add_last_places(at_least, ballots.cast or ())
        tied_last = Profile(ballots.options, at_least, ballots.counts).with_rest_tied()
        return rule.standing(ballots.profile_under(rule, tied_last.at_least), goal)
    papers = [rankings[row] for row in overvoted]
    while True:
        standing = rule.standing(ballots.profile_of(at_least).with_rest_tied(), goal)
        if not overvoted:
            return standing
        steps = transfers(standing.outcome().count.rounds, ballots.options)
        cut = [rankings[row][: ranks_that_count(rankings[row], steps)] for row in overvoted]
        if cut == papers:
            return standing
        papers, at_least[overvoted] = cut, stacked(ballots.options, cut, "below")
