"""Which format a ballot file is in."""

import re
from collections.abc import Callable
from typing import NamedTuple

from regretless.errors import RegretlessError
from regretless_bot.ballotfiles.formats import (
    abif,
    blt,
    civs,
    cvotes,
    debian,
    lists,
    pabulib,
    preflib,
    typed,
)
from regretless_bot.ballotfiles.parsed import ParsedFile
from regretless_bot.ballotfiles.tables import HEADLESS, TRANSPOSED
from regretless_bot.ballotfiles.tables.availability import AVAILABILITY


class TextFormat(NamedTuple):
    """A format that is read line by line."""

    read: Callable[[str], ParsedFile]
    recognises: Callable[[str], object]
    """Whether the start of a file with another suffix is in this format."""
    suffixes: tuple[str, ...] = ()


PABULIB = TextFormat(pabulib.read, pabulib.recognises, (".pb",))
# In the order in which they are tried: the surest signs first.
_TEXT_FORMATS = {
    "pabulib": PABULIB,
    "blt": TextFormat(blt.read, blt.recognises, (".blt",)),
    "preflib": TextFormat(preflib.read, preflib.recognises, preflib.SUFFIXES),
    "debian": TextFormat(debian.read, debian.recognises),
    "abif": TextFormat(abif.read, abif.SIGNS.search, (".abif",)),
    "cvotes": TextFormat(cvotes.read, cvotes.SIGNS.search, (".cvotes",)),
    "civs": TextFormat(civs.read, civs.recognises),
    "lists": TextFormat(lists.read, lists.recognises),
    "typed": TextFormat(typed.read_typed, typed.recognises),
}
FORMATS = (*_TEXT_FORMATS, "table", HEADLESS, TRANSPOSED, AVAILABILITY)
_SAMPLE_LENGTH = 20_000
_TABLE_SUFFIXES = (".csv", ".tsv", ".tab")


def text_format_of(text: str, suffix: str, chosen: str | None) -> TextFormat | None:
    """None for a table."""
    if chosen:
        if chosen not in FORMATS:
            raise RegretlessError(f"format must be one of {', '.join(FORMATS)}. Got {chosen!r}.")
        return _TEXT_FORMATS.get(chosen)
    if suffix in (".json", ".xml") and re.match(r"\s*[<{\[]", text):
        raise RegretlessError("JSON and XML are not read. Export the ballots as CSV.")
    formats = list(_TEXT_FORMATS.values())
    if suffix in _TABLE_SUFFIXES:
        formats = [_TEXT_FORMATS[name] for name in ("pabulib", "blt", "preflib", "civs")]
    found = [form for form in formats if suffix in form.suffixes]
    return next(iter(found or (f for f in formats if f.recognises(text[:_SAMPLE_LENGTH]))), None)
