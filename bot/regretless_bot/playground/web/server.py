"""The playground's HTTP side: the page, its live state, and the actions of the person using it."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Literal
from urllib.parse import quote

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import Base64Bytes, BaseModel, ValidationError

from regretless_bot.wording.languages import NAMES, pick

from ..examples import logos
from ..standin import Group, Message, NotPossible, Press, Search, StandIn, User
from ..standin.loopback import listen
from . import views
from .seats import Seats

STATIC = Path(__file__).with_name("static")
MAX_REQUEST_BYTES = 32 << 20
LONGEST_WAIT = 25
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Watch(BaseModel):
    user: int | None = None
    after: int | None = None


class Say(BaseModel):
    user: int
    chat: Literal["group", "private"]
    text: str = ""
    reply_to: str | None = None
    file: tuple[str, Base64Bytes] | None = None
    photos: list[Base64Bytes] = []


class Tap(BaseModel):
    """Carries the button's data as the page showed it, so a late tap is stale as on a phone."""

    user: int
    message: str
    data: str


class Speak(BaseModel):
    language: str


class Open(BaseModel):
    user: int
    url: str


@asynccontextmanager
async def serve_playground(
    telegram: StandIn,
    group: Group,
    you: User,
    port: int = 0,
    examples: Iterable[tuple[str, str]] = (),
    seats: Seats | None = None,
    hint: Callable[[User], str] = lambda viewer: "",
    next_week: Callable[[], Awaitable[None]] | None = None,
) -> AsyncIterator[str]:
    """Serve the page on loopback and yield its address.

    `examples` are (label, group message). `seats` learns whom the page is acting as.
    """
    playground = Playground(telegram, group, you, list(examples), seats or Seats(), hint)
    app = web.Application(
        middlewares=[_own_page_only, _explain_refusals], client_max_size=MAX_REQUEST_BYTES
    )
    app.add_routes(
        [
            web.get("/", _page),
            web.static("/static", STATIC),
            web.get("/files/{id}", playground.file),
            web.get("/api/state", playground.state),
            web.post("/api/say", playground.say),
            web.post("/api/logos", playground.logos),
            web.post("/api/press", playground.press),
            web.post("/api/open", playground.open),
            web.post("/api/language", playground.speak),
        ]
    )
    if next_week:
        app.router.add_post("/api/next-week", partial(_run, next_week))
    runner, url = await listen(app, port)
    telegram.world.watchers.append(playground.notice_change)
    try:
        yield url
    finally:
        telegram.world.watchers.remove(playground.notice_change)
        await runner.cleanup()


class Playground:
    def __init__(
        self,
        telegram: StandIn,
        group: Group,
        you: User,
        examples: list[tuple[str, str]],
        seats: Seats,
        hint: Callable[[User], str],
    ) -> None:
        self._telegram, self._group, self._you, self._examples = telegram, group, you, examples
        self._seats, self._hint = seats, hint
        self._version = 0
        self._changed = asyncio.Event()

    def notice_change(self) -> None:
        self._version += 1
        self._changed.set()
        self._changed.clear()

    async def state(self, request: web.Request) -> web.Response:
        """Answers at once, or as soon as the state has moved on from version `after`."""
        watch = Watch.model_validate(dict(request.query))
        viewer = self._you if watch.user is None else self._person(watch.user)
        with self._seats.taken(viewer), suppress(TimeoutError):
            if watch.after == self._version:
                await asyncio.wait_for(self._next_change(watch.after), LONGEST_WAIT)
        screen = views.screen(self._telegram, self._group, viewer)
        guidance = {"examples": self._examples, "hint": self._hint(viewer)}
        speech = {"languages": NAMES, "language": pick([self._you.language])}
        return web.json_response(screen | guidance | speech | {"version": self._version})

    async def say(self, request: web.Request) -> web.Response:
        action = Say.model_validate_json(await request.read())
        user = self._person(action.user)
        chat = self._group if action.chat == "group" else user.private
        reply_to = self._message(user, action.reply_to) if action.reply_to else None
        if chat is user.private and action.text == "/start":
            user.unblock()
        if action.text.startswith("/poll "):  # The page has no form for Telegram's own polls.
            question, *options = action.text.removeprefix("/poll ").strip().split("\n")
            user.send_poll(chat, question, options)
            return web.json_response({})
        if len(action.photos) > 1:  # As in an app, the first one gets the album's caption.
            album = [("" if n else action.text, photo) for n, photo in enumerate(action.photos)]
            user.send_album(chat, album, reply_to=reply_to)
        else:
            photo = next(iter(action.photos), None)
            user.say(chat, action.text, reply_to=reply_to, document=action.file, photo=photo)
        return web.json_response({})

    async def logos(self, request: web.Request) -> web.Response:
        """An example in two steps: a question, and an album in reply to the bot's answer."""
        group = self._group
        asked = self._you.say(group, f"/vote@{self._telegram.bot_username} Which logo?")
        with suppress(TimeoutError):
            [reply, *_] = await self._telegram.until(
                lambda: [each for each in group.bot_messages if each.reply_to is asked],
                LONGEST_WAIT,
            )
            self._you.send_album(group, logos(), reply_to=reply)
        return web.json_response({})

    async def press(self, request: web.Request) -> web.Response:
        """Answers when the bot has answered the press, or no longer can."""
        action = Tap.model_validate_json(await request.read())
        user = self._person(action.user)
        if action.data == views.PICK:
            user.pick_group(self._group)
            return web.json_response({"answered": True})
        if action.data.startswith(views.SHARE):
            search = user.search(self._group, action.data.removeprefix(views.SHARE))
            await self._answer_to(search)
            search.send()
            return web.json_response({"answered": True, "text": f"Sent to {self._group.title}."})
        press = user.forge_press(self._message(user, action.message), action.data)
        await self._answer_to(press)
        answer = {"answered": press.answered, "text": press.answer_text, "alert": press.alert}
        return web.json_response(answer | {"opens_private": bool(press.url)})

    async def open(self, request: web.Request) -> web.Response:
        action = Open.model_validate_json(await request.read())
        self._person(action.user).open_link(action.url)
        return web.json_response({})

    async def speak(self, request: web.Request) -> web.Response:
        """Changes the visitor's app and the group. The simulated members' apps stay in English."""
        self._you.language = pick([Speak.model_validate_json(await request.read()).language])
        self._you.say(self._group, f"/language {self._you.language}")
        return web.json_response({})

    async def file(self, request: web.Request) -> web.Response:
        file = self._telegram.world.files.get(request.match_info["id"])
        if not file:
            return _refuse(404, "There is no such file.")
        if file.dimensions:
            kind = "png" if file.content.startswith(b"\x89PNG") else "jpeg"
            return web.Response(body=file.content, content_type=f"image/{kind}")
        # Always a download: an attached HTML file must not run as this page.
        disposition = f"attachment; filename*=UTF-8''{quote(file.name, safe='')}"
        return web.Response(body=file.content, headers={"Content-Disposition": disposition})

    async def _answer_to(self, asked: Press | Search) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(self._telegram.world.callback_age):
                while not asked.answered:
                    await self._changed.wait()

    async def _next_change(self, version: int) -> None:
        while self._version == version:
            await self._changed.wait()

    def _person(self, user_id: int) -> User:
        user = self._telegram.world.users.get(user_id)
        if not user or user.is_bot:
            raise NotPossible("There is no such member. Reload the page.")
        return user

    def _message(self, user: User, key: str) -> Message:
        for message in (*reversed(user.private.messages), *reversed(self._group.seen_by(user))):
            if views.key(message) == key:
                return message
        raise NotPossible("That message is gone.")


async def _run(action: Callable[[], Awaitable[None]], request: web.Request) -> web.Response:
    await action()
    return web.json_response({})


async def _page(request: web.Request) -> web.FileResponse:
    return web.FileResponse(STATIC / "index.html")


@web.middleware
async def _own_page_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Other sites open in the same browser can reach loopback too."""
    host = request.headers.get("Host", "")
    own = f"http://{host}"
    is_local = host.partition(":")[0] in ("127.0.0.1", "localhost")
    if not is_local or request.headers.get("Origin", own) != own:
        return _refuse(403, "The playground answers only its own page, on this machine.")
    response = await handler(request)
    response.headers.update(HEADERS)
    return response


@web.middleware
async def _explain_refusals(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except NotPossible as error:
        return _refuse(400, str(error))
    except ValidationError as error:
        first = error.errors()[0]
        return _refuse(400, f"Bad {'.'.join(map(str, first['loc'])) or 'request'}: {first['msg']}.")
    except web.HTTPRequestEntityTooLarge:
        return _refuse(413, "That file is too large. A bot can read up to 20 MB.")


def _refuse(status: int, reason: str) -> web.Response:
    return web.json_response({"error": reason}, status=status)
