"""Records what became of an outgoing message. It can be repeated without sending again."""

from regretless_bot.conversation import mailing, room_changes
from regretless_bot.conversation.faults import alone
from regretless_bot.conversation.platform import Delivery
from regretless_bot.conversation.presenter import CARD, RESULT, apply
from regretless_bot.conversation.store import VoteStore
from regretless_bot.conversation.transactions import begin
from regretless_bot.storage import contacts, mailboxes, outbox
from regretless_bot.storage.database import Statement
from regretless_bot.storage.outbox import Queued
from regretless_bot.votes import events


async def record(store: VoteStore, queued: Queued, delivery: Delivery) -> None:
    message, vote_id = queued.message, queued.message.vote_id
    async with begin(store) as transaction:
        if message.address.platform == mailboxes.MAIL:
            transaction.write(outbox.remove(queued.id))
            await mailing.record(transaction, message.address.key, delivery)
        elif delivery.moved_to:
            await room_changes.move(transaction, message.address, delivery.moved_to)
        elif delivery.was_taken:
            if delivery.message_id is not None and (message.slot or vote_id):
                transaction.write(outbox.bind_sent(message, delivery.message_id, store.clock()))
            transaction.write(outbox.remove(queued.id))
        else:
            transaction.write(set_aside(queued))
            if vote_id is None or not await store.votes([vote_id]):
                return
            with alone():
                if _role(queued) == RESULT:
                    await apply(transaction, vote_id, events.ResultUndeliverable())
                elif delivery.is_cut_off and not message.address.is_room:
                    person = await store.directory.at(message.address)
                    transaction.write(contacts.allow_messages(person.id, False))
                    await apply(transaction, vote_id, events.Reachability(person.id, False))


def set_aside(queued: Queued) -> Statement:
    """Cards and results are worth posting late, once the chat lets the bot speak again."""
    is_kept = _role(queued) in (CARD, RESULT)
    return outbox.park(queued) if is_kept else outbox.remove(queued.id)


def _role(queued: Queued) -> str:
    return (queued.message.slot or "").partition(":")[0]
