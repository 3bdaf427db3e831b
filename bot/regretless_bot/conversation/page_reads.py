"""All that the web may know of storage: these values, and queries that change nothing."""

from regretless_bot.storage.contacts import Address, Contact
from regretless_bot.storage.database import Unavailable
from regretless_bot.storage.devices import guest_at, owner_of_pass
from regretless_bot.storage.links import Kind, Link, guests_in_reach, to_ballot, votes_of
from regretless_bot.storage.links import find as link_with
from regretless_bot.storage.mailboxes import State as MailState
from regretless_bot.storage.mailboxes import of_guest as mailbox_of
from regretless_bot.storage.mailboxes import with_secret as mailbox_with
from regretless_bot.storage.pictures import load as picture

__all__ = [
    "Address",
    "Contact",
    "Kind",
    "Link",
    "MailState",
    "Unavailable",
    "guest_at",
    "guests_in_reach",
    "link_with",
    "mailbox_of",
    "mailbox_with",
    "owner_of_pass",
    "picture",
    "to_ballot",
    "votes_of",
]
