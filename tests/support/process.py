"""`regretless run` as a real process, pointed at a stand-in."""

import asyncio
import os
import re
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path

RUN = ("-m", "regretless_bot", "run")
DEFAULTS = {"FLOOD_LIMITS": "on", "BALLOTS_IN_GROUPS": "on"}
"""What a `BotProcess` otherwise switches off."""


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def webhook_settings():
    port = free_port()
    return {"WEBHOOK_URL": f"http://127.0.0.1:{port}/telegram", "WEBHOOK_LISTEN": str(port)}


def _variables(settings):
    return {f"REGRETLESS_{name}": value for name, value in settings.items()}


class BotProcess:
    """Keywords are settings without their REGRETLESS_ prefix. Leaving the block kills it.

    Without a stand-in it has no token.
    """

    def __init__(self, telegram, database, command=RUN, source=None, **settings):
        settings = {
            "TOKEN": telegram.token if telegram else "",
            "DB": str(database),
            "MONITOR_LISTEN": "off",
            "FLOOD_LIMITS": "off",
            "BALLOTS_IN_GROUPS": "off",
            **settings,
            "API_URL": telegram.url if telegram else "",
        }
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("REGRETLESS_")}
        self._environment = inherited | _variables(settings)
        if source:  # Another checkout, as a baseline.
            self._environment["PYTHONPATH"] = f"{source}/core:{source}/bot"
        self._command = command
        self._process = self._errors = None
        self.log = ""
        """What all its lives wrote to standard error, once they have ended."""

    async def __aenter__(self):
        return self

    async def __aexit__(self, *exception):
        if self._errors:
            self.kill()
            await self.ended()

    @property
    def pid(self):
        return self._process.pid

    async def spawn(self, **settings):
        """The settings are for this life alone."""
        self._process = await asyncio.create_subprocess_exec(
            sys.executable,
            *self._command,
            env=self._environment | _variables(settings),
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
        )
        self._errors = asyncio.create_task(self._process.stderr.read())

    async def start(self, **settings):
        await self.spawn(**settings)
        async with asyncio.timeout(60):
            greeting = await self._process.stdout.readline()
        assert greeting.startswith((b"Running as", b"Running at")), (await self.ended(), self.log)

    def kill(self, number=signal.SIGKILL):
        if self._process.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    async def ended(self):
        """The exit code."""
        async with asyncio.timeout(60):
            if errors := self._errors:
                self._errors = None
                self.log += (await errors).decode()
            await self._process.stdout.read()
            return await self._process.wait()

    async def stop(self):
        self.kill(signal.SIGTERM)
        return await self.ended()

    def family(self):
        """The ids of the bot, then its fork server, then its workers. Linux only."""
        parents = {int(p.name): stat_of(p.name)[1:2] for p in Path("/proc").glob("[0-9]*")}
        family = [self.pid]
        for member in family:
            family += [pid for pid, parent in parents.items() if parent == [str(member)]]
        return family

    def megabytes(self, measure="Pss"):
        """Of the whole family. Pss counts a shared page once, and Rss once for each process."""
        return sum(_figure(pid, "smaps_rollup", measure) for pid in self.family()) * 1024 / 1e6

    def cpu_seconds(self):
        """Of the family that is alive."""
        ticks = sum(int(each) for pid in self.family() for each in stat_of(pid)[11:13])
        return ticks / os.sysconf("SC_CLK_TCK")

    def bytes_written(self):
        """Handed to the system for files. What is sent on a socket is not counted."""
        return _figure(self.pid, "io", "wchar")


def stat_of(pid):
    """Its state, its parent and so on. Nothing if it has gone."""
    return _proc(pid, "stat").rpartition(")")[2].split()


def _figure(pid, file, name):
    found = re.search(rf"^{name}:\s+(\d+)", _proc(pid, file), re.M)
    return int(found[1]) if found else 0


def _proc(pid, file):
    try:
        return Path(f"/proc/{pid}/{file}").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return ""


async def has_ended(*pids):
    """Whether they all end soon. One that nobody has reaped has ended."""
    for _ in range(1000):
        if all(stat_of(pid)[:1] in ([], ["Z"]) for pid in pids):
            return True
        await asyncio.sleep(0.01)
    return False
