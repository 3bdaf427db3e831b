"""A mail server on loopback, whose replies a test can choose, and the mail that it has taken."""

import asyncio
import re
import sqlite3
from collections import Counter
from contextlib import closing
from email import message_from_bytes, policy

from aiosmtpd.smtp import SMTP, AuthResult

from regretless_bot.settings import LOOPBACK, Address
from tests.support.process import free_port
from tests.support.running import restart_with

SENDER = "Votes <votes@example.org>"


class Letter:
    def __init__(self, to, raw):
        self.to, self.raw = to, raw

    def __getitem__(self, header):
        return self.message[header]

    @property
    def message(self):
        return message_from_bytes(self.raw, policy=policy.default)

    @property
    def text(self):
        return self.message.get_body("plain").get_content().replace("\r\n", "\n")

    @property
    def html(self):
        return self.message.get_body("html").get_content()

    @property
    def links(self):
        return re.findall(r"http://\S+/[0-9a-f]{32}", self.text)

    @property
    def link(self):
        return self.links[0]


class PostOffice:
    """`options` are aiosmtpd's. With `smtps`, a context, it speaks TLS from the start."""

    def __init__(self, password=None, smtps=None, **options):
        self.port, self.password, self.letters = free_port(), password, []
        self.replies = {}
        """By address: what RCPT gets, one after the other, before it is accepted."""
        self.attempts, self.logins, self.sessions = Counter(), 0, []
        self.on_letter = None
        login = {"auth_required": True, "auth_require_tls": False, "authenticator": self._log_in}
        self._smtps, self._options = smtps, (login if password else {}) | options

    @property
    def url(self):
        return f"smtp://{LOOPBACK}:{self.port}"

    async def __aenter__(self):
        def session():
            self.sessions.append(SMTP(self, hostname="post.example.org", **self._options))
            return self.sessions[-1]

        loop = asyncio.get_running_loop()
        self._server = await loop.create_server(session, LOOPBACK, self.port, ssl=self._smtps)
        return self

    async def __aexit__(self, *exception):
        self._server.close()
        for session in self.sessions:
            if session.transport:
                session.transport.abort()
        await asyncio.sleep(0.01)

    def to(self, address):
        return [letter for letter in self.letters if letter.to == address]

    def subjects(self, address):
        return [letter["Subject"] for letter in self.to(address)]

    async def handle_RCPT(self, server, session, envelope, address, options):
        self.attempts[address] += 1
        if replies := self.replies.get(address):
            return replies.pop(0)
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        [to] = envelope.rcpt_tos
        self.letters.append(Letter(to, envelope.original_content))
        return (self.on_letter and self.on_letter()) or "250 OK"

    def _log_in(self, server, session, envelope, mechanism, login):
        self.logins += 1
        given = login.password.decode()
        refusal = f"535 {given} is wrong"
        is_right = given == self.password
        return AuthResult(success=is_right, handled=False, message=None if is_right else refusal)


async def serve_mail(world, office, **changes):
    """Restarts the bot with pages and mail, for the world's group. Returns the pages' address."""
    port = world.web_port = getattr(world, "web_port", None) or free_port()
    settings = {
        "web_listen": Address(LOOPBACK, port),
        "smtp_url": office.url,
        "mail_from": SENDER,
        "allowed_chats": frozenset([world.group.id]),
    }
    await restart_with(world, **settings | changes)
    return world.bot.store.public_url


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.005)


def dump(world):
    """All that is stored, as text."""
    with closing(sqlite3.connect(world.database)) as connection:
        return "\n".join(connection.iterdump())


async def do(browser, action, **typed):
    """Taps the page's button for this action, whatever it is called."""
    await browser.go()
    values = {button.attributes["value"]: button.label for button in browser.page.buttons}
    return await browser.tap(values[action], **typed)
