"""The database as a file: connecting to it, and making sure that only one bot uses it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from regretless.errors import RegretlessError


def connect(path: Path, *, read_only: bool = False, seconds: float = 5) -> sqlite3.Connection:
    """Never creates the file. Waits up to `seconds` for another program's lock."""
    address = f"{path.resolve().as_uri()}?mode={'ro' if read_only else 'rw'}"
    return sqlite3.connect(address, uri=True, timeout=seconds, isolation_level=None)


def beside(path: Path, suffix: str) -> Path:
    """Symbolic links are followed, as SQLite does for its own -wal and -shm files."""
    return Path(f"{path.resolve()}{suffix}")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        reason = getattr(error, "strerror", None) or error
        raise RegretlessError(f"cannot use the database {path}: {reason}") from None


@contextmanager
def exclusive_use(path: Path) -> Iterator[None]:
    """SQLite's own lock, on an empty file. The system drops it however the process ends."""
    if path.is_dir():
        raise RegretlessError(f"{path} is a folder; REGRETLESS_DB must name a file")
    lock_file = beside(path, ".lock")
    with explained(path):
        lock_file.parent.mkdir(parents=True, exist_ok=True)
        if not lock_file.exists():
            lock_file.touch(mode=0o600)
        lock = connect(lock_file, seconds=0.5)
    with closing(lock):
        with explained(lock_file):
            try:
                lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                raise RegretlessError(
                    f"another instance is already running on the database {path}"
                ) from None
        yield
