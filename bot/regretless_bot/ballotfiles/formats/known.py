"""Which format a ballot file is in."""

import re

from regretless.errors import RegretlessError
from regretless_bot.ballotfiles.formats import (
    abif,
    blt,
    civs,
    cvotes,
    debian,
    lists,
    preflib,
    typed,
)
from regretless_bot.ballotfiles.parsed import TextFormat
from regretless_bot.ballotfiles.tables import HEADLESS, TRANSPOSED
from regretless_bot.ballotfiles.tables.availability import AVAILABILITY

# In the order in which they are tried: the surest signs first.
_TEXT_FORMATS = {
    "blt": blt.FORMAT,
    "preflib": preflib.FORMAT,
    "debian": debian.FORMAT,
    "abif": abif.FORMAT,
    "cvotes": cvotes.FORMAT,
    "civs": civs.FORMAT,
    "lists": lists.FORMAT,
    "typed": typed.FORMAT,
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
        formats = [blt.FORMAT, preflib.FORMAT, civs.FORMAT]
    found = [form for form in formats if suffix in form.suffixes]
    return next(iter(found or (f for f in formats if f.recognises(text[:_SAMPLE_LENGTH]))), None)
