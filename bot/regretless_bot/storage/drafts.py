"""What an author has said towards a vote. It outlives the opening, for edits to start from."""

from regretless_bot.storage.database import Database, Statement

PREFIX = "+"
"""Before a draft's id, where it shares the ticker with the ids of votes."""


def save(
    draft_id: str,
    room_id: int,
    person_id: int | None,
    now: float,
    state: str,
    attachment: bytes | None,
) -> Statement:
    sql = (
        "INSERT OR REPLACE INTO drafts (id, room_id, person_id, created_at, state, attachment)"
        " VALUES (?, ?, ?, ?, ?, ?)"
    )
    return sql, (draft_id, room_id, person_id, now, state, attachment)


async def load(database: Database, draft_id: str, room_id: int) -> tuple[str, bytes | None] | None:
    sql = "SELECT state, attachment FROM drafts WHERE id = ? AND room_id = ?"
    rows = await database.rows(sql, draft_id, room_id)
    return rows[0] if rows else None


async def with_album(database: Database, room_id: int, album: str) -> str | None:
    """The draft that an earlier picture of this album went to."""
    sql = """
        SELECT id FROM drafts
        WHERE room_id = ? AND json_valid(state) AND json_extract(state, '$.album') = ?
    """
    draft_id: str | None = await database.value(sql, room_id, album)
    return draft_id


def drop(draft_id: str) -> Statement:
    return "DELETE FROM drafts WHERE id = ?", (draft_id,)


def schedule(draft_id: str, moment: float | None) -> Statement:
    return "UPDATE drafts SET post_at = ? WHERE id = ?", (moment, draft_id)


async def scheduled(database: Database, room_id: int) -> list[str]:
    sql = "SELECT id FROM drafts WHERE room_id = ? AND post_at NOT NULL"
    return await database.column(sql, room_id)


async def ids_in(database: Database, room_id: int) -> list[str]:
    return await database.column("SELECT id FROM drafts WHERE room_id = ?", room_id)


async def room_of(database: Database, draft_id: str) -> int | None:
    room_id: int | None = await database.value("SELECT room_id FROM drafts WHERE id = ?", draft_id)
    return room_id
