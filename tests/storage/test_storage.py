"""Transactions, formats, backups, retention and erasure."""

import asyncio
import sqlite3
import stat
from contextlib import closing
from random import Random

import pytest

from regretless.errors import RegretlessError
from regretless_bot.cli import main
from regretless_bot.platforms.telegram.updates import person_address
from regretless_bot.storage import chats, migrations, outbox, votes
from regretless_bot.storage.contacts import Contact
from regretless_bot.storage.database import Unavailable, open_database
from regretless_bot.storage.pruning import DAY
from regretless_bot.wording import refusals
from tests.support.running import TASTE, newest_vote, restart_with, said


@pytest.fixture
def backup(world, monkeypatch, capsys):
    """Runs the command, and gives its exit code and all that it printed."""

    def run(*arguments):
        return main(["backup", *map(str, arguments)]), "".join(capsys.readouterr())

    monkeypatch.setenv("REGRETLESS_DB", str(world.database))
    return run


def change(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


async def count(world, table):
    return await world.bot.store.database.value(f"SELECT count(*) FROM {table}")


async def test_an_edit_is_as_urgent_as_the_waiting_one_that_it_replaces(tmp_path):
    address, (prompt, background) = person_address(1), outbox.Priority
    async with open_database(tmp_path / "votes.db") as database:
        for slot, priority in (("a", prompt), ("a", background), ("b", background)):
            edit = outbox.Outgoing(address, "edit", {"was": priority}, priority, slot=slot)
            await database.commit(outbox.enqueue(edit, 0))
        rows = await database.rows("SELECT slot, priority, body FROM outbox ORDER BY id")
    assert rows == [("a", prompt, '{"was": 1}'), ("b", background, '{"was": 1}')]


async def test_a_faulty_transaction_is_undone_and_spares_those_committed_with_it(tmp_path):
    async with open_database(tmp_path / "odd name?.db") as database:
        faulty = [chats.record_sighting(0, 0), ("INSERT INTO no_such_table VALUES (1)", ())]
        others = [[chats.record_sighting(user, 1)] for user in range(1, 21)]
        transactions = [*others[:10], faulty, *others[10:]]
        outcomes = await asyncio.gather(*map(database.commit, transactions), return_exceptions=True)
        assert isinstance(outcomes.pop(10), sqlite3.OperationalError) and not any(outcomes)
        assert await database.rows("SELECT count(*), min(person_id) FROM sightings") == [(20, 1)]


async def test_a_full_database_is_unavailable_until_there_is_room(tmp_path):
    async with open_database(tmp_path / "votes.db") as database:
        big = [chats.save_settings(1, "x" * 100_000)]
        await database.commit([("PRAGMA max_page_count = 1", ())])
        with pytest.raises(Unavailable, match="full"):
            await database.commit(big)
        await database.commit([("PRAGMA max_page_count = 100000", ())])
        await database.commit(big)
        assert database.trouble is None


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("PRAGMA journal_mode = WAL; PRAGMA user_version = 999", "from a newer Regretless"),
        ("PRAGMA user_version = 999", "from a newer Regretless"),
        ("CREATE TABLE recipes (name)", "not a Regretless database"),
        (None, "not a database"),
    ],
)
async def test_a_newer_or_foreign_database_is_refused_untouched(tmp_path, script, reason):
    path = tmp_path / "votes.db"
    change(path, script) if script else path.write_text("Dear diary, " * 100)
    before = path.read_bytes()
    with pytest.raises(RegretlessError, match=reason):
        async with open_database(path):
            pass
    assert path.read_bytes() == before


async def test_a_failed_upgrade_leaves_the_old_format(tmp_path, monkeypatch):
    async with open_database(path := tmp_path / "votes.db"):
        pass
    with monkeypatch.context() as patches, pytest.raises(RegretlessError):
        failing = "DROP TABLE choices; DROP TABLE no_such_table"
        patches.setattr(migrations, "MIGRATIONS", (*migrations.MIGRATIONS, failing))
        async with open_database(path):
            pass
    async with open_database(path) as database:
        assert await database.value("SELECT count(*) FROM choices") == 0


async def test_a_backup_of_the_running_bot_restores_to_a_vote_that_ends(world, backup, tmp_path):
    card, copy = await world.open(), tmp_path / "backups" / "copy.db"
    await world.join(world.bo, card)
    assert backup(copy)[0] == 0
    await world.press(world.bo, "Sushi")
    assert backup(copy)[0] == 0
    await world.press(world.bo, "Thai")
    assert [(p, stat.S_IMODE(p.stat().st_mode)) for p in copy.parent.iterdir()] == [(copy, 0o600)]
    code, message = backup("--restore", copy)
    assert code == 1 and "already running" in message

    stale_log = tmp_path / "votes.db-wal"
    after_the_backup = stale_log.read_bytes()
    await world.stop()
    stale_log.write_bytes(after_the_backup)  # As a crash leaves it.
    world.database.write_text("damaged")
    assert backup("--restore", copy)[0] == 0
    assert (tmp_path / "votes.db.replaced-1").read_text() == "damaged"
    await world.start()
    assert await said(world, world.bo) == ["Sushi"]
    for user in world.group.members:
        await world.join(user, card)
    result = await world.finish(dict.fromkeys(world.group.members, TASTE))
    assert result.text.startswith("🏆 Sushi")


async def test_a_backup_during_writes_is_consistent(world, tmp_path, monkeypatch):
    monkeypatch.setenv("REGRETLESS_DB", str(world.database))
    copying = asyncio.create_task(asyncio.to_thread(main, ["backup", str(tmp_path / "copy.db")]))
    for pair in range(5000):
        await world.bot.store.database.commit(
            [chats.record_sighting(pair, chat) for chat in (1, 2)]
        )
        if copying.done():
            break
    assert await copying == 0
    async with open_database(tmp_path / "copy.db") as copy:
        assert await copy.value("SELECT count(*) % 2 FROM sightings") == 0


async def test_backup_and_restore_refuse_to_destroy_anything(world, backup, tmp_path, monkeypatch):
    (notes := tmp_path / "notes.txt").write_text("mine")
    async with open_database(other := tmp_path / "other.db"):
        pass
    backup(newer := tmp_path / "newer.db")
    change(newer, "PRAGMA user_version = 999")
    await world.stop()
    before = world.database.read_bytes()
    for arguments, reason in [
        ([world.database], "belongs to the database"),
        ([f"{world.database}-wal"], "belongs to the database"),
        ([notes], "not an earlier backup"),
        ([other], "not an earlier backup"),
        ([tmp_path], "is a folder"),
        (["--restore", notes], "not a database"),
        (["--restore", newer], "newer Regretless"),
        (["--restore", tmp_path / "none.db"], "no backup"),
    ]:
        code, message = backup(*arguments)
        assert code == 1 and reason in message
    assert world.database.read_bytes() == before and notes.read_text() == "mine"
    monkeypatch.setenv("REGRETLESS_DB", str(tmp_path / "typo.db"))
    assert "no database" in backup(tmp_path / "copy.db")[1]
    assert not list(tmp_path.glob("*.partial")) and not (tmp_path / "typo.db").exists()


@pytest.mark.parametrize("days", [None, 10])
async def test_retention_deletes_only_votes_that_ended_long_enough_ago(world, days):
    await restart_with(world, retention_days=days)
    old = await world.open("Old? Tea, Beer")
    await world.join(world.bo, old, "Tea > Beer")
    await world.say(world.ann, "/cancel")
    world.now += 9 * DAY
    await world.open("Recent? Tea, Beer")
    await world.say(world.ann, "/cancel")
    await world.open("Open?\nTea\nBeer\ncloses: 100 days")
    world.now += 2 * DAY
    await world.bot.housekeeper.tidy()
    history = await world.say(world.ann, "/history")
    assert "Recent?" in history and ("Old?" in history) == (days is None)
    assert await count(world, "answers") == (days is None)
    assert (await newest_vote(world)).is_open
    if days:
        assert (await world.press(world.ann, "Reopen", old)).answer_text == str(refusals.OLD_BUTTON)


async def test_rows_that_outlived_their_use_are_pruned(world):
    await world.say(world.ann, "/vote")
    for title in ("One", "Two"):
        await world.join(world.bo, await world.open(f"{title}? Tea, Beer"))
    await world.say(world.ann, "/close")
    world.group.mute_bot()
    await world.wait(25 * 3600)
    tables = (
        "inbox",
        "choices",
        "outbox",
        "messages WHERE vote_id IS NULL OR address GLOB '*/person/*'",
    )
    await world.bot.housekeeper.tidy()
    assert all([await count(world, table) for table in tables])
    world.now += 31 * DAY
    await world.bot.housekeeper.tidy()
    assert not any([await count(world, table) for table in tables])
    assert await count(world, "votes") == await count(world, "messages WHERE slot = 'card'") == 2


async def test_forget_leaves_no_trace_in_the_files(world):
    def traces():
        files = b"".join(path.read_bytes() for path in world.database.parent.iterdir())
        marks = (address, person.to_bytes(8), b'"ranking"', b"Sushi > Thai", b'"Bo"')
        return [mark for mark in marks if mark in files]

    address, person = str(world.bo.id).encode(), await world.id_of(world.bo)
    await world.join(world.bo, await world.open(), "Sushi > Thai")
    assert len(traces()) == 5
    await world.forget(world.bo)
    assert traces() == [address]  # The address of the bot's goodbye.
    await world.bot.store.database.scrub()
    assert traces() == []


async def test_stray_copies_of_erased_rows_go_at_the_next_tidying(world):
    database, random = world.bot.store.database, Random(0)
    await world.open()
    vote = await newest_vote(world)
    users = random.sample(range(8 * 10**9, 9 * 10**9), 1500)
    for _ in range(3):  # Rows that grow and shrink are moved between pages.
        states = {user: "x" * random.randrange(200, 400) for user in users}
        await database.commit([votes.save_member(vote.id, *row, None) for row in states.items()])
    erased = users[::3]
    await database.commit([votes.erase_member(vote.id, user) for user in erased])
    await database.commit(chats.erase_person(Contact(erased[0], person_address(1))))
    await world.bot.housekeeper.tidy()
    stored = world.database.read_bytes()
    assert [user for user in users if user.to_bytes(6) in stored] == [
        user for user in users if user not in erased
    ]


async def test_a_message_on_its_way_does_not_bring_a_forgotten_member_back(world):
    card = await world.open()
    fault = world.telegram.faults.delay(0.3, method="sendMessage")
    world.bo.press(card, "Vote")
    await world.telegram.until(lambda: fault.hits)
    await world.forget(world.bo)
    assert await count(world, "messages WHERE address GLOB '*/person/*'") == 0
