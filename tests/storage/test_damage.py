"""One damaged vote fails alone."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from regretless_bot.cli import main
from regretless_bot.wording import faults
from tests.support.make_fixture import FIXTURES
from tests.support.running import TASTE, forget, newest_vote

VOTE = "UPDATE votes SET state = {} WHERE id = ?"
DAMAGE = {
    "cut short": VOTE.format("substr(state, 1, length(state) - 9)"),
    "another shape": VOTE.format("'[1]'"),
    "not text": VOTE.format("CAST(x'7bff00' AS TEXT)"),
    "bytes": VOTE.format("x'00ff'"),
    "another's state": VOTE.format("json_set(state, '$.id', 'other')"),
    "a member": "UPDATE members SET state = '{\"pings\":' WHERE vote_id = ?",
    "an answer": "UPDATE answers SET entry = '{\"kind\":7}' WHERE vote_id = ?",
}


def run_sql(path, sql, *parameters):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql, parameters).fetchall()


async def two_votes(world, damage):
    """Returns the id of the damaged one, and the other's card."""
    await world.join(world.bo, await world.open(), " > ".join(TASTE))
    broken = (await newest_vote(world)).id
    card = await world.open("Drinks?\nTea\nBeer\ncloses: 3d")
    await world.join(world.bo, card, "Tea > Beer")
    await world.stop()
    run_sql(world.database, damage, broken)
    await world.start()
    return broken, card


@pytest.mark.parametrize("kind", ["cut short", "an answer"])
async def test_the_rest_of_the_group_goes_on(world, kind):
    broken, card = await two_votes(world, DAMAGE[kind])
    status = await world.say(world.ann, "/status")
    assert "Drinks?" in status and str(faults.SOME_DAMAGED) in status
    assert await world.whisper(world.cy, f"/start {broken}") == str(faults.DAMAGED)
    before = len(world.group.bot_messages)
    world.group.join(*world.add_people(1))
    world.group.leave(world.cy)
    world.group.leave(world.di)
    await world.settle()
    assert "of 3" in card.text
    await world.whisper(world.bo, "/stop")
    await world.wait(25 * 3600)
    world.group.join(world.di)
    await world.restart()
    later = [message.text for message in world.group.bot_messages[before:]]
    assert later.count(str(faults.SOME_DAMAGED)) == 1
    assert "Tea" in await world.say(world.ann, "/close")
    assert await world.say(world.ann, "/close") == str(faults.SOME_DAMAGED)

    people = [await world.id_of(user) for user in (world.ann, world.bo)]
    for user in (world.ann, world.bo):
        await forget(world, user)
    with closing(sqlite3.connect(world.database)) as connection:
        everything = "\n".join(connection.iterdump())
    assert [person for person in people if str(person) in everything] == []


async def test_someone_is_forgotten_by_a_vote_that_reads_but_cannot_run(world):
    card = await world.open()
    for user in (world.bo, world.cy, world.di):
        await world.join(user, card, "Sushi > Thai")
    await world.stop()
    run_sql(world.database, "UPDATE votes SET state = json_set(state, '$.terms.rule', 'bored')")
    await world.start()
    await forget(world, world.bo)
    assert run_sql(world.database, "SELECT count(DISTINCT person_id) FROM answers") == [(2,)]


@pytest.mark.parametrize("damage", [None, *DAMAGE])
def test_a_backup_names_a_damaged_vote_also_in_an_old_format(tmp_path, monkeypatch, capsys, damage):
    database = shutil.copyfile(FIXTURES / "format-1.sqlite", tmp_path / "votes.db")
    [(broken,)] = run_sql(database, "SELECT min(vote_id) FROM answers")
    if damage:
        run_sql(database, DAMAGE[damage], broken)
    monkeypatch.setenv("REGRETLESS_DB", str(database))
    assert main(["backup", str(tmp_path / "copy.db")]) == 0
    warning = capsys.readouterr().err
    assert f"as they are: {broken}. " in warning if damage else warning == ""
    assert run_sql(tmp_path / "copy.db", "PRAGMA user_version") == [(1,)]


async def test_an_old_database_with_damaged_votes_is_upgraded(world):
    await world.stop()
    shutil.copyfile(FIXTURES / "format-1.sqlite", world.database)
    ended = run_sql(world.database, "SELECT id FROM votes WHERE state NOT LIKE '%Joining?%'")
    for (vote_id,), damage in zip(ended, DAMAGE.values(), strict=False):
        run_sql(world.database, damage, vote_id)
    world.now += 8 * 24 * 3600
    await world.start()
    assert "Joining?" in [vote.title for vote in await world.votes()]
    assert await world.bot.store.database.value("PRAGMA page_size") == 1024
