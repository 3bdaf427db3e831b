"""A few connections to the mail server, kept open. No reply of the server's is ever quoted."""

import asyncio
import logging
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import aiosmtplib
from aiosmtplib import SMTP, SMTPException, SMTPResponseException

from regretless_bot.settings import MailServer, is_loopback

_log = logging.getLogger(__name__)
MOST_CONNECTIONS = 4
FIRST_PAUSE, _LONGEST_PAUSE = 1.0, 60


def client_for(server: MailServer) -> SMTP:
    """Off this machine, nothing is said without TLS and a certificate for the server's name."""
    is_local = is_loopback(server.host)
    return SMTP(
        hostname=server.host,
        port=server.port,
        username=server.user or None,
        password=server.password if server.user else None,
        local_hostname=server.domain,
        use_tls=server.is_smtps,
        start_tls=False if server.is_smtps else None if is_local else True,
        validate_certs=not is_local,
    )


def cause_of(error: BaseException) -> str:
    """For the operator. A server's own words may hold an address or the password."""
    if isinstance(error, aiosmtplib.SMTPAuthenticationError):
        return f"it refuses the login ({error.code})"
    if isinstance(error, aiosmtplib.SMTPSenderRefused):
        return f"it takes no mail from REGRETLESS_MAIL_FROM, or none without a login ({error.code})"
    if isinstance(error, SMTPResponseException):
        return f"it replies {error.code}"
    for each in (error, error.__cause__):
        if isinstance(each, ssl.SSLCertVerificationError):
            return f"its certificate cannot be trusted ({each.verify_message})"
        if isinstance(each, ssl.SSLError):
            return "TLS fails: smtps:// is usual on port 465, and smtp:// on any other"
    if isinstance(error, OSError):
        return "it cannot be reached, or has hung up"
    return "it does not offer STARTTLS, or a way to log in"


async def trouble_with(server: MailServer) -> str | None:
    """Goes as far as naming the sender, and sends nothing."""
    try:
        async with client_for(server) as client:
            await client.mail(server.sender)
    except (SMTPException, OSError) as error:
        return cause_of(error)
    return None


class Connections:
    def __init__(self, server: MailServer) -> None:
        self._clients = [client_for(server) for _ in range(MOST_CONNECTIONS)]
        self._idle = list(self._clients)
        self._free, self._connecting = asyncio.Semaphore(MOST_CONNECTIONS), asyncio.Lock()
        self._pause = 0.0

    @asynccontextmanager
    async def one(self) -> AsyncIterator[SMTP]:
        """Waits for as long as the server is down, or refuses our login."""
        async with self._free:
            client = max(self._idle, key=lambda each: each.is_connected)
            self._idle.remove(client)
            try:
                while not client.is_connected:
                    await self._connect(client)
                yield client
            finally:
                self._idle.append(client)

    def note_answer(self) -> None:
        self._pause = 0

    def note_failure(self, client: SMTP, error: Exception) -> None:
        client.close()
        self._pause = min(max(2 * self._pause, FIRST_PAUSE), _LONGEST_PAUSE)
        _log.warning("Cannot use the mail server, and will keep trying: %s", cause_of(error))

    def close(self) -> None:
        for client in self._clients:
            client.close()

    async def _connect(self, client: SMTP) -> None:
        async with self._connecting:  # One at a time, or a wrong password would get us banned.
            await asyncio.sleep(self._pause)
            try:
                await client.connect()
            except (SMTPException, OSError) as error:
                self.note_failure(client, error)
