"""Tells open pages when to fetch themselves again, and votes whose pages are open."""

import asyncio
import logging
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from aiohttp import web

from regretless.errors import RegretlessError
from regretless_bot.conversation import page_reads, presence
from regretless_bot.conversation.store import VoteStore
from regretless_bot.platforms.retries import wait_at_most
from regretless_bot.platforms.web.guard import Denied, connection_of
from regretless_bot.platforms.web.visit import Visit, common_state
from regretless_bot.wording import web as words

_log = logging.getLogger(__name__)

MOST_STREAMS, MOST_PER_ADDRESS, MOST_PER_BROWSER = 2000, 700, 10
SWEEP_SECONDS = 5.0
"""A guest who is missed by two sweeps in a row has gone. A reload is quicker than that."""
_HEARTBEAT_SECONDS = 20
_GATHERING_SECONDS = 0.1


@dataclass(eq=False)
class _Stream:
    visit: Visit
    state: str
    news: asyncio.Event = field(default_factory=asyncio.Event)
    is_over: bool = False

    def end(self) -> None:
        self.is_over = True
        self.news.set()


class Live:
    def __init__(self, store: VoteStore) -> None:
        self._store = store
        self._streams: defaultdict[str, set[_Stream]] = defaultdict(set)
        self._held: Counter[str] = Counter()
        self._changed: set[str] = set()
        self._has_changes = asyncio.Event()
        self._missed: set[int] = set()

    def on_changed(self, vote_id: str) -> None:
        if vote_id in self._streams:
            self._changed.add(vote_id)
            self._has_changes.set()

    def saw(self, visit: Visit) -> None:
        self._missed.discard(visit.chat.id)

    async def stream(self, request: web.Request, visit: Visit, address: str) -> web.StreamResponse:
        """Server-sent events. Each holds only the page's state, which is a digest."""
        limits = {
            "": MOST_STREAMS,
            address: MOST_PER_ADDRESS,
            visit.reader.secret: MOST_PER_BROWSER,
        }
        if any(self._held[holder] >= most for holder, most in limits.items()):
            raise Denied(503, words.BUSY)
        if (connection := connection_of(request)) is None:
            return web.Response(status=204)
        response = web.StreamResponse(
            headers={"Content-Type": "text/event-stream", "X-Accel-Buffering": "no"}
        )
        stream, vote_id = _Stream(visit, visit.state), visit.vote.id
        connection.on_lost = stream.end
        self._streams[vote_id].add(stream)
        self._held += Counter(limits.keys())
        try:
            with suppress(ConnectionError, TimeoutError, RegretlessError):
                await response.prepare(request)
                if visit.vote.is_open and visit.member:
                    await presence.note_return(self._store, visit.vote.id, visit.chat.id)
                await self._feed(stream, response)
        finally:
            self._held -= Counter(limits.keys())
            self._streams[vote_id].discard(stream)
            if not self._streams[vote_id]:
                del self._streams[vote_id]
            self.saw(visit)
        return response

    async def end_streams(self, _: web.Application) -> None:
        for streams in self._streams.values():
            for stream in streams:
                stream.end()

    async def spread_changes(self) -> None:
        while await self._has_changes.wait():
            self._has_changes.clear()
            while self._changed:
                vote_id = self._changed.pop()
                try:
                    await self._spread(vote_id)
                except Exception:  # The next heartbeat makes up for it.
                    _log.exception("Open pages could not be told of a change")
            await asyncio.sleep(_GATHERING_SECONDS)

    async def sweep_for_ever(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            try:
                await self._sweep()
            except Exception as error:
                _log.warning("Cannot note whose pages have closed (%s)", type(error).__name__)

    async def _spread(self, vote_id: str) -> None:
        found = await self._store.votes([vote_id])
        common = common_state(found[0]) if found else ""
        for stream in self._streams.get(vote_id, ()):
            state = stream.visit.state_in(found[0], common) if found else "gone"
            if state != stream.state:
                stream.state = state
                stream.news.set()

    async def _feed(self, stream: _Stream, response: web.StreamResponse) -> None:
        while not stream.is_over:
            stream.news.clear()
            async with asyncio.timeout(_HEARTBEAT_SECONDS):
                await response.write(f"data: {stream.state}\n\n".encode())
            await wait_at_most(_HEARTBEAT_SECONDS, stream.news)
            if not stream.news.is_set():
                # The link may have been withdrawn, or lead to a new round. The page then finds out.
                with suppress(Denied):
                    visit = await stream.visit.afresh()
                    if visit.vote.id == stream.visit.vote.id:
                        stream.visit, stream.state = visit, visit.state
                        continue
                await response.write(b"data: gone\n\n")
                return

    def _is_away(self, vote_id: str, person: int) -> bool:
        streams = self._streams.get(vote_id, ())
        return person in self._missed and all(each.visit.chat.id != person for each in streams)

    async def _sweep(self) -> None:
        in_reach = await page_reads.guests_in_reach(self._store.database)
        here = {(v, s.visit.chat.id) for v, streams in self._streams.items() for s in streams}
        absent = [guest for guest in in_reach if guest not in here]
        gone = [(vote_id, person) for vote_id, person in absent if person in self._missed]
        self._missed = {person for _, person in absent}
        for vote_id, person in gone:
            is_away = partial(self._is_away, vote_id, person)
            await presence.note_absence(self._store, vote_id, person, is_away)
