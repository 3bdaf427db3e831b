"""Deletes what is no longer needed, and keeps deleted data out of the files."""

import asyncio
import logging

from regretless_bot.conversation.store import VoteStore
from regretless_bot.conversation.transactions import begin
from regretless_bot.platforms.retries import persistently
from regretless_bot.storage import links, pruning, votes

_log = logging.getLogger(__name__)
_SCRUB_SECONDS = 5
_PRUNE_SECONDS = 3600


class Housekeeper:
    def __init__(self, store: VoteStore, retention_days: float | None) -> None:
        self._store, self._retention_days = store, retention_days

    async def run(self) -> None:
        due = 0.0
        while True:
            if (now := self._store.clock()) >= due:
                due = now + _PRUNE_SECONDS
                try:
                    await persistently(self.tidy, "delete old data")
                except Exception:  # Nothing here is worth stopping the bot for.
                    _log.exception("Old data could not be deleted")
            await asyncio.sleep(_SCRUB_SECONDS)
            await self._store.database.scrub()

    async def tidy(self) -> None:
        database, now = self._store.database, self._store.clock()
        await self._store.pings.recall(now)
        await pruning.prune(database, now)
        if self._retention_days is not None:
            before = now - self._retention_days * pruning.DAY
            for vote_id in await votes.ended_before(database, before):
                await erase_if_ended(self._store, vote_id, before)
        await database.commit(links.DROP_UNUSED)
        await database.rewrite()


async def erase_if_ended(store: VoteStore, vote_id: str, before: float) -> None:
    async with begin(store) as transaction:
        await transaction.hold(vote_id)
        ended_at = await votes.ended_at(store.database, vote_id)
        if ended_at is not None and ended_at < before:
            transaction.write_unread(vote_id, *votes.erase_vote(vote_id))
