import pytest

from regretless_bot.ballotfiles.ballots import read_ballots
from regretless_bot.ballotfiles.hints import Hints


@pytest.fixture
def read(tmp_path):
    def read(name, text, unranked=None, **hints):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return read_ballots(tmp_path / name, unranked, Hints(**hints))

    return read
