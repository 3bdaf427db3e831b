"""Moved to votes/slots.py."""

from regretless_bot.votes.slots import slot_name

__all__ = ["slot_name"]
