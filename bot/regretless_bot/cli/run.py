"""`regretless run`"""

import argparse
import asyncio
import gc
import logging
import os
import signal
import threading

from regretless.errors import RegretlessError
from regretless_bot.runtime.forks import FORK_SERVER
from regretless_bot.settings import VARIABLES, Pages, Settings, read_settings

_log = logging.getLogger(__name__)
_LAST_SECONDS = 4
_COLLECTION_THRESHOLDS = 2000, 5, 50


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    lines = [f"  {name:<30}{meaning}" for name, meaning in VARIABLES.items()]
    parser.epilog = "\n".join(["settings, from the environment:", *lines])


def run(options: argparse.Namespace) -> int:
    settings = read_settings()
    FORK_SERVER.start()  # It loads while this process does.
    try:
        asyncio.run(_serve(settings))
    except asyncio.CancelledError:
        _log.info("Stopped")
    except RegretlessError:
        raise
    except Exception:  # Python's own report would print the message, which may quote a ballot.
        _log.exception("Stopped by an unexpected error")
        return 1
    return 0


def _stop_on_sigterm() -> None:
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task is not None

    def stop(*_: object) -> None:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        loop.call_soon_threadsafe(task.cancel)
        # What will not stop, such as a rewrite of the database, is as safe to cut as in a crash.
        last_resort = threading.Timer(_LAST_SECONDS, os._exit, [0])
        last_resort.daemon = True
        last_resort.start()

    signal.signal(signal.SIGTERM, stop)


def _who_creates(pages: Pages) -> str:
    if pages.key:
        return "It takes the key to create a vote there."
    if pages.is_local:
        return "Open it to create a vote. Its links work on this machine only."
    return "Nobody can create a vote there until you set REGRETLESS_WEB_KEY."


async def _serve(settings: Settings) -> None:
    _stop_on_sigterm()
    gc.disable()  # Loading makes many objects and little garbage.
    # Imported late, so that --help, a bad setting and an early SIGTERM do not wait for it.
    from regretless_bot.runtime.logs import start_logging
    from regretless_bot.runtime.startup import running_bot

    start_logging(settings)
    # By default, searching the modules and cached votes for garbage would pause the bot often.
    gc.freeze()
    gc.set_threshold(*_COLLECTION_THRESHOLDS)
    gc.enable()
    async with running_bot(settings) as bot:
        if bot.monitor_address:
            _log.info("Health and metrics are on %s:%d", *bot.monitor_address)
        elif bot.monitor_trouble:
            _log.warning("No health or metrics: %s", bot.monitor_trouble)
        if settings.token:
            print(f"Running as @{bot.username}. Add it to a group and send /vote.", flush=True)
        if settings.pages:
            print(f"Running at {bot.store.public_url}/. {_who_creates(settings.pages)}", flush=True)
        await asyncio.Event().wait()
