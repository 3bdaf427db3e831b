"""Takes the README's picture: `python -m tests.bench.screenshot docs/images/card-and-pages.png`

It needs a font with emoji.
"""

import asyncio
import io
import random
import sys
import tempfile
from pathlib import Path

from PIL import Image

from regretless_bot.playground.examples import LUNCH_OPTIONS, LUNCH_TITLE
from tests.support.pages import Browser, serve_pages
from tests.support.playground_host import button, chromium, hosted
from tests.support.world import open_world

WIDTH, HEIGHT, GAP = 360, 690, 16
OPTIONS = LUNCH_OPTIONS[:5]


async def card(browser):
    async with hosted(members=5, pause=600) as (url, _):
        page = await browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})
        await page.goto(url)
        group = page.locator("#group")
        await button(group, "Lunch").click()
        await button(group, "Send").click()
        await button(group, "Vote in private").wait_for()
        await page.locator(".top, #hint, .pane footer").evaluate_all(
            "nodes => nodes.forEach(node => node.style.display = 'none')"
        )
        await button(group, "Vote in private").scroll_into_view_if_needed()
        await page.mouse.move(0, 0)
        return await page.screenshot()


async def pages(browser, world):
    """A guest's second question, and the result."""
    root, chance = await serve_pages(world, has_token=False), random.Random(3)
    async with Browser() as host:
        names = "Ann\nBo\nCy\nDi\nEd\nFlo\nGus"
        made = await host.create(root, title=LUNCH_TITLE, options="\n".join(OPTIONS), names=names)
        own, *others = dict.fromkeys(link for link in made.links if "/vote/" in link)
    page = await browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})
    await page.goto(own)
    await button(page, "Sushi").click()
    await button(page, "Sushi").wait_for(state="detached")
    await page.mouse.move(0, 0)
    question = await page.screenshot()
    for name in ("Thai", "Pizza"):
        await button(page, name).click()
        await button(page, name).wait_for(state="detached")
    for link in others:
        async with Browser() as guest:
            await guest.join(link, sorted(OPTIONS, key=lambda x: chance.gauss(OPTIONS.index(x), 2)))
    await world.wait(25 * 3600)
    await page.goto(own)
    return question, await page.screenshot()


async def main(path):
    with tempfile.TemporaryDirectory() as folder:
        async with chromium() as browser:
            shots = [await card(browser)]
            async with open_world(Path(folder) / "votes.db") as world:
                shots += await pages(browser, world)
    sheet = Image.new("RGBA", (len(shots) * (WIDTH + GAP) - GAP, HEIGHT))
    for place, shot in enumerate(shots):
        sheet.paste(Image.open(io.BytesIO(shot)), (place * (WIDTH + GAP), 0))
    sheet.save(path, optimize=True)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
