"""`regretless run`"""

import argparse
import asyncio
import logging
import os
import signal

from regretless_bot.app import running_bot
from regretless_bot.settings import Settings, read_settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Settings come from REGRETLESS_TOKEN, REGRETLESS_DB and REGRETLESS_API_URL."


def run(options: argparse.Namespace) -> int:
    settings = read_settings(os.environ)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    asyncio.run(_serve(settings))
    return 0


async def _serve(settings: Settings) -> None:
    stop = asyncio.Event()
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
    async with running_bot(settings) as bot:
        print(f"Running as @{bot.username}. Add it to a group and send /vote.", flush=True)
        await stop.wait()
