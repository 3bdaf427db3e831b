"""Deletes what is no longer needed, and keeps deleted data out of the files."""

import asyncio
import logging

from regretless_bot.app.retries import persistently
from regretless_bot.service.desk import Desk
from regretless_bot.storage import pruning, votes

_log = logging.getLogger(__name__)
_SCRUB_SECONDS = 5
_PRUNE_SECONDS = 3600


class Housekeeper:
    def __init__(self, desk: Desk, retention_days: float | None) -> None:
        self._desk, self._retention_days = desk, retention_days

    async def run(self) -> None:
        due = 0.0
        while True:
            if (now := self._desk.clock()) >= due:
                due = now + _PRUNE_SECONDS
                try:
                    await persistently(self.tidy, "delete old data")
                except Exception:  # Nothing here is worth stopping the bot for.
                    _log.exception("Old data could not be deleted")
            await asyncio.sleep(_SCRUB_SECONDS)
            await self._desk.database.scrub()

    async def tidy(self) -> None:
        database, now = self._desk.database, self._desk.clock()
        await pruning.prune(database, now)
        if self._retention_days is not None:
            before = now - self._retention_days * pruning.DAY
            for vote_id in await votes.ended_before(database, before):
                await self._desk.erase_if_ended(vote_id, before)
        await database.rewrite()
