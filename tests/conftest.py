import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest

from tests.bot.world import open_world


@pytest.fixture
async def world(tmp_path, caplog):
    async with open_world(tmp_path / "votes.db") as opened:
        yield opened
    assert [r.getMessage() for r in caplog.get_records("call") if r.levelname == "ERROR"] == []
    assert opened.malformed_requests() == []
