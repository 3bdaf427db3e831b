"""The questions of a table, and which of them to read."""

from collections.abc import Sequence

from regretless.errors import RegretlessError
from regretless_bot.ballotfiles.faults import Unreadable, listed, quoted
from regretless_bot.ballotfiles.hints import Hints
from regretless_bot.ballotfiles.tables.availability import AVAILABILITY, find_poll, is_export
from regretless_bot.ballotfiles.tables.by_mark import find_by_mark
from regretless_bot.ballotfiles.tables.by_place import find_by_place
from regretless_bot.ballotfiles.tables.in_one_cell import find_in_one_cell
from regretless_bot.ballotfiles.tables.option_columns import find_grids, find_plain
from regretless_bot.ballotfiles.tables.question import Question
from regretless_bot.ballotfiles.tables.table import (
    COUNT,
    IDENTIFIER,
    VOTER,
    Column,
    Table,
    possible_tables,
)
from regretless_bot.reading.tables import Row
from regretless_bot.votes.spelling import fold

# Each sees the columns that those before it have left.
_FINDERS = (find_by_mark, find_by_place, find_grids, find_in_one_cell, find_plain)


def find_question(rows: Sequence[Row], hints: Hints) -> tuple[Question, set[Column]]:
    """Under the first headings that have ballots under them, with all its rivals' columns."""
    for table in possible_tables(rows, hints):
        if questions := _questions(table):
            return _chosen(questions, table), {c for rival in questions for c in rival.columns}
    raise RegretlessError(
        "no layout fits: I found no ballots under a row of headings. Use one column per option "
        "with places in it (1, 2, 3), or columns headed '1st choice', '2nd choice' with options "
        "in them, or one ranking a line, like 'Thai > Pizza = Sushi'. For ratings, use --best "
        "highest; for places in other words, --places 'Gold > Silver'; for rows of options with "
        "no headings, --format headless; for lines like 'Al: Thai, Pizza', --format lists; for a "
        "column per voter, --format transposed; for who can come when, --format availability."
    )


def _questions(table: Table) -> list[Question]:
    hints = table.hints
    free = [column for column in table.columns if not column.is_headed(VOTER, COUNT, IDENTIFIER)]
    free = [column for column in free if not hints.gives_weights(column.heading.text)]
    poll = find_poll(table, free)
    if hints.format == AVAILABILITY or (poll and is_export(table)):
        return [poll] if poll else []
    questions: list[Question] = []
    for finder in _FINDERS:
        found = list(finder(table, free))
        if finder is find_plain and (likely := [q for q in questions if q.is_likely()]):
            # Any survey has a few columns of small numbers.
            in_one_cell = all(len(question.columns) == 1 for question in likely)
            found = [q for q in found if q.is_likely() or (in_one_cell and q.is_possible())]
        taken = {column for question in found for column in question.columns}
        free = [column for column in free if column not in taken]
        questions += found
    questions = questions or list(find_by_place(table, free, fewest=1))
    # Any survey has a few columns of yes and no, too. And 6:00 and 6:30 are no places.
    marked = set(poll.columns if poll else ())
    is_ranked = any(q.is_vouched or not marked.issuperset(q.columns) for q in questions)
    if poll and not (is_ranked or hints.question):
        return [poll]
    return sorted(questions, key=lambda question: min(c.index for c in question.columns))


def _chosen(questions: list[Question], table: Table) -> Question:
    if wanted := table.hints.question:
        matches = _matching(questions, fold(wanted))
        trouble = f"{len(matches) or 'no'} questions match {quoted(wanted)}. Pick one"
    else:
        matches = [question for question in questions if question.is_likely()]
        spread = [question for question in questions if len(question.columns) > 1]
        if all(len(question.columns) == 1 for question in matches):
            # A list in one cell may be ticked boxes, so it does not outweigh a ranking with ties.
            matches += [question for question in spread if question.is_possible()]
        matches = matches or spread or questions
        trouble = "there are several questions. Pick one"
        if not any(question.fits() for question in matches):
            trouble = "no layout fits. If one of these is a ranking all the same, pick it"
    if len(matches) == 1:
        return matches[0]
    offered = (f"{questions.index(q) + 1}. {quoted(q.name())}" for q in matches or questions)
    raise Unreadable(
        table.where,
        f"{trouble} with --question, by its number or some of its words: {listed(offered, 40)}.",
    )


def _matching(questions: list[Question], wanted: str) -> list[Question]:
    by_number = {str(number): [question] for number, question in enumerate(questions, 1)}
    exact = [q for q in questions if wanted in map(fold, (q.name(), q.columns[0].heading.code))]
    texts = {q: [q.name(), *(column.heading.text for column in q.columns)] for q in questions}
    partly = [q for q in questions if any(wanted in fold(text) for text in texts[q])]
    return by_number.get(wanted) or exact or partly
