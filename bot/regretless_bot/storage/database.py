"""One SQLite connection in WAL mode, migrated on opening."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import aiosqlite

from regretless.errors import RegretlessError
from regretless_bot.storage.migrations import MIGRATIONS

Statement = tuple[str, Sequence[Any]]


class Database:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        # Readers share the writer's connection and must not see half a transaction.
        self._turn = asyncio.Lock()

    async def rows(self, sql: str, *parameters: Any) -> list[Any]:
        async with self._turn:
            return list(await self._connection.execute_fetchall(sql, parameters))

    async def value(self, sql: str, *parameters: Any) -> Any:
        """The first column of the first row, or None."""
        rows = await self.rows(sql, *parameters)
        return rows[0][0] if rows else None

    async def commit(self, statements: Sequence[Statement]) -> None:
        """Run all of the statements or none."""
        async with self._turn:
            try:
                await self._connection.execute_fetchall("BEGIN IMMEDIATE")
                for sql, parameters in statements:
                    await self._connection.execute_fetchall(sql, parameters)
                await self._connection.commit()
            except BaseException:
                await self._connection.rollback()
                raise


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    _create_if_missing(path)
    async with aiosqlite.connect(path, isolation_level=None) as connection:
        try:
            await _prepare(connection, path)
        except sqlite3.DatabaseError as error:
            raise RegretlessError(f"cannot use the database {path}: {error}") from None
        yield Database(connection)


def _create_if_missing(path: Path) -> None:
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)  # Ballots are private.


async def _prepare(connection: aiosqlite.Connection, path: Path) -> None:
    [(version,)] = await connection.execute_fetchall("PRAGMA user_version")
    if version > len(MIGRATIONS):
        raise RegretlessError(
            f"{path} has format {version}, from a newer Regretless; "
            f"this version reads up to format {len(MIGRATIONS)}. Upgrade Regretless."
        )
    await connection.executescript(
        """
        PRAGMA journal_mode = WAL;
        PRAGMA synchronous = FULL;
        PRAGMA foreign_keys = ON;
        PRAGMA secure_delete = ON;
        """
    )
    for number, script in enumerate(MIGRATIONS[version:], start=version + 1):
        await connection.executescript(f"BEGIN; {script}; PRAGMA user_version = {number}; COMMIT;")
