"""The CSV that a closed vote exports: its rule, and every ballot whatever its shape.

Each row under "Ballot" is one ranking of some options. A ballot that no single ranking can express
takes several rows with the same number.
"""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from regretless.errors import RegretlessError
from regretless.goals import Goal, parse_goal
from regretless.names import MAX_OPTIONS, checked_names
from regretless.orders import Order, OrderConflict, Relation
from regretless.rule import Rule, RuleSpec
from regretless.rules import fitted_rule
from regretless.rules.stv import STV_NAMES
from regretless.weights import checked_weight
from regretless_bot.ballotfiles.amounts import read_weight
from regretless_bot.ballotfiles.faults import Unreadable, check_option_count, quoted
from regretless_bot.reading.tables import Row
from regretless_bot.votes.spelling import fold

Beside = Mapping[str, Mapping[str, str]]
"""Further columns, such as receipts, by heading and then by ballot. No count reads them."""

_MARK = "Regretless ballots"
_PLAIN, _WEIGHTED, _TIED, _ANNOTATED = _FORMATS = "1", "2", "3", "4"
"""A vote is written in the first format that can hold it."""
VOTER_WEIGHT = "Voter weight"
_BELOW, _NO_OPINION = "below", "no opinion"
# Spreadsheets that split on semicolons or tabs start new cells in the middle of ours. Digits are
# guarded too, or saving the file again would turn 1/2 into a date and 007 into 7.
_RISKY = re.compile(r"""(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠'])|^(?=[\s\d])""")
_GUARD = re.compile(r"(^|[;\t\r\n])'")


@dataclass(frozen=True)
class ExportedTerms:
    """How a vote turns its ballots into a result."""

    rule: RuleSpec = "borda"
    goal: str = "winner"
    head_start: dict[str, float] = field(default_factory=dict)
    weight: dict[str, float] = field(default_factory=dict)
    tie_break: str = ""
    """How a tie was broken, such as "lot"."""
    chosen: tuple[str, ...] = ()
    """If the vote ended in a tie, all that have a place."""
    tied: tuple[str, ...] = ()
    """Those that are still level for the other places."""

    # Options may have been removed during the vote, leaving terms that a new vote would refuse.
    def parsed_rule(self, options: Sequence[str]) -> Rule:
        return fitted_rule(self.rule, options, self.head_start, self.weight)

    def parsed_goal(self) -> Goal:
        return parse_goal(self.goal, MAX_OPTIONS)

    def seats(self) -> int | None:
        return self.parsed_goal().top if self.rule in STV_NAMES else None


@dataclass(frozen=True, eq=False)
class ExportedVote:
    title: str
    options: Sequence[str]
    terms: ExportedTerms
    orders: dict[str, Order]
    """By ballot number."""
    voter_weights: dict[str, float] = field(default_factory=dict)
    """By ballot number, where it is not 1."""
    beside: Beside = field(default_factory=dict)


def write_vote(vote: ExportedVote) -> bytes:
    options, terms = vote.options, vote.terms
    version = _TIED if terms.chosen or terms.tied else _WEIGHTED if vote.voter_weights else _PLAIN
    if vote.beside or any(order.aside for order in vote.orders.values()):
        version = _ANNOTATED
    rows = [[_MARK, version], ["Title", guarded(vote.title)]]
    rows.append(["Seats", str(seats)] if (seats := terms.seats()) else ["Goal", terms.goal])
    if isinstance(terms.rule, str):
        rows.append(["Rule", terms.rule])
    else:
        rows.append(["Points", *map(_number_text, terms.rule)])
    rows += tie_break_rows(terms.tie_break, terms.chosen)
    rows += [["Tied", *map(guarded, terms.tied)]] if terms.tied else []
    rows.append(["Ballot", *map(guarded, options), *set_apart(vote.beside)])
    for label, values, default in (
        ("Head start", terms.head_start, 0),
        ("Weight", terms.weight, 1),
    ):
        if values:
            rows.append([label, *(_number_text(values.get(name, default)) for name in options)])
    for number, order in vote.orders.items():
        further = set_apart(column[number] for column in vote.beside.values())
        rows += [[number, *cells, *further] for cells in _rankings(order)]
    rows += [[VOTER_WEIGHT, n, _number_text(weight)] for n, weight in vote.voter_weights.items()]
    width = len(options) + 1 + len(set_apart(vote.beside))
    return csv_file(row + [""] * (width - len(row)) for row in rows)


def set_apart(cells: Iterable[str]) -> list[str]:
    """An empty column parts them from the options."""
    return ["", *texts] if (texts := list(map(guarded, cells))) else []


def csv_file(rows: Iterable[Sequence[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to show anything but Latin.


def tie_break_rows(how: str, chosen: Sequence[str]) -> list[list[str]]:
    return [["Tie-break", how], ["Chosen", *map(guarded, chosen)]] if chosen else []


def _rankings(order: Order) -> list[list[str]]:
    """Few rows that together say exactly `order`. They do not betray which questions were asked."""
    said = Order(order.rows)
    above, tied = said.above, said.tied
    links = above & ~(above.astype(np.float32) @ above > 0)
    missing = links | (tied & ~np.eye(len(tied), dtype=np.bool_))
    rows = []
    while missing.any():
        last = _highest(missing.sum(axis=1) > 0, above)
        cells = [""] * len(tied)
        for place in range(1, len(tied) + 1):
            tier = tied[last]
            cells = [
                str(place) if inside else cell for inside, cell in zip(tier, cells, strict=True)
            ]
            missing[np.ix_(tier, tier)] = False
            onward = missing[last] & links[last]
            following = onward & (above.any(axis=1) | (tied.sum(axis=1) > 1))
            if not following.any() and onward.sum() != 1:
                cells = [
                    _BELOW if under else c for under, c in zip(above[last], cells, strict=True)
                ]
                missing[tier] &= ~links[last]
                break
            last = _highest(following if following.any() else onward, above)
            missing[np.ix_(tier, tied[last])] = False
        rows.append(cells)
    rows = rows or [[""] * len(tied)]
    for option in order.set_aside:
        rows[0][option] = _NO_OPINION
    return rows


def _highest(among: Relation, above: Relation) -> int:
    return int(np.where(among, above.sum(axis=1), -1).argmax())


def is_exported_vote(rows: Sequence[Row]) -> bool:
    return any(fold(row.cells[0]) == fold(_MARK) for row in rows[:20])


def read_vote(rows: Sequence[Row]) -> ExportedVote:
    labelled = {fold(row.cells[0]): row for row in reversed(rows)}
    version = labelled[fold(_MARK)]
    if "".join(version.cells[1:2]) not in _FORMATS:
        raise Unreadable(f"row {version.number}", "this export needs a newer Regretless.")
    if "ballot" not in labelled:
        raise RegretlessError("the row that starts with 'Ballot' and names the options is missing.")
    header = labelled["ballot"]
    options = [unguarded(cell) for cell in _until_blank(header)]
    check_option_count(len(options), f"row {header.number}")
    checked_names(options, "option", MAX_OPTIONS)

    def text(label: str, default: str) -> str:
        return unguarded(labelled[label].cells[1]) if label in labelled else default

    def per_option(label: str) -> dict[str, float]:
        values = _numbers(labelled[label], len(options)) if label in labelled else []
        return dict(zip(options, values, strict=False))

    points = _numbers(labelled["points"], len(options)) if "points" in labelled else None
    terms = ExportedTerms(
        points or text("rule", "borda"),
        f"top{text('seats', '')}" if "seats" in labelled else text("goal", "winner"),
        per_option("head start"),
        per_option("weight"),
        text(fold("Tie-break"), ""),
        _chosen(labelled["chosen"], options) if "chosen" in labelled else (),
        _chosen(labelled["tied"], options) if "tied" in labelled else (),
    )
    settings = [labelled.get(label) for label in ("head start", "weight")]
    orders: dict[str, Order] = {}
    weights = {}
    for row in rows:
        if fold(row.cells[0]) == fold(VOTER_WEIGHT):
            where, (_, number, weight, *_) = f"row {row.number}", (*row.cells, "")
            if number not in orders:
                raise Unreadable(where, f"no ballot above has the number {quoted(number)}.")
            weights[number] = checked_weight(number, read_weight(weight, where))
        elif row.number > header.number and row not in settings:
            known = orders.get(row.cells[0]) or Order.empty(len(options))
            is_annotated = version.cells[1] == _ANNOTATED
            cells = row.cells[: len(options) + 2] if is_annotated else row.cells
            orders[row.cells[0]] = _with_row(known, row._replace(cells=cells), options)
    return ExportedVote(text("title", ""), options, terms, orders, weights)


def without_tie_break(rows: Sequence[Row]) -> tuple[Sequence[Row], ExportedTerms]:
    """A date poll's export is a plain table, with any tie-break in two rows below it."""
    if [row.cells[0] for row in (*rows[:1], *rows[-2:])] != ["Ballot", "Tie-break", "Chosen"]:
        return rows, ExportedTerms()
    chosen = _chosen(rows[-1], list(map(unguarded, rows[0].cells)))
    return rows[:-2], ExportedTerms(tie_break="".join(rows[-2].cells[1:2]), chosen=chosen)


def _chosen(row: Row, options: Sequence[str]) -> tuple[str, ...]:
    names = tuple(map(unguarded, _until_blank(row)))
    for name in names:
        if name not in options or names.count(name) > 1:
            raise Unreadable(f"row {row.number}", f"{quoted(name)} is no option, or is repeated.")
    return names


def _with_row(order: Order, row: Row, options: Sequence[str]) -> Order:
    where, cells = f"row {row.number}", [fold(cell).removesuffix(".0") for cell in row.cells[1:]]
    if not row.cells[0].isdecimal():
        raise Unreadable(where, f"{quoted(row.cells[0])} is not a ballot number.")
    for option, cell in enumerate(cells):
        is_known = re.fullmatch(rf"\d{{1,3}}|{_BELOW}|{_NO_OPINION}", cell)
        if cell and (option >= len(options) or not is_known):
            raise Unreadable(where, f"{quoted(cell)} is not an option's place or '{_BELOW}'.")
    places = [int(cell) if cell.isdecimal() else None for cell in cells]
    tiers = [_having(places, place) for place in sorted({p for p in places if p is not None})]
    order = order.without(_having(cells, _NO_OPINION))
    try:
        return order.with_ranking(tiers, over=_having(cells, _BELOW))
    except OrderConflict as conflict:
        pair = f"{quoted(options[conflict.first])} and {quoted(options[conflict.second])}"
        raise Unreadable(where, f"ballot {row.cells[0]} contradicts itself on {pair}.") from None


def _having(values: Iterable[object], wanted: object) -> list[int]:
    return [option for option, value in enumerate(values) if value == wanted]


def _until_blank(row: Row) -> Sequence[str]:
    return row.cells[1 : (*row.cells, "").index("", 1)]


def _numbers(row: Row, count: int) -> list[float]:
    try:
        return [float(unguarded(cell).replace(",", ".")) for cell in row.cells[1 : count + 1]]
    except ValueError:
        raise Unreadable(f"row {row.number}", "each option's column needs a number.") from None


def _number_text(value: float) -> str:
    text = repr(float(value)).removesuffix(".0")
    return guarded(text) if text.startswith("-") else text


def guarded(text: str) -> str:
    """An apostrophe before anything that a spreadsheet could run as a formula."""
    return _RISKY.sub(lambda match: match[0] + "'", text)


def unguarded(text: str) -> str:
    return _GUARD.sub(r"\1", text)
