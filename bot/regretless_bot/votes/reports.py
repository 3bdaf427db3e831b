"""A result as values. The chat, the web and mail lay them out without knowing the kind."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from regretless_bot.wording.text import Text, joined


class Row(NamedTuple):
    label: Text
    figure: Text = ""
    bar: float | None = None
    """From 0 to 1. It only repeats the figure, so a chat leaves it out."""
    state: Literal["", "chosen", "out"] = ""
    """For emphasis. The words must say as much without it."""
    place: str = ""
    """In a ranking: "2." or, if it is shared, "2="."""
    up_to: float | None = None
    """How far the bar could reach, if its figure is only a bound."""
    note: Text = ""
    mark: float | None = None
    """A line across its bar, at what it needed."""


class Section(NamedTuple):
    title: Text
    rows: Sequence[Row]
    note: Text = ""
    """To be read before the rows."""
    footnote: Text = ""
    """Explains the signs in the rows."""


class Report(NamedTuple):
    headline: Text = ""
    """It also stands for the result on the card and in lists. Details have none."""
    sentences: Sequence[Text] = ()
    sections: Sequence[Section] = ()
    in_short: Text = ""
    """The sections in a few words, which follow the headline wherever they are not drawn."""
    is_defeat: bool = False

    @property
    def first_line(self) -> Text:
        return joined(": ", [self.headline, self.in_short])


class Document(NamedTuple):
    """A file of an export. Rows become a CSV in which no cell is a formula."""

    suffix: str
    content: str | Sequence[Sequence[str]]
