"""Whoever is at the browser: their secret, their language and their time zone."""

import hashlib
import hmac
import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field

from aiohttp import web

from regretless_bot.votes.clock import known_zones
from regretless_bot.wording import languages
from regretless_bot.wording.text import Text, worded

_SECRET = re.compile("[0-9a-f]{32}")
_KEPT_LINK = re.compile("(?:vote|manage)-[0-9a-f]{32}")
MOST_LINKS_KEPT = 20


@dataclass
class Reader:
    secret: str = field(repr=False)
    """Kept in a cookie and never stored. All else that stands for them is derived from it."""
    is_new: bool
    language: str
    zone: str | None
    """As the page's script has reported it."""
    links: list[str] = field(default_factory=list, repr=False)
    """Of the votes that they made or joined, the newest first. Only their cookie has this list."""
    query: Mapping[str, str] = field(default_factory=dict, repr=False)
    form: Mapping[str, list[str]] = field(default_factory=dict, repr=False)
    files: dict[str, list[tuple[str, bytes]]] = field(default_factory=dict, repr=False)
    """Each one's name and content, by field."""

    @classmethod
    def of(cls, request: web.Request, cookie: str) -> "Reader":
        secret = _SECRET.fullmatch(request.cookies.get(cookie, ""))
        chosen = [request.query.get("language", ""), request.cookies.get("language", "")]
        accepted = _by_preference(request.headers.get("Accept-Language", ""))
        zone = request.cookies.get("zone", "").replace(":", "/")
        return cls(
            secret[0] if secret else secrets.token_hex(16),
            is_new=secret is None,
            language=languages.pick([*filter(None, chosen), *accepted]),
            zone=zone if zone in known_zones() else None,
            query=request.query,
            links=cls.links_in(request.cookies.get(f"{cookie}-votes", "")),
        )

    @staticmethod
    def links_in(cookie: str) -> list[str]:
        return list(dict.fromkeys(_KEPT_LINK.findall(cookie)))[:MOST_LINKS_KEPT]

    def keep_link(self, path: str) -> None:
        if (link := path.strip("/").replace("/", "-")) not in self.links:
            self.links = [link, *self.links[: MOST_LINKS_KEPT - 1]]

    def forget_link(self, token: str) -> None:
        self.links = [link for link in self.links if not link.endswith(token)]

    def say(self, text: Text) -> str:
        return worded(text, languages.translation(self.language))

    def derived(self, *purpose: str) -> str:
        """128 bits that only this browser can produce, and that lead to no other of its keys."""
        message = repr(purpose).encode(errors="replace")
        return hmac.new(self.secret.encode(), message, hashlib.sha256).hexdigest()[:32]

    def sent(self, name: str) -> str:
        return self.form.get(name, [""])[-1].strip()

    def lines(self, name: str) -> tuple[str, ...]:
        """Of a field that takes one entry a line."""
        return tuple(
            filter(None, (" ".join(line.split()) for line in self.sent(name).splitlines()))
        )


def is_same(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), expected.encode(errors="replace"))


def _by_preference(header: str) -> list[str]:
    found = re.findall(r"([A-Za-z][\w-]*)\s*(?:;\s*q=([01](?:\.[0-9]*)?))?", header[:300])
    weights = {code: float(weight or 1) for code, weight in found}
    return sorted((code for code in weights if weights[code]), key=lambda code: -weights[code])
