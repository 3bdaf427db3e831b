"""Pabulib's .pb files: a budget vote in three tables, META, PROJECTS and VOTES."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from regretless.errors import RegretlessError
from regretless.funding.budget import MAX_PROJECTS
from regretless.funding.election import exact
from regretless_bot.ballotfiles.amounts import read_weight
from regretless_bot.ballotfiles.faults import Unreadable, check_option_count, listed, quoted
from regretless_bot.ballotfiles.formats.vote_csv import guarded, unguarded
from regretless_bot.ballotfiles.hints import Hints
from regretless_bot.ballotfiles.parsed import CastRanking, ParsedFile, tiers_by_place
from regretless_bot.reading.numbers import read_number
from regretless_bot.votes.spelling import fold

_SECTIONS = ("meta", "projects", "votes")
_START = re.compile(r'^\s*"?META"?[ ;,\t]*\n\s*"?\w+"? *([;,\t])', re.IGNORECASE | re.MULTILINE)
_APPROVALS = ("approval", "choose-1")
_VOTE_TYPES = (*_APPROVALS, "cumulative", "scoring", "ordinal")

_Rows = list[tuple[str, list[str]]]


class Project(NamedTuple):
    id: str
    name: str
    cost: Fraction
    selected: str
    """1 if the rule chose it, more if it was funded from elsewhere. Empty if nothing is said."""
    score: str
    """As the file declares it."""


class BudgetBallot(NamedTuple):
    where: str
    projects: Sequence[int]
    points: Sequence[Fraction]
    """For each of those projects, if the file gives them."""
    weight: float


@dataclass
class BudgetFile:
    meta: dict[str, str]
    total: Fraction
    vote_type: str
    projects: list[Project]
    ballots: list[BudgetBallot]
    notes: list[str]

    @property
    def has_approvals(self) -> bool:
        return self.vote_type in _APPROVALS

    @property
    def has_points(self) -> bool:
        return self.vote_type in ("cumulative", "scoring")

    @property
    def read_as(self) -> str:
        return f"Pabulib, with {self.vote_type} ballots"

    def labels(self) -> list[str]:
        """Several projects may have one name."""
        uses = Counter(project.name for project in self.projects)
        return [x.name if uses[x.name] == 1 else f"{x.name} #{x.id}" for x in self.projects]

    def number(self, key: str) -> Fraction:
        return _number(self.meta.get(key) or "0", key, "META")


def recognises(text: str) -> bool:
    return bool(_START.search(text))


def read(text: str) -> ParsedFile:
    """As rankings, for a rule that knows nothing of prices."""
    budget = read_budget(text, Hints())
    check_option_count(len(budget.projects), "PROJECTS")
    title, notes = budget.meta.get("description", ""), budget.notes
    parsed = ParsedFile(budget.read_as, budget.labels(), title, notes=notes)
    parsed.notes.append("Its costs and budget are not used.")
    parsed.unranked = "below" if budget.vote_type == "ordinal" else "tied"
    for where, projects, points, weight in budget.ballots:
        places: Iterable[float] = [-float(x) for x in points] or range(len(projects))
        tiers = tiers_by_place(zip(places, projects, strict=True))
        if budget.has_approvals and projects:
            tiers = [list(projects)]
        parsed.add(CastRanking(where, tiers, weight=weight))
    return parsed


def read_budget(text: str, hints: Hints) -> BudgetFile:
    sections = _sections(text)
    meta: dict[str, str] = {}
    for where, (key, *cells) in sections["meta"]:
        value = _as_typed(";".join(cells).rstrip(";"))
        if meta.setdefault(fold(key), value) != value and fold(key) in ("budget", "rule"):
            raise Unreadable(where, f"META gives two values of {quoted(key)}.")
    total = _number(meta.get("budget", ""), "budget", "META")
    projects = _projects(sections["projects"])
    notes = []
    if not (vote_type := fold(meta.get("vote_type", ""))):
        vote_type = "approval"
        notes.append("It has no vote_type, so every project on a ballot counts as approved.")
    if vote_type not in _VOTE_TYPES:
        raise RegretlessError(f"vote_type {quoted(vote_type)} is none of {listed(_VOTE_TYPES)}.")
    budget = BudgetFile(meta, total, vote_type, projects, [], notes)
    _add_ballots(budget, sections["votes"], hints)
    for key, found in (("num_projects", len(projects)), ("num_votes", len(budget.ballots))):
        if meta.get(key) and not hints.ignores(key) and (declared := budget.number(key)) != found:
            mismatch = f"{key} is {quoted(meta[key])}, but the file holds {found:,}."
            if declared > found:
                raise RegretlessError(
                    f"{mismatch} Is it cut off? To count it as it is, say --ignore {key}."
                )
            notes.append(f"{mismatch} All of them count.")
    return budget


def _sections(text: str) -> dict[str, _Rows]:
    start = _START.search(text)
    reader = csv.reader(io.StringIO(text), delimiter=start[1] if start else ";")
    sections: dict[str, _Rows] = {}
    rows: _Rows = []
    try:
        for cells in reader:
            cells, where = [cell.strip() for cell in cells], f"line {reader.line_num}"
            if cells and cells[0].lower() in _SECTIONS and not any(cells[1:]):
                if cells[0].lower() in sections:
                    raise Unreadable(where, f"a second {cells[0]} section starts.")
                rows = sections[cells[0].lower()] = []
            elif any(cells):
                rows.append((where, cells))
    except csv.Error:
        raise Unreadable(f"line {reader.line_num}", "a quotation mark is not closed.") from None
    if missing := [name.upper() for name in _SECTIONS if not sections.get(name)]:
        raise RegretlessError(
            f"a Pabulib file has the sections META, PROJECTS and VOTES. It lacks {listed(missing)}."
        )
    return sections


def _records(rows: _Rows, *needed: str) -> Iterator[tuple[str, dict[str, str]]]:
    (where, cells), *body = rows
    headings = [fold(cell) for cell in cells]
    while not headings[-1]:
        headings.pop()
    for heading in needed:
        if headings.count(heading) != 1:
            raise Unreadable(where, f"these headings must have {quoted(heading)}, once.")
    for where, cells in body:
        record = dict.fromkeys(headings, "") | dict(zip(headings, cells, strict=False))
        if any(cells[len(headings) :]):
            if headings[-1] not in ("name", "description"):
                raise Unreadable(where, "more cells than headings. Quote a cell that holds a ';'.")
            record[headings[-1]] = "; ".join(filter(None, cells[len(headings) - 1 :]))
        yield where, record


def _as_typed(cell: str) -> str:
    """Without the apostrophe by which an export guards a formula, but with that of 't Plein."""
    return text if guarded(text := unguarded(cell)) == cell else cell


def _projects(rows: _Rows) -> list[Project]:
    projects: dict[str, Project] = {}
    for where, row in _records(rows, "project_id", "cost"):
        key, cost = row["project_id"], _number(row["cost"], "cost", where)
        if not key or key in projects:
            raise Unreadable(where, f"the project_id {quoted(key)} is empty or repeated.")
        if len(projects) == MAX_PROJECTS:
            raise Unreadable(where, f"more than {MAX_PROJECTS:,} projects.")
        name, score = _as_typed(row.get("name") or key), row.get("score") or row.get("votes", "")
        projects[key] = Project(key, name, cost, row.get("selected", ""), score)
    return list(projects.values())


def _add_ballots(budget: BudgetFile, rows: _Rows, hints: Hints) -> None:
    numbers = {project.id: number for number, project in enumerate(budget.projects)}
    needs_points = budget.vote_type in ("cumulative", "scoring")
    voters, repeats, second_ballots = set(), [], []
    for where, row in _records(rows, "vote", *(["points"] if needs_points else [])):
        try:
            projects = [numbers[key] for key in _items(row["vote"])]
        except KeyError as error:
            raise Unreadable(where, f"PROJECTS has no id {quoted(error.args[0])}.") from None
        given = [] if budget.has_approvals else _items(row.get("points", ""))
        points = [_number(each, "number of points", where) for each in given]
        if len(points) != len(projects) and (points or needs_points):
            raise Unreadable(where, f"{len(projects)} projects have {len(points)} points.")
        if not points and len(set(projects)) < len(projects):
            projects = list(dict.fromkeys(projects))
            repeats.append(where)
        if row.get("voter_id") and row["voter_id"] in voters:
            second_ballots.append(where)
        voters.add(row.get("voter_id"))
        is_weighted = "weight" in row and not hints.ignores("weight")
        weight = read_weight(row["weight"], where) if is_weighted else 1
        budget.ballots.append(BudgetBallot(where, projects, points, weight))
    if not any(ballot.weight for ballot in budget.ballots):
        raise RegretlessError("there are no ballots in it.")
    if repeats:
        budget.notes.append(f"A project named twice on a ballot counts once: {listed(repeats)}.")
    if second_ballots:
        budget.notes.append(f"A voter_id is repeated, and each counts: {listed(second_ballots)}.")


def _items(cell: str) -> list[str]:
    return [item for item in map(str.strip, cell.split(",")) if item]


def _number(text: str, what: str, where: str) -> Fraction:
    if (number := _amount(text)) is None:
        raise Unreadable(where, f"{quoted(text) if text else 'an empty cell'} is not a {what}.")
    return number


@lru_cache(maxsize=1024)
def _amount(text: str) -> Fraction | None:
    number = read_number(text, has_decimals=True)
    return exact(number) if number is not None and 0 <= number <= 1e12 else None
