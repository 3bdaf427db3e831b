"""Options' pictures in a chat: one photo that shows them all, since an album hides its captions."""

import hashlib
import logging
from collections.abc import Collection, Sequence

from regretless_bot.conversation.transactions import Transaction
from regretless_bot.conversation.views.values import File, View
from regretless_bot.conversation.workers import JobFailed, Overrun
from regretless_bot.storage import outbox, pictures
from regretless_bot.storage.contacts import Contact
from regretless_bot.storage.outbox import Priority
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.spec import Option
from regretless_bot.wording import pictures as wording
from regretless_bot.wording.text import clip, isolated, lines, spaced

_log = logging.getLogger(__name__)
PICTURES = "pictures"
"""A slot, followed by a digest of what it shows."""


async def show_options(
    transaction: Transaction,
    vote: VoteState,
    to: Contact | None = None,
    priority: Priority = Priority.PROMPT,
) -> None:
    """To a member, or else to the room. Each gets them once, and again if they change."""
    if vote.is_open and not vote.is_nominating:
        await _show(transaction, vote, vote.names, PICTURES, to, priority)


async def show_chosen(transaction: Transaction, vote: VoteState) -> None:
    await _show(transaction, vote, vote.chosen, f"chosen:{vote.ended_at}", None, Priority.PROMPT)


async def _show(
    transaction: Transaction,
    vote: VoteState,
    names: Collection[str],
    role: str,
    to: Contact | None,
    priority: Priority,
) -> None:
    store = transaction.store
    if not (options := tuple(o for o in vote.options if o.picture and o.name in names)):
        return
    room = await store.room_of(vote)
    chat = to or room._replace(language=vote.terms.language_in(room.language))
    shown = repr([(option.name, option.picture) for option in options])
    key = hashlib.sha256(shown.encode()).hexdigest()[:32]
    slot = f"{role}:{key}"
    if not store.platform(chat).takes_messages or slot == await outbox.newest_slot(
        store.database, chat.address, vote.id, role
    ):
        return
    try:
        jpeg, legend = store.sheets[key] = store.sheets.get(key) or await _drawn(
            transaction, options
        )
    except (JobFailed, Overrun):  # The vote goes on, and its next message tries again.
        _log.warning("Could not lay out a vote's pictures")
        return
    letters = (f"{letter}: {isolated(clip(name, 30))}" for letter, name in legend.items())
    caption = lines(spaced("🖼", clip(vote.title, 100)), *letters)
    instead = wording.IN_PRIVATE if vote.is_open else ""
    view = View(caption, file=File("pictures.jpg", jpeg, is_picture=True, instead=instead))
    topic = None if to else vote.place.topic
    transaction.send(chat, view, priority=priority, vote_id=vote.id, slot=slot, topic=topic)


async def _drawn(
    transaction: Transaction, options: Sequence[Option]
) -> tuple[bytes, dict[str, str]]:
    store, new = transaction.store, transaction.pictures
    contents = [
        new.get(o.picture) or await pictures.load(store.database, o.picture) or b"" for o in options
    ]
    return await store.compute(_sheet, [option.name for option in options], contents)


def _sheet(names: list[str], contents: list[bytes]) -> tuple[bytes, dict[str, str]]:
    from regretless_bot.charts.sheet import sheet  # Only workers load matplotlib.

    return sheet(names, contents)
