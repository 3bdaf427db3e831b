"""Guests in a Telegram vote."""

import re

import pytest

from regretless_bot.votes.progress import UNDO_WINDOW
from tests.support.pages import Browser, serve_pages
from tests.support.running import TASTE, restart_with
from tests.support.world import LUNCH

DAY = 24 * 3600


def links_in(text):
    return re.findall(r"http://\S+/vote/\w+", text)


async def open_with(world, guests):
    """The card, and the links that Ann fetches."""
    card = await world.open(f"{LUNCH}\nguests: {guests}")
    await world.press(world.ann, "Guest links", world.group.bot_messages[-1])
    return card, links_in(world.screen(world.ann).text)


async def rows(world, table):
    return await world.bot.store.database.rows(f"SELECT * FROM {table}")


async def test_named_guests_are_absent_members_until_they_vote(world):
    root = await serve_pages(world)
    card, links = await open_with(world, "Grandma, Sam")
    assert len(links) == 2 and "0 of 6 voted\nThat includes 0 of 2 guests." in card.text
    await world.press(world.bo, "Guest links", world.group.bot_messages[-1])
    assert world.screen(world.bo).text == "Only admins can do that."

    async with Browser() as grandma:
        await grandma.join(links[0], TASTE)
        [vote] = await world.votes()
        assert vote.id not in grandma.page.html and "Lunch club" not in grandma.page
        for user in (world.ann, world.bo, world.cy):
            await world.join(user, card, "Thai > Sushi > Tacos > Pizza")
        assert "4 of 6 voted\nThat includes 1 of 2 guests." in card.text
        await world.say(world.ann, "/guests")
        listing = world.screen(world.ann).text
        assert "Grandma · has voted" in listing and "Sam · hasn't voted" in listing

        await world.wait(DAY)
        assert " voted\nThat includes 1 of 2 guests." in world.result().text
        assert "🏆 Thai" in await grandma.go()
        assert (await grandma.download("ballots.csv"))[0] == 404
        await world.say(world.ann, "/export")
        assert (await grandma.download("ballots.csv"))[0] == 200

        await world.say(world.ann, "/again")
        assert "0 of 6 voted" in await grandma.go() and "Earlier rounds" in grandma.page
    assert not any(root in message.text for message in world.group.bot_messages)


async def test_replacing_a_personal_link_keeps_its_ballot_and_withdrawing_it_does_not(world):
    await serve_pages(world)
    card, [old] = await open_with(world, "Grandma")
    async with Browser() as grandma:
        await grandma.join(old, TASTE)
        await world.press(world.ann, "Withdraw: Grandma")
        await world.press(world.ann, "Replace it with a new link")
        listing = world.ann.private.bot_messages[-2]
        assert links_in(listing.text) not in ([], [old])
        assert (await grandma.go()).status == 404 and "1 of 5 voted" in card.text

    await world.press(world.ann, "Withdraw: Grandma", listing)
    await world.press(world.ann, "Withdraw it")
    assert await rows(world, "answers") == await rows(world, "former_holders") == []
    assert "0 of 4 voted" in card.text and "guest" not in card.text
    assert await rows(world, "links") == await rows(world, "members") == []


async def test_a_link_for_anyone_says_what_it_cannot_stop(world):
    await serve_pages(world)
    card, [link] = await open_with(world, "on")
    assert "can't stop one person voting twice" in card.text
    async with Browser() as one, Browser() as two, Browser() as late:
        await one.join(link, TASTE)
        assert (await two.join(link)).choices and "Noted" not in two.page
        await two.answer(TASTE)
        await world.settle()
        assert "2 voted\nThat includes 2 guests." in card.text

        await world.press(world.ann, "Withdraw: Anyone")
        await world.press(world.ann, "Withdraw it")
        assert (await late.go(link)).status == 404 and "You're done" in await one.go()
        assert "2 of 6 voted" in card.text
        await world.say(world.ann, "/go")
        await world.wait(UNDO_WINDOW)
        assert "may have voted twice" in world.result().text and "voted twice" in await one.go()


async def test_guests_can_be_added_later_and_a_long_list_is_sent_in_parts(world):
    await serve_pages(world)
    card = await world.open()
    await world.whisper(world.ann, "/start")
    names = [f"A guest with a rather long name, no {n}".replace(",", "") for n in range(100)]
    assert "sent you the guest links" in await world.say(world.ann, f"/guests {', '.join(names)}")
    sent = " ".join(message.text for message in world.ann.private.bot_messages)
    assert len(set(links_in(sent))) == 100 and "0 of 104 voted" in card.text
    assert "Only admins" in await world.say(world.bo, "/guests on")


async def test_a_long_roll_comes_as_a_table_and_one_link_is_found_by_name(world):
    await serve_pages(world)
    card = await world.open()
    await world.whisper(world.ann, "/start")
    await world.say(world.ann, f"/guests {', '.join(f'Owner {n}' for n in range(200))}")
    *_, note, table = world.ann.private.bot_messages
    links = links_in(table.document.content.decode())
    assert len(set(links)) == 200 and "0 of 204 voted" in card.text and "too many" in note.text
    await world.say(world.ann, "/guests owner 7")
    assert links_in(world.screen(world.ann).text) == [links[7]] and "of 204" in card.text
    assert "Ignored: “Name”" in await world.say(world.ann, "/guests Name\nSmith\nJones")
    await world.press(world.ann, "Make their links", world.group.bot_messages[-1])
    assert "0 of 206 voted" in card.text


async def test_a_faulty_roll_does_not_become_an_option(world):
    await serve_pages(world)
    for guests, cause in (("kim@example", "whole email address"), ("Sam, sam", "twice")):
        assert cause in await world.say(world.ann, f"/vote {LUNCH}\nguests: {guests}")
    assert await world.votes() == []


async def test_an_edit_adds_guests_and_withdraws_none(world):
    await serve_pages(world)
    message = world.ann.say(world.group, f"/vote {LUNCH}\nguests: Sam")
    await world.settle()
    world.ann.edit(message, f"/vote {LUNCH}\nguests: Kim")
    await world.settle()
    assert [row[3] for row in await rows(world, "links")] == ["Sam", "Kim"]
    assert any("withdraws no link" in each.text for each in world.group.bot_messages)
    assert "Sam" not in str(await rows(world, "votes"))


async def test_each_mode_says_what_it_lacks(world):
    assert "REGRETLESS_WEB_LISTEN" in await world.say(world.ann, f"/vote {LUNCH}\nguests: Sam")
    assert await world.votes() == []
    await world.open()
    with pytest.raises(Exception, match="has votes running in Telegram"):
        await serve_pages(world, has_token=False)
    await restart_with(world)
