"""`regretless demo`: the real bot among simulated members, in the terminal or a browser."""

import argparse
import asyncio
import os
import signal
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from regretless_bot.ballotfiles.ballots import UNRANKED, read_ballots
from regretless_bot.cli.ballot_files import plain
from regretless_bot.limits import MAX_OPTIONS
from regretless_bot.playground import live, scenarios, terminal
from regretless_bot.playground.scenarios import Scenario

MOST_MEMBERS = 1000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "file",
        nargs="?",
        type=Path,
        metavar="FILE",
        help="ballots for the members to hold: PrefLib, CSV, TSV, xlsx, or one ranking a line",
    )
    source.add_argument("--build", action="store_true", help="hold a build-your-own vote")
    parser.add_argument("--web", action="store_true", help="take part yourself, in a browser")
    parser.add_argument("--port", type=int, default=0, help="for --web (default: a free one)")
    parser.add_argument(
        "--members",
        type=_group_size,
        metavar="N",
        help=f"how many are simulated (default: {scenarios.MADE_UP_MEMBERS}, or one for each "
        f"ballot of FILE, or a sample of {scenarios.SAMPLE_SIZE} if it has over "
        f"{scenarios.LARGEST_WHOLE_FILE})",
    )
    parser.add_argument(
        "--seed", type=int, default=1, help="picks the tastes or the sample (default: 1)"
    )
    parser.add_argument(
        "--unranked",
        choices=UNRANKED,
        default="below",
        help="what options left off a ballot count as (default: below those on it)",
    )


def run(options: argparse.Namespace) -> int:
    scenario = _scenario(options)
    for note in scenario.notes:
        print(f"Note: {plain(note)}", file=sys.stderr)
    # SIGTERM clears up as Ctrl+C does, also in a background job, which starts deaf to Ctrl+C.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    with TemporaryDirectory(prefix="regretless-") as folder:
        os.environ.setdefault("MPLCONFIGDIR", folder)  # The chart's font cache goes too.
        if options.web:
            own = options.file is not None
            asyncio.run(live.host(scenario, options.port, _invite, own_example=own))
            return 0
        return 0 if asyncio.run(terminal.hold_vote(scenario, _write)) else 1


def _scenario(options: argparse.Namespace) -> Scenario:
    if options.file is None:
        made_up = scenarios.offsite if options.build else scenarios.lunch
        return made_up(options.members, options.seed)
    ballots = read_ballots(options.file, options.unranked, most_options=MAX_OPTIONS)
    return scenarios.from_ballots(ballots, options.unranked, options.members, options.seed)


def _group_size(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= MOST_MEMBERS:
        raise argparse.ArgumentTypeError(f"give a whole number from 1 to {MOST_MEMBERS}")
    return int(text)


def _invite(url: str, _: object) -> None:
    _write(f"The playground is at {url}")
    _write("Open it in a browser. Ctrl+C stops it, and nothing is kept.")


def _write(line: str) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    print(plain(line).encode(encoding, "replace").decode(encoding), flush=True)
