"""Turns a vote's effects into mail for those of its guests who have an address."""

from collections.abc import Iterable
from functools import cache

from regretless_bot.conversation.transactions import Transaction
from regretless_bot.conversation.views import notices
from regretless_bot.conversation.views.notices import Notice
from regretless_bot.conversation.views.values import File
from regretless_bot.storage import links, mailboxes, outbox
from regretless_bot.storage.mailboxes import Mailbox
from regretless_bot.storage.outbox import Outgoing, Priority
from regretless_bot.votes.ballots import Ballot
from regretless_bot.votes.events import ShowScreen
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.model import VoteState
from regretless_bot.wording import mail as words
from regretless_bot.wording.text import Text

# Slots. A mail takes the place of one in its slot that is still waiting.
LINK, NEWS = "link", "news"


def send(
    transaction: Transaction,
    vote: VoteState,
    boxes: Iterable[Mailbox],
    notice: Notice,
    slot: str = NEWS,
    priority: Priority = Priority.BACKGROUND,
) -> None:
    if (mailer := transaction.store.mailer) is None:
        return
    now, file = transaction.store.clock(), notice.file
    drawn = cache(lambda language, zone: mailer.draw(notice, language, zone, now))
    for box in boxes:
        body = drawn(box.language, box.zone or vote.terms.time_zone) | {"name": file and file.name}
        content = file.content if file else None
        message = Outgoing(box.queue, "edit", body, priority, vote.id, slot, content)
        transaction.write(*outbox.enqueue(message, now))
        transaction.chats[box.queue] = None


async def readers(transaction: Transaction, vote: VoteState) -> list[Mailbox]:
    store = transaction.store
    if not (store.mailer and vote.guests.are_invited):
        return []
    return [box for box in await mailboxes.of_vote(store.database, vote.id) if box.takes_mail]


async def call_back(transaction: Transaction, vote: VoteState, ping: ShowScreen) -> None:
    box = await mailboxes.of_person(transaction.store.database, ping.person)
    if not (box and box.takes_mail):
        return
    if ping.is_reminder:
        if box.reminded_of == vote.id:
            return
        transaction.write(mailboxes.note_reminder(box, vote.id))
    send(transaction, vote, [box], notices.call(vote, ping.notice), priority=Priority.PROMPT)


async def call(transaction: Transaction, vote: VoteState, occasion: str) -> list[Text]:
    """The group is being called. Returns the words for an organiser who asked for that."""
    if occasion == "voting":
        send(transaction, vote, await readers(transaction, vote), notices.voting(vote))
    if occasion not in ("reminder", "last call") or vote.is_nominating:
        return []
    boxes = await readers(transaction, vote)
    holders = await links.holders(transaction.store.database, vote.id) if boxes else []
    # A ballot from before a link was reissued counts too.
    voted = {(name, address) for name, address, person in holders if _has_voted(vote, person)}
    due = [box for box in boxes if (box.name, box.address) not in voted and _is_due(vote, box)]
    transaction.write(*(mailboxes.note_reminder(box, vote.id) for box in due))
    send(transaction, vote, due, notices.reminder(vote))
    # With no number, which among a few would tell who has voted.
    return [words.REMINDED] if boxes and occasion == "reminder" else []


async def announce(
    transaction: Transaction, vote: VoteState, boxes: Iterable[Mailbox], event: File | None
) -> None:
    alike, kind = [], kind_of(vote)
    invited = (
        await links.to_ballot(transaction.store.database, vote.id) if vote.guests.names else []
    )
    names = {link.token: link.name for link in invited}
    for box in boxes:
        word = kind.word_to(vote, box.person) if box.person and vote.has_member(box.person) else ""
        if (
            word := word
            or (box.token in names and kind.word_to_guest(vote, names[box.token]))
            or ""
        ):
            send(transaction, vote, [box], notices.result(vote, word, event))
        else:
            alike.append(box)
    send(transaction, vote, alike, notices.result(vote, "", event))


async def tell_of_stage(transaction: Transaction, vote: VoteState, had_result: bool) -> None:
    notice = notices.reopening(vote, had_result) if vote.is_open else notices.cancellation(vote)
    send(transaction, vote, await readers(transaction, vote), notice)


def _is_due(vote: VoteState, box: Mailbox) -> bool:
    member = vote.members.get(box.person or 0)
    wants_none = member and (member.left or member.stopped)
    return not (wants_none or box.reminded_of == vote.id or _has_voted(vote, box.person or 0))


def _has_voted(vote: VoteState, person: int) -> bool:
    return vote.has_member(person) and Ballot.of(vote, person).counts
