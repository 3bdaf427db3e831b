"""`regretless backup`"""

import argparse
import os
from pathlib import Path

from regretless_bot.settings import DEFAULT_DATABASE, database_path
from regretless_bot.storage.backups import back_up, restore


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", type=Path, help="the copy; an earlier backup there is replaced"
    )
    parser.add_argument(
        "--restore", action="store_true", help="put FILE back, while the bot is stopped"
    )
    parser.epilog = f"The database is REGRETLESS_DB (default: {DEFAULT_DATABASE})."


def run(options: argparse.Namespace) -> int:
    database = database_path(os.environ)
    if not options.restore:
        back_up(database, options.file)
        print(f"Copied {database} to {options.file}.")
        return 0
    replaced = restore(options.file, database)
    print(f"Restored {database} from {options.file}.")
    if replaced:
        print(f"The database that was there is now {replaced}.")
    return 0
