"""The operator's settings. Each field of `Settings` is one variable of the environment."""

import hmac
import os
import re
from dataclasses import dataclass, field
from email.utils import parseaddr
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple
from urllib.parse import unquote, urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, ValidationError, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from regretless.errors import RegretlessError

PREFIX = "REGRETLESS_"
TOKEN_HELP = "message @BotFather in Telegram, send /newbot, and put the token in REGRETLESS_TOKEN"
DEFAULT_DATABASE = Path("regretless.db")
TELEGRAM_API = "https://api.telegram.org"
LOOPBACK = "127.0.0.1"
_PLACE = "a port or HOST:PORT, such as 8080 or 0.0.0.0:8080"
_LEVELS = "debug, info, warning or error"
_MAIL_ADDRESS = re.compile(r"(?!.*(?:=\?|\.\.|\.@))\w[\w.#$&'*+/=?^`{|}~-]*@\w[\w-]*(?:\.[\w-]+)*")
_MOST_CORES_USED = 4
"""More would only take memory: Telegram lets a bot send 30 messages a second."""


class Address(NamedTuple):
    host: str
    port: int


@dataclass(frozen=True)
class Webhook:
    url: str
    secret: str = field(repr=False)
    listen: Address


@dataclass(frozen=True)
class Pages:
    listen: Address
    url: str = ""
    """Scheme, host and port. Empty if the pages are reached where they listen."""
    key: str = field(default="", repr=False)

    @property
    def is_local(self) -> bool:
        """Only this machine can reach them."""
        return is_loopback(self.listen.host) and is_loopback(
            urlsplit(self.url).hostname or LOOPBACK
        )


@dataclass(frozen=True)
class MailServer:
    host: str
    port: int
    is_smtps: bool
    user: str
    password: str = field(repr=False)
    sender_name: str
    sender: str

    @property
    def domain(self) -> str:
        return self.sender.rpartition("@")[2]


def is_mail_address(text: str) -> bool:
    """One bare address, with nothing in it that a header or a relay would read as more."""
    return len(text) <= 254 and bool(_MAIL_ADDRESS.fullmatch(text))


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _address(text: str) -> Address:
    host, _, port = text.rpartition(":")
    if not re.fullmatch("[0-9]{1,5}", port) or int(port) > 65535:
        raise ValueError
    return Address(host.strip("[]") or LOOPBACK, int(port))


def _address_or_off(text: str) -> Address | None:
    return None if text.lower() == "off" else _address(text)


def _url(text: str) -> str:
    parts = urlsplit(text)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError
    return text


def _site_root(text: str) -> str:
    parts = urlsplit(_url(text))
    if parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc:
        raise ValueError
    return f"{parts.scheme}://{parts.netloc.lower()}"


def _api_root(text: str) -> str:
    if urlsplit(root := _url(text).rstrip("/")).path.endswith("/bot"):
        raise ValueError
    return root


def _smtp_url(text: str) -> str:
    parts = urlsplit(text)
    is_bare = not (parts.path.strip("/") or parts.query or parts.fragment)
    if parts.scheme not in ("smtp", "smtps") or not (parts.hostname and is_bare) or parts.port == 0:
        raise ValueError
    return text


def _sender(text: str) -> str:
    address = parseaddr(text)[1]
    if not (text.isprintable() and address.isascii() and is_mail_address(address)):
        raise ValueError
    return text


def _usual_workers() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_CORES_USED) + 1


def _setting(default: object, meaning: str, must_be: str, **checks: Any) -> Any:
    return Field(default, description=meaning, title=must_be, **checks)


def _whole_number(default: int, meaning: str, least: int, most: int, usually: str = "") -> Any:
    must_be = f"a whole number from {least} to {most}"
    return _setting(
        default, f"{meaning} (default: {usually or default})", must_be, ge=least, le=most
    )


_Level = Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)]
_Listening = Annotated[Address | None, BeforeValidator(_address_or_off)]
_Chats = Annotated[
    frozenset[Annotated[int, Field(lt=0, gt=-(10**18))]] | None,
    BeforeValidator(re.compile(r"[^\s,;]+").findall),
]


class StorageSettings(BaseSettings):
    """All that a backup needs, so that a slip in another setting does not prevent one."""

    model_config = SettingsConfigDict(
        env_prefix=PREFIX, enable_decoding=False, validate_default=False, frozen=True
    )

    db: Annotated[Path, AfterValidator(Path.expanduser)] = _setting(
        DEFAULT_DATABASE, f"the database file (default: {DEFAULT_DATABASE})", "a file's path"
    )

    @model_validator(mode="before")
    @classmethod
    def _blank_is_unset(cls, values: dict[str, str]) -> dict[str, str]:
        return {name: text.strip() for name, text in values.items() if text.strip()}


class Settings(StorageSettings):
    """`read_settings` takes them from the environment, and `model_construct` from a program."""

    token: str = _setting(
        "",
        "the bot's token, from @BotFather",
        f"a bot token: {TOKEN_HELP}",
        pattern=r"^[A-Za-z0-9_:-]+$",
        repr=False,
    )
    web_listen: _Listening = _setting(
        None, "where the web pages listen, [HOST:]PORT (default: nowhere)", _PLACE
    )
    public_url: Annotated[str, AfterValidator(_site_root)] = _setting(
        "",
        "the pages' address in links (default: where they listen)",
        "a host of its own, with no path, such as https://vote.example.org",
    )
    web_key: str = _setting(
        "",
        "the key for creating votes on a public address, 12 characters or more",
        "at least 12 characters long",
        min_length=12,
        repr=False,
    )
    smtp_url: Annotated[str, AfterValidator(_smtp_url)] = _setting(
        "",
        "the server that sends mail to guests (default: no mail)",
        "smtp:// or smtps:// and then [USER:PASSWORD@]HOST[:PORT], "
        "with a password's / ? # % written as %2F %3F %23 %25",
        repr=False,
    )
    mail_from: Annotated[str, AfterValidator(_sender)] = _setting(
        "",
        "the sender of that mail, such as Our club <vote@example.org>",
        "an address, such as vote@example.org or Our club <vote@example.org>",
    )
    allowed_chats: _Chats = _setting(
        None,
        "the numbers of the only groups to serve, with commas between (default: any)",
        "the numbers of groups, each with its minus sign, such as -1001234567890, -4012345678",
        min_length=1,
    )
    api_url: Annotated[str, AfterValidator(_api_root)] = _setting(
        TELEGRAM_API,
        "the Bot API server's root, without /bot (default: Telegram's)",
        "the full address of the server's root, without /bot, such as https://example.org",
    )
    webhook_url: Annotated[str, AfterValidator(_url)] = _setting(
        "",
        "the public address for a webhook (default: polling)",
        "a full address, such as https://example.org/regretless",
    )
    webhook_listen: Annotated[Address, BeforeValidator(_address)] = _setting(
        Address(LOOPBACK, 8080),
        "where the webhook listens, [HOST:]PORT (default: 127.0.0.1:8080)",
        _PLACE,
    )
    webhook_secret: str = _setting(
        "",
        "the webhook's secret (default: derived from the token)",
        "up to 256 of A-Z, a-z, 0-9, _ and -",
        pattern=r"^[A-Za-z0-9_-]{1,256}$",
        repr=False,
    )
    monitor_listen: _Listening = _setting(
        Address(LOOPBACK, 9642),
        "/health and /metrics, [HOST:]PORT or off (default: 127.0.0.1:9642)",
        _PLACE,
    )
    # Zero is refused: some would mean "at once" by it, and others "never".
    retention_days: float | None = _setting(
        None,
        "delete votes this many days after they end (default: never)",
        "a number of days above 0, or unset to keep votes for ever",
        gt=0,
        allow_inf_nan=False,
    )
    workers: int = _whole_number(
        _usual_workers(), "the most worker processes", 1, 64, "one a core, up to four, plus one"
    )
    job_seconds: int = _whole_number(
        60, "the seconds that a count, chart or reading may take", 1, 86_400
    )
    job_megabytes: int = _whole_number(
        1500, "the megabytes that a worker may use, on Linux", 300, 10**6
    )
    flood_limits: bool = _setting(
        True, "off for a server without Telegram's limits (default: on)", "on or off"
    )
    ballots_in_groups: bool = _setting(
        True, "off to vote only in the private chat (default: on)", "on or off"
    )
    log_level: _Level = _setting("INFO", f"{_LEVELS} (default: info)", _LEVELS)

    @property
    def pages(self) -> Pages | None:
        return self.web_listen and Pages(self.web_listen, self.public_url, self.web_key)

    @property
    def mail(self) -> MailServer | None:
        parts = urlsplit(self.smtp_url)
        if not parts.hostname:
            return None
        is_smtps = parts.scheme == "smtps"
        port = parts.port or (465 if is_smtps else 25 if is_loopback(parts.hostname) else 587)
        user, password = unquote(parts.username or ""), unquote(parts.password or "")
        name, sender = parseaddr(self.mail_from)
        return MailServer(parts.hostname, port, is_smtps, user, password, name, sender)

    @property
    def webhook(self) -> Webhook | None:
        derived = hmac.new(self.token.encode(), b"webhook secret", "sha256").hexdigest()
        webhook = Webhook(self.webhook_url, self.webhook_secret or derived, self.webhook_listen)
        return webhook if self.webhook_url else None


VARIABLES = {
    PREFIX + name.upper(): each.description for name, each in Settings.model_fields.items()
}


def read_settings() -> Settings:
    try:
        settings = Settings()
    except ValidationError as error:  # Its own text quotes the values, which may be secrets.
        names = dict.fromkeys(str(each["loc"][0]) for each in error.errors())
        faults = [f"{PREFIX}{n.upper()} must be {Settings.model_fields[n].title}" for n in names]
        raise RegretlessError("; ".join(faults)) from None
    pages = settings.pages
    if not (settings.token or pages):
        raise RegretlessError(
            f"no bot token: {TOKEN_HELP}. To vote without Telegram, set REGRETLESS_WEB_LISTEN"
        )
    if pages and pages.listen.host in ("0.0.0.0", "::") and not pages.url:
        raise RegretlessError(
            f"a link cannot lead to {pages.listen.host}: set REGRETLESS_PUBLIC_URL "
            "to the address at which people reach the pages"
        )
    if settings.smtp_url and not settings.mail_from:
        raise RegretlessError("mail needs a sender: set REGRETLESS_MAIL_FROM to an address")
    if settings.smtp_url and not pages:
        raise RegretlessError("the links in mail lead to the web pages: set REGRETLESS_WEB_LISTEN")
    return settings
