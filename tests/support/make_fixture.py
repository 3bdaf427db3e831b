"""Writes a database of the present format, which every later version must open.

Run it once for each new format: `python -m tests.support.make_fixture`. Never replace an old one.
"""

import asyncio
import tempfile
from pathlib import Path

from regretless_bot.storage.backups import back_up
from regretless_bot.storage.migrations import MIGRATIONS
from regretless_bot.votes.progress import UNDO_WINDOW
from regretless_bot.wording.openings import BUILD_EXAMPLE
from tests.support.pages import Browser
from tests.support.post_office import PostOffice, serve_mail, until
from tests.support.running import TASTE
from tests.support.world import LUNCH, choices, open_world

FIXTURES = Path(__file__).with_name("fixtures")
LONG = "\ncloses: 30 days"


async def closed_and_cancelled(world):
    card = await world.open(LUNCH.replace("Where do we eat?", "Closed?"))
    for user in world.group.members:
        await world.join(user, card)
    await world.finish(dict.fromkeys(world.group.members, TASTE))
    await world.open("Cancelled? Tea, Beer")
    await world.say(world.ann, "/cancel")


async def asking(world):
    """With a line of every kind in its answer log."""
    card = await world.open(LUNCH.replace("Where do we eat?", "Asking?") + LONG)
    await world.join(world.bo, card, "Sushi > Thai = Tacos > Pizza")
    await world.join(world.cy, card, "Thai > Sushi")
    await world.whisper(world.cy, "/mine", reply_to=world.screen(world.cy))
    for label in ("Can't do", "Pizza", "Can't do", "Pizza", "Start over", "Skip", "Undo", "Thai"):
        await world.press(world.cy, label)
    await world.join(world.di, card, "Pizza > Tacos")
    await world.whisper(world.di, "/leave")
    await world.say(world.ann, "/go")


async def build_your_own(world):
    """One with its shortlist drawn, and one still comparing."""
    for title, users in (("Shortlisted", world.group.members), ("Comparing", [world.bo])):
        text = str(BUILD_EXAMPLE).replace("Team offsite", title) + LONG
        card = await world.open(text, command="build")
        for user in users:
            await world.join(user, card)
            while offered := choices(world.screen(user)):
                await world.press(user, min(offered))
        await world.wait(UNDO_WINDOW)


def association(world):
    """Made before anything else, it has the same id in every world."""
    return world.add_group("Association", [world.bo, world.cy, world.di])


async def electorate_and_kinds(world, group, office):
    """In a group of their own: each kind, names, weights, no opinion, and links sent by mail."""
    await serve_mail(world, office, allowed_chats=frozenset([world.group.id, group.id]))
    for command, text, taps in (
        ("motion", "Mower\nmajority: 2/3\nnames: on\nvotes: Bo 2", ["For", "Against", "For"]),
        ("assign", "Chores\nDishes ×2\nBins\nFloor", ["Bins", "Floor", "Dishes"]),
        ("fund", "Garden\nBench 300\nPond 800\nbudget: 1000", ["Bench"] * 3),
        ("vote", "Chair?\nAbe\nBea\nCal\nvoters: Ann, Bo, Cy, Di, Ed", ["Bea", "Abe", "Bea"]),
    ):
        card = await world.open(text + LONG, group, command)
        for user, label in zip((world.bo, world.cy, world.di), taps, strict=True):
            await world.press(user, label, card)
    await world.join(world.ann, card)
    await world.whisper(world.ann, "no opinion: Cal", reply_to=world.screen(world.ann))
    await world.open(f"Mailed?\nTea\nBeer\nguests: kim@example.org{LONG}", group)
    await until(lambda: office.letters)
    async with Browser() as kim:
        await kim.join(office.letters[0].link, ["Beer", "Tea"])


async def unfinished_business(world):
    """Group settings, a question about which vote, an unsent message and an unhandled update."""
    await world.say(world.ann, "/settings time zone: Berlin")
    card = await world.open("Joining?\nRed\nGreen\nBlue\nrule: maximin" + LONG)
    await world.join(world.bo, card, "Green > Blue > Red")
    await world.say(world.ann, "/extend 1 day")
    methods = ("sendMessage", "getChatMember")
    faults = [world.telegram.faults.flood(3600, method=method) for method in methods]
    world.ann.say(world.group, "/history")
    world.ann.say(world.group, "/vote Unhandled? Tea, Beer")
    await world.telegram.until(lambda: all(fault.hits for fault in faults))


async def main():
    target = FIXTURES / f"format-{len(MIGRATIONS)}.sqlite"
    if target.exists():
        raise SystemExit(f"{target} exists already")
    with tempfile.TemporaryDirectory() as folder:
        async with open_world(Path(folder) / "votes.db") as world, PostOffice() as office:
            group = association(world)
            for scene in (closed_and_cancelled, asking, build_your_own):
                await scene(world)
            await electorate_and_kinds(world, group, office)
            await unfinished_business(world)
            back_up(world.database, target)


if __name__ == "__main__":
    asyncio.run(main())
