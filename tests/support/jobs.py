"""Work that misbehaves, for a worker to import."""

import logging
import os
import re
import signal
import time
import warnings
from pathlib import Path


def blab(command, *rest):
    text = command.text
    logging.getLogger("a.library").error("Could not send %s", text)
    warnings.warn(f"No glyph for {text}", stacklevel=1)
    try:
        raise KeyError(os.environ.get("REGRETLESS_TOKEN"))
    except KeyError as error:
        raise ValueError(text) from error


def spin(path):
    """Notes its process id, then never returns, nor lets another thread run."""
    Path(path).write_text(f"{os.getpid()}\n")
    re.fullmatch("(a+)+", "a" * 100 + "b")


def spin_on(command, *rest):
    spin(command.text)


def wait_for(path):
    while not Path(path).exists():
        time.sleep(0.005)
    return os.getpid()


def die_once(path):
    if not Path(path).exists():
        Path(path).touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return "done"


def run_bot(reader):
    from regretless_bot.cli import main
    from regretless_bot.conversation.commands import ballots

    ballots.answered = reader
    raise SystemExit(main(["run"]))
