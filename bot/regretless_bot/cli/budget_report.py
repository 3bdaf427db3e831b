"""What `tally` prints for a budget vote."""

import argparse
import json
import sys

from regretless.errors import RegretlessError
from regretless.funding.result import BudgetResult, Loss
from regretless_bot.ballotfiles.faults import listed, quoted
from regretless_bot.ballotfiles.formats.pabulib import BudgetFile
from regretless_bot.ballotfiles.hints import Hints
from regretless_bot.ballotfiles.tallying.budgets import count_budget
from regretless_bot.cli.ballot_files import aligned, counted, number, plain, print_lines

_RANKING_FLAGS = ("goal", "seats", "equal_ranks", "head_start", "weight", "unranked", "plot")
_TABLE_FLAGS = ("sheet", "question", "voter_weight", "places", "best")


def show_budget(file: BudgetFile, hints: Hints, options: argparse.Namespace) -> None:
    for flag in (*_RANKING_FLAGS, *_TABLE_FLAGS):
        if getattr(options, flag) not in (None, []):
            raise RegretlessError(f"--{flag.replace('_', '-')} does not apply to a budget vote.")
    labels = file.labels()
    rule, result, notes, as_declared = count_budget(file, options.rule, hints)
    for line in (f"Read as {file.read_as}.", *(f"Note: {note}" for note in file.notes)):
        print(plain(line), file=sys.stderr)
    if result.tied:
        notes.insert(0, f"The listed order broke a tie, for {listed(map(quoted, result.tied))}.")
    title = file.meta.get("description") or options.file.stem
    projects = dict(zip(labels, file.projects, strict=True))
    if options.json:
        facts = result.to_dict() | {
            "winners": [projects[label].name for label in result.funded],
            "winner_ids": [projects[label].id for label in result.funded],
            "rule": rule,
            "budget": float(file.total),
            "as_declared": as_declared,
            "title": title,
            "ballots": len(file.ballots),
            "notes": [*file.notes, *notes],
            "read_as": file.read_as,
        }
        print(json.dumps(facts, indent=2))
        return
    rows = [
        (number(support), number(float(projects[label].cost)), _fate(result, label), label)
        for label, support in result.support.items()
    ]
    is_by_points = file.has_points or (rule.startswith("greedy") and not file.has_approvals)
    share = f", with shares of {number(result.share)}" if result.share else ""
    budget = f"{number(float(file.total))} {file.meta.get('currency', '')}".strip()
    print_lines(
        f"{title}: {counted(len(file.ballots), 'ballot')}, {counted(len(labels), 'project')}",
        "",
        *aligned([("Points" if is_by_points else "Votes", "Cost", "", ""), *rows]),
        "",
        f"Rule: {rule}{share}",
        f"Funded: {'; '.join(result.funded) or 'nothing'}",
        f"Spent {number(result.spent)} of {budget}, which leaves {number(result.left)}.",
        *notes,
    )


def _fate(result: BudgetResult, label: str) -> str:
    match result.lost.get(label):
        case Loss("spent" | "too few", left=float(left)):
            return f"supporters had {number(round(left, 2))} left"
        case Loss(cause):
            return cause
    return "FUNDED"
