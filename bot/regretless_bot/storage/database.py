"""SQLite in WAL mode, written through aiosqlite. Commits that queue up share one fsync."""

import sqlite3
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import aiosqlite

from regretless_bot.storage.files import connect, exclusive_use, explained
from regretless_bot.storage.migrations import check_format, upgrades

Statement = tuple[str, Sequence[Any]]

SCRUB: Statement = ("-- scrub", ())
"""Among a commit's statements, this wipes what was deleted from the write-ahead log too."""

_SQL_FAULTS = ("SQLITE_ERROR", "SQLITE_CONSTRAINT", "SQLITE_MISMATCH", "SQLITE_TOOBIG")
_LOCK_WAIT_MS = 250
_PRAGMAS = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;
"""


class Unavailable(Exception):
    """The database is locked, full or damaged. Nothing was changed, and a retry may work."""


@dataclass
class _Transaction:
    statements: Sequence[Statement]
    error: Exception | None = None


class _Writer(aiosqlite.Connection):
    async def call(self, function: Callable[[sqlite3.Connection], None]) -> None:
        """One trip to the connection's thread, where `execute` makes one for each statement."""
        await self._execute(function, self._conn)  # type: ignore[no-untyped-call]


class Database:
    def __init__(self, reader: sqlite3.Connection, writer: _Writer) -> None:
        self.trouble: str | None = None
        """Why the last commit failed, if the database was to blame."""
        self._reader, self._writer = reader, writer
        self._waiting: deque[_Transaction] = deque()
        self._is_scrubbed = False

    async def rows(self, sql: str, *parameters: Any) -> list[Any]:
        """Never yields to other tasks, and callers rely on that."""
        # In WAL mode a read waits for nothing. On the writer's thread it would queue behind
        # every fsync, and the trip there alone costs many times an indexed look-up.
        with _outages():
            return self._reader.execute(sql, parameters).fetchall()

    async def value(self, sql: str, *parameters: Any) -> Any:
        """The first column of the first row, or None."""
        rows = await self.rows(sql, *parameters)
        return rows[0][0] if rows else None

    async def commit(self, statements: Sequence[Statement]) -> None:
        """Run all of the statements or none. They are on disk when this returns."""
        self._waiting.append(transaction := _Transaction(statements))
        await self._writer.call(self._flush)  # Calls run in order: this or an earlier one takes it.
        if transaction.error:
            raise transaction.error

    async def scrub(self) -> None:
        """Empty the write-ahead log, which holds old versions of rows, unless a reader needs it."""
        await self._writer.call(self._scrub)

    async def rewrite(self) -> None:
        """Deleted rows are zeroed, but not the stray copies that SQLite leaves as it moves rows."""

        def vacuum(connection: sqlite3.Connection) -> None:
            self._is_scrubbed = False
            connection.executescript("VACUUM; DELETE FROM rewrite_due")
            self._scrub(connection)

        if await self.value("SELECT 1 FROM rewrite_due"):
            await self._writer.call(vacuum)

    def _flush(self, connection: sqlite3.Connection) -> None:
        if batch := [self._waiting.popleft() for _ in range(len(self._waiting))]:
            self._write(connection, batch)

    def _write(self, connection: sqlite3.Connection, batch: list[_Transaction]) -> None:
        statements = [statement for each in batch for statement in each.statements]
        try:
            with _outages(), connection:
                connection.execute("BEGIN IMMEDIATE")
                for statement in statements:
                    connection.execute(*statement)
        except Unavailable as error:
            self.trouble = str(error)
            for transaction in batch:
                transaction.error = Unavailable(self.trouble)
        except Exception as error:
            if len(batch) == 1:
                batch[0].error = error
            else:  # One faulty transaction must not take the others with it.
                for transaction in batch:
                    self._write(connection, [transaction])
        else:
            self.trouble, self._is_scrubbed = None, False
            if SCRUB in statements:
                self._scrub(connection)

    def _scrub(self, connection: sqlite3.Connection) -> None:
        if not self._is_scrubbed:
            with suppress(sqlite3.Error):  # The next call tries again.
                [(is_busy, _, _)] = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                self._is_scrubbed = not is_busy


@contextmanager
def _outages() -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorname", "SQLITE_ERROR").startswith(_SQL_FAULTS):
            raise
        raise Unavailable(str(error)) from None


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    """Create or upgrade the database, and keep other instances off it."""
    async with AsyncExitStack() as stack:
        stack.enter_context(exclusive_use(path))
        with explained(path):
            version = _format_of(path)
            writer = _Writer(partial(connect, path), iter_chunk_size=64)
            await stack.enter_async_context(writer)
            await writer.executescript(_PRAGMAS)
            for script in upgrades(version):
                await writer.executescript(script)
            await writer.executescript(f"PRAGMA busy_timeout = {_LOCK_WAIT_MS}")
            reader = connect(path, read_only=True, seconds=_LOCK_WAIT_MS / 1000)
        yield Database(stack.enter_context(closing(reader)), writer)


def _format_of(path: Path) -> int:
    if not path.exists():
        path.touch(mode=0o600)  # Ballots are private.
    # Read-only, because even closing a writable connection may change the file.
    with closing(connect(path, read_only=True)) as reader:
        return check_format(reader, path)
