"""No reader of users' text runs on the event loop, where a slow one would stall every chat."""

import sys
from contextlib import contextmanager
from pathlib import Path

from regretless_bot import reading
from regretless_bot.conversation.commands import table
from regretless_bot.reading import times
from tests.support.pages import Browser, serve_pages

READERS = str(Path(reading.__file__).parent), str(Path(table.__file__).with_name("titles.py"))
IN_GROUP = [
    "/settings rule: veto\ntime zone: Berlin",
    "/language en",
    "/vote Lunch? Thai, Pizza, Sushi\nproposals: on",
    "/when Call?\nThu 10:00\nFri 10:00",
    "/build Laptop\nScreen: 13, 15\nDisk: small, large",
    "/add Curry to lunch",
    "/add call: Sat 10:00",
    "/remove lunch: curry",
    "/extend lunch 1h",
    "/guests lunch: Sam",
    "/voters lunch: Bo",
    "/repeat lunch weekly",
    f"/repeat x{' ' * 4000}x",
    "/repeat without Thai",
    *(f"/{name} lunch" for name in ("remind", "status", "go", "close", "export", "history")),
    "/reopen lunch 2h",
    "/cancel lunch",
    "/again lunch with Soup, 1h",
    "/share lunch",
    "/motion Buy a boat\nmajority: 2/3",
    "/assign Chores\nDishes\nBins",
    "/fund Garden\nPond 400\nBench 300\nbudget: 500",
    "/help me",
    "/start now",
]
IN_PRIVATE = [
    "/rank 1 > 2",
    "sushi, thai",
    "undo",
    "/mine eat",
    "/stop eat",
    "/leave eat",
    "/forget",
]


@contextmanager
def readers_called():
    """In this thread, that is. A worker is another process."""
    called = []

    def watch(frame, event, _):
        if event == "call" and (code := frame.f_code).co_filename.startswith(READERS):
            is_entry = not frame.f_back.f_code.co_filename.startswith(READERS)
            # What takes no argument is given no text, and unpickling may run a constructor.
            if is_entry and code.co_argcount and not code.co_name.startswith(("__", "<")):
                called.append(f"{code.co_qualname} by {frame.f_back.f_code.co_qualname}")

    sys.setprofile(watch)
    try:
        yield called
    finally:
        sys.setprofile(None)


def test_a_call_would_be_noticed():
    with readers_called() as called:
        times.read_deadline("1h", 0, "UTC")
    assert called


async def test_commands_replies_and_drafts_are_read_in_workers(world):
    typed = {text.split()[0][1:] for text in (*IN_GROUP, *IN_PRIVATE)}
    assert typed >= {*table.menu(is_private=False), *table.menu(is_private=True)}
    await serve_pages(world)
    with readers_called() as called:
        for text in IN_GROUP:
            await world.say(world.ann, text)
        card = await world.open()
        await world.join(world.bo, card)
        for text in ("thai > sushi", "burgers > kebab"):
            await world.say(world.bo, text, reply_to=card)
        for text in IN_PRIVATE:
            await world.whisper(world.bo, text)
        await world.say(world.bo, "Emma", reply_to=await world.open("Book?\nnominations: 1 day"))
        await world.say(world.ann, "/vote")
        for text in ("Tea?", "Green, Black, Mint", "2h", "remove 2", "shuffle: on"):
            await world.say(world.ann, text, reply_to=world.group.bot_messages[-1])
    assert not called, sorted(set(called))


async def test_forms_are_read_in_workers(world):
    root = await serve_pages(world, has_token=False)
    async with Browser() as host:
        with readers_called() as called:
            await host.create(root, names="Ann\nBo", zone="Berlin", settings="shuffle: on")
            assert "Curry" in await host.tap("Add", option="Curry")
            assert "4 Mar" in await host.tap("Move it", moment="2027-03-04T18:00")
            await host.tap("Make their links", names="Cy")
            await host.create(root, "when", options="Thu 10:00\nFri 10:00", names="Ann")
            assert "6 Mar" in await host.tap("Add", option="Sat 10:00")
    assert not called, sorted(set(called))
