"""The questions of a table, and which of them to read."""

from regretless_bot.ballotfiles.parsed import Unreadable, listed, quoted
from regretless_bot.ballotfiles.tables.by_mark import find_by_mark
from regretless_bot.ballotfiles.tables.by_place import find_by_place
from regretless_bot.ballotfiles.tables.in_one_cell import find_in_one_cell
from regretless_bot.ballotfiles.tables.option_columns import find_grids, find_plain
from regretless_bot.ballotfiles.tables.table import (
    COUNT,
    IDENTIFIER,
    VOTER,
    Question,
    Table,
)
from regretless_bot.votes.spelling import fold

# Each sees the columns that those before it have left.
_FINDERS = (find_by_mark, find_by_place, find_grids, find_in_one_cell, find_plain)


def find_questions(table: Table) -> list[Question]:
    free = [c for c in table.columns if not any(map(c.is_headed, (VOTER, COUNT, IDENTIFIER)))]
    free = [column for column in free if not table.hints.gives_weights(column.heading.text)]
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
    return sorted(questions, key=lambda question: min(c.index for c in question.columns))


def chosen_question(questions: list[Question], table: Table) -> Question:
    if wanted := table.hints.question:
        matches = _matching(questions, fold(wanted))
        trouble = f"{len(matches) or 'no'} questions match {quoted(wanted)}"
    else:
        matches = [question for question in questions if question.is_likely()]
        spread = [question for question in questions if len(question.columns) > 1]
        if all(len(question.columns) == 1 for question in matches):
            # A list in one cell may be ticked boxes, so it does not outweigh a ranking with ties.
            matches += [question for question in spread if question.is_possible()]
        matches = matches or spread or questions
        trouble = "there are several questions"
    if len(matches) == 1:
        matches[0].rivals = {column for question in questions for column in question.columns}
        return matches[0]
    offered = [
        f"{questions.index(q) + 1}. {quoted(q.name())}"
        for q in questions
        if q in matches or not matches
    ]
    raise Unreadable(
        table.where,
        f"{trouble}. Pick one with --question, by its number or some of its words: "
        f"{listed(offered, 40)}.",
    )


def _matching(questions: list[Question], wanted: str) -> list[Question]:
    by_number = {str(number): [question] for number, question in enumerate(questions, 1)}
    exact = [q for q in questions if wanted in map(fold, (q.name(), q.columns[0].heading.code))]
    partly = [
        question
        for question in questions
        if wanted in fold(question.name())
        or any(wanted in fold(column.heading.text) for column in question.columns)
    ]
    return by_number.get(wanted) or exact or partly
