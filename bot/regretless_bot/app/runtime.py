"""Puts the parts together, starts them and stops them."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

from telegram.error import InvalidToken, NetworkError

from regretless.errors import RegretlessError
from regretless_bot.app.client import Client, make_client
from regretless_bot.app.dispatcher import Dispatcher
from regretless_bot.app.pacing import Pacer
from regretless_bot.app.polling import poll
from regretless_bot.app.sender import Sender
from regretless_bot.app.ticker import Ticker
from regretless_bot.chat.commands import register_menu
from regretless_bot.chat.conversation import Conversation
from regretless_bot.service.desk import Clock, Desk
from regretless_bot.settings import TOKEN_HELP, Settings
from regretless_bot.storage.database import open_database


class _Stop(Exception):
    """Raised into the task group to cancel its endless tasks."""


@dataclass(frozen=True)
class Runtime:
    username: str
    desk: Desk
    dispatcher: Dispatcher
    sender: Sender
    ticker: Ticker

    async def settle(self, unfetched: Callable[[], int]) -> None:
        """Wait until nothing is left to do at the clock's present time."""
        parts = (self.dispatcher, self.sender, self.ticker)
        while True:
            if not unfetched() and all(part.is_idle for part in parts):
                await self.ticker.wake_due()
                if not unfetched() and all(part.is_idle for part in parts):
                    return
            await asyncio.sleep(0.001)


@asynccontextmanager
async def running_bot(settings: Settings, clock: Clock = time.time) -> AsyncIterator[Runtime]:
    """Run the bot for the length of the block. A fatal error ends the block."""
    try:
        async with AsyncExitStack() as stack:
            client = make_client(settings)
            stack.push_async_callback(client.shutdown)
            await _connect(client, settings)
            database = await stack.enter_async_context(open_database(settings.database))
            desk = await stack.enter_async_context(Desk(database, clock).running())
            tasks = await stack.enter_async_context(asyncio.TaskGroup())
            yield await _start(settings, client, desk, tasks)
            raise _Stop
    except BaseException as error:
        cause = error.exceptions[0] if isinstance(error, BaseExceptionGroup) else error
        if isinstance(cause, InvalidToken):  # Its own text holds the token.
            raise RegretlessError(f"Telegram rejected the token: {TOKEN_HELP}") from None
        if not isinstance(cause, _Stop):
            raise cause from cause.__cause__


async def _connect(client: Client, settings: Settings) -> None:
    try:
        await client.initialize()
        await client.delete_webhook()
        await register_menu(client)
    except NetworkError as error:
        raise RegretlessError(f"cannot reach {settings.api_url}: {error}") from None


async def _start(
    settings: Settings, client: Client, desk: Desk, tasks: asyncio.TaskGroup
) -> Runtime:
    conversation = Conversation(client, desk)
    dispatcher = Dispatcher(client, desk, conversation, tasks)
    sender = Sender(client, desk, Pacer() if settings.flood_limits else None, tasks)
    ticker = Ticker(desk, conversation, tasks)
    desk.on_queued = sender.notify
    await sender.resume()
    await dispatcher.resume()
    caught_up = asyncio.Event()
    tasks.create_task(poll(client, dispatcher, caught_up))
    tasks.create_task(ticker.run(caught_up, dispatcher))
    return Runtime(client.username, desk, dispatcher, sender, ticker)
