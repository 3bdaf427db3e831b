"""Votes that come round again. A state is JSON."""

from typing import NamedTuple

from regretless_bot.storage.database import Database, Statement

PREFIX = "~"
"""Of a series' id, which shares the ticker with the ids of votes."""


class StoredSeries(NamedTuple):
    room_id: int
    opener: int | None
    state: str


async def load(database: Database, series_id: str) -> StoredSeries | None:
    rows = await database.rows("SELECT room_id, opener, state FROM series WHERE id = ?", series_id)
    return StoredSeries(*rows[0]) if rows else None


async def in_room(database: Database, room_id: int) -> list[str]:
    return await database.column("SELECT id FROM series WHERE room_id = ? ORDER BY rowid", room_id)


def create(series_id: str, room_id: int, opener: int | None) -> Statement:
    sql = "INSERT OR IGNORE INTO series (id, room_id, opener, state) VALUES (?, ?, ?, '')"
    return sql, (series_id, room_id, opener)


def save(series_id: str, state: str, next_at: float | None) -> Statement:
    return "UPDATE series SET state = ?, next_at = ? WHERE id = ?", (state, next_at, series_id)


def drop(series_id: str) -> Statement:
    return "DELETE FROM series WHERE id = ?", (series_id,)
