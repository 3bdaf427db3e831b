"""What the commands that read a ballot file have in common."""

import argparse
import json
import sys
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING

from regretless.errors import RegretlessError
from regretless.goals import Goal
from regretless.rule import Rule
from regretless_bot.ballotfiles.ballots import UNRANKED, BallotFile, Opened, ballots_in
from regretless_bot.ballotfiles.formats.known import FORMATS
from regretless_bot.ballotfiles.hints import BEST, OVERVOTE, Hints
from regretless_bot.ballotfiles.tallying.terms import (
    chosen_goal,
    chosen_rule,
    goal_of_seats,
    unless_overruled,
)
from regretless_bot.votes.spelling import fold

if TYPE_CHECKING:
    from regretless_bot.charts.parts import Chart


def add_reading_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        type=Path,
        metavar="FILE",
        help="a form's export or cast vote record (CSV, TSV, xlsx), PrefLib, BLT, ABIF, .cvotes, "
        "Pabulib's .pb, a Debian tally sheet, or one ranking a line",
    )
    group = parser.add_argument_group("how to read FILE, where it is in doubt")
    group.add_argument("--format", choices=FORMATS, help="default: by its suffix and content")
    group.add_argument("--sheet", help="one of a workbook's sheets: its name or number")
    group.add_argument("--question", help="one of a table's questions: its number or some words")
    for flag, meaning in (
        ("--option", "count only the options named in this way"),
        ("--ignore", "leave out a column, an option, a mark in the cells, or 'row 7'"),
    ):
        group.add_argument(
            flag, action="append", default=[], metavar="NAME", help=f"{meaning}; may be repeated"
        )
    group.add_argument(
        "--voter-weight",
        metavar="COLUMN",
        help="the column of a table that says how much each row counts (default: Weight)",
    )
    group.add_argument(
        "--places", metavar="WORDS", help="a table's words for places, as in 'Gold > Silver'"
    )
    group.add_argument("--best", choices=BEST, help="which of a table's numbers is best")
    group.add_argument(
        "--overvote",
        choices=OVERVOTE,
        default="stop",
        help="whether a ballot stops at an overvoted rank (default), or skips it",
    )


def add_file_arguments(parser: argparse.ArgumentParser) -> None:
    add_reading_arguments(parser)
    parser.add_argument(
        "--unranked",
        choices=UNRANKED,
        help="what options left off a ballot count as (default: below those on it, unless the "
        "format says otherwise)",
    )
    parser.add_argument("--json", action="store_true", help="print JSON instead of text")
    parser.add_argument(
        "--plot",
        nargs="?",
        const="",
        metavar="PNG",
        help="also draw a chart (default: a .png named after FILE, in this folder)",
    )


def hints_of(options: argparse.Namespace) -> Hints:
    given = vars(options) | {"options": options.option}
    return Hints(**{f.name: given[f.name] for f in fields(Hints) if f.init})


def load(options: argparse.Namespace, file: Opened | None = None) -> BallotFile:
    if options.plot and Path(options.plot).suffix.lower() != ".png":
        raise RegretlessError(f"--plot writes a PNG, so {options.plot} must end in .png.")
    ballots = ballots_in(file or Opened.at(options.file), options.unranked, hints_of(options))
    for line in ballots.account():
        print(plain(line), file=sys.stderr)
    return ballots


def save_chart(chart: "Chart", options: argparse.Namespace, kind: str) -> None:
    path = Path(options.plot or f"{options.file.stem}-{kind}.png")
    path.write_bytes(chart.png)
    caption = "".join(f"\n  {plain(line)}" for line in chart.legend.splitlines())
    print(f"Chart: {path}" + (f", with this caption:{caption}" if caption else ""), file=sys.stderr)


def show(
    options: argparse.Namespace,
    ballots: BallotFile,
    facts: Mapping[str, object],
    lines: Sequence[str],
    notes: Sequence[str] = (),
) -> None:
    """`notes` are about the count. Those about the reading are already printed."""
    voters = int(ballots.counts.sum())
    if options.json:
        common = {"title": ballots.title, "ballots": voters, "notes": [*ballots.notes, *notes]}
        common |= {"read_as": ballots.read_as, "left_out": ballots.left_out}
        print(json.dumps({**facts, **common}, indent=2))
        return
    heading = f"{ballots.title}: {counted(voters, 'ballot')}, {len(ballots.options)} options"
    print_lines(heading, "", *lines, *notes)


def print_lines(*lines: str) -> None:
    text = "\n".join(map(plain, lines))
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding))


def plain(text: str) -> str:
    """A file's text must not steer the terminal."""
    return "".join(" " if unicodedata.category(c) == "Cc" else c for c in text)


def number(value: float) -> str:
    return f"{value:,.2f}".rstrip("0").rstrip(".") if abs(value) >= 1 else f"{value:.3g}"


def counted(count: float, noun: str) -> str:
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """Names come last, so that wide and right-to-left ones cannot disturb the columns."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join([*map(str.rjust, row[:-1], widths), row[-1]]).rstrip() for row in rows]


def parse_points(text: str) -> str | list[float]:
    """A rule's name, or points such as "5,2,0"."""
    try:
        return [float(part) for part in text.strip("[] ").replace(",", " ").split()]
    except ValueError:
        return text.strip().lower()


def add_goal_arguments(parser: argparse.ArgumentParser) -> None:
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--goal", help="winner (default), top3 or ranking")
    either.add_argument(
        "--seats",
        type=int,
        help="how many to elect: by the exact quota, or under --rule stv by Scotland's",
    )


def rule_and_goal(options: argparse.Namespace, ballots: BallotFile) -> tuple[Rule, Goal]:
    spec = "proportional" if options.rule is None and options.seats is not None else options.rule
    ballots = unless_overruled(ballots, options.goal, options.head_start, options.weight)
    biases = (per_option(values, ballots) for values in (options.head_start, options.weight))
    rule = chosen_rule(ballots, spec, *biases)
    goal = options.goal if options.seats is None else goal_of_seats(ballots, rule, options.seats)
    return rule, chosen_goal(ballots, rule, goal)


def add_bias_arguments(parser: argparse.ArgumentParser) -> None:
    for flag, meaning in (
        ("--head-start", "add N points to an option's score"),
        ("--weight", "multiply an option's points by N"),
    ):
        parser.add_argument(
            flag,
            action="append",
            default=[],
            metavar="OPTION=N",
            help=f"{meaning}; may be repeated",
        )


def per_option(settings: Sequence[str], ballots: BallotFile) -> dict[str, float]:
    by_spelling = {fold(name): name for name in ballots.options}
    values = {}
    for setting in settings:
        name, _, value = setting.rpartition("=")
        try:
            values[name if name in ballots.options else by_spelling[fold(name)]] = float(value)
        except (KeyError, ValueError):
            raise RegretlessError(
                f"{setting!r} is not an option and a number, like '{plain(ballots.options[0])}=2'."
            ) from None
    return values
