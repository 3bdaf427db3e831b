"""The program that the fork server runs, and that its copies go on with as workers."""

import gc
import importlib
import logging
import os
import pickle
import resource
import signal
import socket
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from logging.handlers import QueueHandler
from queue import SimpleQueue

from regretless import Vote
from regretless.errors import RegretlessError
from regretless_bot.conversation.workers import JobFailed
from regretless_bot.runtime.logs import Discreet

_COLLECTION_THRESHOLDS = 20_000, 5, 50
_log = logging.getLogger("regretless_bot.runtime.worker")


def serve_forks() -> None:
    gc.disable()  # Loading makes many objects and little garbage.
    from regretless_bot.charts.result import result_chart
    from regretless_bot.reading.opening.messages import read_vote
    from regretless_bot.votes.spec import Terms

    importlib.import_module("regretless_bot.conversation.conversation")
    with suppress(Exception):  # This finds the fonts. A real chart will log any fault.
        result_chart(Vote(["A", "B"], ["voter"]).result(), "")
    # Or each worker would compile the readers' patterns for itself.
    read_vote("Lunch?\nThai\nPizza\ncloses: friday 5pm", Terms(), 0)
    gc.freeze()  # Or the collector would write to every page that the workers share.
    gc.set_threshold(*_COLLECTION_THRESHOLDS)
    gc.enable()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    control = socket.socket(fileno=sys.stdin.fileno())
    try:
        while connections := socket.recv_fds(control, 1, 1)[1]:
            with socket.socket(fileno=connections[0]) as connection, suppress(OSError):
                if os.fork() == 0:
                    try:
                        control.close()
                        _work(connection)
                    finally:
                        os._exit(0)
    finally:  # The system closes the bot's end, however the bot ends.
        os.killpg(os.getpid(), signal.SIGKILL)


def _work(connection: socket.socket) -> None:
    """A `MemoryError` ends the worker, which gives the memory back."""
    records: SimpleQueue[logging.LogRecord] = SimpleQueue()
    handler = QueueHandler(records)
    handler.setFormatter(Discreet("%(message)s"))
    logging.basicConfig(handlers=[handler], force=True)
    warnings.showwarning = lambda text, kind, *_: _log.warning("A job warned: %s", kind.__name__)
    jobs = connection.makefile("rb")
    while True:
        seconds, megabytes, job = pickle.load(jobs)
        with suppress(ValueError):  # The system has set a lower limit, or has none of this kind.
            resource.setrlimit(resource.RLIMIT_DATA, (int(megabytes * 1e6),) * 2)
        signal.alarm(int(seconds) + 2)  # In case neither the bot nor the fork server is left.
        outcome = _outcome(job)
        signal.alarm(0)
        reply = pickle.dumps((outcome, [records.get() for _ in range(records.qsize())]))
        connection.sendall(len(reply).to_bytes(8) + reply)


def _outcome(pickled_job: bytes) -> bytes:
    try:
        job: Callable[[], object] = pickle.loads(pickled_job)
        try:
            return pickle.dumps((job(), None))
        except RegretlessError as error:  # Unpickling it whole would call its constructor.
            return pickle.dumps((None, (type(error), error.args, vars(error))))
    except MemoryError:
        raise
    except Exception as error:
        _log.exception("A job failed")
        return pickle.dumps((None, (JobFailed, (type(error).__name__,), {})))


if __name__ == "__main__":
    serve_forks()
