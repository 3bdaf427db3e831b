import os
import re
from gettext import GNUTranslations
from io import BytesIO

from babel.messages import Catalog
from babel.messages.mofile import write_mo

from regretless_bot.wording import languages
from tests.translations import sentences

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest

from regretless_bot.platforms.telegram import connector
from tests.support.world import open_world


@pytest.fixture(autouse=True)
def english_menus(monkeypatch):
    """The other languages' would take eight more requests at each start."""
    monkeypatch.setattr(connector, "NAMES", ["en"])


@pytest.fixture
async def world(tmp_path, caplog):
    async with open_world(tmp_path / "votes.db") as opened:
        yield opened
    assert [r.getMessage() for r in caplog.get_records("call") if r.levelname == "ERROR"] == []
    assert opened.malformed_requests() == []


@pytest.fixture
def pseudo(monkeypatch):
    """Russian's code, with every letter of every sentence as ξ, so that any English shows."""

    def masked(text):
        return re.sub(r"\{.*?\}|[A-Za-z]", lambda found: found[0] if found[0][1:] else "ξ", text)

    catalogue = Catalog("ru", fuzzy=False)
    for message, context, *_ in sentences():
        string = masked(message) if isinstance(message, str) else [masked(message[1])] * 3
        catalogue.add(message, string, context=context)
    write_mo(compiled := BytesIO(), catalogue)
    words, real = GNUTranslations(BytesIO(compiled.getvalue())), languages._catalogue
    monkeypatch.setattr(languages, "_catalogue", lambda code: words if code == "ru" else real(code))
    return "ru-RU"
