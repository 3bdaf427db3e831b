"""The form that sets up a vote, without its script."""

import re

import aiohttp
import pytest

from regretless_bot.conversation.kinds_on_offer import KINDS
from regretless_bot.votes.repeats import describe
from regretless_bot.votes.spec import PROPORTIONAL
from tests.support.pages import Browser, serve_pages
from tests.support.pictures import LOGOS, plain

ROWS = {"options": "", "option-1": "Smith, John", "note-1": "Chair", "option-3": "Jo Roe"}


@pytest.fixture
async def site(world):
    async with Browser() as host:
        yield await serve_pages(world), host


async def stored(world):
    store = world.bot.store
    return await store.votes(await store.database.column("SELECT id FROM votes"))


async def test_rows_and_a_pasted_list_make_one_list(world, site):
    root, host = site
    await host.go(f"{root}/new/several")
    page = await host.tap("+ More options", **ROWS)
    assert 'name="option-8"' in page.html and 'value="Jo Roe"' in page.html
    page = await host.tap("Open the vote", title="Board", open="on", **{"note-8": "Treasurer"})
    assert page.status == 422 and "“Treasurer” has no name" in page
    await host.tap("Open the vote", options="Kim | Away", rule=PROPORTIONAL, **{"note-8": ""})
    [vote] = await stored(world)
    listed = [(option.name, option.note) for option in vote.options]
    assert listed == [("Smith, John", "Chair"), ("Jo Roe", ""), ("Kim", "Away")]
    assert (vote.terms.rule, vote.terms.places, vote.terms.names) == (PROPORTIONAL, 2, False)


async def test_a_rows_picture_stays_with_its_row_through_a_refusal(world, site):
    root, host = site
    page = await host.go(f"{root}/new/vote")
    form = aiohttp.FormData(page.form("Open the vote", title="", **ROWS))
    for row, colour in zip((2, 3), LOGOS.values(), strict=False):
        form.add_field(f"picture-{row}", plain(colour), filename="IMG_2041.png")
    assert "write your question" in await host.go(data=form)
    await host.tap("Open the vote", title="Logo?")
    [vote] = await stored(world)
    shown = [(option.name, bool(option.picture)) for option in vote.options]
    assert shown == [("Smith, John", False), ("Picture 2", True), ("Jo Roe", True)]


async def test_times_and_a_weekly_hour_are_picked(world, site):
    root, host = site
    times = {"day": ["2027-03-09"], "time": ["08:00", "23:30"], "slot-1": "2027-03-11T07:15"}
    weekly = {"repeat": "weekly", "weekday": "Friday", "hour": "07:30", "zone": "Europe/Berlin"}
    await host.create(root, "when", options="", open="on", length="60", **times, **weekly)
    [vote] = await stored(world)
    days = ["Tue 9 Mar 08:00–09:00", "Tue 9 Mar 23:30–00:30", "Thu 11 Mar 07:15–08:15"]
    assert vote.names == days and vote.terms.names
    assert str(describe(vote.terms.repeat)) == "Fridays at 07:30"


async def test_a_preview_opens_nothing(world, site):
    root, host = site
    await host.go(f"{root}/new/vote")
    page = await host.tap("Preview", title="<b>Board", minutes="60", **ROWS)
    assert "Smith, John – Chair" in page and "Closes 1 hour after" in page and "b" not in page.tags
    assert not await stored(world)
    assert "Copy the voting link" in await host.tap("Open the vote")


async def test_every_kinds_form_has_what_it_declares(site):
    root, host = site
    for name, kind in KINDS.items():
        page = await host.go(f"{root}/new/{name}")
        fields = set(re.findall(' name="(.*?)"', page.html))
        assert {each.key for each in kind.asks} <= fields
        assert ("amount-1" in fields) == bool(kind.per_option)
        ids = re.findall(' id="(.*?)"', page.html)
        assert len(ids) == len(set(ids))
