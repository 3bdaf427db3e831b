"""`regretless check`, against the stand-in."""

import asyncio
import sqlite3
from contextlib import closing
from importlib.metadata import version

import pytest

from regretless_bot.cli import check as command
from regretless_bot.cli import main
from regretless_bot.platforms.telegram import trials
from regretless_bot.playground.standin import delivery
from regretless_bot.settings import VARIABLES
from regretless_bot.storage.database import open_database
from tests.support import standin_club
from tests.support.process import free_port

club = standin_club.club


@pytest.fixture
def database(tmp_path):
    return tmp_path / "new" / "votes.db"


@pytest.fixture
def check(club, database, monkeypatch, capsys):
    """Gives the exit status and the lines by subject. `presser` presses whatever appears."""
    monkeypatch.setattr(trials, "POLL_SECONDS", 0.005)
    monkeypatch.setattr(trials, "EDIT_SECONDS", 0)
    monkeypatch.setattr(delivery, "QUICK_REPEAT", 0)
    monkeypatch.setattr(command, "PATIENCE_SECONDS", 5)

    async def run(group=None, presser=None, **settings):
        def press(message):
            club.now += 1
            if presser and message.buttons and not message.vanished:
                presser.press(message, "Press me")

        usual = {"TOKEN": club.telegram.token, "API_URL": club.telegram.url, "DB": str(database)}
        for name in VARIABLES:
            monkeypatch.setenv(name, (usual | settings).get(name.removeprefix("REGRETLESS_"), ""))
        unsubscribe = club.telegram.subscribe(press)
        status = await command.check(group and group.id)
        unsubscribe()
        printed = capsys.readouterr().out
        assert club.telegram.token.partition(":")[2] not in printed
        return status, {line[6:].partition(":")[0]: line for line in printed.splitlines()}

    return run


def test_the_version_is_printed(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"regretless {version('regretless')}\n"


async def test_a_good_set_up_passes_and_is_left_alone(club, check, database):
    club.telegram.calls.clear()
    status, lines = await check()
    assert status == 0 and "@regretless_bot" in lines["token"]
    assert set(lines) == {"database", "fonts", "connection", "token", "inline mode", "webhook"}
    assert {call.method for call in club.telegram.calls} == {"getMe", "getWebhookInfo"}
    assert not database.parent.exists()


@pytest.mark.parametrize(
    ("settings", "subject", "advice"),
    [
        ({"TOKEN": ""}, "settings", "@BotFather"),
        ({"TOKEN": "1:mistyped"}, "token", "@BotFather"),
        ({"ALLOWED_CHATS": "1001"}, "settings", "minus sign"),
        ({"DB": "."}, "database", "REGRETLESS_DB"),
        ({"DB": f"{__file__}/votes.db"}, "database", "REGRETLESS_DB"),
    ],
)
async def test_a_wrong_setting_is_named_with_its_remedy(check, settings, subject, advice):
    status, lines = await check(**settings)
    assert status == 1 and lines[subject].startswith("FIX") and advice in lines[subject]


async def test_a_failing_server_is_not_waited_for_nor_is_the_token_quoted(club, check):
    club.telegram.faults.refuse(502, f"No route to /bot{club.telegram.token}/getMe")
    status, lines = await check()
    assert status == 1 and "No route" in lines["connection"]


async def test_a_database_is_judged_whole_newer_or_unreadable(check, database):
    async with open_database(database):
        assert "passes" in (await check())[1]["database"]
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("PRAGMA user_version = 99")
    assert "newer Regretless" in (await check())[1]["database"]
    database.write_bytes(b"nonsense" * 100)
    assert (await check())[1]["database"].startswith("FIX")


async def test_missing_fonts_are_only_a_note(check, monkeypatch):
    monkeypatch.setattr(command, "drawable", lambda word: "" if word == "초밥" else word)
    status, lines = await check()
    assert status == 0 and "named in Korean." in lines["fonts"]


async def test_a_webhook_is_judged_by_what_telegram_says(club, check):
    address = f"http://127.0.0.1:{free_port()}/{club.telegram.token}"
    assert "not set yet" in (await check(WEBHOOK_URL=address))[1]["webhook"]
    await club.bot.set_webhook(address)
    assert "will remove it" in (await check())[1]["webhook"]
    assert "go to the webhook" in (await check(club.group))[1]["test group"]
    assert (await check(WEBHOOK_URL=address))[1]["webhook"].startswith("ok")
    club.bo.start()
    while not (await club.bot.get_webhook_info()).last_error_message:  # noqa: ASYNC110
        await asyncio.sleep(0.005)
    assert "cannot deliver" in (await check(WEBHOOK_URL=address))[1]["webhook"]


async def test_allowed_chats_are_looked_up(club, check):
    small = club.add_group(kind="group")
    old_id = small.id
    small.migrate()
    _, lines = await check(ALLOWED_CHATS=f"{club.group.id}, {old_id} -5")
    assert lines[f"chat {club.group.id}"].startswith("ok") and "not found" in lines["chat -5"]
    assert f"is now {small.id}" in lines[f"chat {old_id}"]


async def test_the_trials_report_limits_lose_no_update_and_tidy_up(club, check):
    club.cy.start()
    _, lines = await check(club.group, club.bo)
    assert lines["member look-up"].endswith("member") and "names its" in lines["ephemeral press"]
    assert "too_long" in lines["ephemeral edit"] and "25 edits" in lines["ephemeral rate"]
    assert not club.group.bot_messages and not club.group.only_for(club.bo)
    assert (await club.heard())[0] == "/start"

    club.telegram.ephemeral.longest_edit, club.telegram.world.flood.enabled = 4096, True
    club.group.hide_members = True
    status, lines = await check(club.group, club.bo)
    assert status == 0 and "accepted" in lines["ephemeral edit"]
    assert "edit 18 failed" in lines["ephemeral rate"] and "refused" in lines["member look-up"]


@pytest.mark.parametrize(
    ("server", "found"), [("refuses", "refused"), ("limits", "pause"), ("ignores", "everyone")]
)
async def test_the_trials_tell_how_a_server_fails_at_ephemeral_messages(club, check, server, found):
    club.telegram.ephemeral.server = server
    _, lines = await check(club.group, club.bo)
    assert found in lines["ephemeral send"] and not club.group.bot_messages


async def test_trials_that_cannot_go_on_say_why(club, check, database, monkeypatch):
    async def reason():
        status, lines = await check(club.group)
        assert status == 1
        return lines["test group"]

    monkeypatch.setattr(command, "PATIENCE_SECONDS", 0.02)
    assert "no press came" in await reason()
    monkeypatch.setattr(command, "PATIENCE_SECONDS", 5)
    with club.telegram.faults.refuse(409, "Conflict: terminated", method="getUpdates"):
        assert "another program" in await reason()
    club.group.remove_bot()
    assert "kicked" in await reason()
    async with open_database(database):
        assert "stop the bot first" in await reason()
