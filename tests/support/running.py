"""Helpers for tests of the runtime."""

import sqlite3
from contextlib import asynccontextmanager, closing, contextmanager

import aiohttp
import pytest

from regretless_bot.settings import LOOPBACK, Address
from regretless_bot.wording import members
from tests.support.process import free_port

SECRET = "a-secret-for-tests"
TASTE = ["Sushi", "Thai", "Tacos", "Pizza"]
both_modes = pytest.mark.parametrize("mode", ["polling", "webhook"])


def local_webhook():
    listen = Address(LOOPBACK, free_port())
    url = f"http://{LOOPBACK}:{listen.port}/hook"
    return {"webhook_url": url, "webhook_secret": SECRET, "webhook_listen": listen}


async def restart_with(world, mode="polling", **changes):
    changes |= local_webhook() if mode == "webhook" else {}
    await (world.restart if world.bot else world.start)(**changes)


async def newest_vote(world):
    return (await world.votes())[0]


async def said(world, user):
    """The options that head each of this member's log entries, read from the database."""
    vote = await newest_vote(world)
    rows = await world.bot.store.database.rows(
        "SELECT json_extract(entry, '$.tiers[0][0]') FROM answers"
        " WHERE vote_id = ? AND person_id = ? ORDER BY position",
        vote.id,
        await world.id_of(user),
    )
    return [vote.names[option] for (option,) in rows]


async def forget(world, user):
    await world.whisper(user, "/forget")
    await world.press(user, str(members.ERASE))


def calls(world, method, chat=None):
    found = [call for call in world.telegram.calls if call.method == method]
    return [call for call in found if chat is None or call.parameters["chat_id"] == chat.id]


@contextmanager
def locked(database):
    with closing(sqlite3.connect(database)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        yield


@asynccontextmanager
async def full_disk(world):
    """Any answer then needs more room than SQLite may take."""
    commit = world.bot.store.database.commit
    grow = """CREATE TRIGGER big AFTER INSERT ON answers
        BEGIN INSERT INTO ballast VALUES (zeroblob(1000000)); END"""
    await commit([("CREATE TABLE ballast (x)", ()), (grow, ()), ("PRAGMA max_page_count = 1", ())])
    yield
    await commit([("PRAGMA max_page_count = 100000", ()), ("DROP TRIGGER big", ())])


def errors_logged(caplog):
    """Takes them out of the record, which the `world` fixture expects to hold none."""
    errors = [record.getMessage() for record in caplog.records if record.levelname == "ERROR"]
    caplog.clear()
    return errors


async def fetch(address, path):
    async with aiohttp.request("GET", f"http://{LOOPBACK}:{address.port}{path}") as response:
        return response.status, await response.text()
