"""What the runtime needs from a platform, beyond what the conversation does."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import AbstractAsyncContextManager
from typing import Any, Protocol

from regretless_bot.conversation.incoming import Incoming
from regretless_bot.conversation.platform import Delivery, Platform, PressAnswer
from regretless_bot.platforms.intake import Intake
from regretless_bot.platforms.pacing import Pacer
from regretless_bot.storage.outbox import Queued

Accept = Callable[[Mapping[int, Any]], Awaitable[None]]
"""Stores updates, as JSON by their ids. Once it returns, they may be confirmed."""


class Carrier(Protocol):
    """Its calls raise `retries.Trouble` for a failure that may pass, and `Fatal` to end the bot."""

    name: str
    pacer: Pacer | None

    async def deliver(self, queued: Queued) -> Delivery: ...


class Connector(Platform, Carrier, Protocol):
    """A platform on which people also speak to the bot."""

    def connected(self) -> AbstractAsyncContextManager[None]:
        """Until the block ends, the calls below can be made."""

    def listening(self, accept: Accept, intake: Intake) -> AbstractAsyncContextManager[None]:
        """Passes updates on until the block ends."""

    def read(self, update: Any) -> Incoming | None:
        """None for an update that is no concern of ours. Raises for one that is malformed."""

    async def answer(self, update: Any, answer: PressAnswer) -> None: ...
