"""Runs events through votes: one at a time per vote, off the event loop, committed as a whole."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import ParamSpec, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from regretless_bot.conversation import records, replicas
from regretless_bot.conversation.directory import Directory
from regretless_bot.conversation.platform import Platform
from regretless_bot.conversation.views.values import View
from regretless_bot.conversation.workers import Workers
from regretless_bot.limits import Refusal
from regretless_bot.storage import outbox, votes
from regretless_bot.storage.contacts import Address, Contact
from regretless_bot.storage.database import Database, Statement
from regretless_bot.storage.outbox import Priority
from regretless_bot.votes.analysis import Analysis
from regretless_bot.votes.events import Close, Effect, Event, Opened, ShowScreen, Tick
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.pings import GAP_BETWEEN_VOTES
from regretless_bot.wording import refusals
from regretless_bot.wording.languages import translation

T = TypeVar("T")
P = ParamSpec("P")
Clock = Callable[[], float]

_log = logging.getLogger(__name__)
_CACHED_MEMBERS = 30_000
_LARGE_VOTE = 2000
"""Members times options. From here on, the count at the close may take seconds."""
_ALIKE_AT_ONCE, _LONGEST_TURN = 2, 1.0
"""Calls of one function take turns, or a rush of charts would fill every worker."""


@dataclass(frozen=True)
class _Loaded:
    state: VoteState
    version: int | None = None
    """Under which a worker may still hold these members."""


def _weight(loaded: _Loaded) -> int:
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
        self._cache: LRUCache[str, _Loaded] = LRUCache(_CACHED_MEMBERS, _weight)
        self._locks: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()
        self._last_pings: dict[int, tuple[str, float]] = {}
        self._workers = workers
        self._turns: dict[object, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(_ALIKE_AT_ONCE)
        )

    async def recall_pings(self) -> None:
        """At start-up, and now and then to let go of the old ones."""
        since = self.clock() - GAP_BETWEEN_VOTES
        stored = await votes.pings_since(self.database, since)
        recent = {person: ping for person, ping in self._last_pings.items() if ping[1] > since}
        self._last_pings = {person: (vote_id, at) for person, vote_id, at in stored} | recent

    def platform(self, contact: Contact) -> Platform:
        return self._platforms[contact.address.platform]

    async def room_of(self, vote: VoteState) -> Contact:
        room = await self.directory.with_id(vote.place.room)
        assert room is not None
        return room

    async def vote(self, vote_id: str) -> VoteState | None:
        """The last committed state. Raises `records.Damaged`, a refusal."""
        loaded = await self._load(vote_id)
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
                found.append(await self._read(vote_id, with_members=False))
        return [vote for vote in found if vote]

    async def compute(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Call a module's function in a worker process. Pass it values, and no more than it needs.

        Raises `Overrun`, a refusal, at the worker's limit of time or memory.
        """
        loop, turns = asyncio.get_running_loop(), self._turns[function]
        await turns.acquire()
        overdue = loop.call_later(_LONGEST_TURN, turns.release)
        try:
            return await self._workers.run(partial(function, *args, **kwargs))
        finally:
            if loop.time() < overdue.when():
                overdue.cancel()
                turns.release()

    async def erase_if_ended(self, vote_id: str, before: float) -> None:
        async with self.transaction() as transaction:
            await transaction.hold(vote_id)
            ended_at = await votes.ended_at(self.database, vote_id)
            if ended_at is not None and ended_at < before:
                transaction.write_unread(vote_id, *votes.erase_vote(vote_id))

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator["Transaction"]:
        """All that is done through the `Transaction` commits when the block ends, or none of it."""
        async with AsyncExitStack() as locks:
            transaction = Transaction(self, locks)
            yield transaction
            if transaction.statements:
                await self.database.commit(transaction.statements)
            self._cache.update(transaction.changed)
            for vote_id in transaction.outdated:
                self._cache.pop(vote_id, None)
        for address in transaction.chats:
            self.on_queued(address)
        for vote_id in {*transaction.changed, *transaction.outdated}:
            self.on_changed(vote_id)

    async def _load(self, vote_id: str) -> _Loaded | None:
        if (loaded := self._cache.get(vote_id)) is None:
            if (state := await self._read(vote_id, with_members=True)) is None:
                return None
            loaded = self._cache[vote_id] = _Loaded(state)
        return loaded

    async def _read(self, vote_id: str, *, with_members: bool) -> VoteState | None:
        stored = await votes.load(self.database, vote_id, with_members=with_members)
        try:
            return records.decode(stored) if stored else None
        except records.Damaged:  # Part of the id finds the row. The whole is a link to the vote.
            _log.warning("The vote whose id starts with %s is damaged", vote_id[:6])
            raise

    async def _on_replica(
        self, loaded: _Loaded, job: Callable[[VoteState, int | None], T], is_slow: bool = False
    ) -> T:
        vote = loaded.state
        if loaded.version is not None:
            with suppress(replicas.NotHeld):
                short = partial(job, replace(vote, members={}), loaded.version)
                return await self._workers.run(short, vote.id, is_slow)
        return await self._workers.run(partial(job, vote, None), vote.id, is_slow)

    async def _step(self, loaded: _Loaded, event: Event) -> replicas.Step:
        vote = loaded.state
        is_large = len(vote.members) * len(vote.options) >= _LARGE_VOTE
        is_slow = is_large and isinstance(event, Close | Tick)

        def pings_elsewhere() -> dict[int, float]:
            pings = {p: self._last_pings[p] for p in self._last_pings.keys() & vote.members.keys()}
            return {person: at for person, (vote_id, at) in pings.items() if vote_id != vote.id}

        while True:
            known, now = pings_elsewhere(), self.clock()
            step = await self._on_replica(
                loaded, partial(replicas.step, event, now, known), is_slow
            )
            pinged = [e.person for e in step.effects if isinstance(e, ShowScreen) and e.ping]
            latest = pings_elsewhere() if pinged else known
            # Another vote may have pinged the same person while this one was thinking.
            if all(latest.get(person) == known.get(person) for person in pinged):
                self._last_pings.update(dict.fromkeys(pinged, (vote.id, now)))
                return step


class Transaction:
    """One transaction in the making. To touch several votes, take them in sorted order."""

    def __init__(self, store: VoteStore, locks: AsyncExitStack) -> None:
        self.store = store
        self.statements: list[Statement] = []
        self.changed: dict[str, _Loaded] = {}
        self.outdated: set[str] = set()
        self.chats: dict[Address, None] = {}
        self._locks = locks
        self._held: set[object] = set()

    def write(self, *statements: Statement) -> None:
        self.statements += statements

    def write_unread(self, vote_id: str, *statements: Statement) -> None:
        """Change the rows of a held vote directly. It is read afresh after the commit."""
        self.write(*statements)
        self.outdated.add(vote_id)

    def send(
        self,
        to: Contact,
        view: View,
        *,
        is_edit: bool = False,
        priority: Priority = Priority.PROMPT,
        vote_id: str | None = None,
        slot: str | None = None,
        topic: int | None = None,
        reply_to: int | None = None,
    ) -> None:
        """An edit changes the slot's current message, or quietly sends one if there is none."""
        if not self.store.platform(to).takes_messages:
            return
        body = self.store.platform(to).draw(view, translation(to.language))
        body |= {"topic": topic, "reply_to": reply_to}
        kind: outbox.Kind = "edit" if is_edit else "send"
        if file := view.file:
            kind, body["name"] = "photo" if file.is_picture else "document", file.name
        content = file.content if file else None
        message = outbox.Outgoing(to.address, kind, body, priority, vote_id, slot, content)
        self.write(*outbox.enqueue(message, self.store.clock()))
        self.chats[to.address] = None

    def release_parked(self, address: Address) -> None:
        self.write(outbox.unpark(address))
        self.chats[address] = None

    async def hold(self, key: object) -> None:
        """Keep other work off this key until the commit."""
        if key not in self._held:
            lock = self.store._locks.setdefault(key, asyncio.Lock())
            await self._locks.enter_async_context(lock)
            self._held.add(key)

    async def open(self, state: VoteState) -> tuple[VoteState, list[Effect]]:
        await self.hold(state.id)
        return await self._run(_Loaded(state), Opened(), stored=None)

    async def apply(self, vote_id: str, event: Event) -> tuple[VoteState, list[Effect]]:
        loaded = await self._held_vote(vote_id)
        return await self._run(loaded, event, stored=loaded.state)

    async def current(self, vote_id: str) -> VoteState:
        """The vote as it stands, held until the commit."""
        return (await self._held_vote(vote_id)).state

    async def amend(self, vote_id: str, change: Callable[[VoteState], VoteState]) -> VoteState:
        """A change that needs neither the life cycle nor the members, who may be left out."""
        await self.hold(vote_id)
        loaded = self.changed.get(vote_id) or self.store._cache.get(vote_id)
        before = loaded.state if loaded else await self.store._read(vote_id, with_members=False)
        if before is None:
            raise Refusal(refusals.VOTE_ENDED)
        after = change(before)
        if loaded:
            self.changed[vote_id] = replace(loaded, state=after)
        else:
            self.outdated.add(vote_id)
        self.write(*records.changes(before, after))
        return after

    async def inspect(self, vote_id: str, function: Callable[[VoteState, Analysis], T]) -> T:
        """As `VoteStore.compute`, for a function that needs the vote's engine."""
        loaded = await self._held_vote(vote_id)
        return await self.store._on_replica(loaded, partial(replicas.inspect, function))

    async def _held_vote(self, vote_id: str) -> _Loaded:
        await self.hold(vote_id)
        loaded = self.changed.get(vote_id) or await self.store._load(vote_id)
        if loaded is None:
            raise Refusal(refusals.VOTE_ENDED)
        return loaded

    async def _run(
        self, loaded: _Loaded, event: Event, stored: VoteState | None
    ) -> tuple[VoteState, list[Effect]]:
        step = await self.store._step(loaded, event)
        state = step.applied_to(loaded.state)
        self.write(*records.changes(stored, state))
        self.changed[state.id] = _Loaded(state, step.version)
        return state, step.effects
