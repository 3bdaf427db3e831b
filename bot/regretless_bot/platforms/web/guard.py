"""What every request goes through: limits, the check on its origin, and the response's headers."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.http import HttpProcessingError

from regretless.errors import RegretlessError
from regretless_bot import limits
from regretless_bot.conversation.allowances import Allowances
from regretless_bot.conversation.page_reads import Unavailable
from regretless_bot.platforms.retries import Trouble
from regretless_bot.platforms.web import layout
from regretless_bot.platforms.web.connections import Connection, Connections, network_of
from regretless_bot.platforms.web.reader import Reader, is_same
from regretless_bot.settings import Pages, is_loopback
from regretless_bot.wording import faults, refusals
from regretless_bot.wording import web as words
from regretless_bot.wording.text import Text

_log = logging.getLogger(__name__)

Handler = Callable[[web.Request, Reader], Awaitable[web.StreamResponse]]
Trust = Callable[[web.Request], Awaitable[bool]]

RATES = {
    # At once, and then per second.
    "address": (5000, 200),
    "browser": (300, 5),
    "stranger": (1000, 5),
    "join": (600, 0.5),
    "create": (60, 0.1),
    "mail": (200, 1 / 300),
    "preview": (120, 2),
    "key": (10, 1 / 60),
}
"""All but the second are for each address. A stranger has no cookie yet."""
FORM_BYTES, FORM_WITH_FILE_BYTES = 32_000, 3 * limits.MAX_FILE_BYTES + limits.MAX_UPLOAD_BYTES
NO_FORM = 0
"""In place of a size, for a POST that needs neither a cookie nor a body."""
FORM_WITH_ROLL_BYTES = 4 * limits.MAX_FILE_BYTES
_BODY_SECONDS, _SLOWEST_BYTES_PER_SECOND = 30, 100_000
_COOKIE_SECONDS = 400 * 24 * 3600
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "Server": "Regretless",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex, nofollow",
}
_FROM_A_PROXY = ("Forwarded", "X-Forwarded-For", "X-Real-IP", "Via")


class Denied(Exception):
    """The reader gets a page with only this on it."""

    def __init__(self, status: int, text: Text) -> None:
        self.status, self.text = status, text


class Guard:
    def __init__(self, pages: Pages) -> None:
        self._pages, self._is_https = pages, pages.url.startswith("https:")
        # The pages speak no HTTPS themselves, so there must then be a proxy.
        self.connections = Connections(is_proxied=self._is_https)
        self._rates = {name: Allowances(time.monotonic, rate) for name, rate in RATES.items()}
        self._prefix = "__Host-" if self._is_https else ""  # Which a neighbouring host cannot set.

    def around(
        self, handler: Handler, most_bytes: int = FORM_BYTES, trusts: Trust | None = None
    ) -> Callable[[web.Request], Awaitable[web.StreamResponse]]:
        """A larger form is read only from whom it `trusts`, or else from whoever may create."""

        async def guarded(request: web.Request) -> web.StreamResponse:
            reader = Reader.of(request, f"{self._prefix}regretless")
            if connection := connection_of(request):
                connection.start_request()
            try:
                response = await self._serve(request, reader, handler, most_bytes, trusts)
            finally:
                if connection:
                    connection.await_request()
            if not response.prepared:
                self._keep_cookies(request, reader, response)
            return response

        return guarded

    async def add_headers(self, _: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        if self._is_https:
            response.headers["Strict-Transport-Security"] = "max-age=31536000"

    def spend(self, rate: str, request: web.Request) -> None:
        if self._rates[rate].spend(self.address_of(request)):
            raise Denied(429, refusals.TOO_FAST)

    def address_of(self, request: web.Request) -> str:
        peer, forwarded = request.remote or "", request.headers.getall("X-Forwarded-For", [])
        if forwarded and self.connections.is_proxy(peer):
            peer = forwarded[-1].rpartition(",")[2].strip()[:50]  # The rest is the client's word.
        return network_of(peer)

    def may_create(self, request: web.Request, reader: Reader) -> bool:
        if key := self._pages.key:
            return is_same(
                request.cookies.get(f"{self._prefix}key", ""), reader.derived("key", key)
            )
        # Another site's name can be pointed at this machine, and so can a tunnel.
        is_direct = not any(header in request.headers for header in _FROM_A_PROXY)
        return self._pages.is_local and is_direct and is_loopback(_host_of(request))

    def accept_key(self, request: web.Request, reader: Reader, reply: web.StreamResponse) -> bool:
        self.spend("key", request)
        if not (self._pages.key and is_same(reader.sent("key"), self._pages.key)):
            return False
        self._set(reply, f"{self._prefix}key", reader.derived("key", self._pages.key))
        return True

    async def _serve(
        self,
        request: web.Request,
        reader: Reader,
        handler: Handler,
        most_bytes: int,
        trusts: Trust | None,
    ) -> web.StreamResponse:
        try:
            self.spend("address", request)
            if reader.is_new:
                self.spend("stranger", request)
            elif self._rates["browser"].spend(reader.secret):
                raise Denied(429, refusals.TOO_FAST)
            self._check_origin(request)
            if request.method == "POST" and most_bytes != NO_FORM:
                is_trusted = most_bytes == FORM_BYTES or (
                    await trusts(request) if trusts else self.may_create(request, reader)
                )
                await _read_form(request, reader, most_bytes if is_trusted else FORM_BYTES)
            return await handler(request, reader)
        except Denied as denial:
            status, text = denial.status, denial.text
        except RegretlessError as refusal:
            status, text = 409, refusal.cause
        except Unavailable as error:
            _log.warning("A page cannot use the database: %s", str(error))
            status, text = 503, faults.CANNOT_SAVE
        except Trouble as error:
            _log.warning("A page cannot be served just now: %s", str(error))
            status, text = 503, words.BUSY
        except Exception:
            _log.exception("A page could not be served")
            status, text = 500, refusals.FAILED
        response = layout.notice(reader, words.SORRY, text, status)
        if status in (429, 503):
            response.headers["Retry-After"] = "10"
        return response

    def _check_origin(self, request: web.Request) -> None:
        """Another site may only send a reader to a page."""
        headers = request.headers
        is_foreign = headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
        # Without a referrer, a browser gives its own forms the origin "null".
        own = {"null", self._pages.url, f"{request.scheme}://{request.host}"}
        if origin := headers.get("Origin"):
            is_foreign |= origin not in own and headers.get("Sec-Fetch-Site") != "same-origin"
        is_visit = request.method != "POST" and headers.get("Sec-Fetch-Dest") == "document"
        if is_foreign and not is_visit:
            raise Denied(403, words.OTHER_SITE)

    def _keep_cookies(
        self, request: web.Request, reader: Reader, response: web.StreamResponse
    ) -> None:
        votes = f"{self._prefix}regretless-votes"
        if reader.links != reader.links_in(request.cookies.get(votes, "")):
            self._set(response, votes, ".".join(reader.links))
        # A form from another site comes without the cookie, and must not get it replaced.
        if (
            request.method == "GET"
            and response.content_type == "text/html"
            and response.status < 400
        ):
            self._set(response, f"{self._prefix}regretless", reader.secret)
            if "language" in request.query:
                self._set(response, "language", reader.language)

    def _set(self, response: web.StreamResponse, name: str, value: str) -> None:
        response.set_cookie(
            name,
            value,
            max_age=_COOKIE_SECONDS,
            httponly=True,
            samesite="Lax",
            secure=self._is_https or None,
        )


def connection_of(request: web.Request) -> Connection | None:
    protocol = request.transport and request.transport.get_protocol()
    return protocol if isinstance(protocol, Connection) else None


def _host_of(request: web.Request) -> str:
    try:
        return urlsplit(f"//{request.host}").hostname or ""
    except ValueError:
        return ""


async def _read_form(request: web.Request, reader: Reader, most_bytes: int) -> None:
    if reader.is_new:
        raise Denied(403, words.NEEDS_COOKIES)
    if (request.content_length or 0) > most_bytes:
        raise Denied(413, words.TOO_BIG)
    if request.content_length is None or "Content-Encoding" in request.headers:
        raise Denied(411, words.TOO_BIG)  # No browser sends a form whose size is not known.
    form: dict[str, list[str]] = {}
    try:
        async with asyncio.timeout(
            _BODY_SECONDS + request.content_length // _SLOWEST_BYTES_PER_SECOND
        ):
            fields = await request.post()
    except web.HTTPRequestEntityTooLarge:
        raise Denied(413, words.TOO_BIG) from None
    except (ValueError, LookupError, AssertionError, RuntimeError, OSError, HttpProcessingError):
        raise Denied(400, refusals.OLD_BUTTON) from None
    for name, value in fields.items():
        if isinstance(value, str):
            text = value.encode(errors="replace").decode().replace("\r\n", "\n").replace("\0", "")
            form.setdefault(name, []).append(text)
        elif isinstance(value, web.FileField):
            with value.file as file:
                reader.files.setdefault(name, []).append((value.filename, file.read()))
    reader.form = form
    if not is_same(reader.sent("form"), reader.derived("form")):
        raise Denied(403, words.OTHER_SITE)
