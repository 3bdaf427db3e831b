"""What a vote learns from a guest's page being open."""

from collections.abc import Callable
from contextlib import suppress

from regretless.errors import RegretlessError
from regretless_bot.conversation import memories
from regretless_bot.conversation.presenter import apply
from regretless_bot.conversation.store import VoteStore
from regretless_bot.conversation.transactions import begin
from regretless_bot.votes import events
from regretless_bot.votes.member_events import Reorder
from regretless_bot.votes.member_states import Reach


async def note_return(store: VoteStore, vote_id: str, person: int) -> None:
    """Whatever could not be asked while they were away is asked now."""
    async with begin(store) as transaction:
        vote = await transaction.current(vote_id)
        member = vote.members.get(person)
        if not (vote.is_open and member and member.reach == Reach.UNREACHABLE):
            return
        event: events.Event = events.Reachability(person, True)
        if member.screen.kind == "done" and not (member.page or member.left):
            event = await memories.joining(store, vote, person)
        await apply(transaction, vote.id, event)


async def note_absence(
    store: VoteStore, vote_id: str, person: int, is_still_away: Callable[[], bool]
) -> None:
    with suppress(RegretlessError):
        async with begin(store) as transaction:
            await transaction.hold(vote_id)
            if is_still_away():
                await apply(transaction, vote_id, events.Reachability(person, False))


async def note_reordering(store: VoteStore, vote_id: str, person: int) -> None:
    with suppress(RegretlessError):  # It has just closed, which the page will hear.
        async with begin(store) as transaction:
            await apply(transaction, vote_id, Reorder(person))
