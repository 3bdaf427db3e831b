"""All that the web may know of storage: these values, and queries that change nothing."""

from regretless_bot.storage.contacts import Address, Contact
from regretless_bot.storage.database import Unavailable
from regretless_bot.storage.links import Kind, Link, guests_in_reach, to_ballot, votes_of
from regretless_bot.storage.links import find as link_with

__all__ = [
    "Address",
    "Contact",
    "Kind",
    "Link",
    "Unavailable",
    "guests_in_reach",
    "link_with",
    "to_ballot",
    "votes_of",
]
