"""A vote's links, for its organiser, and what its card and result say about guests."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import partial
from typing import NamedTuple

from regretless_bot.ballotfiles.writers.links_csv import links_file
from regretless_bot.conversation import intents
from regretless_bot.conversation.views.values import Button, DeepLink, File, Space, View
from regretless_bot.storage.links import Link
from regretless_bot.votes.model import VoteState
from regretless_bot.wording import anywhere, mail, roll_reading
from regretless_bot.wording import guests as wording
from regretless_bot.wording.languages import translation
from regretless_bot.wording.text import (
    Clipped,
    Text,
    bold,
    clip,
    copyable,
    dotted,
    paragraphs,
    spaced,
    worded,
)


class Attendance(IntEnum):
    UNTOLD = 0
    """Too few have voted for anyone to be named."""
    ABSENT = 1
    OPENED = 2
    BEHIND = 3
    """Has voted, but not yet on the shortlist."""
    VOTED = 4


Row = tuple[str, str, float, str, int]
"""Of the table. Thousands of plain tuples reach a worker much sooner than entries do."""
MOST_IN_MESSAGES = 100
"""More personal links come only as a table."""
STATUSES: dict[Attendance, Text] = {
    Attendance.UNTOLD: "",
    Attendance.ABSENT: wording.NOT_YET,
    Attendance.OPENED: wording.HAS_OPENED,
    Attendance.BEHIND: wording.YET_TO_CHOOSE,
    Attendance.VOTED: wording.HAS_VOTED,
}
_ROOM_FOR_WORDS = 200
"""In each entry, beside its link."""


class Entry(NamedTuple):
    link: Link
    url: str
    """Empty if it is mailed."""
    attendance: Attendance

    @property
    def name(self) -> Text:
        return self.link.name or wording.ANYONE

    @property
    def status(self) -> Text:
        return STATUSES[self.attendance] if self.link.name else wording.MAY_VOTE_TWICE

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
    if len(entries) > MOST_IN_MESSAGES:
        heading = paragraphs(heading, wording.TOO_MANY_TO_LIST)
        entries = [entry for entry in entries if not entry.link.name]
    longest = max((len(entry.url) for entry in entries), default=0)
    size = max(space.share(0.85) // (longest + _ROOM_FOR_WORDS), 1)
    for start in range(0, len(entries) or 1, size):
        page = entries[start : start + size]
        is_to_share = any(entry.link.name and entry.url for entry in page)
        text = paragraphs(heading, *map(_lines, page), wording.HOW_TO_SHARE if is_to_share else "")
        labels = [wording.WITHDRAW_FROM.format(name=Clipped(entry.name, 40)) for entry in page]
        yield View(text, [[e.button(vote, label)] for e, label in zip(page, labels, strict=True)])


def _lines(entry: Entry) -> list[Text]:
    link = entry.link
    by_mail = mail.STATES.get(link.mail, "")
    about = clip(link.address, 50), by_mail, roll_reading.weight(link.weight), entry.status
    return [dotted(bold(Clipped(entry.name, 50)), *about), entry.url and copyable(entry.url)]


def rows(entries: Sequence[Entry]) -> list[Row]:
    return [
        (link.name, link.address, link.weight, url, int(attendance))
        for link, url, attendance in entries
        if link.name
    ]


def table(title: str, people: Sequence[Row], language: str | None) -> File:
    say = partial(worded, language=translation(language))
    statuses = {int(attendance): say(text) for attendance, text in STATUSES.items()}
    body = [(*row[:4], statuses[row[4]]) for row in people]
    return File(*links_file(title, [[*map(say, wording.COLUMNS)], *body]))


def coverage(vote: VoteState) -> Text:
    """Follows the turnout."""
    guests = vote.guests
    if not (guests.are_invited or guests.gone):
        return ""
    twice = wording.MAY_VOTE_TWICE if vote.is_open and guests.is_open else wording.COULD_VOTE_TWICE
    anyone = anywhere.ANYONE_CAN_VOTE if vote.is_open else anywhere.ANYONE_COULD_VOTE
    is_mixed = vote.place.size != 0
    expected = None if guests.is_open else guests.named + guests.unnamed
    return spaced(
        wording.turnout(guests.voted, expected) if is_mixed and (expected or guests.voted) else "",
        twice if guests.is_open or guests.unnamed else "",
        anyone if guests.is_shared and not vote.roll.excludes_some else "",
        wording.erased(len(guests.erased)) if guests.erased else "",
        wording.gone(guests.gone) if guests.gone else "",
    )
