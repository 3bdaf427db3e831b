"""The headings of a table, which some tools spread over several rows."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from os.path import commonprefix
from typing import NamedTuple

from regretless_bot.ballotfiles.formats.typed import has_ranking_sign
from regretless_bot.ballotfiles.tables.places import read_answer, read_place
from regretless_bot.reading.tables import Row
from regretless_bot.votes.spelling import fold, tidy

MOST_TITLE_ROWS = 20
DISPLAY_ORDER = "display order"

_GRID = re.compile(r"(.*)\[(.+)\]", re.DOTALL)
_CLEAR_BALLOT = re.compile(r"(?i)Choice_\d+_\d+:(.+):(\d+):[a-z ]+ \d+:(.+):[^:]*")
_QUALTRICS_START = re.compile(r"start ?date|response ?id|v1|q\d+(?:[_ ]\d+)?")
_QUALTRICS_ENDING = re.compile(r" - (?:Rank|Selected Choice)$")
_QUALTRICS_ITEM = re.compile(r"(.{1,100}?)(?:[_ ]\d+){1,3}(?:_RANK)?", re.IGNORECASE)


class Heading(NamedTuple):
    text: str
    """As messages show it."""
    question: str | None = None
    """What it shares with the other columns of a grid."""
    label: str = ""
    """Its own part of the grid: an option or a place."""
    code: str = ""
    """A short name for the question, if the tool gives one."""


class Header(NamedTuple):
    source: str
    rows: range
    """Which of the table's rows it takes up."""
    headings: dict[int, Heading]


def possible_headers(rows: Sequence[Row]) -> Iterator[Header]:
    """From the top down. Narrow rows are titles, and one that repeats those above is a ballot."""
    starts = range(min(len(rows) - 1, MOST_TITLE_ROWS))
    for start in starts:
        for reader in (_dominion, _qualtrics, _stacked_times, _survey_monkey):
            if header := reader(rows, start):
                yield header
    for start in starts:
        cells, below = rows[start].filled(), rows[start + 1].filled()
        stands_apart = len(cells) == 1 and rows[start + 1].number > rows[start].number + 1
        is_title = (stands_apart or len(cells) < min(3, len(below))) and _is_wordy(rows[start + 1])
        above = {cell for row in rows[:start] for cell in row.cells}
        if not is_title and len(above & {*cells.values()}) < 2:
            headings = {column: _one_row(cell) for column, cell in cells.items()}
            yield Header("a table", range(start, start + 1), headings)


def _one_row(text: str) -> Heading:
    if match := _CLEAR_BALLOT.fullmatch(text):
        return _in_grid(match[1], f"{match[3]}({match[2]})")
    if match := re.fullmatch(r"([^\[]*)\[(.+)\]", text, re.DOTALL):  # Google Forms
        # The question may hold brackets of its own.
        last = _GRID.fullmatch(text)
        match = last if last and "]" not in last[2] else match
        return Heading(text, tidy(match[1]), tidy(match[2]))
    return Heading(text)


def _in_grid(question: str, label: str, code: str = "") -> Heading:
    return Heading(tidy(f"{question} [{label}]"), tidy(question), tidy(label), code)


def _is_wordy(row: Row) -> bool:
    cells = row.filled().values()
    return not any(cell.isdecimal() or has_ranking_sign(cell) or ";" in cell for cell in cells)


def _dominion(rows: Sequence[Row], start: int) -> Header | None:
    """Contests, then candidates with their ranks, then the names of the first columns."""
    if start + 2 >= len(rows) or fold(rows[start + 2].cells[0]) != "cvrnumber":
        return None
    contests, choices, names = (row.filled() for row in rows[start : start + 3])
    headings = {column: Heading(name) for column, name in names.items()}
    for column, contest in contests.items():
        question = re.sub(r"\((?:Number of positions|Vote For)[^()]*\)$", "", contest)
        headings[column] = _in_grid(question, choices.get(column, ""))
    return Header("a Dominion cast vote record", range(start, start + 3), headings)


def _qualtrics(rows: Sequence[Row], start: int) -> Header | None:
    """Codes such as Q1_2, then "Question - Option", and in a CSV a row of import ids."""
    codes, texts = rows[start].filled(), rows[start + 1].filled()
    third = rows[start + 2].filled() if start + 2 < len(rows) else {}
    has_ids = any(re.match(r"""\{["']ImportId""", cell) for cell in third.values())
    items: defaultdict[str, dict[int, str]] = defaultdict(dict)
    for column, code in codes.items():
        if column in texts and (item := _QUALTRICS_ITEM.fullmatch(code)):
            items[item[1]][column] = re.sub(r"\s[-–—]\s", " - ", texts[column].replace("\xa0", " "))
    headings = {i: Heading(texts.get(i, code), code=code) for i, code in codes.items()}
    for code, item_texts in items.items():
        if code.endswith("_DO"):  # The order in which the options were shown.
            headings |= dict.fromkeys(item_texts, Heading(DISPLAY_ORDER))
        elif len(item_texts) > 1:
            headings |= _qualtrics_grid(code, item_texts)
    starts = _QUALTRICS_START.fullmatch(fold(codes[min(codes)])) and codes.keys() == texts.keys()
    if has_ids or (starts and _shares_words(items.values())):
        return Header("a Qualtrics export", range(start, start + 2 + has_ids), headings)
    return None


def _shares_words(items: Iterable[dict[int, str]]) -> bool:
    return any(len(texts) > 1 and _shared_question(texts) for texts in items)


def _shared_question(texts: dict[int, str]) -> str:
    """With the dash after it. Both the question and an option may hold other dashes."""
    shared = commonprefix(list(texts.values()))  # noqa: RUF071
    question, dash, _ = shared.rpartition(" - " if " - " in shared else "-")
    return question + dash


def _qualtrics_grid(code: str, texts: dict[int, str]) -> dict[int, Heading]:
    shared = _shared_question(texts)
    question = shared.partition("\n")[0].rstrip(" -") or code
    return {
        column: _in_grid(question, _QUALTRICS_ENDING.sub("", text.removeprefix(shared)), code)
        for column, text in texts.items()
    }


def _stacked_times(rows: Sequence[Row], start: int) -> Header | None:
    """A date poll's month, day and time above each other, each said once for what it covers."""
    stack = list(takewhile(lambda row: not row.cells[0], rows[start : start + 4]))
    stop = start + len(stack)
    below = [cell for row in rows[stop : stop + 5] for i, cell in row.filled().items() if i]
    answers = [cell for cell in below if read_answer(cell) and not cell.isdecimal()]
    if (
        not stack[1:]
        or any(map(read_answer, stack[0].cells))
        or 2 * len(answers) <= sum(not cell[0].isdecimal() for cell in below)
    ):
        return None
    headings, parts = {0: Heading("Name")}, [""] * len(stack)
    for column in sorted({index for row in stack for index in row.filled()}):
        cells = [row.cells[column] for row in stack]
        level = next(n for n, cell in enumerate(cells) if cell)
        parts[level:] = cells[level:]
        headings[column] = Heading(tidy(" ".join(parts)))
    return Header("a table", range(start, stop), headings)


def _survey_monkey(rows: Sequence[Row], start: int) -> Header | None:
    """A question above the first of its options, and nothing under a heading that stands alone."""
    questions, labels = rows[start].filled(), rows[start + 1].filled()
    spread = any(
        column in labels and column + 1 in labels.keys() - questions for column in questions
    )
    first = min(questions)
    if not spread or first in labels or min(labels) < first:
        return None
    has_places = any(map(read_place, (*questions.values(), *labels.values())))
    wordy = _is_wordy(rows[start + 1]) and not has_places
    if not (wordy or fold(questions[first]).startswith("respondent")):
        return None
    headings, question = {}, ""
    for column in sorted({*questions, *labels}):
        question = questions.get(column, question)
        alone = column in questions and (column + 1 in questions or column + 1 not in labels)
        headings[column] = (
            Heading(question) if alone else _in_grid(question, labels.get(column, ""))
        )
    return Header("a SurveyMonkey export", range(start, start + 2), headings)
