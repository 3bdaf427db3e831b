"""Guests vote by links to the web pages. A vote knows only how many there are.

Locks are taken in the order link, vote.
"""

import secrets
from collections.abc import Sequence

from regretless_bot.conversation import faults
from regretless_bot.conversation.presenter import apply
from regretless_bot.conversation.store import VoteStore
from regretless_bot.conversation.transactions import Transaction
from regretless_bot.limits import Refusal
from regretless_bot.storage import links
from regretless_bot.storage.contacts import Address
from regretless_bot.storage.links import Kind, Link
from regretless_bot.votes import events
from regretless_bot.votes.model import Guests
from regretless_bot.votes.spec import check_guests
from regretless_bot.wording import guests as wording

WEB = "web"


def guest_address(key: str) -> Address:
    return Address(WEB, False, key)


def url(store: VoteStore, link: Link) -> str:
    return f"{store.public_url}/{'manage' if link.kind == Kind.MANAGE else 'vote'}/{link.token}"


def counted(in_force: Sequence[Link]) -> Guests:
    kinds = [link.kind for link in in_force]
    return Guests(named=kinds.count(Kind.PERSONAL), is_open=Kind.OPEN in kinds)


def make(
    transaction: Transaction,
    vote_id: str,
    names: Sequence[str],
    is_open: bool,
    beside: Sequence[Link] = (),
) -> list[Link]:
    """Returns the vote's links: those `beside`, and the new ones."""
    if (names or is_open) and not transaction.store.public_url:
        raise Refusal(wording.NO_PAGES)
    check_guests((*(link.name for link in beside if link.kind == Kind.PERSONAL), *names))
    made = [Link(_new_token(), Kind.PERSONAL, name) for name in names]
    made += [Link(_new_token(), Kind.OPEN)] if is_open and not counted(beside).is_open else []
    for link in made:
        transaction.write(*links.create(link, [vote_id]))
    return [*beside, *made]


async def invite(
    transaction: Transaction, vote_id: str, names: Sequence[str], is_open: bool
) -> list[Link]:
    """To a vote that is running. Returns all its links."""
    await transaction.hold(vote_id)
    before = await links.to_ballot(transaction.store.database, vote_id)
    after = make(transaction, vote_id, names, is_open, before)
    await recount(transaction, vote_id, after)
    return after


async def recount(transaction: Transaction, vote_id: str, in_force: Sequence[Link]) -> None:
    guests = counted(in_force)
    await apply(transaction, vote_id, events.Invited(guests.named, guests.is_open))


async def withdraw(transaction: Transaction, link: Link, *, renews: bool = False) -> list[Link]:
    """A personal link takes its guest with it. Returns the links of its newest vote."""
    store = transaction.store
    await transaction.hold(("link", link.token))
    held = await links.find(store.database, link.token)
    if held is None or held.is_withdrawn:
        raise Refusal(wording.ALREADY_WITHDRAWN)
    vote_ids, in_force = await links.votes_of(store.database, link.token), {}
    renewed = [Link(_new_token(), link.kind, link.name)] * renews
    transaction.write(links.withdraw(link))
    for each in renewed:
        transaction.write(*links.create(each, vote_ids[::-1]))
    if held.holder:
        guest = await store.directory.at(guest_address(held.holder))
        await faults.forget(transaction, guest, vote_ids)
    for vote_id in sorted(vote_ids):
        await transaction.hold(vote_id)
        before = await links.to_ballot(store.database, vote_id)
        in_force[vote_id] = [each for each in before if each.token != link.token] + renewed
        with faults.alone():
            await recount(transaction, vote_id, in_force[vote_id])
    return in_force[vote_ids[0]]


def _new_token() -> str:
    # 128 bits, without the signs that a chat may take for markup or for the end of a sentence.
    return secrets.token_hex(16)
