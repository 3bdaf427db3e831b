"""The `regretless` command. Each subcommand is a module with `add_arguments` and `run`."""

import argparse
import importlib
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version

COMMANDS = {
    "run": "run the Telegram bot",
    "check": "try the bot's set-up, and say what to fix",
    "demo": "hold a vote with simulated members; no token needed",
    "simulate": "count the questions that real ballots would have needed",
    "tally": "rank a file of ballots",
    "cluster": "find camps in a file of ballots",
    "backup": "copy the database, also while the bot runs",
}
_NEED_UNIX = ("run", "check", "demo")
"""The bot forks its workers."""
_ON_WINDOWS = "On Windows, use WSL or Docker."


def main(argv: Sequence[str] | None = None) -> int:
    # Our matrices are small: BLAS threads cost more than they save. Set before numpy loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from regretless.errors import RegretlessError

    arguments = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(
        prog="regretless", description="Fair, provable group decisions from few questions."
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version(parser.prog)}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        # Loading only the chosen command keeps `tally` from paying for Telegram's imports.
        if arguments[:1] == [name]:
            if name in _NEED_UNIX and sys.platform == "win32":
                print(f"regretless: {name} needs Linux or macOS. {_ON_WINDOWS}", file=sys.stderr)
                return 1
            module = importlib.import_module(f"{__name__}.{name}")
            module.add_arguments(subparser)
            subparser.set_defaults(run=module.run)
    options = parser.parse_args(arguments or ["--help"])
    try:
        return int(options.run(options))
    except (RegretlessError, OSError) as error:
        print(f"regretless: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
