"""Mail that someone asks for on a page. Whoever gets it may not be the one who asked."""

from regretless_bot.conversation import mailing, notifying
from regretless_bot.conversation.store import VoteStore
from regretless_bot.conversation.transactions import Transaction, begin
from regretless_bot.conversation.views import notices
from regretless_bot.conversation.views.notices import Notice
from regretless_bot.limits import Refusal
from regretless_bot.settings import is_mail_address
from regretless_bot.storage import links, mailboxes
from regretless_bot.storage.contacts import Contact
from regretless_bot.storage.links import Link
from regretless_bot.storage.mailboxes import Mailbox, State
from regretless_bot.storage.outbox import Priority
from regretless_bot.votes.model import VoteState
from regretless_bot.wording import mail as words
from regretless_bot.wording import web


async def add_address(
    store: VoteStore, vote: VoteState, link: Link, chat: Contact, address: str
) -> None:
    """A guest's is to be confirmed first. An organiser, whose `chat` is a room, gets the link."""
    _spend(store, vote, address, chat.address.key)
    if await mailboxes.is_unsubscribed(store.database, mailboxes.digest(address)):
        raise Refusal(words.TAKES_NO_MAIL)
    box = Mailbox(mailboxes.new_key(), "", link.token, "", address, State.WAITING, chat.language)
    notice = notices.organisers_link(vote)
    if not chat.address.is_room:
        secret, notice = mailboxes.new_key(), notices.CONFIRMATION
        box = box._replace(secret=secret, guest=chat.address.key, state=State.UNCONFIRMED)
    async with begin(store) as transaction:
        await _drop_earlier(transaction, link, box.guest)
        transaction.write(mailboxes.create(box, store.clock()))
        _send(transaction, vote, box, notice)


async def remove_address(store: VoteStore, link: Link, guest: Contact) -> None:
    async with begin(store) as transaction:
        await _drop_earlier(transaction, link, guest.address.key)


async def confirm(store: VoteStore, vote: VoteState, secret: str) -> None:
    async with begin(store) as transaction:
        await transaction.hold(("mailbox", secret))
        box = await mailboxes.with_secret(store.database, secret)
        if box and box.state == State.UNCONFIRMED:
            await mailing.set_state(transaction, box, State.SENT)
            _send(transaction, vote, box, notices.own_link(vote))


async def resend(store: VoteStore, vote: VoteState, address: str, asker: str) -> None:
    """Nothing tells the asker whether the vote has that address."""
    _spend(store, vote, address, asker)
    async with begin(store) as transaction:
        for box in await mailboxes.at(store.database, mailboxes.digest(address)):
            is_here = vote.id in await links.votes_of(store.database, box.token)
            if is_here and box.guest and box.takes_mail:
                _send(transaction, vote, box, notices.own_link(vote))


def _spend(store: VoteStore, vote: VoteState, address: str, asker: str) -> None:
    if store.mailer is None:
        raise Refusal(web.GONE)
    if not is_mail_address(address):
        raise Refusal(words.NO_ADDRESS)
    user, _, domain = address.partition("@")
    inbox = f"{user.partition('+')[0].replace('.', '')}@{domain}"  # However it is spelled.
    if not store.mailer.may_request(mailboxes.digest(inbox), asker, vote.id):
        raise Refusal(words.TOO_MANY_REQUESTS)


async def _drop_earlier(transaction: Transaction, link: Link, guest: str) -> None:
    database = transaction.store.database
    await transaction.hold(("link", link.token))
    if link.is_mailed or await links.find(database, link.token) is None:
        raise Refusal(web.GONE)
    if box := await mailboxes.of_guest(database, link.token, guest):
        await mailing.drop(transaction, box)


def _send(transaction: Transaction, vote: VoteState, box: Mailbox, notice: Notice) -> None:
    notifying.send(transaction, vote, [box], notice, notifying.LINK, Priority.PROMPT)
