"""A column for each option, with its place in the cells."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from regretless.orders import Tiers
from regretless_bot.ballotfiles.parsed import (
    REPEATED,
    ParsedFile,
    Unreadable,
    check_option_count,
    listed,
    quoted,
    tiers_by_place,
)
from regretless_bot.ballotfiles.tables.places import (
    read_number,
    read_place,
    says_one_is_best,
    says_one_is_worst,
)
from regretless_bot.ballotfiles.tables.strays import strict_share
from regretless_bot.ballotfiles.tables.table import (
    Answers,
    Column,
    Question,
    is_empty,
)
from regretless_bot.votes.spelling import fold, tidy

# Qualtrics writes -99 for a question that was seen and not answered.
_UNRANKED = re.compile(
    r"no (?:opinion|preference|rank|vote|answer|response)|(?:not |un)ranked|do not rank|abstain|"
    r"none|skip(?:ped)?|undervote|blank|don't know|not applicable|not in .*top.*|-99"
)
_RATE = re.compile(
    r"\b(?:rat(?:e|ings?)|scores?|stars|points|punkte|puntos|bewerte\w*|on a scale|"
    r"how (?:much|likely|satisfied|good|well|important|useful|often|interested))\b"
)
_SEVERAL = re.compile(r"\s*[;,|]\s*")
_WHICH_END = "Say which number is best: --best lowest, or --best highest."


@dataclass(eq=False)
class ByOption(Question):
    in_grid: bool = False
    strays: list[Column] = field(default_factory=list)
    """Other columns of small numbers, without which these are a ranking."""
    doubt: str = ""

    @cached_property
    def options(self) -> list[str]:
        return [c.heading.label if self.in_grid else tidy(c.heading.text) for c in self.columns]

    @cached_property
    def _last_place(self) -> int:
        """Options that were left out have had places too."""
        hints = self.table.hints
        size = len(self.table.columns if hints.options else self.columns) + len(hints.ignore)
        return max(size, len(hints.place_words()))

    def layout(self) -> str:
        order = f", the {best} number best" if (best := self.table.hints.best) else ", place 1 best"
        if not best and self._is_mostly_tied():
            order = ", with many ties or gaps (1 is best; for ratings, use --best highest)"
        return f"a column per option ({listed(list(map(quoted, self.options)))}){order}"

    def is_likely(self) -> bool:
        if self.in_grid:
            return not self._looks_rated()
        places = places_in(self.sample)
        return strict_share(places) >= 0.9 and len({row for row in places if 2 in row}) > 1

    def is_possible(self) -> bool:
        return not self._looks_rated() and all(
            1 in row for row in places_in(self.sample) if any(row)
        )

    def _is_mostly_tied(self) -> bool:
        return strict_share(places_in(self.sample)) < 0.5

    def _looks_rated(self) -> bool:
        """Whether most ballots have a number that is no place, or a tie and no first place."""
        if self.table.hints.places:
            return False
        if _RATE.search(title := fold(self.title)) and "rank" not in title:
            return self._is_mostly_tied()
        rows = list(filter(None, ([x for x in row if x] for row in places_in(self.sample))))
        odd = sum(
            not 1 <= min(row) <= max(row) <= self._last_place
            or (min(row) > 1 and len(set(row)) < len(row))
            for row in rows
        )
        return 2 * odd > len(rows)

    def _sign_of_reversal(self) -> str | None:
        """Points from 3 down to 1 look just like places, so only the wording can tell."""
        cells = [cell for column in self.columns for cell in column.values]
        # "2nd least" is a place like any other, where the cells also say which is first.
        numbered = [cell for cell in cells if not re.match(r"\d*[a-zA-Z]", cell)]
        if worst := next(filter(says_one_is_worst, [self.title, *numbered]), None):
            return worst
        if any(map(says_one_is_best, [self.title, *cells])) or not all(map(str.isdecimal, cells)):
            return None
        headings = [self.title] if self.in_grid else self.options
        if all(_RATE.search(text) and "rank" not in text for text in map(fold, headings)):
            return headings[0]
        return None

    def prepare(self, parsed: ParsedFile) -> None:
        where, hints = self.table.where, self.table.hints
        check_option_count(len(self.columns), where)
        if not all(self.options):
            raise Unreadable(where, f"one of the columns {self.column_names()} names no option.")
        name, uses = Counter(map(fold, self.options)).most_common(1)[0]
        if uses > 1:
            raise Unreadable(where, f"two columns are headed {quoted(name)}.")
        width = len(self.table.body[0].cells)
        if all(x.isdecimal() and 1 <= (read_place(x) or 0) <= width for x in self.options):
            raise Unreadable(
                where,
                "this row holds only numbers, so it may be a ballot. Head the columns with the "
                "options' names, or with '1st choice', '2nd choice' and so on.",
            )
        if self.doubt:
            raise Unreadable(where, self.doubt)
        if not hints.best and len(self.sample) > 1 and self._looks_rated():
            raise Unreadable(
                where,
                f"the numbers under {self.column_names()} look like ratings, not places. "
                f"{_WHICH_END} If a column is not an option, name it after --ignore.",
            )
        if not hints.best and (worst := self._sign_of_reversal()):
            raise Unreadable(where, f"{quoted(worst)} suggests that 1 is not best. {_WHICH_END}")
        parsed.options = self.options
        if self.strays:
            parsed.notes.append(
                f"Not counted as options, since they would break the rankings: "
                f"{listed([quoted(c.heading.text) for c in self.strays])}. "
                "To count them, name every option after --option."
            )

    def _worded_places(self) -> list[str]:
        """The different cells, unless most of them are numbers."""
        cells = list(dict.fromkeys(cell for column in self.columns for cell in column.values))
        return cells if 2 * sum(map(str.isdecimal, cells)) <= len(cells) else []

    def ballot(self, answers: Answers, where: str) -> tuple[Tiers, list[str]]:
        hints, last = self.table.hints, self._last_place
        placed: list[tuple[float, int]] = []
        treated = []
        for option, cell in answers:
            if is_empty(cell, hints):
                continue
            if (number := read_number(cell) if hints.best else place_up_to(cell, last)) is not None:
                placed.append((-number if hints.best == "highest" else number, option))
            elif _UNRANKED.fullmatch(fold(cell)):
                treated.append(f"{quoted(cell)}, which counts as unranked")
            elif not hints.best and (several := _several_places(cell, last)):
                placed.append((min(several), option))
                treated.append(REPEATED)
            elif fold(cell) in map(fold, self.options):
                raise Unreadable(
                    where,
                    f"{quoted(cell)} stands under {quoted(self.options[option])}. If these are "
                    "new headings, put the columns below them in the order of those above.",
                )
            elif read_number(cell) is None and not hints.best and (words := self._worded_places()):
                raise Unreadable(
                    where,
                    f"{quoted(cell)} under {quoted(self.options[option])} is not a place that I "
                    f"know. If the cells ({listed(list(map(quoted, words)))}) are places, give "
                    "them best first, as in --places 'Gold > Silver > Bronze'. Only if it means "
                    "no answer, or the column is no option, name that after --ignore.",
                )
            else:
                expected = "a number" if hints.best else f"a place from 1 to {last}"
                raise Unreadable(
                    where,
                    f"{quoted(cell)} under {quoted(self.options[option])} is not {expected}. Name "
                    "it after --ignore to count it as unranked, or the column to leave that out. "
                    "For ratings, use --best highest.",
                )
        return tiers_by_place(placed), treated


def place_up_to(cell: str, last: int) -> int | None:
    place = read_place(cell, last)
    return place if place is not None and 1 <= place <= last else None


def _several_places(cell: str, last: int) -> list[int]:
    """A grid of tick boxes lets a voter give one option two places."""
    places = [place_up_to(part, last) or 0 for part in _SEVERAL.split(cell)]
    return places if all(places) else []


def places_in(sample: Sequence[Sequence[str]]) -> list[tuple[int, ...]]:
    """0 for a cell with no number, and -1 for a number that is no place."""
    return [
        tuple(
            0 if read_number(cell) is None or cell == "-99" else read_place(cell, len(row)) or -1
            for cell in row
        )
        for row in sample
    ]
