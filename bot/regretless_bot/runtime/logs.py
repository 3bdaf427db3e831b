"""A log that holds no token and no ballots, at any level."""

import logging
import traceback
from collections.abc import Iterable
from typing import Any

from cachetools import TTLCache

from regretless_bot.settings import Settings

_OURS = "regretless_bot"
_QUIET_SECONDS = 60


def start_logging(settings: Settings) -> None:
    secrets = [settings.token.rpartition(":")[2]]
    if settings.webhook:
        secrets.append(settings.webhook.secret)
    if settings.pages:
        secrets.append(settings.pages.key)
    if settings.mail:
        secrets.append(settings.mail.password)
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet("%(asctime)s %(levelname)s %(message)s", secrets))
    handler.addFilter(_NoRepeats())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger(_OURS).setLevel(settings.log_level)


class Discreet(logging.Formatter):
    """Libraries and exceptions may quote anything, so only their fixed parts are kept."""

    def __init__(self, layout: str, secrets: Iterable[str] = ()) -> None:
        super().__init__(layout)
        self._secrets = [secret for secret in secrets if secret]

    def format(self, record: logging.LogRecord) -> str:
        changes: dict[str, object] = {"exc_text": None}
        if not record.name.startswith(_OURS):
            template = str(record.msg).partition("\n")[0].partition("(")[0]
            changes |= {"msg": f"{record.name}: {template}", "args": None}
        text = super().format(logging.makeLogRecord(vars(record) | changes))
        for secret in self._secrets:
            text = text.replace(secret, "[secret]")
        return text

    def formatException(self, ei: Any) -> str:
        """Each exception's type and lines of code, without its message."""
        chain: list[BaseException] = []
        error = ei[1]
        while error and error not in chain:
            chain.append(error)
            error = error.__cause__ or error.__context__
        return "\nwhich led to\n".join(
            "".join(traceback.format_tb(each.__traceback__)) + type(each).__qualname__
            for each in reversed(chain)
        )


class _NoRepeats(logging.Filter):
    """In an outage every waiting chat has the same complaint. Once a minute is enough."""

    def __init__(self) -> None:
        super().__init__()
        self._recent: TTLCache[str, bool] = TTLCache(1000, ttl=_QUIET_SECONDS)

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno != logging.WARNING or not record.name.startswith(_OURS):
            return True
        is_new = (message := record.getMessage()) not in self._recent
        if is_new:
            self._recent[message] = True
        return is_new
