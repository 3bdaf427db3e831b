"""Whole votes without Telegram, by plain forms."""

import asyncio
import re
from contextlib import AsyncExitStack

import aiohttp
import pytest

from regretless_bot.platforms.web import live
from regretless_bot.storage.links import guests_in_reach
from regretless_bot.votes.progress import UNDO_WINDOW
from regretless_bot.wording import web as words
from tests.support.pages import Browser, serve_pages
from tests.support.running import TASTE

DAY = 24 * 3600


@pytest.fixture
async def site(world):
    """The pages' address, and a browser each for the organiser and three guests."""
    async with AsyncExitStack() as stack:
        browsers = [await stack.enter_async_context(Browser()) for _ in range(4)]
        yield await serve_pages(world, has_token=False), *browsers


async def test_a_vote_from_the_form_to_the_export(world, site):
    root, host, ann, bo, cy = site
    links = (await host.create(root, names="Ann\nBo\nCy")).links
    assert "0 of 3 voted" in host.page and len(set(links)) == 4

    question = await ann.go(links[0])
    assert "Noted: Pizza." in await ann.tap("Pizza")
    assert str(words.CHANGED) in await ann.go(data=question.form("Thai"))
    assert "Undone: your pick of Pizza" in await ann.tap("Undo")
    await ann.tap("Can't do…")
    assert "you can't do Pizza" in await ann.tap("Pizza")
    assert "You're done" in await ann.answer(TASTE)
    assert "1 of 3 voted" in await host.go()
    assert not re.search("(Ann|Bo) has", host.page.text)

    await bo.go(links[1])
    await bo.tap("Put the whole list in order")
    await bo.tap("Move Sushi up")
    await bo.tap("Move Sushi up")
    saved = bo.page.form("Save this order")
    other = bo.page.form("Save this order", option=["3", "2", "1", "0"])
    assert "Sushi > Thai > Pizza > Tacos" in await bo.go(data=saved)
    assert "changed nothing" in await bo.go(f"{links[1]}/order", other)
    await cy.join(links[2], TASTE)
    await world.wait(UNDO_WINDOW)

    for page in (await host.go(), await ann.go()):
        assert "🏆 Sushi" in page and "Nothing can beat Sushi now." in page
        assert "3 of 3 voted" in page and "minimax regret is 0" in page
        assert not re.search(r"/[a-z]+\b|admin|the group", page.text)
    assert "Can't do: Pizza" in ann.page and "Can't do: Pizza" not in host.page
    for name in ("csv", "preflib", "blt"):
        status, content = await cy.download(f"ballots.{name}")
        assert status == 200 and b"Sushi" in content and b"Ann" not in content


async def test_times_are_marked_by_each_readers_clock(world, site):
    root, host, ann, bo, _ = site
    days = {"day": ["2027-03-09", "2027-03-10"], "hours": "10:00, 23:30", "options": ""}
    days["show-names"] = []
    links = (await host.create(root, "when", names="Ann\nBo", zone="Berlin", **days)).links
    bo.cookies["zone"] = "Asia:Tokyo"

    await ann.join(links[0])
    await ann.tap("No: Tue 9 Mar 10:00")
    await ann.tap("If need be: Wed 10 Mar 10:00")
    await ann.tap("The rest are fine")
    assert "Times are in Asia/Tokyo" in await bo.join(links[1])
    await bo.tap("Fine: Wed 10 Mar 07:30")
    await bo.tap("None of the rest")
    await world.wait(UNDO_WINDOW)

    assert "🏆 Tue 9 Mar 23:30" in await ann.go() and "🏆 Wed 10 Mar 07:30" in await bo.go()
    assert b"DTSTART:20270309T223000Z" in (await bo.download("event.ics"))[1]
    for browser in (bo, host):  # Two ballots are no crowd.
        assert (await browser.download("ballots.csv"))[0] == 404


async def test_nominations_seats_and_the_next_round(world, site):
    root, host, ann, bo, _ = site
    terms = {"count": "2", "rule": "stv", "nominations": "60", "repeat": "weekly"}
    links = (await host.create(root, "several", names="Ann\nBo", options="Thai", **terms)).links
    await ann.join(links[0])
    await ann.tap("Add", option="Ramen")
    assert "Removed Ramen" in await ann.tap("Undo")
    await ann.tap("Add", option="Sushi")
    await host.tap("Add", option="Tacos")
    await host.tap("Start voting")
    await ann.go()
    await ann.answer(TASTE)
    await bo.join(links[1], TASTE[::-1])
    await world.wait(UNDO_WINDOW)
    assert "🏆 Sushi, Tacos" in await bo.go() or "🏆 Tacos, Sushi" in bo.page

    old_form = (await host.go()).form("Reopen")
    await world.wait(7 * DAY)
    assert "Nominations are open" in await ann.go() and "Earlier rounds" in ann.page
    assert str(words.CHANGED) in await host.go(data=old_form)
    assert host.page.links == links


async def test_a_decision_with_parts_from_a_table(world, site):
    root, host, ann, *_ = site
    form = aiohttp.FormData((await host.go(f"{root}/new/build")).form("Open the vote"))
    table = "part,choice\nPlace,Lisbon\nPlace,Berlin\nStay,hotel\nStay,cabin\n"
    form.add_field("table", table.encode(), filename="trip.csv")
    assert "write your question" in await host.go(data=form)
    await host.tap("Open the vote", title="Trip", names="Ann")  # The table has come along.
    if "Is this what you meant?" in host.page:
        await host.tap("Open the vote")

    await ann.join(host.page.links[0])
    for _ in range(2):
        while ann.page.choices:
            await ann.tap(max(ann.page.choices, key=lambda c: 2 * ("Berlin" in c) + ("cabin" in c)))
        await world.wait(UNDO_WINDOW)
        await ann.go()
    assert re.search("🏆 Berlin.{1,3}cabin", ann.page.text)


async def test_a_doubt_is_put_to_the_organiser_and_a_form_opens_one_vote(world, site):
    root, host, *_ = site
    options = "Thai\nPizza\nthai\ncolour: blue\ncloses: 5"
    assert "can't stop one person voting twice" in await host.go(f"{root}/new/vote")
    assert "at least 2 different" in await host.create(root, options="Thai", open="on")
    page = await host.create(root, options=options.replace(": 5", ": 5m"), open="on")
    assert "Is this what you meant?" in page and "more than once" in page
    form = page.form("Open the vote")
    made = [(await host.go(f"{root}/new/vote", form)).links for _ in range(2)]
    assert made[0] == made[1] and len(made[0]) == 2
    assert await world.bot.store.database.value("SELECT count(*) FROM votes") == 1

    more, in_another_tab = host.page.form("More time"), (await host.go()).form("More time")
    assert "It now closes" in await host.go(data=more)
    await world.wait(60)
    assert str(words.CHANGED) in await host.go(data=in_another_tab)
    assert "It now closes Fri 5 Mar, 18:00" in await host.tap("Move it", moment="2027-03-05T18:00")
    assert "Cancelled" in await host.tap("End it without a result")
    assert "Reopened" in await host.tap("Reopen")


async def test_an_open_page_is_asked_and_a_closed_one_is_not_waited_for(world, monkeypatch):
    monkeypatch.setattr(live, "SWEEP_SECONDS", 0.05)
    root, names = await serve_pages(world, has_token=False), list("ABCDEFGHIJKLMN")

    async def in_reach(count):
        async with asyncio.timeout(30):
            while len(await guests_in_reach(world.bot.store.database)) != count:  # noqa: ASYNC110
                await asyncio.sleep(0.02)

    async with Browser() as host, Browser() as ann, Browser() as bo:
        links = (await host.create(root, options="\n".join(names), names="Ann\nBo")).links
        await ann.join(links[0], names)
        await in_reach(0)
        await bo.join(links[1], names[::-1])
        assert "are out of reach" in await host.go()

        await ann.go()
        async with ann.listening() as outdated:  # She comes back, and is asked at once.
            assert (await outdated()).choices
            await ann.answer(names)
            await host.tap("Add", option="Z")
            await outdated()
            await world.wait(120)
            while not ann.page.choices:
                await outdated()
            assert "Your opinion could settle this" in ann.page and "Z" in ann.page.choices
            await world.wait(DAY)
            assert "🏆" in await outdated()


async def test_running_a_round_again_leaves_its_series_in_sight(world, site):
    root, host, *_ = site
    links = (await host.create(root, names="Ann\nBo\nCy\nDi", repeat="weekly")).links
    assert len(links) == 5
    await host.tap("Close")
    assert "Skip one" in await host.tap("Run again")
    assert "Repeat…" not in await host.tap("Close")
    await world.wait(7 * DAY)
    assert "0 of 4 voted" in await host.go() and "More time" in host.page


async def test_a_field_is_taken_as_it_is(world, site):
    root, host, *_ = site
    options = ["Language: Spanish", "Goal: The Dream Begins", "Fish, chips and peas"]
    page = await host.create(root, options="\n".join(options), names="Maria Costa e Silva")
    assert all(f"{number}. {name}" in page for number, name in enumerate(options, 1))
    assert "0 of 1 voted" in page and "Maria Costa e Silva" in page
    page = await host.tap("Make their links", names="Smith, John")
    assert "0 of 2 voted" in page and "Smith, John" in page
    for number, name in enumerate(["Salt, fat and acid", "Lunch: the sequel", "2. Advent"], 4):
        assert f"{number}. {name}" in await host.tap("Add", option=name)
    assert "3. Salt, fat and acid" in await host.tap("Remove", gone="Fish, chips and peas")
