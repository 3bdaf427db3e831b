"""The count of a Pabulib file, by the rule that it names or by one of the library's."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import accumulate
from math import floor
from typing import NamedTuple

import numpy as np

from regretless.errors import RegretlessError
from regretless.funding.election import Election, exact
from regretless.funding.equal_shares import Purchases, equal_shares, raised_shares
from regretless.funding.result import (
    EQUAL_SHARES,
    GREEDY,
    BudgetResult,
    Counted,
    Loss,
    budget_result,
    by_equal_shares,
    by_greed,
)
from regretless_bot.ballotfiles.faults import listed, quoted
from regretless_bot.ballotfiles.formats.pabulib import BudgetFile
from regretless_bot.ballotfiles.hints import Hints

AS_DECLARED = "This is the result that the file declares."
_THRESHOLD = "min_project_score_threshold"
_WITHDRAWN = 999_999_999
"""The cost by which Pabulib marks a project that could not be chosen."""
_WITH_UNSTATED_TERMS = ("greedy-custom", "greedy-exclusive")


class BudgetCount(NamedTuple):
    rule: str
    result: BudgetResult
    notes: list[str]
    as_declared: bool | None
    """None if the file declares no result."""


def _without_skipping(election: Election, order: Sequence[int]) -> Counted:
    sums = accumulate(election.prices[project] for project in order)
    return [x for x, cost in zip(order, sums, strict=True) if cost <= election.total], None


def _pabulib_shares(
    election: Election, order: Sequence[int], raises: bool = False, compares: bool = False
) -> Counted:
    """Raised shares are whole numbers here, and what is left at the end is not spent."""
    if raises and election.cost(order) <= election.total:
        return list(order), None
    share = election.total / election.voters
    raised = raised_shares(election, order, Fraction(floor(share))) if raises else None
    bought: Purchases = raised or equal_shares(election, order, share)
    if compares and _is_preferred(election, greedy := election.filled(order), bought.payments):
        return greedy, None
    return list(bought.payments), bought


def _is_preferred(election: Election, these: Collection[int], those: Collection[int]) -> bool:
    """Whether more voters get more of their projects from `these` than from `those`."""
    gains = np.zeros(len(election.weights), dtype=int)
    for project in {*these} ^ {*those}:
        gains[election.supporters[project]] += 1 if project in these else -1
    return bool(election.weights[gains > 0].sum() > election.weights[gains < 0].sum())


_RULES: dict[str, Callable[[Election, Sequence[int]], Counted]] = {
    EQUAL_SHARES: by_equal_shares,
    "equalshares": _pabulib_shares,
    "equalshares-comparison": partial(_pabulib_shares, compares=True),
    "equalshares/add1": partial(_pabulib_shares, raises=True),
    "equalshares/add1-comparison": partial(_pabulib_shares, raises=True, compares=True),
    "greedy-no-skip": _without_skipping,
    **dict.fromkeys((GREEDY, "greedy-threshold", *_WITH_UNSTATED_TERMS), by_greed),
}


def count_budget(file: BudgetFile, asked: str | None, hints: Hints) -> BudgetCount:
    left_out = [x for x, label in enumerate(file.labels()) if hints.drops(label)]
    if unmet := hints.unmet():
        raise RegretlessError(f"Nothing in the file is called {listed(map(quoted, unmet))}.")
    own = file.meta.get("rule", "").lower()
    if asked and asked != own:
        unused = [f"Its {_THRESHOLD} goes with its own rule."] if _THRESHOLD in file.meta else []
        return _count(file, asked, Fraction(), left_out, unused)
    count = partial(_count, file, least=file.number(_THRESHOLD), left_out=left_out)
    advice = f"Choose --rule {EQUAL_SHARES} or {GREEDY}."
    if own in ("", "unknown"):
        rule = EQUAL_SHARES if file.has_approvals else GREEDY
        return count(rule, notes=[f"The file does not say what its rule was. {advice}"])
    if own not in _RULES:
        raise RegretlessError(f"The file's rule, {quoted(own)}, is not known here. {advice}")
    if own.startswith("equal") and file.vote_type == "ordinal" and not asked:
        raise RegretlessError(f"{own} is counted for approvals or points, not ordinal. {advice}")
    if own == "greedy-threshold" and _THRESHOLD not in file.meta:
        raise RegretlessError(f"The file's rule is {own}, but it has no {_THRESHOLD}. {advice}")
    found = count(own, notes=[])
    if own == "equalshares" and not found.as_declared:
        note = f"{own} names several variants. Shares are raised here, and the rest is spent."
        return count(EQUAL_SHARES, notes=[note])
    if own in _WITH_UNSTATED_TERMS:
        if not found.as_declared:
            comment = f" Its comment: {file.meta['comment']}" if file.meta.get("comment") else ""
            raise RegretlessError(
                f"The file's rule, {own}, has conditions that its tables do not hold. {advice}"
                + "".join(filter(str.isprintable, comment[:600]))
            )
        found.notes.append(f"The conditions of {own} are not in the tables, and are not applied.")
    return found


def _count(
    file: BudgetFile, rule: str, least: Fraction, left_out: Collection[int], notes: list[str]
) -> BudgetCount:
    prices, names = [project.cost for project in file.projects], file.labels()
    by_shares = rule.startswith("equal")
    if by_shares and file.has_points:
        election = Election.of_points(prices, file.total, _points(file))
        notes.append("A project is worth its points to a voter, who pays in proportion to them.")
    elif by_shares or file.has_approvals:
        approved = (
            ([x for n, x in enumerate(cast.projects) if not cast.points or cast.points[n]], weight)
            for cast in file.ballots
            if (weight := cast.weight)
        )
        election = Election.of(prices, file.total, approved)
    else:
        election = Election.of(prices, file.total, (([x], n) for x, n in _scores(file).items()))
    if by_shares and file.vote_type == "ordinal":
        notes.append("Every project on a ballot counts as approved, whatever its place.")
    else:
        notes += _miscounts(file, election)

    def priority(project: int) -> tuple[int, Fraction]:
        """Under the greedy rules, Pabulib lists tied projects in the order in which they won."""
        return -election.support[project], prices[project] if by_shares else Fraction()

    low = {x for x, parts in enumerate(election.support) if 0 < parts < least * election.parts}
    out = {*left_out, *(x for x, price in enumerate(prices) if price == _WITHDRAWN > file.total)}
    result = budget_result(names, election, _RULES[rule], priority, low | out)
    lost = result.lost | {names[x]: Loss("below threshold") for x in low}
    result = replace(result, lost=lost | {names[x]: Loss("left out") for x in out})
    if rule.endswith("comparison") and result.share is None and result.lost:
        notes.append("By the rule's last step, the most approved projects are funded instead.")
    if not any(project.selected for project in file.projects):
        return BudgetCount(rule, result, notes, None)
    selected = dict(zip(names, (project.selected for project in file.projects), strict=True))
    declared = [name for name in names if selected[name] == "1"]
    is_same = tuple(declared) == result.funded
    notes += _beside_declared(result.funded, declared)
    if extra := [quoted(name) for name in names if selected[name] not in ("", "0", "1")]:
        notes.append(f"The file marks as funded outside its rule: {listed(extra)}.")
    return BudgetCount(rule, result, notes, is_same)


def _points(file: BudgetFile) -> list[tuple[dict[int, Fraction], float]]:
    default = file.number("default_score")
    unlisted = dict.fromkeys(range(len(file.projects)) if default else (), default)
    return [
        (unlisted | dict(zip(cast.projects, cast.points, strict=True)), cast.weight)
        for cast in file.ballots
        if cast.weight
    ]


def _scores(file: BudgetFile) -> dict[int, Fraction]:
    """Without points, a ranking's first place earns as many as a ballot may have places."""
    size, default = len(file.projects), file.number("default_score")
    longest = min(int(file.number("max_length")), size) or size
    places = [Fraction(points) for points in range(longest, 0, -1)]
    given = Counter(
        (project, points, cast.weight)
        for cast in file.ballots
        for project, points in zip(cast.projects, cast.points or places, strict=False)
    )
    everyone = sum(exact(w) * n for w, n in Counter(x.weight for x in file.ballots).items())
    scores = dict.fromkeys(range(size), default * everyone)
    for (project, points, weight), times in given.items():
        scores[project] += (points - default) * exact(weight) * times
    return scores


def _miscounts(file: BudgetFile, election: Election) -> Iterator[str]:
    pairs = zip(file.labels(), file.projects, election.support, strict=True)
    wrong = [
        f"{quoted(name)} ({project.score}, not {parts / election.parts:.10g})"
        for name, project, parts in pairs
        if project.score.isdecimal() and float(project.score) != parts / election.parts
    ]
    if wrong and all(ballot.weight == 1 for ballot in file.ballots):
        yield f"PROJECTS gives other totals than the ballots, which count: {listed(wrong, 3)}."


def _beside_declared(funded: Sequence[str], declared: Sequence[str]) -> Iterator[str]:
    if more := [quoted(name) for name in funded if name not in declared]:
        yield f"This differs from the file's selected column, which lacks {listed(more)}."
    if fewer := [quoted(name) for name in declared if name not in funded]:
        yield f"This differs from the file's selected column, which also has {listed(fewer)}."
    if not more and not fewer:
        yield AS_DECLARED
