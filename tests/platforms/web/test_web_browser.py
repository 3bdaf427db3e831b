"""The web pages in headless Chromium, on a small phone."""

import asyncio
import re
import sqlite3
from contextlib import AsyncExitStack, closing

import pytest
import pytest_asyncio

from regretless_bot.votes.progress import UNDO_WINDOW
from tests.support.pages import OPTIONS, Browser, serve_pages
from tests.support.playground_host import button, chromium
from tests.support.process import BotProcess, free_port
from tests.support.running import TASTE, full_disk
from tests.support.world import open_world

pytestmark = pytest.mark.asyncio(loop_scope="module")

WIDTH = 320
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
AT_REST = "main:not(:has([aria-disabled]))"
WITHOUT_NEW_SELECTORS = """
for (const kind of [Element, Document])
  for (const name of ["matches", "closest", "querySelector", "querySelectorAll"]) {
    const real = kind.prototype[name];
    if (real) kind.prototype[name] = function (selector) {
      const isOurs = new Error().stack.includes("page.js");
      if (isOurs && /:(has|is|where)[(]/.test(selector)) throw new SyntaxError(selector);
      return real.call(this, selector);
    };
  }
"""
"""Older phones throw on these."""
PASTE = """(field, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    field.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
}"""


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    async with chromium() as launched:
        yield launched


@pytest_asyncio.fixture(loop_scope="module")
async def world(tmp_path, caplog):
    """As the usual one, but on the browser's event loop."""
    async with open_world(tmp_path / "votes.db") as opened:
        yield opened
    assert [r.getMessage() for r in caplog.get_records("call") if r.levelname == "ERROR"] == []


@pytest_asyncio.fixture(loop_scope="module")
async def phone(browser):
    """Opens an address on a new phone."""
    trouble = []

    def logged(line):
        if line.type == "error" and not line.text.startswith("Failed to load resource"):
            trouble.append(line.text)  # Such as a breach of the content security policy.

    async def opened(url, **options):
        size = {"width": WIDTH, "height": 640}
        context = await browser.new_context(viewport=size, has_touch=True, **options)
        await stack.enter_async_context(context)
        await context.add_init_script(WITHOUT_NEW_SELECTORS)
        page, root = await context.new_page(), re.match("http://.*?/", url)[0]
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("console", logged)
        page.on("request", lambda sent: sent.url.startswith(root) or trouble.append(sent.url))
        await page.goto(url)
        return page

    async with AsyncExitStack() as stack:
        yield opened
    assert trouble == []


async def sees(page, text):
    await page.locator("main", has_text=text).wait_for()


async def links_on(page):
    await sees(page, "Copy my private link")
    await page.wait_for_load_state()  # The top of a page is there before the rest.
    return await page.locator("[readonly]").evaluate_all("all => all.map(each => each.value)")


async def links_to_new_vote(root, kind="vote", **typed):
    async with Browser() as host:
        return (await host.create(root, kind, **typed)).links


async def tap(page, label, act=lambda target: target.tap()):
    """And wait for the page that follows."""
    await page.locator(AT_REST).wait_for()
    before = await page.query_selector("main")
    await act(button(page, label))
    await before.wait_for_element_state("hidden")


async def by_keyboard(target):
    for _ in range(30):
        if await target.evaluate("each => each === document.activeElement"):
            return await target.page.keyboard.press("Enter")
        await target.page.keyboard.press("Tab")
    raise AssertionError("Tab does not reach it")


async def twice(target):
    """The second tap comes at the same spot, as soon as something else is there."""
    page, box = target.page, await target.bounding_box()
    await page.evaluate(
        """([x, y]) => new MutationObserver((_, observer) => {
            observer.disconnect();
            document.elementFromPoint(x, y).closest("button").click();
        }).observe(document.body, {childList: true})""",
        [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2],
    )
    await target.tap()


async def lose_reply(route):
    await route.fetch()
    await route.abort()


async def answer(page, taste, **how):
    while offered := await page.locator("button.option").all_inner_texts():
        await tap(page, min(offered, key=taste.index), **how)


async def audit(page):
    """With everything unfolded, in both schemes."""
    axe = pytest.importorskip("axe_playwright_python.async_playwright")
    await page.locator(AT_REST).wait_for()  # axe passes over what is disabled.
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(axe.Axe().axe_script)
    await page.locator("details:not(#later)").evaluate_all("all => all.map(d => d.open = true)")
    for scheme, rules in (("light", WCAG), ("dark", ["cat.color"])):
        await page.emulate_media(color_scheme=scheme)
        found = await page.evaluate(
            """async tags => (await axe.run({
                runOnly: tags, resultTypes: ["violations"],
                rules: {"color-contrast-enhanced": {enabled: false}},
            })).violations.flatMap(rule => rule.nodes.map(node => [rule.id, node.html]))""",
            rules,
        )
        assert found == [], scheme
    assert await page.evaluate("document.documentElement.scrollWidth") == WIDTH


def picks(database):
    """The options that head the log's entries, by their places on the list."""
    with closing(sqlite3.connect(database)) as stored:
        sql = "SELECT json_extract(entry, '$.tiers[0][0]') FROM answers ORDER BY position"
        return [OPTIONS.split()[option] for (option,) in stored.execute(sql)]


async def test_an_accessible_vote_from_the_form_to_the_result(world, phone):
    host = await phone(f"{await serve_pages(world, has_token=False)}/")
    await host.get_by_role("link", name="Pick one").tap()
    await host.get_by_label("Your question").fill("Unbreakable" * 5)
    pasted = f"Soup\n{OPTIONS} | https://{'x' * 80}.test"
    await host.get_by_label("Option 1", exact=True).evaluate(PASTE, pasted)
    await button(host, "Option 1: Remove").tap()
    await host.locator("#preview li").filter(has_text="Tacos").wait_for()
    assert await host.locator("#preview li").count() == 4
    await host.get_by_label("Names or email addresses").fill("Ann\nAnn <no address@>")
    await tap(host, "Open the vote")
    await host.locator(".problem").wait_for()
    await audit(host)
    await host.get_by_label("Names or email addresses").fill("Ann\nBo\nCy")
    await host.reload()  # What was typed is still there.
    await button(host, "Open the vote").tap()
    links = await links_on(host)
    ann, bo = [await phone(link) for link in links[:2]]

    await sees(ann, "Question 1")
    sizes = "performance.getEntries().map(each => each.transferSize ?? 0)"
    assert 10_000 < sum(await ann.evaluate(sizes)) < 100_000
    await audit(ann)
    await button(host, "More time").focus()
    await answer(ann, TASTE, act=by_keyboard)
    assert "You're done" in await ann.locator(":focus").inner_text()
    await sees(host, "1 of 3 voted")
    assert await host.locator(":focus").inner_text() == "More time"
    await audit(host)

    await bo.locator(AT_REST).get_by_text("Put the whole list in order").tap()
    await sees(bo, "Best first")
    await bo.locator(AT_REST).wait_for()
    await by_keyboard(button(bo, "Move Sushi up"))
    await bo.keyboard.press("Enter")
    rows = bo.locator(".order li")
    await rows.last.locator(".grip").drag_to(rows.nth(2), target_position={"x": 9, "y": 2})
    await bo.reload()
    await audit(bo)
    await button(bo, "Save this order").tap()
    await sees(bo, " > ".join(TASTE))
    async with Browser() as cy:
        await cy.join(links[2], TASTE)
    await sees(host, "Ann has voted")

    await world.wait(UNDO_WINDOW)
    for page in (host, ann, bo):
        await sees(page, "Nothing can beat Sushi now.")
    assert await ann.locator(":focus").inner_text() == "🏆 Sushi"
    await audit(ann)
    async with host.expect_download() as started:
        await host.get_by_text("Downloads", exact=True).tap()
        await host.get_by_role("link", name="CSV").tap()
    assert "Sushi" in (await (await started.value).path()).read_text()


async def test_a_guest_finds_a_time_with_telegram_members(world, phone):
    await serve_pages(world)
    card = await world.open("Call\n9 March 10:00, 9 March 23:30\nguests: Sam", command="when")
    await world.press(world.ann, "Guest links", world.group.bot_messages[-1])
    link = re.search(r"http://\S+", world.screen(world.ann).text)[0]
    sam = await phone(link, timezone_id="Asia/Tokyo")
    await sees(sam, "Wed 10 Mar 08:30")
    await tap(sam, "If need be: Tue 9 Mar 19:00")
    await audit(sam)
    await sam.evaluate(  # Faster than any reply.
        "labels => labels.map(l => document.querySelector(`[aria-label='${l}']`).click())",
        ["Fine: Tue 9 Mar 19:00", "No: Tue 9 Mar 19:00", "Fine: Wed 10 Mar 08:30"],
    )
    await sam.locator("[aria-label^=Fine][aria-label$='08:30'][aria-pressed=true]").wait_for()
    assert await button(sam, "No: Tue 9 Mar 19:00").get_attribute("aria-pressed") == "true"
    await tap(sam, "Done")
    for user in (world.ann, world.bo, world.cy, world.di):
        await world.join(user, card)
        await world.press(user, "All fine")
    await world.wait(UNDO_WINDOW)
    assert "🏆 Tue 9 Mar 23:30" in world.result().text and "1 of 1 guest" in world.result().text
    await sees(sam, "🏆 Wed 10 Mar 08:30")


async def test_mishaps_lose_nothing_and_count_nothing_twice(world, phone):
    root = await serve_pages(world, has_token=False)
    ann = await phone((await links_to_new_vote(root, names="Ann\nBo"))[0])
    await tap(ann, "Thai", twice)
    await ann.reload()
    await ann.locator(AT_REST).get_by_text("Put the whole list in order").tap()
    await sees(ann, "Drag an option")
    await ann.go_back()
    await sees(ann, "Question 2")
    assert picks(world.database) == ["Thai"]

    await ann.route(ann.url, lose_reply, times=1)
    await tap(ann, "Sushi")
    await sees(ann, "Noted: Sushi.")
    await ann.locator(AT_REST).wait_for()
    assert picks(world.database) == ["Thai", "Sushi"]

    await ann.context.set_offline(True)
    await button(ann, "Tacos").tap()
    await ann.get_by_role("alert").get_by_text("No connection").wait_for()
    async with full_disk(world):
        await ann.context.set_offline(False)
        await ann.get_by_role("alert").get_by_text("cannot save anything").wait_for()
    await sees(ann, "You're done")
    assert picks(world.database) == ["Thai", "Sushi", "Tacos"]
    assert await ann.locator("#offline").text_content() == ""


async def test_a_vote_goes_on_across_a_kill(tmp_path, phone):
    database, port = tmp_path / "votes.db", free_port()
    async with BotProcess(None, database, WEB_LISTEN=str(port)) as bot:
        await bot.start()
        links = await links_to_new_vote(f"http://127.0.0.1:{port}", names="Ann\nBo")
        ann, host = await asyncio.gather(phone(links[0]), phone(links[-1]))
        await tap(ann, "Sushi")
        bot.kill()
        await bot.ended()
        await button(ann, "Thai").tap()
        await ann.get_by_text("No connection").wait_for()
        await bot.start()
        await sees(ann, "Noted: Thai.")
        await answer(ann, TASTE)
        await host.locator("#close summary").tap()
        await tap(host, "Close")
        await sees(ann, "🏆 Sushi")
        assert picks(database) == TASTE[:3]
    assert " ERROR " not in bot.log


async def test_no_slot_moves_under_a_finger(world, phone):
    """The name field, a reply and "Same as last time" all come or go above the grid."""
    root = await serve_pages(world, has_token=False)
    days = "\n".join(f"{day} March 10:00" for day in range(9, 14))
    async with Browser() as host:
        await host.create(root, "when", options=days, open="on")
        jo = await phone(next(link for link in host.page.links if "/vote/" in link))
        await jo.get_by_label("Your name").fill("Jo")
        await tap(jo, "All fine")
        await host.go(), await host.tap("Close"), await host.tap("Run again")
    await jo.reload()
    await sees(jo, "Same as last time")
    await jo.get_by_label("Your name").fill("Jo")

    async def stays(target):
        await jo.locator(AT_REST).wait_for()
        top, before = (
            (await jo.locator(".grid").bounding_box())["y"],
            await jo.query_selector("main"),
        )
        await target.dispatch_event("click")
        await before.wait_for_element_state("hidden")
        assert (await jo.locator(".grid").bounding_box())["y"] == pytest.approx(top, abs=1)

    for height in (0, 300):
        await jo.evaluate(f"scrollTo(0, {height})")
        for row in range(5):
            await stays(jo.locator(".mark-2" if height else ".mark-1").nth(row))
        await stays(button(jo, "Undo"))
        await sees(jo, "Undone")
    await audit(jo)


async def test_a_late_preview_does_not_move_the_button_below_it(world, phone):
    host = await phone(f"{await serve_pages(world, has_token=False)}/new/vote")
    is_ready = asyncio.Event()

    async def hold_back(route):
        await is_ready.wait()
        await route.continue_()

    await host.route(host.url, hold_back)
    await host.get_by_label("Option 1", exact=True).evaluate(PASTE, OPTIONS)
    await host.get_by_label("Your question").fill("Lunch?")
    await (create := button(host, "Open the vote")).scroll_into_view_if_needed()
    top = (await create.bounding_box())["y"]
    is_ready.set()
    await host.locator("#preview li").filter(has_text="Tacos").wait_for()
    assert (await create.bounding_box())["y"] == pytest.approx(top, abs=1)


async def test_the_news_of_an_erasure_stays_even_if_its_reply_was_lost(world, phone):
    root = await serve_pages(world, has_token=False)
    ann = await phone((await links_to_new_vote(root, names="Ann\nBo"))[0])
    await tap(ann, "Thai")
    await ann.route(ann.url, lose_reply, times=1)
    await ann.locator(AT_REST).get_by_text("Erase my data").tap()
    await button(ann, "Erase everything").tap()
    await sees(ann, "Your data is erased")
    await asyncio.sleep(1.5)  # Longer than the script waits between two refreshes.
    assert "Your data is erased" in await ann.locator("main").inner_text()
    assert picks(world.database) == []
    await ann.get_by_role("link", name="Regretless").tap()
    await sees(ann, "Nine friends")
    await audit(ann)


async def test_a_long_roll_is_searched_and_copied_and_a_ballot_changes_phone(world, phone):
    names = "\n".join(f"Member {n} <m{n}@example.org>" for n in range(30))
    *links, own = await links_to_new_vote(await serve_pages(world, has_token=False), names=names)
    host = await phone(own, permissions=["clipboard-read", "clipboard-write"])
    await host.get_by_text("Copy all").tap()
    await sees(host, "Copied")
    assert (await host.evaluate("navigator.clipboard.readText()")).count("/vote/") == 30
    await host.get_by_label("Find a name").fill("m29")
    await sees(host, "1–1 of 1")

    old = await phone(links[0])
    await tap(old, "Sushi")
    await sees(host, "1 of 30 voted")
    assert await host.locator(".roll strong").all_inner_texts() == ["Member 29"]
    await audit(host)
    await old.locator("#carry summary").tap()
    await old.locator(AT_REST).wait_for()
    await button(old, "Show a link and a QR code").tap()
    await sees(old, "Scan this code")
    await audit(old)
    new = await phone(await old.locator("#pass").input_value())
    await new.locator(AT_REST).wait_for()
    await button(new, "Continue here").tap()
    await sees(new, "now in this browser too")
    await answer(new, TASTE)
    assert picks(world.database) == TASTE[:3]
