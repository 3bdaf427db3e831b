"""Throughput, latency, memory and start-up of the real process, beside a bare bot. Linux only."""

import argparse
import asyncio
import gc
import os
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

import numpy as np

from regretless_bot.playground.standin import StandIn
from regretless_bot.storage.files import connect
from regretless_bot.votes.course import Stage
from tests.bench.crowd import Crowd, heavy_vote, rehearse, tangled_vote
from tests.support.process import DEFAULTS, BotProcess, webhook_settings

TAPPERS = 50
STEADY_RATE = 25
BARE_BOT = ("-m", "tests.bench.bare_bot")
BARE_CONCURRENCY = (4, 16, 256)
"""The baseline gets the best of these."""


def show(name, figure):
    print(f"  {name:<38}{figure}", flush=True)


def stolen_seconds():
    """For how long a virtual machine's host has kept each of our cores waiting, on average."""
    ticks = int(Path("/proc/stat").read_text().split()[8])
    return ticks / os.sysconf("SC_CLK_TCK") / os.cpu_count()


def percentiles(seconds):
    median, high, worst = np.percentile(seconds, [50, 95, 100]) * 1000
    return f"p50 {median:.0f} ms, p95 {high:.0f} ms, max {worst:.0f} ms, of {len(seconds)}"


async def watch_memory(bot, peaks):
    while True:
        for measure, peak in peaks.items():
            peaks[measure] = max(peak, await asyncio.to_thread(bot.megabytes, measure))
        await asyncio.sleep(1)


async def flat_out(crowd, bot, seconds, tap=None):
    """Answers a second, with `TAPPERS` people tapping as soon as they can."""
    started, cpu, taps = time.perf_counter(), bot.cpu_seconds(), []

    async def keep_tapping():
        while time.perf_counter() < started + seconds and crowd.questions:
            taps.append(await (tap or crowd.tap)(crowd.take_question()))

    await asyncio.gather(*(keep_tapping() for _ in range(TAPPERS)))
    return len(taps) / (time.perf_counter() - started), (bot.cpu_seconds() - cpu) / len(taps)


async def seconds_to_catch_up(database):
    """Taps go first, so closings and pings that fell due during a rush may still be waiting."""
    started, now = time.perf_counter(), time.time()
    with closing(connect(database, read_only=True)) as reader:
        while reader.execute("SELECT 1 FROM votes WHERE wake_at < ? LIMIT 1", [now]).fetchall():  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    return time.perf_counter() - started


async def steady(crowd, seconds):
    """Taps arrive at random, whether or not earlier ones have been answered."""
    due, taps = time.perf_counter(), []
    for _ in range(int(seconds * STEADY_RATE)):
        due += crowd.random.expovariate(STEADY_RATE)
        await asyncio.sleep(due - time.perf_counter())
        taps.append(asyncio.create_task(crowd.tap(crowd.take_question())))
    return await asyncio.gather(*taps)


async def beside_heavy_answers(crowd, heavy_members, seconds):
    """The heavy vote is sent a new ranking the moment it has dealt with the last."""
    taps, solves = asyncio.create_task(steady(crowd, seconds)), []
    while not taps.done():
        user, taste = heavy_members[len(solves) % len(heavy_members)]
        ranking = " > ".join(taste[: 6 + len(solves) // len(heavy_members)])
        solves.append(await crowd.timed(user, lambda: user.say(user.private, ranking)))  # noqa: B023
    return await taps, solves


async def beside_heavy_closings(crowd, groups, seconds):
    """Each tangled vote is closed the moment the one before it has its result."""
    taps, solves = asyncio.create_task(steady(crowd, seconds)), []
    while not taps.done() and len(solves) < len(groups):
        group, owner = groups[len(solves)]
        started = time.perf_counter()
        owner.say(group, "/close")
        while not group.messages[-1].text.startswith("🏆"):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        solves.append(time.perf_counter() - started)
    return await taps, solves


async def measure_bare_bot(folder, moments, seconds):
    best = 0
    for at_once in BARE_CONCURRENCY:
        database = folder / f"bare-{at_once}.db"
        async with StandIn(record_calls=False) as telegram:
            crowd = Crowd(telegram, Random(0))
            await crowd.populate(database, moments[:200])
            async with BotProcess(telegram, database, BARE_BOT, AT_ONCE=str(at_once)) as bot:
                await bot.start()
                best = max(best, (await flat_out(crowd, bot, seconds / 4))[0])
    return best


async def measure_votes(folder, moments, count, seconds, bare_rate, settings):
    random, database = Random(count), folder / f"{count}.db"
    print(f"{count:,} open votes")
    async with StandIn(record_calls=False) as telegram, BotProcess(telegram, database) as bot:
        crowd, heavy = Crowd(telegram, random), heavy_vote(random)
        tangled = [tangled_vote(random)] * int(4 * seconds)
        people = await crowd.populate(
            database, [heavy, *tangled, *random.choices(moments, k=count)]
        )
        _, *groups = [(crowd.leave_alone(users), users[0]) for users in people[: 1 + len(tangled)]]
        telegram.world.flood.enabled = settings["FLOOD_LIMITS"] == "on"
        gc.freeze()  # Or collecting the stand-in's objects would count as the bot's latency.
        started, stolen = time.perf_counter(), stolen_seconds()
        await bot.start(**settings)
        peaks = {"Pss": 0, "Rss": 0}
        watcher = asyncio.create_task(watch_memory(bot, peaks))
        await crowd.tap(crowd.take_question())
        show("start to first answer", f"{time.perf_counter() - started:.2f} s")
        show(f"{STEADY_RATE} a second", percentiles(await steady(crowd, seconds)))
        heavy_members = list(zip(people[0], heavy[1], strict=True))
        taps, solves = await beside_heavy_answers(crowd, heavy_members, seconds)
        show("the same, beside heavy answers", percentiles(taps))
        show("the heavy answers", percentiles(solves))
        taps, solves = await beside_heavy_closings(crowd, groups, seconds)
        show("the same, beside heavy closings", percentiles(taps))
        show("the heavy closings", percentiles(solves))
        rate, cpu = await flat_out(crowd, bot, seconds)
        show("flat out", f"{rate:.0f} answers/s, {cpu * 1000:.1f} ms of CPU each")
        backlog = await seconds_to_catch_up(database)
        show(
            "with the work that it put off", f"{rate * seconds / (seconds + backlog):.0f} answers/s"
        )
        if bare_rate:
            show("share of the bare bot's rate", f"{rate / bare_rate:.0%}")
        rate, cpu = await flat_out(crowd, bot, seconds, crowd.tap_card)
        show("flat out on the cards", f"{rate:.0f} answers/s, {cpu * 1000:.1f} ms of CPU each")
        show("429s", telegram.flood_refusals)
        watcher.cancel()
        show("peak memory, with the workers", f"{peaks['Pss']:.0f} MB")
        show("counting shared pages in each process", f"{peaks['Rss']:.0f} MB")
        stolen_share = (stolen_seconds() - stolen) / (time.perf_counter() - started)
        show("time taken by the machine's host", f"{stolen_share:.0%}")
        await bot.stop()
    assert " ERROR " not in bot.log, bot.log


async def measure(options, folder):
    moments = rehearse(Random(0))
    asking = np.mean([vote.stage == Stage.ASKING for vote, _ in moments])
    print(f"{asking:.0%} of the votes start past joining")
    settings, bare_rate = DEFAULTS | (webhook_settings() if options.webhook else {}), None
    if options.unpaced:
        settings["FLOOD_LIMITS"] = "off"
        bare_rate = await measure_bare_bot(folder, moments, options.seconds)
        print(f"Bare bot: {bare_rate:.0f} answers/s")
    for count in options.votes:
        await measure_votes(folder, moments, count, options.seconds, bare_rate, settings)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--votes", type=int, nargs="+", default=[1000, 10_000])
    parser.add_argument("--seconds", type=float, default=20, help="for each measurement")
    parser.add_argument("--unpaced", action="store_true", help="no flood limits, beside a bare bot")
    parser.add_argument("--webhook", action="store_true", help="the bare bot still polls")
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(parser.parse_args(), Path(folder)))


if __name__ == "__main__":
    main()
