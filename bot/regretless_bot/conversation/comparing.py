"""Sets a new result beside those of the vote's other rounds and copies, before it is shown."""

from dataclasses import replace

from regretless_bot.conversation.store import VoteStore
from regretless_bot.conversation.transactions import Transaction
from regretless_bot.conversation.workers import Overrun
from regretless_bot.limits import Refusal
from regretless_bot.storage import rounds, votes
from regretless_bot.votes import naming, secrecy
from regretless_bot.votes.model import VoteState
from regretless_bot.wording.naming import EXPORT_WOULD_TELL

_RESULTS_CONSIDERED, _RESULTS_COMPARED = 60, 12


async def safe_to_show(transaction: Transaction, vote: VoteState) -> VoteState:
    """The vote, with its figures withheld if they would give a ballot away."""
    store, outcome = transaction.store, vote.outcome
    if not (outcome and secrecy.has_shown_figures(vote)) or naming.are_ballots_open(vote):
        return vote
    # Of two copies that close together, the second must see the first.
    await transaction.hold(("results", vote.place.room))
    if await _is_safe_beside(store, vote, await _on_show(store, vote)):
        return vote
    withheld = replace(outcome, withheld=True)
    return await transaction.amend(vote.id, lambda closed: replace(closed, outcome=withheld))


async def check_export(store: VoteStore, vote: VoteState) -> None:
    """A vote with names cannot hold its figures back, so secret ballots beside it stay in."""
    if vote.outcome and secrecy.has_shown_figures(vote) and not vote.outcome.is_exported:
        named = [other for other in await _on_show(store, vote) if naming.are_ballots_open(other)]
        if not await _is_safe_beside(store, vote, named):
            raise Refusal(EXPORT_WOULD_TELL)


async def _on_show(store: VoteStore, vote: VoteState) -> list[VoteState]:
    """The room's other votes that have shown anything of their ballots, the newest first."""
    running = await store.outlines(
        await votes.in_room(store.database, vote.place.room, is_open=True)
    )
    named = [each.id for each in running if naming.has_table(each)]
    shown = await rounds.with_figures(store.database, vote.place.room, _RESULTS_CONSIDERED)
    return await store.outlines([each for each in dict.fromkeys(named + shown) if each != vote.id])


async def _is_safe_beside(store: VoteStore, vote: VoteState, others: list[VoteState]) -> bool:
    ids = [other.id for other in secrecy.related_among(vote, others)]
    related = await store.votes(ids[:_RESULTS_COMPARED][::-1])
    try:
        return not related or await store.compute(secrecy.is_safe_beside, vote, related)
    except Overrun:
        return False
