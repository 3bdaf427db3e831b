"""Moved to votes/spec.py."""

from regretless_bot.votes.spec import APPROVAL, PROPORTIONAL, RUNOFF, Option, Terms

__all__ = ["APPROVAL", "PROPORTIONAL", "RUNOFF", "Option", "Terms"]
