"""Runs events through votes: one at a time per vote, off the event loop, committed as a whole."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from dataclasses import replace
from functools import partial
from typing import TypeVar

from regretless_bot.conversation import records, replicas
from regretless_bot.conversation.replicas import Loaded
from regretless_bot.conversation.store import VoteStore
from regretless_bot.conversation.views.values import View
from regretless_bot.limits import Refusal
from regretless_bot.storage import outbox
from regretless_bot.storage.contacts import Address, Contact
from regretless_bot.storage.database import Statement
from regretless_bot.storage.outbox import Priority
from regretless_bot.votes.analysis import Analysis
from regretless_bot.votes.events import Close, Effect, Event, Opened, ShowScreen, Tick
from regretless_bot.votes.model import VoteState
from regretless_bot.wording import refusals
from regretless_bot.wording.languages import translation

T = TypeVar("T")

_LARGE_VOTE = 2000
"""Members times options. From here on, the count at the close may take seconds."""


@asynccontextmanager
async def begin(store: VoteStore) -> AsyncIterator["Transaction"]:
    """All that is done through the `Transaction` commits when the block ends, or none of it."""
    async with AsyncExitStack() as exits:
        transaction = Transaction(store, exits)
        yield transaction
        if transaction.statements:
            await store.database.commit(transaction.statements)
        store.cache.update(transaction.changed)
        for vote_id in transaction.outdated:
            store.cache.pop(vote_id, None)
    for address in transaction.chats:
        store.on_queued(address)
    for vote_id in {*transaction.changed, *transaction.outdated}:
        store.on_changed(vote_id)


class Transaction:
    """One transaction in the making. To touch several votes, take them in sorted order."""

    def __init__(self, store: VoteStore, exits: AsyncExitStack) -> None:
        self.store = store
        self.statements: list[Statement] = []
        self.changed: dict[str, Loaded] = {}
        self.outdated: set[str] = set()
        self.chats: dict[Address, None] = {}
        self.pictures: dict[str, bytes] = {}
        """Those that it stores, which the database does not have until the commit."""
        self._exits = exits
        self._held: set[object] = set()

    def write(self, *statements: Statement) -> None:
        self.statements += statements

    @contextmanager
    def all_or_none(self) -> Iterator[None]:
        """For a part whose refusal may be caught, so that the rest is committed without it."""
        count, changed = len(self.statements), dict(self.changed)
        try:
            yield
        except Exception:
            del self.statements[count:]
            self.changed = changed
            raise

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
            lock = self.store.locks.setdefault(key, asyncio.Lock())
            await self._exits.enter_async_context(lock)
            self._held.add(key)

    async def open(self, state: VoteState) -> tuple[VoteState, list[Effect]]:
        await self.hold(state.id)
        return await self._run(Loaded(state), Opened(), stored=None)

    async def apply(self, vote_id: str, event: Event) -> tuple[VoteState, list[Effect]]:
        loaded = await self._held_vote(vote_id)
        return await self._run(loaded, event, stored=loaded.state)

    async def current(self, vote_id: str) -> VoteState:
        """The vote as it stands, held until the commit."""
        return (await self._held_vote(vote_id)).state

    async def amend(self, vote_id: str, change: Callable[[VoteState], VoteState]) -> VoteState:
        """A change that needs neither the life cycle nor the members, who may be left out."""
        await self.hold(vote_id)
        loaded = self.changed.get(vote_id) or self.store.cache.get(vote_id)
        before = loaded.state if loaded else await self.store.read(vote_id, with_members=False)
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
        return await self.store.jobs.on_replica(loaded, partial(replicas.inspect, function))

    async def _held_vote(self, vote_id: str) -> Loaded:
        await self.hold(vote_id)
        loaded = self.changed.get(vote_id) or await self.store.load(vote_id)
        if loaded is None:
            raise Refusal(refusals.VOTE_ENDED)
        return loaded

    async def _run(
        self, loaded: Loaded, event: Event, stored: VoteState | None
    ) -> tuple[VoteState, list[Effect]]:
        step = await self._step(loaded, event)
        state = step.applied_to(loaded.state)
        self.write(*records.changes(stored, state))
        self.changed[state.id] = Loaded(state, step.version)
        return state, step.effects

    async def _step(self, loaded: Loaded, event: Event) -> replicas.Difference:
        store, vote = self.store, loaded.state
        is_large = len(vote.members) * len(vote.options) >= _LARGE_VOTE
        is_slow = is_large and isinstance(event, Close | Tick)
        while True:
            known, now = store.pings.elsewhere(vote), store.clock()
            job = partial(replicas.step, event, now, known)
            step = await store.jobs.on_replica(loaded, job, is_slow)
            pinged = [e.person for e in step.effects if isinstance(e, ShowScreen) and e.ping]
            latest = store.pings.elsewhere(vote) if pinged else known
            # Another vote may have pinged the same person while this one was thinking.
            if all(latest.get(person) == known.get(person) for person in pinged):
                store.pings.note(pinged, vote.id, now)
                return step
