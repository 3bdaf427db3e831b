"""Whole votes against Telegram's flood limits, with the bot's default settings."""

import argparse
import asyncio
import re
import tempfile
import time
from pathlib import Path
from random import Random

from regretless_bot.playground.standin import StandIn
from tests.bench.crowd import draw_tastes, option_names
from tests.support.process import DEFAULTS, BotProcess
from tests.support.world import choices

OPTIONS = 6
WAYS = ("card", "Vote", "Vote in private")


class Club:
    """Members start one way, and turn to the card if a pop-up tells them to."""

    def __init__(self, telegram, voters, absent):
        self.telegram, self.random = telegram, Random(0)
        users = [telegram.add_user("Member") for _ in range(voters + absent)]
        self.tastes = dict(zip(users, draw_tastes(self.random, voters, OPTIONS), strict=False))
        self.admin, self.group = users[0], telegram.add_group("Club", users[0], users)
        self.group.add_bot()
        self.presses, self.waits, self.card = [], [], None

    async def open(self, setting=""):
        names = ", ".join(option_names(OPTIONS))
        self.admin.say(self.group, f"/vote Which one? {names}\n{setting}")
        self.card = await self.posted("🗳", 30)

    async def posted(self, sign, seconds):
        return await self.telegram.until(
            lambda: next((m for m in self.group.bot_messages if m.text[:1] == sign), None), seconds
        )

    async def tap(self, user, message, label):
        await asyncio.sleep(self.random.uniform(0.5, 2))
        started, press = time.perf_counter(), user.press(message, label)
        await self.telegram.until(lambda: press.answered, seconds=15)
        self.presses.append(press)
        self.waits.append(time.perf_counter() - started)
        return press

    async def visit(self, user, way, after):
        await asyncio.sleep(after)
        taste = self.tastes[user]
        press = await self.tap(user, self.card, taste[0] if way == "card" else way)
        while way == "Vote" and not press.url and "busy" not in press.answer_text:
            if not (offered := choices(ballot := self.group.only_for(user)[-1])):
                return
            press = await self.tap(user, ballot, min(offered, key=taste.index))
        for name in taste[way == "card" :]:
            if press.url or "enough" in press.answer_text:
                return
            press = await self.tap(user, self.card, name)

    def answer_in_private(self, message):
        user = self.telegram.world.users.get(message.chat.id)
        if user in self.tastes and (offered := choices(message)):
            button = message.button(min(offered, key=self.tastes[user].index))
            pause = self.random.uniform(0.5, 2)
            asyncio.get_running_loop().call_later(pause, user.press, message, button)


async def race_to_the_deadline(telegram, members, minutes, way):
    """As many again stay away, so that the vote runs until its deadline."""
    club, seconds = Club(telegram, members, absent=members), 60 * minutes
    telegram.subscribe(club.answer_in_private)
    deadline = time.time() + seconds
    await club.open(f"closes: {minutes}m")
    starts = {user: club.random.uniform(0, seconds * 0.75) for user in club.tastes}
    await asyncio.gather(*(club.visit(user, way, after) for user, after in starts.items()))
    result = await club.posted("🏆", 2 * seconds)
    moved = {press.user for press in club.presses if press.url and way != "Vote in private"}
    sent_on = {press.user for press in club.presses if "busy" in press.answer_text}
    turnout = re.search(r"\d+ of \d+ voted", result.text)[0]
    print(
        f"{members} members, by {way}: {turnout}, result "
        f"{result.date - deadline:+.1f} s from the deadline; {len(moved)} moved, "
        f"{len(sent_on)} told to use the card; slowest answer to a tap {max(club.waits):.1f} s"
    )


async def stampede(telegram, members):
    club, started = Club(telegram, members, absent=0), time.perf_counter()
    telegram.subscribe(club.answer_in_private)
    await club.open()
    for user in club.tastes:
        user.press(club.card, "Vote in private")
    await club.posted("🏆", 60 + members)
    print(f"{members} members at once, in private: done in {time.perf_counter() - started:.0f} s")


async def measure(options, database):
    async with StandIn(flood_limits=True) as telegram, BotProcess(telegram, database) as bot:
        await bot.start(**DEFAULTS)
        races = (race_to_the_deadline(telegram, options.members, 2, way) for way in WAYS)
        await asyncio.gather(*races if options.members else ())
        if options.stampede:
            await stampede(telegram, options.stampede)
        sent = [call for call in telegram.calls if call.method.startswith(("send", "edit"))]
        print(f"429s: {telegram.flood_refusals} in {len(sent):,} messages and edits")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--members", type=int, default=30, help="who vote within two minutes")
    parser.add_argument("--stampede", type=int, default=500, help="who join at once; 0 skips it")
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(parser.parse_args(), Path(folder, "flood.db")))


if __name__ == "__main__":
    main()
