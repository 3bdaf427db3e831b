"""/health and /metrics."""

from collections.abc import Collection
from http import HTTPStatus

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from regretless_bot.conversation.store import VoteStore
from regretless_bot.platforms.intake import Intake
from regretless_bot.runtime.metrics import Metrics
from regretless_bot.storage import inbox, outbox, votes
from regretless_bot.storage.database import Unavailable

SILENCE_SECONDS = 60
"""More than two long polls."""
STUCK_SECONDS = 300
"""Enough to tell every member of the largest vote that it has closed."""


class Monitor:
    def __init__(self, store: VoteStore, intakes: Collection[Intake], metrics: Metrics) -> None:
        self._store, self._intakes, self._metrics = store, intakes, metrics
        self.app = web.Application()
        self.app.router.add_get("/health", self._health)
        self.app.router.add_get("/metrics", self._scrape)

    async def problems(self) -> list[str]:
        """Also brings the gauges up to date."""
        problems = [
            f"updates are not being fetched: {intake.trouble or 'no reply'}"
            for intake in self._intakes
            if intake.worked_at is None or self._age(intake.worked_at) > SILENCE_SECONDS
        ]
        if trouble := self._store.database.trouble:
            problems.append(f"the database cannot be written: {trouble}")
        try:
            problems += await self._inspect_queues()
        except Unavailable as error:
            problems.append(f"the database cannot be read: {error}")
        self._metrics.healthy.set(not problems)
        return problems

    async def _inspect_queues(self) -> list[str]:
        database, metrics = self._store.database, self._metrics
        unhandled, received_at = await inbox.backlog(database)
        unsent, parked, queued_at = await outbox.backlog(database)
        metrics.inbox.set(unhandled)
        metrics.outbox.set(unsent)
        metrics.parked.set(parked)
        metrics.outbox_age.set(self._age(queued_at))
        metrics.open_votes.set(await votes.count_open(database))
        metrics.overdue.set(self._age(await votes.next_wake(database)))
        return [
            f"the {queue} is stuck: its oldest entry has waited {age:.0f} s"
            for queue, since in (("inbox", received_at), ("outbox", queued_at))
            if (age := self._age(since)) > STUCK_SECONDS
        ]

    def _age(self, moment: float | None) -> float:
        return 0 if moment is None else max(self._store.clock() - moment, 0)

    async def _health(self, _: web.Request) -> web.Response:
        problems = await self.problems()
        status = HTTPStatus.SERVICE_UNAVAILABLE if problems else HTTPStatus.OK
        return web.Response(status=status, text="\n".join(problems or ["ok"]) + "\n")

    async def _scrape(self, _: web.Request) -> web.Response:
        await self.problems()
        page = generate_latest(self._metrics.registry)
        return web.Response(body=page, headers={"Content-Type": CONTENT_TYPE_LATEST})
