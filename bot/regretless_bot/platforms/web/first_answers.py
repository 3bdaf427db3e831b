"""A form that arrives twice is carried out once, and gets the same answer both times."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from cachetools import TTLCache

from regretless_bot.conversation.page_request import was_submitted
from regretless_bot.conversation.store import VoteStore
from regretless_bot.conversation.views.values import View
from regretless_bot.platforms.web.reader import Reader
from regretless_bot.wording import ballot_pages as words


class Answer(NamedTuple):
    replies: Sequence[View]
    is_refused: bool = False


class FirstAnswers:
    def __init__(self, store: VoteStore) -> None:
        self._store = store
        self._given: TTLCache[int, Answer] = TTLCache(10_000, ttl=600)

    async def to(
        self, reader: Reader, path: str, act: Callable[[int], Awaitable[Answer]]
    ) -> Answer:
        """`act` gets the form's number, to store with what it changes.

        An answer may quote a ballot, so after a restart all that is known is that it counted.
        """
        number = int(reader.derived("sent", path, repr(reader.form))[:15], 16)
        async with self._store.locks.setdefault(("form", number), asyncio.Lock()):
            if (answer := self._given.get(number)) is None:
                is_done = await was_submitted(self._store, number)
                answer = Answer([View(words.SAVED)]) if is_done else await act(number)
                self._given[number] = answer
            return answer
