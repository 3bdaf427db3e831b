"""The Bot API client."""

from typing import Any

from telegram import Bot
from telegram.request import HTTPXRequest

from regretless_bot.chat.conversation import ALLOWED_UPDATES
from regretless_bot.settings import Settings


class Client(Bot):
    async def get_raw_updates(self, offset: int | None, seconds: int) -> list[Any]:
        """Unparsed, because one update that the library cannot read would block all the others."""
        updates: list[Any] = await self._post(
            "getUpdates",
            {"offset": offset, "timeout": seconds, "allowed_updates": list(ALLOWED_UPDATES)},
            read_timeout=seconds + 10,
        )
        return updates


def make_client(settings: Settings) -> Client:
    def request() -> HTTPXRequest:
        # Plain HTTP needs no certificates, and loading them is slow.
        verify = not settings.api_url.startswith("http://")
        return HTTPXRequest(read_timeout=10, pool_timeout=10, httpx_kwargs={"verify": verify})

    return Client(
        settings.token,
        base_url=f"{settings.api_url}/bot",
        base_file_url=f"{settings.api_url}/file/bot",
        request=request(),
        get_updates_request=request(),
    )
