"""Mail that someone asks for on a page. Whoever gets it may not be the one who asked."""

from regretless_bot.conversation import devices, intents, links, mailing, notifying
from regretless_bot.conversation.request import Request
from regretless_bot.conversation.store import VoteStore
from regretless_bot.conversation.transactions import Transaction, begin
from regretless_bot.conversation.views import notices
from regretless_bot.conversation.views.notices import Notice
from regretless_bot.limits import Refusal
from regretless_bot.settings import is_mail_address
from regretless_bot.storage import links as stored
from regretless_bot.storage import mailboxes
from regretless_bot.storage.mailboxes import Mailbox, State
from regretless_bot.storage.outbox import Priority
from regretless_bot.votes.model import VoteState
from regretless_bot.wording import mail as words
from regretless_bot.wording import web


async def add_address(request: Request, intent: intents.AddAddress) -> None:
    """A guest's is to be confirmed first. An organiser gets the link to their page."""
    store, chat, address = request.store, request.chat, intent.address
    vote = await _admitted(request, intent)
    if await mailboxes.is_unsubscribed(store.database, mailboxes.digest(address)):
        raise Refusal(words.TAKES_NO_MAIL)
    box = Mailbox(mailboxes.new_key(), "", intent.token, "", address, State.WAITING, chat.language)
    notice, reply = notices.organisers_link(vote), words.PAGE_MAILED
    if request.is_private:
        secret, notice, reply = mailboxes.new_key(), notices.CONFIRMATION, words.CHECK_INBOX
        box = box._replace(secret=secret, guest=chat.address.key, state=State.UNCONFIRMED)
    await _drop_earlier(request, intent.token, box.guest)
    request.transaction.write(mailboxes.create(box, store.clock()))
    _send(request.transaction, vote, box, notice)
    request.tell(reply.format(address=address))


async def remove_address(request: Request, intent: intents.RemoveAddress) -> None:
    await _drop_earlier(request, intent.token, request.chat.address.key)
    request.tell(words.REMOVED)


async def resend(request: Request, intent: intents.MailMyLink) -> None:
    """Nothing tells the asker whether the vote has that address."""
    database, vote = request.store.database, await _admitted(request, intent)
    for box in await mailboxes.at(database, mailboxes.digest(intent.address)):
        if box.guest and box.takes_mail and vote.id in await stored.votes_of(database, box.token):
            _send(request.transaction, vote, box, notices.own_link(vote))
    request.tell(words.MAYBE_MAILED)


async def follow(store: VoteStore, vote: VoteState, secret: str, code: str) -> str:
    """A tap on the page that a guest's own mail leads to. Returns the address of a new pass."""
    async with begin(store) as transaction:
        if box := await mailboxes.with_secret(store.database, secret):
            await transaction.hold(("link", box.token))
            box = await mailboxes.with_secret(store.database, secret)
        if not (box and (link := await stored.find(store.database, box.token))):
            raise Refusal(web.GONE)
        if box.state == State.UNCONFIRMED:
            await mailing.set_state(transaction, box, State.SENT)
            _send(transaction, vote, box, notices.own_link(vote))
        return devices.offer(transaction, link, box.guest, code)


async def _admitted(request: Request, intent: intents.AddAddress | intents.MailMyLink) -> VoteState:
    mailer, vote = request.store.mailer, await request.store.vote(intent.vote_id)
    if not (mailer and vote):
        raise Refusal(web.GONE)
    if not is_mail_address(intent.address):
        raise Refusal(words.NO_ADDRESS)
    user, _, domain = intent.address.partition("@")
    inbox = f"{user.partition('+')[0].replace('.', '')}@{domain}"  # However it is spelled.
    if not mailer.may_request(mailboxes.digest(inbox), request.chat.address.key, vote.id):
        raise Refusal(words.TOO_MANY_REQUESTS)
    return vote


async def _drop_earlier(request: Request, token: str, guest: str) -> None:
    if (await links.held_by(request.transaction, token, request.chat)).is_mailed:
        raise Refusal(web.GONE)  # Its address is the roll's.
    for box in await mailboxes.of_link(request.store.database, token):
        if box.guest == guest:
            await mailing.drop(request.transaction, box)


def _send(transaction: Transaction, vote: VoteState, box: Mailbox, notice: Notice) -> None:
    notifying.send(transaction, vote, [box], notice, notifying.LINK, Priority.PROMPT)
