"""The web demo, running fast, and a headless browser to look at it."""

import asyncio
import shutil
from contextlib import asynccontextmanager

import pytest

from regretless_bot.playground import live, reading, scenarios

# Each window would otherwise start renderers for its address bar, and a spare one.
_LEAN = [
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,"
    "PaintHolding,Translate,MediaRouter,OptimizationHints",
    "--disable-gpu",
]


@asynccontextmanager
async def hosted(members=2, pause=0.03):
    """Yields the page's address and the simulation."""
    ready = asyncio.get_running_loop().create_future()
    scenario = scenarios.lunch(members, seed=1)
    task = asyncio.create_task(
        live.host(scenario, 0, lambda *both: ready.set_result(both), pause=pause)
    )
    await asyncio.wait([ready, task], return_when=asyncio.FIRST_COMPLETED)
    try:
        yield ready.result() if ready.done() else task.result()
    finally:
        task.cancel()
        await asyncio.wait([task])
        if not task.cancelled():
            task.result()


async def skip_undo_window(simulation):
    for vote in await simulation.votes(is_open=True):
        simulation.clock.skip_to(vote.course.settles_at or 0)


async def until_closed(simulation):
    """Returns the vote that closed last."""
    async with asyncio.timeout(60):
        await simulation.settle()
        while reading.open_cards(simulation.group):
            await skip_undo_window(simulation)
            await asyncio.sleep(0.02)
        await simulation.settle()
    return max(await simulation.votes(is_open=False), key=lambda vote: vote.ended_at)


@asynccontextmanager
async def chromium():
    playwright = pytest.importorskip("playwright.async_api", reason="Playwright is not installed")
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    if not (path := next(found, None)):
        pytest.skip("No chromium, chromium-browser or google-chrome on PATH")
    async with playwright.async_playwright() as driver:
        browser = await driver.chromium.launch(executable_path=path, args=_LEAN)
        try:
            yield browser
        finally:
            await browser.close()


def button(place, name):
    return place.get_by_role("button", name=name, exact=True)


async def answer_until_result(page, simulation, taste):
    """Tap truthfully in the private chat, as the person at the page."""
    async with asyncio.timeout(90):
        while reading.open_cards(simulation.group):
            await simulation.settle()
            screen = simulation.admin.private.bot_messages[-1]
            if reading.is_question(screen):
                choices = reading.choices(screen)
                # The page may still show the question before.
                await page.wait_for_function(
                    "text => [...document.querySelectorAll('#private .text')].at(-1)"
                    ".textContent === text",
                    arg=screen.text,
                )
                shown = page.locator("#private article").last
                async with page.expect_response("**/api/press"):
                    await button(shown, choices[min(choices, key=taste.index)].label).click()
            await skip_undo_window(simulation)
            await asyncio.sleep(0.02)
        await simulation.settle()
