"""Drains the outbox. Each chat has its own queue, so trouble in one delays no other."""

import asyncio
import logging
from contextlib import suppress

from telegram import Bot
from telegram.error import InvalidToken

from regretless_bot.app.pacing import Pacer
from regretless_bot.app.retries import delay_after, is_transient
from regretless_bot.chat.delivery import deliver
from regretless_bot.service.desk import Desk
from regretless_bot.storage import outbox
from regretless_bot.storage.outbox import Priority, Queued

_log = logging.getLogger(__name__)


class Sender:
    def __init__(self, bot: Bot, desk: Desk, pacer: Pacer | None, tasks: asyncio.TaskGroup) -> None:
        self._bot, self._desk, self._pacer, self._tasks = bot, desk, pacer, tasks
        self._news: dict[int, asyncio.Event] = {}

    @property
    def is_idle(self) -> bool:
        return not self._news

    async def resume(self) -> None:
        for chat_id in await outbox.waiting_chats(self._desk.database):
            self.notify(chat_id)

    def notify(self, chat_id: int) -> None:
        if chat_id not in self._news:
            self._news[chat_id] = asyncio.Event()
            self._tasks.create_task(self._drain(chat_id))
        self._news[chat_id].set()

    async def _drain(self, chat_id: int) -> None:
        news, failures, broken = self._news[chat_id], 0, None
        while True:
            news.clear()
            queued = None
            try:
                queued = await outbox.next_for(self._desk.database, chat_id)
                if queued is None and not news.is_set():
                    break
                if queued and queued.id == broken:
                    await self._desk.database.commit([outbox.remove(queued.id)])
                elif queued and await self._may_go(queued, news):
                    await deliver(self._bot, self._desk, queued)
                failures = 0
            except InvalidToken:
                raise
            except Exception as error:
                failures += 1
                if is_transient(error):
                    _log.warning("A message has to wait: %s", error)
                else:
                    _log.exception("A message cannot be sent")
                    broken = queued.id if queued else None
                await asyncio.sleep(delay_after(error, failures))
        del self._news[chat_id]

    async def _may_go(self, queued: Queued, news: asyncio.Event) -> bool:
        """False after waiting: by then a newer edit or a more urgent message may be next."""
        if self._pacer is None:
            return True
        message = queued.message
        is_first_card = message.chat_id < 0 and queued.message_id is None
        priority = Priority.PROMPT if is_first_card else Priority(message.priority)
        if delay := self._pacer.delay(message.chat_id, priority):
            with suppress(TimeoutError):
                await asyncio.wait_for(news.wait(), delay)
            return False
        await self._pacer.take_turn(message.chat_id, priority)
        return True
