"""Opening a vote with the form's defaults, and running it from the organiser's page."""

import re
from contextlib import AsyncExitStack

import pytest

from regretless_bot.conversation.kinds_on_offer import KINDS
from tests.platforms.web.test_web_kinds import FIELDS
from tests.support.pages import Browser, serve_pages
from tests.support.running import TASTE

HOURS = "9 March 10:00-11:00\n10 March 10:00-11:00"


@pytest.fixture
async def site(world):
    async with AsyncExitStack() as stack:
        browsers = [await stack.enter_async_context(Browser()) for _ in range(2)]
        yield await serve_pages(world, has_token=False), *browsers


def endings(page):
    """Those that are offered. Each must be behind a question."""
    asked = re.findall('<details class="confirm" id="(go|close)"', page.html)
    assert len(asked) == sum(each.label in ("Decide now", "Close") for each in page.buttons)
    return asked


@pytest.mark.parametrize("kind", KINDS)
async def test_with_nobody_named_the_first_link_is_for_anyone(site, kind):
    root, host, _ = site
    page = await host.create(root, kind, **FIELDS.get(kind, {}))
    assert [link.split("/")[3] for link in page.links] == ["vote", "manage"]
    assert re.search('class="main"[^>]*data-copy="anyone"', page.html) and "Don't share it" in page
    page = await host.create(root, kind, names="Ann\nBo", **FIELDS.get(kind, {}))
    assert len(page.links) == 3 and "Copy the voting link" not in page


async def test_decide_now_is_offered_only_while_it_would_ask(site):
    root, host, guest = site
    links = (await host.create(root, names="Ann\nBo\nCy")).links
    assert endings(host.page) == ["close"]
    await guest.go(links[0])
    await guest.tap("Thai")
    assert endings(await host.go()) == ["close"]
    await guest.go(links[1])
    await guest.tap("Pizza")
    assert endings(await host.go()) == ["go", "close"]

    links = (await host.create(root, "motion", options="", names="Ann\nBo\nCy")).links
    await guest.go(links[0])
    await guest.tap("For")
    assert "1 of 3 voted" in await host.go() and endings(host.page) == ["close"]


async def test_a_typo_is_mended_for_later_rounds_too_until_somebody_answers(world, site):
    root, host, guest = site
    typed = {"title": "Lunhc?", "options": "Thia\nPizza\nSushi\nTacos", "repeat": "weekly"}
    links = (await host.create(root, names="Ann\nBo", **typed)).links
    assert "already" in await host.tap("Save the changes", **{"name-0": "pizza"})
    mended = {"name-0": "Thai", "note-0": "hot"}
    assert "are saved" in await host.tap("Save the changes", title="Lunch?", **mended)
    late = host.page.form("Save the changes", title="Dinner?")
    assert "Lunch?" in await guest.go(links[0]) and "hot" in guest.page
    await guest.answer(TASTE)
    assert "stays as it is" in await host.go(data=late) and "Fix a typo" not in host.page
    await world.wait(7 * 24 * 3600)
    assert "Lunch?" in await host.go() and "0 of 2 voted" in host.page
    assert "Thai" in host.page and "Thia" not in host.page and "Lunhc" not in host.page


async def test_the_grid_leads_the_page_and_follows_each_mark(site):
    root, host, guest = site
    links = (await host.create(root, "when", options=HOURS, names="Ann\nBo\nCy")).links

    async def mark(index):
        cells = [b for b in guest.page.buttons if "mark" in b.attributes.get("class", "")]
        await guest.go(data=[*cells[index].form, ("press", cells[index].attributes["value"])])

    await guest.go(links[0])
    await mark(0)
    page = await host.go()
    assert page.text.index("Who can come") < page.text.index("Links to share")
    async with host.listening() as outdated:
        await mark(2)
        assert (await outdated()).text.count("✕") == page.text.count("✕") + 1


async def test_a_picked_time_lasts_as_long_as_the_others(site):
    root, host, _ = site
    await host.create(root, "when", options=HOURS)
    assert "Thu 11 Mar 15:00–16:00" in await host.tap("Add", option="2027-03-11", at="15:00")
    assert "Added Fri 12 Mar." in await host.tap("Add", option="2027-03-12", at="")


async def test_parts_are_given_as_rows(site):
    root, host, _ = site
    rows = {"option-1": "Place", "note-1": "Lisbon +200, Berlin", "option-2": "Stay"}
    page = await host.create(root, "build", options="never: Berlin, cabin", **rows)
    assert "“Stay” has no choices yet" in page
    page = await host.tap("Preview", ceiling="€1,000", **{"note-2": "hotel +900, cabin +600"})
    assert "Stay: hotel +€900, cabin +€600" in page and "Budget: €1,000" in page
    assert re.search("(?i)never.*Berlin.*cabin", page.text.partition("Open the vote")[0])
    assert [each.label for each in page.buttons].count("Open the vote") == 1


async def test_a_budget_is_taken_as_it_is_shown(site):
    root, host, _ = site
    page = await host.create(root, "fund", options="Nets = 400,50\nBus = 1200", budget="€1,500")
    assert page.links and "€1,500" in page
