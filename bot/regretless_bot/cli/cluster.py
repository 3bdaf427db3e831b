"""`regretless cluster`: the camps in a file of ballots."""

import argparse
from dataclasses import asdict

from regretless.aggregation import Positional, cluster
from regretless.aggregation.metrics import PARTIAL, MetricSpec
from regretless.errors import RegretlessError
from regretless_bot.ballotfiles.ballots import BallotFile
from regretless_bot.cli import ballot_files as common
from regretless_bot.cli.ballot_files import counted, number

_USUAL_GAMMA = 1.5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_file_arguments(parser)
    parser.add_argument("-k", type=int, help="the number of camps (default: as many as are real)")
    parser.add_argument(
        "--distance",
        type=str.lower,
        choices=("spearman", "positional", "footrule", "kendall"),
        help="default: spearman, or positional with --gamma, --head-start or --weight",
    )
    parser.add_argument(
        "--gamma",
        type=float,
        help="how many times each gap between places counts more than the next; 1 is spearman "
        f"(default with --distance positional: {_USUAL_GAMMA})",
    )
    common.add_bias_arguments(parser)
    parser.add_argument(
        "--partial",
        choices=PARTIAL,
        default="exact",
        help="the distance to a partial ballot: its exact mean (default), or a stand-in",
    )
    parser.add_argument("--restarts", type=int, default=20, help="runs of k-means (default: 20)")
    parser.add_argument("--seed", type=int, default=0, help="for the random starts (default: 0)")


def run(options: argparse.Namespace) -> int:
    ballots = common.load(options)
    found = cluster(
        ballots,
        options.k,
        _distance(ballots, options),
        partial=options.partial,
        restarts=options.restarts,
        seed=options.seed,
    )
    voters = len(found.labels)
    lines = []
    if options.k is None and len(found.camps) == 1:
        lines += ["No camps: the ballots differ no more than one shared taste would explain.", ""]
    elif len(found.camps) < (options.k or 0):
        lines += [f"The ballots are too alike for {options.k} camps.", ""]
    for index, camp in enumerate(found.camps, 1):
        name = f"Camp {index}" if len(found.camps) > 1 else "Everyone"
        lines.append(f"{name}: {counted(camp.size, 'ballot')} ({camp.size / voters:.0%})")
        lines.append(f"  {' > '.join(camp.ranking)}")
    lines += ["", f"Mean distance from a ballot to its camp: {number(found.distance / voters)}"]
    facts = {"clusters": [asdict(camp) for camp in found.camps], "distance": found.distance}
    common.show(options, ballots, facts, lines)
    if options.plot is not None:
        from regretless_bot.charts.result import camps_chart  # Slow to load.

        common.save_chart(camps_chart(found.camps, ballots.title), options, "camps")
    return 0


def _distance(ballots: BallotFile, options: argparse.Namespace) -> MetricSpec:
    shaped = options.gamma is not None or options.head_start or options.weight
    if options.distance in ("footrule", "kendall") and shaped:
        raise RegretlessError(
            f"--gamma, --head-start and --weight do not apply to {options.distance}."
        )
    if options.distance != "positional" and not shaped:
        return str(options.distance or "spearman")
    usual = _USUAL_GAMMA if options.distance == "positional" else 1
    return Positional(
        Positional.steep(
            len(ballots.options), usual if options.gamma is None else options.gamma
        ).points,
        common.per_option(options.head_start, ballots),
        common.per_option(options.weight, ballots),
    )
