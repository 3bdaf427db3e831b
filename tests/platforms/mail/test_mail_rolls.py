"""A roll by mail, as it meets wrong addresses, namesakes, second rounds and erasing."""

import pytest

from regretless_bot.platforms.web import named_ballots
from regretless_bot.votes.progress import DECIDING_GRACE, DECIDING_TIME
from regretless_bot.wording import web
from tests.platforms.mail.test_mail_to_guests import HOUR, KIM, LEE, MAX, invited, vote_once
from tests.support.pages import Browser, serve_pages
from tests.support.post_office import do, dump, serve_mail
from tests.support.running import TASTE
from tests.support.world import LUNCH

CREATE = str(web.CREATE)
SOONER = "It closes sooner if those who haven't voted can no longer change the result."


async def only_vote(world):
    store = world.bot.store
    return await store.vote(await store.database.value("SELECT id FROM votes"))


async def test_a_failed_address_is_corrected(world, office):
    office.replies[MAX] = ["550 unknown"]
    async with Browser() as host:
        await invited(world, office, host, [f"Max Roe <{MAX}>", "Jo", KIM])
        page = await host.go(f"{host.url}?show=failed")
        assert "Max Roe" in page and "1–2 of 2" in page and KIM not in page
        mark = page.html.partition('name="address-')[2][:12]
        await host.tap("Mail a new link", **{f"address-{mark}": LEE})
        await world.settle()
        assert "0 of 3" in await host.go() and MAX not in dump(world)
    [letter] = office.to(LEE)
    assert letter.text.startswith("Hello Max Roe,") and letter.link not in host.page.html


async def test_who_unsubscribed_is_handed_a_fresh_link_that_shows_no_ballot(world, office):
    async with Browser() as host, Browser() as guest:
        await invited(world, office, host)
        await vote_once(old := office.to(KIM)[0].link)
        await guest.go(office.to(KIM)[0].links[1], {"List-Unsubscribe": "One-Click"})
        await host.go()
        assert "Replace it with a new link" not in await host.tap("Replace or withdraw…")
        page = await host.tap("Give me a new link to pass on")
        [new] = [link for link in page.links if "/vote/" in link]
        assert new != old and (await guest.go(old)).status == 404
        page = await guest.go(new)
        assert "earlier ballot still counts" in page and "My ballot" not in page


@pytest.mark.parametrize(
    ("answer", "size"), [("Same person, new address", 2), ("Another person", 3)]
)
async def test_a_namesake_is_asked_about(world, office, answer, size):
    async with Browser() as host:
        await invited(world, office, host, [f"Dave <{MAX}>", KIM])
        assert "not with that address: Dave" in await do(host, "invite", names=f"Dave <{LEE}>")
        await world.settle()
        assert not office.to(LEE)
        assert f"0 of {size}" in await host.tap(answer)
    await world.settle()
    assert len(office.to(LEE)) == 1


async def test_a_chat_gives_an_address_to_a_guest_who_had_none(world, office):
    await serve_mail(world, office)
    await world.open(f"{LUNCH}\nguests: Dave")
    await world.say(world.ann, f"/guests Dave <{LEE}>")
    await world.press(world.ann, "Same person, new address", world.group.bot_messages[-1])
    assert len(office.to(LEE)) == 1 and (await world.votes())[0].guests.named == 1


async def test_two_at_one_address_are_greeted_and_reminded_apart(world, office):
    async with Browser() as host, Browser() as guest:
        await invited(world, office, host, [f"Al & {{b}} <{KIM}>", f"Bo <{KIM}>", LEE])
        await host.tap(CREATE)  # The shared address is pointed out first.
        await world.settle()
        al, bo = sorted(office.to(KIM), key=lambda letter: letter.text)
        assert al.text.startswith("Hello Al & {b},") and "Al &amp; {b}" in al.html
        page = await guest.go(bo.link)
        assert "works on any device" in page and "ties it" not in page
        assert SOONER in page and SOONER in bo.text
        await vote_once(al.link)
        await do(host, "remind")
    await world.settle()
    assert [letter.link for letter in office.to(KIM)[2:]] == [bo.link]


async def test_a_new_link_is_called_that_in_the_guests_language(world, office):
    async with Browser() as host:
        await invited(world, office, host)
        await vote_once(office.to(KIM)[0].link, headers={"Accept-Language": "ru"})
        await host.go()
        await host.tap("Replace or withdraw…")
        await host.tap("Replace it with a new link")
    await world.settle()
    assert office.subjects(KIM)[-1] == "Ваша новая ссылка: Lunch?"


async def test_erasing_lowers_no_quorum_and_the_organiser_is_told(world, office):
    async with Browser() as host, Browser() as kim:
        await invited(world, office, host, settings="quorum: 100%")
        await kim.join(office.to(KIM)[0].link, TASTE)
        await do(kim, "erase")
        page = await do(host, "invite", names="Jo")
        assert "0 of 4" in page and "1 person erased their data" in page
        assert (await only_vote(world)).needed_turnout == 4
        await host.tap("Close")
        page = await host.tap("Run again")
        assert "0 of 3" in page and "no longer on the list" in page
    await world.settle()
    assert office.subjects(LEE)[-1] == "A new round: Lunch?"


async def test_an_address_typed_in_a_chat_goes_with_erasing(world, office):
    await serve_mail(world, office)
    await world.open(f"{LUNCH}\nguests: Kim <{KIM}>, {LEE}")
    async with Browser() as kim:
        await kim.join(office.to(KIM)[0].link, TASTE)
        await do(kim, "erase")
    await world.settle()
    assert KIM not in dump(world) and LEE in dump(world)


async def test_deciding_now_gives_mail_its_time_and_names_it(world, office):
    await serve_mail(world, office)
    await world.open(f"{LUNCH}\nguests: {KIM}, {LEE}\ndeadline: 3 days")
    for address, first in {KIM: "Thai", LEE: "Pizza"}.items():
        async with Browser() as guest:
            await guest.join(office.to(address)[0].link)
            await guest.tap(first)
    await world.wait(HOUR)
    assert "asked by mail" in await world.say(world.ann, "/go")
    await world.wait(DECIDING_TIME + DECIDING_GRACE + 1)
    assert "15:00" in office.letters[2].text and not world.results()
    await world.wait(2 * HOUR)
    assert world.results()


async def test_a_second_anna_is_asked_and_the_closed_table_is_drawn_once(world, monkeypatch):
    root, drawings, draw = await serve_pages(world, has_token=False), [], named_ballots.section
    async with Browser() as host, Browser() as first, Browser() as second:
        [link, *_] = (await host.create(root, open="on", **{"show-names": "on"})).links
        await first.join(link, TASTE, name="Anna")
        await second.go(link)
        assert "Is that you, on another device?" in await second.tap("Thai", name="anna")
        assert len((await only_vote(world)).members) == 1
        await second.join(link, TASTE, name="Anna B")
        await host.go()
        monkeypatch.setattr(named_ballots, "section", lambda *a: drawings.append(1) or draw(*a))
        await host.tap("Close")
        assert all(["Anna B" in await each.go() for each in (host, first, second)])
        assert len(drawings) == 1
        await do(second, "erase")
        assert "Anna B" not in await first.go()


@pytest.mark.parametrize(("heavy", "applies"), [(1, True), (4, False), (7, True)])
async def test_a_rare_weight_is_pointed_out_before_opening(world, heavy, applies):
    root = await serve_pages(world, has_token=False)
    names = "\n".join(f"P{n} ×{2 if n < heavy else 1}" for n in range(8))
    async with Browser() as host:
        page = await host.create(root, names=names)
        assert ("turn on “Show who said what”" in page) == applies
        assert "names: on" not in page and ("/manage/" in host.url) != applies
        page = await host.tap(CREATE) if applies else page
        page = await host.go(page.links[0])
        assert ("may have no figures" in page) == applies


async def test_the_form_tells_of_an_early_close_and_of_all_on_a_long_list(world):
    root = await serve_pages(world, has_token=False)
    async with Browser() as host:
        assert "Lost the link to your vote?" in await host.go(root)
        page = await host.create(root, names="Name\n" + "\n".join(f"P{n}" for n in range(200)))
        assert SOONER in page and "P99 …and 100 more" in page
