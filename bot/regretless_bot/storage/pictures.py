"""Options' pictures. Triggers delete each with the last vote, draft or series that holds it."""

from collections.abc import Iterable
from typing import Literal

from regretless_bot.storage.database import Database, Statement

Holder = Literal["vote", "draft", "series"]


def add(picture: str, content: bytes) -> Statement:
    """To be held in the same transaction."""
    return "INSERT OR IGNORE INTO pictures (id, content) VALUES (?, ?)", (picture, content)


def hold(kind: Holder, holder: str, pictures: Iterable[str]) -> list[Statement]:
    sql = "INSERT OR IGNORE INTO picture_holders SELECT ?, ?, id FROM pictures WHERE id = ?"
    return [(sql, (kind, holder, picture)) for picture in pictures if picture]


async def count_held(database: Database, kind: Holder, holder: str) -> int:
    sql = "SELECT count(*) FROM picture_holders WHERE kind = ? AND holder = ?"
    return int(await database.value(sql, kind, holder))


async def load(database: Database, picture: str) -> bytes | None:
    content: bytes | None = await database.value(
        "SELECT content FROM pictures WHERE id = ?", picture
    )
    return content
