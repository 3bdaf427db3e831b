"""Ballot files, pandas frames and pref_voting profiles as votes, and a result as a picture.

Each reader raises `RegretlessError` for what it cannot read, and issues a `ReadingWarning` if it
left something out or has doubts. Neither pandas nor pref_voting is imported.
"""

import inspect
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np

from regretless import MAX_VOTERS, RegretlessError, Result, Vote
from regretless.availability.result import AvailabilityResult
from regretless.funding.result import BUDGET_RULES, BudgetResult
from regretless.orders import Order
from regretless.result import result_of
from regretless.rule import CountedRule, RuleSpec
from regretless_bot.ballotfiles import ballots as files
from regretless_bot.ballotfiles.formats.pabulib import BudgetFile
from regretless_bot.ballotfiles.hints import Hints
from regretless_bot.ballotfiles.objects import parse_profile, rows_of_frame
from regretless_bot.ballotfiles.tallying.budgets import AS_DECLARED, count_budget
from regretless_bot.ballotfiles.tallying.counts import count_file
from regretless_bot.ballotfiles.tallying.polls import count_poll
from regretless_bot.ballotfiles.tallying.terms import (
    chosen_goal,
    chosen_rule,
    goal_of_seats,
    own_goal,
    unfilled_seats,
    unless_overruled,
)
from regretless_bot.ballotfiles.tallying.ties import as_broken

__all__ = [
    "Picture",
    "ReadVote",
    "ReadingWarning",
    "chart",
    "read_file",
    "read_frame",
    "read_profile",
    "tally_file",
]


class ReadingWarning(UserWarning):
    """Part of the input was left out, treated specially or is in doubt."""


class ReadVote(Vote):
    """A `Vote` that holds the ballots read, and says how they were read.

    `title` and `seats` are the file's, if it has them. `notes` holds the lines that `regretless
    tally` prints about it: the format, the columns used, what was left out, and any doubts.
    """

    title: str = ""
    seats: int | None = None
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class Picture:
    """A chart as `png` bytes, which a notebook shows. `caption` has the names it could not draw."""

    png: bytes
    caption: str

    def _repr_png_(self) -> bytes:
        return self.png

    def __repr__(self) -> str:
        return f"<Picture: {self.caption}>" if self.caption else "<Picture>"


def read_file(path: str | Path, **settings: Any) -> ReadVote:
    """A vote with the ballots of the file at `path`, in any format that `regretless tally` reads.

    `settings` are `Vote`'s own, such as `rule` and `goal`, and those named like the command's
    flags: `seats`, `unranked`, `format`, `sheet`, `question`, `options` and `ignore` (lists),
    `places`, `best`, `overvote` and `voter_weight` (a column's heading).
    """
    return _vote(files.read_ballots(path, *_take_reading_settings(settings)), settings)


def read_frame(frame: Any, **settings: Any) -> ReadVote:
    """A vote with the ballots of a pandas `frame`, laid out like any table that `read_file` reads.

    An index of names names the voters. `settings` are as for `read_file`.
    """
    unranked, hints = _take_reading_settings(settings)
    return _vote(files.from_rows(rows_of_frame(frame, hints), "", unranked, hints), settings)


def read_profile(profile: Any, **settings: Any) -> ReadVote:
    """A vote with the ballots of a pref_voting `Profile` or `ProfileWithTies`.

    The options are named by its `cmap`. `settings` are as for `read_file`.
    """
    reading = _take_reading_settings(settings)
    return _vote(files.from_parsed(parse_profile(profile), "", *reading), settings)


def tally_file(
    path: str | Path, rule: RuleSpec | None = None, goal: str | None = None, **settings: Any
) -> Result | AvailabilityResult | BudgetResult:
    """The result of the file at `path`, which may have more voters than a `Vote` can hold.

    `rule` and `goal` are as for `Vote`, and `settings` say how to read it, as for `read_file`.
    The result is that of `regretless tally`, whose `--equal-ranks` is the setting `equal_ranks`.
    So a Pabulib file gives a `BudgetResult`, unless `rule` is one that ranks.
    """
    unranked, hints = _take_reading_settings(settings)
    equal_ranks = settings.pop("equal_ranks", None)
    _check_known(settings, ["rule", "goal", "equal_ranks"])
    settings |= {"rule": rule, "goal": goal}
    file = files.Opened.at(Path(path))
    if rule is None or (isinstance(rule, str) and rule in BUDGET_RULES):
        if budget := files.budget_in(file, hints):
            unfit = {"goal": goal, "seats": settings.get("seats"), "equal_ranks": equal_ranks}
            return _spent(budget, rule, hints, unfit | {"unranked": unranked})
        if rule:
            raise RegretlessError(f"{rule} needs costs and a budget, as a .pb file has.")
    ballots = _with_seats(files.ballots_in(file, unranked, hints), settings)
    _warn(ballots, stacklevel=3)
    if ballots.is_date_poll() and not (settings or equal_ranks):
        return count_poll(ballots)[0]
    parsed = chosen_rule(ballots, settings.get("rule"))
    aim = chosen_goal(ballots, parsed, settings.get("goal"))
    if isinstance(parsed, CountedRule):
        result = count_file(ballots, parsed, aim, unranked, equal_ranks).result
    elif equal_ranks:
        raise RegretlessError(f"equal_ranks does not apply to {parsed.name}.")
    else:
        result = result_of(ballots.profile_under(parsed), parsed, aim)
    return as_broken(result, ballots, parsed, aim)[0]


def _spent(file: BudgetFile, rule: str | None, hints: Hints, unfit: dict[str, Any]) -> BudgetResult:
    if given := [name for name, value in unfit.items() if value is not None]:
        raise RegretlessError(f"{given[0]} does not apply to a budget vote.")
    count = count_budget(file, rule, hints)
    if notes := [*file.notes, *(note for note in count.notes if note != AS_DECLARED)]:
        warnings.warn("\n".join(notes), ReadingWarning, stacklevel=3)
    return count.result


def chart(result: Result | AvailabilityResult, title: str = "") -> Picture:
    """A picture of `result` under `title`: scores and their ranges, a count, or who can come."""
    if not isinstance(result, Result | AvailabilityResult):
        raise RegretlessError(f"Give a result, as from vote.result(). Got {type(result).__name__}.")
    from regretless_bot.charts.result import result_chart  # Slow to load.

    drawn = result_chart(result, title)
    return Picture(drawn.png, drawn.legend)


def _take_reading_settings(settings: dict[str, Any]) -> tuple[str | None, Hints]:
    given = {f.name: settings.pop(f.name) for f in fields(Hints) if f.init and f.name in settings}
    for name in given.keys() & {"options", "ignore"}:
        given[name] = [given[name]] if isinstance(given[name], str) else list(map(str, given[name]))
    for name in given.keys() & {"question", "sheet"}:
        given[name] = None if given[name] is None else str(given[name])
    if isinstance(given.get("places"), list | tuple):
        given["places"] = " > ".join(map(str, given["places"]))
    return settings.pop("unranked", None), Hints(**given)


def _check_known(settings: dict[str, Any], own: Sequence[str]) -> None:
    known = sorted({*own, "seats", "unranked", *(f.name for f in fields(Hints) if f.init)})
    if unknown := [name for name in settings if name not in known]:
        raise RegretlessError(
            f"There is no setting {unknown[0]!r}. The settings are {', '.join(known)}."
        )


def _with_seats(ballots: files.BallotFile, settings: dict[str, Any]) -> files.BallotFile:
    """Turns the setting `seats` into a rule and a goal, or notes that the file's go unfilled."""
    for name in [name for name in ("rule", "goal") if settings.get(name) is None]:
        settings.pop(name, None)
    ballots = unless_overruled(ballots, *map(settings.get, ("goal", "head_start", "weight")))
    if (seats := settings.pop("seats", None)) is None:
        rule = chosen_rule(ballots, settings.get("rule"))
        unfilled = unfilled_seats(ballots, rule.name, settings.get("goal"))
        return replace(ballots, notes=[*ballots.notes, *unfilled])
    if "goal" in settings:
        raise RegretlessError("Give either seats or a goal.")
    if not isinstance(seats, int | np.integer):
        raise RegretlessError(f"seats must be a whole number. Got {seats!r}.")
    rule = chosen_rule(ballots, settings.setdefault("rule", "proportional"))
    settings["goal"] = goal_of_seats(ballots, rule, int(seats))
    return ballots


def _vote(ballots: files.BallotFile, settings: dict[str, Any]) -> ReadVote:
    _check_known(settings, list(inspect.signature(Vote).parameters))
    ballots = _with_seats(ballots, settings)
    counts = ballots.counts.tolist()
    if sum(counts) > MAX_VOTERS:
        raise RegretlessError(
            f"A vote can have at most {MAX_VOTERS:,} voters, and there are "
            f"{sum(counts):,}. tally_file() gives the result of a larger file."
        )
    terms = ballots.terms
    own: dict[str, Any] = {}
    if "goal" not in settings:  # The file's own can be for more options than are left.
        goal = own_goal(ballots, chosen_rule(ballots, settings.get("rule")))
        own = {"goal": goal.name, "fit": True}
    if "rule" not in settings:  # An exported vote's head starts and weights go with its rule.
        own |= {"rule": terms.rule, "head_start": terms.head_start, "weight": terms.weight}
    vote = ReadVote(ballots.options, **(own | settings))
    rows = zip(_voter_names(ballots, counts), ballots.at_least, ballots.weights, strict=True)
    for row, (names, order, weight) in enumerate(rows):
        aside = [] if ballots.aside is None else list(compress(ballots.options, ballots.aside[row]))
        statements = list(_statements(Order.of(order), ballots.options))
        for name in names:
            vote.add_voter(name, float(weight))
            for ranking, rest in statements:
                vote.tell(name, ranking, rest)
            if aside and vote.rule.no_opinion:
                vote.abstain(name, aside)
    vote.title, vote.seats, vote.notes = ballots.title, ballots.seats, ballots.account()
    _warn(ballots, stacklevel=4)
    return vote


def _statements(order: Order, options: Sequence[str]) -> Iterator[tuple[list[set[str]], str]]:
    """Arguments of `Vote.tell` that add up to the order: its top places, then any other pairs."""
    top = order.top()
    if top:
        yield [{options[option] for option in tier} for tier in top], "below"
    rest = order.at_least.copy()
    rest[[option for tier in top for option in tier]] = False
    implied = order.above.astype(np.float32) @ order.above > 0
    for a, b in np.argwhere(rest & ~implied).tolist():
        if order.above[a, b]:
            yield [{options[a]}, {options[b]}], "unknown"
        elif a < b:
            yield [{options[a], options[b]}], "unknown"


def _voter_names(ballots: files.BallotFile, counts: list[int]) -> list[list[str]]:
    """For each row: "Ann" if the file tells everyone apart, and else "row 2" or "line 3 #1"."""
    given = [cast.voter for cast in ballots.cast or ()]
    if all(given) and len(set(given)) == sum(counts):
        return [[name] for name in given]
    uses: Counter[str] = Counter()
    names = []
    for source, count in zip(ballots.sources, counts, strict=True):
        numbers = range(uses[source] + 1, uses[source] + count + 1)
        uses[source] += count
        names.append([source] if uses[source] == 1 else [f"{source} #{n}" for n in numbers])
    return names


def _warn(ballots: files.BallotFile, stacklevel: int) -> None:
    if ballots.notes or ballots.left_out:
        warnings.warn("\n".join(ballots.account()), ReadingWarning, stacklevel)
