"""A table with a row for each mark: who, which option, and at what place."""

import re
from collections import defaultdict
from collections.abc import Sequence

from regretless_bot.ballotfiles.amounts import read_weight
from regretless_bot.ballotfiles.faults import Unreadable, listed, quoted
from regretless_bot.ballotfiles.fit import SAMPLE_ROWS, Reading
from regretless_bot.ballotfiles.hints import Hints
from regretless_bot.ballotfiles.option_names import OptionNames
from regretless_bot.ballotfiles.parsed import CastRanking, ParsedFile
from regretless_bot.ballotfiles.tables.headings import MOST_TITLE_ROWS
from regretless_bot.ballotfiles.tables.marks import Mark, ballot_of, named
from regretless_bot.ballotfiles.tables.places import read_place
from regretless_bot.ballotfiles.tables.table import WEIGHT, is_empty
from regretless_bot.reading.tables import Row
from regretless_bot.votes.spelling import fold

_ROLES = {
    role: re.compile(rf"(?:{words})(?:[ _]?(?:id|name|number))?")
    for role, words in {
        "voters": "voter|ballot|respondent|user|participant|judge|name",
        "options": "option|candidate|choice|item|alternative",
        "places": "(?:vote[ _]?)?rank|ranking|place|position|preference",
        "questions": "contest|question|race|election",
        "weights": WEIGHT.pattern,
    }.items()
}


def read_long_table(rows: Sequence[Row], hints: Hints) -> ParsedFile | None:
    """None if the table is laid out in any other way, or said to be."""
    for start, header in enumerate(() if hints.format else rows[:MOST_TITLE_ROWS]):
        columns = {
            role: column
            for column, heading in reversed(header.filled().items())
            for role, pattern in _ROLES.items()
            if pattern.fullmatch(fold(heading)) and not hints.ignores(heading)
        }
        for column, heading in header.filled().items():
            if hints.gives_weights(heading):
                columns["weights"] = column
        if {"voters", "options", "places"} <= columns.keys():
            body = rows[start + 1 :]
            if len({row.cells[columns["voters"]] for row in body}) < len(body):
                parsed = _read(_of_one_question(header, body, columns, hints), columns, hints)
                parsed.read_as += "".join(
                    f"; {role} in {quoted(header.cells[columns[role]])}"
                    for role in _ROLES
                    if role in columns
                )
                parsed.left_out = [f"row {row.number}" for row in rows[:start]] + [
                    quoted(text) for i, text in header.filled().items() if i not in columns.values()
                ]
                return parsed
    return None


def _of_one_question(
    header: Row, body: Sequence[Row], columns: dict[str, int], hints: Hints
) -> Sequence[Row]:
    if "questions" not in columns:
        return body
    questions: defaultdict[str, list[Row]] = defaultdict(list)
    for row in body:
        questions[fold(row.cells[columns["questions"]])].append(row)
    if hints.question and fold(hints.question) in questions:
        return questions[fold(hints.question)]
    if hints.question or len(questions) > 1:
        names = listed(map(quoted, questions), 40)
        raise Unreadable(f"row {header.number}", f"pick a question with --question: {names}.")
    return body


def _read(body: Sequence[Row], columns: dict[str, int], hints: Hints) -> ParsedFile:
    parsed, names = ParsedFile("a table with a row per mark"), OptionNames()
    voters: dict[str, CastRanking] = {}
    marks: defaultdict[str, list[Mark]] = defaultdict(list)
    for row in body:
        where = f"row {row.number}"
        voter, option, cell = (row.cells[columns[role]] for role in ("voters", "options", "places"))
        if not voter:
            raise Unreadable(where, "this row does not say whose ballot it belongs to.")
        weight = read_weight(row.cells[columns["weights"]], where) if "weights" in columns else 1
        if voters.setdefault(voter, CastRanking(where, [], 1, voter, weight)).weight != weight:
            raise Unreadable(where, f"{quoted(voter)} has another weight on an earlier row.")
        if is_empty(option, hints) or is_empty(cell, hints):
            continue
        if (place := read_place(cell)) is None:
            raise Unreadable(where, f"{quoted(cell)} is not a place.")
        if not (mark := named(place, option, hints)).name or not hints.drops(option):
            marks[voter].append(mark)
    first = list(marks.values())[:SAMPLE_ROWS]
    shift = any(mark.place == 0 for ballot in first for mark in ballot)  # Counted from 0.
    sample = [[(m.place + shift, m.name) for m in ballot if m.name] for ballot in first]
    reading = Reading(list(filter(None, sample)), is_vouched=True)
    reading.check(f"row {body[0].number}", parsed.read_as, hints)
    sign = -1 if hints.best == "highest" else 1
    for voter, ballot in voters.items():
        signed = (mark._replace(place=sign * mark.place) for mark in marks[voter])
        tiers, treated = ballot_of(signed, names, hints, ballot.where)
        parsed.add(ballot._replace(tiers=tiers), treated)
    names.hand_to(parsed)
    return parsed
