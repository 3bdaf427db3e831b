"""Names on the web."""

from tests.journeys.test_open_ballots import is_stored
from tests.support.pages import Browser, serve_pages
from tests.support.world import LUNCH

TIMES = "Tue 9 Mar 10:00\nWed 10 Mar 10:00"


async def test_guests_are_warned_named_told_apart_and_erased(world):
    root = await serve_pages(world)
    async with Browser() as host, Browser() as zelda, Browser() as twin:
        links = (await host.create(root, "when", options=TIMES, names="Zelda", open="on")).links
        pages = [await zelda.go(link) for link in links[:2]]
        assert all("Not secret" in page for page in pages)
        anyone, own = links[:2] if "Your name" in pages[0] else links[1::-1]
        await zelda.go(own)
        await zelda.tap("No: Tue 9 Mar 10:00")
        await zelda.tap("The rest are fine")
        assert "Who can come" in await twin.go(anyone) and "Zelda ✕ ✓" in twin.page
        assert "give yours first" in await twin.tap("All fine", name=" \u200b")
        assert "Is that you, on another device?" in await twin.tap("All fine", name="zelda")
        assert "zelda B ✓ ✓" in await twin.tap("All fine", name="zelda B")

        await world.wait(24 * 3600)
        assert "Can come: Zelda, zelda B" in await twin.go() and "table" in twin.page.tags
        assert b"Zelda" in (await twin.download("ballots.csv"))[1]
        await zelda.go()
        await zelda.tap("Erase everything")
        assert "(name erased) ✓ ✕" in await twin.go() and not is_stored(world, "Zelda")
        assert b"Zelda" not in (await twin.download("ballots.csv"))[1]


async def test_a_page_from_before_the_ballots_were_opened_counts_nothing(world):
    await serve_pages(world)
    await world.whisper(world.ann, "/start")
    message = world.ann.say(world.group, text := f"/vote {LUNCH}\nguests: Kim")
    await world.settle()
    [link] = [word for word in world.screen(world.ann).text.split() if "/vote/" in word]
    async with Browser() as kim:
        await kim.go(link)
        world.ann.edit(message, f"{text}\nnames: on")
        await world.settle()
        assert "Not secret" in await kim.tap("Thai") and not (await world.votes())[0].turnout
        await kim.tap("Thai")
        assert (await world.votes())[0].turnout == 1
