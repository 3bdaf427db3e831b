"""Settings, health and metrics, and the files that ship in deploy/."""

import asyncio
import os
import re
import runpy
import shutil
import sys
import tomllib
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from regretless.errors import RegretlessError
from regretless_bot.cli import main
from regretless_bot.platforms.telegram import webhook
from regretless_bot.runtime import monitor
from regretless_bot.runtime.startup import running_bot
from regretless_bot.settings import LOOPBACK, VARIABLES, Address, Pages, Settings, read_settings
from tests.support.process import free_port
from tests.support.running import both_modes, calls, fetch, restart_with
from tests.support.world import settings_for

ROOT = Path(__file__).parents[2]
ANY_PORT = Address(LOOPBACK, 0)


def settings(**values):
    values = {"TOKEN": "1:abc", **values}
    with patch.dict(os.environ, {f"REGRETLESS_{n}": v for n, v in values.items()}, clear=True):
        return read_settings()


async def health_becomes(world, status):
    async with asyncio.timeout(15):
        while (reply := await fetch(world.bot.monitor_address, "/health"))[0] != status:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    return reply[1]


def test_the_defaults_are_polling_loopback_pacing_and_keeping_everything():
    default = settings(WEBHOOK_URL="", RETENTION_DAYS=" ")
    assert (default.webhook, default.retention_days, default.flood_limits) == (None, None, True)
    assert default.monitor_listen.host == LOOPBACK


def test_settings_are_read():
    read = settings(
        WEBHOOK_URL="https://example.org/hook",
        MONITOR_LISTEN="[::]:9000",
        FLOOD_LIMITS="Off",
        RETENTION_DAYS="30",
        WORKERS=" 2 ",
        DB="~/v.db",
        ALLOWED_CHATS="-1002, -40;-7\n-40,",
    )
    assert read.allowed_chats == {-1002, -40, -7}
    assert read.webhook.listen.host == LOOPBACK and re.fullmatch(r"\w{64}", read.webhook.secret)
    assert (read.flood_limits, read.retention_days, read.workers) == (False, 30, 2)
    assert read.monitor_listen == ("::", 9000) and read.db == Path.home() / "v.db"
    assert read.token not in repr(read) and read.webhook.secret not in repr(read)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TOKEN", "1:a b"),
        ("API_URL", "localhost:8081"),
        ("API_URL", "http://localhost:8081/bot"),
        ("API_URL", "http://localhost:port"),
        ("WEBHOOK_SECRET", "hush hush"),
        ("WEBHOOK_LISTEN", "99999"),
        ("MONITOR_LISTEN", "localhost"),
        ("RETENTION_DAYS", "0.0"),
        ("RETENTION_DAYS", "nan"),
        ("FLOOD_LIMITS", "maybe"),
        ("LOG_LEVEL", "loud"),
        ("WORKERS", "0"),
        ("JOB_SECONDS", "2.5"),
        ("WEB_KEY", "short"),
        ("PUBLIC_URL", "https://a.example/vote"),
        ("ALLOWED_CHATS", "@lunch_club"),
        ("ALLOWED_CHATS", "-5, 7000000001"),
        ("ALLOWED_CHATS", ", ,"),
    ],
)
def test_a_bad_setting_is_named_but_not_quoted(name, value):
    with pytest.raises(RegretlessError, match=f"REGRETLESS_{name} ") as refusal:
        settings(**{"WEBHOOK_URL": "https://example.org", name: value})
    assert value not in str(refusal.value) and "1:abc" not in str(refusal.value)


def test_the_web_pages_need_no_token_but_an_address_that_a_link_can_lead_to():
    assert settings(PUBLIC_URL="https://a.example").pages is None
    assert settings(TOKEN="", WEB_LISTEN="8000").pages == Pages(Address(LOOPBACK, 8000))
    assert (
        settings(WEB_LISTEN="80", PUBLIC_URL="https://A.example/").pages.url == "https://a.example"
    )
    with pytest.raises(RegretlessError, match="set REGRETLESS_PUBLIC_URL"):
        settings(WEB_LISTEN="0.0.0.0:80")


@pytest.mark.parametrize("command", ["run", "check", "demo"])
def test_on_windows_a_command_that_needs_unix_says_so_in_a_line(command, capsys):
    with patch.object(sys, "platform", "win32"):
        assert main([command]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert "needs Linux or macOS" in line and "WSL" in line


@both_modes
async def test_health_fails_when_updates_stop_being_fetched(world, mode, monkeypatch):
    monkeypatch.setattr(webhook, "CHECK_SECONDS", 0.05)
    await restart_with(world, mode, monitor_listen=ANY_PORT)
    await health_becomes(world, 200)
    with world.telegram.faults.outage():
        await asyncio.sleep(0.1)
        world.now += monitor.SILENCE_SECONDS + 1
        assert "updates are not being fetched" in await health_becomes(world, 503)
    await health_becomes(world, 200)


async def test_health_fails_when_telegram_cannot_reach_the_webhook(world, monkeypatch):
    monkeypatch.setattr(webhook, "CHECK_SECONDS", 0.05)
    await restart_with(world, "webhook", monitor_listen=ANY_PORT)
    [call] = calls(world, "setWebhook")
    await world.telegram._delivery.set_webhook(call.parameters | {"secret_token": "garbled"})
    world.bo.say(world.bo.private, "/help")
    checks = len(calls(world, "getWebhookInfo"))
    await world.telegram.until(lambda: len(calls(world, "getWebhookInfo")) > checks + 3)
    world.now += monitor.SILENCE_SECONDS + 1
    assert "403" in await health_becomes(world, 503)


async def test_health_fails_when_the_outbox_is_stuck(world):
    await restart_with(world, monitor_listen=ANY_PORT)
    with world.telegram.faults.server_error(method="sendMessage", times=None) as fault:
        world.bo.say(world.bo.private, "/help")
        await world.telegram.until(lambda: fault.hits)
        await health_becomes(world, 200)
        world.now += monitor.STUCK_SECONDS + 1
        assert "the outbox is stuck" in await health_becomes(world, 503)
    world.bo.say(world.bo.private, "/help")
    await health_becomes(world, 200)


async def test_metrics_count_what_happened_and_are_documented(world):
    await restart_with(world, monitor_listen=ANY_PORT)
    world.telegram.faults.unparseable_update()
    world.telegram.faults.server_error(method="sendMessage")
    await world.open()
    _, page = await fetch(world.bot.monitor_address, "/metrics")
    families = [f for f in text_string_to_metric_families(page) if f.name.startswith("regretless_")]
    values = {(s.name[11:], *s.labels.values()): s.value for f in families for s in f.samples}
    assert values["updates_total", "handled"] == values["updates_total", "unreadable"] == 1
    assert values["messages_total", "sent"] == values["messages_total", "retried"] == 1
    assert values["open_votes",] == values["healthy",] == 1
    manual = (ROOT / "docs/operations.md").read_text()
    assert [f.name for f in families if f.name.removesuffix("_created") not in manual] == []


async def test_a_taken_port_stops_the_bot_only_if_it_was_asked_for(world, tmp_path):
    await restart_with(world, monitor_listen=ANY_PORT)
    taken = world.bot.monitor_address
    asked = settings_for(world.telegram, db=tmp_path / "b.db", monitor_listen=taken)
    with pytest.raises(RegretlessError, match=r"in use.*REGRETLESS_MONITOR_LISTEN"):
        async with running_bot(asked):
            pass
    lenient = Settings.model_construct(_fields_set=set(), **dict(asked))  # As if by default.
    async with running_bot(lenient) as bot:
        assert bot.monitor_address is None


async def test_the_images_health_check_follows_the_monitors_setting(world, monkeypatch):
    await restart_with(world, monitor_listen=ANY_PORT)
    await health_becomes(world, 200)
    port = world.bot.monitor_address.port
    health_check = runpy.run_path(str(ROOT / "deploy/healthcheck.py"))["main"]
    monkeypatch.setenv("REGRETLESS_TOKEN", world.telegram.token)

    async def status(listen):
        monkeypatch.setenv("REGRETLESS_MONITOR_LISTEN", listen)
        return await asyncio.to_thread(health_check)

    assert [await status(each) for each in (str(port), f"0.0.0.0:{port}", "Off")] == [0, 0, 0]
    await world.stop()
    assert await status(str(port)) == 1


@pytest.mark.skipif(not shutil.which("caddy"), reason="needs caddy")
async def test_the_caddyfile_serves_the_pages_and_the_webhook(world, tmp_path):
    front, pages, hook = (Address(LOOPBACK, free_port()) for _ in range(3))
    url = f"http://{LOOPBACK}:{front.port}"
    places = {"PAGES": f"{LOOPBACK}:{pages.port}", "WEBHOOK": f"{LOOPBACK}:{hook.port}"}
    config = (ROOT / "deploy/Caddyfile").read_text()
    config = config.replace("admin off", f"admin off\ndefault_bind {LOOPBACK}")
    (tmp_path / "Caddyfile").write_text(config)
    environment = places | {"REGRETLESS_PUBLIC_URL": url, "HOME": str(tmp_path)}
    caddy = await asyncio.create_subprocess_exec(
        shutil.which("caddy"), "run", cwd=tmp_path, env=environment
    )
    try:
        async with asyncio.timeout(30):
            while True:
                with suppress(aiohttp.ClientConnectionError):
                    await fetch(front, "/")
                    break
                await asyncio.sleep(0.05)
        await restart_with(
            world, web_listen=pages, public_url=url, webhook_url=f"{url}/any", webhook_listen=hook
        )
        assert "/vote" in await world.whisper(world.bo, "/help")
        assert (await fetch(front, "/static/page.js"))[0] == 200
    finally:
        caddy.kill()
        await caddy.wait()


@pytest.mark.parametrize("path", ["docs/operations.md", "deploy/regretless.env.example"])
def test_every_setting_is_described(path):
    assert set(re.findall(r"REGRETLESS_[A-Z_]*[A-Z]", (ROOT / path).read_text())) == set(VARIABLES)


def test_every_dependency_is_pinned():
    def name(requirement):
        return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")

    lines = (ROOT / "deploy/requirements.txt").read_text().splitlines()
    pinned = {name(line) for line in lines if re.fullmatch(r"[\w.-]+==[\w.]+", line)}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert set(map(name, project["dependencies"])) <= pinned
