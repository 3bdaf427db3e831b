"""Catalogues as organisers type or attach them, and tables of options with attributes.

Every reader returns its notes beside what it read, and refuses with a `RegretlessError` whose
`cause` is a sentence.
"""

from collections.abc import Sequence
from typing import NamedTuple

from regretless import Catalogue
from regretless.sentences import Sentence
from regretless_bot.reading.catalogues.doubts import brief
from regretless_bot.reading.catalogues.draft import Draft
from regretless_bot.reading.catalogues.lines import add_lines
from regretless_bot.reading.catalogues.sheets import add_sheet


class CatalogueReading(NamedTuple):
    catalogue: Catalogue
    notes: tuple[Sentence, ...]
    """What was not read, or was read in a way worth confirming. Empty if the reading is plain."""


def parse_catalogue(lines: Sequence[str]) -> CatalogueReading:
    """The lines of a /build message, without its title and settings."""
    return _finished(Draft(), lines)


def read_catalogue(data: bytes, name: str, lines: Sequence[str] = ()) -> CatalogueReading:
    """A table, with any further attributes, rules or budget in `lines`."""
    draft = Draft()
    add_sheet(draft, data, name)
    return _finished(draft, lines)


def _finished(draft: Draft, lines: Sequence[str]) -> CatalogueReading:
    add_lines(draft, lines)
    catalogue = draft.catalogue()
    return CatalogueReading(catalogue, brief(draft.notes))
