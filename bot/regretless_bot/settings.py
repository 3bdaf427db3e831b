"""The operator's settings, read from the environment."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from regretless.errors import RegretlessError

TOKEN_HELP = "message @BotFather in Telegram, send /newbot, and put the token in REGRETLESS_TOKEN"
DEFAULT_DATABASE = Path("regretless.db")
TELEGRAM_API = "https://api.telegram.org"


@dataclass(frozen=True)
class Settings:
    token: str = field(repr=False)
    database: Path = DEFAULT_DATABASE
    api_url: str = TELEGRAM_API
    flood_limits: bool = True
    """Pace outgoing messages as Telegram requires. Off only for a server without limits."""


def read_settings(environment: Mapping[str, str]) -> Settings:
    token = environment.get("REGRETLESS_TOKEN", "").strip()
    if not token:
        raise RegretlessError(f"no bot token: {TOKEN_HELP}")
    if not re.fullmatch(r"[\w:-]+", token, re.ASCII):
        raise RegretlessError(f"REGRETLESS_TOKEN is not a bot token: {TOKEN_HELP}")
    return Settings(
        token=token,
        database=Path(environment.get("REGRETLESS_DB") or DEFAULT_DATABASE),
        api_url=(environment.get("REGRETLESS_API_URL") or TELEGRAM_API).rstrip("/"),
    )
