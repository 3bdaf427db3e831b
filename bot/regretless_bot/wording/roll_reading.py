"""How a roll was read, and why one could not be."""

from collections.abc import Sequence
from itertools import accumulate

from regretless.sentences import _, ngettext
from regretless_bot.wording.text import OnPage, Text, dotted, isolated, joined, spaced

_ON_A_PAGE = 100

NAMES_FROM = _("Names are from: {columns}")
ADDRESSES_FROM = _("Addresses are from: {columns}")
WEIGHTS_FROM = _("Weights are from: {columns}")
COLUMNS_IGNORED = _("Columns ignored: {columns}")
IGNORED = _("Ignored: {texts}")
EMPTY_WEIGHTS = _("Whoever has no weight counts once.")
NUMBERS_ARE_WEIGHTS = _(
    "A number after a name is read as that person's weight. "
    "If it isn't one, put a row of headings on top."
)
NAMES_JOINED = _("Cells side by side are read as the parts of one name.")
SEVERAL_ON_A_LINE = _("A line is read as several people. To be sure, put one on each line.")
ONE_PERSON = _("“{text}” is read as one person. If it isn't, change or remove that line.")
PAIRED = _("Each address is read as belonging to the name above it.")
REPEATED = _("Listed twice, and counted once: {names}")
SHARED_ADDRESS = _("Several people share an address, and each gets a vote: {addresses}")

NO_ADDRESS = _("“{text}” isn't a whole email address. Correct it, or leave it out.")
NO_WEIGHT = _("“{text}” isn't a weight. Give a number, such as 2.")
TWO_NUMBERS = _(
    "“{text}” has several numbers, and I can't tell which is the weight. "
    "Put a row of headings on top, such as Name, Email, Weight."
)
NOBODY = _("I found no names in that.")
NOBODY_IN = _("I found no names in {name}.")
_ROW = _("Row {number}:")
_WEIGHT = _("weight {weight}")
_WITH_ADDRESS = _("with an address: {count}")


def in_row(number: int, fault: Text) -> Text:
    return spaced(_ROW.format(number=number), fault)


def weight(votes: float) -> Text:
    return "" if votes == 1 else _WEIGHT.format(weight=f"{votes:.11g}")


def entry(name: str, address: str, votes: float) -> Text:
    return dotted(isolated(name), address, weight(votes))


def read(count: int, with_address: int) -> Text:
    people = ngettext("{count} person on the list", "{count} people on the list", count)
    return dotted(people, _WITH_ADDRESS.format(count=with_address) if with_address else "")


def and_more(count: int) -> Text:
    return _("…and {count} more").format(count=count)


def some(names: Sequence[str], room: int = 300) -> Text:
    """As many as fit, or a hundred on a page, and how many more there are."""

    def first(count: int) -> Text:
        more = len(names) - count
        return spaced(joined(", ", names[:count]), and_more(more) if more > 0 else "")

    lengths = accumulate(len(name) + 2 for name in names[:_ON_A_PAGE])
    fit = max(sum(length <= room for length in lengths), 1)
    return OnPage(first(fit), first(_ON_A_PAGE)) if names else ""
