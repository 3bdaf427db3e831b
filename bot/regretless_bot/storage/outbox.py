"""Messages waiting to be sent, and the ids of sent ones that may be edited or replied to.

A slot is a message that keeps its role, such as a vote's card. An "edit" changes the slot's
current message, or sends one if there is none.
"""

import json
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Literal

from regretless_bot.storage.contacts import Address
from regretless_bot.storage.database import Database, Statement

Kind = Literal["send", "edit", "photo", "document"]


class Priority(IntEnum):
    PROMPT = 0
    BACKGROUND = 1


@dataclass(frozen=True)
class Outgoing:
    address: Address
    kind: Kind
    body: dict[str, Any]
    priority: int = Priority.PROMPT
    vote_id: str | None = None
    slot: str | None = None
    attachment: bytes | None = None


@dataclass(frozen=True)
class Queued:
    id: int
    message: Outgoing
    message_id: int | None
    """The slot's current message."""
    releases: int
    """How often the chat has been unparked since this was queued."""


def enqueue(message: Outgoing, now: float) -> list[Statement]:
    """It replaces its slot's waiting edit, and is as urgent: that may be the reply to a tap."""
    place = (str(message.address), message.vote_id, message.slot)
    content = (message.kind, message.priority, json.dumps(message.body), message.attachment, now)
    outdated = "address = ?1 AND vote_id IS ?2 AND slot = ?3 AND kind IN ('edit', 'photo')"
    insert = f"""
        INSERT INTO outbox (address, vote_id, slot, kind, priority, body, attachment, queued_at)
        SELECT ?1, ?2, ?3, ?4, min(?5, ifnull(min(priority), ?5)), ?6, ?7, ?8
        FROM outbox WHERE {outdated}
    """
    if message.slot is None:
        return [(insert, place + content)]
    delete = f"DELETE FROM outbox WHERE {outdated} AND id != last_insert_rowid()"
    return [(insert, place + content), (delete, place)]


async def next_for(database: Database, address: Address) -> Queued | None:
    rows = await database.rows(
        """
        SELECT id, kind, body, priority, vote_id, slot, attachment, releases, (
            SELECT message_id FROM messages AS sent
            WHERE sent.address = outbox.address AND sent.slot = outbox.slot
                AND sent.vote_id IS outbox.vote_id
            ORDER BY sent.id DESC LIMIT 1
        ) FROM outbox WHERE address = ? AND NOT parked ORDER BY priority, id LIMIT 1
        """,
        str(address),
    )
    if not rows:
        return None
    row_id, kind, body, *rest, releases, message_id = rows[0]
    return Queued(row_id, Outgoing(address, kind, json.loads(body), *rest), message_id, releases)


async def waiting_chats(database: Database) -> list[Address]:
    rows = await database.rows("SELECT DISTINCT address FROM outbox WHERE NOT parked")
    return [Address.parse(address) for (address,) in rows]


def remove(row_id: int) -> Statement:
    return "DELETE FROM outbox WHERE id = ?", (row_id,)


def demote(row_id: int) -> Statement:
    return "UPDATE outbox SET priority = ? WHERE id = ?", (Priority.BACKGROUND, row_id)


def park(queued: Queued) -> Statement:
    """Keep a message, without retrying it, until its chat lets the bot speak again.

    If that happened while the refusal was on its way, the message stays in the queue.
    """
    sql = "UPDATE outbox SET parked = 1 WHERE id = ? AND releases = ?"
    return sql, (queued.id, queued.releases)


def unpark(address: Address) -> Statement:
    return "UPDATE outbox SET parked = 0, releases = releases + 1 WHERE address = ?", (
        str(address),
    )


def bind(
    address: Address, message_id: int, vote_id: str | None, slot: str, now: float | None = None
) -> Statement:
    """Make this message the slot's current one. Without a vote, it is pruned by its age."""
    sql = """
        INSERT OR REPLACE INTO messages (address, message_id, vote_id, slot, sent_at)
        SELECT ?1, ?2, ?3, ?4, ?5 WHERE ?2 IS NOT (
            SELECT message_id FROM messages WHERE address = ?1 AND slot = ?4 AND vote_id IS ?3
            ORDER BY id DESC LIMIT 1
        )
    """
    return sql, (str(address), message_id, vote_id, slot, now)


def bind_sent(message: Outgoing, message_id: int, now: float) -> Statement:
    """As `bind`, unless the chat or vote was erased while the message was on its way."""
    sql = """
        INSERT OR REPLACE INTO messages (address, vote_id, slot, message_id, sent_at)
        SELECT address, vote_id, coalesce(slot, kind), ?, ? FROM outbox
        WHERE address = ? AND vote_id IS ? AND slot IS ? LIMIT 1
    """
    return sql, (message_id, now, str(message.address), message.vote_id, message.slot)


async def backlog(database: Database) -> tuple[int, int, float | None]:
    """How many messages are waiting, how many are parked, and when the oldest waiting one came.

    Mail has no part in the last: a server may put it off for hours, with nothing wrong here.
    """
    [(waiting, parked, oldest)] = await database.rows(
        "SELECT count(*) FILTER (WHERE NOT parked), count(*) FILTER (WHERE parked),"
        " min(queued_at) FILTER (WHERE NOT parked AND address NOT GLOB 'mail/*') FROM outbox"
    )
    return waiting, parked, oldest


async def role_of(
    database: Database, address: Address, message_id: int
) -> tuple[str | None, str | None]:
    """The vote and the slot that a sent message belongs to."""
    rows = await database.rows(
        "SELECT vote_id, slot FROM messages WHERE address = ? AND message_id = ?",
        str(address),
        message_id,
    )
    return rows[0] if rows else (None, None)


async def newest_slot(database: Database, address: Address, vote_id: str, role: str) -> str | None:
    """Of those like "role:…", whether its message has been sent or is waiting."""
    where = "WHERE address = ?1 AND vote_id = ?2 AND slot GLOB ?3 ORDER BY id DESC"
    sql = f"SELECT coalesce((SELECT slot FROM outbox {where}), (SELECT slot FROM messages {where}))"
    slot: str | None = await database.value(sql, str(address), vote_id, f"{role}:*")
    return slot


async def newest_in_role(
    database: Database, address: Address, vote_id: str, role: str
) -> int | None:
    """The id of a message whose slot is "role:…"."""
    sql = "SELECT max(message_id) FROM messages WHERE address = ? AND vote_id = ? AND slot GLOB ?"
    message_id: int | None = await database.value(sql, str(address), vote_id, f"{role}:*")
    return message_id


async def places_of(database: Database, vote_id: str, slot: str) -> list[Address]:
    sql = "SELECT DISTINCT address FROM messages WHERE vote_id = ? AND slot = ?"
    return [Address.parse(address) for address in await database.column(sql, vote_id, slot)]


async def last_sent(database: Database, address: Address) -> tuple[int, str] | None:
    """The id and the slot of the newest message that has a role."""
    sql = "SELECT message_id, slot FROM messages WHERE address = ? ORDER BY message_id DESC LIMIT 1"
    rows = await database.rows(sql, str(address))
    return rows[0] if rows else None


async def last_about_a_vote(database: Database, address: Address) -> tuple[str | None, float]:
    """Which vote, and when it was sent."""
    rows = await database.rows(
        "SELECT vote_id, ifnull(sent_at, 0) FROM messages WHERE address = ? AND vote_id NOT NULL"
        " ORDER BY id DESC LIMIT 1",
        str(address),
    )
    return rows[0] if rows else (None, 0)
