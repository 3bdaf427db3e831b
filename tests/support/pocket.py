"""A tiny platform that lives in memory: private chats only, and plain text."""

from contextlib import asynccontextmanager
from itertools import count

from regretless_bot.conversation.buttons import Intent
from regretless_bot.conversation.incoming import Origin, Pressed, Said
from regretless_bot.conversation.platform import Delivery
from regretless_bot.conversation.views.values import Space
from regretless_bot.storage.contacts import Address
from regretless_bot.wording.text import worded


class Pocket:
    name, space, pacer = "pocket", Space(message=1000, label=20), None
    takes_messages = True

    def __init__(self):
        self.screens, self.answers, self._ids = {}, [], count(1)

    async def send(self, person, language, **content):
        await self._accept({next(self._ids): {"from": person, "language": language, **content}})

    @asynccontextmanager
    async def connected(self):
        yield

    @asynccontextmanager
    async def listening(self, accept, intake):
        self._accept = accept
        intake.works(has_backlog=False)
        yield

    def read(self, update):
        person = Address(self.name, False, update["from"])
        origin = Origin(person, person, message_id=1, language=update["language"])
        return Said(origin, update["text"]) if "text" in update else Pressed(origin, update["key"])

    def draw(self, view, language):
        pressable = [key for row in view.buttons for key in row if isinstance(key.action, Intent)]
        keys = {worded(key.label, language): key.action.pack() for key in pressable}
        return {"text": worded(view.text, language), "keys": keys}

    async def deliver(self, queued):
        self.screens[queued.message.address.key] = queued.message.body
        return Delivery(was_taken=True, message_id=1)

    async def answer(self, update, answer):
        self.answers.append(answer.text)

    def shows_asides(self, room, person):
        return False

    async def serves(self, chat):
        return True

    async def is_member(self, room, person):
        return True

    async def is_admin(self, room, person):
        return False
