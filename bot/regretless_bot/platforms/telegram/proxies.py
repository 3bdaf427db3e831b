"""The way to the Bot API: the proxy that the environment names, and whom to trust."""

import ssl
from functools import cache
from urllib.request import getproxies, proxy_bypass

import aiohttp
import certifi
from aiohttp_socks import ProxyConnector, ProxyType
from yarl import URL

from regretless.errors import RegretlessError

_SOCKS = {
    "socks4": ProxyType.SOCKS4,
    "socks4a": ProxyType.SOCKS4,
    "socks5": ProxyType.SOCKS5,
    "socks5h": ProxyType.SOCKS5,
}
_SOCKS_PORT = 1080


def proxy_for(api_url: str) -> URL | None:
    """Looked up once; aiohttp would do it in a thread for each request, and only for HTTP."""
    api, proxies = URL(api_url), getproxies()
    kind = next((kind for kind in ("https", "all") if proxies.get(kind, "").strip()), None)
    is_local = api.host in ("localhost", "127.0.0.1", "::1")
    if not kind or is_local or api.scheme != "https" or proxy_bypass(f"{api.host}:{api.port}"):
        return None
    text = proxies[kind].strip()
    try:
        proxy = URL(text if "://" in text else f"http://{text}")
        if proxy.host and proxy.port != 0 and proxy.scheme in ("http", "https", *_SOCKS):
            return proxy
    except ValueError:
        pass
    raise RegretlessError(  # The value is left out: it may hold a password.
        f"{kind.upper()}_PROXY must be HOST:PORT, or an address that starts with http://, "
        "https://, socks4:// or socks5://"
    )


def session_through(proxy: URL | None) -> aiohttp.ClientSession:
    no_cookies = aiohttp.DummyCookieJar()
    if proxy is None or proxy.scheme not in _SOCKS:
        direct = aiohttp.TCPConnector(ssl=_trust())
        return aiohttp.ClientSession(cookie_jar=no_cookies, connector=direct, proxy=proxy)
    connector = ProxyConnector(
        host=proxy.host or "",
        port=proxy.port or _SOCKS_PORT,
        proxy_type=_SOCKS[proxy.scheme],
        username=proxy.user,
        password=proxy.password,
        rdns=proxy.scheme != "socks4",  # Where Telegram is blocked, its name often is too.
        ssl=_trust(),
    )
    return aiohttp.ClientSession(cookie_jar=no_cookies, connector=connector)


@cache
def _trust() -> ssl.SSLContext:
    """Python finds no authorities on some systems, and an operator's own are not in certifi."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context
