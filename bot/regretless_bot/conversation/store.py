"""The committed votes, and what any handler needs beside them. A change takes a transaction."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from weakref import WeakValueDictionary

from cachetools import LRUCache, TTLCache

from regretless_bot.conversation import records
from regretless_bot.conversation.directory import Directory
from regretless_bot.conversation.jobs import Jobs
from regretless_bot.conversation.mailer import Mailer
from regretless_bot.conversation.platform import Platform
from regretless_bot.conversation.recent_pings import RecentPings
from regretless_bot.conversation.replicas import Loaded
from regretless_bot.conversation.workers import Workers
from regretless_bot.storage import votes
from regretless_bot.storage.contacts import Address, Contact
from regretless_bot.storage.database import Database
from regretless_bot.votes.model import VoteState

Clock = Callable[[], float]

_log = logging.getLogger(__name__)
_CACHED_MEMBERS = 10_000


def _weight(loaded: Loaded) -> int:
    return len(loaded.state.members) + len(loaded.state.options) + 1


class VoteStore:
    def __init__(
        self, database: Database, clock: Clock, platforms: Iterable[Platform], workers: Workers
    ) -> None:
        self.database, self.clock, self.directory = database, clock, Directory(database)
        self._platforms = {platform.name: platform for platform in platforms}
        self.on_queued: Callable[[Address], None] = lambda address: None
        """Called with each chat that a commit has left messages for."""
        self.on_changed: Callable[[str], None] = lambda vote_id: None
        """Called with each vote that a commit has changed."""
        self.public_url = ""
        """Of the web pages, while they are served."""
        self.mailer: Mailer | None = None
        """If mail is set up."""
        self.cache: LRUCache[str, Loaded] = LRUCache(_CACHED_MEMBERS, _weight)
        self.sheets: TTLCache[str, tuple[bytes, dict[str, str]]] = TTLCache(20, ttl=600)
        """Pictures that were laid out lately: every member needs the same."""
        self.locks: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()
        self.jobs, self.pings = Jobs(workers), RecentPings(database)
        self.compute = self.jobs.compute

    def platform(self, contact: Contact) -> Platform:
        return self._platforms[contact.address.platform]

    async def room_of(self, vote: VoteState) -> Contact:
        room = await self.directory.with_id(vote.place.room)
        assert room is not None
        return room

    async def vote(self, vote_id: str) -> VoteState | None:
        """The last committed state. Raises `records.Damaged`, a refusal."""
        loaded = await self.load(vote_id)
        return loaded.state if loaded else None

    async def votes(self, vote_ids: list[str]) -> list[VoteState]:
        """Leaves out the damaged ones."""
        found = []
        for vote_id in vote_ids:
            with suppress(records.Damaged):
                found.append(await self.vote(vote_id))
        return [vote for vote in found if vote]

    async def outlines(self, vote_ids: list[str]) -> list[VoteState]:
        """As `votes`, without the members."""
        found = []
        for vote_id in vote_ids:
            with suppress(records.Damaged):
                found.append(await self.read(vote_id, with_members=False))
        return [vote for vote in found if vote]

    async def load(self, vote_id: str) -> Loaded | None:
        if (loaded := self.cache.get(vote_id)) is None:
            if (state := await self.read(vote_id, with_members=True)) is None:
                return None
            loaded = self.cache[vote_id] = Loaded(state)
        return loaded

    async def read(self, vote_id: str, *, with_members: bool) -> VoteState | None:
        stored = await votes.load(self.database, vote_id, with_members=with_members)
        try:
            return records.decode(stored) if stored else None
        except records.Damaged:  # Part of the id finds the row. The whole is a link to the vote.
            _log.warning("The vote whose id starts with %s is damaged", vote_id[:6])
            raise
