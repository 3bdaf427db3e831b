"""The organiser's page: the roll, what each action says, and earlier rounds."""

import csv
import io
import re
from contextlib import AsyncExitStack

import aiohttp
import pytest

from tests.support.pages import Browser, serve_pages
from tests.support.running import TASTE

SHEET = "Our members\nVorname;Name;E-Mail;Stimmen;Ort\n" + "".join(
    f"Zoë;Müller {n};zoe{n}@example.org;{2 if n == 7 else 1};Köln\n" for n in range(600)
)


@pytest.fixture
async def site(world):
    """The pages' address, and a browser each for the organiser and the guests."""
    async with AsyncExitStack() as stack:
        browsers = [await stack.enter_async_context(Browser()) for _ in range(2)]
        yield await serve_pages(world, has_token=False), *browsers


async def table_of(host):
    host.url = host.url.partition("?")[0]
    status, content = await host.download("links.csv")
    assert status == 200
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


async def test_a_sheet_is_shown_as_read_before_any_link_is_made(world, site):
    root, host, guest = site
    await host.create(root, names="=1+1\n<b>Bo</b>")
    assert "REGRETLESS" not in host.page.text
    for said in ("Added 600 people", "On the list already"):
        form = aiohttp.FormData(host.page.form("Make their links"))
        form.add_field("roll", SHEET.encode("cp1252"), filename="members.csv")
        page = await host.go(data=form)
        assert "600 people on the list" in page and "Zoë Müller 0 · zoe0@example.org" in page
        assert "Columns ignored: “Ort”" in page and "Ignored: “Our members”" in page
        assert said in await host.tap("Make their links") and "0 of 602 voted" in host.page

    assert "Newcomer" in await host.tap("Make their links", names="Newcomer")
    await host.tap("Replace or withdraw…")
    assert "Newcomer is off the list" in await host.tap("Withdraw it")
    table = await table_of(host)
    assert table[0] == ["Name", "Email", "Weight", "Link", "Status"] and len(table) == 603
    assert table[1][0] == "'=1+1" and "b" not in host.page.tags
    assert table[10][:3] == ["Zoë Müller 7", "zoe7@example.org", "2"]
    copied = (await host.download("links.txt"))[1].decode()
    assert re.findall(r"http\S+", copied) == [row[3] for row in table[1:]]
    assert (await guest.go(table[10][3])).choices
    assert (await guest.download("links.csv"))[0] == (await guest.download("links.txt"))[0] == 404


async def test_a_refused_roll_is_not_lost(world, site):
    root, host, _ = site
    await host.create(root, names="Ann")
    page = await host.tap("Make their links", names="Bo\nCy <cy@example>")
    assert page.status == 422 and "isn't a whole email address" in page
    assert ("names", "Bo\nCy <cy@example>") in page.form("Make their links")


async def test_a_roll_is_searched_and_filtered_without_a_script(world, site):
    root, host, guest = site
    await host.create(root, names="\n".join(f"Zoë Müller {n}" for n in range(120)))
    home, links = host.url, [row[3] for row in (await table_of(host))[1:]]

    async def found(query):
        return (await host.go(f"{home}?{query}")).links[:-1]

    assert await found("") == links[:12] and await found("show=all&from=100") == links[100:]
    assert await found("q=MULLER+119+zoe") == [links[119]]
    await host.tap("Replace or withdraw…")
    assert "Zoë Müller 119 has a new link" in await host.tap("Replace it with a new link")
    assert len(host.page.links) == 2 and await found("q=nobody&from=x") == []

    for link in links[3:5]:
        await guest.join(link, TASTE)
    assert await found("show=voted") == await found("show=absent") == links[:50]
    assert {row[4] for row in (await table_of(host))[1:]} == {""}
    await guest.join(links[5], TASTE)
    assert await found("show=voted") == links[3:6]
    assert await found("show=absent") == links[:3] + links[6:53] and "1–50 of 117" in host.page


async def test_every_round_keeps_its_page_and_its_downloads(world, site):
    root, host, guest = site
    *links, home = (await host.create(root, names="Ann\nBo\nCy\nDi")).links
    for link in links[:3]:
        await guest.join(link, TASTE)
    assert "You closed the vote" in await host.tap("Close")
    ballots = await host.download("ballots.csv")
    for _ in range(11):
        assert "A new round is open" in await host.tap("Run again")
        await host.tap("End it without a result")

    for browser, latest in ((host, home), (guest, links[0])):
        rounds = re.findall(r'href="([^"]*/round/\w+)"', (await browser.go(latest)).html)
        assert len(rounds) == 11 and "Cancelled" in await browser.go(root + rounds[0])
        page = await browser.go(root + rounds[-1])
        assert f"🏆 {TASTE[0]}" in page and "3 of 4 voted" in page and not page.buttons
        assert ("My ballot" in page) == (browser is guest)
        assert await browser.download("ballots.csv") == ballots and ballots[0] == 200
    assert (await guest.go(f"{links[0]}/round/00000000")).status == 404


async def test_each_action_says_what_it_did_and_a_series_ends_only_on_being_asked(world, site):
    root, host, guest = site
    links = (await host.create(root, names="Ann\nBo\nCy", nominations="60", repeat="weekly")).links
    assert "Voting has started" in await host.tap("Start voting")
    promised = re.search("Moves the deadline to (.*?)[.]", host.page.text)[1]
    assert f"It now closes {promised}" in await host.tap("More time")
    for link, liked in zip(links, ("Thai", "Pizza"), strict=False):
        await guest.go(link)
        await guest.tap(liked)
    await host.go()
    assert "Deciding" in await host.tap("Decide now")
    assert "Stop repeating" in await host.tap("End") and "Skip one" in host.page
    assert "no longer repeats" in await host.tap("End") and "Skip one" not in host.page
