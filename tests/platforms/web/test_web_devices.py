"""A second browser, and a link that was lost."""

from contextlib import AsyncExitStack

import pytest

from regretless_bot.votes.progress import UNDO_WINDOW
from regretless_bot.wording import members
from tests.journeys.test_rolls import CODE
from tests.support.pages import Browser, serve_pages
from tests.support.running import TASTE

DAY = 24 * 3600


@pytest.fixture
async def site(world):
    """The pages' address, and four browsers."""
    async with AsyncExitStack() as stack:
        browsers = [await stack.enter_async_context(Browser()) for _ in range(4)]
        yield await serve_pages(world, has_token=False), *browsers


async def dump(world):
    database = world.bot.store.database
    tables = await database.column("SELECT name FROM sqlite_master WHERE type = 'table'")
    return {table: await database.rows(f"SELECT * FROM {table}") for table in tables}


async def pass_from(browser):
    await browser.go()
    page = await browser.tap("Show a link and a QR code")
    assert "svg" in page.tags
    browser.url = browser.url.partition("/carry")[0]
    return page.links[0]


async def replace_link(host, index=0):
    await host.go()
    await host.tap("Replace or withdraw…", index)
    assert "Any ballot is kept" in await host.tap("Replace it with a new link")
    return host.page.links[index]


@pytest.mark.parametrize("who", [{"names": "Ann\nBo"}, {"open": "on"}])
async def test_a_ballot_is_carried_to_a_second_browser_and_both_work(world, site, who):
    root, host, phone, laptop, thief = site
    link = (await host.create(root, **who)).links[0]
    await phone.join(link)
    await phone.tap("Pizza")
    assert "Use another device" in await laptop.go(link) and "Noted" not in laptop.page
    carry, before = await pass_from(phone), await dump(world)
    assert carry.rpartition("/")[2] not in str(before)
    for browser in (thief, laptop):
        assert "Pizza" not in await browser.go(f"{carry}).")
    assert await dump(world) == before

    late, again = thief.page.form("Continue here"), laptop.page.form("Continue here")
    assert "now in this browser too" in await laptop.go(data=again)
    assert "has been used" not in await laptop.go(carry, again)
    assert "has been used" in await thief.go(data=late) and "Noted" not in thief.page
    await laptop.answer(TASTE)
    assert "You're done" in await phone.go()
    assert len((await dump(world))["members"]) == 1

    await laptop.tap(str(members.ERASE))
    left = await dump(world)
    assert left["answers"] == left["devices"] == left["passes"] == []


async def test_a_pass_lasts_a_day(world, site):
    root, host, phone, laptop, _ = site
    await phone.join(
        (await host.create(root, open="on", moment="2027-06-01T12:00")).links[0], TASTE
    )
    form = (await laptop.go(await pass_from(phone))).form("Continue here")
    await world.wait(DAY + 1)
    assert "more than 24 hours old" in await laptop.go(data=form)


async def test_whoever_voted_in_both_browsers_ends_up_counting_once(world, site):
    root, host, phone, laptop, _ = site
    link = (await host.create(root, open="on", names="Di")).links[0]
    await phone.join(link, TASTE)
    assert "don't vote here" in await laptop.go(link)
    await laptop.join(link, TASTE[::-1])
    await host.tap("Replace or withdraw…")
    assert "2 of 3 voted" in await host.tap("Withdraw it")
    assert "a ballot of its own" in await laptop.go(await pass_from(phone))
    await laptop.tap("Erase that ballot and continue")
    assert "1 of 2 voted" in await host.go()
    await world.wait(DAY)
    assert f"🏆 {TASTE[0]}" in await laptop.go()


async def test_a_reissued_link_keeps_its_ballot_and_never_shows_it(world, site):
    root, host, old, new, other = site
    links = (await host.create(root, names="Ann\nBo\nCy\nDi")).links
    for link, browser in zip(links, (old, other, other), strict=False):
        await browser.join(link, TASTE)
    stolen, answers = await pass_from(old), (await dump(world))["answers"]
    await replace_link(host)
    link = await replace_link(host)
    assert "3 of 4 voted" in host.page and "Ann has voted" in host.page
    assert (await old.go()).status == (await new.go(stolen)).status == 404

    first_answer = (await new.go(links[3])).form("Pizza")
    for page in (
        await new.go(link),
        await new.go(data=first_answer),
        await new.go(f"{link}/order"),
    ):
        assert "earlier ballot still counts" in page and "My ballot" not in page
        assert [each.label for each in page.buttons] == ["Keep it", "Erase it and vote afresh"]
    assert "is kept" in await new.tap("Keep it")
    assert "in use in another browser" in await old.go(link)
    assert (await dump(world))["answers"] == answers

    await host.tap("Close")
    assert "3 of 4 voted" in await new.go() and "My ballot" not in new.page
    assert "receipt" not in new.page.text.lower()
    await host.tap("Run again")
    assert (await new.go()).choices and "Same as last time" not in new.page
    assert "Same as last time" in await other.go(links[1])


async def test_the_new_holder_can_vote_afresh_and_counts_once(world, site):
    root, host, old, new, _ = site
    await old.join((await host.create(root, names="Ann\nBo")).links[0], TASTE)
    await host.go()
    await host.tap("Close")
    await host.tap("Reopen")
    await new.go(await replace_link(host))
    assert "1 of 2 voted" in host.page
    await new.tap("Erase it and vote afresh")
    assert "Undo" not in [each.label for each in new.page.buttons]
    await new.answer(TASTE[::-1])
    assert "1 of 2 voted" in await host.go()
    await world.wait(DAY + UNDO_WINDOW)
    assert f"🏆 {TASTE[-1]}" in await new.go()


async def test_a_link_works_with_what_a_sentence_leaves_on_it(world, site):
    root, host, guest, *_ = site
    link, own = (await host.create(root, open="on")).links
    for tail in (".", ")", "/", ").", "/.)", ",", "%3E", "%20", "!", "»", "…", ".See", "_"):
        assert (await guest.go(link + tail)).choices and guest.url == link
        assert "Organiser's page" in await host.go(own + tail)
    assert (await guest.go(f"{link}0")).status == (await guest.go(f"{link[:-1]}.")).status == 404


async def test_a_receipt_goes_to_a_second_device_and_not_to_a_new_holder(world, site):
    root, host, phone, laptop, new = site
    links = (await host.create(root, names="Ann\nBo\nCy\nDi\nEd\nFlo\nGus")).links
    await phone.join(links[0], TASTE)
    [code] = set(CODE.findall(phone.page.text))
    await laptop.go(await pass_from(phone))
    assert set(CODE.findall((await laptop.tap("Continue here")).text)) == {code}
    for link in links[1:3]:
        await new.join(link, TASTE)
    pages = [await new.go(await replace_link(host)), await new.tap("Keep it")]
    await host.tap("Close")
    assert not any(CODE.search(page.text) for page in (*pages, await new.go()))
    assert code in (await new.download("ballots.csv"))[-1].decode()  # As one among the others.
