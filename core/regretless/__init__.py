"""Group decisions from partial rankings, by minimax regret."""

from regretless.choice import Question
from regretless.errors import Contradiction, RegretlessError, StaleQuestion
from regretless.names import MAX_OPTIONS, MAX_VOTERS
from regretless.result import Result
from regretless.vote import Vote

__all__ = [
    "MAX_OPTIONS",
    "MAX_VOTERS",
    "Contradiction",
    "Question",
    "RegretlessError",
    "Result",
    "StaleQuestion",
    "Vote",
]
