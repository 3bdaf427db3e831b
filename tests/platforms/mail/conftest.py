import pytest

from regretless_bot.platforms.mail import connections, connector
from tests.support.post_office import PostOffice


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    for module in (connections, connector):
        monkeypatch.setattr(module, "FIRST_PAUSE", 0.01)


@pytest.fixture
async def office():
    async with PostOffice() as running:
        yield running
