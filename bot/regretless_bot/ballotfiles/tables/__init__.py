"""Ballots in a table, one voter a row, as online forms and voting machines export them."""

import re
from collections.abc import Iterator, Sequence

from regretless.errors import RegretlessError
from regretless_bot.ballotfiles.faults import Unreadable, check_option_count, listed, quoted
from regretless_bot.ballotfiles.formats.typed import has_ranking_sign, read_typed
from regretless_bot.ballotfiles.hints import Hints
from regretless_bot.ballotfiles.parsed import ParsedFile
from regretless_bot.ballotfiles.tables.availability import AVAILABILITY, Poll
from regretless_bot.ballotfiles.tables.choice import find_question
from regretless_bot.ballotfiles.tables.non_voters import doubtful_voters, non_voters, totals
from regretless_bot.ballotfiles.tables.places import speaks_of_ranking
from regretless_bot.ballotfiles.tables.question import Question
from regretless_bot.ballotfiles.tables.rows import add_ballots
from regretless_bot.ballotfiles.tables.table import AMOUNT, Column
from regretless_bot.reading.tables import Row
from regretless_bot.votes.spelling import fold, tidy

HEADLESS, TRANSPOSED = "headless", "transposed"


def read_form(rows: Sequence[Row], hints: Hints) -> ParsedFile:
    if not rows:
        return ParsedFile("a table")
    if hints.format == HEADLESS:
        rows = [Row(0, _missing_headings(rows)), *rows]
    if hints.format == TRANSPOSED:
        rows = _transposed(rows)
    if all(len(row.filled()) == 1 for row in rows):
        lines = {row.number: "".join(row.filled().values()) for row in rows}
        if any(map(has_ranking_sign, lines.values())):
            return read_typed("\n".join(lines.get(n + 1, "") for n in range(rows[-1].number)))
    strangers = totals(rows)
    rows = [row for row in rows if row.number not in strangers]
    question, rivals = find_question(rows, hints)
    if hints.format == AVAILABILITY and isinstance(question, Poll) and question.has_times_in_rows():
        question, rivals = find_question(rows := _transposed(rows), hints)
    if more := non_voters(question):
        rows, strangers = [row for row in rows if row.number not in more], strangers | more
        question, rivals = find_question(rows, hints)
    table = question.table
    above = rows[: table.header.rows.start]
    title = tidy(next(iter(above[0].filled().values()))) if above else question.title
    parsed = ParsedFile(f"{table.header.source} with {question.layout()}", title=title)
    question.reading.check(table.where, question.layout(), hints)
    question.prepare(parsed)
    _check_every_cell_is_headed(question)
    parsed.notes += _odd_rows(question, above, strangers)
    used = {*question.columns, *add_ballots(question, parsed)}
    unused = [column for column in table.columns if column not in used]
    parsed.notes += _odd_columns(question, unused, rivals)
    parsed.left_out = [f"row {row.number}" for row in above]
    parsed.left_out += [f"row {row.number} (the headings again)" for row in table.repeats]
    parsed.left_out += dict.fromkeys(_unused_names(question, {column.index for column in used}))
    return parsed


def _transposed(rows: Sequence[Row]) -> list[Row]:
    check_option_count(len(rows) - 1, f"row {rows[-1].number}")
    columns = enumerate(zip(*(row.cells for row in rows), strict=True), 1)
    return [Row(number, cells) for number, cells in columns if any(cells)]


def _missing_headings(rows: Sequence[Row]) -> list[str]:
    """A first column that names no option of the others may hold the voters."""
    headings = [f"Choice {n}" for n, _ in enumerate(rows[0].cells, 1)]
    firsts = {fold(row.cells[0]): row for row in reversed(rows)}
    others = {fold(cell) for row in rows for index, cell in row.filled().items() if index}
    for first, row in firsts.items():
        if first not in others and first.partition(":")[2].strip() in others:
            cause = f"{quoted(row.cells[0])} looks like a voter and an option. Say --format lists."
            raise Unreadable(f"row {row.number}", cause)
    if not others.isdisjoint(firsts) or len(others) < 2:
        return headings
    if all(map(str.isdecimal, firsts)) and not all(map(str.isdecimal, others)):
        raise RegretlessError(
            "the first column holds numbers and the others names. Add a row of headings: "
            "'Count' or 'ID', then '1st choice', '2nd choice' and so on."
        )
    return ["Name", *headings[:-1]] if len(firsts) == len(rows) > 2 else headings


def _check_every_cell_is_headed(question: Question) -> None:
    """Anything beside the ballots without a heading suggests a row that has slipped sideways."""
    first = min(column.index for column in question.columns)
    for index, cells in question.table.unheaded.items():
        if index > first:
            row = next(row for row in question.table.body if row.cells[index] in cells)
            raise Unreadable(
                f"row {row.number}",
                f"{quoted(row.cells[index])} stands in column {index + 1}, which has no heading. "
                "A name that holds the file's separator needs quotation marks.",
            )


def _odd_rows(question: Question, above: Sequence[Row], strangers: dict[int, str]) -> Iterator[str]:
    for row in above:
        if sum(bool(row.cells[column.index]) for column in question.columns) > 1:
            yield f"row {row.number} stands above the headings and is not counted."
    if strangers:
        named = listed([f"row {number} ({sign})" for number, sign in sorted(strangers.items())])
        yield f"Not counted as voters: {named}."
    if doubtful := doubtful_voters(question):
        named = listed([f"row {number} ({sign})" for number, sign in sorted(doubtful.items())])
        yield f"Counted as voters: {named}. To leave one out, say --ignore 'row {min(doubtful)}'."


def _odd_columns(question: Question, unused: list[Column], rivals: set[Column]) -> Iterator[str]:
    """An unused column may hold weights, or be part of the ranking."""
    hints = question.table.hints
    names = {fold(name) for name in question.names.options() if not name.isdecimal()}
    answers = {fold(cell) for column in question.columns for cell in column.values}
    suspects = []
    for column in unused:
        heading, cells = quoted(column.heading.text), column.values
        is_numbers = len(cells) > 1 and all(re.fullmatch(r"[\d.,]+%?", cell) for cell in cells)
        alike = sum(times for cell, times in cells.items() if fold(cell) in answers)
        if is_numbers and column.is_headed(AMOUNT) and not hints.voter_weight:
            yield (
                f"{heading} is not used, so each row counts once. If it says how much a row "
                "counts, name it after --voter-weight."
            )
        elif names & {*map(fold, cells)} and not (hints.question and column in rivals):
            if speaks_of_ranking(column.heading.text) and not (question.options or hints.question):
                raise Unreadable(
                    question.table.where,
                    f"{heading} names options, but not their place. Head it like '3rd choice' or "
                    "'Last choice', or name it after --ignore.",
                )
            yield f"{heading} names options, but is not counted."
        elif column.index and column not in rivals and 2 * alike > cells.total():
            suspects.append(heading)
    if suspects:
        yield f"These columns are not counted: {listed(suspects)}."


def _unused_names(question: Question, used: set[int]) -> Iterator[str]:
    asked = question.columns[0].heading.question
    for index, heading in question.table.header.headings.items():
        if index not in used:
            is_other_question = heading.question and heading.question != asked
            yield quoted(heading.question or "" if is_other_question else heading.text)
    yield from (f"column {index + 1}" for index in question.table.unheaded)
