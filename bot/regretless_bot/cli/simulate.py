"""`regretless simulate`: how many questions groups drawn from a file of ballots would need."""

import argparse
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from statistics import fmean, stdev
from typing import Any

import numpy as np
from tqdm import tqdm

from regretless import MAX_VOTERS, RegretlessError
from regretless.simulation import (
    ONE_VISIT,
    OUR_PAIRS,
    OURS,
    Taste,
    Trial,
    Week,
    full_ballot_effort,
    replay_weeks,
    trial,
)
from regretless_bot.ballotfiles.formats.vote_csv import ExportedTerms
from regretless_bot.ballotfiles.tallying.groups import ballot_pool, random_group
from regretless_bot.ballotfiles.tallying.weeks import WAYS, weekly_figures
from regretless_bot.cli import ballot_files as common
from regretless_bot.cli.ballot_files import aligned, counted

METHODS = (OURS, "CSS top", "random top", OUR_PAIRS, "CSS pairs", "random pairs")

_ABOUT_METHODS = (
    "Top asks for a voter's next favourite, pairs for the better of two. CSS is the published",
    "method (Lu and Boutilier, 2011). ± is one standard error.",
)
_ABOUT_VISITS = (
    "In one visit, voters come in turn and never return, as the chat expects. Regretless calls",
    "anyone back as often as it likes. ± is one standard error.",
)
_GROUP_SIZE = 10
_MOST_GROUPS = 100_000
_MOST_WEEKS = 104

_Groups = Iterator[tuple[list[str], list[Taste]]]


@dataclass(frozen=True)
class _Row:
    taps: float
    taps_error: float | None
    """The standard error of the mean. None for a single group."""
    options_read: float
    right: float
    certain: float


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_reading_arguments(parser)
    parser.add_argument("--groups", type=int, default=20, help="votes to hold (default: 20)")
    parser.add_argument(
        "--voters", type=int, help=f"in each group (default: {_GROUP_SIZE}, or all if fewer)"
    )
    parser.add_argument(
        "--incomplete",
        choices=("skip", "fill"),
        help="skip ballots that leave options unordered, or fill them up at random "
        "(default: skip, if that leaves a whole group)",
    )
    parser.add_argument(
        "--rule",
        type=common.parse_points,
        help="borda (default), plurality, veto, 2-approval, points such as 5,2,0, maximin, "
        "copeland, instant-runoff, schulze, proportional or stv",
    )
    common.add_goal_arguments(parser)
    parser.add_argument("--threshold", type=float, default=0, help="stop at this regret, in points")
    parser.add_argument("--confidence", type=float, help="also stop at this chance, such as 0.95")
    parser.add_argument(
        "--max-choices", type=int, help="most options in a Regretless question (default: 15)"
    )
    parser.add_argument(
        "--one-visit",
        action="store_true",
        help="replay voters who come once and never return, beside voters who always do",
    )
    parser.add_argument(
        "--weeks", type=int, help="replay so many weekly votes, to compare memory and taking turns"
    )
    parser.add_argument(
        "--cravings",
        type=float,
        default=0,
        help="with --weeks, a voter's weekly chance of wanting something else first (default: 0)",
    )
    parser.add_argument("--seed", type=int, default=0, help="picks the groups (default: 0)")
    parser.add_argument("--json", action="store_true", help="print JSON instead of text")
    parser.set_defaults(unranked="below", plot=None, head_start=[], weight=[])


def run(options: argparse.Namespace) -> int:
    _check_range("--groups", options.groups, _MOST_GROUPS)
    if options.weeks is not None:
        _check_range("--weeks", options.weeks, _MOST_WEEKS)
    if options.cravings and (options.weeks is None or not 0 <= options.cravings <= 1):
        raise RegretlessError("--cravings is a chance from 0 to 1, and goes with --weeks.")
    if options.one_visit and options.weeks is not None:
        raise RegretlessError("Choose --one-visit or --weeks, not both.")
    ballots = common.load(options)
    voters = min(_GROUP_SIZE, ballots.counts.sum()) if options.voters is None else options.voters
    _check_range("--voters", voters := int(voters), MAX_VOTERS)
    pool, origin = ballot_pool(ballots, voters, options.incomplete)
    # The ballots are only a source of tastes, so an exported vote's own terms do not apply.
    rule, goal = common.rule_and_goal(options, replace(ballots, terms=ExportedTerms()))
    terms = {"rule": options.rule or rule.name, "goal": goal.name}
    terms |= {name: getattr(options, name) for name in ("threshold", "confidence", "max_choices")}

    random = np.random.default_rng(options.seed % 2**64)
    groups = (random_group(ballots, pool, voters, random) for _ in range(options.groups))
    if options.weeks is not None:
        figures, lines = _compare_weeks(groups, options, terms)
    else:
        figures, lines = _compare_methods(groups, options, terms)
        if not (rule.has_regret or options.one_visit):
            lines.append(f"CSS is not defined for {rule.name}, so it goes by Borda's regret here.")
    facts = {"groups": options.groups, "voters": voters, "drawn_from": origin, **terms, **figures}
    heading = f"{counted(options.groups, 'group')} of {voters}, drawn from {origin}."
    common.show(options, ballots, facts, [heading, "", *lines])
    return 0


def _compare_methods(
    groups: _Groups, options: argparse.Namespace, terms: dict[str, Any]
) -> tuple[dict[str, object], list[str]]:
    methods = (ONE_VISIT, OURS) if options.one_visit else METHODS
    outcomes: dict[str, list[Trial]] = {method: [] for method in (*methods, "full ballot")}
    with tqdm(total=options.groups * len(methods), unit="vote", leave=False, delay=0.2) as progress:
        for seed, (names, group) in enumerate(groups):
            for method in methods:
                outcomes[method].append(trial(method, names, group, seed, **terms))
                progress.update()
            everything = full_ballot_effort({str(i): taste for i, taste in enumerate(group)})
            outcomes["full ballot"].append(Trial(everything, True, True, []))
    rows = {method: _summary(held) for method, held in outcomes.items()}
    lines = [*_table(rows), "", *(_ABOUT_VISITS if options.one_visit else _ABOUT_METHODS)]
    return {"methods": {method: asdict(row) for method, row in rows.items()}}, lines


def _compare_weeks(
    groups: _Groups, options: argparse.Namespace, terms: dict[str, Any]
) -> tuple[dict[str, object], list[str]]:
    if terms["goal"] != "winner":
        raise RegretlessError("--weeks replays a vote for one winner.")
    played: dict[str, list[list[Week]]] = {way: [] for way in WAYS}
    shown = tqdm(groups, total=options.groups, unit="group", leave=False, delay=0.2)
    for seed, (names, group) in enumerate(shown):
        for way, settings in WAYS.items():
            given = {"cravings": options.cravings, **settings, **terms}
            played[way].append(list(replay_weeks(names, group, options.weeks, seed, **given)))
    ways = {way: weekly_figures(weeks) for way, weeks in played.items()}
    rows = [(*ways, "")]
    for week in range(options.weeks):
        taps = (f"{each.taps[week]:.2f}" for each in ways.values())
        rows.append((*taps, f"Taps per voter in week {week + 1}"))
    rows.append((*(f"{x.winners_place:.2f}" for x in ways.values()), "The winner's mean place"))
    rows.append((*(f"{x.never_top_two:.0%}" for x in ways.values()), "Never got a top-two choice"))
    facts = {"weeks": options.weeks, "cravings": options.cravings}
    facts["ways"] = {way: asdict(each) for way, each in ways.items()}
    return facts, [*aligned(rows), "", "Everyone taps at least once. Taking turns has memory too."]


def _check_range(flag: str, value: int, most: int) -> None:
    if not 1 <= value <= most:
        raise RegretlessError(f"{flag} must be from 1 to {most:,}. Got {value}.")


def _summary(trials: Sequence[Trial]) -> _Row:
    taps = [held.effort.taps for held in trials]
    return _Row(
        fmean(taps),
        stdev(taps) / len(taps) ** 0.5 if len(taps) > 1 else None,
        fmean(held.effort.options_read for held in trials),
        fmean(held.right for held in trials),
        fmean(held.certain for held in trials),
    )


def _table(rows: Mapping[str, _Row]) -> list[str]:
    heading = f"{'Per voter':<18}{'Taps':>7}{'':<8}{'Options read':>14}{'Right result':>14}"
    lines = [f"{heading}{'Certain':>9}"]
    for method, row in rows.items():
        error = "" if row.taps_error is None else f" ± {row.taps_error:.2f}"
        effort = f"{row.taps:>7.2f}{error:<8}{row.options_read:>14.1f}"
        lines.append(f"{method:<18}{effort}{row.right:>14.1%}{row.certain:>9.1%}")
    return lines
