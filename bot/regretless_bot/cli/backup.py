"""`regretless backup`"""

import argparse
import sys
from pathlib import Path

from regretless_bot.conversation.records import is_whole
from regretless_bot.settings import DEFAULT_DATABASE, StorageSettings
from regretless_bot.storage.backups import back_up, restore, stored_votes


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", type=Path, help="the copy; an earlier backup there is replaced"
    )
    parser.add_argument(
        "--restore", action="store_true", help="put FILE back, while the bot is stopped"
    )
    parser.epilog = f"The database is REGRETLESS_DB (default: {DEFAULT_DATABASE})."


def run(options: argparse.Namespace) -> int:
    database = StorageSettings().db
    if options.restore:
        replaced = restore(options.file, database)
        print(f"Restored {database} from {options.file}.")
        if replaced:
            print(f"The database that was there is now {replaced}.")
    else:
        back_up(database, options.file)
        print(f"Copied {database} to {options.file}.")
    if damaged := [vote.id for vote in stored_votes(options.file) if not is_whole(vote)]:
        print(
            f"regretless: damaged votes were copied as they are: {', '.join(damaged)}."
            " All others are whole.",
            file=sys.stderr,
        )
    return 0
