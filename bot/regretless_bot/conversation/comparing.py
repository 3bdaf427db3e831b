"""Sets a new result beside those of the vote's other rounds and copies, before it is shown."""

from dataclasses import replace

from regretless_bot.conversation.transactions import Transaction
from regretless_bot.conversation.workers import Overrun
from regretless_bot.storage import rounds
from regretless_bot.votes import secrecy
from regretless_bot.votes.model import VoteState

_RESULTS_CONSIDERED, _RESULTS_COMPARED = 60, 12


async def safe_to_show(transaction: Transaction, vote: VoteState) -> VoteState:
    """The vote, with its figures withheld if they would give a ballot away."""
    store, outcome = transaction.store, vote.outcome
    if not (outcome and secrecy.has_shown_figures(vote)):
        return vote
    # Of two copies that close together, the second must see the first.
    await transaction.hold(("results", vote.place.room))
    shown = await rounds.with_figures(store.database, vote.place.room, _RESULTS_CONSIDERED)
    others = await store.outlines([each for each in shown if each != vote.id])
    ids = [other.id for other in secrecy.related_among(vote, others)]
    related = await store.votes(ids[:_RESULTS_COMPARED][::-1])
    try:
        if not related or await store.compute(secrecy.is_safe_beside, vote, related):
            return vote
    except Overrun:
        pass
    withheld = replace(outcome, withheld=True)
    return await transaction.amend(vote.id, lambda closed: replace(closed, outcome=withheld))
