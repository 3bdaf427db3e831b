"""Who gets mail: those whom an organiser invites, until they unsubscribe or their address fails."""

from collections.abc import Callable, Sequence

from regretless_bot import limits
from regretless_bot.conversation import notifying
from regretless_bot.conversation.faults import alone
from regretless_bot.conversation.platform import Delivery
from regretless_bot.conversation.presenter import apply
from regretless_bot.conversation.store import VoteStore
from regretless_bot.conversation.transactions import Transaction, begin
from regretless_bot.conversation.views import notices
from regretless_bot.limits import Refusal
from regretless_bot.storage import mailboxes, votes
from regretless_bot.storage.contacts import Contact
from regretless_bot.storage.links import Link
from regretless_bot.storage.mailboxes import Mailbox, State
from regretless_bot.votes import events
from regretless_bot.votes.model import VoteState
from regretless_bot.wording import mail as words


def admit(store: VoteStore, room: Contact, new: Sequence[Link]) -> None:
    """Before anything is written. The web has asked for its key, and a chat must be listed."""
    if not (mailed := [link for link in new if link.is_mailed]):
        return
    if store.mailer is None:
        raise Refusal(words.NOT_SET_UP.format(address=mailed[0].address))
    platform = store.platform(room)
    is_listed = room.address.is_room and not platform.space.is_public
    if platform.takes_messages and not is_listed:
        raise Refusal(words.CHAT_NOT_ALLOWED)
    if not store.mailer.may_invite(len(mailed)):
        raise Refusal(words.TOO_MANY_INVITATIONS.format(limit=limits.INVITATIONS_A_DAY))


async def invite(
    transaction: Transaction, vote: VoteState, new: Sequence[Link], follows: str | None = None
) -> None:
    """Those of the new links that have an address, and all who had mail in the vote it follows."""
    store, mailed = transaction.store, [link for link in new if link.is_mailed]
    language = vote.terms.language_in((await store.room_of(vote)).language)
    earlier = await mailboxes.carried_over(store.database, follows) if follows else []
    _send_link(transaction, vote, earlier, notices.new_round)
    boxes = [await _make_box(transaction, link, language) for link in mailed]
    _send_link(transaction, vote, boxes, notices.invitation)


async def send_new_link(
    transaction: Transaction, vote: VoteState, link: Link, before: Sequence[Mailbox]
) -> None:
    """In the language that its guest had mail in `before`."""
    usual = vote.terms.language_in((await transaction.store.room_of(vote)).language)
    box = await _make_box(transaction, link, before[-1].language if before else usual)
    _send_link(transaction, vote, [box], notices.new_link)


async def _make_box(transaction: Transaction, link: Link, language: str | None) -> Mailbox:
    store = transaction.store
    is_out = await mailboxes.is_unsubscribed(store.database, mailboxes.digest(link.address))
    state = State.UNSUBSCRIBED if is_out else State.WAITING
    box = Mailbox(
        mailboxes.new_key(), "", link.token, link.mailed_guest, link.address, state, language
    )
    transaction.write(mailboxes.create(box, store.clock()))
    return box


def _send_link(
    transaction: Transaction,
    vote: VoteState,
    boxes: Sequence[Mailbox],
    notice: Callable[[VoteState], notices.Notice],
) -> None:
    if boxes := [box for box in boxes if box.takes_mail]:
        notifying.send(transaction, vote, boxes, notice(vote), notifying.LINK)


async def record(transaction: Transaction, key: str, delivery: Delivery) -> None:
    if delivery.was_taken:
        transaction.write(mailboxes.note_sent(key))
    elif delivery.is_cut_off and (box := await mailboxes.with_key(transaction.store.database, key)):
        await set_state(transaction, box, State.FAILED)


async def set_state(transaction: Transaction, box: Mailbox, state: State) -> None:
    transaction.write(mailboxes.set_state(box, state))
    await _tell_votes(transaction, box, box._replace(state=state).takes_mail)


async def drop(transaction: Transaction, box: Mailbox) -> None:
    transaction.write(mailboxes.drop(box))
    await _tell_votes(transaction, box, False)


async def is_subscribed(store: VoteStore, key: str) -> bool | None:
    """None once the address has been deleted."""
    address = await mailboxes.digest_behind(store.database, key)
    return not await mailboxes.is_unsubscribed(store.database, address) if address else None


async def subscribe(store: VoteStore, key: str, *, is_wanted: bool) -> None:
    """For every vote, or an organiser could simply invite them again."""
    if (address := await mailboxes.digest_behind(store.database, key)) is None:
        return
    for box in await mailboxes.at(store.database, address):
        async with begin(store) as transaction:  # One each, since votes are locked in order.
            if is_wanted and box.state == State.UNSUBSCRIBED:
                await set_state(transaction, box, State.SENT)
            elif not is_wanted and box.takes_mail:
                await set_state(transaction, box, State.UNSUBSCRIBED)
            elif not is_wanted and box.state == State.UNCONFIRMED:
                await drop(transaction, box)
    change = mailboxes.unsubscribe(address, key, store.clock())
    await store.database.commit([mailboxes.resubscribe(address) if is_wanted else change])


async def _tell_votes(transaction: Transaction, box: Mailbox, is_by_mail: bool) -> None:
    if box.person is None:
        return
    database = transaction.store.database
    for vote_id in sorted(await votes.of_member(database, box.person, is_open=True)):
        with alone():
            await apply(transaction, vote_id, events.ByMail(box.person, is_by_mail))
