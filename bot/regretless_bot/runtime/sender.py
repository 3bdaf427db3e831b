"""Drains the outbox. Each chat has its own queue, so trouble in one delays no other."""

import asyncio
import logging
from collections import defaultdict
from contextlib import nullcontext
from functools import partial

from regretless_bot.conversation.delivery import record, set_aside
from regretless_bot.conversation.store import VoteStore
from regretless_bot.platforms.connector import Carrier
from regretless_bot.platforms.pacing import Pacer
from regretless_bot.platforms.retries import (
    Fatal,
    delay_after,
    is_transient,
    pause_asked,
    persistently,
    wait_at_most,
)
from regretless_bot.runtime.metrics import Metrics
from regretless_bot.storage import outbox
from regretless_bot.storage.contacts import Address
from regretless_bot.storage.database import Statement
from regretless_bot.storage.outbox import Priority, Queued

_log = logging.getLogger(__name__)
_UPLOAD_ATTEMPTS = 3
"""After these, a file that will not go through lets the chat's other messages pass."""


class Sender:
    def __init__(self, store: VoteStore, metrics: Metrics, tasks: asyncio.TaskGroup) -> None:
        self._store, self._metrics, self._tasks = store, metrics, tasks
        self._platforms: dict[str, Carrier] = {}
        self._pacers: dict[str, Pacer] = {}
        self._news: dict[Address, asyncio.Event] = {}
        self._starting: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._is_stopping = False
        self.unrecorded = 0
        """Messages that a platform may have taken, and that a restart would send again."""

    @property
    def is_idle(self) -> bool:
        return not self._news

    async def resume(self, carrier: Carrier) -> None:
        """From now on its messages are sent, starting with those that are waiting."""
        self._platforms[carrier.name] = carrier
        if pacer := carrier.pacer:
            self._pacers[carrier.name], pacer.wake = pacer, self._wake
        for chat in await outbox.waiting_chats(self._store.database):
            self.notify(chat)

    def notify(self, chat: Address) -> None:
        if chat not in self._news and chat.platform in self._platforms and not self._is_stopping:
            self._news[chat] = asyncio.Event()
            self._tasks.create_task(self._drain(chat))
        self._wake(chat)

    def retry_now(self) -> None:
        for news in self._news.values():
            news.set()

    def stop(self) -> None:
        """Start no further message."""
        self._is_stopping = True

    def _wake(self, chat: Address) -> None:
        if news := self._news.get(chat):
            news.set()

    async def _drain(self, chat: Address) -> None:
        async with self._starting[chat.platform]:  # Thousands at once would stall the loop.
            await asyncio.sleep(0)
        # Every wait ends with a fresh look, since a newer edit or a question may be next by then.
        news, failures = self._news[chat], 0
        look = partial(outbox.next_for, self._store.database, chat)
        while not self._is_stopping and (queued := await persistently(look, "read the outbox")):
            news.clear()
            if (delay := self._time_to_wait(queued)) != 0:
                await wait_at_most(delay, news)
                continue
            news.clear()
            if (error := await self._send(queued)) is None:
                failures = 0
                continue
            failures += 1
            _log.warning("Cannot send a message, and will keep trying: %s", str(error))
            if queued.message.attachment and failures >= _UPLOAD_ATTEMPTS:
                await self._commit(outbox.demote(queued.id))
            if pause_asked(error):
                await asyncio.sleep(delay_after(error, failures))
            else:
                await wait_at_most(delay_after(error, failures), news)
        if pacer := self._pacers.get(chat.platform):
            pacer.withdraw(chat)
        del self._news[chat]

    def _time_to_wait(self, queued: Queued) -> float | None:
        """None: until woken."""
        chat = queued.message.address
        if (pacer := self._pacers.get(chat.platform)) is None:
            return 0
        is_new_in_group = chat.is_room and queued.message_id is None
        priority = Priority.PROMPT if is_new_in_group else Priority(queued.message.priority)
        if delay := pacer.delay(chat, priority):
            pacer.withdraw(chat)
            return delay
        return 0 if pacer.has_turn(chat, priority) else None

    async def _send(self, queued: Queued) -> Exception | None:
        """The error, if the message is worth another try."""
        self.unrecorded += 1
        chat = queued.message.address
        pacer = self._pacers.get(chat.platform)
        try:
            with pacer.turn(chat) if pacer else nullcontext():
                delivery = await self._platforms[chat.platform].deliver(queued)
            await persistently(
                partial(record, self._store, queued, delivery), "record a sent message"
            )
            outcome = "sent" if delivery.was_taken else "refused"
        except Fatal:
            raise
        except Exception as error:
            if is_transient(error):
                outcome = "flood" if pause_asked(error) else "retried"
                self._metrics.messages.labels(outcome).inc()
                return error
            _log.exception("A message cannot be sent")
            await self._commit(set_aside(queued))
            outcome = "failed"
        finally:
            self.unrecorded -= 1
        self._metrics.messages.labels(outcome).inc()
        return None

    async def _commit(self, statement: Statement) -> None:
        await persistently(partial(self._store.database.commit, [statement]), "change the outbox")
