"""A guest's further browsers, and the passes that let one in. Each belongs to one link."""

import hashlib

from regretless_bot.storage.database import Database, Statement

PASS_SECONDS = 24 * 3600
_MOST_PASSES = 5
"""For each guest. A further one takes the place of the oldest."""


async def guest_at(database: Database, token: str, browser: str) -> str:
    """A browser that no pass has let in is a guest of its own."""
    sql = "SELECT guest FROM devices WHERE token = ? AND browser = ?"
    return await database.value(sql, token, browser) or browser


async def owner_of_pass(database: Database, token: str, code: str, now: float) -> str | None:
    sql = "SELECT guest FROM passes WHERE token = ? AND digest = ? AND made_at > ?"
    guest: str | None = await database.value(sql, token, _digest(code), now - PASS_SECONDS)
    return guest


def save_pass(token: str, code: str, guest: str, now: float) -> list[Statement]:
    surplus = f"""
        DELETE FROM passes WHERE rowid IN (
            SELECT rowid FROM passes WHERE token = ? AND guest = ?
            ORDER BY rowid DESC LIMIT -1 OFFSET {_MOST_PASSES}
        )
    """
    return [
        ("INSERT OR IGNORE INTO passes VALUES (?, ?, ?, ?)", (token, _digest(code), guest, now)),
        (surplus, (token, guest)),
    ]


def use_up(token: str, code: str) -> Statement:
    return "DELETE FROM passes WHERE token = ? AND digest = ?", (token, _digest(code))


def admit(token: str, browser: str, guest: str) -> Statement:
    return "INSERT OR REPLACE INTO devices VALUES (?, ?, ?)", (token, browser, guest)


def erase(token: str, guest: str) -> list[Statement]:
    return [
        (f"DELETE FROM {table} WHERE token = ? AND guest = ?", (token, guest))
        for table in ("devices", "passes")
    ]


def _digest(code: str) -> str:
    """So that a copy of the database lets nobody in."""
    return hashlib.sha256(code.encode()).hexdigest()
