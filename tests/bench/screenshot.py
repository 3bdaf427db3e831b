"""Takes the README's picture: `python -m tests.bench.screenshot docs/images/playground.png`

It needs a font with emoji.
"""

import asyncio
import sys

from regretless_bot.playground.examples import LUNCH_OPTIONS
from tests.support.playground_host import answer_until_result, button, chromium, hosted


async def main(path):
    async with chromium() as browser, hosted(members=5) as (url, simulation):
        page = await browser.new_page(viewport={"width": 960, "height": 900})
        await page.goto(url)
        group, private = page.locator("#group"), page.locator("#private")

        async def join(example):
            await button(group, example).click()
            await button(group, "Send").click()
            await button(group, "Vote in private").click()
            await button(private, "Stop asking").last.wait_for()

        await join("Lunch")
        await answer_until_result(page, simulation, LUNCH_OPTIONS)
        await join("Runoff")
        await button(private, "Ada").wait_for()
        await simulation.settle()
        await page.locator(".top, #hint, .pane footer").evaluate_all(
            "nodes => nodes.forEach(node => node.style.display = 'none')"
        )
        await page.set_viewport_size({"width": 960, "height": 450})
        await private.locator("article").last.scroll_into_view_if_needed()
        await group.locator("article", has_text="🏆").evaluate(
            "node => node.parentNode.scrollTo(0, node.offsetTop - 8)"
        )
        await page.mouse.move(0, 0)
        await page.screenshot(path=path)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
