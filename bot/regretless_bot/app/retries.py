"""Which errors pass, and how long to wait for them."""

import sqlite3
import warnings
from datetime import timedelta

from telegram.error import BadRequest, Conflict, NetworkError, RetryAfter

_FIRST_DELAY, _LONGEST_DELAY = 0.25, 30


def is_transient(error: BaseException) -> bool:
    if isinstance(error, BadRequest):  # A subclass of NetworkError, but permanent.
        return False
    return isinstance(error, NetworkError | RetryAfter | Conflict | sqlite3.OperationalError)


def delay_after(error: BaseException, failures: int) -> float:
    if isinstance(error, RetryAfter):
        with warnings.catch_warnings(action="ignore"):  # The attribute's type is about to change.
            delay = error.retry_after
        return delay.total_seconds() if isinstance(delay, timedelta) else delay
    return float(min(_FIRST_DELAY * 2 ** min(failures - 1, 10), _LONGEST_DELAY))
