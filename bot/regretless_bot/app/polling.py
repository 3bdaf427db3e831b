"""Long polling that confirms an update only after it is stored."""

import asyncio
import logging

from regretless_bot.app.client import Client
from regretless_bot.app.dispatcher import Dispatcher
from regretless_bot.app.retries import delay_after, is_transient

_log = logging.getLogger(__name__)
_POLL_SECONDS = 25


async def poll(client: Client, dispatcher: Dispatcher, caught_up: asyncio.Event) -> None:
    offset, failures = None, 0
    while True:
        try:
            updates = await client.get_raw_updates(offset, _POLL_SECONDS * caught_up.is_set())
            if updates:
                await dispatcher.accept(updates)
                offset = max(update["update_id"] for update in updates) + 1
            else:
                offset = None  # All is confirmed, and after a quiet week ids may start lower.
                caught_up.set()
            failures = 0
        except Exception as error:
            if not is_transient(error):
                raise
            caught_up.clear()
            failures += 1
            _log.warning("Could not fetch updates: %s", error)
            await asyncio.sleep(delay_after(error, failures))
