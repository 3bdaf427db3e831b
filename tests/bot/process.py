"""`regretless run` as a real process, pointed at a stand-in."""

import asyncio
import os
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path

RUN = ("-m", "regretless_bot", "run")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def webhook_settings():
    port = free_port()
    return {"WEBHOOK_URL": f"http://127.0.0.1:{port}/telegram", "WEBHOOK_LISTEN": str(port)}


class BotProcess:
    """Keywords are settings without their REGRETLESS_ prefix. Leaving the block kills it."""

    def __init__(self, telegram, database, command=RUN, **settings):
        settings = {
            "TOKEN": telegram.token,
            "DB": str(database),
            "MONITOR_LISTEN": "off",
            "FLOOD_LIMITS": "off",
            **settings,
            "API_URL": telegram.url,
        }
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("REGRETLESS_")}
        self._environment = inherited | {f"REGRETLESS_{k}": v for k, v in settings.items()}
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

    async def spawn(self):
        self._process = await asyncio.create_subprocess_exec(
            sys.executable,
            *self._command,
            env=self._environment,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
        )
        self._errors = asyncio.create_task(self._process.stderr.read())

    async def start(self):
        await self.spawn()
        async with asyncio.timeout(60):
            greeting = await self._process.stdout.readline()
        assert greeting.startswith(b"Running as"), (await self.ended(), self.log)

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

    def peak_megabytes(self):
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6

    def cpu_seconds(self):
        user, system = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
