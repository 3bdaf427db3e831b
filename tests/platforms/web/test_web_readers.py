"""A page is worded for its reader, and leaves what people wrote alone."""

import re
from contextlib import AsyncExitStack

import pytest

from regretless_bot.votes.progress import UNDO_WINDOW
from regretless_bot.wording import group, marks, members
from regretless_bot.wording.languages import translation
from tests.support.pages import Browser, serve_pages

BERLIN = ["Tue 9 Mar 10:00", "Tue 9 Mar 23:30"]
TOKYO_IN_RUSSIAN = ["вт 9 мар 18:00", "ср 10 мар 07:30"]
TIMES = {"options": "9 March 10:00, 9 March 23:30", "zone": "Berlin", "names": "Ann\nBo\nCy"}


@pytest.fixture
async def site(world):
    """The last guest reads Russian, in Tokyo."""
    async with AsyncExitStack() as stack:
        browsers = [await stack.enter_async_context(Browser()) for _ in range(4)]
        browsers[-1].cookies |= {"zone": "Asia:Tokyo", "language": "ru"}
        yield await serve_pages(world, has_token=False), *browsers


def russian(sentence):
    return sentence.worded(translation("ru"))


async def test_peoples_words_keep_the_time_that_they_name(site):
    root, host, _, _, cy = site
    title, remark = f"After {BERLIN[0]}?", f"I fly {BERLIN[1]}.\n1. Pack"
    page = await host.create(root, "when", title=title, description=remark, **TIMES)
    page = await cy.go(page.links[2])
    assert title in page and remark in page.html
    assert f"1. {TOKYO_IN_RUSSIAN[0]} 2. {TOKYO_IN_RUSSIAN[1]}" in page


async def test_a_result_its_figures_and_earlier_rounds_follow_the_reader(world, site):
    root, host, ann, bo, cy = site
    links = (await host.create(root, "when", **TIMES)).links
    for guest, link, no in ((ann, links[0], "No"), (bo, links[1], "If need be")):
        await guest.join(link)
        await guest.tap(f"{no}: {BERLIN[0]}")
        await guest.tap("The rest are fine")
    await cy.join(links[2])
    await cy.tap(russian(marks.ALL_FINE))
    assert ", ".join(TOKYO_IN_RUSSIAN) in await cy.tap(russian(members.UNDO))
    await cy.tap(russian(marks.ALL_FINE))
    await world.wait(UNDO_WINDOW)

    assert f"🏆 {TOKYO_IN_RUSSIAN[1]}" in await cy.go() and f"{TOKYO_IN_RUSSIAN[1]}: ✅3" in cy.page
    assert "Mar" not in cy.page.html and "23:30" not in cy.page.html

    cy.cookies["zone"] = "America:Lima"
    drawn = re.findall('class="label">(.*?)<', (await cy.go()).html)
    assert drawn == ["вт 9 мар 17:30", "вт 9 мар 04:00"]

    await host.go()
    await host.tap("Run again")
    earlier = (await cy.go()).html.partition('id="earlier"')[2]
    assert "вт 9 мар 17:30" in earlier and "America/Lima" in earlier and "Mar" not in earlier


async def test_a_price_is_written_as_the_reader_writes_it(site):
    root, host, _, _, cy = site
    parts = "Где: лес +1900.5€, дом +1600.5€\nКогда: май, июнь"
    page = await host.create(root, "build", options=parts, names="Ann\nCy")
    page = await cy.go(page.links[1])
    assert "+1 900,50 €" in page
    assert len(re.findall(r"цена 1\s[69]00,50\s€", page.text)) == len(page.choices) == 2


async def test_what_a_reply_offers_is_a_button_and_no_command(site):
    root, host, ann, *_ = site
    links = (await host.create(root, names="Ann\nBo", nominations="60")).links
    pages = [host.page, await ann.join(links[0]), await host.tap("Start voting")]
    pages.append(await host.tap("Move it", moment="2027-03-02T13:00"))
    assert "no later than the present deadline" in host.page
    # What ends the vote is left to the page's own control, which asks first.
    assert str(group.COMMANDS["close"]) not in host.page
    late = host.page.form("Add", option="Ramen")
    assert "No winner" in await host.tap("Close")
    pages.append(await host.go(data=late))
    assert "0 of 2 voted" in await host.tap(str(group.COMMANDS["reopen"]))
    assert not any(re.search(r"\s/[a-z]|reply|Send me", page.text) for page in pages)
