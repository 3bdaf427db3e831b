"""Proxies: which one is chosen, and real ones on loopback in front of the stand-in."""

import asyncio
import os
import shutil
import ssl
import subprocess
from contextlib import asynccontextmanager, closing, suppress

import aiohttp
import certifi
import pytest
from telegram.error import NetworkError
from yarl import URL

from regretless.errors import RegretlessError
from regretless_bot.platforms.telegram import client, proxies
from regretless_bot.platforms.telegram.proxies import proxy_for
from regretless_bot.playground.standin import StandIn
from tests.support.world import settings_for

API = "https://api.example"  # Only ever compared, never connected to.


@pytest.fixture
def chosen(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)

    def choose(api=API, **variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        return (proxy := proxy_for(api)) and str(proxy)

    return choose


def test_the_usual_variables_choose_the_proxy(chosen):
    assert chosen(ALL_PROXY="socks5h://127.0.0.1:1080") == "socks5h://127.0.0.1:1080"
    assert chosen(HTTPS_PROXY=" localhost:3128 ") == "http://localhost:3128"
    assert chosen("https://127.0.0.1:8081") is chosen("http://api.example") is None
    assert chosen(NO_PROXY="other.example, api.example") is None


@pytest.mark.parametrize("value", ["ftp://me:hush@localhost", "me:hush@localhost:port", "http://"])
def test_a_proxy_that_cannot_be_used_is_refused_without_its_password(chosen, value):
    with pytest.raises(RegretlessError, match="ALL_PROXY must be") as refusal:
        chosen(ALL_PROXY=value)
    assert "hush" not in str(refusal.value)


async def socks5(reader, writer):
    """Takes the password "p@ss". Returns what to pass on."""
    await reader.readexactly((await reader.readexactly(2))[1])
    writer.write(b"\x05\x02")
    await reader.readexactly((await reader.readexactly(2))[1])
    password = await reader.readexactly((await reader.readexactly(1))[0])
    writer.write(b"\x01\x00" if password == b"p@ss" else b"\x01\x01")
    await reader.readexactly(10)
    writer.write(b"\x05\x00\x00\x01" + bytes(6))
    return b""


async def http(reader, writer):
    head = await reader.readuntil(b"\r\n\r\n")
    if b"Basic bWU6cEBzcw==" not in head:
        writer.write(b"HTTP/1.1 407 Who?\r\nContent-Length: 0\r\n\r\n")
        raise EOFError
    return head


async def hangs_up(reader, writer):
    await reader.read(100)
    raise EOFError


@asynccontextmanager
async def bot_behind(monkeypatch, handshake, address):
    """The proxy leads to the stand-in, whatever it is asked for."""

    async def copy(reader, writer):
        with closing(writer):
            while data := await reader.read(65536):
                writer.write(data)

    async def serve(reader, writer):
        served.append(asyncio.current_task())
        with closing(writer), suppress(EOFError, ConnectionError):
            first = await handshake(reader, writer)
            back, forth = await asyncio.open_connection("127.0.0.1", URL(telegram.url).port)
            forth.write(first)
            await asyncio.gather(copy(reader, forth), copy(back, writer))

    served = []
    async with StandIn() as telegram, await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        proxy = URL(f"{address}@127.0.0.1:{server.sockets[0].getsockname()[1]}")
        monkeypatch.setattr(client, "proxy_for", lambda api: proxy)
        bot = client.make_client(settings_for(telegram))
        try:
            yield bot
        finally:
            await bot.shutdown()
            await asyncio.gather(*served)
        assert served


@pytest.mark.parametrize(("handshake", "scheme"), [(socks5, "socks5h"), (http, "http")])
async def test_the_bot_reaches_telegram_through_a_proxy(monkeypatch, handshake, scheme):
    async with bot_behind(monkeypatch, handshake, f"{scheme}://me:p%40ss") as bot:
        await bot.initialize()
        assert bot.username == "regretless_bot" and await bot.get_raw_updates(None, 0) == []


@pytest.mark.parametrize(
    ("handshake", "scheme", "reason"),
    [(socks5, "socks5", "proxy refuses"), (http, "http", "407"), (hangs_up, "socks5", "proxy")],
)
async def test_a_proxys_refusal_is_a_passing_error(monkeypatch, handshake, scheme, reason):
    async with bot_behind(monkeypatch, handshake, f"{scheme}://me:hush") as bot:
        with pytest.raises(NetworkError, match=reason) as error:
            await bot.initialize()
        assert "hush" not in str(error.value)


def certificate(path):
    request = "openssl req -x509 -newkey ed25519 -nodes -addext subjectAltName=IP:127.0.0.1"
    where = ["-subj", f"/CN={path.name}", "-out", path, "-keyout", f"{path}.key"]
    subprocess.run([*request.split(), *where], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path, f"{path}.key")
    return context


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
async def test_the_systems_authorities_and_certifis_are_trusted_and_no_others(
    tmp_path, monkeypatch
):
    async def greet(reader, writer):
        with closing(writer):
            await reader.readuntil(b"\r\n\r\n")
            writer.write(b"HTTP/1.1 204 Fine\r\nConnection: close\r\n\r\n")

    async def fetch(signer):
        async with (
            await asyncio.start_server(greet, "127.0.0.1", 0, ssl=signed[signer]) as server,
            proxies.session_through(None) as session,
            session.get(f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}") as reply,
        ):
            return reply.status

    signed = {name: certificate(tmp_path / name) for name in ("system", "certifi", "stranger")}
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "system"))
    monkeypatch.setattr(certifi, "where", lambda: str(tmp_path / "certifi"))
    monkeypatch.setattr(proxies, "_trust", proxies._trust.__wrapped__)
    assert await fetch("system") == await fetch("certifi") == 204
    with pytest.raises(aiohttp.ClientConnectorCertificateError):
        await fetch("stranger")
