"""A result's page and its files. Each is worked out once, however many come for it together."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar
from urllib.parse import quote

import htpy as h
from aiohttp import web
from cachetools import TTLCache

from regretless.errors import RegretlessError
from regretless_bot.charts.thumbnails import thumbnail
from regretless_bot.conversation import comparing, page_reads
from regretless_bot.conversation.exports import ballot_files, minutes_file
from regretless_bot.conversation.page_request import inspect
from regretless_bot.conversation.presenter import calendar_file_of
from regretless_bot.conversation.store import VoteStore
from regretless_bot.conversation.workers import JobFailed
from regretless_bot.limits import Refusal
from regretless_bot.platforms.web import figures, named_ballots, pictures, result_page
from regretless_bot.platforms.web.guard import Denied
from regretless_bot.platforms.web.markup import drawn
from regretless_bot.platforms.web.visit import Visit, common_state
from regretless_bot.votes import electorate, secrecy
from regretless_bot.votes.analysis import Analysis
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.model import Outcome, VoteState
from regretless_bot.wording import motions, results, series
from regretless_bot.wording import web as words

T = TypeVar("T")

_FORMATS = {
    "csv": ("CSV", "preflib", 0),
    "preflib": ("PrefLib", "preflib", 1),
    "blt": ("BLT", "blt", 1),
    "pb": ("Pabulib", "pb", 0),
}
"""Each one's name, the export that has it, and its place in that."""


class Results:
    def __init__(self, store: VoteStore) -> None:
        self._store = store
        self._made: TTLCache[object, asyncio.Task[Any]] = TTLCache(200, ttl=600)

    async def section(self, visit: Visit, *, has_heading: bool = False) -> tuple[str, h.Node]:
        """The headline, and all that follows it."""
        vote, found = visit.vote, None
        assert vote.outcome is not None
        if vote.outcome.standings and not vote.outcome.hides_ballots:
            with suppress(RegretlessError, JobFailed):  # It is a result without them too.
                found = await self._inspect(vote, "details", figures.work_out)

        async def draw() -> result_page.Common:
            return result_page.common_parts(visit, found)

        alike = f"figures {visit.reader.language} {visit.zone} {found is None}"
        common = await self._once(vote, alike, draw)
        named = await self._named(visit) if vote.terms.names else None
        return result_page.drawn(visit, common, named, _downloads(visit), has_heading=has_heading)

    async def _named(self, visit: Visit) -> h.Node:
        async def draw() -> h.Node:
            return (table := named_ballots.section(visit.html, visit.vote)) and drawn([table])

        return await self._once(visit.vote, f"named {visit.reader.language} {visit.zone}", draw)

    async def file(self, visit: Visit, name: str) -> web.Response:
        vote = visit.vote
        stem, _, suffix = name.partition(".")
        if suffix in ("jpg", "webp") and stem in [vote.options[each].picture for each in vote.live]:
            return await self._picture(vote, stem, is_small=suffix == "webp")
        if name == "event.ics" and (event := await calendar_file_of(self._store, vote)):
            assert event.file is not None
            return attachment(event.file.name, event.file.content, "text/calendar")
        if name == "minutes.txt" and (minutes := await self._inspect(vote, name, minutes_file)):
            return attachment(*minutes, "text/plain")
        if (wanted := name.removeprefix("ballots.")) in _formats(visit):
            _, export, index = _FORMATS[wanted]
            try:
                check = partial(comparing.check_export, self._store, vote)
                await self._once(vote, "may export", check)
            except Refusal as refusal:
                raise Denied(403, refusal.cause) from None
            files = await self._inspect(vote, export, partial(ballot_files, export))
            if index < len(files):
                return attachment(*files[index], "text/csv" if wanted == "csv" else "text/plain")
        raise Denied(404, words.GONE)

    async def _picture(self, vote: VoteState, picture_id: str, *, is_small: bool) -> web.Response:
        if not (content := await page_reads.picture(self._store.database, picture_id)):
            raise Denied(404, words.GONE)
        if is_small:
            count = sum(bool(vote.options[option].picture) for option in vote.live)
            most = pictures.THUMBNAIL_BYTES // max(count, 1)
            make = partial(self._store.compute, thumbnail, content, most)
            content = await self._once(vote, picture_id, make)
        kind, keep = "image/webp" if is_small else "image/jpeg", "private, max-age=3600"
        return web.Response(body=content, content_type=kind, headers={"Cache-Control": keep})

    async def _inspect(
        self, vote: VoteState, name: str, function: Callable[[VoteState, Analysis], T]
    ) -> T:
        job = partial(_as_read, vote.outcome, function)
        return await self._once(vote, name, partial(inspect, self._store, vote.id, job))

    async def _once(self, vote: VoteState, name: str, make: Callable[[], Awaitable[T]]) -> T:
        key = vote.id, common_state(vote), name

        def forget_failure(task: asyncio.Task[Any]) -> None:
            if task.cancelled() or task.exception():
                self._made.pop(key, None)

        if (task := self._made.get(key)) is None:
            task = self._made[key] = asyncio.ensure_future(make())
            task.add_done_callback(forget_failure)
        made: T = await asyncio.shield(task)
        return made

    async def stop(self, _: web.Application) -> None:
        for task in list(self._made.values()):
            task.cancel()


def _as_read(
    outcome: Outcome | None,
    function: Callable[[VoteState, Analysis], T],
    vote: VoteState,
    analysis: Analysis,
) -> T:
    """The stored result may withhold what this reader may see. It may also have changed since."""
    is_same = outcome and vote.outcome == replace(outcome, withheld=True, is_small=True)
    return function(replace(vote, outcome=outcome) if is_same else vote, analysis)


def _formats(visit: Visit) -> list[str]:
    """A guest gets a group's ballots once the group has them, or if it votes on a roll."""
    vote, outcome = visit.vote, visit.vote.outcome
    if not (outcome and outcome.standings) or outcome.hides_ballots:
        return []
    is_shared = vote.place.size == 0 or outcome.is_exported or electorate.is_on_roll(vote)
    if vote.announced.before_format_4:  # One or two ballots were not yet withheld.
        is_shared = is_shared and secrecy.may_name_voters(vote)
    if not (visit.is_organiser or is_shared):
        return []
    return list(kind_of(vote).export_formats)


def _downloads(visit: Visit) -> h.Node:
    html, outcome = visit.html, visit.vote.outcome
    own = kind_of(visit.vote).export_caption
    files = [
        h.a(".button", href=f"{visit.path}/ballots.{name}")[
            html.say((results.DOWNLOAD if own else words.DOWNLOAD).format(format=_FORMATS[name][0]))
        ]
        for name in _formats(visit)
    ]
    minutes = (
        kind_of(visit.vote).is_about_its_text
        and h.a(".button", href=f"{visit.path}/minutes.txt")[html.say(motions.FOR_MINUTES)]
    )
    if not files:
        return minutes and html.fold("downloads", words.DOWNLOADS, h.div(".stack")[minutes])
    weights = html.text(series.EXPORT_UNWEIGHTED) if outcome and outcome.is_weighted else None
    hint = html.text("" if own or visit.vote.terms.names else words.EXPORT_HINT), weights
    return html.fold("downloads", words.DOWNLOADS, hint, h.div(".stack")[minutes, files])


def attachment(name: str, content: bytes, kind: str) -> web.Response:
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
    return web.Response(body=content, content_type=kind, charset="utf-8", headers=headers)
