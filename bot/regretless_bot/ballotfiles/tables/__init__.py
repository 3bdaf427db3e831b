"""Ballots in a table, one voter a row, as online forms and voting machines export them."""

import re
from collections.abc import Iterator, Sequence

from regretless.errors import RegretlessError
from regretless_bot.ballotfiles.formats.typed import has_ranking_sign, read_typed
from regretless_bot.ballotfiles.hints import Hints
from regretless_bot.ballotfiles.parsed import (
    ParsedFile,
    Unreadable,
    check_option_count,
    listed,
    quoted,
)
from regretless_bot.ballotfiles.tables.contents import Contents
from regretless_bot.ballotfiles.tables.headings import (
    Header,
    possible_headers,
)
from regretless_bot.ballotfiles.tables.non_voters import doubtful_voters, non_voters
from regretless_bot.ballotfiles.tables.places import speaks_of_ranking
from regretless_bot.ballotfiles.tables.questions import chosen_question, find_questions
from regretless_bot.ballotfiles.tables.rows import add_ballots
from regretless_bot.ballotfiles.tables.table import AMOUNT, Column, Question
from regretless_bot.reading.names import is_blank
from regretless_bot.reading.tables import Row
from regretless_bot.votes.spelling import fold, tidy

HEADLESS, TRANSPOSED = "headless", "transposed"


def read_form(rows: Sequence[Row], hints: Hints) -> ParsedFile:
    if not rows:
        return ParsedFile("a table")
    if hints.format == HEADLESS:
        rows = [Row(0, _missing_headings(rows)), *rows]
    if hints.format == TRANSPOSED:
        check_option_count(len(rows) - 1, f"row {rows[-1].number}")
        columns = enumerate(zip(*(row.cells for row in rows), strict=True), 1)
        rows = [Row(number, cells) for number, cells in columns if any(cells)]
    if _is_bare_rankings(rows):
        text = {row.number: "".join(row.filled().values()) for row in rows}
        return read_typed("\n".join(text.get(n + 1, "") for n in range(rows[-1].number)))
    contents = Contents(rows)
    header, question = _find_question(contents, hints)
    if strangers := non_voters(question):
        contents = Contents([row for row in rows if row.number not in strangers])
        header, question = _find_question(contents, hints)
    above = contents.rows[: header.rows.start]
    title = tidy(next(iter(above[0].filled().values()))) if above else question.title
    parsed = ParsedFile(header.source, title=title)
    question.prepare(parsed)
    _check_every_cell_is_headed(question)
    parsed.notes += [
        f"row {row.number} stands above the headings and is not counted."
        for row in above
        if sum(bool(row.cells[column.index]) for column in question.columns) > 1
    ]
    parsed.notes += [f"row {number} is a total and is not counted." for number in contents.totals]
    if strangers:
        named = listed([f"row {number} ({sign})" for number, sign in sorted(strangers.items())])
        parsed.notes.append(f"Not counted as voters: {named}.")
    if doubtful := doubtful_voters(question):
        parsed.notes.append(
            f"Counted as voters: {listed(doubtful)}. To leave one out, say "
            f"--ignore '{doubtful[0].partition(' (')[0]}'."
        )
    parsed.read_as += f" with {question.layout()}"
    taken = set(question.columns)
    others = [column for column in question.table.columns if column not in taken]
    roles = add_ballots(question, others, parsed)
    unused = [column for column in others if column not in roles.values()]
    parsed.notes += _doubts(question, unused)
    parsed.notes += _options_elsewhere(question, unused, parsed.options)
    parsed.read_as += "".join(f"; {r} in {quoted(c.heading.text)}" for r, c in roles.items())
    parsed.left_out = [f"row {row.number}" for row in above]
    parsed.left_out += [f"row {number} (the headings again)" for number in question.table.repeats]
    parsed.left_out += dict.fromkeys(
        _unused_names(question, header, {*question.columns, *roles.values()})
    )
    return parsed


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


def _is_bare_rankings(rows: Sequence[Row]) -> bool:
    if not all(len(row.filled()) == 1 for row in rows):
        return False
    return any(has_ranking_sign(*row.filled().values()) for row in rows)


def _find_question(contents: Contents, hints: Hints) -> tuple[Header, Question]:
    """Under the first headings that have ballots under them."""
    for header in possible_headers(contents.rows):
        table = contents.under(header, hints)
        if table.body and (questions := find_questions(table)):
            return header, chosen_question(questions, table)
    raise RegretlessError(
        "I found no ballots under a row of headings. Use one column per option with places in "
        "it (1, 2, 3), or columns headed '1st choice', '2nd choice' with options in them, or "
        "one ranking a line, like 'Thai > Pizza = Sushi'. For ratings, use --best highest; for "
        "places in other words, --places 'Gold > Silver'; for rows of options with no headings, "
        "--format headless; for lines like 'Al: Thai, Pizza', --format lists; for a column per "
        "voter, --format transposed."
    )


def _check_every_cell_is_headed(question: Question) -> None:
    """Anything beside the ballots without a heading suggests a row that has slipped sideways."""
    first = min(column.index for column in question.columns)
    beside = {column for column in question.table.unheaded if column > first}
    for row in question.table.body if beside else ():
        for column, cell in row.filled().items():
            if column in beside and not is_blank(cell):
                raise Unreadable(
                    f"row {row.number}",
                    f"{quoted(cell)} stands in column {column + 1}, which has no heading. A name "
                    "that holds the file's separator needs quotation marks.",
                )


def _unused_names(question: Question, header: Header, used: set[Column]) -> Iterator[str]:
    indexes = {column.index for column in used}
    asked = question.columns[0].heading.question
    for index, heading in header.headings.items():
        if index not in indexes:
            whole = heading.question and heading.question != asked
            yield quoted(heading.question or "" if whole else heading.text)
    yield from (f"column {index + 1}" for index in question.table.unheaded)


def _may_be_weights(column: Column) -> bool:
    is_numbers = all(re.fullmatch(r"[\d.,]+%?", cell) for cell in column.values)
    return is_numbers and len(column.values) > 1 and column.is_headed(AMOUNT)


def _options_elsewhere(
    question: Question, unused: list[Column], options: Sequence[str]
) -> Iterator[str]:
    """An unused column that names options may be part of the ranking."""
    names = {fold(name) for name in options if not name.isdecimal()}
    is_chosen = bool(question.table.hints.question)
    for column in unused:
        if not names & {*map(fold, column.values)} or (is_chosen and column in question.rivals):
            continue
        heading = quoted(column.heading.text)
        if question.names.options() and speaks_of_ranking(column.heading.text) and not is_chosen:
            raise Unreadable(
                question.table.where,
                f"{heading} names options, but not their place. Head it like '3rd choice' or "
                "'Last choice', or name it after --ignore.",
            )
        yield f"{heading} names options, but is not counted."


def _doubts(question: Question, unused: list[Column]) -> Iterator[str]:
    ballots = {fold(cell) for column in question.columns for cell in column.values}
    ballots -= set(map(fold, question.names.options()))  # Those have a note of their own.
    suspects = []
    for column in unused:
        alike = sum(n for cell, n in column.values.items() if fold(cell) in ballots)
        if not question.table.hints.voter_weight and _may_be_weights(column):
            yield (
                f"{quoted(column.heading.text)} is not used, so each row counts once. If it says "
                "how much a row counts, name it after --voter-weight."
            )
        elif column.index and column not in question.rivals and 2 * alike > column.values.total():
            suspects.append(quoted(column.heading.text))
    if suspects:
        yield f"These columns are not counted: {listed(suspects)}."
