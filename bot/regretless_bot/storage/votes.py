"""Votes, their members and the answer log. States and entries are JSON."""

from typing import NamedTuple

from regretless_bot.storage import drafts
from regretless_bot.storage.database import Database, Statement


class StoredVote(NamedTuple):
    """Each part is JSON. The lists are in no particular order."""

    id: str
    room_id: int
    state: bytes
    members: bytes
    """`[[person, member], ...]`"""
    answers: bytes
    """`[[person, position, entry], ...]`"""


LOAD = """
    SELECT id, room_id, CAST(state AS BLOB), (
        SELECT CAST(printf('[%s]', group_concat(printf('[%d,%s]', person_id, state))) AS BLOB)
        FROM members WHERE vote_id = ?1 AND ?2
    ), (
        SELECT CAST(
            printf('[%s]', group_concat(printf('[%d,%d,%s]', person_id, position, entry))) AS BLOB
        ) FROM answers WHERE vote_id = ?1 AND ?2
    ) FROM votes WHERE id = ?1
"""
"""One row, so that the tables are read at the same moment. Bytes, since text may be damaged."""


async def load(database: Database, vote_id: str, *, with_members: bool = True) -> StoredVote | None:
    rows = await database.rows(LOAD, vote_id, with_members)
    return StoredVote(*rows[0]) if rows else None


def save_vote(
    vote_id: str,
    state: str,
    *,
    room_id: int,
    opener: int | None,
    opened_at: float,
    ended_at: float | None,
    wake_at: float | None,
) -> Statement:
    sql = """
        INSERT INTO votes (id, state, room_id, opened_at, ended_at, wake_at, opener)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
        ON CONFLICT (id) DO UPDATE
        SET state = ?2, room_id = ?3, ended_at = ?5, wake_at = ?6, opener = ?7
    """
    return sql, (vote_id, state, room_id, opened_at, ended_at, wake_at, opener)


def save_state(vote_id: str, state: str, wake_at: float | None) -> Statement:
    """SQLite rewrites the index of any column that is set, even to the value that it has."""
    return "UPDATE votes SET state = ?, wake_at = ? WHERE id = ?", (state, wake_at, vote_id)


def save_member(vote_id: str, person_id: int, state: str, pinged_at: float | None) -> Statement:
    sql = """
        INSERT INTO members (vote_id, person_id, state, pinged_at) VALUES (?1, ?2, ?3, ?4)
        ON CONFLICT (vote_id, person_id) DO UPDATE SET state = ?3, pinged_at = ?4
    """
    return sql, (vote_id, person_id, state, pinged_at)


def append_answer(vote_id: str, person_id: int, position: int, entry: str) -> Statement:
    sql = "INSERT INTO answers (vote_id, person_id, position, entry) VALUES (?, ?, ?, ?)"
    return sql, (vote_id, person_id, position, entry)


def erase_member(vote_id: str, person_id: int) -> Statement:
    return "DELETE FROM members WHERE vote_id = ? AND person_id = ?", (vote_id, person_id)


def erase_unread(vote_id: str, person_id: int) -> list[Statement]:
    """Take a person out of a vote without reading or running it."""
    mark_result = """
        UPDATE votes SET state = json_replace(state, '$.outcome.ballot_erased', json('true'))
        WHERE id = ?1 AND json_valid(state)
            AND EXISTS (SELECT 1 FROM answers WHERE vote_id = ?1 AND person_id = ?2)
    """
    drop_opener = """
        UPDATE votes SET opener = NULL, state = replace(state, '"opener":' || ?2, '"opener":null')
        WHERE id = ?1 AND opener = ?2
    """
    both = vote_id, person_id
    return [(mark_result, both), (drop_opener, both), erase_member(*both)]


def change_membership(vote_id: str, person_id: int, before: str, after: str) -> Statement:
    sql = """
        UPDATE members SET state = json_set(state, '$.membership', ?4)
        WHERE vote_id = ?1 AND person_id = ?2 AND json_valid(state)
            AND ifnull(json_extract(state, '$.membership'), ?3) = ?3
    """
    return sql, (vote_id, person_id, before, after)


def disown(vote_id: str, room_id: int) -> Statement:
    sql = """
        UPDATE votes SET room_id = ?2,
            state = iif(json_valid(state), json_set(state, '$.place.room', ?2), state)
        WHERE id = ?1
    """
    return sql, (vote_id, room_id)


def never_wake(vote_id: str) -> Statement:
    sql = """
        UPDATE votes SET wake_at = NULL,
            state = iif(json_valid(state), json_replace(state, '$.wake_at', NULL), state)
        WHERE id = ?
    """
    return sql, (vote_id,)


def erase_vote(vote_id: str) -> list[Statement]:
    return [
        (
            "DELETE FROM sightings WHERE room_id = (SELECT room_id FROM votes WHERE id = ?1)"
            " AND NOT EXISTS (SELECT 1 FROM votes WHERE room_id = sightings.room_id AND id != ?1)",
            (vote_id,),
        ),
        ("DELETE FROM votes WHERE id = ?", (vote_id,)),
        ("DELETE FROM drafts WHERE id = ?", (vote_id,)),
        ("DELETE FROM messages WHERE vote_id = ?", (vote_id,)),
        ("DELETE FROM outbox WHERE vote_id = ?", (vote_id,)),
    ]


async def ended_before(database: Database, moment: float) -> list[str]:
    """Leaves out those whose result is still on its way."""
    return await database.column(
        "SELECT id FROM votes WHERE ended_at < ?"
        " EXCEPT SELECT vote_id FROM outbox WHERE NOT parked",
        moment,
    )


async def ended_at(database: Database, vote_id: str) -> float | None:
    moment: float | None = await database.value("SELECT ended_at FROM votes WHERE id = ?", vote_id)
    return moment


async def count_open(database: Database) -> int:
    return int(await database.value("SELECT count(*) FROM votes WHERE ended_at IS NULL"))


async def next_wake(database: Database) -> float | None:
    moment: float | None = await database.value(
        "SELECT min(at) FROM (SELECT min(wake_at) AS at FROM votes WHERE wake_at IS NOT NULL"
        " UNION ALL SELECT min(next_at) FROM series WHERE next_at IS NOT NULL"
        " UNION ALL SELECT min(post_at) FROM drafts WHERE post_at IS NOT NULL)"
    )
    return moment


async def in_room(
    database: Database, room_id: int, *, is_open: bool | None = None, limit: int = -1
) -> list[str]:
    """Newest first. Ended votes are ordered by when they ended."""
    which = {None: "", True: "AND ended_at IS NULL", False: "AND ended_at IS NOT NULL"}[is_open]
    return await database.column(
        f"SELECT id FROM votes WHERE room_id = ? {which}"
        " ORDER BY coalesce(ended_at, opened_at) DESC, rowid DESC LIMIT ?",
        room_id,
        limit,
    )


async def any_in_room(database: Database, room_id: int) -> bool:
    return bool(await database.value("SELECT 1 FROM votes WHERE room_id = ? LIMIT 1", room_id))


async def of_member(
    database: Database, person_id: int, *, is_open: bool | None = None, room_id: int | None = None
) -> list[str]:
    return await database.column(
        "SELECT id FROM members JOIN votes ON id = vote_id WHERE person_id = ?1"
        " AND (?2 IS NULL OR (ended_at IS NULL) = ?2) AND (?3 IS NULL OR room_id = ?3)"
        " ORDER BY opened_at DESC, votes.rowid DESC",
        person_id,
        is_open,
        room_id,
    )


async def chats_of(database: Database, vote_id: str) -> list[int]:
    """Its room first, then its members."""
    return await database.column(
        "SELECT room_id FROM votes WHERE id = ?1"
        " UNION ALL SELECT person_id FROM members WHERE vote_id = ?1",
        vote_id,
    )


async def opened_by(database: Database, person_id: int) -> list[str]:
    return await database.column("SELECT id FROM votes WHERE opener = ?", person_id)


async def open_by(database: Database, person_id: int) -> list[str]:
    """Newest first."""
    sql = "SELECT id FROM votes WHERE opener = ? AND ended_at IS NULL ORDER BY rowid DESC"
    return await database.column(sql, person_id)


async def due(database: Database, now: float, limit: int) -> list[str]:
    """Votes, series, and drafts that are to be posted."""
    rows = await database.rows(
        "SELECT id, wake_at FROM votes WHERE wake_at <= ?1"
        " UNION ALL SELECT id, next_at FROM series WHERE next_at <= ?1"
        " UNION ALL SELECT ?3 || id, post_at FROM drafts WHERE post_at <= ?1 ORDER BY 2 LIMIT ?2",
        now,
        limit,
        drafts.PREFIX,
    )
    return [vote_id for vote_id, _ in rows]


async def pings_since(database: Database, moment: float) -> list[tuple[int, str, float]]:
    """Member, vote and time, oldest first."""
    return await database.rows(
        "SELECT person_id, vote_id, pinged_at FROM members WHERE pinged_at > ? ORDER BY pinged_at",
        moment,
    )


async def platforms_in_use(database: Database) -> list[str]:
    """Those with an open vote, a series, a vote to post or an update that waits."""
    return await database.column(
        "SELECT substr(address, 1, instr(address, '/') - 1) FROM contacts WHERE id IN ("
        "   SELECT room_id FROM votes WHERE ended_at IS NULL"
        "   UNION SELECT room_id FROM series WHERE next_at IS NOT NULL"
        "   UNION SELECT room_id FROM drafts WHERE post_at IS NOT NULL"
        " ) UNION SELECT platform FROM inbox WHERE body IS NOT NULL"
    )
