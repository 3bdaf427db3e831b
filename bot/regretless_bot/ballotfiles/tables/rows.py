"""A table's rows as ballots, with who cast each, how many did, and with what weight."""

from collections import Counter

from regretless.orders import Tiers
from regretless_bot.ballotfiles.amounts import read_count, read_weight
from regretless_bot.ballotfiles.faults import Unreadable, listed, quoted
from regretless_bot.ballotfiles.parsed import CastRanking, ParsedFile
from regretless_bot.ballotfiles.tables.question import Answers, Question
from regretless_bot.ballotfiles.tables.table import COUNT, VOTER, WEIGHT, Column, Table
from regretless_bot.votes.spelling import fold

_NAMELESS = "anonymous"  # As Microsoft Forms fills its Email column.


def add_ballots(question: Question, parsed: ParsedFile) -> list[Column]:
    """Returns the columns that were used beside the question's own."""
    table, ballots = question.table, _ballots(question)
    others = [column for column in table.columns if column not in question.columns]
    voters = [column for column in others if column.is_headed(VOTER)]
    voter = min(voters, key=lambda column: "name" not in fold(column.heading.text), default=None)
    named = [column for column in others if table.hints.gives_weights(column.heading.text)]
    weight = _only(named or [c for c in others if c.is_headed(WEIGHT) and c.values], table)
    count = _only([c for c in others if c != weight and _holds_counts(c, question)], table)
    if weight:
        _check_one_unit(weight, table)
    if count and len(set(lengths := [str(sum(map(len, tiers))) for tiers, _ in ballots])) > 3:
        agree = sum(row.cells[count.index] == n for row, n in zip(table.body, lengths, strict=True))
        if agree >= 0.9 * len(table.body):
            parsed.notes.append(
                f"{quoted(count.heading.text)} says how many options each row ranks, so it is not "
                "read as a number of voters."
            )
            count = None
    for row, (tiers, treated) in zip(table.body, ballots, strict=True):
        where, cells, ranks = f"row {row.number}", row.cells, any(tiers)
        counted = count and (ranks or cells[count.index].isdecimal())
        ranking = CastRanking(
            where,
            tiers,
            read_count(cells[count.index], where) if count and counted else 1,
            cells[voter.index] if voter and cells[voter.index] != _NAMELESS else "",
            read_weight(cells[weight.index], where) if weight and ranks else 1,
        )
        parsed.add(question.completed(ranking, row), treated)
    question.names.hand_to(parsed, declared=len(question.options))
    roles = {"voters": voter, "counts": count, "weights": weight, "last places": question.last}
    parsed.read_as += "".join(f"; {r} in {quoted(c.heading.text)}" for r, c in roles.items() if c)
    return list(filter(None, roles.values()))


def _ballots(question: Question) -> list[tuple[Tiers, list[str]]]:
    """For each row. Equal rows are read once."""
    where, rows = question.table.where, list(question.answers())
    for number, name in enumerate(question.options):
        if not name:
            raise Unreadable(where, f"one of {question.column_names()} names no option.")
        if question.names.number(name, where) != number:
            raise Unreadable(where, f"two columns are headed {quoted(name)}.")
    copies, known = Counter(rows), dict[Answers, tuple[Tiers, list[str]]]()
    for row, answers in zip(question.table.body, rows, strict=True):
        if answers not in known:
            question.names.copies = copies[answers]
            known[answers] = question.ballot(answers, f"row {row.number}")
    question.names.copies = 1
    return [known[answers] for answers in rows]


def _holds_counts(column: Column, question: Question) -> bool:
    if column.heading.text != "#":
        return column.is_headed(COUNT)
    # pref_voting puts its counts under "#", after the options. Others number their rows there.
    cells = [row.cells[column.index].removesuffix(".0") for row in question.table.body]
    if cells == [str(number + 1) for number in range(len(cells))]:
        return False
    stands_after = column.index > question.columns[-1].index
    return all(map(str.isdecimal, cells)) and (stands_after or len(set(cells)) < len(cells))


def _check_one_unit(weights: Column, table: Table) -> None:
    """Beside 60%, a 40 may be 40% or 4,000%."""
    if not (percent := next((cell for cell in weights.values if cell.endswith("%")), None)):
        return
    for row in table.body:
        where, cell = f"row {row.number}", row.cells[weights.index]
        if cell[-1:].isdecimal() and read_weight(cell, where) > 1:
            raise Unreadable(
                where,
                f"the weight {quoted(cell)} has no % sign, but {quoted(percent)} has. Write all "
                "the weights in one way.",
            )


def _only(columns: list[Column], table: Table) -> Column | None:
    if len(columns) > 1:
        headings = listed([quoted(column.heading.text) for column in columns])
        raise Unreadable(table.where, f"{headings} seem to say the same. Name one after --ignore.")
    return columns[0] if columns else None
