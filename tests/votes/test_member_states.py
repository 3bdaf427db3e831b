"""Members stored in format 1, as flags, load as the states that those flags meant."""

import json
import sqlite3
from contextlib import closing

import pytest
from pydantic import TypeAdapter

from regretless_bot.storage.migrations import upgrades
from regretless_bot.votes.members import Member

FLAGS = ["reminded", "silent", "visited", "eager", "stopped", "unreachable", "left", "departed"]


@pytest.mark.parametrize(
    ("flags", "states"),
    [
        ("", ("in", "opening", "ready", 0)),
        ("visited silent reminded", ("in", "follow-up", "silent", 1)),
        ("visited eager stopped", ("in", "eager", "stopped", 0)),
        ("stopped unreachable", ("in", "opening", "stopped", 0)),
        ("departed unreachable", ("departed", "opening", "unreachable", 0)),
        ("left departed", ("out", "opening", "ready", 0)),
    ],
)
def test_flags_become_states(flags, states):
    first, *later = upgrades(0)
    stored = json.dumps({flag: flag in flags.split() for flag in FLAGS})
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(first)
        database.execute("INSERT INTO members VALUES ('vote', 1, NULL, ?)", [stored])
        for script in later:
            database.executescript(script)
        [(state,)] = database.execute("SELECT state FROM members")
    member = TypeAdapter(Member).validate_json(state)
    assert (member.membership, member.visit, member.reach, member.reminders) == states
