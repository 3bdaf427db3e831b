"""A date poll's file, counted as the chat counts it."""

from dataclasses import replace

from regretless import Availability
from regretless.availability.result import AvailabilityResult
from regretless_bot.ballotfiles.ballots import BallotFile


def count_poll(ballots: BallotFile) -> tuple[AvailabilityResult, list[str]]:
    """With a note on the tie-break that an export records, which is repeated."""
    poll = Availability(ballots.options)
    for cast in ballots.cast or ():
        poll.add_voter(cast.where, cast.times * cast.weight)
        poll.tell(cast.where, **cast.availability or {})
    result, chosen = poll.result(), ballots.terms.chosen
    if not chosen:
        return result, []
    record = f"The vote's tie was broken ({ballots.terms.tie_break}), and it chose {chosen[0]}."
    if chosen[0] not in result.winners:
        return result, [f"{record} This count has no such tie, so that is not applied."]
    ranking = tuple(sorted(result.ranking, key=lambda name: name != chosen[0]))
    return replace(result, winner=chosen[0], winners=chosen[:1], ranking=ranking), [record]
