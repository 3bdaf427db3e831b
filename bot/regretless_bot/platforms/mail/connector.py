"""Carries the outbox's mail to the server: again after a 4xx, and never again after a 5xx."""

import logging

from aiosmtplib import (
    SMTP,
    SMTPDataError,
    SMTPException,
    SMTPNotSupported,
    SMTPRecipientsRefused,
    SMTPResponseException,
)
from cachetools import TTLCache

from regretless_bot import limits
from regretless_bot.conversation.mailer import daily
from regretless_bot.conversation.platform import Delivery
from regretless_bot.conversation.store import VoteStore
from regretless_bot.platforms.mail.composing import compose, recipient
from regretless_bot.platforms.mail.connections import FIRST_PAUSE, Connections
from regretless_bot.platforms.pacing import FloodLimits, Pacer
from regretless_bot.platforms.retries import Trouble
from regretless_bot.settings import MailServer
from regretless_bot.storage import mailboxes
from regretless_bot.storage.mailboxes import MAIL, Mailbox, State
from regretless_bot.storage.outbox import Queued

_log = logging.getLogger(__name__)
PACE = FloodLimits(per_second=100, kept_for_prompts=10, person=(), room=(), room_background=())
"""It leaves most of the event loop to everything else."""
_LONGEST_PAUSE, _PATIENCE = 900, 3 * 24 * 3600
_LOGIN_WANTED = 530
"""That says nothing about the address."""
_REFUSED = Delivery(was_taken=False, is_cut_off=True)


class Mail:
    name = MAIL

    def __init__(self, server: MailServer, store: VoteStore) -> None:
        self.pacer: Pacer | None = Pacer(PACE)
        self._server, self._store, self._connections = server, store, Connections(server)
        self.close = self._connections.close
        self._pauses: TTLCache[int, float] = TTLCache(100_000, ttl=4 * _LONGEST_PAUSE)
        """The last of each mail that has been put off."""
        self._by_address = daily(store.clock, limits.MAILS_A_DAY_TO_ONE_ADDRESS)

    async def deliver(self, queued: Queued) -> Delivery:
        while True:
            async with self._connections.one() as client:
                # Only now, since the wait for the server may have been long.
                key = queued.message.address.key
                box = await mailboxes.for_queued(self._store.database, key, queued.id)
                if box is None or box.state in (State.FAILED, State.UNSUBSCRIBED):
                    return Delivery(was_taken=False)
                is_new = queued.id not in self._pauses
                if is_new and self._by_address.spend(mailboxes.digest(box.address)):
                    raise Trouble("an address has had its mail for the day", _LONGEST_PAUSE)
                self._pauses.setdefault(queued.id, 0)
                try:
                    delivery = await self._send(client, queued, box)
                except (SMTPException, OSError) as error:
                    self._connections.note_failure(client, error)
                else:
                    self._pauses.pop(queued.id, None)
                    return delivery

    async def _send(self, client: SMTP, queued: Queued, box: Mailbox) -> Delivery:
        try:
            to, mail = recipient(box), compose(queued, box, self._server, self._store.public_url)
            options = [] if to.isascii() else ["SMTPUTF8"]
            await client.sendmail(self._server.sender, [to], mail, mail_options=options)
        except (SMTPNotSupported, ValueError):
            _log.warning("An address has a form that the mail server cannot take")
            return _REFUSED
        except SMTPRecipientsRefused as refusal:
            return self._after(refusal.recipients[0], queued)
        except SMTPDataError as refusal:
            return self._after(refusal, queued)
        self._connections.note_answer()
        return Delivery(was_taken=True)

    def _after(self, refusal: SMTPResponseException, queued: Queued) -> Delivery:
        if refusal.code == _LOGIN_WANTED:
            raise refusal
        self._connections.note_answer()
        if refusal.code >= 500 or self._store.clock() > queued.message.body["at"] + _PATIENCE:
            _log.warning("The mail server has refused a mail (%d)", refusal.code)
            return _REFUSED
        pause = min(max(2 * self._pauses.get(queued.id, 0), FIRST_PAUSE), _LONGEST_PAUSE)
        self._pauses[queued.id] = pause
        raise Trouble(f"the mail server has put it off ({refusal.code})", pause) from None
