"""SQLite in WAL mode, written through aiosqlite. Commits that queue up share one fsync."""

import sqlite3
from collections import deque
from collections.abc import AsyncIterator, Iterator, Sequence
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
_EMPTY_THE_LOG = "PRAGMA wal_checkpoint(TRUNCATE)"
_FIRST_WITH_SMALL_PAGES = 2
_SMALL_PAGES = "PRAGMA journal_mode = DELETE; PRAGMA page_size = 1024; VACUUM"
"""A tap changes a few bytes on each of many pages, and a page is written whole."""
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
    has_written: bool = False


class _Writer(sqlite3.Connection):
    """Its `commit` runs the waiting transactions first.

    That is one trip to aiosqlite's thread for all of them, not one for each statement.
    """

    def __init__(self, waiting: deque[_Transaction], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._waiting = waiting

    def commit(self) -> None:
        if batch := [self._waiting.popleft() for _ in range(len(self._waiting))]:
            self._write(batch)

    def _write(self, batch: list[_Transaction]) -> None:
        try:
            with _outages(), self:
                self.execute("BEGIN IMMEDIATE")
                for transaction in batch:
                    before = self.total_changes
                    for statement in transaction.statements:
                        self.execute(*statement)
                    transaction.has_written = self.total_changes > before
        except Unavailable as error:
            for transaction in batch:
                transaction.error = Unavailable(str(error))
        except Exception as error:
            if len(batch) == 1:
                batch[0].error = error
            else:  # One faulty transaction must not take the others with it.
                for transaction in batch:
                    self._write([transaction])


class Database:
    def __init__(
        self, reader: sqlite3.Connection, writer: aiosqlite.Connection, waiting: deque[_Transaction]
    ) -> None:
        self.trouble: str | None = None
        """Why the last write failed, if the database was to blame."""
        self._reader, self._writer, self._waiting = reader, writer, waiting
        self._is_scrubbed = False

    async def rows(self, sql: str, *parameters: Any) -> list[Any]:
        """Never yields to other tasks, and callers rely on that."""
        # In WAL mode a read waits for nothing. On the writer's thread it would queue behind
        # every fsync, and the trip there alone costs many times an indexed look-up.
        with _outages():
            return self._reader.execute(sql, parameters).fetchall()

    async def column(self, sql: str, *parameters: Any) -> list[Any]:
        """The first column of every row."""
        return [row[0] for row in await self.rows(sql, *parameters)]

    async def value(self, sql: str, *parameters: Any) -> Any:
        """The first column of the first row, or None."""
        return next(iter(await self.column(sql, *parameters)), None)

    async def commit(self, statements: Sequence[Statement]) -> None:
        """Run all of the statements or none. They are on disk when this returns."""
        self._waiting.append(transaction := _Transaction(statements))
        await self._writer.commit()  # Calls run in order: this or an earlier one takes it.
        if isinstance(transaction.error, Unavailable):
            self.trouble = str(transaction.error)
        elif transaction.has_written:  # A commit of nothing succeeds on a full disk too.
            self.trouble = None
        if transaction.error:
            raise transaction.error
        self._is_scrubbed = False
        if SCRUB in statements:
            await self.scrub()

    async def scrub(self) -> None:
        """Empty the write-ahead log, which holds old versions of rows, unless a reader needs it."""
        if not self._is_scrubbed:
            with suppress(sqlite3.Error):  # The next call tries again.
                [(is_busy, _, _)] = await self._writer.execute_fetchall(_EMPTY_THE_LOG)
                self._is_scrubbed = not is_busy

    async def rewrite(self) -> None:
        """Deleted rows are zeroed, but not the stray copies that SQLite leaves as it moves rows."""
        if await self.value("SELECT 1 FROM rewrite_due"):
            await self._writer.executescript("VACUUM; DELETE FROM rewrite_due")
            self._is_scrubbed = False
            await self.scrub()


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
            waiting: deque[_Transaction] = deque()
            writer = await stack.enter_async_context(
                aiosqlite.connect(path, isolation_level=None, factory=partial(_Writer, waiting))
            )
            if version < _FIRST_WITH_SMALL_PAGES:
                with suppress(sqlite3.OperationalError):  # Large pages work too.
                    await writer.executescript(_SMALL_PAGES)
            await writer.executescript(_PRAGMAS)
            for script in upgrades(version):
                await writer.executescript(script)
            await writer.executescript(f"PRAGMA busy_timeout = {_LOCK_WAIT_MS}")
            reader = connect(path, read_only=True, seconds=_LOCK_WAIT_MS / 1000)
        yield Database(stack.enter_context(closing(reader)), writer, waiting)


def _format_of(path: Path) -> int:
    if not path.exists():
        path.touch(mode=0o600)  # Ballots are private.
    # Read-only, because even closing a writable connection may change the file.
    with closing(connect(path, read_only=True)) as reader:
        return check_format(reader, path)
