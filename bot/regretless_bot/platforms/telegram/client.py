"""The Bot API client: python-telegram-bot over aiohttp.

Its default, httpx, scans its whole pool for each request, which is slow with many sends at once.
"""

import json
import logging
import os
import warnings
from http import HTTPStatus
from typing import Any

import aiohttp
from aiohttp_socks import ProxyConnectionError, ProxyError, ProxyTimeoutError
from telegram import Bot
from telegram.error import BadRequest, EndPointNotFound, InvalidToken, NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData
from yarl import URL

from regretless_bot.platforms.telegram.errors import Flood
from regretless_bot.platforms.telegram.proxies import proxy_for, session_through
from regretless_bot.platforms.telegram.updates import ALLOWED_UPDATES
from regretless_bot.settings import Settings

READ_SECONDS = 10
SEND_SECONDS = 60
"""For a new message, which a second try would repeat. Telegram may hold it in a flood wait."""
_LONGEST_SECONDS = 120


class Client(Bot):
    async def get_raw_updates(self, offset: int | None, seconds: int) -> list[Any]:
        """Unparsed, because one update that the library cannot read would block all the others."""
        try:
            updates = await self.do_api_request(
                "getUpdates",
                {"offset": offset, "timeout": seconds, "allowed_updates": list(ALLOWED_UPDATES)},
                read_timeout=seconds + READ_SECONDS,
            )
        except EndPointNotFound:  # The library's word for a 401 here; `_check` took the 404s.
            raise InvalidToken from None
        if not isinstance(updates, list):
            raise NetworkError("the reply is not a list of updates")
        return updates

    async def send_raw_message(self, fields: dict[str, Any], seconds: float = READ_SECONDS) -> Any:
        """Unparsed, because where the library keeps a new field depends on its release."""
        return await self.do_api_request("sendMessage", fields, read_timeout=seconds)


def make_client(settings: Settings) -> Client:
    logging.getLogger("telegram").setLevel(logging.INFO)  # Below that it logs tokens and ballots.
    warnings.filterwarnings("ignore", "Please use 'Bot.(getUpdates|sendMessage)'")
    proxy = proxy_for(settings.api_url)
    return Client(
        settings.token,
        base_url=f"{settings.api_url}/bot",
        base_file_url=f"{settings.api_url}/file/bot",
        request=_Transport(proxy),
        get_updates_request=_Transport(proxy),
    )


def read_json(payload: bytes) -> Any:
    """Our own keyboards are slow to turn into objects. Only one that is replied to is kept."""

    def without_keyboard(fields: dict[str, Any]) -> dict[str, Any]:
        if isinstance(message := fields.get("message", fields.get("result")), dict):
            message.pop("reply_markup", None)
        return fields

    return json.loads(payload.decode(errors="replace"), object_hook=without_keyboard)


class _Transport(BaseRequest):
    _session: aiohttp.ClientSession

    def __init__(self, proxy: URL | None) -> None:
        self._proxy = proxy

    @property
    def read_timeout(self) -> float:
        return READ_SECONDS

    async def initialize(self) -> None:
        self._session = session_through(self._proxy)

    async def shutdown(self) -> None:
        await self._session.close()

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = None,
        write_timeout: Any = None,
        connect_timeout: Any = None,
        pool_timeout: Any = None,
    ) -> tuple[int, bytes]:
        seconds = read_timeout if isinstance(read_timeout, int | float) else READ_SECONDS
        timeout = aiohttp.ClientTimeout(
            _LONGEST_SECONDS, sock_connect=READ_SECONDS, sock_read=seconds
        )
        # aiohttp's own error texts may hold the address, and with it the token.
        try:
            async with self._session.request(
                method, url, data=_form(request_data), timeout=timeout
            ) as response:
                status, payload = response.status, await response.read()
        except (aiohttp.ClientProxyConnectionError, ProxyConnectionError, ProxyTimeoutError):
            raise NetworkError("the proxy does not answer") from None
        except aiohttp.ClientHttpProxyError as error:
            raise NetworkError(f"the proxy refuses: HTTP {error.status}") from None
        except ProxyError as error:
            raise NetworkError(f"the proxy refuses: {error}") from None
        except aiohttp.ConnectionTimeoutError:  # Unlike a later time-out, nothing was sent.
            raise NetworkError("no connection could be made in time") from None
        except TimeoutError:
            raise TimedOut from None
        except (aiohttp.ClientError, OSError, EOFError) as error:
            is_plain = isinstance(error, OSError) and isinstance(error.__cause__, ConnectionError)
            number = getattr(error, "errno", None) if is_plain else None
            reason = os.strerror(number) if number else type(error).__name__
            raise NetworkError(f"{reason}, behind a proxy" if self._proxy else reason) from None
        _check(url, status, payload, is_download=method == "GET")
        return status, payload

    @staticmethod
    def parse_json_payload(payload: bytes) -> dict[str, Any]:
        try:
            reply: dict[str, Any] = read_json(payload)
        except ValueError:
            raise NetworkError("the reply is not JSON") from None
        return reply


def _form(request: RequestData | None) -> aiohttp.FormData | aiohttp.BytesPayload | None:
    if request is None:
        return None
    if not request.contains_files:  # yarl encodes in C, and FormData in Python.
        fields = URL.build(query=request.json_parameters).raw_query_string.encode()
        return aiohttp.BytesPayload(fields, content_type="application/x-www-form-urlencoded")
    form = aiohttp.FormData(request.json_parameters, quote_fields=False)
    for name, (filename, content, media_type) in request.multipart_data.items():
        form.add_field(name, content, filename=filename, content_type=media_type)
    return form


def _check(url: str, status: int, payload: bytes, *, is_download: bool) -> None:
    """The library takes any 404 for a revoked token, and a proxy's 403 for being blocked."""
    if status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE or (is_download and status in (403, 404)):
        raise BadRequest(f"HTTP {status}")
    if status == HTTPStatus.GATEWAY_TIMEOUT:
        raise TimedOut
    if is_download and status == HTTPStatus.OK:
        return
    if not (payload.lstrip().startswith(b"{") and b'"ok"' in payload):
        raise NetworkError(f"HTTP {status}, and not a Bot API reply")
    if status == HTTPStatus.NOT_FOUND and not url.endswith("/getMe"):
        raise NetworkError(f"HTTP {status}")
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        raise Flood(float(read_json(payload).get("parameters", {}).get("retry_after") or 1))
