"""Updates, stored before the platform is told that they arrived."""

from regretless_bot.storage.database import Database, Statement


def store(platform: str, update_id: int, body: str, now: float) -> Statement:
    sql = "INSERT OR IGNORE INTO inbox (platform, update_id, received_at, body) VALUES (?, ?, ?, ?)"
    return sql, (platform, update_id, now, body)


def note_handled(platform: str, update_id: int, now: float) -> Statement:
    sql = "INSERT OR IGNORE INTO inbox (platform, update_id, received_at) VALUES (?, ?, ?)"
    return sql, (platform, update_id, now)


async def has(database: Database, platform: str, update_id: int) -> bool:
    sql = "SELECT count(*) FROM inbox WHERE platform = ? AND update_id = ?"
    return bool(await database.value(sql, platform, update_id))


def mark_done(arrival: int) -> Statement:
    return "UPDATE inbox SET body = NULL WHERE arrival = ?", (arrival,)


def set_crashes(arrival: int, crashes: int) -> Statement:
    return "UPDATE inbox SET crashes = ? WHERE arrival = ?", (crashes, arrival)


async def crashes_by_arrival(database: Database) -> dict[int, int]:
    """For each unhandled update, how often the process has ended in the middle of a new try."""
    return dict(await database.rows("SELECT arrival, crashes FROM inbox WHERE body IS NOT NULL"))


async def unhandled(database: Database, after_arrival: int) -> list[tuple[int, str, str]]:
    """Arrival number, platform and body, oldest first."""
    return await database.rows(
        "SELECT arrival, platform, body FROM inbox"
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
