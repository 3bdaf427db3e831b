"""The first page, repeated requests, and what a ballot shows."""

import asyncio
import re
import sqlite3
from contextlib import AsyncExitStack, closing

import pytest

from regretless_bot import limits
from regretless_bot.votes.progress import UNDO_WINDOW
from tests.support.pages import Browser, serve_pages
from tests.support.process import free_port
from tests.support.running import TASTE

FIFTY_SLOTS = {
    "day": [f"2027-03-{day}" for day in range(10, 20)],
    "hours": "9:00, 11:00, 13:00, 15:00, 17:00",
    "options": "",
}


@pytest.fixture
async def site(world):
    """The pages' address, and a browser each for the organiser and three guests."""
    async with AsyncExitStack() as stack:
        browsers = [await stack.enter_async_context(Browser()) for _ in range(4)]
        yield await serve_pages(world, has_token=False, port=free_port()), *browsers


async def invite(host, root, kind="vote", **typed):
    page = await host.create(root, kind, **{"names": "Ann\nBo\nCy"} | typed)
    return [link for link in page.links if "/vote/" in link]


async def restart(world, root):
    await serve_pages(world, has_token=False, port=int(root.rpartition(":")[2]))


def dump(world):
    with closing(sqlite3.connect(world.database)) as database:
        return list(database.iterdump())


def steps(world):
    return sum(line.startswith('INSERT INTO "answers"') for line in dump(world))


async def test_one_tap_is_a_whole_visit_for_someone_who_returns(world, site):
    root, host, *guests = site
    links = await invite(host, root)
    for guest, link in zip(guests, links, strict=True):
        await guest.go(link)
        await guest.tap("Put the whole list in order")
        await guest.tap("Save this order", option=["2", "0", "3", "1"])
    await world.wait(UNDO_WINDOW)
    await host.go()
    await host.tap("Run again")

    ann, before = guests[0], dump(world)
    assert " > ".join(TASTE) in await ann.go(links[0]) and "Question 1" in ann.page
    assert dump(world) == before
    assert "You're done" in await ann.tap("Same as last time")
    assert "1 of 3 voted" in await host.go()


async def test_opening_the_order_page_changes_nothing_but_asking_for_it_holds_the_result(
    world, site
):
    root, host, ann, bo, _ = site
    links = await invite(host, root, names="Ann\nBo")
    await ann.join(links[0], TASTE)
    await bo.join(links[1], TASTE)
    before = dump(world)
    assert "Best first" in await ann.go(f"{links[0]}/order") and dump(world) == before

    await ann.go(links[0])
    assert "Best first" in await ann.tap("Put the whole list in order")
    await world.wait(300)
    assert "🏆" not in await bo.go()
    await world.wait(301)
    assert "🏆 Sushi" in await bo.go()


async def test_a_first_tap_counts_only_for_the_question_that_was_shown(world, site):
    root, host, ann, *_ = site
    await ann.go((await invite(host, root))[0])
    await host.tap("Add", option="Ramen")
    page = await ann.tap("Sushi")
    assert "Ramen" in page.choices and "changed in the meantime" in page and steps(world) == 0


async def test_a_first_comparison_counts_though_others_have_answered_meanwhile(site):
    root, host, ann, *others = site
    parts = "Place: Lisbon, Berlin, Rome\nStay: hotel, cabin, tent\nMonth: May, June"
    links = await invite(host, root, "build", options=parts)
    await ann.go(links[0])
    for guest, link in zip(others, links[1:], strict=True):
        await guest.go(link)
        while guest.page.choices:
            await guest.tap(max(guest.page.choices))
    assert "Noted: " in await ann.tap(ann.page.choices[0])


async def test_a_repeated_request_gets_its_first_answer(world, site):
    root, host, ann, *_ = site
    link = (await invite(host, root))[0]
    first = (await ann.go(link)).form("Sushi")
    script = {"X-Page": "1"}
    for page in await asyncio.gather(*(ann.go(data=first, headers=script) for _ in range(2))):
        assert "Noted: Sushi." in page and "changed nothing" not in page
    undo = (await ann.tap("Thai")).form("Undo")
    for _ in range(2):
        assert "Undone: your pick of Thai" in await ann.go(data=undo)
    add = host.page.form("Add", option="Ramen")
    assert (await host.go(data=add)).text == (await host.go(data=add)).text

    await restart(world, root)
    for form in (first, undo):
        assert "That is saved." in await ann.go(data=form) and "changed nothing" not in ann.page
    assert steps(world) == 3


@pytest.mark.parametrize("who", [{"names": "Ann"}, {"names": "", "open": "on"}])
async def test_erasing_twice_says_twice_that_it_worked(world, site, who):
    root, host, ann, *_ = site
    [link] = await invite(host, root, **who)
    await ann.go(link)
    erase = (await ann.tap("Sushi")).form("Erase everything")
    for is_restarted in (False, False, True):
        if is_restarted:
            await restart(world, root)
        page = await ann.go(link, erase)
        assert page.status == 200 and "Your data is erased" in page and steps(world) == 0
    assert "Your data is erased" in await ann.go() and "data-live" not in ann.page.html


async def test_progress_and_the_ranking_follow_each_tap_and_each_undo(site):
    root, host, ann, *_ = site
    options = "Thai\nPizza\nSushi\nTacos\nRamen\nCurry"
    page = await ann.go((await invite(host, root, options=options))[0])

    def progress(page):
        share = re.search('class="bar[^>]*><rect width="(.*?)%', page.html)[1]
        return re.search(r"Question \d+( of about \d+)?", page.text)[0], float(share)

    seen = [progress(page)]
    for count, name in enumerate(["Sushi", "Thai"], 1):
        seen.append(progress(page := await ann.tap(name)))
        places = re.findall(r'data-place="(\d)"><span>(\w+)', page.html)
        assert places == [("1", "Sushi"), ("2", "Thai")][:count]
        assert {"My ballot", "Erase everything"} <= {each.label for each in page.buttons}
    assert seen[0][1] == 0 < seen[1][1] < seen[2][1] < 100 and "of about" in seen[0][0]
    assert [progress(await ann.tap("Undo")) for _ in range(2)] == seen[1::-1]
    assert "settled" not in ann.page


async def test_what_someone_cannot_do_is_never_compared_and_nothing_says_to_type(site):
    root, host, ann, *_ = site
    await ann.go((await invite(host, root))[0])
    for name in ("Pizza", "Tacos"):
        await ann.tap("Can't do…")
        await ann.tap(name)
    assert ann.page.choices == ["Thai", "Sushi"]
    await ann.tap("Put the whole list in order")
    page = await ann.tap("Save this order")
    assert "Read as: Thai > Sushi" in page and "You've ranked everything" in page
    for page in (ann.page, await ann.tap("My ballot")):
        assert not page.choices and not re.search(r"> rest|\b[Tt]ype\b|Rank more", page.text)


async def test_fifty_slots_are_one_grid_and_one_whole_ballot_under_100_kb(site):
    root, host, ann, *_ = site
    link, *others = await invite(host, root, "when", names="\n".join("ABCDEFGHIJKL"), **FIFTY_SLOTS)
    for other in others[1:]:  # Their answers are open, and would be a table of 500 cells.
        await ann.go(other)
        await ann.tap("All fine")
    page = await ann.go(link)
    slots = [b.label.removeprefix("No: ") for b in page.buttons if b.label.startswith("No: ")]
    assert len(slots) == limits.MAX_OPTIONS
    size = len(page.html.encode())
    for path in re.findall('(?:src|href)="(/static/.*?)"', page.html):
        async with ann.request("GET", root + path) as response:
            size += len(await response.read())
    assert size < 100_000

    assert "1 of 50 answered" in await ann.tap(f"No: {slots[-1]}")
    mine = (await ann.tap("The rest are fine")).html.partition('id="mine"')[2]
    assert all(slot in mine.partition("</section>")[0] for slot in slots)
    assert "50 of 50 answered" in await ann.tap("My ballot")
    assert "You're done" in await ann.tap("Done")


@pytest.mark.parametrize(
    ("zone", "rows"),
    [
        ("Europe:Berlin", "Tue 9 Mar|10:00|23:30|Wed 10 Mar|Thu 11 Mar|All day|09:00"),
        ("America:Los_Angeles", "Tue 9 Mar|01:00|14:30|Wed 10 Mar|Thu 11 Mar|All day|00:00"),
        ("Asia:Tokyo", "Tue 9 Mar|18:00|Wed 10 Mar|All day|07:30|Thu 11 Mar|All day|17:00"),
    ],
)
async def test_a_whole_day_stands_under_its_own_date(site, zone, rows):
    root, host, ann, *_ = site
    times = "9 March 10:00\n9 March 23:30\n10 March\n11 March\n11 March 9:00"
    ann.cookies["zone"] = zone
    page = await ann.go((await invite(host, root, "when", options=times, zone="Berlin"))[0])
    assert re.findall('scope="row[^>]*>(?:<bdi>)?([^<]+)', page.html) == rows.split("|")
