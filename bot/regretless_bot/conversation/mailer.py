"""What the conversation needs to send mail, and how much of it a day allows."""

from collections.abc import Callable
from typing import Any

from regretless_bot import limits
from regretless_bot.conversation.allowances import Allowances
from regretless_bot.conversation.views.notices import Notice

Draw = Callable[[Notice, str | None, str, float], dict[str, Any]]
"""A notice in a language and a time zone, at a time, as JSON for the outbox."""


def daily(clock: Callable[[], float], most: int) -> Allowances:
    return Allowances(clock, (most, most / (24 * 3600)))


class Mailer:
    def __init__(self, draw: Draw, clock: Callable[[], float]) -> None:
        self.draw = draw
        self._invitations = daily(clock, limits.INVITATIONS_A_DAY)
        self._requests = [daily(clock, most) for most in limits.REQUESTED_MAILS_A_DAY]

    def may_invite(self, count: int) -> bool:
        return not self._invitations.spend("all", count)

    def may_request(self, address: str, asker: str, vote_id: str) -> bool:
        """For a mail that someone asks for on a page, to an address that need not be theirs."""
        spenders = zip(self._requests, (address, asker, vote_id, "all"), strict=True)
        return not any(allowances.spend(spender) for allowances, spender in spenders)
