"""Moved to reading/opening/."""

from regretless_bot.reading.opening.proposals import read_vote

__all__ = ["read_vote"]
