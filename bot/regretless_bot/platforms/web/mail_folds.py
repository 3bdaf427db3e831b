"""The forms that ask for a mail: a guest's own address, their lost link, an organiser's page."""

from collections.abc import Sequence

import htpy as h

from regretless_bot.conversation import intents, page_reads
from regretless_bot.conversation.buttons import Intent
from regretless_bot.conversation.page_reads import Link, MailState
from regretless_bot.platforms.web.markup import hidden
from regretless_bot.platforms.web.visit import Visit
from regretless_bot.wording import mail as words
from regretless_bot.wording.text import Text

ADD, REMOVE, RESEND, REMIND = "add address", "remove address", "mail my link", "remind"
CORRECT = "correct address"


def intent_of(visit: Visit) -> Intent | None:
    action, address = visit.reader.sent("do"), visit.reader.sent("address")
    if action == RESEND:
        return intents.MailMyLink(visit.vote.id, address)
    if action == ADD and (visit.is_organiser or visit.member):
        return intents.AddAddress(visit.vote.id, visit.link.token, address)
    if action == CORRECT and visit.is_organiser:
        mark = visit.reader.sent("mark")
        address = visit.reader.sent(f"address-{mark}")
        return intents.WithdrawLink(visit.vote.id, mark, True, address) if address else None
    if action == REMIND and visit.is_organiser and visit.is_of_this_round:
        return intents.Remind(visit.vote.id)
    return intents.RemoveAddress(visit.link.token) if action == REMOVE else None


async def for_guest(visit: Visit) -> h.Node:
    html, link = visit.html, visit.link
    if link.is_mailed or visit.is_past or visit.store.mailer is None:
        return None
    box = await page_reads.mailbox_of(visit.store.database, visit.chat.address.key)
    if not (box or visit.member):
        may_have_voted = visit.is_someone_elses or not link.name
        return may_have_voted and _fold(visit, words.MAIL_MY_LINK, words.IF_KNOWN, RESEND)
    if box is None:
        return visit.vote.is_open and _fold(visit, words.ADD_ADDRESS, words.WHY_ADDRESS, ADD)
    state = {
        MailState.UNCONFIRMED: words.CHECK_INBOX,
        MailState.FAILED: words.HAS_FAILED,
        MailState.UNSUBSCRIBED: words.TAKES_NO_MAIL,
    }.get(MailState(box.state), words.GOES_TO)
    remove = html.form(html.submit(words.REMOVE, REMOVE))
    return html.fold("mail", words.ADDRESS, html.text(state.format(address=box.address)), remove)


def for_organiser(visit: Visit) -> h.Node:
    return visit.store.mailer is not None and _fold(visit, words.MAIL_MY_PAGE, "", ADD)


def reminding(visit: Visit, in_force: Sequence[Link]) -> h.Node:
    vote, html = visit.vote, visit.html
    if vote.is_nominating or not (vote.is_open and any(link.is_mailed for link in in_force)):
        return None
    form = html.form(html.submit(words.REMIND, REMIND))
    return html.fold("remind", words.REMIND, html.text(words.WHAT_REMINDING_DOES), form)


def correcting(visit: Visit, link: Link) -> h.Element:
    html, name = visit.html, f"address-{link.mark}"
    field = h.input(id=name, name=name, type="email", value=link.address, required=True)
    return html.form(
        hidden("mark", link.mark),
        html.labelled(words.RIGHT_ADDRESS, field, name),
        html.submit(words.MAIL_NEW_LINK, CORRECT),
    )


def _fold(visit: Visit, label: Text, hint: Text, action: str) -> h.Element:
    html = visit.html
    field = h.input(
        id="address",
        name="address",
        type="email",
        autocomplete="email",
        maxlength=254,
        required=True,
        aria_describedby="address-hint" if hint else None,
    )
    labelled = html.labelled(words.ADDRESS, field, "address", hint)
    return html.fold("mail", label, html.form(labelled, html.submit(words.SEND, action)))
