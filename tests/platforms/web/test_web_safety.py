"""Who gets in, what a link gives away, the limits, and erasing."""

import asyncio
import io
import logging
import re
import sqlite3
from contextlib import closing, suppress

import pytest

from regretless_bot.platforms.web import connections, guard, live
from regretless_bot.settings import LOOPBACK
from tests.support.pages import Browser, serve_pages
from tests.support.process import free_port
from tests.support.running import TASTE, full_disk, restart_with

KEY = "the operator's own key"
MARKUP = "<img src=x onerror=alert(1)>\"'&amp;"


def dump(world):
    with closing(sqlite3.connect(world.database)) as database:
        return "\n".join(database.iterdump())


@pytest.fixture
async def held(world):
    """The organiser's browser, and the links of Ann, Bo, anyone and the organiser."""
    async with Browser() as host:
        await host.create(await serve_pages(world, has_token=False), names="Ann\nBo", open="on")
        anyones, *personal, own = host.page.links
        yield host, *personal, anyones, own


async def test_a_link_gives_nothing_else_away(world, held, caplog):
    caplog.set_level(logging.DEBUG)
    host, anns, *others = held
    before = dump(world)
    async with Browser() as preview, Browser() as ann, Browser() as thief:
        for link in (anns, *others):
            assert (await preview.go(link)).status == 200
            await preview.download("order")
            async with preview.listening():
                preview.cookies.clear()
        assert dump(world) == before

        # Both have the page in front of them, and tap at the same moment.
        await ann.go(anns), await thief.go(anns)
        first, second = await asyncio.gather(ann.tap("Sushi"), thief.tap("Sushi"))
        assert sorted([first.status, second.status]) == [200, 403]
        ann, thief = (ann, thief) if first.status == 200 else (thief, ann)
        await ann.answer(TASTE)
        mine = await ann.tap("My ballot")
        assert "Sushi > Thai" in mine and not any(each[-32:] in mine.html for each in others)
        for place in (anns, f"{anns}/order"):
            assert "in use in another browser" in await thief.go(place)
            assert "Sushi > Thai" not in thief.page and not thief.page.buttons

        own = (await thief.join(others[1])).form("Thai")[:2]
        for action in (("press", "s:*:1:b:0"), ("do", "erase"), ("do", "order")):
            assert (await thief.go(anns, [*own, action])).status == 403
        for action in (("press", "c:*:close"), ("do", "delete"), ("press", f"g:*:{'0' * 12}")):
            assert "no longer in use" in await thief.go(others[1], [*own, action])
        assert "Only the organiser" in await thief.go(data=[*own, ("do", "add"), ("option", "X")])
        assert (await thief.go(anns.replace("/vote/", "/manage/"))).status == 404
        assert "has voted" not in await host.go() and "Sushi > " not in host.page
        secrets = [*(link[-32:] for link in (anns, *others)), ann.cookies["regretless"]]
        assert not any(secret in caplog.text for secret in secrets)
        assert secrets[-1] not in dump(world)


async def test_an_organiser_cannot_run_another_vote(world, held):
    host, *_ = held
    [(other,)] = await world.bot.store.database.rows("SELECT id FROM votes")
    await host.create(world.bot.store.public_url, names="Cy")
    own = host.page.form("Close")[:-1]
    for press in (f"c:{other}:close", f"g:{other}:0"):
        assert "no longer in use" in await host.go(data=[*own, ("press", press)])
    assert (await world.bot.store.vote(other)).is_open


async def test_other_sites_are_refused_and_text_stays_text(world, held):
    host, link, *_ = held
    close, before = host.page.form("Close"), dump(world)
    foreign = [{"Origin": "https://other.example"}, {"Sec-Fetch-Site": "cross-site"}]
    for headers in (*foreign, {"Sec-Fetch-Site": "same-site", "Origin": "null"}):
        assert (await host.go(data=close, headers=headers)).status == 403
        assert (await host.go(headers=headers)).status == 403
    assert (await host.go(data=close[1:])).status == 403  # Without the form's own secret.
    assert (await host.go(data=close, headers={"Cookie": ""})).status == 403
    assert not host.response.cookies and dump(world) == before
    followed = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert (await host.go(headers=followed)).status == 200

    headers, cookie = host.response.headers, host.response.cookies["regretless"]
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert (headers["Referrer-Policy"], headers["Cache-Control"]) == ("no-referrer", "no-store")
    assert cookie["httponly"] and cookie["samesite"] == "Lax"

    await host.tap("Add", option=f'{MARKUP} | javascript:alert(1) https://x.example/"onclick="x')
    await host.tap("Make their links", names=MARKUP.replace(";", ""))
    async with Browser() as guest:
        for page in (host.page, await guest.join(link), await guest.go(f"{link}/order")):
            assert MARKUP in page and "img" not in page.tags
            assert not re.search('href="(?!/|#|https?://|\\?language)|"onclick', page.html)


async def test_a_public_address_takes_the_key(world):
    port, url = free_port(), "https://vote.example"
    async with Browser() as host:
        root = await serve_pages(world, has_token=False, port=port)
        await host.go(f"{root}/new/vote")
        form = host.page.form("Open the vote", title="Lunch?", options="A\nB", open="on")
        for headers in ({"Host": "rebound.example"}, {"X-Forwarded-For": "203.0.113.9"}):
            assert (await host.go(data=form, headers=headers)).status == 403

        await serve_pages(world, has_token=False, port=port, url=url)
        assert "REGRETLESS_WEB_KEY" in await host.go(f"{root}/new/vote")

        await serve_pages(world, has_token=False, port=port, url=url, key=KEY)
        await host.go(f"{root}/new/vote")
        assert "Secure" in host.response.headers["Set-Cookie"]
        form = host.page.form("Continue")
        assert (await host.go(f"{root}/new/vote", form)).status == 403
        guesses = [(await host.go(root, [*form, ("key", "guess")])).status for _ in range(11)]
        assert guesses == [403] * 10 + [429]

        host.headers = {"X-Forwarded-For": f"{LOOPBACK}, 203.0.113.9"}  # Someone else.
        assert "Pick one" in await host.go(root, [*form, ("key", KEY)])
        assert (await host.create(root, open="on")).links[0].startswith(f"{url}/vote/")
        assert KEY not in str(host.cookies)


async def test_sizes_rates_and_connections_have_limits(world, monkeypatch):
    monkeypatch.setattr(guard, "RATES", guard.RATES | {"browser": (12, 0), "join": (1, 0)})
    monkeypatch.setattr(live, "MOST_PER_BROWSER", 1)
    async with Browser() as host, Browser() as one, Browser() as two:
        root = await serve_pages(world, has_token=False)
        link = (await host.create(root, open="on")).links[0]
        large = host.page.form("Add", option="x" * guard.FORM_BYTES)
        for unfit in (link, f"{root}/manage/{'0' * 32}"):  # Only an organiser sends a roll.
            assert (await two.go(link)) and (await two.go(unfit, large)).status == 413
        assert (await host.go(data=io.BytesIO(bytes(guard.FORM_WITH_ROLL_BYTES + 1)))).status == 413
        broken = {"Content-Type": "multipart/form-data; boundary=x"}
        assert (await host.go(data=b"\xff", headers=broken)).status == 400
        assert (await one.join(link)).choices and (await two.join(link)).status == 429
        async with one.listening():
            assert (await one.download("live"))[0] == 503
        assert [(await one.go()).status for _ in range(10)][-1] == 429
        assert (await two.go()).status == 200

    monkeypatch.setattr(connections, "MOST_PER_ADDRESS", 2)
    monkeypatch.setattr(connections, "IDLE_SECONDS", 1)
    port = int((await serve_pages(world, has_token=False)).rpartition(":")[2])
    streams = [await asyncio.open_connection(LOOPBACK, port) for _ in range(3)]
    streams[0][1].write(b"GET / HTTP/1.1\r\n")  # And no more.
    for count, (reader, writer) in enumerate(reversed(streams)):
        async with asyncio.timeout(30):
            with suppress(ConnectionError):
                assert await reader.read() == b""
        assert count or not streams[0][0].at_eof()  # The one too many went first.
        writer.close()


async def test_erasing_and_retention_reach_guests(world, held):
    host, anns, bos, anyones, _ = held
    async with Browser() as ann, Browser() as bo, Browser() as cy:
        for browser, link in ((ann, anns), (bo, bos), (cy, anyones)):
            await browser.join(link, TASTE)
        assert "erased" in await ann.tap("Erase everything")
        assert (await ann.go(anns)).status == 404 and "2 voted" in await host.go()
        assert "'Ann'" not in dump(world) and dump(world).count("web/person") == 2

        await host.tap("Close")
        await cy.go(), await cy.tap("Erase everything")
        assert "2 voted" in await cy.go(anyones) and "My ballot" not in cy.page
        assert dump(world).count("web/person") == 1

        root = world.bot.store.public_url
        second = (await host.create(root, title="Second?", names="Di")) and host.url
        assert "deleted" in await host.tap("Delete it for good")
        assert (await host.go(second)).status == 404 and not re.search("Second|'Di'", dump(world))

    await restart_with(world, retention_days=1)
    world.now += 2 * 24 * 3600
    for _ in range(2):
        await world.bot.housekeeper.tidy()
    assert not re.search("web/|Lunch\\?|'Bo'", dump(world)) and bos[-32:] not in dump(world)


@pytest.mark.parametrize(
    "odd", ['a={"x": 1, "y": "z"}', 'a="open', "a b=c", "a[b]=1", "a=é", "a=\\"]
)
async def test_another_sites_odd_cookie_does_not_hide_ours(held, odd):
    async with Browser() as ann:
        await ann.join(held[1], TASTE)
        cookies = f"{odd}; regretless={ann.cookies['regretless']}; {odd}"
        assert "You're done" in await ann.go(headers={"Cookie": cookies})


async def test_a_full_disk_is_logged_and_the_visitor_told(world, held, caplog):
    async with Browser() as ann:
        form = (await ann.join(held[1])).form("Sushi")
        async with full_disk(world):
            page = await ann.go(data=form)
        assert page.status == 503 and "cannot save anything" in page
        assert "database or disk is full" in caplog.text
        assert "Noted: Sushi" in await ann.go(data=form)
