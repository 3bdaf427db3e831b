"""A vote's links, for its organiser, and what its card and result say about guests."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from regretless_bot.conversation import intents
from regretless_bot.conversation.views.values import Button, DeepLink, Space, View
from regretless_bot.storage.links import Link
from regretless_bot.votes.model import VoteState
from regretless_bot.wording import anywhere
from regretless_bot.wording import guests as wording
from regretless_bot.wording.text import Text, bold, clip, copyable, dotted, paragraphs, spaced

_ROOM_FOR_WORDS = 160
"""In each entry, beside its address."""


class Entry(NamedTuple):
    link: Link
    url: str
    status: Text

    @property
    def name(self) -> Text:
        return self.link.name or wording.ANYONE

    def button(self, vote: VoteState, label: Text) -> Button:
        return Button(label, intents.AskAboutLink(vote.id, self.link.mark))


def links_button(vote: VoteState) -> Button:
    return Button(wording.LINKS, DeepLink("guests", vote.id))


def listing(vote: VoteState, entries: Sequence[Entry], space: Space) -> Iterator[View]:
    """In as many messages as it takes."""
    heading = bold(wording.HEADING.format(title=clip(vote.title, 100)))
    if not entries:
        yield View(paragraphs(heading, wording.NO_LINKS))
        return
    size = max(space.share(0.85) // (len(entries[0].url) + _ROOM_FOR_WORDS), 1)
    for start in range(0, len(entries), size):
        page = entries[start : start + size]
        text = paragraphs(
            heading,
            *([dotted(bold(entry.name), entry.status), copyable(entry.url)] for entry in page),
            wording.HOW_TO_SHARE if any(entry.link.name for entry in page) else "",
        )
        rows = [[e.button(vote, wording.WITHDRAW_FROM.format(name=e.name))] for e in page]
        yield View(text, rows)


def coverage(vote: VoteState) -> Text:
    """Follows the turnout."""
    guests = vote.guests
    if not guests.are_invited:
        return ""
    twice = wording.MAY_VOTE_TWICE if vote.is_open and guests.is_open else wording.COULD_VOTE_TWICE
    anyone = anywhere.ANYONE_CAN_VOTE if vote.is_open else anywhere.ANYONE_COULD_VOTE
    is_mixed = vote.place.size != 0
    expected = None if guests.is_open else guests.named + guests.unnamed
    return spaced(
        wording.turnout(guests.voted, expected) if is_mixed and (expected or guests.voted) else "",
        twice if guests.is_open or guests.unnamed else "",
        anyone if guests.is_shared else "",
    )
