"""Where a link's mail goes. A mailbox is deleted with its link, and its waiting mail with it."""

import hashlib
import secrets
from enum import StrEnum
from typing import NamedTuple

from regretless_bot.storage.contacts import Address
from regretless_bot.storage.database import Database, Statement

MAIL = "mail"

_SELECT = """
    SELECT key, secret, token, guest, mailboxes.address, state,
        coalesce(contacts.language, mailboxes.language), reminded_of, contacts.id,
        (SELECT name FROM links WHERE links.token = mailboxes.token), zone
    FROM mailboxes LEFT JOIN contacts ON contacts.address = 'web/person/' || guest
"""
_OF_VOTE = "token IN (SELECT token FROM invitations WHERE vote_id = ?)"


class State(StrEnum):
    UNCONFIRMED = "unconfirmed"
    WAITING = "waiting"
    """For its first mail to be taken."""
    SENT = "sent"
    FAILED = "failed"
    UNSUBSCRIBED = "unsubscribed"


class Mailbox(NamedTuple):
    key: str
    """Stands for it in the outbox and in the link to unsubscribe. It opens no ballot."""
    secret: str
    """Leads to the ballot of a guest who gave their own address. Empty for anyone else."""
    token: str
    guest: str
    """The key in their address on the web. Empty for an organiser."""
    address: str
    state: str
    language: str | None = None
    reminded_of: str = ""
    """The vote whose one reminder it has had."""
    person: int | None = None
    """Once they have joined."""
    name: str = ""
    """Their link's."""
    zone: str | None = None
    """Of the browser in which they last answered."""

    @property
    def takes_mail(self) -> bool:
        return self.state in (State.WAITING, State.SENT)

    @property
    def queue(self) -> Address:
        return Address(MAIL, False, self.key)


def new_key() -> str:
    return secrets.token_hex(16)


def digest(address: str) -> str:
    return hashlib.sha256(address.casefold().encode()).hexdigest()


async def _where(database: Database, condition: str, *values: str | int) -> list[Mailbox]:
    return [Mailbox(*row) for row in await database.rows(f"{_SELECT} WHERE {condition}", *values)]


async def _one(database: Database, condition: str, *values: str | int) -> Mailbox | None:
    return next(iter(await _where(database, condition, *values)), None)


async def with_key(database: Database, key: str) -> Mailbox | None:
    return await _one(database, "key = ?", key)


async def with_secret(database: Database, secret: str) -> Mailbox | None:
    return await _one(database, "secret = ?", secret)


async def for_queued(database: Database, key: str, row_id: int) -> Mailbox | None:
    """None once that mail has been replaced or erased."""
    return await _one(
        database, "key = ? AND EXISTS (SELECT 1 FROM outbox WHERE id = ?)", key, row_id
    )


async def of_guest(database: Database, guest: str) -> Mailbox | None:
    return await _one(database, "guest = ?", guest)


async def of_person(database: Database, person: int) -> Mailbox | None:
    key = "SELECT substr(address, length('web/person/') + 1) FROM contacts WHERE id = ?"
    return await _one(database, f"guest = ({key})", person)


async def of_link(database: Database, token: str) -> list[Mailbox]:
    return await _where(database, "token = ?", token)


async def of_vote(database: Database, vote_id: str) -> list[Mailbox]:
    """Its guests'."""
    return await _where(database, f"guest != '' AND {_OF_VOTE}", vote_id)


async def carried_over(database: Database, vote_id: str) -> list[Mailbox]:
    """Of those guests whose links lead on to the vote that follows it."""
    in_force = "NOT (SELECT is_withdrawn FROM links WHERE links.token = mailboxes.token)"
    return await _where(database, f"guest != '' AND {_OF_VOTE} AND {in_force}", vote_id)


async def at(database: Database, address_digest: str) -> list[Mailbox]:
    return await _where(database, "digest = ?", address_digest)


async def digest_behind(database: Database, key: str) -> str | None:
    """The link by which someone unsubscribed outlasts its mailbox, so that they can undo it."""
    sql = """
        SELECT digest FROM mailboxes WHERE key = ?1
        UNION SELECT digest FROM unsubscribed WHERE key = ?1
    """
    found: str | None = await database.value(sql, key)
    return found


async def is_unsubscribed(database: Database, address_digest: str) -> bool:
    return bool(await database.value("SELECT 1 FROM unsubscribed WHERE digest = ?", address_digest))


def create(box: Mailbox, now: float) -> Statement:
    sql = """
        INSERT INTO mailboxes (
            key, secret, token, guest, address, state, language, reminded_of, digest, made_at
        ) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
    """
    return sql, (*box[:8], digest(box.address), now)


def drop(box: Mailbox) -> Statement:
    return "DELETE FROM mailboxes WHERE key = ?", (box.key,)


def set_state(box: Mailbox, state: State) -> Statement:
    return "UPDATE mailboxes SET state = ? WHERE key = ?", (state, box.key)


def note_sent(key: str) -> Statement:
    return "UPDATE mailboxes SET state = 'sent' WHERE key = ? AND state = 'waiting'", (key,)


def note_zone(guest: str, zone: str) -> Statement:
    return "UPDATE mailboxes SET zone = ?2 WHERE guest = ?1 AND zone IS NOT ?2", (guest, zone)


def note_reminder(box: Mailbox, vote_id: str) -> Statement:
    return "UPDATE mailboxes SET reminded_of = ? WHERE key = ?", (vote_id, box.key)


def unsubscribe(address_digest: str, key: str, now: float) -> Statement:
    sql = "INSERT OR REPLACE INTO unsubscribed (key, digest, since) VALUES (?, ?, ?)"
    return sql, (key, address_digest, now)


def resubscribe(address_digest: str) -> Statement:
    return "DELETE FROM unsubscribed WHERE digest = ?", (address_digest,)
