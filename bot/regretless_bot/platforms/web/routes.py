"""Every address. A GET changes no ballot. A POST is one transaction, committed before its reply."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager

from aiohttp import web
from cachetools import TTLCache

from regretless.errors import RegretlessError
from regretless_bot.conversation import first_screen, intents, page_reads, presence
from regretless_bot.conversation.kinds_on_offer import KINDS
from regretless_bot.conversation.links import LinkTaken
from regretless_bot.conversation.page_request import submit
from regretless_bot.conversation.store import VoteStore
from regretless_bot.conversation.views.values import View
from regretless_bot.platforms.serving import serving
from regretless_bot.platforms.web import (
    create_forms,
    device_pages,
    entrance,
    forms,
    guest_page,
    home_page,
    invite_page,
    layout,
    mail_folds,
    manage_actions,
    manage_page,
    order_page,
    round_pages,
    sharing,
    vote_parts,
)
from regretless_bot.platforms.web.first_answers import Answer, FirstAnswers
from regretless_bot.platforms.web.guard import (
    FORM_WITH_FILE_BYTES,
    FORM_WITH_ROLL_BYTES,
    Denied,
    Guard,
)
from regretless_bot.platforms.web.live import Live
from regretless_bot.platforms.web.mail_pages import MailPages
from regretless_bot.platforms.web.markup import HtmlWriter
from regretless_bot.platforms.web.reader import Reader
from regretless_bot.platforms.web.results import Results, attachment
from regretless_bot.platforms.web.visit import Visit
from regretless_bot.settings import Pages
from regretless_bot.wording import ballot_pages, mail, members
from regretless_bot.wording import web as words
from regretless_bot.wording.text import Text

_TOKEN = "{token:[0-9a-f]{32}}"
_LINK = f"/{{place:vote|manage}}/{_TOKEN}"
_ROUND = f"{_LINK}/round/{{round:[0-9a-f]{{8}}}}"
_PASS = f"/vote/{_TOKEN}/carry/{{code:[0-9a-f]{{32}}}}"
_TAIL = r"{tail:[\W_]+|[^\w/].*}"
"""What a sentence leaves on a link."""
_ENDINGS: dict[str, tuple[Text, Text]] = {
    "erase": (ballot_pages.ERASED, members.FORGOTTEN),
    "delete": (words.DELETED, ""),
}
"""After these, the link may lead nowhere."""


@asynccontextmanager
async def serving_pages(store: VoteStore, pages: Pages) -> AsyncIterator[None]:
    site = Site(store, pages)
    async with AsyncExitStack() as stack:
        host, port = await stack.enter_async_context(
            serving(site.app, pages.listen, "REGRETLESS_WEB_LISTEN", site.guard.connections.guarded)
        )
        store.public_url = pages.url or f"http://{f'[{host}]' if ':' in host else host}:{port}"
        store.on_changed = site.live.on_changed
        for endless in (site.live.spread_changes(), site.live.sweep_for_ever()):
            stack.callback(asyncio.create_task(endless).cancel)
        yield


class Site:
    def __init__(self, store: VoteStore, pages: Pages) -> None:
        self._store, self._pages = store, pages
        self.guard, self.live, self._results = Guard(pages), Live(store), Results(store)
        self._answers = FirstAnswers(store)
        self._replies: TTLCache[int, Sequence[View]] = TTLCache(10_000, ttl=60)
        """For the page that follows a redirect."""
        self.app = app = web.Application(client_max_size=FORM_WITH_FILE_BYTES)
        app.on_response_prepare.append(self.guard.add_headers)
        app.on_shutdown.extend([self.live.end_streams, self._results.stop])
        around, new = self.guard.around, f"/new/{{kind:{'|'.join(KINDS)}}}"
        order, manage = f"/{{place:vote}}/{_TOKEN}/order", f"/{{place:manage}}/{_TOKEN}"
        app.add_routes(
            [
                web.get(_LINK, around(self._show)),
                web.post(f"/{{place:vote}}/{_TOKEN}", around(self._act)),
                web.post(manage, around(self._act, FORM_WITH_ROLL_BYTES, self._is_organiser)),
                *(web.get(path + _TAIL, around(_without_tail)) for path in (_LINK, _PASS)),
                web.get(_PASS, around(self._carry)),
                web.post(_PASS, around(self._carry)),
                web.get(_ROUND, around(self._show)),
                web.get(f"{_ROUND}/{{name}}", around(self._file)),
                web.get(f"{manage}/links.{{format:csv|txt}}", around(self._links)),
                web.get(f"{_LINK}/live", around(self._stream), allow_head=False),
                web.get(order, around(self._order)),
                web.post(order, around(self._order)),
                web.get(f"{_LINK}/{{name}}", around(self._file)),
                web.get("/static/{version}/{name}", around(layout.static)),
                web.get(f"/done/{{action:{'|'.join(_ENDINGS)}}}", around(_done)),
                *MailPages(store, self.guard).routes,
                web.get("/", around(self._home)),
                web.post("/", around(self._act_at_home)),
                web.get(new, around(self._create)),
                web.post(new, around(self._create, FORM_WITH_FILE_BYTES)),
                web.route("*", "/{rest:.*}", around(_nowhere)),
            ]
        )

    async def _visit(self, request: web.Request, reader: Reader) -> Visit:
        where = request.match_info
        place, token, round = where["place"], where["token"], where.get("round", "")
        return await Visit.by(self._store, reader, place, token, round)

    async def _is_organiser(self, request: web.Request) -> bool:
        link = await page_reads.link_with(self._store.database, request.match_info["token"])
        return link is not None and link.kind == page_reads.Kind.MANAGE

    async def _show(self, request: web.Request, reader: Reader) -> web.Response:
        visit = await self._visit(request, reader)
        if visit.is_past:
            return await round_pages.page(visit, self._results)
        if request.path != visit.path:
            return layout.go_to(request, visit.path)
        return await self._page(visit, self._replies.pop(visit.chat.id, ()))

    async def _act(self, request: web.Request, reader: Reader) -> web.Response:
        match request.match_info["place"], reader.sent("do"):
            case "vote", "carry":
                path = await device_pages.make_pass(await self._visit(request, reader))
                return layout.go_to(request, path)
            case "manage", "invite":
                visit = await self._visit(request, reader)
                has_key = self.guard.may_create(request, reader)
                found = await invite_page.answer(visit, has_key=has_key)
                if isinstance(found, list):
                    return self._onward(request, visit, found, **sharing.newcomers(visit))
                return found

        async def act(number: int) -> Answer:
            return await self._carry_out(request, await self._visit(request, reader), number)

        answer, action = await self._answers.to(reader, request.path, act), reader.sent("do")
        if action in _ENDINGS and not answer.is_refused:
            reader.forget_link(request.match_info["token"])
            return layout.go_to(request, f"/done/{action}")
        visit = await self._visit(request, reader)
        if action == "reorder" and not answer.is_refused:
            return layout.go_to(request, f"{visit.path}/order")
        if layout.is_scripted(request) and request.path == visit.path:
            page = await self._page(visit, answer.replies)
            page.headers.update({"X-Refused": "1"} if answer.is_refused else {})  # Typing stays.
            return page
        return self._onward(request, visit, answer.replies)

    def _onward(
        self, request: web.Request, visit: Visit, replies: Sequence[View], **query: str
    ) -> web.Response:
        """To the link's page, with any search that it had."""
        self._replies[visit.chat.id] = replies
        address = request.rel_url.with_path(visit.path).with_query(query or request.query)
        return layout.go_to(request, str(address))

    async def _carry(self, request: web.Request, reader: Reader) -> web.Response:
        token, code = request.match_info["token"], request.match_info["code"]
        found = await device_pages.by_pass(self._store, reader, token, code)
        return self._onward(request, *found) if isinstance(found, tuple) else found

    async def _links(self, request: web.Request, reader: Reader) -> web.Response:
        visit = await self._visit(request, reader)
        if request.match_info["format"] == "txt":
            return web.Response(text=await sharing.as_text(visit))
        table = await sharing.as_table(visit)
        return attachment(table.name, table.content, "text/csv")

    async def _carry_out(self, request: web.Request, visit: Visit, number: int) -> Answer:
        store, reader = self._store, visit.reader
        action, name = reader.sent("do"), entrance.name_sent(visit)
        is_first = bool(reader.sent("first")) and not visit.is_organiser
        self.live.saw(visit)
        if action in (mail_folds.ADD, mail_folds.RESEND):
            self.guard.spend("mail", request)
        # Either mails an organiser's own words to an address that nobody has confirmed.
        needs_key = visit.is_organiser and action in (mail_folds.CORRECT, mail_folds.ADD)
        if needs_key and not self.guard.may_create(request, reader):
            return Answer([View(mail.KEY_NEEDED)], is_refused=True)
        try:
            if (is_first or action in ("join", "take")) and not visit.member:
                self.guard.spend("join", request)
                if is_first and visit.is_of_this_round:
                    join = intents.JoinAsGuest(visit.vote.id, visit.link.token)
                    await submit(store, visit.chat, join, is_known=False, name=name)
                    visit = await visit.afresh()
            if action == "reorder":
                await presence.note_reordering(store, visit.vote.id, visit.chat.id)
                return Answer([])
            intent, is_known = await forms.intent_of(visit), visit.member is not None
            if is_first and visit.member:
                intent = first_screen.to_own_screen(intent, visit.member)
            said = await submit(
                store,
                visit.chat,
                intent,
                is_known=is_known,
                name=name,
                number=number,
                zone=reader.zone,
            )
            return Answer(said or manage_actions.done(intent, visit.vote))
        except LinkTaken:
            raise Denied(403, words.TAKEN) from None
        except RegretlessError as refusal:
            return Answer([View(refusal.cause)], is_refused=True)

    async def _page(self, visit: Visit, replies: Sequence[View]) -> web.Response:
        if visit.is_organiser or visit.member:
            visit.reader.keep_link(visit.path)
        if visit.is_organiser:
            return await manage_page.page(visit, replies, self._results, self._pages)
        return await guest_page.page(visit, replies, self._results)

    async def _order(self, request: web.Request, reader: Reader) -> web.Response:
        if reader.sent("do"):
            return await self._act(request, reader)
        visit = await self._visit(request, reader)
        vote, member = visit.vote, visit.member
        if not (member and visit.may_order):
            return layout.go_to(request, visit.path)
        if reader.form:
            await presence.note_reordering(self._store, vote.id, visit.chat.id)
        order = forms.sent_order(visit) or order_page.known_order(visit)
        body = order_page.ordering(visit, member, order)
        return vote_parts.live_page(visit, vote.title, body, uses=("ballot", "order"))

    async def _stream(self, request: web.Request, reader: Reader) -> web.StreamResponse:
        visit = await self._visit(request, reader)
        return await self.live.stream(request, visit, self.guard.address_of(request))

    async def _file(self, request: web.Request, reader: Reader) -> web.Response:
        visit = await self._visit(request, reader)
        return await self._results.file(visit, request.match_info["name"])

    async def _home(self, request: web.Request, reader: Reader, trouble: Text = "") -> web.Response:
        html = HtmlWriter(reader, self._store.clock())
        if self.guard.may_create(request, reader):
            entrance = home_page.kinds(html)
        elif self._pages.key:
            entrance = home_page.key_form(html, trouble)
        else:
            entrance = html.text(words.NO_CREATING)
        visits = await home_page.own_visits(self._store, reader)
        return layout.page(
            reader,
            layout.PRODUCT,
            home_page.home(html, visits, entrance),
            uses=("result", "home"),
            has_times=bool(visits),
            status=403 if trouble else 200,
        )

    async def _act_at_home(self, request: web.Request, reader: Reader) -> web.Response:
        if reader.sent("do") == "clear":
            reader.links = []
            return layout.go_to(request, "/")
        if self.guard.accept_key(request, reader, onward := layout.go_to(request, "/")):
            return onward
        return await self._home(request, reader, words.WRONG_KEY)

    async def _create(self, request: web.Request, reader: Reader) -> web.Response:
        if not self.guard.may_create(request, reader):
            if request.method == "POST":
                raise Denied(403, words.NEEDS_KEY if self._pages.key else words.NO_CREATING)
            return layout.go_to(request, "/")
        if request.method == "POST":
            is_glance = reader.sent("do") == create_forms.GLANCE
            self.guard.spend("preview" if is_glance else "create", request)
        return await create_forms.answer(self._store, request, reader)


async def _done(request: web.Request, reader: Reader) -> web.Response:
    return layout.notice(reader, *_ENDINGS[request.match_info["action"]])


async def _without_tail(request: web.Request, reader: Reader) -> web.Response:
    where = request.match_info
    carry = f"/carry/{where['code']}" if "code" in where else ""
    return layout.go_to(request, f"/{where.get('place', 'vote')}/{where['token']}{carry}")


async def _nowhere(request: web.Request, reader: Reader) -> web.Response:
    raise Denied(404, words.GONE)
