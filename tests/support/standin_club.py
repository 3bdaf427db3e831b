"""A small club on the stand-in, with a real python-telegram-bot client in the bot's place."""

import ssl
from contextlib import asynccontextmanager

import pytest
from telegram import Bot, InlineKeyboardButton, InlineKeyboardMarkup
from telegram.request import HTTPXRequest

from regretless_bot.playground.standin import StandIn

# Loading the system's certificates for every client would take most of these tests' time.
NO_CERTIFICATES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def client(telegram, token=None):
    def request():
        return HTTPXRequest(httpx_kwargs={"verify": NO_CERTIFICATES, "trust_env": False})

    return Bot(
        token or telegram.token,
        base_url=f"{telegram.url}/bot",
        base_file_url=f"{telegram.url}/file/bot",
        request=request(),
        get_updates_request=request(),
    )


def keyboard(*labels):
    row = [InlineKeyboardButton(label, callback_data=label.lower()) for label in labels]
    return InlineKeyboardMarkup([row])


def refused(error, text):
    return pytest.raises(error, match=f"(?i){text}")


class Club:
    def __init__(self, **options):
        self.now = 1_800_000_000.0
        self.offset = 0
        self.telegram = StandIn(clock=lambda: self.now, **options)
        self.ann, self.bo, self.cy = map(self.telegram.add_user, ["Ann", "Bo", "Cy"])
        self.group = self.add_group()

    def add_group(self, admin=False, **options):
        group = self.telegram.add_group("Lunch", self.ann, [self.bo, self.cy], **options)
        group.add_bot(by=self.ann, admin=admin)
        return group

    async def updates(self, **options):
        """Fetch and confirm all that is waiting."""
        found = []
        while batch := await self.bot.get_updates(self.offset, **options):
            found += batch
            self.offset = batch[-1].update_id + 1
        return found

    async def heard(self):
        return [update.effective_message.text for update in await self.updates()]

    async def card(self, chat=None):
        chat = chat or self.group
        await self.bot.send_message(chat.id, "Pick", reply_markup=keyboard("Thai", "Pizza"))
        return chat.messages[-1]


@asynccontextmanager
async def open_club(**options):
    club = Club(**options)
    async with club.telegram, client(club.telegram) as club.bot:
        await club.updates()
        yield club


@pytest.fixture
async def club():
    async with open_club() as opened:
        yield opened
