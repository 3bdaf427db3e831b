"""An election by mail on the real process: mails for each voter, and time. Linux only."""

import argparse
import asyncio
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

import aiosmtplib

from tests.bench.crowd import draw_tastes, option_names
from tests.bench.load import percentiles
from tests.support.pages import Browser
from tests.support.post_office import SENDER, PostOffice, do
from tests.support.process import BotProcess, free_port

OPTIONS = 6


async def until_mailed(office, count, root):
    """Meanwhile fetches the home page, whose wait is that of anything else on the event loop."""
    waits = []
    async with Browser() as bystander:
        while len(office.letters) < count:
            start = time.perf_counter()
            await bystander.go(root)
            waits.append(time.perf_counter() - start)
            await asyncio.sleep(0.02)
    return waits


async def timed(what, action, office, count, root):
    start, goal = time.perf_counter(), len(office.letters) + count
    waits = asyncio.create_task(until_mailed(office, goal, root))
    await action
    reply = time.perf_counter() - start
    waits = await waits
    print(
        f"{what}: page after {reply:.2f} s, {count} mails after {time.perf_counter() - start:.1f} s"
    )
    print(f"  another page meanwhile: {percentiles(waits)}")


async def baseline(letter, count):
    """The library alone, with one connection and a mail that is ready."""
    async with (
        PostOffice() as office,
        aiosmtplib.SMTP(
            hostname="127.0.0.1", port=office.port, local_hostname="example.org"
        ) as client,
    ):
        start = time.perf_counter()
        for _ in range(count):
            await client.sendmail("votes@example.org", [letter.to], letter.raw)
    print(f"aiosmtplib alone: {count} mails in {time.perf_counter() - start:.1f} s")


async def measure(voters, turnout, database):
    random, port, names = Random(0), free_port(), option_names(OPTIONS)
    root, roll = f"http://127.0.0.1:{port}", [f"voter{n}@example.org" for n in range(voters)]
    tastes = dict(zip(roll, draw_tastes(random, voters, OPTIONS), strict=True))
    async with PostOffice() as office, Browser() as host:
        mail = {"SMTP_URL": office.url, "MAIL_FROM": SENDER}
        async with BotProcess(None, database, WEB_LISTEN=str(port), **mail) as bot:
            await bot.start()
            opening = host.create(root, names="\n".join(roll), options="\n".join(names))
            await timed("Opening", opening, office, voters, root)
            start, coming = (
                time.perf_counter(),
                random.sample(office.letters, int(voters * turnout)),
            )
            for number, letter in enumerate(coming):
                async with Browser(source=f"127.0.1.{number % 250 + 1}") as guest:
                    await guest.join(letter.link, tastes[letter.to])
            print(f"{len(coming)} vote, one after another: {time.perf_counter() - start:.1f} s")
            await timed("Reminder", do(host, "remind"), office, voters - len(coming), root)
            await timed("Result", do(host, "c:*:close"), office, voters, root)
            print(f"CPU {bot.cpu_seconds():.1f} s, memory {bot.megabytes():.0f} MB")
        each = Counter(letter.to for letter in office.letters).values()
        print(f"Mails for each voter: {sum(each) / voters:.2f}, at most {max(each)}")
        print(f"Connections to the mail server: {len(office.sessions)}")
    await baseline(office.letters[0], voters)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--voters", type=int, default=2000)
    parser.add_argument("--turnout", type=float, default=0.6)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(options.voters, options.turnout, Path(folder) / "votes.db"))
