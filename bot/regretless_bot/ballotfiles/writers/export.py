"""A closed vote's ballots as files to take away, without names and in shuffled order."""

import random
import re
from dataclasses import replace
from typing import Literal

import numpy as np

from regretless import Vote
from regretless.aggregation.rankings import stacked
from regretless.rule import Rule
from regretless.rules.scoring import ScoringRule
from regretless_bot.ballotfiles.formats.blt import write_blt
from regretless_bot.ballotfiles.formats.export_record import record_of
from regretless_bot.ballotfiles.formats.preflib import write_preflib
from regretless_bot.ballotfiles.formats.vote_csv import (
    Beside,
    ExportedTerms,
    ExportedVote,
    write_vote,
)

ExportFormat = Literal["preflib", "blt"]

_LONGEST_STEM = 40


def export_files(
    vote: Vote,
    title: str,
    seed: int,
    format: ExportFormat = "preflib",
    tie_break: str = "",
    chosen: tuple[str, ...] = (),
    tied: tuple[str, ...] = (),
    beside: Beside | None = None,
) -> list[tuple[str, bytes]]:
    """The name and content of a CSV, which holds the whole vote, and of a file in `format`.

    Both list the options in the order that breaks ties within a count. After a tie, both record
    any `tie_break`, all that is `chosen`, and those that are still `tied`.
    """
    ballots, beside = {voter: vote.ballot(voter) for voter in vote.voters}, beside or {}

    def content(voter: str) -> tuple[tuple[int, ...], int, float, list[str]]:
        order, weight = ballots[voter]
        return order.rows, order.aside, weight, [cells[voter] for cells in beside.values()]

    # Sorted by content first, so that not even a known seed leads back to the voters.
    voters = sorted(ballots, key=content)
    random.Random(seed).shuffle(voters)
    orders = [ballots[voter][0] for voter in voters]
    weights = {str(n): w for n, voter in enumerate(voters, 1) if (w := ballots[voter][1]) != 1}
    columns = {
        heading: {str(number): cells[voter] for number, voter in enumerate(voters, 1)}
        for heading, cells in beside.items()
    }
    stem = file_stem(title)
    numbered = {str(number): order for number, order in enumerate(orders, 1)}
    terms = _terms(vote.rule, vote.goal.name, vote.options)
    terms = replace(terms, tie_break=tie_break, chosen=chosen, tied=tied)
    table = write_vote(ExportedVote(title, vote.options, terms, numbered, weights, columns))

    tops = [order.top() for order in orders]
    kept = stacked(vote.options, tops, "below")
    cut = sum(not np.array_equal(top, o.at_least) for top, o in zip(kept, orders, strict=True))
    lost = []
    if cut:
        lost.append(
            f"{cut} of {len(orders)} ballots hold comparisons that this format cannot express, "
            "so only their known top places are here."
        )
    if weights or terms.head_start or terms.weight:
        lost.append("The vote's weights and head starts are not here.")
    if lost:
        lost.append(f"The result may differ from the vote's, which {stem}.csv repeats.")
    record = record_of(terms, vote.options, " ".join(lost))
    if format == "blt":
        # Not every counting program takes comments, so the record stands in the title.
        blt = write_blt(f"{title} {record}", vote.options, tops, seats=vote.goal.top or 1)
        return [(f"{stem}.csv", table), (f"{stem}.blt", blt)]
    preflib = write_preflib(stem, title, vote.options, tops, record, is_whole=not lost)
    return [(f"{stem}.csv", table), preflib]


def file_stem(title: str) -> str:
    return re.sub(r"[\W_]+", "-", title.lower())[:_LONGEST_STEM].strip("-") or "ballots"


def _terms(rule: Rule, goal: str, options: tuple[str, ...]) -> ExportedTerms:
    if not isinstance(rule, ScoringRule):
        return ExportedTerms(rule.name, goal)
    return ExportedTerms(
        rule.points.tolist() if rule.name == "points" else rule.name,
        goal,
        dict(zip(options, rule.head_start.tolist(), strict=True)) if rule.head_start.any() else {},
        dict(zip(options, rule.weight.tolist(), strict=True)) if (rule.weight != 1).any() else {},
    )
