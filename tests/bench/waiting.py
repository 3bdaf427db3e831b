"""What a large vote costs its own members, and other groups, in the real process. Linux only.

The database is written in format 1, so that `--baseline` can name a checkout of any version.
"""

import argparse
import asyncio
import json
import sqlite3
import tempfile
import time
from contextlib import asynccontextmanager, closing
from pathlib import Path
from random import Random

import numpy as np

from regretless_bot.playground.standin import StandIn
from regretless_bot.storage.migrations import upgrades
from tests.bench.crowd import Crowd, option_names
from tests.support.process import BotProcess, has_ended
from tests.support.world import choices

DAY = 24 * 3600


def top_places(random, options):
    order = random.sample(range(options), options)
    return [
        {"kind": "answer", "tiers": [[order[place]]], "over": order[place + 1 :]}
        for place in range(3)
    ]


def scattered_pairs(random, options):
    """Slow to count."""
    order = random.sample(range(options), options)
    pairs = (sorted(random.sample(range(options), 2)) for _ in range(options))
    return [{"kind": "answer", "tiers": [[order[a]]], "over": [order[b]]} for a, b in pairs]


class Scene:
    def __init__(self, telegram, bot, database):
        self.telegram, self.bot, self.database = telegram, bot, database
        self.random = Random(0)
        self.crowd = Crowd(telegram, self.random)

    def group(self, size):
        users = [self.telegram.add_user("Member") for _ in range(size)]
        group = self.telegram.add_group("Club", users[0], users)
        group.add_bot()
        return group, users

    def store_vote(self, group, voters, options, log=top_places, closes_in=DAY, **terms):
        vote_id, now = f"vote{self.random.getrandbits(60)}", time.time()
        state = {
            "id": vote_id,
            "place": {"chat_id": group.id, "title": "Club", "size": len(group.members)},
            "title": "Which one?",
            "options": [{"name": name} for name in option_names(options)],
            "terms": terms,
            "opened_at": now,
            "deadline": now + closes_in,
            "joining_until": now,
            "stage": "asking",
            "asked": True,
            "turnout": len(voters),
            "wake_at": now + closes_in,
        }
        with closing(sqlite3.connect(self.database)) as database, database:
            row = vote_id, group.id, now, now + closes_in, json.dumps(state)
            database.execute("INSERT INTO votes VALUES (?, ?, NULL, ?, NULL, ?, ?)", row)
            for user in voters:
                key = vote_id, user.id
                database.execute(
                    """INSERT INTO members VALUES (?, ?, NULL, '{"visited":true}')""", key
                )
                for position, entry in enumerate(log(self.random, options)):
                    row = *key, position, json.dumps(entry)
                    database.execute("INSERT INTO answers VALUES (?, ?, ?, ?)", row)
        return vote_id

    async def start(self):
        self.telegram.world.updates.clear()
        await self.bot.start()

    async def visit(self, vote_id, user, options, most_taps=12):
        """The seconds that each of a newcomer's taps takes."""
        self.crowd.tastes[user.id] = self.random.sample(option_names(options), options)
        await self.crowd.timed(user, lambda: user.start(vote_id))
        return await self.tap_on(user, most_taps)

    async def tap_on(self, user, most_taps):
        taps = []
        while choices(screen := user.private.bot_messages[-1]) and len(taps) < most_taps:
            taps.append(await self.crowd.tap(screen))
        return taps


@asynccontextmanager
async def scene(source):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "votes.db"
        with closing(sqlite3.connect(path)) as database:
            database.executescript(next(upgrades(0)))
        async with (
            StandIn(record_calls=False) as telegram,
            BotProcess(telegram, path, source=source) as bot,
        ):
            yield Scene(telegram, bot, path)
        assert " ERROR " not in bot.log, bot.log


async def taps(scene, members, options, **terms):
    group, users = scene.group(members + 100)
    for user in users[:members]:
        user.start()
    vote_id = scene.store_vote(group, users[:members], options, **terms)
    await scene.start()
    await scene.visit(vote_id, users.pop(), options)  # The first one loads the vote.
    seconds, visits, cpu = [], 0, scene.bot.cpu_seconds()
    while len(seconds) < 24:
        seconds += await scene.visit(vote_id, users.pop(), options)
        visits += 1
    cpu = (scene.bot.cpu_seconds() - cpu) / (len(seconds) + visits)
    median, high = np.percentile(seconds, [50, 95]) * 1000
    memory = scene.bot.megabytes()
    return f"p50 {median:.0f} ms, p95 {high:.0f} ms, CPU {cpu * 1000:.0f} ms, {memory:.0f} MB"


async def deadline(scene):
    large = [scene.group(300) for _ in range(4)]
    small, users = scene.group(4)
    for group, voters in large:
        scene.store_vote(group, voters, 30, scattered_pairs, closes_in=15)
    due = time.time() + 15.1
    scene.store_vote(small, users, 4, closes_in=15.1)
    await scene.start()
    assert time.time() < due - 1, "the bot took too long to start"
    await scene.telegram.until(lambda: small.bot_messages, seconds=120)
    late = time.time() - due
    peak = await peak_megabytes(scene, lambda: all(group.bot_messages for group, _ in large))
    return f"{late:.2f} s late (the four: {time.time() - due:.1f} s), {peak:.0f} MB at the peak"


async def peak_megabytes(scene, is_over):
    peak = 0
    async with asyncio.timeout(300):
        while not is_over():
            peak = max(peak, await asyncio.to_thread(scene.bot.megabytes))
            await asyncio.sleep(0.05)
    return max(peak, scene.bot.megabytes())


async def thirty(scene, members, options, log):
    groups, due = [scene.group(members) for _ in range(30)], time.time() + 15
    for group, voters in groups:
        scene.store_vote(group, voters, options, log, closes_in=due - time.time())
    await scene.start()
    await asyncio.sleep(max(due - time.time(), 0))
    peak = await peak_megabytes(scene, lambda: all(group.bot_messages for group, _ in groups))
    workers = len(scene.bot.family()) - 2
    return f"{time.time() - due:.1f} s, {peak:.0f} MB at the peak, {workers} workers"


async def leaving(scene):
    """They opened every vote, and took part in ten."""
    group, (leaver, *others) = scene.group(4)
    leaver.start()
    first = scene.store_vote(group, others, 4)
    copy = """
        INSERT INTO votes SELECT ?1, chat_id, ?2, 1, 2, NULL, json_set(
            state, '$.id', ?1, '$.opener', ?2, '$.stage', 'cancelled', '$.ended_at', 2,
            '$.wake_at', NULL
        ) FROM votes WHERE id = ?3
    """
    with closing(sqlite3.connect(scene.database)) as database, database:
        database.executemany(copy, [(f"old{n}", leaver.id, first) for n in range(4000)])
        joined = [(f"old{n}", leaver.id) for n in range(10)]
        database.executemany("INSERT INTO members VALUES (?, ?, NULL, '{}')", joined)
    await scene.start()
    await asyncio.sleep(1)
    started = scene.bot.cpu_seconds()
    group.leave(leaver)
    await scene.telegram.until(lambda: group.bot_messages, seconds=120)
    left = scene.bot.cpu_seconds()
    leaver.say(leaver.private, "/forget")
    [asked] = await scene.telegram.until(lambda: leaver.private.bot_messages)
    leaver.press(asked, asked.buttons[0])
    await scene.telegram.until(lambda: leaver.private.bot_messages[1:] or asked.edits, seconds=120)
    return f"CPU {left - started:.2f} s; /forget {scene.bot.cpu_seconds() - left:.2f} s"


async def stopping(scene):
    due = time.time() + 8
    for group, voters in [scene.group(1000) for _ in range(2)]:
        scene.store_vote(group, voters, 50, scattered_pairs, closes_in=due - time.time())
    await scene.start()
    await asyncio.sleep(max(due - time.time(), 0) + 2)
    assert not group.bot_messages, "the closings were over too soon"
    started, family = time.perf_counter(), scene.bot.family()
    assert await scene.bot.stop() == 0 and await has_ended(*family)
    return f"{time.perf_counter() - started:.2f} s"


async def joining(scene):
    group, users = scene.group(1000)
    for _ in range(25):
        scene.store_vote(group, users, 10)
    await scene.start()
    started, cpu = time.perf_counter(), scene.bot.cpu_seconds()
    group.join(scene.telegram.add_user("Newcomer"))
    await scene.telegram.until(lambda: len(group.bot_messages) == 25, seconds=120)
    return f"{time.perf_counter() - started:.2f} s, CPU {scene.bot.cpu_seconds() - cpu:.2f} s"


async def writing(scene):
    """One tap at a time, so that no two share a commit, among 200 stored votes."""
    groups = [scene.group(20) for _ in range(200)]
    vote_ids = [scene.store_vote(group, users[:10], 10) for group, users in groups]
    await scene.start()
    written = []
    for vote_id, (_, users) in zip(vote_ids[:20], groups, strict=False):
        await scene.visit(vote_id, users[-1], 10, most_taps=1)
        await asyncio.sleep(0.3)  # Until its card is edited.
        before = scene.bot.bytes_written()
        count = len(await scene.tap_on(users[-1], 3))
        await asyncio.sleep(0.1)
        written += [(scene.bot.bytes_written() - before) / count / 1000] * count if count else []
    return f"median {np.median(written):.0f} kB, mean {np.mean(written):.0f} kB with checkpoints"


CASES = {
    "wide": ("A tap among 1,000 members × 50 options", lambda s: taps(s, 1000, 50)),
    "crowded": ("A tap among 5,000 × 10", lambda s: taps(s, 4900, 10)),
    "standings": ("A tap with standings, 1,000 × 50", lambda s: taps(s, 1000, 50, standings=True)),
    "deadline": ("A small vote's deadline behind four closings of 300 × 30", deadline),
    "thirty": ("Thirty closings of 20 × 10 at once", lambda s: thirty(s, 20, 10, top_places)),
    "tangled": ("Thirty slow closings of 60 × 20", lambda s: thirty(s, 60, 20, scattered_pairs)),
    "leaving": ("Leaving a chat with 4,000 ended votes, then /forget", leaving),
    "stopping": ("From SIGTERM to the end, amid two closings of 1,000 × 50", stopping),
    "joining": ("Someone joins a chat with 25 open votes of 1,000 members", joining),
    "writing": ("Written to the database per tap", writing),
}


async def measure(cases, baseline):
    for name in cases:
        title, case = CASES[name]
        print(title)
        for label, source in [("baseline", baseline)] * bool(baseline) + [("this tree", None)]:
            async with scene(source) as stage:
                print(f"  {label:<12}{await case(stage)}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", nargs="*", choices=CASES, default=list(CASES))
    parser.add_argument("--baseline", type=Path, help="another checkout, measured first")
    options = parser.parse_args()
    asyncio.run(measure(options.cases, options.baseline))


if __name__ == "__main__":
    main()
