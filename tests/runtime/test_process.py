"""The real process: kills, signals, exit codes and its log."""

import asyncio
import resource
import signal
import sys
from pathlib import Path

import pytest

from regretless.errors import RegretlessError
from regretless_bot.platforms.telegram import webhook
from regretless_bot.playground.standin import StandIn
from regretless_bot.runtime.startup import running_bot
from regretless_bot.settings import Address
from tests.support.chaos import run_chaos
from tests.support.process import BotProcess, free_port, has_ended, webhook_settings
from tests.support.running import SECRET, both_modes, fetch, local_webhook, restart_with
from tests.support.world import settings_for


@pytest.fixture
async def telegram():
    async with StandIn() as telegram:
        yield telegram


@pytest.fixture
def database(tmp_path):
    return tmp_path / "votes.db"


async def exchange(telegram, user, text, chat=None):
    chat = chat or user.private
    before = len(chat.bot_messages)
    user.say(chat, text)
    return (await telegram.until(lambda: chat.bot_messages[before:], seconds=30))[0]


async def test_nothing_is_lost_or_doubled_across_kills(tmp_path):
    report = await run_chaos(tmp_path, kills=2, seed=310, modes=["polling", "webhook"])
    assert report.violations == []
    assert report.counts["votes"] == 2 and report.counts["answers"] >= 10


@pytest.mark.parametrize(("token", "reason"), [("", "no bot token"), ("1:wrong", "rejected")])
async def test_a_missing_or_wrong_token_is_one_line(telegram, database, token, reason):
    async with BotProcess(telegram, database, TOKEN=token) as bot:
        await bot.spawn()
        assert await bot.ended() == 1
    [line] = bot.log.splitlines()
    assert reason in line and "@BotFather" in line


async def test_a_second_instance_leaves_the_first_and_its_webhook_alone(world, database):
    await restart_with(world, "webhook")
    alias = database.with_name("alias.db")
    alias.symlink_to(world.database)
    async with BotProcess(world.telegram, alias) as second:
        await second.spawn()
        assert await second.ended() == 1
    assert "another instance is already running" in second.log
    assert "/vote" in await world.whisper(world.ann, "/help")


@both_modes
async def test_a_revoked_token_ends_the_bot_with_the_reason(telegram, database, mode, monkeypatch):
    monkeypatch.setattr(webhook, "CHECK_SECONDS", 0.05)
    hook = local_webhook() if mode == "webhook" else {}
    with pytest.raises(RegretlessError, match="rejected the token"):
        async with running_bot(settings_for(telegram, db=database, **hook)):
            assert await exchange(telegram, telegram.add_user("Ann"), "/help")
            telegram.faults.revoke_token()
            await asyncio.sleep(30)


async def test_start_up_waits_for_telegram_and_sigterm_ends_the_wait(telegram, database):
    port = free_port()
    async with BotProcess(telegram, database, MONITOR_LISTEN=str(port)) as bot:
        with telegram.faults.outage():
            await bot.spawn()
            await telegram.until(lambda: len(telegram.calls) > 1, seconds=30)
            assert (await fetch(Address("", port), "/health"))[0] == 503
            assert await bot.stop() == 0
        assert bot.log.count("Cannot reach 127.0.0.1") == 1
    assert "Traceback" not in bot.log


async def test_start_up_outlasts_errors_and_does_not_wait_to_set_the_menu(world):
    await world.stop()
    faults = [
        world.telegram.faults.server_error(502, method="getMe", times=2),
        world.telegram.faults.flood(1, method="deleteWebhook"),
        world.telegram.faults.flood(3600, method="setMyCommands"),
    ]
    await world.start()
    assert "/vote" in await world.whisper(world.ann, "/help")
    assert all(fault.hits for fault in faults)


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
async def test_updates_stay_unconfirmed_while_the_disk_is_full(telegram, database):
    port, ann = free_port(), telegram.add_user("Ann")
    async with BotProcess(telegram, database, MONITOR_LISTEN=str(port)) as bot:
        await bot.start()
        _, most = room = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (0, most))
        before = len(polls(telegram))
        ann.say(ann.private, "/help")
        await telegram.until(lambda: len(polls(telegram)) > before + 2)
        status, text = await fetch(Address("", port), "/health")
        assert status == 503 and "cannot be written" in text
        assert telegram.unconfirmed == 1 and not ann.private.bot_messages
        resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, room)
        await telegram.until(lambda: ann.private.bot_messages and not telegram.unconfirmed)
        assert await bot.stop() == 0
    assert len(ann.private.bot_messages) == 1
    assert sorted(path.name for path in database.parent.iterdir()) == ["votes.db", "votes.db.lock"]


@pytest.mark.skipif(sys.platform != "linux", reason="looks into /proc")
async def test_no_job_holds_up_a_stop_or_outlives_the_bot(telegram, database):
    ann, busy = telegram.add_user("Ann"), database.with_name("busy")
    group = telegram.add_group("Club", ann)
    async with BotProcess(telegram, database, running_with("spin_on")) as bot:
        await bot.start()
        group.add_bot()
        await telegram.until(lambda: group.bot_messages)
        ann.press(await open_vote(telegram, ann, group), "Vote")
        await telegram.until(lambda: ann.private.bot_messages)
        ann.say(ann.private, f"/rank {busy}")
        for number, code in (signal.SIGTERM, 0), (signal.SIGKILL, -signal.SIGKILL):
            await telegram.until(lambda: busy.exists() and busy.read_text(), seconds=30)
            assert await exchange(telegram, ann, "/help", group)
            family = bot.family()
            assert int(busy.read_text()) in family
            assert all(telegram.token.encode() not in environment(pid) for pid in family[1:])
            busy.unlink()
            bot.kill(number)
            assert await bot.ended() == code and await has_ended(*family)
            if number == signal.SIGTERM:
                await bot.start()


def polls(telegram):
    return [call for call in telegram.calls if call.method == "getUpdates"]


def environment(pid):
    return Path(f"/proc/{pid}/environ").read_bytes()


async def open_vote(telegram, user, group):
    return await exchange(telegram, user, "/vote Where? Thai, Pizza, Sushi", group)


def running_with(job):
    """The bot, with one of `tests.support.jobs` in place of its reader of typed rankings."""
    return "-c", f"from tests.support import jobs; jobs.run_bot(jobs.{job})"


async def test_the_debug_log_holds_no_secret_and_no_ballot(telegram, database):
    ann = telegram.add_user("Ann")
    group = telegram.add_group("Club", ann)
    settings = webhook_settings() | {"WEBHOOK_SECRET": SECRET, "LOG_LEVEL": "debug"}
    async with BotProcess(telegram, database, running_with("blab"), **settings) as bot:
        await bot.start()
        group.add_bot()
        await telegram.until(lambda: group.bot_messages)
        card = await open_vote(telegram, ann, group)
        telegram.faults.disconnect(method="sendMessage")
        telegram.faults.refuse(500, f"No route to /bot{telegram.token}", method="sendMessage")
        ann.press(card, "Vote")
        [screen] = await telegram.until(lambda: ann.private.bot_messages)
        fault = telegram.faults.refuse(400, 'Bad Request: bad tag "Sushi"', chat=ann.private)
        ann.press(screen, "Sushi")
        await telegram.until(lambda: fault.hits)
        await exchange(telegram, ann, f"Thai > Pizza {telegram.token}")
        assert await bot.stop() == 0
    for expected in ("DEBUG", "KeyError", "ValueError", "in blab", "a.library", "Bad tag"):
        assert expected in bot.log
    for private in (telegram.token.partition(":")[2], SECRET, "Thai", "Sushi", str(ann.id)):
        assert private not in bot.log
