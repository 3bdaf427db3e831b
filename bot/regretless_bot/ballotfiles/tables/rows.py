"""A table's rows as ballots, with who cast each, how many did, and with what weight."""

from collections import Counter

from regretless.orders import Tiers
from regretless_bot.ballotfiles.parsed import (
    REPEATED,
    CastRanking,
    ParsedFile,
    Unreadable,
    listed,
    quoted,
    read_count,
    read_weight,
)
from regretless_bot.ballotfiles.tables.table import (
    COUNT,
    VOTER,
    WEIGHT,
    Answers,
    Column,
    Question,
    Table,
)
from regretless_bot.votes.spelling import fold

_NAMELESS = "anonymous"  # As Microsoft Forms fills its Email column.


def add_ballots(question: Question, others: list[Column], parsed: ParsedFile) -> dict[str, Column]:
    """Returns those of the `others` that were used, by what they hold."""
    body = question.table.body
    copies, known = Counter(question.answers), dict[Answers, tuple[Tiers, list[str]]]()
    for row, answers in zip(body, question.answers, strict=True):
        if answers not in known:
            question.names.copies = copies[answers]
            known[answers] = question.ballot(answers, f"row {row.number}")
    question.names.copies = 1
    ballots = [known[answers] for answers in question.answers]
    voters = [column for column in others if column.is_headed(VOTER)]
    voter = min(voters, key=lambda column: "name" not in fold(column.heading.text), default=None)
    named = [c for c in others if question.table.hints.gives_weights(c.heading.text)]
    weight = _only(named or [c for c in others if c.is_headed(WEIGHT) and c.values], question.table)
    count = _only([c for c in others if c != weight and _holds_counts(c, question)], question.table)
    if weight:
        _check_one_unit(weight, question.table)
    lengths = [str(sum(map(len, tiers))) for tiers, _ in ballots] if count else []
    if count and len(set(lengths)) > 3:
        agree = sum(row.cells[count.index] == n for row, n in zip(body, lengths, strict=True))
        if agree >= 0.9 * len(body):
            parsed.notes.append(
                f"{quoted(count.heading.text)} says how many options each row ranks, so it is not "
                "read as a number of voters."
            )
            count = None
    for row, (tiers, treated) in zip(body, ballots, strict=True):
        where, cells, ranks = f"row {row.number}", row.cells, any(tiers)
        counted = count and (ranks or cells[count.index].isdecimal())
        ranking = CastRanking(
            where,
            tiers,
            read_count(cells[count.index], where) if count and counted else 1,
            cells[voter.index] if voter and cells[voter.index] != _NAMELESS else "",
            read_weight(cells[weight.index], where) if weight and ranks else 1,
        )
        if question.last and (last := question.named_last(row)):
            if any(last[0] in tier for tier in tiers):
                treated = [*treated, REPEATED]
            else:
                ranking = ranking._replace(last=last)
        parsed.add(ranking, treated)
    if not parsed.options:
        parsed.options = question.names.options()
        parsed.notes += question.names.likely_typos(parsed.cast)
    roles = {"voters": voter, "counts": count, "weights": weight, "last places": question.last}
    return {role: column for role, column in roles.items() if column}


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
