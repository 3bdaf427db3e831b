"""Updates, stored before the platform is told that they arrived."""

from regretless_bot.storage.database import Database, Statement


def store(update_id: int, body: str, now: float) -> Statement:
    sql = "INSERT OR IGNORE INTO inbox (update_id, received_at, body) VALUES (?, ?, ?)"
    return sql, (update_id, now, body)


def mark_done(update_id: int) -> Statement:
    return "UPDATE inbox SET body = NULL WHERE update_id = ?", (update_id,)


async def unhandled(database: Database, after_arrival: int) -> list[tuple[int, int, str]]:
    """Arrival number, update id and body, oldest first."""
    return await database.rows(
        "SELECT arrival, update_id, body FROM inbox"
        " WHERE body IS NOT NULL AND arrival > ? ORDER BY arrival",
        after_arrival,
    )


async def backlog(database: Database) -> tuple[int, float | None]:
    """How many updates are unhandled, and when the oldest came."""
    [(waiting, oldest)] = await database.rows(
        "SELECT count(*), min(received_at) FROM inbox INDEXED BY inbox_unhandled"
        " WHERE body IS NOT NULL"
    )
    return waiting, oldest
