"""Guests on a roll: their weights, their receipts and their copy of the ballots."""

from tests.journeys.test_rolls import CODE, THAI, row_of
from tests.platforms.web.test_web_guests import open_with
from tests.support.pages import Browser, serve_pages
from tests.support.running import TASTE


async def test_a_guest_on_a_roll_finds_their_ballot_before_any_export(world):
    await serve_pages(world)
    card, [link] = await open_with(world, "Kim\nvoters: Ann, Bo, Cy")
    async with Browser() as kim:
        await kim.join(link, TASTE)
        [code] = set(CODE.findall(kim.page.text))
        assert "prove your vote" in kim.page
        for user in (world.ann, world.bo, world.cy):
            await world.join(user, card, THAI)
        await world.say(world.ann, "/close")
        assert code in await kim.go()
        status, *rest = await kim.download("ballots.csv")
        assert status == 200 and row_of(code, rest[-1])[TASTE[0]] == "1"


async def test_a_named_guest_is_weighed_in_every_round(world):
    await serve_pages(world)
    card, [link] = await open_with(world, "Kim Roe\nvotes: Kim 5")
    assert "Votes: Kim Roe 5." in card.text and "0 of 5 voted" in card.text
    async with Browser() as kim:
        for _ in range(2):
            await kim.join(link, TASTE)
            assert "Your vote counts ×5" in kim.page
            await world.say(world.ann, "/close")
            [vote, *_] = await world.votes()
            assert (vote.outcome.votes_cast, vote.size, vote.roll.entries) == (5, 5, ())
            await world.say(world.ann, "/again")


async def test_a_list_of_voters_takes_no_link_for_anyone(world):
    await serve_pages(world)
    assert "no link for anyone" in await world.say(
        world.ann, "/vote Tea?\nMint\nChai\nvoters: Ann, Bo\nguests: on"
    )
    await world.open("Tea?\nMint\nChai\nvoters: chat")
    assert "no link for anyone" in await world.say(world.ann, "/guests on")
