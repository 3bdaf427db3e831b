"""What is wrong with a file, and how a message names the file's own text."""

from collections.abc import Iterable

from regretless.errors import RegretlessError
from regretless.names import MAX_OPTIONS


class Unreadable(RegretlessError):
    """A fault at one place in a file, such as "row 7". `read_ballots` adds the file's name."""

    def __init__(self, where: str, cause: str) -> None:
        super().__init__(f"{where}: {cause}")


class TooManyOptions(Unreadable):
    """Whoever reads the file may have a lower limit to report."""

    def __init__(self, where: str, advice: str = "", most: int = MAX_OPTIONS) -> None:
        super().__init__(where, f"more than {most} options.{advice}")
        self.where = where


def check_option_count(count: int, where: str) -> None:
    if count > MAX_OPTIONS:
        raise TooManyOptions(where)


def quoted(text: str) -> str:
    """A file's own text inside a message: short, and without terminal control codes."""
    return repr(text if len(text) <= 60 else text[:59] + "…")


def listed(texts: Iterable[str], most: int = 8) -> str:
    items = list(texts)
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + more
