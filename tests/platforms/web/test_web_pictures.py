"""Pictures as options on the web."""

import re

import aiohttp

from regretless_bot import limits
from tests.journeys.test_pictures import stored
from tests.support.pages import Browser, serve_pages
from tests.support.pictures import LOGOS, logos_in, noisy, plain

FILES = [(f"{name}.png", plain(colour)) for name, colour in LOGOS.items()]


async def upload(host, root, files, **typed):
    page = await host.go(f"{root}/new/vote")
    form = aiohttp.FormData(page.form("Open the vote", **{"title": "Logo?", "open": "on"} | typed))
    for name, content in files:
        form.add_field("pictures", content, filename=name)
    return await host.go(data=form)


def images(page):
    return {alt: src for src, alt in re.findall('<img[^>]* src="(.*?)" alt="(.*?)"', page.html)}


async def fetch(browser, root, path):
    async with browser.request("GET", root + path) as response:
        return response.status, await response.read()


async def test_uploads_are_named_seen_while_voting_and_deleted_with_the_vote(world):
    root = await serve_pages(world)
    async with Browser() as host, Browser() as guest:
        page = await upload(
            host, root, [*FILES[:2], ("IMG_2041.png", FILES[2][1]), ("a.pdf", b"%")]
        )
        assert page.status == 422 and "a.pdf: A picture was left out. It is damaged" in page
        assert len(images(page)) == 3 and stored(world.database) == []
        field = re.findall('name="(kept-caption-.*?)"', page.html)[2]
        [link, _] = (await host.tap("Open the vote", **{field: "Bear"})).links

        assert len(images(await guest.go(link))) == 3
        shown = images(guest.page)
        for name in LOGOS:
            assert logos_in((await fetch(guest, root, shown[f"Picture of {name}"]))[1]) == {name}
        await guest.answer(["Owl", "Fox", "Bear"])
        await host.go()
        await host.tap("Close")
        winner = images(await guest.go())["Picture of Owl"]
        assert logos_in((await fetch(guest, root, winner))[1]) == {"Owl"}
        assert "Picture of Fox" not in images(guest.page)

        async with Browser() as other:
            [elsewhere, _] = (await other.create(root, open="on")).links
        name = winner.rpartition("/")[2]
        for path in (f"{elsewhere.removeprefix(root)}/{name}", f"/vote/{'0' * 32}/{name}"):
            assert (await fetch(guest, root, path))[0] == 404
        await host.go(data=[*host.page.buttons[-1].form, ("do", "delete")])
        assert (await fetch(guest, root, winner))[0] == 404 and stored(world.database) == []


async def test_a_first_question_with_the_most_pictures_takes_under_100_kb(world):
    root = await serve_pages(world)
    async with Browser() as host, Browser() as guest:
        files = [(f"{n}.jpg", noisy(n, (640, 480))) for n in range(limits.MAX_PICTURES + 1)]
        assert "up to 20 pictures" in await upload(host, root, files)
        kept = aiohttp.FormData(host.page.form("Open the vote"), default_to_multipart=True)
        [link, _] = (await host.go(data=kept)).links
        pages = [await guest.go(link)]
        html = "".join(page.html for page in pages)
        paths = set(re.findall('<(?:img|script|link)[^>]* (?:src|href)="(.*?)"', html))
        replies = [await fetch(guest, root, path) for path in paths]
        assert [status for status, _ in replies] == [200] * (limits.MAX_CHOICES + 4)
        assert len(html.encode()) + sum(len(content) for _, content in replies) < 100_000
