"""Guests' links and addresses where they meet edits, rounds, weights, exports and erasing."""

import pytest

from tests.journeys.test_open_ballots import NAMED, ORDERS
from tests.platforms.mail.test_mail_own_address import KIM, SEND, confirm, with_address
from tests.platforms.web.test_web_guests import open_with, rows
from tests.support.pages import Browser, serve_pages
from tests.support.post_office import do, dump, serve_mail
from tests.support.running import TASTE
from tests.support.world import LUNCH

WEEK = 7 * 24 * 3600 + 60


async def test_an_opening_that_is_refused_and_then_mended_makes_one_link_each(world, office):
    await serve_mail(world, office)
    text = f"/vote {LUNCH}\nvoters: Ann, Bo\nguests: {KIM}"
    message = world.ann.say(world.group, f"{text}, anyone")
    await world.settle()
    assert "no link for anyone" in world.group.bot_messages[-1].text
    assert not await rows(world, "links")
    world.ann.edit(message, text)
    await world.settle()
    [vote] = await world.votes()
    assert vote.size == 3 and len(await rows(world, "links")) == len(office.letters) == 1


async def test_a_guest_gets_no_export_that_the_chat_is_refused(world):
    await serve_pages(world)
    card, [link] = await open_with(world, "Kim\nvoters: Bo, Cy, Di")
    for user, order in zip((world.bo, world.cy, world.di), ORDERS, strict=False):
        await world.join(user, card, order)
    await world.say(world.ann, "/close")
    secret, card = world.result(), await world.open(LUNCH + NAMED)
    for user, order in zip((world.bo, world.cy), ORDERS, strict=False):
        await world.join(user, card, order)
    await world.say(world.ann, "/close")
    assert "could be recognised" in await world.say(world.ann, "/export", reply_to=secret)
    async with Browser() as kim:
        await kim.go(link)
        status, body = await kim.download("ballots.csv")
    assert status != 200 and b"could be recognised" in body


async def test_a_withdrawn_link_for_anyone_gets_no_mail_about_the_next_round(world, office):
    async with Browser() as host, Browser() as guest:
        await with_address(world, office, host, guest)
        await confirm(world, office, guest)
        await host.go()
        await host.tap("Replace or withdraw…")
        await host.tap("Replace it with a new link")
        await do(host, "c:*:close")
        await world.settle()
        before = len(office.letters)
        await host.tap("Run again")
        await world.settle()
        assert "Earlier rounds" in host.page and len(office.letters) == before


@pytest.mark.parametrize("more", ["", "\nvoters: Ann, Bo"])
@pytest.mark.parametrize("repeat", ["", "\nrepeat: weekly"])
async def test_a_guests_weight_goes_with_their_link(world, more, repeat):
    await serve_pages(world)
    _, [link, _] = await open_with(world, f"Kim Roe, Lee\nvotes: Kim 5, Lee 2{more}{repeat}")
    async with Browser() as kim:
        await kim.join(link, TASTE)
        await do(kim, "erase")
    await world.say(world.ann, "/close")
    await (world.wait(WEEK) if repeat else world.say(world.ann, "/again"))
    latest, _ = await world.votes()
    assert [each.name for each in latest.terms.votes] == ["Lee"]
    assert latest.guests.weights.surplus == 1


async def test_guests_given_to_a_series_are_invited_once(world, office):
    await serve_mail(world, office)
    await world.open(f"{LUNCH}\nrepeat: weekly")
    await world.say(world.ann, f"/repeat guests: {KIM}")
    await world.wait(2 * WEEK)
    assert len(await world.votes()) == 3 and len(await rows(world, "links")) == 1
    assert KIM not in str(await rows(world, "series"))


@pytest.mark.parametrize("has_answered", [True, False])
async def test_erasing_takes_a_name_out_of_a_closed_share_out(world, has_answered):
    root = await serve_pages(world, has_token=False)
    async with Browser() as host, Browser() as zelda, Browser() as lee:
        page = await host.create(root, "assign", options="Bins\nLoo", names="Zelda\nLee")
        await zelda.join(page.links[0], ["Bins", "Loo"] if has_answered else None)
        await lee.join(page.links[1], ["Bins", "Loo"])
        await do(host, "c:*:close")
        await do(zelda, "erase")
        assert "Zelda" not in await host.go() and "Zelda" not in dump(world)


async def test_erasing_takes_an_address_out_of_a_list_that_waits_for_its_organiser(world, office):
    await serve_mail(world, office)
    await world.open(f"{LUNCH}\nguests: {KIM}, Lee")
    await world.settle()
    async with Browser() as kim:
        await kim.join(office.letters[0].link, TASTE)
        await do(kim, "erase")
    assert KIM not in dump(world)


async def test_an_organiser_without_the_key_cannot_mail_their_own_words(world, office):
    root = await serve_mail(world, office, web_key="open sesame 123456")
    async with Browser() as host, Browser() as other:
        await host.go(root)
        await host.go(data=host.page.form(host.page.buttons[0].label, key="open sesame 123456"))
        await host.create(root, title="Buy pills at spam.example", names="Lee")
        await other.go(host.url)
        assert "takes this site's key" in await other.tap(SEND, address=KIM)
        await host.tap(SEND, address="host@example.org")
    await world.settle()
    assert [letter.to for letter in office.letters] == ["host@example.org"]


async def test_an_edit_that_is_refused_leaves_no_link_for_anyone_beside_a_list(world):
    await serve_pages(world)
    text = f"/vote {LUNCH}\nvoters: Ann, Bo"
    message = world.ann.say(world.group, text)
    await world.settle()
    world.ann.edit(message, f"{text}\nguests: on")
    await world.settle()
    assert "no link for anyone" in world.group.bot_messages[-1].text
    assert not await rows(world, "links")
