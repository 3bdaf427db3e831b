"""Collects the people of a roll, and tells a name, an address and a weight apart."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace

from regretless_bot import limits
from regretless_bot.limits import Refusal
from regretless_bot.reading.cells import Number
from regretless_bot.reading.lexicons import bare, spelled
from regretless_bot.reading.numbers import read_number
from regretless_bot.votes.roll import Entry, check_weight
from regretless_bot.votes.spelling import fold, tidy
from regretless_bot.wording import guests
from regretless_bot.wording import roll_reading as wording
from regretless_bot.wording.text import Text, clip

ADDRESS = re.compile(
    r"(?:[<(\[] ?)?(?:mailto:)?(?<![\w.+%@-])(\w[\w.+%&'=/#~-]{0,63}+"
    r"@(?:(?:[^\W_][\w-]{0,62}+\.){1,8}[^\W\d_][\w-]{1,23}|localhost))(?![\w@])(?: ?[>)\]])?",
    re.IGNORECASE,
)
"""With the brackets that a mail program puts round it."""
_SPOILT_ADDRESS = re.compile(r"\S@|@ ?[\w-]{1,63}\.\w")
_ENCLOSED = re.compile(r"\"(.*)\"|'(.*)'|[“„](.*)[”“]|«(.*)»|\(([^()]*)\)")
_LIST_MARK = re.compile(
    r"^(?:\(?\d{1,4}(?:\)|\.(?! ?[A-Z]{2,3} ))\s*(?=[^\W\d])|[-*–—]\s+|[•·▪◦]\s*)"
)
"""`1. FC Köln` has none."""
_FIGURE_FIRST = re.compile(r"([\d.,]+) ?([^\W\d]{3,})")
_WORD_FIRST = re.compile(r"([^\W\d]{3,}) ?[:= ] ?([\d.,]+)")
_WEIGHT_WORDS = {"vote", "votes", "weight", "shares"} | set(
    map(bare, spelled("roles", "weight column"))
)
_WEIGHT_STEMS = {word[:4] for word in _WEIGHT_WORDS if " " not in word}
_MOST_NOTES = 20
_UNSEEN = dict.fromkeys([*range(9), *range(14, 28), 0x7F, 0x200B, 0xFEFF, *range(0x202A, 0x202F)])


class BadRoll(Refusal):
    """It is meant as a roll, and cannot be used as it stands."""


def addresses_in(text: str) -> list[str]:
    """Each once: a mail program may give an address as its own name."""
    found = ADDRESS.findall(text) if "@" in text else []
    return list({address.lower(): address for address in found}.values())


def name_in(text: str) -> str:
    """What stands beside any address, without its quotes."""
    name = tidy(text.translate(_UNSEEN))
    if "@" in name:
        if _SPOILT_ADDRESS.search(rest := ADDRESS.sub("", name)):
            raise BadRoll(wording.NO_ADDRESS.format(text=clip(name, 80)))
        name = name if rest == name else tidy(rest).strip(" ,;:-–—").removesuffix(" .")
    for _ in range(2):  # Outlook puts one kind of quotes inside another.
        if enclosed := _ENCLOSED.fullmatch(name):
            name = enclosed[enclosed.lastindex or 0].replace('\\"', '"').replace('""', '"').strip()
    return name if name.strip(" .:_=–—-") else ""


def number_in(cell: str) -> float | None:
    """Also `×2`, `2 votes` and `weight: 2`. A percentage is taken as its figure."""
    figure = cell.strip().lstrip("x×*").rstrip(" x×%")
    if (said := _FIGURE_FIRST.fullmatch(figure)) and bare(said[2].lower())[:4] in _WEIGHT_STEMS:
        figure = said[1]
    elif (said := _WORD_FIRST.fullmatch(figure)) and bare(said[1].lower()) in _WEIGHT_WORDS:
        figure = said[2]
    return read_number(figure, has_decimals=True if isinstance(cell, Number) else None)


@dataclass
class People:
    found: list[Entry] = field(default_factory=list)
    """One that is only an address has no name yet."""
    notes: list[Text] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)

    def add(self, name: str, addresses: list[str], weight: float | None = None) -> None:
        address = addresses[0] if addresses else ""
        name = _LIST_MARK.sub("", name).rstrip(" ,;:-–—")
        self.ignore(*addresses[1:])
        if weight is not None:
            check_weight(name or address, weight)
        if len(self.found) > 2 * limits.MAX_GUESTS:
            raise BadRoll(guests.TOO_MANY.format(limit=limits.MAX_GUESTS))
        self.found.append(Entry(name, address, weight or 1))

    def note(self, text: Text) -> None:
        if len(self.notes) < _MOST_NOTES and text not in self.notes:
            self.notes.append(text)

    def ignore(self, *texts: str) -> None:
        self.ignored += (f"“{clip(tidy(text).strip(',; '), 60)}”" for text in texts)

    def entries(self) -> tuple[Entry, ...]:
        """Whoever is there twice with one address is there once."""
        names = {each.address.lower(): each.name for each in self.found if each.name}
        kept: dict[object, Entry] = {}
        repeated = []
        for place, each in enumerate(self.found):
            address = each.address.lower()
            # Others may be shown a name, so it is never the whole address.
            name = each.name or names.get(address) or each.address.partition("@")[0]
            key = (fold(name), address, each.weight) if address else place
            if key in kept:
                repeated.append(name)
            kept.setdefault(key, replace(each, name=name))
        if repeated:
            self.note(wording.REPEATED.format(names=wording.some(repeated)))
        uses = Counter(each.address.lower() for each in kept.values() if each.address)
        if shared := [address for address, count in uses.items() if count > 1]:
            self.note(wording.SHARED_ADDRESS.format(addresses=wording.some(shared)))
        return tuple(kept.values())
