"""A roll of thousands on the web: how long each step takes, and how long it holds the event loop.

python -m tests.bench.rolls --people 5000 --voters 300
"""

import argparse
import asyncio
import csv
import io
import tempfile
import time
from pathlib import Path

import aiohttp

from regretless_bot.platforms.web import guard
from tests.support.pages import Browser, serve_pages
from tests.support.world import open_world


async def timed(name, step):
    """The browser shares the loop, so its reading of the page counts too."""
    longest, started = 0.0, time.perf_counter()
    task = asyncio.ensure_future(step)
    while not task.done():
        before = time.thread_time()
        await asyncio.sleep(0.001)
        longest = max(longest, time.thread_time() - before)
    print(f"{name:28} {1000 * (time.perf_counter() - started):7.0f} {1000 * longest:12.0f}")
    return task.result()


async def measure(world, host, guest, people, voters):
    await host.create(await serve_pages(world, has_token=False), names="The chair")
    home = host.url
    rows = (f"Zoë;Müller {n};zoe{n}@example.org;{1 + n % 3}" for n in range(people - 1))
    form = aiohttp.FormData(host.page.form("Make their links"))
    form.add_field(
        "roll", "\n".join(["Vorname;Name;E-Mail;Stimmen", *rows]).encode(), filename="r.csv"
    )
    print(f"{people} people, {voters} vote{'ms':>14} {'ms on loop':>12}")
    await timed("read a sheet", host.go(data=form))
    await timed("make the links", host.tap("Make their links"))
    _, table = await timed("download them", host.download("links.csv"))
    links = [row[3] for row in csv.reader(io.StringIO(table.decode()))][1:]
    assert len(links) == people
    for link in links[1:voters]:
        await guest.tap((await guest.go(link)).choices[0])
    await timed("a guest's first page", guest.go(links[0]))
    await timed("their first answer", guest.tap(guest.page.choices[0]))
    await timed("a pass to another device", guest.tap("Show a link and a QR code"))
    await timed("the organiser's page", host.go(home))
    await timed("copy all", host.download("links.txt"))
    await timed("who has not voted", host.go(f"{home}?show=absent"))
    await timed("search", host.go(f"{home}?q=muller+{people - 2}"))
    for choice in ("Replace it with a new link", "Withdraw it"):
        await host.tap("Replace or withdraw…")
        await timed(choice.lower(), host.tap(choice))
    await host.go(home)
    await timed("close", host.tap("Close"))
    await timed("run again", host.tap("Run again"))
    await timed("delete", host.tap("Delete it for good"))


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=5000)
    parser.add_argument("--voters", type=int, default=300)
    asked = parser.parse_args()
    guard.RATES = dict.fromkeys(guard.RATES, (10**6, 10**6))  # One browser plays everybody.
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder) / "votes.db"
        async with open_world(database) as world, Browser() as host, Browser() as guest:
            await measure(world, host, guest, asked.people, asked.voters)


if __name__ == "__main__":
    asyncio.run(main())
