"""The names of a file's options, whether it lists them or only mentions them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, combinations

from regretless_bot.ballotfiles.faults import Unreadable, check_option_count, quoted
from regretless_bot.ballotfiles.parsed import ParsedFile
from regretless_bot.reading.names import is_slip
from regretless_bot.votes.spelling import fold, tidy


class OptionNames:
    """Numbers the options of a file that does not list them, in order of first mention."""

    def __init__(self) -> None:
        self.copies = 1
        """How many ballots a mention stands for, when the usual spelling is chosen."""
        self._numbers: dict[str, int] = {}
        self._spellings: list[Counter[str]] = []

    def number(self, name: str, where: str) -> int:
        key = identity(name)
        if key not in self._numbers:
            check_option_count(len(self._numbers) + 1, where)
            self._numbers[key] = len(self._numbers)
            self._spellings.append(Counter())
        self._spellings[self._numbers[key]][name] += self.copies
        return self._numbers[key]

    def ranking(self, tiers: Sequence[Sequence[str]], where: str) -> list[list[int]]:
        """A ranking that somebody typed, where a name that comes twice is a slip."""
        seen: set[str] = set()
        for name in chain.from_iterable(tiers):
            if identity(name) in seen:
                raise Unreadable(where, f"{quoted(name)} is ranked twice.")
            seen.add(identity(name))
        return [[self.number(name, where) for name in tier] for tier in tiers]

    def options(self) -> list[str]:
        return [tidy(_usual(spellings)) for spellings in self._spellings]

    def hand_to(self, parsed: ParsedFile, declared: int = 0) -> None:
        """With notes on similar names that no voter ranks together. Only the voters can be sure.

        The first `declared` options are listed by the file, and so are not slips.
        """
        parsed.options = options = self.options()
        mentions: list[set[int]] = [set() for _ in options]
        for index, ranking in enumerate(parsed.cast if declared < len(options) else ()):
            for option in chain(*ranking.tiers):
                mentions[option].add(index)
        for pair in combinations(range(len(options)), 2):
            rare, common = sorted(pair, key=lambda option: (len(mentions[option]), -option))
            short, long = sorted((options[rare], options[common]), key=len)
            is_alike = rare >= declared and (is_slip(long, short) or is_numbered(short, long))
            if is_alike and mentions[rare] and mentions[rare].isdisjoint(mentions[common]):
                parsed.notes.append(
                    f"{parsed.cast[min(mentions[rare])].where}: {quoted(options[rare])} looks like "
                    f"{quoted(options[common])}, but counts as an option of its own."
                )


def distinct_names(names: Iterable[tuple[object, str]]) -> list[str]:
    """From pairs of a number and a name. Several candidates may be called "Write-In"."""
    options: list[str] = []
    for number, text in names:
        name = tidy(text)
        while not name or name in options:
            name = f"{name} #{number}".strip()
        options.append(name)
    return options


@lru_cache(maxsize=4096)
def identity(name: str) -> str:
    return fold(name).rstrip(".,; ") or name


def is_numbered(name: str, longer: str) -> bool:
    """Whether `longer` is the name with a number after it: "Pie 3", "Pie (3)", "Pie: 3"."""
    ending = r"(?: ?[(\[:,;*×=-] ?| x?)\d+(?: ?x| vote(?:r?s)?)?[)\]]?"
    return re.fullmatch(re.escape(identity(name)) + ending, identity(longer)) is not None


def _usual(spellings: Counter[str]) -> str:
    """The commonest spelling, and among equals the shortest with capitals and small letters."""
    return max(
        spellings,
        key=lambda name: (spellings[name], name.upper() != name != name.lower(), -len(name)),
    )
