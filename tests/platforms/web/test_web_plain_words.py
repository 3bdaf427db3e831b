"""Pages say what a chat says in their own words, and offer what it offers."""

import re

import pytest

from regretless_bot.votes.progress import UNDO_WINDOW
from tests.support.pages import Browser, serve_pages

DAY = 24 * 3600
COMMAND = re.compile(r"[ (“]/[a-z]+")


async def guest_links(world, host, kind, **typed):
    page = await host.create(await serve_pages(world, has_token=False), kind, **typed)
    return [link for link in page.links if "/vote/" in link]


async def test_a_failed_motion_has_no_trophy_and_only_for_needs_anything(world):
    async with Browser() as host:
        links = await guest_links(world, host, "motion", options="", names="Ann\nBo\nCy")
        for link, choice in zip(links, ["For", "Against", "Against"], strict=True):
            await host.go(link), await host.tap(choice)
        await world.wait(UNDO_WINDOW)
        page = await host.go()
    assert "Failed For 1 Against 2" in page and "🏆" not in page.html
    assert page.html.count("<line") == 1


async def test_my_ballot_has_the_comparisons_until_a_shortlist_is_ranked(world):
    parts = "Place: Lisbon, Berlin, Rome\nStay: hotel, cabin"
    async with Browser() as ann:
        await ann.go((await guest_links(world, ann, "build", options=parts, names="Ann\nBo"))[0])
        picked = re.findall(r": (\w+)", ann.page.choices[0])
        page = await ann.tap(ann.page.choices[0])
        [better] = re.findall("Your comparisons: (.*?) >", page.text)
        assert picked and all(value in better for value in picked)
        await world.wait(2 * DAY)
        page = await ann.go()
    assert f"Your comparisons: {better} >" in page and "haven't ranked" not in page


async def test_a_latecomer_takes_a_place_that_is_left_and_no_second(world):
    async with Browser() as ann, Browser() as bo, Browser() as cy:
        [link] = await guest_links(world, ann, "assign", options="Bins\nLoo\nShop", open="on")
        await ann.join(link, ["Bins", "Loo", "Shop"], name="Ann")
        await world.wait(DAY)
        assert "Who gets what You get: Bins" in await ann.go() and "I'll take" not in ann.page
        await bo.go(link), await cy.go(link)
        second = bo.page.form("I'll take: Shop", name="Bo")
        assert "You get" not in await bo.tap("I'll take: Loo", name="")
        page = await bo.tap("I'll take: Loo", name="Bo")
        assert page.text.count("You get: Loo") == 1 and "Loo Bo† † didn't answer" in page
        assert "I'll take" not in page
        assert (await bo.go(data=second)).text.count("You get: Loo") == 1
        page = await cy.tap("I'll take: Loo", name="Cy")
        assert "no place left for that one" in page and "I'll take: Shop" in page
        await bo.tap("Erase everything")
        assert "Bo†" not in await cy.go()


async def test_a_project_that_lost_has_its_reason_beside_it(world):
    projects = {"options": "Shed = 1200\nBench = 400\nSeeds = 50", "budget": "1500"}
    async with Browser() as guest:
        links = await guest_links(world, guest, "fund", names="Ann\nBo\nCy", **projects)
        for link, ticks in zip(links, [["Shed", "Seeds"]] * 2 + [["Bench"]], strict=True):
            await guest.go(link)
            for name in [*ticks, "Done"]:
                await guest.tap(next(b.label for b in guest.page.buttons if name in b.label))
        await world.wait(DAY)
        page = await guest.go()
    assert "Not funded Shed 1,200 · 2 votes Its supporters" in page
    assert "Why the others lost" not in page


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("majority: 2/3", "Only a motion has a majority"),
        ("rule: greedy", "choose “Spend a budget”"),
        ("openers: everyone", "only to a group chat"),
    ],
)
async def test_a_refused_setting_names_no_command(world, line, reason):
    async with Browser() as host:
        root = await serve_pages(world, has_token=False)
        page = await host.create(root, names="Ann\nBo", settings=line)
    assert reason in page and not COMMAND.search(page.text)


async def test_a_guest_of_a_share_out_is_told_no_setting(world):
    await serve_pages(world)
    card = await world.open("Chores\nBins\nLoo\nguests: Sam", command="assign")
    await world.press(world.ann, "Guest links", world.group.bot_messages[-1])
    async with Browser() as sam:
        page = await sam.go(re.search(r"http://\S+", world.screen(world.ann).text)[0])
    assert "“voters:”" in card.text
    assert "can pick from what is left" in page and "voters:" not in page
