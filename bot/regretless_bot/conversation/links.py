"""Guests vote by links to the web pages. A vote knows only how many there are.

Locks are taken in the order link, vote.
"""

import secrets
from collections import defaultdict
from collections.abc import Sequence
from operator import attrgetter

from regretless_bot.conversation import faults, mailing, series_records
from regretless_bot.conversation.presenter import apply
from regretless_bot.conversation.store import VoteStore
from regretless_bot.conversation.transactions import Transaction
from regretless_bot.limits import Refusal
from regretless_bot.storage import links, mailboxes, votes
from regretless_bot.storage.contacts import Address, Contact
from regretless_bot.storage.links import Kind, Link
from regretless_bot.storage.mailboxes import State
from regretless_bot.votes import events, roll_names
from regretless_bot.votes.ballots import Ballot
from regretless_bot.votes.model import Guests, VoteState
from regretless_bot.votes.roll import Entry, Roll, Weights
from regretless_bot.votes.spec import check_guests
from regretless_bot.votes.spelling import fold
from regretless_bot.wording import guests as wording
from regretless_bot.wording import web

WEB = "web"


class LinkTaken(Refusal):
    """Another browser has taken up this personal link."""


def guest_address(key: str) -> Address:
    return Address(WEB, False, key)


def url(store: VoteStore, link: Link) -> str:
    return f"{store.public_url}/{'manage' if link.kind == Kind.MANAGE else 'vote'}/{link.token}"


def counted(
    in_force: Sequence[Link],
    roll: Roll | None = None,
    erased: Sequence[float] = (),
    *,
    with_names: bool = False,
) -> Guests:
    weigh = (roll or Roll()).weight_of_guest
    weights = [weigh(link.name, link.weight) for link in in_force if link.kind == Kind.PERSONAL]
    is_open = len(weights) < len(in_force)
    weights += erased
    names = tuple(link.name for link in in_force if with_names and link.kind == Kind.PERSONAL)
    return Guests(named=len(weights), is_open=is_open, weights=Weights.of(weights), names=names)


def make(
    transaction: Transaction,
    room: Contact,
    vote_id: str,
    entries: Sequence[Entry],
    is_open: bool,
    beside: Sequence[Link] = (),
) -> list[Link]:
    """Returns the vote's links: those `beside`, and the new ones."""
    if (entries or is_open) and not transaction.store.public_url:
        raise Refusal(wording.NO_PAGES)
    if entries:
        check_guests([*(Entry(link.name, link.address) for link in beside if link.name), *entries])
    made = [
        Link(_new_token(), Kind.PERSONAL, each.name, address=each.address, weight=each.weight)
        for each in entries
    ]
    if _mails(transaction.store, room):
        made = [link._replace(mail=State.WAITING) if link.address else link for link in made]
    mailing.admit(transaction.store, room, made)
    made += [Link(_new_token(), Kind.OPEN)] if is_open and not counted(beside).is_open else []
    for link in made:
        transaction.write(*links.create(link, [vote_id]))
    return [*beside, *made]


def among(in_force: Sequence[Link], entries: Sequence[Entry]) -> tuple[list[Link], list[Entry]]:
    """The links that some of these people have already, and the others."""
    known = {(fold(link.name), ""): link for link in in_force}
    known |= {(fold(link.name), link.address.lower()): link for link in in_force}
    # An address that came without a name.
    for link in filter(attrgetter("address"), in_force):
        known.setdefault((fold(link.address.partition("@")[0]), link.address.lower()), link)
    found = [known.get((fold(each.name), each.address.lower())) for each in entries]
    new = [each for each, link in zip(entries, found, strict=True) if link is None]
    return list(filter(None, found)), new


def namesakes(in_force: Sequence[Link], entries: Sequence[Entry]) -> list[tuple[Entry, list[Link]]]:
    """Newcomers with an address, and the links in their name that no other entry accounts for."""
    had, new = among(in_force, entries)
    by_name, meant = defaultdict(list), set(had)
    for link in in_force:
        if link not in meant:
            by_name[fold(link.name)].append(link)
    found = ((each, by_name.get(fold(each.name))) for each in new if each.address)
    return [(each, alike) for each, alike in found if alike]


async def invite(
    transaction: Transaction, vote_id: str, entries: Sequence[Entry], is_open: bool
) -> tuple[list[Link], list[Link]]:
    """To a vote that is running. Returns all its links, and those that these people had already."""
    vote = await transaction.current(vote_id)
    room = await transaction.store.room_of(vote)
    before = await links.to_ballot(transaction.store.database, vote_id)
    had, new = among(before, entries)
    after = make(transaction, room, vote_id, new, is_open, before)
    await recount(transaction, vote_id, after)
    await mailing.invite(transaction, vote, after[len(before) :])
    return after, had


async def recount(transaction: Transaction, vote_id: str, in_force: Sequence[Link]) -> None:
    vote = await transaction.current(vote_id)
    guests = counted(in_force, vote.roll, vote.guests.erased, with_names=True)
    await apply(
        transaction,
        vote_id,
        events.Invited(guests.named, guests.is_open, guests.weights, guests.names),
    )


async def held_by(transaction: Transaction, token: str, guest: Contact) -> Link:
    """Held, so that of two browsers, or a browser and a withdrawal, the second finds it gone."""
    await transaction.hold(("link", token))
    if (link := await links.find(transaction.store.database, token)) is None:
        raise Refusal(web.GONE)
    if link.holder not in (None, guest.address.key):
        raise LinkTaken(web.TAKEN)
    return link


async def former_holders(store: VoteStore, link: Link) -> list[Contact]:
    keys = await links.former_holders(store.database, link.token)
    return [await store.directory.at(guest_address(key)) for key in keys]


async def has_earlier_ballot(store: VoteStore, vote: VoteState, link: Link) -> bool:
    """Whether one that was cast before the link was reissued counts in this vote."""
    people = [each.id for each in await former_holders(store, link) if vote.has_member(each.id)]
    return any(Ballot.of(vote, person).counts for person in people)


async def reissue(transaction: Transaction, link: Link, address: str | None = None) -> Link:
    """A personal link. Its next holder is another person, so its ballots stay and stay unseen.

    It goes the way that it went before, or to a new `address`, or with "" to its organiser.
    """
    store, held = transaction.store, await _still_in_force(transaction, link)
    renewed = held._replace(token=_new_token(), holder=None)
    [newest] = await store.outlines((await links.votes_of(store.database, held.token))[:1])
    room = await store.room_of(newest)
    if address is not None:
        mail = State.WAITING if address and _mails(store, room) else ""
        renewed = renewed._replace(address=address or held.address, mail=mail)
    if renewed.address != held.address:
        named = (each for each in await links.to_ballot(store.database, newest.id) if each.name)
        others = [Entry(each.name, each.address) for each in named if each.token != held.token]
        check_guests([*others, Entry(held.name, renewed.address)])
        transaction.write(*links.erase_mentions(held))
    mailing.admit(store, room, [renewed])
    boxes = await mailboxes.of_link(store.database, held.token)
    for box in boxes:
        await mailing.drop(transaction, box)
    transaction.write(*links.reissue(held.token, renewed))
    if renewed.is_mailed:
        await mailing.send_new_link(transaction, newest, renewed, boxes)
    if held.holder:
        guest = await store.directory.at(guest_address(held.holder))
        for vote_id in sorted(await votes.of_member(store.database, guest.id, is_open=True)):
            with faults.alone():
                await apply(transaction, vote_id, events.Reachability(guest.id, False))
    return renewed


async def withdraw(
    transaction: Transaction, link: Link, *, renews: bool = False, by_guest: bool = False
) -> list[Link]:
    """A personal link takes its guest with it. Returns the links of its newest vote."""
    store, held = transaction.store, await _still_in_force(transaction, link)
    vote_ids, in_force = await links.votes_of(store.database, link.token), {}
    renewed = [Link(_new_token(), Kind.OPEN)] if renews else []
    transaction.write(*links.erase_mentions(held), links.withdraw(link))
    for each in renewed:
        transaction.write(*links.create(each, vote_ids[::-1]))
    guests = [await store.directory.at(guest_address(held.holder))] if held.holder else []
    for guest in [*guests, *await former_holders(store, held)]:
        await faults.forget(transaction, guest, vote_ids)
    for vote_id in sorted(vote_ids):
        await transaction.hold(vote_id)
        # Reopening counts the links anew.
        if vote_id == vote_ids[0] or any(each.is_open for each in await store.outlines([vote_id])):
            before = await links.to_ballot(store.database, vote_id)
            in_force[vote_id] = [each for each in before if each.token != link.token] + renewed
            with faults.alone():
                if by_guest:
                    roll = (await transaction.current(vote_id)).roll
                    weight = roll.weight_of_guest(link.name, link.weight)
                    await apply(transaction, vote_id, events.GuestErased(weight))
                await recount(transaction, vote_id, in_force[vote_id])
    if held.name:
        await _drop_name(transaction, held.name, vote_ids, in_force[vote_ids[0]])
    return in_force[vote_ids[0]]


async def _drop_name(
    transaction: Transaction, name: str, vote_ids: list[str], in_force: Sequence[Link]
) -> None:
    """From the weights and the results that have it, unless a namesake stays."""
    if name in (others := tuple(link.name for link in in_force if link.name)):
        return
    rounds = await transaction.store.outlines(vote_ids)
    for vote in rounds:
        if vote.roll.for_guests or vote.guests.names:
            with faults.alone():
                await apply(transaction, vote.id, events.GuestGone(name, others))
    await series_records.amend_terms(
        transaction,
        {vote.series for vote in rounds if vote.series},
        lambda terms: roll_names.without_guest(terms, name, others, rounds[0].roll),
    )


async def _still_in_force(transaction: Transaction, link: Link) -> Link:
    await transaction.hold(("link", link.token))
    held = await links.find(transaction.store.database, link.token)
    if held is None or held.is_withdrawn:
        raise Refusal(wording.ALREADY_WITHDRAWN)
    return held


def _mails(store: VoteStore, room: Contact) -> bool:
    """Without a mail server, an organiser on the web gets the links, for their own mail merge."""
    return store.mailer is not None or room.address.platform != WEB


def _new_token() -> str:
    # 128 bits, without the signs that a chat may take for markup or for the end of a sentence.
    return secrets.token_hex(16)
