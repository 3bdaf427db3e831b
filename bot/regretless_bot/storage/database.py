"""SQLite in WAL mode. One thread writes, and whatever queues up meanwhile shares its next fsync."""

import asyncio
import sqlite3
from collections import deque
from collections.abc import AsyncIterator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from regretless_bot.storage.files import connect, exclusive_use, explained
from regretless_bot.storage.migrations import check_format, migrate

Statement = tuple[str, Sequence[Any]]
_Transaction = tuple[Sequence[Statement], Future[None]]

SCRUB: Statement = ("-- scrub", ())
"""Among a commit's statements, this wipes what was deleted from the write-ahead log too."""

_SQL_FAULTS = ("SQLITE_ERROR", "SQLITE_CONSTRAINT", "SQLITE_MISMATCH", "SQLITE_TOOBIG")
_LOCK_WAIT_MS = 250


class Unavailable(Exception):
    """The database is locked, full or damaged. Nothing was changed, and a retry may work."""


class Database:
    def __init__(self, reader: sqlite3.Connection, writer: sqlite3.Connection) -> None:
        self.trouble: str | None = None
        """Why the last commit failed, if the database was to blame."""
        self._reader, self._writer = reader, writer
        self._thread = ThreadPoolExecutor(1, "database")
        self._waiting: deque[_Transaction] = deque()
        self._is_scrubbed = False

    async def rows(self, sql: str, *parameters: Any) -> list[Any]:
        """Never yields to other tasks, and callers rely on that. In WAL mode no read waits."""
        with _outages():
            return self._reader.execute(sql, parameters).fetchall()

    async def value(self, sql: str, *parameters: Any) -> Any:
        """The first column of the first row, or None."""
        rows = await self.rows(sql, *parameters)
        return rows[0][0] if rows else None

    async def commit(self, statements: Sequence[Statement]) -> None:
        """Run all of the statements or none. They are on disk when this returns."""
        done: Future[None] = Future()
        self._waiting.append((statements, done))
        self._thread.submit(self._flush)
        await asyncio.wrap_future(done)

    async def scrub(self) -> None:
        """Empty the write-ahead log, which holds old versions of rows, unless a reader needs it."""
        await asyncio.wrap_future(self._thread.submit(self._scrub))

    def close(self) -> None:
        self._thread.shutdown()

    def _flush(self) -> None:
        batch = [self._waiting.popleft() for _ in range(len(self._waiting))]
        if batch := [each for each in batch if each[1].set_running_or_notify_cancel()]:
            self._write(batch)

    def _write(self, batch: list[_Transaction]) -> None:
        statements = [statement for each, _ in batch for statement in each]
        try:
            with _outages(), self._writer:
                self._writer.execute("BEGIN IMMEDIATE")
                for statement in statements:
                    self._writer.execute(*statement)
        except Unavailable as error:
            self.trouble = str(error)
            for _, done in batch:
                done.set_exception(Unavailable(self.trouble))
        except Exception as error:
            if len(batch) == 1:
                batch[0][1].set_exception(error)
            else:  # One faulty transaction must not take the others with it.
                for transaction in batch:
                    self._write([transaction])
        else:
            self.trouble, self._is_scrubbed = None, False
            if SCRUB in statements:
                self._scrub()
            for _, done in batch:
                done.set_result(None)

    def _scrub(self) -> None:
        if not self._is_scrubbed:
            with suppress(sqlite3.Error):  # The next call tries again.
                [(is_busy, _, _)] = self._writer.execute("PRAGMA wal_checkpoint(TRUNCATE)")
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
    with exclusive_use(path), closing(_open_for_writing(path)) as writer:
        reader = connect(path, read_only=True, seconds=_LOCK_WAIT_MS / 1000)
        with closing(reader), closing(Database(reader, writer)) as database:
            yield database


def _open_for_writing(path: Path) -> sqlite3.Connection:
    with explained(path):
        if not path.exists():
            path.touch(mode=0o600)  # Ballots are private.
        # Read-only, because even closing a writable connection may change the file.
        with closing(connect(path, read_only=True)) as reader:
            version = check_format(reader, path)
        writer = connect(path)
        try:
            writer.executescript(
                """
                PRAGMA journal_mode = WAL;
                PRAGMA synchronous = FULL;
                PRAGMA foreign_keys = ON;
                PRAGMA secure_delete = ON;
                """
            )
            migrate(writer, version)
            writer.execute(f"PRAGMA busy_timeout = {_LOCK_WAIT_MS}")
        except BaseException:
            writer.close()
            raise
    return writer
