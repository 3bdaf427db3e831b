"""Whole votes in Firefox."""

from regretless_bot.votes.progress import UNDO_WINDOW
from tests.support.firefox import firefox
from tests.support.pages import OPTIONS, Browser, serve_pages
from tests.support.running import TASTE


async def test_a_ranking_and_a_date_from_the_first_tap_to_the_result(world, tmp_path):
    root = await serve_pages(world, has_token=False)
    async with firefox(tmp_path / "profile") as browser, Browser() as host, Browser() as other:
        form = await browser.open(root)
        await form.click("Pick one")
        await form.click("Your question")
        await form.type("Lunch?")
        await form.click("Option 1")
        await form.type("\n".join(OPTIONS.split()))  # Enter leads to the next row.
        await form.click("Names or email addresses")
        await form.type("Ann\nBo\nCy")
        await form.click("Open the vote")
        await form.sees("Links to share")
        own = await host.go(await form.value("location.href"))
        anns, *others = [link for link in own.links if "/vote/" in link]
        ann = await browser.open(anns)
        await ann.click("Pizza")
        await ann.sees("Noted: Pizza.")
        await ann.click("Undo")
        await ann.sees("Undone")
        await ann.click("Put the whole list in order")
        top = "document.querySelector('[aria-label=\"Move Sushi up\"]').getBoundingClientRect().top"
        await ann.value("document.querySelector('.order') && document.readyState === 'complete'")
        places = [await ann.value(top)]
        for way in ("up", "down", "up", "up"):
            await ann.click(f"Move Sushi {way}", scrolls=False)
            places.append(await ann.value(top))
        assert max(places) - min(places) < 2  # The row stays under the pointer.
        await ann.click("Save this order")
        await ann.sees("Sushi > Thai > Pizza > Tacos")
        for link in others:
            await other.join(link, TASTE)
        await world.wait(UNDO_WINDOW)
        await ann.sees("Nothing can beat Sushi now.")
        assert await ann.value("document.querySelector('.chosen rect').getBBox().width") > 100

        times = "9 March 10:00\n10 March 10:00"
        await host.create(root, "when", options=times, open="on")
        jo = await browser.open(next(link for link in host.page.links if "/vote/" in link))
        await jo.click("Your name")
        await jo.type("Jo\n")  # Enter answers nothing.
        await jo.click(await jo.value("document.querySelector('.mark-2').ariaLabel"))
        await jo.sees("1 of 2 answered")
        await jo.click("The rest are fine")
        await jo.sees("You're done")
        await world.wait(24 * 3600)
        await jo.sees("Can come: Jo")
        assert "10 Mar" in await jo.value("document.querySelector('h1').innerText")
        await jo.click("Regretless")
        await jo.sees("Your votes")
