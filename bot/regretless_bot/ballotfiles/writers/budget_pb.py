"""A budget vote as a Pabulib file, which `tally` counts to the same result."""

import csv
import io
from collections.abc import Mapping

from numpy import format_float_positional

from regretless import Budget
from regretless_bot.ballotfiles.formats.vote_csv import Beside, guarded
from regretless_bot.ballotfiles.writers.export import file_stem


def export_budget(
    budget: Budget, title: str, currency: str, beside: Beside, weights: Mapping[str, float]
) -> tuple[str, bytes]:
    """Projects stand in the order that breaks ties, and ballots are sorted by their content."""
    result = budget.result()
    ids = {name: number for number, name in enumerate(result.support, 1)}
    columns = {
        heading.lower(): {voter: guarded(cell) for voter, cell in cells.items()}
        for heading, cells in beside.items()
    }
    if set(weights.values()) != {1}:
        columns["weight"] = {voter: _number(weight) for voter, weight in weights.items()}
    ballots = sorted(
        [
            ",".join(map(str, sorted(ids[name] for name in budget.approved(voter)))),
            *(cells[voter] for cells in columns.values()),
        ]
        for voter in budget.voters
    )
    meta = {
        "description": guarded(title),
        "num_projects": len(ids),
        "num_votes": len(ballots),
        "budget": _number(budget.total),
        "vote_type": "approval",
        "rule": budget.rule,
        "currency": currency,
    }
    prices = budget.prices
    rows = [
        ["META"],
        ["key", "value"],
        *(entry for entry in meta.items() if entry[1]),
        ["PROJECTS"],
        ["project_id", "cost", "name", "selected"],
        *(
            [n, _number(prices[name]), guarded(name), int(name in result.funded)]
            for name, n in ids.items()
        ),
        ["VOTES"],
        ["voter_id", "vote", *columns],
        *([number, *ballot] for number, ballot in enumerate(ballots, 1)),
    ]
    csv.writer(text := io.StringIO(), delimiter=";", lineterminator="\n").writerows(rows)
    return f"{file_stem(title)}.pb", text.getvalue().encode()


def _number(amount: float) -> str:
    return format_float_positional(float(amount), trim="-")
