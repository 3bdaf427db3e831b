"""A column for each option, with its place in the cells."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf

from regretless.orders import Tiers
from regretless_bot.ballotfiles.faults import Unreadable, listed, quoted
from regretless_bot.ballotfiles.fit import WHICH_END, Reading, strict_share
from regretless_bot.ballotfiles.parsed import CastRanking, ParsedFile
from regretless_bot.ballotfiles.tables import places
from regretless_bot.ballotfiles.tables.marks import NO_CHOICE, Mark, ballot_of
from regretless_bot.ballotfiles.tables.question import Answers, Question
from regretless_bot.ballotfiles.tables.table import WHO, is_empty
from regretless_bot.reading.ballots.items import MARK_WORDS
from regretless_bot.reading.ballots.items import Mark as Verdict
from regretless_bot.reading.lexicons import role
from regretless_bot.reading.tables import Row
from regretless_bot.votes.spelling import fold

_UNRANKED = re.compile(
    rf"{NO_CHOICE}|no rank|unranked|do not rank|none|skip|not applicable|not in .*top.*"
)
_NO_OPINION = re.compile(rf"{MARK_WORDS[Verdict.ASIDE]}|{role('aside')}")
_RATE = re.compile(
    r"^(?!.*rank).*\b(?:rat(?:e|ings?)|scores?|stars|points|punkte|puntos|bewerte\w*|on a scale|"
    r"how (?:much|likely|satisfied|good|well|important|useful|often|interested))\b"
)
_OPTIONS = re.compile(
    r"(?:candidat[eo]|option|alternative)s?|optionen|kandidat(?:en)?|opci[oó]n(?:es)?|"
    r"opç(?:ão|ões)|(?:вариант|кандидат)ы?"
)
_NUMBERED_VOTER = re.compile(rf"(?:{WHO}|judge)\W?\d+")


@dataclass(eq=False)
class ByOption(Question):
    note: str = ""
    doubt: str = ""
    """Both are about other columns of small numbers, without which these are a ranking."""

    @cached_property
    def _last_place(self) -> int:
        """Options that were left out have had places too."""
        hints = self.table.hints
        size = len(self.table.columns if hints.options else self.columns) + len(hints.ignore)
        return max(size, len(hints.place_words()))

    def layout(self) -> str:
        order = f", the {best} number best" if (best := self.table.hints.best) else ", place 1 best"
        if not best and self.fits() and strict_share(self.reading.places) < 0.5:
            order = ", with many ties or gaps (1 is best; for ratings, use --best highest)"
        return f"a column per option ({listed(map(quoted, self.options))}){order}"

    def to_check(self, reading: Reading) -> Reading:
        corner, *others = self.table.columns
        is_labelled = corner.is_headed(_OPTIONS) and others == self.columns
        names_voters = is_labelled or all(c.is_headed(_NUMBERED_VOTER) for c in self.columns)
        return replace(
            reading,
            last_place=self._last_place,
            says_ratings=bool(_RATE.search(fold(self.title))) and not self.table.hints.places,
            says_transposed=names_voters and all(1 in column for column in reading.by_option),
        )

    def _sign_of_reversal(self, cells: list[str]) -> str | None:
        """Points from 3 down to 1 look just like places, so only the wording can tell."""
        # "2nd least" is a place like any other, where the cells also say which is first.
        numbered = [cell for cell in cells if not re.match(r"\d*[a-zA-Z]", cell)]
        if worst := next(filter(places.says_one_is_worst, [self.title, *numbered]), None):
            return worst
        if any(map(places.says_one_is_best, [self.title, *cells])):
            return None
        headings = [self.title] if self.is_vouched else self.options
        is_rated = all(_RATE.search(fold(text)) for text in headings)
        return headings[0] if is_rated and all(map(str.isdecimal, cells)) else None

    def prepare(self, parsed: ParsedFile) -> None:
        where, width = self.table.where, len(self.table.body[0].cells)
        if all(x.isdecimal() and 1 <= (places.read_place(x) or 0) <= width for x in self.options):
            raise Unreadable(
                where,
                "this row holds only numbers, so it may be a ballot. Head the columns with the "
                "options' names, or with '1st choice', '2nd choice' and so on.",
            )
        if self.doubt:
            raise Unreadable(where, self.doubt)
        parsed.notes += filter(None, [self.note])
        if self.table.hints.best:
            return
        if worst := self._sign_of_reversal(self._cells):
            raise Unreadable(where, f"{quoted(worst)} suggests that 1 is not best. {WHICH_END}")
        by_place = {self._place(x): x for x in sorted(self._cells, key=len) if self._place(x)}
        wordings = [by_place.get(n + 1, "") for n in range(max(by_place, default=0))]
        parsed.state_points(places.points_in(wordings, self.title), len(wordings))

    @cached_property
    def _cells(self) -> list[str]:
        return list(dict.fromkeys(cell for column in self.columns for cell in column.values))

    def _place(self, cell: str) -> int:
        return places.place_up_to(cell, self._last_place)

    def read_cell(self, position: int, cell: str) -> list[Mark]:
        name, number = self.options[position], places.read_number(cell)
        if _NO_OPINION.fullmatch(fold(cell)):
            return [Mark(inf)]
        if _UNRANKED.fullmatch(fold(cell)):
            return [Mark(inf, note=f"{quoted(cell)}, which counts as unranked")]
        if self.table.hints.best and number is not None:
            return [Mark(number, name)]
        # A grid of tick boxes lets a voter give one option two places.
        for parts in () if self.table.hints.best else ([cell], re.split(r"\s*[;,|]\s*", cell)):
            if all(given := list(map(self._place, parts))):
                return [Mark(place, name) for place in given]
        fault = f"{quoted(cell)} under {quoted(name)} {self._trouble(cell, number)}"
        if number is None:
            return [Mark(0, fault=fault)]
        return [Mark(places.read_place(cell) or 0, name, fault=fault)]

    def completed(self, ranking: CastRanking, row: Row) -> CastRanking:
        if not self._no_opinions:
            return ranking
        cells = enumerate(row.cells[column.index] for column in self.columns)
        return ranking._replace(aside=[x for x, cell in cells if cell in self._no_opinions])

    @cached_property
    def _no_opinions(self) -> set[str]:
        """Unless the caller has said to ignore such cells."""
        cells = (cell for cell in self._cells if _NO_OPINION.fullmatch(fold(cell)))
        return {cell for cell in cells if not is_empty(cell, self.table.hints)}

    def _trouble(self, cell: str, number: float | None) -> str:
        if fold(cell) in map(fold, self.options):
            return "is an option. If these are new headings, put the columns in the order above."
        is_worded = 2 * sum(map(str.isdecimal, self._cells)) <= len(self._cells)
        if number is None and is_worded and not self.table.hints.best:
            return (
                f"is not a place that I know. If the cells ({listed(map(quoted, self._cells))}) "
                "are places, give them best first, as in --places 'Gold > Silver > Bronze'. Only "
                "if it means no answer, or the column is no option, name that after --ignore."
            )
        expected = "a number" if self.table.hints.best else f"a place from 1 to {self._last_place}"
        return (
            f"is not {expected}. Name it after --ignore to count it as unranked, or the column to "
            "leave that out. For ratings, use --best highest."
        )

    def ballot(self, answers: Answers, where: str) -> tuple[Tiers, list[str]]:
        marks = self.marks(answers)
        if self.table.hints.best == "highest":
            marks = [mark._replace(place=-mark.place) if mark.name else mark for mark in marks]
        return ballot_of(marks, self.names, self.table.hints, where)
