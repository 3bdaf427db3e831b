"""From a tap to the next question, with many pages open on the real process. Linux only."""

import argparse
import asyncio
import gc
import resource
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random

from tests.bench.crowd import draw_tastes, option_names
from tests.bench.load import percentiles, show, stolen_seconds
from tests.support.pages import Browser
from tests.support.process import BotProcess, free_port

OPTIONS = 10
REFRESH_SECONDS = 1


class OpenPage(Browser):
    """Does what the page's script does: one request at a time, and a refresh when told to."""

    def __init__(self, taste=None):
        super().__init__({"X-Page": "1"})
        self.taste, self.turn, self.refreshes = taste, asyncio.Lock(), 0
        self.is_listening, self.has_result = asyncio.Event(), asyncio.Event()

    async def listen(self):
        async with self.request("GET", f"{self.url}/live") as stream:
            assert stream.status == 200
            self.is_listening.set()
            while news := (await stream.content.readany()).decode().split():
                async with self.turn:
                    if is_behind := f'data-state="{news[-1]}"' not in self.page.html:
                        self.refreshes += 1
                        await self.go()
                if 'class="panel verdict' in self.page.html:
                    self.has_result.set()
                await asyncio.sleep(REFRESH_SECONDS * is_behind)

    async def answer_one(self, due):
        """Timed from when the tap was due, so that a backlog in this process hides nothing."""
        async with self.turn:
            if offered := self.page.choices:
                assert (await self.tap(min(offered, key=self.taste.index))).status == 200
                return time.perf_counter() - due
        return None


async def steady(guests, random, rate, seconds):
    """Taps arrive at random, whether or not earlier ones have been answered."""
    due, taps, busy = time.perf_counter(), [], set()
    for _ in range(int(seconds * rate)):
        due += random.expovariate(rate)
        await asyncio.sleep(due - time.perf_counter())
        free = (each for each in random.sample(guests, len(guests)) if each not in busy)
        guest = next((each for each in free if each.page.choices), None)
        assert guest, "No questions are left: ask for more pages or fewer seconds"
        busy.add(guest)
        taps.append(asyncio.create_task(guest.answer_one(due)))
        taps[-1].add_done_callback(lambda _, guest=guest: busy.remove(guest))
    return list(filter(None, await asyncio.gather(*taps)))


async def measure(options, size, database):
    count, random, port = options.pages // size, Random(0), free_port()
    print(f"{count * size} open pages, in votes of {size}, and each organiser's")
    async with AsyncExitStack() as stack:
        bot = await stack.enter_async_context(BotProcess(None, database, WEB_LISTEN=str(port)))
        await bot.start()
        hosts, guests = [], []
        for _ in range(count):
            hosts.append(host := await stack.enter_async_context(OpenPage()))
            host.headers, scripted = {}, host.headers
            names = "\n".join(option_names(OPTIONS))
            await host.create(f"http://127.0.0.1:{port}", options=names, open="on")
            host.headers = scripted
            for taste in draw_tastes(random, size, OPTIONS):
                guests.append(guest := await stack.enter_async_context(OpenPage(taste)))
                guest.link = host.page.links[0]
        async with asyncio.TaskGroup() as group:
            streams = [group.create_task(host.listen()) for host in hosts]
            for guest in guests:
                await guest.join(guest.link)
                streams.append(group.create_task(guest.listen()))
                await guest.is_listening.wait()
            gc.freeze()  # Or collecting this process's objects would count as latency.
            await report(options, bot, hosts, guests, random)
            for stream in streams:
                stream.cancel()
        await bot.stop()
    assert " ERROR " not in bot.log, bot.log


async def report(options, bot, hosts, guests, random):
    pages = hosts + guests
    started, cpu, stolen = time.perf_counter(), bot.cpu_seconds(), stolen_seconds()
    refreshes = -sum(page.refreshes for page in pages)
    taps = await steady(guests, random, options.rate, options.seconds)
    elapsed, cpu = time.perf_counter() - started, bot.cpu_seconds() - cpu
    show(f"{len(taps) / elapsed:.0f} answers a second", percentiles(taps))
    show("CPU for each, with the workers", f"{cpu / len(taps) * 1000:.1f} ms")
    show("pages that refreshed themselves", refreshes + sum(page.refreshes for page in pages))
    show("time taken by the machine's host", f"{(stolen_seconds() - stolen) / elapsed:.0%}")
    show("memory, with the workers", f"{bot.megabytes():.0f} MB")
    started, voters = time.perf_counter(), guests[: len(guests) // len(hosts)]
    async with hosts[0].turn:
        await hosts[0].tap("Close")
    async with asyncio.timeout(120):
        for guest in voters:
            await guest.has_result.wait()
    show(f"from Close to {len(voters)} results", f"{time.perf_counter() - started:.1f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=500)
    parser.add_argument("--sizes", type=int, nargs="+", default=[10, 500], help="of each vote")
    parser.add_argument("--rate", type=float, default=50, help="answers a second")
    parser.add_argument("--seconds", type=float, default=20)
    options = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with tempfile.TemporaryDirectory() as folder:
        for size in options.sizes:
            asyncio.run(measure(options, size, Path(folder) / f"{size}.db"))


if __name__ == "__main__":
    main()
