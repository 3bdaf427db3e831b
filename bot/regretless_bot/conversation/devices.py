"""A guest carries their ballot to another browser, by a pass that works once."""

import secrets

from regretless_bot.conversation import faults, intents, links
from regretless_bot.conversation.request import Request
from regretless_bot.conversation.transactions import Transaction
from regretless_bot.limits import Refusal
from regretless_bot.storage import devices, votes
from regretless_bot.storage import links as stored
from regretless_bot.storage.links import Link
from regretless_bot.wording import devices as wording
from regretless_bot.wording import refusals


def new_code() -> str:
    return secrets.token_hex(16)


def offer(transaction: Transaction, link: Link, guest: str, code: str = "") -> str:
    """The address at which another browser can become this guest."""
    store, code = transaction.store, code or new_code()
    transaction.write(*devices.save_pass(link.token, code, guest, store.clock()))
    return f"{links.url(store, link)}/carry/{code}"


async def make_pass(request: Request, intent: intents.MakePass) -> None:
    link = await links.held_by(request.transaction, intent.token, request.chat)
    if not (link.holder or await votes.of_member(request.store.database, request.chat.id)):
        raise Refusal(refusals.NOT_IN_A_VOTE)
    offer(request.transaction, link, request.chat.address.key, intent.code)


async def take_pass(request: Request, intent: intents.TakePass) -> None:
    transaction, store, token = request.transaction, request.store, intent.token
    await transaction.hold(("link", token))
    guest = await devices.owner_of_pass(store.database, token, intent.code, store.clock())
    if guest is None:
        raise Refusal(wording.PASS_GONE)
    if guest == request.chat.address.key:
        return
    vote_ids = await stored.votes_of(store.database, token)
    if set(vote_ids[:1]) & set(await votes.of_member(store.database, request.chat.id)):
        if not intent.erases_own:
            raise Refusal(wording.HAS_OWN_BALLOT)
        transaction.write(*devices.erase(token, request.chat.address.key))
        await faults.forget(transaction, request.chat, vote_ids)
    transaction.write(
        devices.use_up(token, intent.code), devices.admit(token, intent.browser, guest)
    )
