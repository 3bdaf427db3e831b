"""Puts the parts together, starts them and stops them."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing
from functools import partial
from typing import Any

from regretless.errors import RegretlessError
from regretless_bot.conversation.conversation import Conversation
from regretless_bot.conversation.mailer import Mailer
from regretless_bot.conversation.store import Clock, VoteStore
from regretless_bot.platforms.connector import Connector
from regretless_bot.platforms.intake import Intake
from regretless_bot.platforms.mail import composing
from regretless_bot.platforms.mail.connector import Mail
from regretless_bot.platforms.retries import Fatal, persistently
from regretless_bot.platforms.serving import serving
from regretless_bot.platforms.telegram.connector import Telegram
from regretless_bot.platforms.web.platform import Web
from regretless_bot.platforms.web.routes import serving_pages
from regretless_bot.runtime.dispatcher import Dispatcher
from regretless_bot.runtime.housekeeping import Housekeeper
from regretless_bot.runtime.metrics import Metrics
from regretless_bot.runtime.monitor import Monitor
from regretless_bot.runtime.pool import Pool
from regretless_bot.runtime.sender import Sender
from regretless_bot.runtime.ticker import Ticker
from regretless_bot.settings import Address, Settings
from regretless_bot.storage import votes
from regretless_bot.storage.database import Unavailable, open_database

_GRACE_SECONDS = 3


class _Stop(Exception):
    """Raised into the task group to cancel its tasks."""


class Runtime:
    def __init__(
        self,
        settings: Settings,
        connectors: Sequence[Connector],
        store: VoteStore,
        tasks: asyncio.TaskGroup,
    ) -> None:
        self.store = store
        self.platforms = {connector.name: connector for connector in connectors}
        self.monitor_address: Address | None = None
        self.monitor_trouble: str | None = None
        self._settings, self._tasks, self._metrics = settings, tasks, Metrics()
        self._intakes = {name: Intake(store.clock) for name in self.platforms}
        conversation = Conversation(store)
        self._dispatcher = Dispatcher(self.platforms, store, conversation, self._metrics, tasks)
        self._sender = Sender(store, self._metrics, tasks)
        self._ticker = Ticker(store, conversation, self._dispatcher, tasks)
        self.housekeeper = Housekeeper(store, settings.retention_days)
        self._loops: list[asyncio.Task[None]] = []
        store.on_queued = self._sender.notify
        for intake in self._intakes.values():
            intake.on_recovery = self._sender.retry_now

    @property
    def username(self) -> str:
        return next(each.username for each in self.platforms.values() if isinstance(each, Telegram))

    async def settle(self, unfetched: Callable[[], int]) -> None:
        """Wait until nothing is left to do at the clock's present time."""
        parts = (self._dispatcher, self._sender, self._ticker)
        while True:
            if not unfetched() and all(part.is_idle for part in parts):
                await self._ticker.wake_due()
                if not unfetched() and all(part.is_idle for part in parts):
                    return
            await asyncio.sleep(0.001)

    async def _start(self, connections: AsyncExitStack, servers: AsyncExitStack) -> None:
        await self._start_monitor(servers)
        for platform in self.platforms.values():
            await connections.enter_async_context(platform.connected())
            await self._sender.resume(platform)
        await persistently(partial(self.store.compute, int), "start a worker")
        if pages := self._settings.pages:  # An update that waits may need their address.
            await servers.enter_async_context(serving_pages(self.store, pages))
        if server := self._settings.mail:  # And so does any mail.
            await self._sender.resume(connections.enter_context(closing(Mail(server, self.store))))
        await self._dispatcher.resume()
        for name, platform in self.platforms.items():
            accept = partial(self._dispatcher.accept, name)
            await servers.enter_async_context(platform.listening(accept, self._intakes[name]))
        self._loop(self._ticker.run(self._intakes.values()))
        self._loop(self.housekeeper.run())

    async def _finish(self) -> None:
        """Let messages on their way be recorded. All else is taken up at the next start."""
        for loop in self._loops:
            loop.cancel()
        self._sender.stop()
        give_up = time.monotonic() + _GRACE_SECONDS
        while self._sender.unrecorded or self._dispatcher.unanswered:
            if time.monotonic() > give_up:
                break
            await asyncio.sleep(0.01)

    def _loop(self, endless: Coroutine[Any, Any, None]) -> None:
        self._loops.append(self._tasks.create_task(endless))

    async def _start_monitor(self, servers: AsyncExitStack) -> None:
        if address := self._settings.monitor_listen:
            app = Monitor(self.store, self._intakes.values(), self._metrics).app
            try:
                self.monitor_address = await servers.enter_async_context(
                    serving(app, address, "REGRETLESS_MONITOR_LISTEN")
                )
            except RegretlessError as error:
                if "monitor_listen" in self._settings.model_fields_set:  # It was asked for.
                    raise
                self.monitor_trouble = str(error)


@asynccontextmanager
async def running_bot(
    settings: Settings, clock: Clock = time.time, beside: Sequence[Connector] = ()
) -> AsyncIterator[Runtime]:
    """Run the bot, with any platforms `beside` its own, until the block ends or a fatal error."""
    try:
        async with AsyncExitStack() as stack:
            # The database comes first: a second instance must not touch the first one's webhook.
            database = await stack.enter_async_context(open_database(settings.db))
            platforms = [*([Telegram(settings, clock)] if settings.token else ()), *beside]
            if not settings.token and Telegram.name in await votes.platforms_in_use(database):
                raise RegretlessError(
                    f"{settings.db} has votes running in Telegram: "
                    "set REGRETLESS_TOKEN, or name another file in REGRETLESS_DB"
                )
            pool = await stack.enter_async_context(Pool(settings).running())
            store = VoteStore(database, clock, [*platforms, Web()], pool)
            store.mailer = Mailer(composing.draw, clock) if settings.mail else None
            await store.pings.recall(clock())
            connections = await stack.enter_async_context(AsyncExitStack())
            tasks = await stack.enter_async_context(asyncio.TaskGroup())
            runtime = Runtime(settings, platforms, store, tasks)
            async with AsyncExitStack() as servers:
                servers.push_async_callback(runtime._finish)
                await runtime._start(connections, servers)
                yield runtime
            raise _Stop
    except BaseException as error:
        cause = error
        while isinstance(cause, BaseExceptionGroup):
            cause = cause.exceptions[0]
        if isinstance(cause, Fatal):
            raise RegretlessError(str(cause)) from None
        if isinstance(cause, Unavailable):
            raise RegretlessError(f"cannot use the database {settings.db}: {cause}") from None
        if not isinstance(cause, _Stop):
            raise cause from cause.__cause__
