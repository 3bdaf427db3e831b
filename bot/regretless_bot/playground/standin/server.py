"""The stand-in's HTTP server, and the handle that tests and demos hold."""

import asyncio
import re
import secrets
import time
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, Self, TypeVar

from aiohttp import web

from . import directory, messaging
from .chats import Chat, DirectChat, Message
from .delivery import Delivery
from .faults import Disconnect, Faults
from .groups import Group
from .loopback import listen
from .people import User
from .wire import ApiError, Clock, Json, bad_request, decode
from .world import World

T = TypeVar("T")

METHODS: dict[str, Callable[[World, Json], object]] = {
    "getMe": directory.get_me,
    "setMyCommands": directory.set_my_commands,
    "getChat": directory.get_chat,
    "getChatMember": directory.get_chat_member,
    "getChatAdministrators": directory.get_chat_administrators,
    "getChatMemberCount": directory.get_chat_member_count,
    "leaveChat": directory.leave_chat,
    "sendMessage": messaging.send_message,
    "sendPhoto": messaging.send_photo,
    "sendDocument": messaging.send_document,
    "editMessageText": messaging.edit_message_text,
    "editMessageReplyMarkup": messaging.edit_message_reply_markup,
    "deleteMessage": messaging.delete_message,
    "editEphemeralMessageText": messaging.edit_ephemeral_message_text,
    "editEphemeralMessageReplyMarkup": messaging.edit_ephemeral_message_reply_markup,
    "deleteEphemeralMessage": messaging.delete_ephemeral_message,
    "answerCallbackQuery": messaging.answer_callback_query,
    "answerInlineQuery": messaging.answer_inline_query,
    "getFile": messaging.get_file,
}
DELIVERY_METHODS: dict[str, Callable[[Delivery, Json], Awaitable[object]]] = {
    "getUpdates": Delivery.get_updates,
    "setWebhook": Delivery.set_webhook,
    "deleteWebhook": Delivery.delete_webhook,
    "getWebhookInfo": Delivery.get_webhook_info,
}
SPELLING = {name.lower(): name for name in (*METHODS, *DELIVERY_METHODS)}


@dataclass(eq=False, slots=True)
class Call:
    """A request from the bot. `outcome` is "ok", the error's text, "no reply" or "waiting"."""

    method: str
    parameters: Json
    time: float
    outcome: str = "waiting"
    status: int | None = None
    took_effect: bool = False
    result: object = None


class StandIn:
    """Telegram on loopback, for as long as its `async with` block lasts.

    `clock`: gives dates, ages, retention and flood windows. Long polls and delays take real time.
    `flood_limits`: refuse sends and edits beyond 30 a second, 5 in 5 s in a chat, and 20 a minute
        in a group.
    `privacy_mode`: a bot without admin rights hears only service messages, replies to itself,
        `/command@its_name`, and a bare `/command` unless another bot has posted since it did.
        A caption counts as text, unless `world.hears_captions` is False.
    `callback_age`: the seconds in which a press can be answered.
    `record_calls`: whether `calls` is kept. Turn it off in long load tests.
    `port`: 0 takes a free one.

    For python-telegram-bot, `base_url` is `url + "/bot"` and `base_file_url` is
    `url + "/file/bot"`. An unconfirmed press is dropped after 150 s, and other updates after a
    day. `chat_member` updates need admin rights and an entry in `allowed_updates`.
    """

    def __init__(
        self,
        *,
        clock: Clock = time.time,
        flood_limits: bool = False,
        privacy_mode: bool = True,
        callback_age: float = 15,
        record_calls: bool = True,
        port: int = 0,
    ) -> None:
        self.world = World(
            clock, flood_limits=flood_limits, privacy_mode=privacy_mode, callback_age=callback_age
        )
        self.bot, self.ephemeral = self.world.bot, self.world.ephemeral
        self.other_bot, self.inline = self.world.other_bot, self.world.inline
        self.bot_username = self.bot.username
        self.token = f"{self.bot.id}:{secrets.token_urlsafe(26)}"
        self.url = ""
        self.calls: list[Call] = []
        self._delivery = Delivery(self.world)
        self.faults = Faults(self.world, self._delivery)
        self._record_calls, self._port = record_calls, port
        self._crash: Exception | None = None

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=64 * messaging.MEGABYTE)
        app.router.add_route("*", "/bot{token}/{method}", self._handle)
        app.router.add_get("/file/bot{token}/documents/{file}", self._download)
        self._runner, self.url = await listen(app, self._port)
        return self

    async def __aexit__(self, *exception: object) -> None:
        self._delivery.end_poll(Disconnect())
        await self._runner.cleanup()
        await self._delivery.delete_webhook({})
        if self._crash:
            raise self._crash

    @property
    def unconfirmed(self) -> int:
        """How many updates the bot has yet to confirm."""
        return len(self.world.updates)

    @property
    def flood_refusals(self) -> int:
        """How many 429s the flood limits gave. Injected ones are not counted."""
        return self.world.flood.refusals

    def add_user(self, name: str, *, username: str = "", language: str = "en") -> User:
        return User(self.world, name, username, language)

    def add_group(
        self,
        title: str,
        owner: User,
        members: Iterable[User] = (),
        admins: Iterable[User] = (),
        *,
        kind: str = "supergroup",
        forum: bool = False,
    ) -> Group:
        """A chat that the bot is not in yet. The lists may overlap and may name the owner."""
        group = Group(self.world, title, owner, kind, forum)
        for users, status in ((members, "member"), (admins, "administrator")):
            for user in users:
                if user is not owner:
                    group.seat(user, status)
        return group

    def add_direct_chat(self, one: User, other: User) -> Chat:
        return DirectChat(self.world, one, other)

    def menu(self, user: User, chat: Chat) -> dict[str, str]:
        """The commands, with their descriptions, that this person's app offers in this chat."""
        return self.world.menus.shown_to(user, chat)

    def subscribe(self, listener: Callable[[Message], object]) -> Callable[[], None]:
        """Call `listener` as the bot sends or edits a message. Returns the way to unsubscribe."""
        self.world.subscribers.append(listener)
        return partial(self.world.subscribers.remove, listener)

    async def until(self, condition: Callable[[], T], seconds: float = 5) -> T:
        """Wait, in real time, for `condition()` to be true, and return its value."""
        give_up = time.monotonic() + seconds
        while not (value := condition()):
            if time.monotonic() > give_up:
                recent = [(call.method, call.outcome) for call in self.calls[-5:]]
                raise TimeoutError(f"Still false after {seconds} s. The bot's last calls: {recent}")
            await asyncio.sleep(0.002)
        return value

    async def _handle(self, request: web.Request) -> web.Response:
        name = request.match_info["method"]
        call = Call(SPELLING.get(name.lower(), name), {}, self.world.clock())
        if self._record_calls:
            self.calls.append(call)
        try:
            call.parameters = await _read_parameters(request)
            self._admit(request)
            result = await self._perform_with_faults(call)
        except ApiError as error:
            call.outcome, call.status = error.description, error.status
            return web.json_response(error.to_json(), status=error.status)
        except (Disconnect, ConnectionError):
            return _hang_up(request)
        except Exception as error:
            # A bot would quietly retry a 500, hiding a bug here or in a subscriber.
            self._crash = self._crash or error
            raise
        else:
            call.outcome, call.status = "ok", 200
            return web.json_response({"ok": True, "result": result})
        finally:
            if call.status is None:
                call.outcome = "no reply"

    async def _download(self, request: web.Request) -> web.Response:
        try:
            self._admit(request)
            if not (file := self.world.files.get(request.match_info["file"])):
                raise ApiError(404, "Not Found")
        except ApiError as error:
            return web.json_response(error.to_json(), status=error.status)
        except Disconnect:
            return _hang_up(request)
        return web.Response(body=file.content)

    def _admit(self, request: web.Request) -> None:
        token = request.match_info["token"]
        if self._delivery.paused:
            raise Disconnect
        if not re.fullmatch(r"[0-9]+:\S+", token):
            raise ApiError(401, "Unauthorized: invalid token specified")
        if token != self.token or self.faults.token_revoked:
            raise ApiError(401, "Unauthorized")

    async def _perform_with_faults(self, call: Call) -> object:
        fault = self.faults.take(call.method, call.parameters)
        if not fault:
            return await self._perform(call)
        result = await self._perform(call) if fault.after_effect else None
        await asyncio.sleep(fault.seconds)
        if fault.error:
            raise fault.error.with_traceback(None)
        return result if fault.after_effect else await self._perform(call)

    async def _perform(self, call: Call) -> object:
        if call.method in METHODS:
            result = METHODS[call.method](self.world, call.parameters)
        elif call.method in DELIVERY_METHODS:
            result = await DELIVERY_METHODS[call.method](self._delivery, call.parameters)
        else:
            raise ApiError(404, "Not Found: method not found")
        call.took_effect, call.result = True, result
        return result


async def _read_parameters(request: web.Request) -> Json:
    fields: dict[str, Any] = dict(request.query)
    try:
        is_json = request.content_type == "application/json"
        fields.update(await request.json() if is_json else await request.post())
    except (ValueError, TypeError):
        raise bad_request("can't parse the request body") from None
    except web.HTTPRequestEntityTooLarge:
        raise ApiError(413, "Request Entity Too Large") from None
    for name, value in fields.items():
        if isinstance(value, web.FileField):
            with value.file:
                fields[name] = messaging.Upload(value.filename, value.file.read())
    return decode(fields)


def _hang_up(request: web.Request) -> web.Response:
    if request.transport:
        request.transport.abort()
    return web.Response()
