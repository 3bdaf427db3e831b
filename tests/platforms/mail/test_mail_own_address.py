"""An address that a guest or an organiser gives on a page, and how addresses are deleted."""

import pytest

from regretless_bot.limits import REQUESTED_MAILS_A_DAY
from tests.support.pages import Browser
from tests.support.post_office import PostOffice, do, dump, serve_mail
from tests.support.running import TASTE

KIM = "kim@example.org"
SEND, DAY = "Send the mail", 24 * 3600
either_link = pytest.mark.parametrize("names", ["Kim\nLee", ""], ids=["personal", "for anyone"])


async def with_address(world, office, host, guest, names="", **changes):
    """Returns the link by which the guest has voted."""
    root = await serve_mail(world, office, **changes)
    who = {"names": names} if names else {"open": "on"}
    link = (await host.create(root, title="Buy pills at spam.example", **who)).links[0]
    await guest.join(link, TASTE)
    assert f"on its way to {KIM}" in await guest.tap(SEND, address=KIM)
    return link


async def confirm(world, office, browser):
    await world.settle()
    await browser.go(office.letters[0].link)
    assert "is confirmed" in await browser.tap("Confirm my address")
    await world.settle()


@either_link
async def test_a_confirmed_address_carries_the_ballot_to_another_device(world, office, names):
    async with Browser() as host, Browser() as guest, Browser() as laptop:
        link = await with_address(world, office, host, guest, names)
        await confirm(world, office, guest)
        assert KIM not in (await host.go()).html
        await laptop.go(link)
        replies = [(await laptop.tap(SEND, address=a)).text for a in ("x@example.org", KIM.upper())]
        await world.settle()
        assert replies[0] == replies[1] and len(office.letters) == len(office.to(KIM)) == 3
        await laptop.go(office.letters[-1].link)
        assert "My ballot" in await laptop.tap("Open my ballot on this device")
        assert laptop.url == link and "1 " in await host.go()
        assert (await guest.go(office.letters[-1].link)).status == 200 and guest.url == link
        await do(host, "c:*:close")
    await world.settle()
    assert office.letters[-1]["Subject"].startswith("Result")


async def test_a_stranger_gets_one_mail_with_none_of_the_votes_words(world, office):
    async with Browser() as host, Browser() as guest, Browser() as scanner:
        await with_address(world, office, host, guest)
        await world.settle()
        before = dump(world)
        for link in office.letters[0].links:
            assert "pills" not in await scanner.go(link)
        assert dump(world) == before
        await do(host, "c:*:close")
    await world.wait(3 * DAY)
    await world.bot.housekeeper.tidy()
    [letter] = office.letters
    assert "pills" not in f"{letter['Subject']} {letter.text} {letter.html}"
    assert KIM not in dump(world)


async def test_requests_for_one_inbox_are_limited_however_it_is_spelled(world, office):
    async with Browser() as host, Browser() as guest:
        await with_address(world, office, host, guest)
        await guest.tap("Remove my address")
        assert "isn't an email address" in await guest.tap(SEND, address=f"{KIM}\nBcc: a@b.example")
        for number in range(REQUESTED_MAILS_A_DAY[0] - 1):
            await guest.tap(SEND, address=f"K.im+{number}@example.org")
            await guest.tap("Remove my address")
        assert "Too many mails" in await guest.tap(SEND, address=KIM)


async def test_an_organiser_has_their_page_mailed_and_nothing_more(world, office):
    async with Browser() as host, Browser() as laptop:
        await host.create(await serve_mail(world, office), names="Lee")
        assert "on its way" in await host.tap(SEND, address=KIM)
        await world.settle()
        assert office.letters[0].link == host.url
        await laptop.go(host.url)
        await do(laptop, "c:*:close")
    await world.settle()
    assert len(office.letters) == 1


@either_link
@pytest.mark.parametrize("way", ["erase", "retention"])
async def test_an_address_and_its_waiting_mail_are_deleted(world, names, way):
    office = PostOffice()
    async with Browser() as host, Browser() as guest:
        async with office:
            link = await with_address(world, office, host, guest, names, retention_days=1)
            await confirm(world, office, guest)
        await do(host, "c:*:close")
        assert "Result: " in dump(world)
        if way == "erase":
            await guest.go(link)
            await do(guest, "erase")
        else:
            world.now += 8 * DAY
            await world.bot.housekeeper.tidy()
        stored = dump(world)
        assert KIM not in stored and "Result: " not in stored
    async with office:
        await world.settle()
    assert len(office.letters) == 2
